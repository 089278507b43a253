// Reads, blits and copies. Expected values are from OpenGL ES 3.0, sections 4.3 and 3.8.5, and WebGL 2.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { assertError, bufferOf, contextFor, pixelAt, useFill, useShaders } from '../support/webgl.js';
import {
  attachRenderbuffer,
  COVER,
  newFramebuffer,
  readAs,
  redsOf,
  targetOf,
  targetOfReds,
} from '../support/webgl-targets.js';

/** Leaves the target bound for reading too. */
function blit(gl, source, target, from, to = from, mask = gl.COLOR_BUFFER_BIT, filter = gl.NEAREST) {
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target);
  gl.blitFramebuffer(...from, ...to, mask, filter);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
}

/** Gives a source of whole numbers, from `low` to `high`, that is the same each time. */
function seeded(seed = 1) {
  return (low, high) => low + ((seed = (seed * 48271) % 2147483647) % (high - low + 1));
}

const srgbByte = (light) => Math.round(255 * (1.055 * light ** (1 / 2.4) - 0.055));

test('readPixels places rows by the pack settings, and leaves what is outside the source', async (t) => {
  const gl = await contextFor(t);
  targetOfReds(gl, [
    [1, 2],
    [3, 4],
  ]);
  gl.pixelStorei(gl.PACK_ROW_LENGTH, 5);
  gl.pixelStorei(gl.PACK_ALIGNMENT, 8);
  gl.pixelStorei(gl.PACK_SKIP_PIXELS, 1);
  gl.pixelStorei(gl.PACK_SKIP_ROWS, 1);
  // Rows are 24 bytes apart. After an offset of 2, the last of three rows ends at 2 + 3 × 24 + 16.
  const expected = new Uint8Array(90).fill(9);
  expected.set([1, 254, 0, 255, 2, 253, 0, 255], 2 + 24 + 8);
  expected.set([3, 252, 0, 255, 4, 251, 0, 255], 2 + 48 + 8);
  const read = (...to) => gl.readPixels(-1, 0, 3, 3, gl.RGBA, gl.UNSIGNED_BYTE, ...to);

  const bytes = runInNewContext('new Uint8Array(new ArrayBuffer(99), 5, 90).fill(9)');
  assertError(gl, 'INVALID_OPERATION', () => read(bytes, 3));
  read(bytes, 2);
  assert.deepEqual([...bytes], [...expected]);

  bufferOf(gl, bytes.fill(9), gl.PIXEL_PACK_BUFFER);
  assertError(gl, 'INVALID_OPERATION', () => read(bytes));
  assertError(gl, 'INVALID_OPERATION', () => read(3));
  assertError(gl, 'INVALID_OPERATION', () => read(2 ** 32 + 2));
  read(2);
  gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, bytes);
  assert.deepEqual([...bytes], [...expected]);
});

