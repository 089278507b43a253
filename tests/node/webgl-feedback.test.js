// Transform feedback (OpenGL ES 3.0, section 2.15).
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertError, bufferOf, contextFor, pixelAt } from '../support/webgl.js';
import { linked } from '../support/webgl-programs.js';

const ES300 = '#version 300 es\nprecision highp float;\n';
const WHITE = `${ES300}out vec4 color; void main() { color = vec4(1); }`;

const capturing = (gl, vertex, names, mode = gl.INTERLEAVED_ATTRIBS) =>
  linked(gl, ES300 + vertex, WHITE, (program) => gl.transformFeedbackVaryings(program, names, mode));

/** Binds a buffer of so many words, and gives a function that reads them. */
function outlet(gl, index, words, View = Float32Array) {
  const buffer = bufferOf(gl, new View(words).fill(99), gl.TRANSFORM_FEEDBACK_BUFFER);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, index, buffer);
  return () => {
    const values = new View(words);
    gl.bindBuffer(gl.TRANSFORM_FEEDBACK_BUFFER, buffer);
    gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, values);
    return [...values];
  };
}

test('draws append whole primitives, an instance at a time, while it is not paused', async (t) => {
  const gl = await contextFor(t);
  const program = capturing(
    gl,
    `in float x; uniform float scale; out float pair[2]; out float unwritten;
     void main() { pair = float[](-1.0, x * scale + float(gl_InstanceID)); }`,
    ['pair[1]', 'unwritten'],
  );
  gl.useProgram(program);
  gl.uniform1f(gl.getUniformLocation(program, 'scale'), 10);
  bufferOf(gl, Float32Array.of(1, 2, 3, 4));
  gl.vertexAttribPointer(0, 1, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  const read = outlet(gl, 0, 15);

  gl.beginTransformFeedback(gl.LINES);
  gl.drawArraysInstanced(gl.LINES, 1, 3, 2);
  assertError(gl, 'INVALID_OPERATION', () => gl.drawArrays(gl.POINTS, 0, 1));
  assertError(gl, 'INVALID_OPERATION', () => gl.drawArrays(gl.LINES, 0, 4));
  assertError(gl, 'INVALID_OPERATION', () => gl.drawArrays(gl.LINES, 3, 2));
  assertError(gl, 'INVALID_OPERATION', () => gl.linkProgram(program));
  assertError(gl, 'INVALID_OPERATION', read);
  gl.pauseTransformFeedback();
  gl.drawArrays(gl.LINES, 2, 2);
  gl.resumeTransformFeedback();
  gl.drawArrays(gl.LINES, 0, 2);
  gl.endTransformFeedback();
  assert.deepEqual(read(), [20, 0, 30, 0, 21, 0, 31, 0, 10, 0, 20, 0, 99, 99, 99]);
});

test('separate buffers take integers, gl_Position and what a texture holds, and the points are drawn too', async (t) => {
  const gl = await contextFor(t, 1, 1);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 1, 1);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(
    gl.FRAMEBUFFER,
    gl.COLOR_ATTACHMENT0,
    gl.TEXTURE_2D,
    gl.getParameter(gl.TEXTURE_BINDING_2D),
    0,
  );
  gl.clearBufferfv(gl.COLOR, 0, [0, 1, 0, 0]);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);

  const vertex = `uniform sampler2D map; flat out uint n;
    void main() { n = ~uint(gl_VertexID); gl_Position = vec4(0, 0, 0, 2.0 * texture(map, vec2(0)).g); }`;
  gl.useProgram(capturing(gl, vertex, ['n', 'gl_Position'], gl.SEPARATE_ATTRIBS));
  const count = 300;
  const reads = [outlet(gl, 0, count, Uint32Array), outlet(gl, 1, 4 * count)];
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArrays(gl.POINTS, 0, count);
  gl.endTransformFeedback();
  assert.deepEqual(
    reads[0](),
    Array.from({ length: count }, (_, i) => 0xffffffff - i),
  );
  assert.deepEqual(reads[1](), Array(count).fill([0, 0, 0, 2]).flat());
  assert.deepEqual(pixelAt(gl), [255, 255, 255, 255]);
});

test('what cannot be captured fails the link', async (t) => {
  const gl = await contextFor(t);
  const vertex = 'out vec4 a[33]; out mat3 m; void main() {}';
  for (const [names, reason, mode] of [
    [['lost'], /no such output/],
    [['m m'], /no output 'm m'/],
    [['m[0]'], /no such element/],
    [['m', 'm'], /named twice/],
    [['a'], /too many numbers/],
    [['m'], /too many numbers/, gl.SEPARATE_ATTRIBS],
  ]) {
    assert.match(gl.getProgramInfoLog(capturing(gl, vertex, names, mode)), reason);
  }
});

test('a loop that never ends throws, with its line', async (t) => {
  const gl = await contextFor(t);
  gl.useProgram(capturing(gl, 'out float x;\nvoid main() { while (x >= 0.0) x += 1.0; }', ['x']));
  outlet(gl, 0, 1000);
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.beginTransformFeedback(gl.POINTS);
  assert.throws(() => gl.drawArrays(gl.POINTS, 0, 1000), /\b4\b.*may never end/s);
});
