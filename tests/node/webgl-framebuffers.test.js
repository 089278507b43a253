// Framebuffers, renderbuffers and clears. Expected values are from OpenGL ES 3.0, chapter 4, and WebGL 2.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertError, contextFor, pixelAt, useFill, useShaders } from '../support/webgl.js';
import {
  attachRenderbuffer,
  COVER,
  newFramebuffer,
  readAs,
  redsOf,
  targetOf,
} from '../support/webgl-targets.js';

const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];

const assertStatus = (gl, name) =>
  assert.equal(gl.checkFramebufferStatus(gl.FRAMEBUFFER), gl[`FRAMEBUFFER_${name}`], name);

function newTexture(gl, target = gl.TEXTURE_2D) {
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  return texture;
}

const defineLevel = (gl, level, side, target = gl.TEXTURE_2D) =>
  gl.texImage2D(target, level, gl.RGBA8, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);

test('each way for a framebuffer to be incomplete has its status', async (t) => {
  const gl = await contextFor(t);
  newFramebuffer(gl);
  assertStatus(gl, 'INCOMPLETE_MISSING_ATTACHMENT');
  attachRenderbuffer(gl, gl.COLOR_ATTACHMENT0, gl.DEPTH_COMPONENT16, 4);
  assertStatus(gl, 'INCOMPLETE_ATTACHMENT');
  attachRenderbuffer(gl, gl.COLOR_ATTACHMENT0, gl.RGBA8, 0);
  assertStatus(gl, 'INCOMPLETE_ATTACHMENT');
  const color = attachRenderbuffer(gl, gl.COLOR_ATTACHMENT0, gl.RGBA8, 4);
  assertStatus(gl, 'COMPLETE');
  attachRenderbuffer(gl, gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT16, 4, 5);
  assertStatus(gl, 'INCOMPLETE_DIMENSIONS');
  attachRenderbuffer(gl, gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT16, 4, 4, 2);
  assertStatus(gl, 'INCOMPLETE_MULTISAMPLE');
  attachRenderbuffer(gl, gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT16, 4);
  attachRenderbuffer(gl, gl.STENCIL_ATTACHMENT, gl.STENCIL_INDEX8, 4);
  assertStatus(gl, 'UNSUPPORTED');
  attachRenderbuffer(gl, gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH_STENCIL, 4);
  assertStatus(gl, 'COMPLETE');
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT2, gl.RENDERBUFFER, color);
  assertStatus(gl, 'UNSUPPORTED');

  useFill(gl);
  const uses = [
    () => gl.clear(gl.COLOR_BUFFER_BIT),
    () => gl.drawArrays(gl.TRIANGLES, 0, 3),
    () => pixelAt(gl),
  ];
  for (const use of uses) assertError(gl, 'INVALID_FRAMEBUFFER_OPERATION', use);
  assert.match(console.warn.mock.calls[0].arguments[0], /one image is attached as two colors/);
});

test('a texture is complete as an attachment by its levels as they are now', async (t) => {
  const gl = await contextFor(t);
  const texture = newTexture(gl);
  newFramebuffer(gl);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 1);
  defineLevel(gl, 0, 4);
  defineLevel(gl, 1, 2);
  assertStatus(gl, 'INCOMPLETE_ATTACHMENT');
  defineLevel(gl, 2, 1);
  assertError(gl, 'NO_ERROR', () => gl.clear(gl.COLOR_BUFFER_BIT));
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_BASE_LEVEL, 2);
  assertError(gl, 'INVALID_FRAMEBUFFER_OPERATION', () => gl.clear(gl.COLOR_BUFFER_BIT));

  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_BASE_LEVEL, 1);
  assertStatus(gl, 'COMPLETE');
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 0);
  assertStatus(gl, 'INCOMPLETE_ATTACHMENT');

  const wide = newTexture(gl);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, gl.getParameter(gl.MAX_RENDERBUFFER_SIZE) + 1, 1);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, wide, 0);
  assertStatus(gl, 'UNSUPPORTED');
});

