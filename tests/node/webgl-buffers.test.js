// Buffers, vertex arrays and the ranges that draws may read.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertError, bufferOf, contextFor, pixelAt, useShaders } from '../support/webgl.js';

function bytesIn(gl, target = gl.ARRAY_BUFFER) {
  const bytes = new Uint8Array(gl.getBufferParameter(target, gl.BUFFER_SIZE));
  gl.getBufferSubData(target, 0, bytes);
  return [...bytes];
}

/** Vertex n of instance i is a point on pixel (n, i) of a 4×4 target, coloured by attribute 0. */
const usePoints = (gl, type = 'vec4', color = 'value') =>
  useShaders(
    gl,
    `layout(location = 0) in ${type} value;
     flat out vec4 color;
     void main() {
       color = ${color};
       gl_Position = vec4((vec2(gl_VertexID, gl_InstanceID) + 0.5) / 2.0 - 1.0, 0, 1);
       gl_PointSize = 1.0;
     }`,
    'flat in vec4 color; out vec4 result; void main() { result = color; }',
  );

/** Attribute 0 is these reds. */
function useReds(gl, ...reds) {
  const buffer = bufferOf(gl, Uint8Array.from(reds));
  gl.vertexAttribPointer(0, 1, gl.UNSIGNED_BYTE, true, 0, 0);
  gl.enableVertexAttribArray(0);
  return buffer;
}

const redsOfRow = (gl, y = 0) => [0, 1, 2, 3].map((x) => pixelAt(gl, x, y)[0]);

test('offsets into an array count its elements, and those into a buffer count bytes', async (t) => {
  const gl = await contextFor(t);
  const source = Uint16Array.of(1, 2, 3, 4, 5).subarray(1);
  bufferOf(gl, 0);
  gl.bufferData(gl.ARRAY_BUFFER, source, gl.DYNAMIC_DRAW, 1);
  assert.deepEqual(bytesIn(gl), [3, 0, 4, 0, 5, 0]);
  gl.bufferSubData(gl.ARRAY_BUFFER, 1, source, 0, 1);
  gl.copyBufferSubData(gl.ARRAY_BUFFER, gl.ARRAY_BUFFER, 0, 4, 2);
  assert.deepEqual(bytesIn(gl), [3, 2, 0, 0, 3, 2]);
  gl.bufferData(gl.ARRAY_BUFFER, 3, gl.STATIC_DRAW);
  assert.deepEqual(bytesIn(gl), [0, 0, 0]);
});

test('a range that is not all inside its buffer or array is refused, and changes nothing', async (t) => {
  const gl = await contextFor(t);
  const target = gl.ARRAY_BUFFER;
  const two = Uint8Array.of(8, 9);
  bufferOf(gl, Uint8Array.of(1, 2, 3, 4));
  for (const offset of [-1, 3, 2 ** 32, 2 ** 53]) {
    assertError(gl, 'INVALID_VALUE', () => gl.bufferSubData(target, offset, two));
    assertError(gl, 'INVALID_VALUE', () => gl.bufferSubData(target, 0, two, offset));
    assertError(gl, 'INVALID_VALUE', () => gl.bufferData(target, two, gl.STATIC_DRAW, offset));
    assertError(gl, 'INVALID_VALUE', () => gl.getBufferSubData(target, offset, two));
    assertError(gl, 'INVALID_VALUE', () => gl.copyBufferSubData(target, target, 0, offset, 2));
  }
  assertError(gl, 'INVALID_VALUE', () => gl.copyBufferSubData(target, target, 0, 1, 2));
  assertError(gl, 'OUT_OF_MEMORY', () => gl.bufferData(target, 2 ** 32 + 1, gl.STATIC_DRAW));
  assert.deepEqual(
    [bytesIn(gl), [...two]],
    [
      [1, 2, 3, 4],
      [8, 9],
    ],
  );
});

test('indices never share a buffer with other data', async (t) => {
  const gl = await contextFor(t);
  const [data, indices] = [bufferOf(gl, 4), bufferOf(gl, 4, gl.ELEMENT_ARRAY_BUFFER)];
  assertError(gl, 'INVALID_OPERATION', () => gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, data));
  assertError(gl, 'INVALID_OPERATION', () => gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, indices));
  assertError(gl, 'NO_ERROR', () => gl.bindBuffer(gl.COPY_READ_BUFFER, indices));
  assertError(gl, 'INVALID_OPERATION', () =>
    gl.copyBufferSubData(gl.COPY_READ_BUFFER, gl.ARRAY_BUFFER, 0, 0, 4),
  );
  assert.equal(gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, 0), null);
});

