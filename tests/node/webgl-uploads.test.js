// Which of a source's pixels an upload takes, and where it puts them: pixelStorei, buffers and pictures.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import {
  asBytes,
  drawLookup,
  lookUp,
  reds,
  texelsOf,
  textureContextFor,
  textureOf,
} from '../support/webgl-textures.js';
import { assertError, bufferOf, contextFor } from '../support/webgl.js';

const counting = (length) => Uint8Array.from({ length }, (_, at) => at);
const redsOf = (gl, width, height) => asBytes(reds(texelsOf(gl, width, height)));
const slicesOf = (gl, width, height, depth) =>
  asBytes(
    reds(
      lookUp(gl, `texelFetch(t, ivec3(p.x, p.y % ${height}, p.y / ${height}), 0)`, {
        width,
        height: height * depth,
        sampler: 'sampler3D',
      }),
    ),
  );

function store(gl, settings) {
  for (const [name, value] of Object.entries(settings)) gl.pixelStorei(gl[`UNPACK_${name}`], value);
}

function uploadReds(gl, width, height, ...source) {
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, width, height, 0, gl.RED, gl.UNSIGNED_BYTE, ...source);
}

/** Opaque, and each pixel's red is its number. */
function pictureOf(width, height) {
  const data = Uint8ClampedArray.from({ length: 4 * width * height }, (_, at) => [at / 4, 0, 0, 255][at % 4]);
  return { width, height, data };
}

const uploadPicture = (gl, picture) =>
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);

test('rows are aligned, skipped and flipped, and the last needs no padding', async (t) => {
  const gl = await textureContextFor(t);
  textureOf(gl);
  // Rows of 5 bytes start 8 apart. The region starts 3 + 8 + 1 in, and ends at 3 + 16 + 3.
  store(gl, { ALIGNMENT: 4, ROW_LENGTH: 5, SKIP_PIXELS: 1, SKIP_ROWS: 1, SKIP_IMAGES: 9 });
  uploadReds(gl, 2, 2, counting(22), 3);
  assert.deepEqual(redsOf(gl, 2, 2), [12, 13, 20, 21]);
  store(gl, { FLIP_Y_WEBGL: true });
  uploadReds(gl, 2, 2, counting(22), 3);
  assert.deepEqual(redsOf(gl, 2, 2), [20, 21, 12, 13]);

  assertError(gl, 'INVALID_OPERATION', () => uploadReds(gl, 2, 2, counting(21), 3));
  assertError(gl, 'INVALID_OPERATION', () => uploadReds(gl, 2, 2, counting(22), 2 ** 53));
  assertError(gl, 'INVALID_OPERATION', () => uploadReds(gl, 5, 1, counting(99)));
  store(gl, { ROW_LENGTH: 2 ** 31 - 1, SKIP_ROWS: 2 ** 31 - 1 });
  assertError(gl, 'INVALID_OPERATION', () => uploadReds(gl, 2, 2, counting(99)));
  assert.deepEqual(redsOf(gl, 2, 2), [20, 21, 12, 13]);
});

test('a large flipped upload from an odd address puts every row in its place', async (t) => {
  const gl = await textureContextFor(t);
  const [width, height] = [333, 400];
  const byteAt = (x, y, channel) => (7 * x + 13 * y + 101 * channel) % 251;
  const data = new Uint8Array(new ArrayBuffer(3 * width * height + 3), 3).fill(0);
  for (let at = 0; at < data.length; at++)
    data[at] = byteAt(Math.floor(at / 3) % width, Math.floor(at / 3 / width), at % 3);
  textureOf(gl);
  store(gl, { FLIP_Y_WEBGL: true });
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB8, width, height, 0, gl.RGB, gl.UNSIGNED_BYTE, data);
  const wrong = asBytes(texelsOf(gl, width, height)).findIndex((byte, at) => {
    const [x, y] = [(at >> 2) % width, Math.floor((at >> 2) / width)];
    return byte !== (at % 4 === 3 ? 255 : byteAt(x, height - 1 - y, at % 4));
  });
  assert.equal(wrong, -1);
});

