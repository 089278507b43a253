// What a shader learns from the pipeline around it, each with the picture that mathematics gives.
import assert from 'node:assert/strict';
import { HEADER, fillScene, quadAt } from './fill.js';

const [WIDTH, HEIGHT] = [16, 9];
const withVertex = (vertex, scene) => ({ ...scene, shader: { ...scene.shader, vertex: HEADER + vertex } });
const FACING = 'void main() { fragColor = vec4(gl_FrontFacing, !gl_FrontFacing, 0, 1); }';

/** The plane leans away: w runs from 1 at the left of the picture to 3 at the right. */
const LEANING = `in vec3 position;
out vec2 place;
void main() {
    place = position.xy + 0.5;
    gl_Position = vec4(2.0 * position.xy, position.x, 1.0) * (2.0 + 2.0 * position.x);
}`;
const leaningPlace = (x) => x / WIDTH / 3 / (1 - (2 * x) / WIDTH / 3);

const quadStart = (center) => center - (Math.floor(center) % 2);

/** `expect` takes the pixel's centre, with y up, and gives its colour from 0 to 1. */
export const PIPELINE_CASES = {
  'gl_FragCoord.xy is the centre of the pixel, with y up': {
    scene: fillScene('void main() { fragColor = vec4(gl_FragCoord.xy / 16.0, fract(gl_FragCoord.y), 1); }'),
    expect: (x, y) => [x / 16, y / 16, 0.5, 1],
  },
  'gl_FragCoord.zw are the depth and 1/w, and varyings are perspective-correct': {
    scene: withVertex(LEANING, fillScene('void main() { fragColor = vec4(gl_FragCoord.zw, place.x, 1); }')),
    expect: (x) => [0.25 + x / WIDTH / 2, 1 - (2 * x) / WIDTH / 3, leaningPlace(x), 1],
  },
  'gl_FrontFacing is true from the front': {
    scene: fillScene(FACING, { twoSided: true }),
    expect: () => [1, 0, 0, 1],
  },
  'gl_FrontFacing is false from behind': {
    scene: withVertex(
      'in vec3 position; out vec2 place;\nvoid main() { place = vec2(0); gl_Position = vec4(vec2(-2, 2) * position.xy, 0, 1); }',
      fillScene(FACING, { twoSided: true }),
    ),
    expect: () => [0, 1, 0, 1],
  },
  'derivatives of a plane are its slopes': {
    scene: fillScene(`void main() {
      float f = 3.0 * place.x - 2.0 * place.y;
      fragColor = vec4(dFdx(f), -dFdy(f), fwidth(f), 1);
    }`),
    expect: () => [3 / WIDTH, 2 / HEIGHT, 3 / WIDTH + 2 / HEIGHT, 1],
  },
  'a derivative is the difference across a 2×2 quad': {
    scene: withVertex(
      LEANING,
      fillScene(`uniform float level;
      void main() { fragColor = vec4(5.0 * dFdx(place.x), dFdx(level), dFdy(place.x), 1); }`),
    ),
    expect: (x) => [5 * (leaningPlace(quadStart(x) + 1) - leaningPlace(quadStart(x))), 0, 0, 1],
  },
  'derivatives work through calls, and loops that all pixels share': {
    scene: fillScene(
      `uniform int turns;
      float slope(float f) { return dFdy(f); }
      void main() {
        float sum = 0.0;
        for (int i = 1; i <= turns; i++) sum += slope(float(i) * place.y);
        fragColor = vec4(sum, 0, 0, 1);
      }`,
      { params: { turns: 3 } },
    ),
    expect: () => [6 / HEIGHT, 0, 0, 1],
  },
  'discard leaves the background, from inside a call and a loop': {
    scene: fillScene(
      `void test(int n) { if (n == int(gl_FragCoord.y)) discard; }
      void main() {
        for (int n = 0; n < int(gl_FragCoord.x); n += 2) test(n);
        fragColor = vec4(1);
      }`,
      { background: [0, 0, 1, 1] },
    ),
    expect: (x, y) => (Math.floor(y) % 2 === 0 && y < x ? [0, 0, 1, 1] : [1, 1, 1, 1]),
  },
  'a discarded fragment does not hide what lies behind it': {
    scene: withVertex(
      'in vec3 position; out vec2 place;\nvoid main() { place = position.zz; gl_Position = vec4(2.0 * position.xy, -position.z, 1); }',
      fillScene(
        `void main() {
        if (place.x > 0.0 && gl_FragCoord.x < 5.0) discard;
        fragColor = vec4(place.x + 0.5, gl_FrontFacing, 0, 1);
      }`,
        { model: 'cube', twoSided: true },
      ),
    ),
    expect: (x) => (x < 5 ? [0, 0, 0, 1] : [1, 1, 0, 1]),
  },
  'gl_VertexID numbers the vertices, and a flat varying is that of the last corner': {
    scene: withVertex(
      `out vec2 place; flat out int number;
      void main() {
        place = vec2[](vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1))[gl_VertexID];
        number = gl_VertexID;
        gl_Position = vec4(2.0 * place - 1.0, 0, 1);
      }`,
      fillScene('flat in int number;\nvoid main() { fragColor = vec4(place, float(number) / 4.0, 1); }'),
    ),
    /* The plane's triangles are 0, 1, 2 and 0, 2, 3. */
    expect: (x, y) => [x / WIDTH, y / HEIGHT, x / WIDTH > y / HEIGHT ? 2 / 4 : 3 / 4, 1],
  },
};

export function assertPicture(bytes, expect) {
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const actual = quadAt(bytes, WIDTH, x, y);
      const expected = expect(x + 0.5, HEIGHT - y - 0.5).map((value) => value * 255);
      assert.ok(
        expected.every((value, channel) => Math.abs(value - actual[channel]) <= 1),
        `(${x}, ${y}) is ${actual}, not ${expected}`,
      );
    }
  }
}
