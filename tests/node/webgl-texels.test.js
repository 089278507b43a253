// What a shader reads after an upload, in every internal format and from every type that goes with it. The
// expected numbers are worked out here from the formulas of OpenGL ES 3.0, §2.1.2 to §2.1.6 and §3.8.3.2.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { asBytes, reds, texelsOf, textureContextFor, textureOf } from '../support/webgl-textures.js';
import { assertError, bufferOf, useFill } from '../support/webgl.js';

/** More than the converter takes at a time, and no multiple of four. */
const WIDTH = 301;

function randomWords(count, seed = 1) {
  return Array.from({ length: count }, () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0));
}

/** With 5 bits of exponent and no sign. */
function smallFloat(field, mantissaBits) {
  const [exponent, fraction] = [field >> mantissaBits, (field % 2 ** mantissaBits) / 2 ** mantissaBits];
  if (exponent === 31) return fraction ? NaN : Infinity;
  return exponent ? 2 ** (exponent - 15) * (1 + fraction) : 2 ** -14 * fraction;
}
const half = (bits) => (bits >> 15 ? -1 : 1) * smallFloat(bits & 0x7fff, 10);
const light = (x) => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);
const filled = (channels) => [0, 0, 0, 1].map((blank, at) => channels[at] ?? blank);

function upload(gl, internalformat, format, type, data, width) {
  textureOf(gl);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl[internalformat], width, 1, 0, gl[format], gl[type], data);
  assert.equal(gl.getError(), gl.NO_ERROR, `${internalformat} from ${type}`);
}

function assertNumbers(actual, expected, tolerance, what) {
  assert.equal(actual.length, expected.length);
  for (const [at, number] of expected.entries()) {
    const isRight = Object.is(actual[at], number) || Math.abs(actual[at] - number) <= tolerance;
    assert.ok(isRight, `${what}: number ${at} is ${actual[at]}, not ${number}`);
  }
}

test('formats of one to four equal channels', async (t) => {
  const gl = await textureContextFor(t);
  const same = (x) => x;
  const families = [
    ['8', 'UNSIGNED_BYTE', Uint8Array, 'float', (x) => x / 255, 1e-6],
    ['8_SNORM', 'BYTE', Int8Array, 'float', (x) => Math.max(x / 127, -1), 1e-6],
    ['16F', 'HALF_FLOAT', Uint16Array, 'float', half],
    ['32F', 'FLOAT', Float32Array, 'float', same],
    ['8UI', 'UNSIGNED_BYTE', Uint8Array, 'uint', same],
    ['8I', 'BYTE', Int8Array, 'int', same],
    ['16UI', 'UNSIGNED_SHORT', Uint16Array, 'uint', same],
    ['16I', 'SHORT', Int16Array, 'int', same],
    ['32UI', 'UNSIGNED_INT', Uint32Array, 'uint', same],
    ['32I', 'INT', Int32Array, 'int', same],
  ];
  for (const [suffix, type, array, scalar, meaning, tolerance = 0] of families) {
    for (const channels of ['R', 'RG', 'RGB', 'RGBA']) {
      const size = channels.length;
      const data = new array(new Uint32Array(randomWords(WIDTH * size)).buffer, 0, WIDTH * size);
      const format = (size === 1 ? 'RED' : channels) + (scalar === 'float' ? '' : '_INTEGER');
      upload(gl, channels + suffix, format, type, data, WIDTH);
      const expected = Array.from({ length: WIDTH }, (_, x) =>
        filled([...data.subarray(size * x, size * (x + 1))].map(meaning)),
      );
      assertNumbers(texelsOf(gl, WIDTH, 1, scalar), expected.flat(), tolerance, channels + suffix);
    }
  }
});