test('each format is read as four channels, and as itself', async (t) => {
  const gl = await contextFor(t);
  gl.getExtension('EXT_color_buffer_float');
  for (const [format, clear, values, common, ArrayType, own] of [
    [gl.RG8, 'fv', [0.2, 1, 1, 0], [51, 255, 0, 255], Uint8Array, [51, 255]],
    [gl.RGB565, 'fv', [1, 0, 1, 0], [255, 0, 255, 255], Uint16Array, [0xf81f]],
    [gl.RGB10_A2, 'fv', [1 / 3, 0, 0, 1 / 3], [85, 0, 0, 85], Uint32Array, [341 + 2 ** 30]],
    [gl.SRGB8_ALPHA8, 'fv', [0.5, 0, 0, 0.2], [188, 0, 0, 51], Uint8Array, [188, 0, 0, 51]],
    [
      gl.RGBA16F,
      'fv',
      [1, -2, 0.5, 65504],
      [1, -2, 0.5, 65504],
      Uint16Array,
      [0x3c00, 0xc000, 0x3800, 0x7bff],
    ],
    [gl.R8I, 'iv', [-5, 1, 1, 0], [-5, 0, 0, 1], Int8Array, [-5]],
  ]) {
    targetOf(gl, format);
    gl[`clearBuffer${clear}`](gl.COLOR, 0, values);
    const asCommon = {
      [gl.RGBA16F]: [gl.RGBA, gl.FLOAT, Float32Array],
      [gl.R8I]: [gl.RGBA_INTEGER, gl.INT, Int32Array],
    }[format];
    assert.deepEqual(asCommon ? readAs(gl, ...asCommon) : pixelAt(gl), common);
    const chosen = [gl.IMPLEMENTATION_COLOR_READ_FORMAT, gl.IMPLEMENTATION_COLOR_READ_TYPE].map((name) =>
      gl.getParameter(name),
    );
    assert.deepEqual(readAs(gl, ...chosen, ArrayType, own.length), own);
  }
  assertError(gl, 'INVALID_OPERATION', () => pixelAt(gl));
  assertError(gl, 'INVALID_OPERATION', () => readAs(gl, gl.RGBA_INTEGER, gl.INT, Uint32Array));
  assertError(gl, 'INVALID_ENUM', () => readAs(gl, gl.DEPTH_COMPONENT, gl.FLOAT, Float32Array));
  targetOf(gl, gl.RGBA8, 1, 1, 4);
  assertError(gl, 'INVALID_OPERATION', () => pixelAt(gl));
});

test('a large read that converts gives every row its place', async (t) => {
  const gl = await contextFor(t);
  const between = seeded();
  const rows = Array.from({ length: 400 }, () => Array.from({ length: 403 }, () => between(0, 255)));
  const source = targetOfReds(gl, rows);
  blit(gl, source, targetOf(gl, gl.R8, 403, 400), [0, 0, 403, 400]);
  // With an alignment of 4, rows of 401 bytes are followed by 3 more, but for the last.
  const bytes = new Uint8Array(399 * 404 - 3);
  gl.readPixels(2, 1, 401, 399, gl.RED, gl.UNSIGNED_BYTE, bytes);
  const expected = rows.slice(1).flatMap((row) => [...row.slice(2), 0, 0, 0]);
  assert.deepEqual(bytes, Uint8Array.from(expected.slice(0, -3)));
});

test('a blit flips, stretches and filters', async (t) => {
  const gl = await contextFor(t);
  const source = targetOfReds(gl, [
    [0, 40],
    [80, 200],
  ]);
  const target = targetOf(gl, gl.RGBA8, 4, 2);
  blit(gl, source, target, [2, 0, 0, 2], [0, 2, 4, 0]);
  assert.deepEqual(redsOf(gl, 4, 2), [
    [200, 200, 80, 80],
    [40, 40, 0, 0],
  ]);
  // The centres fall at 1/4, 3/4, 5/4 and 7/4 of a texel, and the edges are clamped.
  blit(gl, source, target, [0, 0, 2, 2], [0, 0, 4, 2], gl.COLOR_BUFFER_BIT, gl.LINEAR);
  assert.deepEqual(redsOf(gl, 4, 2), [
    [0, 10, 30, 40],
    [80, 110, 170, 200],
  ]);
  blit(gl, source, target, [0, 0, 2, 2], [0, 0, 1, 1], gl.COLOR_BUFFER_BIT, gl.LINEAR);
  assert.deepEqual(redsOf(gl, 2), [[(0 + 40 + 80 + 200) / 4, 10]]);
});