test('a draw keeps the bytes that it was given, whatever is written or deleted before it runs', async (t) => {
  const gl = await contextFor(t);
  usePoints(gl);
  const buffer = useReds(gl, 10, 20, 30, 40);
  gl.drawArrays(gl.POINTS, 0, 2);
  gl.bufferSubData(gl.ARRAY_BUFFER, 0, Uint8Array.of(1, 2, 3, 4));
  gl.drawArrays(gl.POINTS, 2, 2);
  gl.deleteBuffer(buffer);
  useReds(gl, 99, 99, 99, 99);
  assert.deepEqual(redsOfRow(gl), [10, 20, 3, 4]);
});

test('a deleted buffer is taken from the bound vertex array, and lives on in the others', async (t) => {
  const gl = await contextFor(t);
  usePoints(gl);
  const kept = gl.createVertexArray();
  gl.bindVertexArray(kept);
  const buffer = useReds(gl, 10, 20, 30, 40);
  gl.bindVertexArray(null);
  gl.vertexAttribPointer(0, 1, gl.UNSIGNED_BYTE, true, 0, 0);
  gl.enableVertexAttribArray(0);
  gl.deleteBuffer(buffer);
  assertError(gl, 'INVALID_OPERATION', () => gl.drawArrays(gl.POINTS, 0, 4));
  gl.bindVertexArray(kept);
  gl.drawArrays(gl.POINTS, 0, 4);
  assert.deepEqual(redsOfRow(gl), [10, 20, 30, 40]);
});

test('a draw past the end of its indices, or far past its vertices, draws nothing', async (t) => {
  const gl = await contextFor(t);
  usePoints(gl);
  useReds(gl, 10, 20, 30);
  bufferOf(gl, Uint32Array.of(0, 2, 2 ** 30), gl.ELEMENT_ARRAY_BUFFER);
  for (const draw of [
    () => gl.drawArrays(gl.POINTS, 1, 2 ** 30),
    () => gl.drawArrays(gl.POINTS, 2 ** 31 - 1, 2 ** 31 - 1),
    () => gl.drawElements(gl.POINTS, 3, gl.UNSIGNED_INT, 0),
    () => gl.drawElements(gl.POINTS, 1, gl.UNSIGNED_INT, 1),
    () => gl.drawElements(gl.POINTS, 1, gl.UNSIGNED_INT, 12),
    () => gl.drawElements(gl.POINTS, 1, gl.UNSIGNED_INT, 2 ** 32),
    () => gl.drawRangeElements(gl.POINTS, 0, 2, 3, gl.UNSIGNED_INT, 0),
  ]) {
    assertError(gl, 'INVALID_OPERATION', draw);
  }
  assert.deepEqual(redsOfRow(gl), [0, 0, 0, 0]);
  gl.drawElements(gl.POINTS, 2, gl.UNSIGNED_INT, 0);
  assert.deepEqual(redsOfRow(gl), [10, 0, 30, 0]);
});

test('a component past the end of its buffer is 0, as in Chromium, with one warning', async (t) => {
  const gl = await contextFor(t);
  usePoints(gl, 'vec4', '(value + 1.0) / 255.0');
  // The last byte is half of a component.
  bufferOf(gl, Uint8Array.of(9, 9, 10, 0, 20, 0, 30, 0, 40));
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.UNSIGNED_SHORT, false, 0, 2);
  bufferOf(gl, Uint16Array.of(0, 1, 2, 60000), gl.ELEMENT_ARRAY_BUFFER);
  const expected = [11, 21, 1, 2, 31, 1, 1, 2, 1, 1, 1, 2];
  gl.drawArrays(gl.POINTS, 0, 3);
  assert.deepEqual(
    [0, 1, 2].flatMap((x) => pixelAt(gl, x)),
    expected,
  );
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.drawElements(gl.POINTS, 4, gl.UNSIGNED_SHORT, 0);
  assert.deepEqual(
    [0, 1, 2].flatMap((x) => pixelAt(gl, x)),
    expected,
  );
  gl.vertexAttribDivisor(0, 1);
  gl.drawArraysInstanced(gl.POINTS, 3, 1, 3);
  assert.deepEqual(
    [0, 1, 2].flatMap((y) => pixelAt(gl, 3, y)),
    expected,
  );
  gl.bufferData(gl.ARRAY_BUFFER, 0, gl.STATIC_DRAW);
  gl.drawArrays(gl.POINTS, 0, 1);
  assert.deepEqual(
    [pixelAt(gl), gl.getError(), console.warn.mock.callCount()],
    [[1, 1, 1, 2], gl.NO_ERROR, 1],
  );
});