test('packed types', async (t) => {
  const gl = await textureContextFor(t);
  const fields = (word, sizes) =>
    sizes.map((size, at) => (word >>> sizes.slice(0, at).reduce((a, b) => a + b, 0)) % 2 ** size);
  const shares = (word, sizes) => fields(word, sizes).map((field, at) => field / (2 ** sizes[at] - 1));
  const fromTop =
    (...sizes) =>
    (word) =>
      shares(word, sizes.toReversed()).reverse();
  const tens = [10, 10, 10, 2];
  const asByte = 0.5 / 255 + 1e-6; // formats of fewer bits are held as bytes
  const cases = [
    ['RGB565', 'RGB', 'UNSIGNED_SHORT_5_6_5', fromTop(5, 6, 5), asByte],
    ['RGB', 'RGB', 'UNSIGNED_SHORT_5_6_5', fromTop(5, 6, 5), asByte],
    ['RGBA4', 'RGBA', 'UNSIGNED_SHORT_4_4_4_4', fromTop(4, 4, 4, 4), 1e-6],
    ['RGB5_A1', 'RGBA', 'UNSIGNED_SHORT_5_5_5_1', fromTop(5, 5, 5, 1), asByte],
    ['RGB10_A2', 'RGBA', 'UNSIGNED_INT_2_10_10_10_REV', (word) => shares(word, tens), 1e-7],
    [
      'RGB5_A1',
      'RGBA',
      'UNSIGNED_INT_2_10_10_10_REV',
      (word) => shares(word, tens).map((x, at) => (at < 3 ? Math.round(31 * x) / 31 : Math.round(x))),
      asByte,
    ],
    ['RGB10_A2UI', 'RGBA_INTEGER', 'UNSIGNED_INT_2_10_10_10_REV', (word) => fields(word, tens), 0],
    [
      'R11F_G11F_B10F',
      'RGB',
      'UNSIGNED_INT_10F_11F_11F_REV',
      (word) => fields(word, [11, 11, 10]).map((field, at) => smallFloat(field, at < 2 ? 6 : 5)),
      0,
    ],
    [
      'RGB9_E5',
      'RGB',
      'UNSIGNED_INT_5_9_9_9_REV',
      (word) => fields(word, [9, 9, 9]).map((field) => field * 2 ** ((word >>> 27) - 24)),
      0,
    ],
  ];
  for (const [name, format, type, meaning, tolerance] of cases) {
    const data = new (type.includes('SHORT') ? Uint16Array : Uint32Array)(randomWords(WIDTH));
    upload(gl, name, format, type, data, WIDTH);
    const actual = texelsOf(gl, WIDTH, 1, name.endsWith('UI') ? 'uint' : 'float');
    assertNumbers(
      actual,
      [...data].flatMap((word) => filled(meaning(word))),
      tolerance,
      name,
    );
  }
});

test('every half float keeps its value', async (t) => {
  const gl = await textureContextFor(t);
  const data = Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits);
  textureOf(gl);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA16F, 128, 128, 0, gl.RGBA, gl.HALF_FLOAT, data);
  assertNumbers(texelsOf(gl, 128, 128), [...data].map(half), 0, 'RGBA16F');
});

test('floats are rounded to what the format holds', async (t) => {
  const gl = await textureContextFor(t);
  const held = (name, format, numbers) => {
    upload(gl, name, format, 'FLOAT', new Float32Array(numbers), 1);
    return texelsOf(gl);
  };
  // Halves near 1 are 2^−10 apart, and a tie goes to the even one. The least is 2^−24.
  assert.deepEqual(held('RGBA16F', 'RGBA', [1 + 2 ** -11, 1 + 3 * 2 ** -11, -1e5, 0.6 * 2 ** -24]), [
    1,
    1 + 2 ** -9,
    -Infinity,
    2 ** -24,
  ]);
  // Red has 6 bits of mantissa, and there is no sign. What is finite stays so.
  assert.deepEqual(held('R11F_G11F_B10F', 'RGB', [1.02, -3, 1e9]), [1 + 1 / 64, 0, 64512, 1]);
  // The largest of the three sets the step: 1 for 300, and 2 once 511.6 has rounded up to 512.
  assert.deepEqual(held('RGB9_E5', 'RGB', [300.2, 2.5, 0.4]), [300, 3, 0, 1]);
  assert.deepEqual(held('RGB9_E5', 'RGB', [511.6, 3, -1]), [512, 4, 0, 1]);
  assert.deepEqual(held('RGB9_E5', 'RGB', [1e9, NaN, 64]), [65408, 0, 128, 1]);
});

test('luminance, alpha and sRGB', async (t) => {
  const gl = await textureContextFor(t);
  const data = new Uint8Array([51, 102, 153, 204]);
  const read = (name, format = name) => {
    upload(gl, name, format, 'UNSIGNED_BYTE', data, 1);
    return texelsOf(gl);
  };
  assert.deepEqual(asBytes(read('LUMINANCE')), [51, 51, 51, 255]);
  assert.deepEqual(asBytes(read('LUMINANCE_ALPHA')), [51, 51, 51, 102]);
  assert.deepEqual(asBytes(read('ALPHA')), [0, 0, 0, 51]);
  assertNumbers(read('SRGB8', 'RGB'), [...[0.2, 0.4, 0.6].map(light), 1], 1e-5, 'SRGB8');
  assertNumbers(read('SRGB8_ALPHA8', 'RGBA'), [...[0.2, 0.4, 0.6].map(light), 0.8], 1e-5, 'SRGB8_ALPHA8');
});

