// The context's switches, each against its formula in OpenGL ES 3.0, section 4.1; and occlusion queries.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTask } from 'node:timers/promises';
import { assertError, contextFor, pixelAt, useFill, useShaders } from '../support/webgl.js';

const WHITE = [1, 1, 1, 1];

const COMPARISONS = {
  NEVER: () => false,
  LESS: (a, b) => a < b,
  EQUAL: (a, b) => a === b,
  LEQUAL: (a, b) => a <= b,
  GREATER: (a, b) => a > b,
  NOTEQUAL: (a, b) => a !== b,
  GEQUAL: (a, b) => a >= b,
  ALWAYS: () => true,
};

/** Whether the draw lights a pixel that was black. */
function shows(gl, draw, x = 0, y = 0) {
  gl.clear(gl.COLOR_BUFFER_BIT);
  draw();
  return pixelAt(gl, x, y)[0] === 255;
}

test('each comparison, of depths and of stencils', async (t) => {
  const gl = await contextFor(t, 4, 4, { stencil: true });
  const fill = useFill(gl);
  for (const [name, holds] of Object.entries(COMPARISONS)) {
    for (const step of [-1, 0, 1]) {
      gl.clearBufferfi(gl.DEPTH_STENCIL, 0, 0.5, 5);
      gl.enable(gl.DEPTH_TEST);
      gl.disable(gl.STENCIL_TEST);
      gl.depthFunc(gl[name]);
      assert.equal(
        shows(gl, () => fill(WHITE, step / 2)),
        holds(step, 0),
        `depth ${name} ${step}`,
      );
      gl.disable(gl.DEPTH_TEST);
      gl.enable(gl.STENCIL_TEST);
      gl.stencilFunc(gl[name], 5 + step, 0xff);
      assert.equal(
        shows(gl, () => fill(WHITE)),
        holds(step, 0),
        `stencil ${name} ${step}`,
      );
    }
  }
});

test('each stencil operation, with a reference that is clamped', async (t) => {
  const gl = await contextFor(t, 4, 4, { stencil: true });
  const fill = useFill(gl);
  gl.enable(gl.STENCIL_TEST);
  for (const [name, before, after] of [
    ['KEEP', 7, 7],
    ['ZERO', 7, 0],
    ['REPLACE', 7, 255],
    ['INVERT', 7, 248],
    ['INCR', 7, 8],
    ['INCR', 255, 255],
    ['DECR', 7, 6],
    ['DECR', 0, 0],
    ['INCR_WRAP', 255, 0],
    ['DECR_WRAP', 0, 255],
  ]) {
    gl.clearBufferiv(gl.STENCIL, 0, [before]);
    gl.stencilFunc(gl.ALWAYS, 256, 0xff);
    gl.stencilOpSeparate(gl.FRONT, gl.KEEP, gl.KEEP, gl[name]);
    fill(WHITE);
    gl.stencilFunc(gl.EQUAL, after, 0xff);
    assert.ok(
      shows(gl, () => fill(WHITE)),
      `${name} of ${before}`,
    );
  }
  gl.stencilMaskSeparate(gl.BACK, 1);
  assertError(gl, 'INVALID_OPERATION', () => fill(WHITE));
});

test('each blend factor and equation', async (t) => {
  const gl = await contextFor(t);
  const fill = useFill(gl);
  const [source, target, constant] = [
    [0.9, 0.3, 0.5, 0.7],
    [0.2, 0.6, 0.8, 0.4],
    [0.1, 0.8, 0.35, 0.55],
  ];
  const factors = {
    ZERO: () => 0,
    ONE: () => 1,
    SRC_ALPHA_SATURATE: (i) => (i === 3 ? 1 : Math.min(source[3], 1 - target[3])),
  };
  for (const [name, color] of Object.entries({ SRC: source, DST: target, CONSTANT: constant })) {
    factors[`${name}_COLOR`] = (i) => color[i];
    factors[`${name}_ALPHA`] = () => color[3];
    factors[`ONE_MINUS_${name}_COLOR`] = (i) => 1 - color[i];
    factors[`ONE_MINUS_${name}_ALPHA`] = () => 1 - color[3];
  }
  function assertBlends(what, formula) {
    gl.clearBufferfv(gl.COLOR, 0, target);
    fill(source);
    const expected = source.map((_, i) => 255 * Math.min(Math.max(formula(source[i], target[i], i), 0), 1));
    const found = pixelAt(gl);
    assert.ok(
      found.every((byte, i) => Math.abs(byte - expected[i]) < 0.51),
      `${what}: ${found} for ${expected}`,
    );
  }

  gl.enable(gl.BLEND);
  gl.blendColor(...constant);
  for (const [name, factor] of Object.entries(factors)) {
    gl.blendFuncSeparate(gl[name], gl.ZERO, gl.ZERO, gl[name]);
    assertBlends(name, (s, d, i) => (i < 3 ? s : d) * factor(i));
  }
  gl.blendFunc(gl.ONE, gl.ONE);
  for (const [name, formula] of Object.entries({
    FUNC_ADD: (s, d) => s + d,
    FUNC_SUBTRACT: (s, d) => s - d,
    FUNC_REVERSE_SUBTRACT: (s, d) => d - s,
    MIN: Math.min,
    MAX: Math.max,
  })) {
    gl.blendEquationSeparate(gl[name], gl.MIN);
    assertBlends(name, (s, d, i) => (i < 3 ? formula : Math.min)(s, d));
  }
  assertError(gl, 'INVALID_OPERATION', () => gl.blendFunc(gl.CONSTANT_COLOR, gl.CONSTANT_ALPHA));
  assert.equal(gl.getParameter(gl.BLEND_SRC_RGB), gl.ONE);
});

