// Where the context puts corners, and what it gives the pixels of a line: OpenGL ES 3.0, chapter 3.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bufferOf, contextFor, pixelAt, useFill, useShaders } from '../support/webgl.js';

const SIDE = 16;

/** Gives a function that draws [x, y, z, w] on black. x and y are in pixels, and z is a window depth. */
function usePlaces(gl) {
  useShaders(
    gl,
    `layout(location = 0) in vec4 place;
     out float number;
     void main() {
       gl_Position = vec4(2.0 * place.xyz / vec3(${SIDE}, ${SIDE}, 1) - 1.0, 1) * place.w;
       gl_PointSize = 2.25;
       number = float(gl_VertexID);
     }`,
    'in float number; out vec4 result; void main() { result = vec4(1, number, gl_FragCoord.z, 1); }',
  );
  gl.enableVertexAttribArray(0);
  return (mode, ...places) => {
    bufferOf(gl, new Float32Array(places.flatMap(([x, y, z = 0.5, w = 1]) => [x, y, z, w])));
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(mode, 0, places.length);
  };
}

test('an edge is rounded to the grid that SUBPIXEL_BITS states', async (t) => {
  const gl = await contextFor(t, SIDE, SIDE);
  const draw = usePlaces(gl);
  const step = 2 ** -gl.getParameter(gl.SUBPIXEL_BITS);
  assert.equal(step, 1 / 16);
  const withLeftEdgeAt = {
    triangle: (x) => draw(gl.TRIANGLES, [x, 1], [x, 9], [14, 5]),
    'clipped triangle': (x) => draw(gl.TRIANGLES, [x, 1, -0.1], [x, 9], [14, 5]),
    line: (x) => draw(gl.LINES, [x + 0.5, 1], [x + 0.5, 9]),
    point: (x) => draw(gl.POINTS, [x + 1.125, 5.5]),
  };
  for (const [name, drawAt] of Object.entries(withLeftEdgeAt)) {
    // A left edge takes the centres that it runs through.
    const reds = [0.4, 0.6].map((steps) => (drawAt(3.5 + steps * step), pixelAt(gl, 3, 5)[0]));
    assert.deepEqual(reds, [255, 0], name);
  }
});

test("a line's pixels take the depth and the varyings of equations 3.5 to 3.7", async (t) => {
  const gl = await contextFor(t, SIDE, SIDE);
  const [a, b] = [
    [2, 3.25, 0.1, 1],
    [8, 8, 0.9, 2],
  ];
  usePlaces(gl)(gl.LINES, a, b);
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  for (let x = a[0]; x < b[0]; x++) {
    const y = Math.floor(a[1] + ((x + 0.5 - a[0]) * dy) / dx);
    const along = ((x + 0.5 - a[0]) * dx + (y + 0.5 - a[1]) * dy) / (dx * dx + dy * dy);
    const expected = [1, along / b[3] / ((1 - along) / a[3] + along / b[3]), a[2] + along * (b[2] - a[2])];
    const found = pixelAt(gl, x, y);
    assert.ok(
      expected.every((value, i) => Math.abs(255 * value - found[i]) < 0.6),
      `${x},${y} is ${found}, for ${expected}`,
    );
  }
});

test('alpha covers a sample for each whole fifth', async (t) => {
  const gl = await contextFor(t, 4, 4, { antialias: true });
  const fill = useFill(gl);
  gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);
  const samples = [0, 0.19, 0.21, 0.39, 0.41, 0.59, 0.61, 0.79, 0.81, 1].map((alpha) => {
    gl.clear(gl.COLOR_BUFFER_BIT);
    fill([1, 0, 0, alpha]);
    return Math.round(pixelAt(gl)[0] / 64);
  });
  assert.deepEqual(samples, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]);
});