test('depths', async (t) => {
  const gl = await textureContextFor(t);
  const cases = [
    ['DEPTH_COMPONENT16', 'DEPTH_COMPONENT', 'UNSIGNED_SHORT', Uint16Array.of(0, 13107, 65535)],
    ['DEPTH_COMPONENT16', 'DEPTH_COMPONENT', 'UNSIGNED_INT', Uint32Array.of(0, 0x33333333, 0xffffffff)],
    ['DEPTH_COMPONENT24', 'DEPTH_COMPONENT', 'UNSIGNED_INT', Uint32Array.of(0, 0x33333333, 0xffffffff)],
    ['DEPTH_COMPONENT32F', 'DEPTH_COMPONENT', 'FLOAT', Float32Array.of(-2, 0.2, 3)],
    ['DEPTH24_STENCIL8', 'DEPTH_STENCIL', 'UNSIGNED_INT_24_8', Uint32Array.of(0xff, 0x333333aa, 0xffffff00)],
    // No typed array goes with this type, so it comes from a buffer.
    ['DEPTH32F_STENCIL8', 'DEPTH_STENCIL', 'FLOAT_32_UNSIGNED_INT_24_8_REV', 0],
  ];
  for (const [name, format, type, data] of cases) {
    if (data === 0) bufferOf(gl, Float32Array.of(0, 7, 0.2, 7, 1, 7), gl.PIXEL_UNPACK_BUFFER);
    upload(gl, name, format, type, data, 3);
    assertNumbers(reds(texelsOf(gl, 3)), [0, 0.2, 1], 1e-7, name);
  }
});

test('an uploaded stencil value is the one that draws test', async (t) => {
  const gl = await textureContextFor(t);
  const texture = textureOf(gl);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.DEPTH24_STENCIL8, 4, 4, 0, gl.DEPTH_STENCIL, gl.UNSIGNED_INT_24_8, null);
  gl.texSubImage2D(
    gl.TEXTURE_2D,
    0,
    1,
    0,
    2,
    1,
    gl.DEPTH_STENCIL,
    gl.UNSIGNED_INT_24_8,
    Uint32Array.of(0x5a01, 0x15a),
  );
  const color = textureOf(gl);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 4, 4);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color, 0);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  gl.enable(gl.STENCIL_TEST);
  gl.stencilFunc(gl.EQUAL, 0x5a, 0xff);
  useFill(gl)([1, 1, 1, 1]);
  assert.deepEqual(reds(texelsOf(gl, 4)), [0, 0, 1, 0]);
});

test('a level with no pixels reads as zeros, and a missing alpha as 1', async (t) => {
  const gl = await textureContextFor(t);
  for (const [name, scalar, alpha] of [
    ['RGBA8', 'float', 0],
    ['RGB8', 'float', 1],
    ['RG16F', 'float', 1],
    ['RGB9_E5', 'float', 1],
    ['R8I', 'int', 1],
    ['RGBA32UI', 'uint', 0],
  ]) {
    textureOf(gl);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl[name], 1, 1);
    assert.deepEqual(texelsOf(gl, 1, 1, scalar), [0, 0, 0, alpha], name);
  }
});

test('a format, a type and an array that do not go together are refused', async (t) => {
  const gl = await textureContextFor(t);
  textureOf(gl);
  const define =
    (name, format, type, data = null) =>
    () =>
      gl.texImage2D(gl.TEXTURE_2D, 0, gl[name], 1, 1, 0, gl[format], gl[type], data);
  assertError(gl, 'INVALID_OPERATION', define('RGBA', 'RGBA', 'FLOAT'));
  assertError(gl, 'INVALID_OPERATION', define('RGBA8', 'RGB', 'UNSIGNED_BYTE'));
  assertError(gl, 'INVALID_OPERATION', define('RGBA8UI', 'RGBA', 'UNSIGNED_BYTE'));
  assertError(gl, 'INVALID_OPERATION', define('RGBA32F', 'RGBA', 'HALF_FLOAT'));
  assertError(gl, 'INVALID_OPERATION', define('RGBA16F', 'RGBA', 'HALF_FLOAT', new Float32Array(4)));
  assertError(
    gl,
    'INVALID_OPERATION',
    define('RGBA8', 'RGBA', 'UNSIGNED_BYTE', new DataView(new ArrayBuffer(4))),
  );
  assertError(gl, 'INVALID_VALUE', define('STENCIL_INDEX8', 'RED', 'UNSIGNED_BYTE'));
  assertError(gl, 'INVALID_ENUM', define('RGBA8', 'RGBA8', 'UNSIGNED_BYTE'));
  assertError(gl, 'INVALID_ENUM', define('RGBA8', 'RGBA', 'RGBA'));
  assertError(gl, 'INVALID_ENUM', () => gl.texStorage2D(gl.TEXTURE_2D, 1, gl.LUMINANCE, 1, 1));
});