test('a region of a volume, from an array or a buffer', async (t) => {
  const gl = await textureContextFor(t);
  store(gl, { ROW_LENGTH: 3, IMAGE_HEIGHT: 2, SKIP_PIXELS: 2, SKIP_ROWS: 1, SKIP_IMAGES: 1 });
  const write = (...source) =>
    gl.texSubImage3D(gl.TEXTURE_3D, 0, 1, 0, 1, 1, 1, 2, gl.RED, gl.UNSIGNED_BYTE, ...source);
  for (const isBuffer of [false, true]) {
    textureOf(gl, gl.TEXTURE_3D);
    gl.texStorage3D(gl.TEXTURE_3D, 1, gl.R8, 2, 1, 3);
    if (isBuffer) bufferOf(gl, counting(22), gl.PIXEL_UNPACK_BUFFER);
    write(...(isBuffer ? [4] : [counting(22), 4]));
    assert.deepEqual(slicesOf(gl, 2, 1, 3), [0, 0, 0, 4 + 6 + 3 + 2, 0, 4 + 12 + 3 + 2]);
  }
  assertError(gl, 'INVALID_OPERATION', () => write(5));
  assertError(gl, 'INVALID_VALUE', () => write(-1));
  assertError(gl, 'INVALID_OPERATION', () => write(counting(22)));
  store(gl, { FLIP_Y_WEBGL: true });
  assertError(gl, 'INVALID_OPERATION', () => write(4));
});

test('a region must lie within a level that is defined', async (t) => {
  const gl = await textureContextFor(t);
  textureOf(gl);
  uploadReds(gl, 2, 2, counting(4));
  const write =
    (level, x, y, width, height, data = new Uint8Array(9).fill(9)) =>
    () =>
      gl.texSubImage2D(gl.TEXTURE_2D, level, x, y, width, height, gl.RED, gl.UNSIGNED_BYTE, data);
  assertError(gl, 'INVALID_VALUE', write(0, 1, 0, 2, 1));
  assertError(gl, 'INVALID_VALUE', write(0, 0, -1, 1, 1));
  assertError(gl, 'INVALID_VALUE', write(0, 2 ** 31 - 1, 0, 2, 1));
  assertError(gl, 'INVALID_VALUE', write(15, 0, 0, 1, 1));
  assertError(gl, 'INVALID_VALUE', write(0, 0, 0, 1, 1, null));
  assertError(gl, 'INVALID_OPERATION', write(1, 0, 0, 1, 1));
  assertError(gl, 'NO_ERROR', write(0, 2, 2, 0, 0));
  write(0, 1, 1, 1, 1)();
  assert.deepEqual(redsOf(gl, 2, 2), [0, 1, 2, 9]);
});

test('premultiplying gives the nearest byte, for every colour and alpha', async (t) => {
  const gl = await textureContextFor(t);
  const data = Uint8Array.from({ length: 4 * 256 * 256 }, (_, at) => (at % 4 === 3 ? at >> 10 : at >> 2));
  textureOf(gl);
  store(gl, { PREMULTIPLY_ALPHA_WEBGL: true });
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 256, 256, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
  const expected = (at) => (at % 4 === 3 ? data[at] : Math.round((data[at] * data[at | 3]) / 255));
  assert.equal(
    asBytes(texelsOf(gl, 256, 256)).findIndex((byte, at) => byte !== expected(at)),
    -1,
  );

  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, 1, 1, 0, gl.RGBA, gl.FLOAT, Float32Array.of(3, -1, 0, 0.5));
  assert.deepEqual(texelsOf(gl), [1.5, -0.5, 0, 0.5]);
});

test("a picture is converted to the texture's channels, after it is premultiplied", async (t) => {
  const gl = await textureContextFor(t);
  const picture = { width: 1, height: 1, data: Uint8Array.of(200, 100, 50, 51) };
  const read = (name, format, type = 'UNSIGNED_BYTE', scalar) => {
    gl.texImage2D(gl.TEXTURE_2D, 0, gl[name], gl[format], gl[type], picture);
    return texelsOf(gl, 1, 1, scalar);
  };
  textureOf(gl);
  assert.deepEqual(asBytes(read('LUMINANCE_ALPHA', 'LUMINANCE_ALPHA')), [200, 200, 200, 51]);
  assert.deepEqual(asBytes(read('ALPHA', 'ALPHA')), [0, 0, 0, 51]);
  assert.deepEqual(asBytes(read('RGBA', 'RGBA', 'UNSIGNED_SHORT_4_4_4_4')), [
    12 * 17,
    6 * 17,
    3 * 17,
    3 * 17,
  ]);
  store(gl, { PREMULTIPLY_ALPHA_WEBGL: true });
  assert.deepEqual(asBytes(read('RGB8', 'RGB')), [40, 20, 10, 255]);
  assert.deepEqual(asBytes(read('RG16F', 'RG', 'FLOAT')), [40, 20, 0, 255]);
  assert.deepEqual(read('RGBA8UI', 'RGBA_INTEGER', 'UNSIGNED_BYTE', 'uint'), [40, 20, 10, 51]);
  assertError(gl, 'INVALID_ENUM', () =>
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R16UI, gl.RED_INTEGER, gl.UNSIGNED_SHORT, picture),
  );
});