test('any blit takes the texel under each centre, within the scissor and the source', async (t) => {
  const gl = await contextFor(t);
  const between = seeded();
  const texels = Array.from({ length: 5 }, () => Array.from({ length: 200 }, () => between(1, 255)));
  const source = targetOfReds(gl, texels);
  const [width, height] = [600, 4];
  const targets = [targetOf(gl, gl.RGBA8, width, height), targetOf(gl, gl.R8, width, height)];
  const far = 2 ** 30 - 1;
  let written = 0;
  for (let round = 0; round < 60; round++) {
    const corners = (w, h) => [w, h, w, h].map((side) => between(-side >> 1, side + (side >> 1)));
    const from = round ? corners(200, 5) : [-far, -far, far, far];
    const to = round % 3 ? corners(width, height) : from;
    const scissor = [between(-9, 50), between(-1, 1), between(300, 700), between(2, 5)];
    const under = (pixel, axis) => {
      const part = (pixel + 0.5 - to[axis]) / (to[axis + 2] - to[axis]);
      const [start, size] = [scissor[axis], scissor[axis + 2]];
      if (!(part > 0 && part < 1) || pixel < start || pixel >= start + size || from[axis] === from[axis + 2])
        return -1;
      return Math.floor(from[axis] + part * (from[axis + 2] - from[axis]) + 1e-6);
    };
    const expected = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => texels[under(y, 1)]?.[under(x, 0)] ?? 0),
    );
    gl.bindFramebuffer(gl.FRAMEBUFFER, targets[round % 2]);
    gl.disable(gl.SCISSOR_TEST);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(...scissor);
    blit(gl, source, targets[round % 2], from, to);
    assert.deepEqual(redsOf(gl, width, height), expected, `${from} to ${to} in ${scissor}`);
    written += expected.flat().filter(Boolean).length;
  }
  assert.ok(written > 5000);
});

test('a blit converts through light', async (t) => {
  const gl = await contextFor(t);
  gl.getExtension('EXT_color_buffer_float');
  const source = targetOfReds(gl, [[0, 255]], gl.SRGB8_ALPHA8);
  const filtered = (format) =>
    blit(gl, source, targetOf(gl, format), [0, 0, 2, 1], [0, 0, 1, 1], gl.COLOR_BUFFER_BIT, gl.LINEAR);
  filtered(gl.SRGB8_ALPHA8);
  assert.deepEqual(pixelAt(gl), [srgbByte(0.5), srgbByte(0.5), 0, 255]);
  filtered(gl.R32F);
  assert.deepEqual(readAs(gl, gl.RGBA, gl.FLOAT, Float32Array), [0.5, 0, 0, 1]);

  const floats = targetOf(gl, gl.RGBA32F);
  gl.clearBufferfv(gl.COLOR, 0, [0.25, 3, -1, 0.2]);
  blit(gl, floats, targetOf(gl, gl.SRGB8_ALPHA8), [0, 0, 1, 1]);
  assert.deepEqual(pixelAt(gl), [srgbByte(0.25), 255, 0, 51]);
  blit(gl, floats, targetOf(gl, gl.RGB8), [0, 0, 1, 1]);
  assert.deepEqual(pixelAt(gl), [64, 255, 0, 255]);
});

test('a resolve averages the samples that were there at the call', async (t) => {
  const gl = await contextFor(t);
  gl.getExtension('EXT_color_buffer_float');
  const source = targetOf(gl, gl.RGBA16F, 2, 1, 4);
  // Its edge halves the first pixel, and so the 4 samples.
  useShaders(
    gl,
    'void main() { gl_Position = vec4(gl_VertexID == 1 ? 9.0 : -0.5, gl_VertexID == 2 ? 9 : -1, 0, 1); }',
    'out vec4 c; void main() { c = vec4(8, -2, 0, 1); }',
  );
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const [whole, part] = [targetOf(gl, gl.RGBA16F, 2, 1), targetOf(gl, gl.RGBA16F, 2, 1)];
  blit(gl, source, whole, [0, 0, 2, 1]);
  blit(gl, source, part, [0, 0, 1, 1]);
  gl.bindFramebuffer(gl.FRAMEBUFFER, source);
  useFill(gl)([1, 1, 1, 1]);
  for (const target of [whole, part]) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    assert.deepEqual(readAs(gl, gl.RGBA, gl.FLOAT, Float32Array), [4, -1, 0, 0.5]);
  }
});