test('floats can be drawn into only with an extension, and are rounded but not clamped', async (t) => {
  const gl = await contextFor(t);
  assertError(gl, 'INVALID_ENUM', () => targetOf(gl, gl.RG16F));
  gl.getExtension('EXT_color_buffer_half_float');
  assertError(gl, 'INVALID_ENUM', () => targetOf(gl, gl.RGBA32F));
  targetOf(gl, gl.RG16F);
  useFill(gl)([-2.5, 1 / 3, 7, 7]);
  // A half has 11 bits, so near 1/3 its steps are 2^-12.
  assert.deepEqual(readAs(gl, gl.RGBA, gl.FLOAT, Float32Array), [-2.5, 1365 / 4096, 0, 1]);
});

test('a draw goes to the attached face or layer, and to no other', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const fill = useFill(gl);
  const cube = newTexture(gl, gl.TEXTURE_CUBE_MAP);
  gl.texStorage2D(gl.TEXTURE_CUBE_MAP, 2, gl.RGBA8, 2, 2);
  const array = newTexture(gl, gl.TEXTURE_2D_ARRAY);
  gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA8, 1, 1, 6);
  newFramebuffer(gl);
  const point = [gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0];
  for (const attach of [
    (face) => gl.framebufferTexture2D(...point, gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, cube, 1),
    (layer) => gl.framebufferTextureLayer(...point, array, 0, layer),
  ]) {
    for (const layer of [4, 1]) {
      attach(layer);
      fill([layer / 5, 0, 0, 1]);
    }
    const reds = [0, 1, 2, 3, 4, 5].map((layer) => (attach(layer), pixelAt(gl)[0]));
    assert.deepEqual(reds, [0, 51, 0, 0, 204, 0]);
  }
  gl.framebufferTextureLayer(...point, array, 0, 6);
  assertStatus(gl, 'INCOMPLETE_ATTACHMENT');
});

test('a wrong attachment changes nothing', async (t) => {
  const gl = await contextFor(t);
  const texture = newTexture(gl);
  const point = [gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0];
  assertError(gl, 'INVALID_OPERATION', () => gl.framebufferTexture2D(...point, gl.TEXTURE_2D, texture, 0));
  newFramebuffer(gl);
  const color = attachRenderbuffer(gl, gl.COLOR_ATTACHMENT0, gl.RGBA8, 4);
  const foreign = newTexture(await contextFor(t));
  for (const [error, call] of [
    ['INVALID_ENUM', () => gl.framebufferTexture2D(...point, gl.TEXTURE_3D, texture, 0)],
    ['INVALID_VALUE', () => gl.framebufferTexture2D(...point, gl.TEXTURE_2D, texture, -1)],
    ['INVALID_VALUE', () => gl.framebufferTexture2D(...point, gl.TEXTURE_2D, texture, 32)],
    [
      'INVALID_OPERATION',
      () => gl.framebufferTexture2D(...point, gl.TEXTURE_CUBE_MAP_POSITIVE_X, texture, 0),
    ],
    ['INVALID_OPERATION', () => gl.framebufferTexture2D(...point, gl.TEXTURE_2D, foreign, 0)],
    ['INVALID_OPERATION', () => gl.framebufferTextureLayer(...point, texture, 0, 0)],
    [
      'INVALID_OPERATION',
      () => gl.framebufferRenderbuffer(...point, gl.RENDERBUFFER, gl.createRenderbuffer()),
    ],
    ['INVALID_VALUE', () => gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 1 << 20, 1)],
    ['INVALID_OPERATION', () => gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, gl.R8UI, 1, 1)],
    ['INVALID_OPERATION', () => gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 5, gl.R8, 1, 1)],
  ]) {
    assertError(gl, error, call);
  }
  assert.equal(gl.getFramebufferAttachmentParameter(...point, gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME), color);
  assert.equal(gl.getRenderbufferParameter(gl.RENDERBUFFER, gl.RENDERBUFFER_WIDTH), 4);
});