test("a picture's top row comes first, and a region is taken after the flip", async (t) => {
  const gl = await textureContextFor(t);
  const picture = pictureOf(3, 4);
  const region = (width, height) =>
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, picture);
  textureOf(gl);
  store(gl, { ALIGNMENT: 8, ROW_LENGTH: 7, SKIP_PIXELS: 1, SKIP_ROWS: 1 }); // the first two do not apply
  region(2, 2);
  assert.deepEqual(redsOf(gl, 2, 2), [4, 5, 7, 8]);
  store(gl, { FLIP_Y_WEBGL: true, SKIP_ROWS: 0 });
  region(2, 2);
  assert.deepEqual(redsOf(gl, 2, 2), [10, 11, 7, 8]);
  assertError(gl, 'INVALID_OPERATION', () => region(3, 1));
  assertError(gl, 'INVALID_OPERATION', () => region(1, 5));

  textureOf(gl, gl.TEXTURE_3D);
  store(gl, { FLIP_Y_WEBGL: false, IMAGE_HEIGHT: 3 });
  const slices = (depth) =>
    gl.texImage3D(gl.TEXTURE_3D, 0, gl.RGBA, 2, 1, depth, 0, gl.RGBA, gl.UNSIGNED_BYTE, picture);
  slices(2);
  assert.deepEqual(slicesOf(gl, 2, 1, 2), [1, 2, 10, 11]);
  assertError(gl, 'INVALID_OPERATION', () => slices(3));
});

test('an ImageBitmap is neither flipped nor premultiplied', async (t) => {
  const gl = await textureContextFor(t);
  const data = runInNewContext('Uint8ClampedArray.of(200, 0, 0, 51, 100, 0, 0, 51)');
  textureOf(gl);
  store(gl, { FLIP_Y_WEBGL: true, PREMULTIPLY_ALPHA_WEBGL: true });
  uploadPicture(gl, { width: 1, height: 2, data });
  assert.deepEqual(redsOf(gl, 1, 2), [20, 40]);
  uploadPicture(gl, { width: 1, height: 2, data, [Symbol.toStringTag]: 'ImageBitmap' });
  assert.deepEqual(redsOf(gl, 1, 2), [200, 100]);
});

test('a canvas is a picture: ours, or one with a 2D context', async (t) => {
  const gl = await textureContextFor(t);
  const other = await contextFor(t, 1, 2);
  other.enable(other.SCISSOR_TEST);
  other.scissor(0, 1, 1, 1);
  other.clearColor(0.2, 0, 0, 1);
  other.clear(other.COLOR_BUFFER_BIT);
  textureOf(gl);
  uploadPicture(gl, other.canvas);
  assert.deepEqual(redsOf(gl, 1, 2), [51, 0]);

  const context = { getImageData: (x, y, width, height) => pictureOf(width - x, height - y) };
  uploadPicture(gl, { width: 3, height: 1, getContext: (kind) => (kind === '2d' ? context : null) });
  assert.deepEqual(redsOf(gl, 3, 1), [0, 1, 2]);
});

test('what is not a whole picture is refused, and the cause is named', async (t) => {
  const gl = await textureContextFor(t);
  textureOf(gl);
  assert.throws(() => uploadPicture(gl, { src: 'a.png', width: 2, height: 2 }), {
    name: 'TypeError',
    message: /loadImage/,
  });
  assert.throws(
    () => uploadPicture(gl, { width: 2, height: 2, data: new Uint8Array(12) }),
    /16 bytes, not 12/,
  );
  assertError(gl, 'INVALID_VALUE', () => uploadPicture(gl, pictureOf(0, 0)));
});

test('a draw keeps the texels that there were when it was made', async (t) => {
  const gl = await textureContextFor(t);
  const texture = textureOf(gl);
  const draw = () => drawLookup(gl, 'texelFetch(t, p, 0)', { width: 2 });
  uploadReds(gl, 2, 1, Uint8Array.of(1, 2));
  const first = draw();
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 1, 0, 1, 1, gl.RED, gl.UNSIGNED_BYTE, Uint8Array.of(3));
  const second = draw();
  uploadReds(gl, 2, 1, Uint8Array.of(4, 5));
  const third = draw();
  gl.deleteTexture(texture);
  const reads = [first, second, third, draw()].map((read) => asBytes(reds(read())));
  assert.deepEqual(reads, [
    [1, 2],
    [1, 3],
    [4, 5],
    [0, 0],
  ]);
});

test('a canvas whose context is lost is a wrong source, and the texture stays', async (t) => {
  const [gl, lost] = [await textureContextFor(t), await contextFor(t)];
  lost.getExtension('WEBGL_lose_context').loseContext();
  textureOf(gl);
  uploadReds(gl, 1, 1, Uint8Array.of(9));
  assertError(gl, 'INVALID_OPERATION', () => uploadPicture(gl, lost.canvas));
  assert.deepEqual(redsOf(gl, 1, 1), [9]);
});