test('blitted depths and stencils test as they did', async (t) => {
  const gl = await contextFor(t);
  const fill = useFill(gl);
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.STENCIL_TEST);
  for (const samples of [0, 4]) {
    for (const width of [1, 2]) {
      const [source, target] = [samples, 0].map((count) => {
        const framebuffer = targetOf(gl, gl.RGBA8, 2, 1, count);
        attachRenderbuffer(gl, gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH32F_STENCIL8, 2, 1, count);
        return framebuffer;
      });
      // Going to a window depth and back would round the second. A resolve may do that.
      const z = samples ? 0.5 : 1e-3;
      gl.bindFramebuffer(gl.FRAMEBUFFER, source);
      gl.depthFunc(gl.LESS);
      gl.stencilFunc(gl.ALWAYS, 5, 0xff);
      gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
      fill([0, 0, 0, 1], z);
      blit(gl, source, target, [0, 0, width, 1], undefined, gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
      gl.depthFunc(gl.EQUAL);
      gl.stencilFunc(gl.EQUAL, 5, 0xff);
      fill([1, 0, 0, 1], z);
      assert.deepEqual(redsOf(gl, 2), [[255, width === 2 ? 255 : 0]], `${samples} samples, ${width} wide`);
    }
  }
});

test('a blit that is cleared over unread runs nothing', async (t) => {
  const gl = await contextFor(t);
  const [target, source] = [targetOf(gl, gl.RGBA8), targetOf(gl, gl.RGBA8, 1, 1, 4)];
  useShaders(
    gl,
    COVER,
    'uniform float step; out vec4 c; void main() { for (c = vec4(0); c.r < 1.0; c += step); }',
  );
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  blit(gl, source, target, [0, 0, 1, 1]);
  gl.clearBufferfv(gl.COLOR, 0, [1, 0, 0, 1]);
  assert.deepEqual(pixelAt(gl), [255, 0, 0, 255]);
  blit(gl, source, target, [0, 0, 1, 1]);
  assert.throws(() => pixelAt(gl), /loop/);
});

test('draws, clears and blits in any order are read as if each had run at once', async (t) => {
  const gl = await contextFor(t);
  const between = seeded();
  const fill = useFill(gl);
  const targets = [4, 4, 0, 0, 0].map((samples) => ({
    framebuffer: targetOf(gl, gl.RGBA8, 2, 1, samples),
    reds: [0, 0],
  }));
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE);
  for (let step = 0; step < 8000; step++) {
    const [any, plain] = [targets[between(0, 4)], targets[between(2, 4)]];
    const [action, width, red] = [between(0, 9), between(1, 2), between(1, 9)];
    // So long without a read or a clear that the context must run and forget its oldest passes.
    const isPiling = step > 3000 && step < 7000;
    if (action < 5) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, any.framebuffer);
      gl.viewport(0, 0, width, 1);
      const sign = Math.max(...any.reds) < 200 ? 1 : -1;
      gl.blendEquation(sign > 0 ? gl.FUNC_ADD : gl.FUNC_REVERSE_SUBTRACT);
      fill([red / 255, 0, 0, 0]);
      any.reds = any.reds.map((old, x) => (x < width ? Math.max(old + sign * red, 0) : old));
    } else if (action < 8 && any !== plain) {
      const columns = isPiling ? 2 : width;
      blit(gl, any.framebuffer, plain.framebuffer, [0, 0, columns, 1]);
      plain.reds = plain.reds.map((old, x) => (x < columns ? any.reds[x] : old));
    } else if (action === 8 && !isPiling) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, any.framebuffer);
      gl.clearBufferfv(gl.COLOR, 0, [red / 255, 0, 0, 0]);
      any.reds = [red, red];
    } else if (!isPiling) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, plain.framebuffer);
      assert.deepEqual(redsOf(gl, 2), [plain.reds], `step ${step}`);
    }
  }
});