test('a deleted renderbuffer leaves the bound framebuffer, and stays in another', async (t) => {
  const gl = await contextFor(t);
  const other = newFramebuffer(gl);
  const color = attachRenderbuffer(gl, gl.COLOR_ATTACHMENT0, gl.RGBA8, 4);
  useFill(gl)([0, 1, 0, 1]);
  newFramebuffer(gl);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, color);
  gl.deleteRenderbuffer(color);
  assertStatus(gl, 'INCOMPLETE_MISSING_ATTACHMENT');
  gl.bindFramebuffer(gl.FRAMEBUFFER, other);
  assert.deepEqual(pixelAt(gl), GREEN);
  gl.deleteFramebuffer(other);
  assert.equal(gl.getParameter(gl.READ_FRAMEBUFFER_BINDING), null);
  assert.deepEqual(pixelAt(gl), [0, 0, 0, 0]);
});

test('the queries describe what is attached', async (t) => {
  const gl = await contextFor(t, 4, 4, { alpha: false, antialias: true });
  const names = ['RED_BITS', 'ALPHA_BITS', 'DEPTH_BITS', 'STENCIL_BITS', 'SAMPLES', 'DRAW_BUFFER0'];
  const described = () => names.map((name) => gl.getParameter(gl[name]));
  const about = (point, name) =>
    gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, point, gl[`FRAMEBUFFER_ATTACHMENT_${name}`]);
  assert.deepEqual(described(), [8, 0, 24, 0, 4, gl.BACK]);
  assert.deepEqual(
    [about(gl.BACK, 'OBJECT_TYPE'), about(gl.STENCIL, 'OBJECT_TYPE')],
    [gl.FRAMEBUFFER_DEFAULT, gl.NONE],
  );
  targetOf(gl, gl.RGB10_A2);
  attachRenderbuffer(gl, gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH32F_STENCIL8, 1);
  assert.deepEqual(described(), [10, 2, 32, 8, 0, gl.COLOR_ATTACHMENT0]);
  assert.equal(about(gl.DEPTH_ATTACHMENT, 'COMPONENT_TYPE'), gl.FLOAT);
  assertError(gl, 'INVALID_OPERATION', () => about(gl.DEPTH_STENCIL_ATTACHMENT, 'COMPONENT_TYPE'));
  assertError(gl, 'INVALID_ENUM', () => about(gl.COLOR_ATTACHMENT0, 'TEXTURE_LEVEL'));
  assertError(gl, 'INVALID_OPERATION', () => about(gl.COLOR_ATTACHMENT1, 'RED_SIZE'));
  const samplesOf = (format) => [...gl.getInternalformatParameter(gl.RENDERBUFFER, format, gl.SAMPLES)];
  assert.deepEqual([samplesOf(gl.RGBA8), samplesOf(gl.RGBA8I)], [[4], []]);
});

test('each draw buffer takes its own output, which must be of its type', async (t) => {
  const gl = await contextFor(t);
  targetOf(gl, gl.RGBA8);
  attachRenderbuffer(gl, gl.COLOR_ATTACHMENT1, gl.RGBA8, 1);
  attachRenderbuffer(gl, gl.COLOR_ATTACHMENT3, gl.RG16I, 1);
  const draw = () => gl.drawArrays(gl.TRIANGLES, 0, 3);
  useShaders(
    gl,
    COVER,
    `layout(location = 0) out vec4 a; layout(location = 3) out ivec4 b;
     void main() { a = vec4(1, 0, 0, 1); b = ivec4(-300, 2, 3, 4); }`,
  );
  gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
  assertError(gl, 'INVALID_OPERATION', draw);
  gl.drawBuffers([gl.NONE, gl.NONE, gl.COLOR_ATTACHMENT2, gl.COLOR_ATTACHMENT3]);
  assertError(gl, 'INVALID_OPERATION', () => gl.drawBuffers([gl.COLOR_ATTACHMENT1]));
  assertError(gl, 'NO_ERROR', draw);
  assert.deepEqual(pixelAt(gl), [0, 0, 0, 0]);
  gl.readBuffer(gl.COLOR_ATTACHMENT3);
  assert.deepEqual(readAs(gl, gl.RGBA_INTEGER, gl.INT, Int32Array), [-300, 2, 0, 1]);

  useShaders(gl, COVER, 'layout(location = 3) out vec4 b; void main() { b = vec4(1); }');
  assertError(gl, 'INVALID_OPERATION', draw);
  gl.colorMask(false, false, false, false);
  assertError(gl, 'NO_ERROR', draw);
  assert.deepEqual(readAs(gl, gl.RGBA_INTEGER, gl.INT, Int32Array), [-300, 2, 0, 1]);
});

