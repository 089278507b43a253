// canvas.inspect on seeded sequences of calls. SHADESCOPE_SEEDS gives more of them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAverages,
  assertTraced,
  assertUnbroken,
  clearTo,
  colorAt,
  results,
  targetOf,
} from '../support/webgl-inspect.js';
import { bufferOf, contextFor, pixelAt, useShaders } from '../support/webgl.js';

const [WIDTH, HEIGHT] = [140, 70]; // two tiles each way

/** Gives a function that makes one more call, on the canvas or on a target that is blitted or sampled. */
function playerFor(gl, seed) {
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const numbers = (count) => Array.from({ length: count }, random);
  const sometimes = (name, chance) => (random() < chance ? gl.enable(name) : gl.disable(name));
  const box = () =>
    [WIDTH, HEIGHT, WIDTH, HEIGHT].map((side, i) => Math.floor(((random() + (i >> 1)) * side) / 2));

  const { framebuffer, texture } = targetOf(gl, 64);
  const blank = targetOf(gl, 1).texture;
  useShaders(
    gl,
    `layout(location = 0) in vec4 place; layout(location = 1) in vec4 tint; out vec4 color;
     void main() { color = tint; gl_PointSize = 40.0; gl_Position = vec4(3.0 * place.xyz - 1.5, 0.8 + place.w); }`,
    `in vec4 color; uniform sampler2D picture; out vec4 result;
     void main() { if (color.r > 0.8) discard; result = color + 0.3 * texture(picture, color.gb); }`,
  );
  bufferOf(gl, new Float32Array(numbers(8 * 90)));
  for (const location of [0, 1]) {
    gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 32, 16 * location);
    gl.enableVertexAttribArray(location);
  }

  function draw() {
    for (const name of [gl.BLEND, gl.DEPTH_TEST, gl.CULL_FACE, gl.STENCIL_TEST]) sometimes(name, 0.4);
    sometimes(gl.SAMPLE_ALPHA_TO_COVERAGE, 0.1);
    gl.blendFunc(
      pick(gl.SRC_ALPHA, gl.ONE, gl.DST_COLOR),
      pick(gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.DST_ALPHA),
    );
    gl.depthFunc(pick(gl.LESS, gl.LEQUAL, gl.GREATER));
    gl.stencilFunc(pick(gl.ALWAYS, gl.EQUAL, gl.LESS), pick(0, 1), 255);
    gl.stencilOp(gl.KEEP, gl.INVERT, gl.INCR);
    const mode = pick(
      gl.TRIANGLES,
      gl.TRIANGLES,
      gl.TRIANGLE_STRIP,
      gl.TRIANGLE_FAN,
      gl.POINTS,
      gl.LINE_LOOP,
    );
    gl.drawArrays(mode, Math.floor(random() * 80), 9);
  }
  const clear = () =>
    clearTo(gl, numbers(4), pick(gl.COLOR_BUFFER_BIT, gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT));
  function blit() {
    if (gl.getContextAttributes().antialias) return;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    const [left, bottom] = box();
    gl.blitFramebuffer(
      ...pick([0, 0, 64, 64], [64, 0, 0, 64], [16, 16, 48, 48]),
      left,
      bottom,
      left + 64,
      bottom + 64,
      gl.COLOR_BUFFER_BIT,
      gl.NEAREST,
    );
  }
  return () => {
    const isOnTarget = random() < 0.25;
    const call = pick(draw, draw, draw, draw, draw, clear, blit);
    gl.bindFramebuffer(gl.FRAMEBUFFER, isOnTarget ? framebuffer : null);
    gl.bindTexture(gl.TEXTURE_2D, isOnTarget ? blank : texture);
    gl.viewport(...(isOnTarget ? [0, 0, 64, 64] : pick([0, 0, WIDTH, HEIGHT], box())));
    gl.scissor(...box());
    sometimes(gl.SCISSOR_TEST, call === clear ? 0.8 : 0.2);
    gl.colorMask(true, random() < 0.85, true, true);
    call();
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  };
}

test('over seeded calls, a history ends in the pixel of the picture, and inspecting changes nothing', async (t) => {
  const seen = new Set();
  let traced = 0;
  for (let seed = 1; seed <= Number(process.env.SHADESCOPE_SEEDS ?? 6); seed++) {
    const attributes = {
      stencil: true,
      antialias: seed % 2 === 0,
      alpha: seed % 4 < 3,
      premultipliedAlpha: seed % 3 > 0,
    };
    const [gl, twin] = [
      await contextFor(t, WIDTH, HEIGHT, attributes),
      await contextFor(t, WIDTH, HEIGHT, attributes),
    ];
    const players = [gl, twin].map((each) => playerFor(each, seed * 7919));
    for (let round = 0; round < 4; round++) {
      for (let i = 0; i < 12; i++) for (const play of players) play();
      for (let i = 0; i < 16; i++) {
        const [x, y] = [(i * 53 + round * 11 + seed) % WIDTH, (i * 29 + round * 17) % HEIGHT];
        const where = `seed ${seed}, round ${round}, pixel ${x},${y}`;
        const pixel = await gl.canvas.inspect(x, y, { traces: i % 2 === 0 });
        assert.deepEqual(pixel.color, colorAt(gl.canvas.toImage(), x, y), where);
        assertAverages(pixel, pixelAt(gl, x, HEIGHT - 1 - y), where);
        assertUnbroken(pixel, where);
        if (i % 2 === 0) traced += assertTraced(pixel, where);
        for (const { call, from, after } of pixel.draws) {
          seen.add(call);
          if (call !== 'blitFramebuffer') continue;
          assert.deepEqual(from.color.slice(0, 3), after.color.slice(0, 3), where);
          assertUnbroken(from, where);
        }
        for (const result of results(pixel)) seen.add(result);
      }
    }
    assert.deepEqual(gl.canvas.toImage(), twin.canvas.toImage(), `seed ${seed}`);
    assert.deepEqual([gl.getError(), gl.canvas.drawCount], [gl.NO_ERROR, twin.canvas.drawCount]);
    for (const each of [gl, twin]) each.canvas.dispose();
  }
  assert.equal(
    [...seen].sort().join(),
    'blitFramebuffer,clear,culled,depth-failed,discarded,drawArrays,passed,stencil-failed',
  );
  assert.ok(traced > 100);
});