test('a wrong blit changes none of its targets', async (t) => {
  const gl = await contextFor(t);
  const source = targetOfReds(gl, [[7]]);
  const many = targetOf(gl, gl.RGBA8, 1, 1, 4);
  const other = targetOf(gl, gl.RGB8);
  const target = targetOf(gl, gl.RGBA8);
  attachRenderbuffer(gl, gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT16, 1);
  const box = [0, 0, 1, 1];
  for (const call of [
    () => blit(gl, source, source, box),
    () => blit(gl, source, many, box),
    () => blit(gl, many, other, box),
    () => blit(gl, many, target, box, [1, 0, 0, 1]),
    () => blit(gl, source, targetOf(gl, gl.RGBA8UI), box),
    () => blit(gl, source, target, box, box, gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT),
  ]) {
    assertError(gl, 'INVALID_OPERATION', call);
  }
  assertError(gl, 'INVALID_VALUE', () => blit(gl, source, target, [-1, 0, 2 ** 31 - 1, 1], box));
  assert.deepEqual(pixelAt(gl), [0, 0, 0, 0]);
});

test('a copy has zeros, or what was there, where it reads outside the source', async (t) => {
  const gl = await contextFor(t, 3, 2);
  const source = targetOfReds(gl, [[10, 20]]);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.LUMINANCE, -1, 0, 3, 2, 0);
  gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1, -1, 3, 2);
  gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 2 ** 31 - 1, 0, 3, 2);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  useShaders(
    gl,
    COVER,
    'uniform sampler2D s; out vec4 c; void main() { c = texelFetch(s, ivec2(gl_FragCoord), 0); }',
  );
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  assert.deepEqual(redsOf(gl, 3, 2), [
    [0, 10, 20],
    [20, 0, 0],
  ]);
  assert.deepEqual(pixelAt(gl, 1), [10, 10, 10, 255]);

  const copyAs = (format) => () => gl.copyTexImage2D(gl.TEXTURE_2D, 0, format, 0, 0, 1, 1, 0);
  gl.bindFramebuffer(gl.FRAMEBUFFER, source);
  for (const format of [gl.RGBA4, gl.SRGB8_ALPHA8, gl.RGBA8UI])
    assertError(gl, 'INVALID_OPERATION', copyAs(format));
  targetOf(gl, gl.RGB8);
  assertError(gl, 'INVALID_OPERATION', copyAs(gl.RGBA));
});

test('a copy may go between the layers of one level, but not within one', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_3D, texture);
  gl.texStorage3D(gl.TEXTURE_3D, 1, gl.RGBA8, 1, 1, 3);
  targetOf(gl, gl.RGBA8);
  const attach = (layer) =>
    gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0, layer);
  attach(2);
  useFill(gl)([0.2, 0, 0, 1]);
  assertError(gl, 'INVALID_OPERATION', () => gl.copyTexSubImage3D(gl.TEXTURE_3D, 0, 0, 0, 2, 0, 0, 1, 1));
  assertError(gl, 'INVALID_VALUE', () => gl.copyTexSubImage3D(gl.TEXTURE_3D, 0, 0, 0, 3, 0, 0, 1, 1));
  gl.copyTexSubImage3D(gl.TEXTURE_3D, 0, 0, 0, 0, 0, 0, 1, 1);
  assert.deepEqual(
    [0, 1, 2].map((layer) => (attach(layer), pixelAt(gl)[0])),
    [51, 0, 51],
  );
});

test('every half float is read back with its own bits', async (t) => {
  const gl = await contextFor(t);
  gl.getExtension('EXT_color_buffer_float');
  const isNumber = (bits) => (bits & 0x7fff) <= 0x7c00;
  const halves = Uint16Array.from({ length: 2 ** 16 }, (_, bits) => (isNumber(bits) ? bits : 0x7e00));
  newFramebuffer(gl);
  for (const [internalformat, format, height] of [
    [gl.RGBA16F, gl.RGBA, 64],
    [gl.RG16F, gl.RG, 128],
    [gl.R16F, gl.RED, 256],
  ]) {
    const [texture, read] = [gl.createTexture(), new Uint16Array(halves.length)];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, internalformat, 256, height, 0, format, gl.HALF_FLOAT, halves);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, 256, height, format, gl.HALF_FLOAT, read);
    assert.deepEqual(read, halves);
  }
});