test('a draw may sample another level of its target, but not its own', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const texture = newTexture(gl);
  gl.texStorage2D(gl.TEXTURE_2D, 2, gl.RGBA8, 2, 2);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.from(RED));
  newFramebuffer(gl);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 1);
  useShaders(gl, COVER, 'uniform sampler2D s; out vec4 c; void main() { c = texelFetch(s, ivec2(0), 0); }');
  assertError(gl, 'INVALID_OPERATION', () => gl.drawArrays(gl.TRIANGLES, 0, 3));
  assert.deepEqual(pixelAt(gl), [0, 0, 0, 0]);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 0);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  assert.deepEqual(pixelAt(gl), RED);
});

test('a clear keeps to the scissor, the masks and RASTERIZER_DISCARD', async (t) => {
  const gl = await contextFor(t, 3, 1);
  gl.clearColor(0.2, 2, 1, 1);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(1, 0, 1, 1);
  gl.colorMask(true, true, false, true);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.disable(gl.SCISSOR_TEST);
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.disable(gl.RASTERIZER_DISCARD);
  assert.deepEqual(redsOf(gl, 3), [[0, 51, 0]]);
  assert.deepEqual(pixelAt(gl, 1), [51, 255, 0, 255]);

  const fill = useFill(gl);
  gl.enable(gl.DEPTH_TEST);
  gl.clearBufferfv(gl.DEPTH, 0, [9, 0.5], 1);
  gl.depthMask(false);
  gl.clear(gl.DEPTH_BUFFER_BIT);
  fill([0, 1, 0, 1], -0.1);
  fill([1, 0, 0, 1], 0.1);
  assert.deepEqual(pixelAt(gl), GREEN);
});

test('a clear must be of the type that the buffer holds', async (t) => {
  const gl = await contextFor(t);
  targetOf(gl, gl.RGBA32UI);
  const values = [2 ** 32 - 1, 2 ** 24 + 1, 0, 7];
  gl.clearBufferuiv(gl.COLOR, 0, values);
  assertError(gl, 'INVALID_OPERATION', () => gl.clear(gl.COLOR_BUFFER_BIT));
  assertError(gl, 'INVALID_OPERATION', () => gl.clearBufferiv(gl.COLOR, 0, [1, 1, 1, 1]));
  assertError(gl, 'INVALID_VALUE', () => gl.clearBufferuiv(gl.COLOR, 0, [1, 1, 1, 1], 1));
  assertError(gl, 'INVALID_VALUE', () => gl.clearBufferuiv(gl.COLOR, 4, [1, 1, 1, 1]));
  assertError(gl, 'INVALID_ENUM', () => gl.clearBufferuiv(gl.STENCIL, 0, [1]));
  assertError(gl, 'NO_ERROR', () => gl.invalidateFramebuffer(gl.FRAMEBUFFER, [gl.COLOR_ATTACHMENT0]));
  assert.deepEqual(readAs(gl, gl.RGBA_INTEGER, gl.UNSIGNED_INT, Uint32Array), values);
});
