// The context as an object: Web IDL's rules, errors, extensions, fences and loss.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { setImmediate as nextTask } from 'node:timers/promises';
import { runInNewContext } from 'node:vm';
import { assertError, bufferOf, contextFor, pixelAt, useFill } from '../support/webgl.js';

test('methods and constants are enumerable on the prototype, where a wrapper finds them', async (t) => {
  const gl = await contextFor(t);
  assert.deepEqual(Object.keys(gl), []);
  assert.equal(gl.constructor.name, 'WebGL2RenderingContext');
  assert.equal(`${gl.createBuffer()}`, '[object WebGLBuffer]');
  assert.throws(() => new gl.constructor(), TypeError);

  const wrapper = {};
  for (const name in gl) wrapper[name] = typeof gl[name] === 'function' ? gl[name].bind(gl) : gl[name];
  assert.equal(wrapper.TRIANGLES, 4);
  assert.equal(wrapper.drawingBufferWidth, 4);
  useFill(wrapper)([0, 1, 0, 1]);
  assert.deepEqual(pixelAt(gl), [0, 255, 0, 255]);
});

test("a program's own properties on an object change nothing", async (t) => {
  const gl = await contextFor(t);
  const buffer = bufferOf(gl, 12);
  assert.deepEqual(Object.keys(buffer), []);
  Object.assign(buffer, { size: 99, deleted: true, store: 1 });
  assert.equal(gl.getParameter(gl.ARRAY_BUFFER_BINDING), buffer);
  assert.equal(gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_SIZE), 12);
  assert.ok(gl.isBuffer(buffer));
});

test('arguments are converted as Web IDL says, and wrong types throw', async (t) => {
  const gl = await contextFor(t);
  gl.scissor('1', 2.9, 2 ** 32 + 3, null);
  assert.deepEqual([...gl.getParameter(gl.SCISSOR_BOX)], [1, 2, 3, 0]);
  gl.stencilMask(-2);
  assert.equal(gl.getParameter(gl.STENCIL_WRITEMASK), 2 ** 32 - 2);
  gl.depthMask('');
  assert.equal(gl.getParameter(gl.DEPTH_WRITEMASK), false);
  gl.vertexAttrib2fv(0, new Set([0.1, '2']));
  assert.deepEqual(gl.getVertexAttrib(0, gl.CURRENT_VERTEX_ATTRIB), Float32Array.of(0.1, 2, 0, 1));

  assert.throws(() => gl.bindBuffer(gl.ARRAY_BUFFER, gl.createTexture()), /argument 2 .* WebGLBuffer/);
  assert.throws(() => gl.bindBuffer(gl.ARRAY_BUFFER), TypeError);
  assert.throws(() => gl.bufferSubData(gl.ARRAY_BUFFER, 0, [1, 2]), TypeError);
  assert.throws(() => gl.viewport(0, 0, 1n, 1), TypeError);
  assert.throws(() => gl.flush.call({}), /Illegal invocation/);
  assert.equal(gl.getError(), gl.NO_ERROR);
});

test("another realm's arrays are taken", async (t) => {
  const gl = await contextFor(t);
  bufferOf(gl, runInNewContext('Uint8Array.of(1, 2, 3, 4).buffer'));
  gl.bufferSubData(gl.ARRAY_BUFFER, 2, runInNewContext('Uint8Array.of(9)'));
  const read = runInNewContext('new Uint8Array(4)');
  gl.getBufferSubData(gl.ARRAY_BUFFER, 0, read);
  assert.deepEqual([...read], [1, 2, 9, 4]);
});

test('each error is given once, and only the first few are printed', async (t) => {
  const gl = await contextFor(t);
  gl.enable(gl.TEXTURE_2D);
  for (let i = 0; i < 100; i++) gl.lineWidth(NaN);
  assert.deepEqual([gl.getError(), gl.getError(), gl.getError()], [gl.INVALID_ENUM, gl.INVALID_VALUE, 0]);
  const { calls } = console.warn.mock;
  assert.deepEqual(calls[0].arguments, ['WebGL: INVALID_ENUM: enable: invalid capability TEXTURE_2D']);
  assert.ok(calls.length < 20);
});