test('a read into a buffer that a recorded draw uses keeps the bytes between its rows', async (t) => {
  const gl = await contextFor(t);
  usePoints(gl);
  const before = Array.from({ length: 24 }, (_, at) => 100 + at);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, useReds(gl, ...before));
  gl.drawArrays(gl.POINTS, 0, 24);
  gl.pixelStorei(gl.PACK_ROW_LENGTH, 5);
  gl.readPixels(0, 0, 1, 2, gl.RGBA, gl.UNSIGNED_BYTE, 0);
  assert.deepEqual(bytesIn(gl), [100, 0, 0, 255, ...before.slice(4, 20), 0, 0, 0, 0]);
});

test('an attribute with a divisor moves on every so many instances', async (t) => {
  const gl = await contextFor(t);
  usePoints(gl);
  useReds(gl, 10, 20);
  gl.vertexAttribDivisor(0, 2);
  gl.drawArraysInstanced(gl.POINTS, 0, 4, 4);
  assert.deepEqual(
    [0, 1, 2, 3].map((y) => redsOfRow(gl, y)[3]),
    [10, 10, 20, 20],
  );
});

test('each type of attribute reaches the shader as its number', async (t) => {
  const gl = await contextFor(t);
  usePoints(gl, 'vec4', 'vec4(value.xyz * 0.5 + 0.5, value.w)');
  gl.enableVertexAttribArray(0);
  const packed = (x, y, z, w) =>
    Uint32Array.of((x & 1023) | ((y & 1023) << 10) | ((z & 1023) << 20) | (w << 30));
  // Each is (−1, 1, 0.2), or (0.2, 1, 0.6) if it has no sign. Half floats have no 0.2: 0x3266 is 0.19995.
  const [signed, unsigned] = [
    [0, 255, 153, 255],
    [153, 255, 204, 255],
  ];
  for (const [type, size, data, expected] of [
    ['FLOAT', 3, Float32Array.of(-1, 1, 0.2), signed],
    ['HALF_FLOAT', 3, Uint16Array.of(0xbc00, 0x3c00, 0x3266), signed],
    ['BYTE', 3, Int8Array.of(-128, 127, 25), signed],
    ['SHORT', 3, Int16Array.of(-32767, 32767, 6553), signed],
    ['INT', 3, Int32Array.of(-(2 ** 31), 2 ** 31 - 1, 2 ** 31 / 5), signed],
    ['INT_2_10_10_10_REV', 4, packed(-512, 511, 102, 1), signed],
    ['UNSIGNED_BYTE', 3, Uint8Array.of(51, 255, 153), unsigned],
    ['UNSIGNED_SHORT', 3, Uint16Array.of(13107, 65535, 39321), unsigned],
    ['UNSIGNED_INT', 3, Uint32Array.of(2 ** 32 * 0.2, 2 ** 32 - 1, 2 ** 32 * 0.6), unsigned],
    ['UNSIGNED_INT_2_10_10_10_REV', 4, packed(205, 1023, 614, 3), unsigned],
  ]) {
    bufferOf(gl, data);
    gl.vertexAttribPointer(0, size, gl[type], true, 0, 0);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.POINTS, 0, 1);
    assert.deepEqual(pixelAt(gl), expected, type);
  }
});

test('an integer attribute must be given as integers of its own sign', async (t) => {
  const gl = await contextFor(t);
  usePoints(gl, 'ivec4', 'vec4(value + 100) / 255.0');
  const draw = () => gl.drawArrays(gl.POINTS, 0, 1);
  assertError(gl, 'INVALID_OPERATION', draw);
  gl.vertexAttribI4i(0, -1, -2, 3, 4);
  draw();
  assert.deepEqual(pixelAt(gl), [99, 98, 103, 104]);

  bufferOf(gl, Int8Array.of(-50, 50));
  gl.enableVertexAttribArray(0);
  gl.vertexAttribIPointer(0, 2, gl.UNSIGNED_BYTE, 0, 0);
  assertError(gl, 'INVALID_OPERATION', draw);
  gl.vertexAttribIPointer(0, 2, gl.BYTE, 0, 0);
  draw();
  assert.deepEqual(pixelAt(gl), [50, 150, 100, 101]);
});