test('culling, by face and by winding; and discarding', async (t) => {
  const gl = await contextFor(t);
  const fill = useFill(gl);
  const isDrawn = () => shows(gl, () => fill(WHITE));
  gl.enable(gl.CULL_FACE);
  const drawn = ['CCW', 'CW'].map((winding) =>
    ['BACK', 'FRONT', 'FRONT_AND_BACK'].map((face) => {
      gl.frontFace(gl[winding]);
      gl.cullFace(gl[face]);
      return isDrawn();
    }),
  );
  assert.deepEqual(drawn, [
    [true, false, false],
    [false, true, false],
  ]);
  gl.disable(gl.CULL_FACE);
  assert.ok(isDrawn());
  gl.enable(gl.RASTERIZER_DISCARD);
  fill([0, 0, 0, 0]);
  assert.deepEqual(pixelAt(gl), [255, 255, 255, 255]);
});

test('the viewport, the scissor and the colour mask', async (t) => {
  const gl = await contextFor(t);
  gl.viewport(1, -5, 100, 8);
  gl.scissor(-1, 1, 4, 100);
  gl.enable(gl.SCISSOR_TEST);
  gl.colorMask(true, false, false, true);
  useFill(gl)(WHITE);
  for (let y = 0; y < 4; y++) {
    for (let x = 0; x < 4; x++) {
      const isInside = x >= 1 && x < 3 && y >= 1 && y < 3;
      assert.deepEqual(pixelAt(gl, x, y), isInside ? [255, 0, 0, 255] : [0, 0, 0, 0], `${x}, ${y}`);
    }
  }
});

test('a disabled depth test writes no depth; the range and the offset move it', async (t) => {
  const gl = await contextFor(t);
  const fill = useFill(gl);
  const showsAt = (z) => shows(gl, () => fill(WHITE, z));
  fill(WHITE, -0.9);
  gl.enable(gl.DEPTH_TEST);
  assert.deepEqual([showsAt(0), showsAt(0)], [true, false]);

  gl.depthMask(false);
  gl.polygonOffset(0, -16);
  assert.ok(!showsAt(0));
  gl.enable(gl.POLYGON_OFFSET_FILL);
  assert.ok(showsAt(0));
  // The stored 0.5 is three quarters of the way through this range, at a clip z of 0.5.
  gl.depthRange(0.2, 0.6);
  assert.deepEqual([showsAt(0.49), showsAt(0.51)], [true, false]);
});

test('sampleCoverage keeps its share of the samples, and its inverse keeps the others', async (t) => {
  const gl = await contextFor(t, 4, 4, { antialias: true });
  const fill = useFill(gl);
  gl.enable(gl.SAMPLE_COVERAGE);
  gl.sampleCoverage(0.25, false);
  fill([1, 0, 0, 1]);
  gl.sampleCoverage(0.25, true);
  fill([0, 1, 0, 1]);
  assert.deepEqual(pixelAt(gl), [64, 191, 0, 255]);
});

for (const antialias of [false, true]) {
  test(`an occlusion query tells whether a sample passed, with${antialias ? '' : 'out'} antialiasing`, async (t) => {
    const gl = await contextFor(t, 200, 100, { antialias });
    const fill = useFill(gl);
    const query = gl.createQuery();
    async function passes(draw) {
      gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
      draw();
      gl.endQuery(gl.ANY_SAMPLES_PASSED);
      assert.equal(gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE), false);
      await nextTask();
      assert.equal(gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE), true);
      return gl.getQueryParameter(query, gl.QUERY_RESULT);
    }

    gl.enable(gl.DEPTH_TEST);
    fill(WHITE, 0);
    assert.equal(await passes(() => fill(WHITE, 0.5)), 0);
    assert.equal(await passes(() => [-0.1, 0.5].forEach((z) => fill([0, 1, 0, 1], z))), 1);
    assert.deepEqual(pixelAt(gl), [0, 255, 0, 255]);

    gl.colorMask(false, false, false, false);
    gl.depthMask(false);
    assert.equal(await passes(() => fill(WHITE, -0.5)), 1);
    for (const row of [99, 100]) {
      useShaders(
        gl,
        'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, -1, 1); }',
        `void main() { if (ivec2(gl_FragCoord) != ivec2(199, ${row})) discard; }`,
      );
      assert.equal(await passes(() => gl.drawArrays(gl.TRIANGLES, 0, 3)), row < 100 ? 1 : 0);
    }
  });
}