test('what is not implemented throws, and names itself', async (t) => {
  const gl = await contextFor(t);
  assert.throws(() => gl.drawingBufferStorage(gl.RGBA16F, 1, 1), /drawingBufferStorage.* not implemented/);
  assert.throws(() => (gl.drawingBufferColorSpace = 'display-p3'), /drawingBufferColorSpace: display-p3/);
});

test("another context's object is refused", async (t) => {
  const [gl, other] = [await contextFor(t), await contextFor(t)];
  const foreign = bufferOf(other, 4);
  assertError(gl, 'INVALID_OPERATION', () => gl.bindBuffer(gl.ARRAY_BUFFER, foreign));
  assertError(gl, 'INVALID_OPERATION', () => gl.deleteBuffer(foreign));
  assert.deepEqual([gl.isBuffer(foreign), other.isBuffer(foreign)], [false, true]);
});

test('an extension is one object, in any case, and adds nothing until it is asked for', async (t) => {
  const gl = await contextFor(t);
  assertError(gl, 'INVALID_ENUM', () => gl.getParameter(0x9246));
  const info = gl.getExtension('webgl_debug_renderer_info');
  assert.equal(info, gl.getExtension('WEBGL_debug_renderer_info'));
  assert.match(gl.getParameter(info.UNMASKED_RENDERER_WEBGL), /Shadescope/);
  assert.equal(gl.getExtension('WEBGL_compressed_texture_s3tc'), null);
});

test('a fence is signalled only once control has returned to the event loop', async (t) => {
  const gl = await contextFor(t);
  const sync = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.finish();
  assert.equal(gl.clientWaitSync(sync, gl.SYNC_FLUSH_COMMANDS_BIT, 0), gl.TIMEOUT_EXPIRED);
  await nextTask();
  assert.equal(gl.clientWaitSync(sync, 0, 0), gl.ALREADY_SIGNALED);
  assert.equal(gl.getSyncParameter(sync, gl.SYNC_STATUS), gl.SIGNALED);
});

test('a lost context does nothing, and a restored one starts afresh', async (t) => {
  const gl = await contextFor(t);
  const extension = gl.getExtension('WEBGL_lose_context');
  const before = bufferOf(gl, 4);
  useFill(gl)([1, 0, 0, 1]);
  gl.colorMask(false, false, false, false);
  gl.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());

  assertError(gl, 'CONTEXT_LOST_WEBGL', () => extension.loseContext());
  assert.ok(gl.isContextLost());
  assert.equal(gl.getParameter(gl.VIEWPORT), null);
  assertError(gl, 'NO_ERROR', () => gl.enable(0));
  const during = gl.createBuffer();
  await once(gl.canvas, 'webglcontextlost');
  extension.restoreContext();
  await once(gl.canvas, 'webglcontextrestored');

  assert.deepEqual(pixelAt(gl), [0, 0, 0, 0]);
  for (const old of [before, during])
    assertError(gl, 'INVALID_OPERATION', () => gl.bindBuffer(gl.ARRAY_BUFFER, old));
  useFill(gl)([0, 0, 1, 1]);
  assert.deepEqual(pixelAt(gl), [0, 0, 255, 255]);
});

test('a context is not restored unless a listener prevented the default', async (t) => {
  const gl = await contextFor(t);
  const extension = gl.getExtension('WEBGL_lose_context');
  assertError(gl, 'CONTEXT_LOST_WEBGL', () => extension.loseContext());
  await once(gl.canvas, 'webglcontextlost');
  assertError(gl, 'INVALID_OPERATION', () => extension.restoreContext());
});
