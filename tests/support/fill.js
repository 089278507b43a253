// Scenes in which a fragment shader fills the picture.

export const HEADER = '#version 300 es\nprecision highp float;\nprecision highp int;\n';

/** `place` runs from (0, 0) at the bottom left to (1, 1). */
const VERTEX = `${HEADER}
in vec3 position;
out vec2 place;
void main() {
    place = position.xy + 0.5;
    gl_Position = vec4(2.0 * position.xy, 0.0, 1.0);
}`;

/** `source` comes after the declarations of `place` and `fragColor`, so its first line is line 6. */
export const fillScene = (source, scene = {}) => ({
  shader: { vertex: VERTEX, fragment: `${HEADER}in vec2 place;\nout vec4 fragColor;\n${source}` },
  model: 'plane',
  axes: 'opengl',
  width: 16,
  height: 9,
  samples: 1,
  background: [0, 0, 0, 0],
  ...scene,
});

/** The four numbers of the pixel (x, y), counted from the top left. */
export const quadAt = (numbers, width, x, y) => [
  ...numbers.subarray(4 * (y * width + x), 4 * (y * width + x + 1)),
];
