// Textures as objects: levels, completeness (OpenGL ES 3.0, §3.8.13), mipmaps and samplers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  asBytes,
  drawLookup,
  lookUp,
  reds,
  textureContextFor,
  textureOf,
} from '../support/webgl-textures.js';
import { assertError, pixelAt, useShaders } from '../support/webgl.js';

const INCOMPLETE = [0, 0, 0, 1];

function fillLevel(gl, level, width, height, red, target = gl.TEXTURE_2D) {
  const data = red === null ? null : new Uint8Array(width * height).fill(red);
  gl.texImage2D(target, level, gl.R8, width, height, 0, gl.RED, gl.UNSIGNED_BYTE, data);
}

function set(gl, parameters, target = gl.TEXTURE_2D) {
  for (const [name, value] of Object.entries(parameters))
    gl.texParameterf(target, gl[`TEXTURE_${name}`], gl[value] ?? value);
}

/** The red byte at levels of detail 0 to 3. */
const redsByLod = (gl) => asBytes(reds(lookUp(gl, 'textureLod(t, vec2(0.5), float(p.x))', { width: 4 })));

test('mipmapping needs every level from the base to the last, and no others', async (t) => {
  const gl = await textureContextFor(t);
  textureOf(gl);
  fillLevel(gl, 0, 5, 2, 10);
  fillLevel(gl, 1, 2, 1, 20);
  assert.deepEqual(redsByLod(gl), [10, 10, 10, 10]);
  set(gl, { MIN_FILTER: 'NEAREST_MIPMAP_NEAREST' });
  assert.deepEqual(lookUp(gl, 'texture(t, vec2(0))'), INCOMPLETE);
  set(gl, { MAX_LEVEL: 1 });
  assert.deepEqual(redsByLod(gl), [10, 20, 20, 20]);
  set(gl, { MAX_LEVEL: 1000 });
  fillLevel(gl, 2, 1, 1, 30);
  assert.deepEqual(redsByLod(gl), [10, 20, 30, 30]);
  fillLevel(gl, 0, 3, 3, 40);
  assert.deepEqual(redsByLod(gl), [0, 0, 0, 0]);
  set(gl, { BASE_LEVEL: 1 });
  assert.deepEqual(redsByLod(gl), [20, 30, 30, 30]);
  assert.deepEqual(lookUp(gl, 'textureSize(t, 0), textureSize(t, 1)'), [2, 1, 1, 1]);
  set(gl, { MAX_LEVEL: 0 });
  assert.deepEqual(redsByLod(gl), [0, 0, 0, 0]);
  set(gl, { BASE_LEVEL: 2 ** 31, MAX_LEVEL: 2 ** 31 });
  assert.deepEqual(redsByLod(gl), [0, 0, 0, 0]);
});

test('an immutable texture keeps its shape, and clamps its range of levels', async (t) => {
  const gl = await textureContextFor(t);
  textureOf(gl);
  assertError(gl, 'INVALID_OPERATION', () => gl.texStorage2D(gl.TEXTURE_2D, 4, gl.R8, 7, 4));
  gl.texStorage2D(gl.TEXTURE_2D, 2, gl.R8, 7, 4);
  assertError(gl, 'INVALID_OPERATION', () => fillLevel(gl, 0, 7, 4, 0));
  assertError(gl, 'INVALID_OPERATION', () => gl.texStorage2D(gl.TEXTURE_2D, 2, gl.R8, 7, 4));
  set(gl, { MIN_FILTER: 'LINEAR_MIPMAP_LINEAR', BASE_LEVEL: 9 });
  assert.deepEqual(lookUp(gl, 'textureSize(t, 0), 0, 0'), [3, 2, 0, 0]);
  assert.equal(gl.getTexParameter(gl.TEXTURE_2D, gl.TEXTURE_BASE_LEVEL), 9);
  assert.equal(gl.getTexParameter(gl.TEXTURE_2D, gl.TEXTURE_IMMUTABLE_LEVELS), 2);
});

test('a size past the stated limit is refused, and one with no room is OUT_OF_MEMORY', async (t) => {
  const gl = await textureContextFor(t);
  const side = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  textureOf(gl);
  fillLevel(gl, 0, side, 1, 7);
  assertError(gl, 'INVALID_VALUE', () => fillLevel(gl, 0, side + 1, 1, 0));
  assertError(gl, 'INVALID_VALUE', () => fillLevel(gl, 1, side, 1, 0));
  assertError(gl, 'OUT_OF_MEMORY', () => gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, side, side));
  assert.deepEqual(redsByLod(gl), [7, 7, 7, 7]);
});

test("a cube's faces keep their texels while they differ in size", async (t) => {
  const gl = await textureContextFor(t);
  textureOf(gl, gl.TEXTURE_CUBE_MAP);
  const fill = (face, size, red) => fillLevel(gl, 0, size, size, red, gl.TEXTURE_CUBE_MAP_POSITIVE_X + face);
  const direction = 'vec3(equal(ivec3(p.x / 2), ivec3(0, 1, 2))) * (p.x % 2 == 0 ? 1.0 : -1.0)';
  const faces = () =>
    asBytes(reds(lookUp(gl, `texture(t, ${direction})`, { width: 6, sampler: 'samplerCube' })));
  const none = [0, 0, 0, 0, 0, 0];
  for (const face of [3, 0, 5, 1, 4]) fill(face, 2, 10 + face);
  assert.deepEqual(faces(), none);
  fill(2, 4, 99);
  assert.deepEqual(faces(), none);
  fill(2, 2, 12);
  assert.deepEqual(faces(), [10, 11, 12, 13, 14, 15]);
  fill(4, 2, null);
  assert.deepEqual(faces(), [10, 11, 12, 13, 0, 15]);

  for (const face of [0, 1, 2, 3, 4]) fill(face, 1, 20 + face);
  gl.texSubImage2D(
    gl.TEXTURE_CUBE_MAP_NEGATIVE_X,
    0,
    0,
    0,
    1,
    1,
    gl.RED,
    gl.UNSIGNED_BYTE,
    Uint8Array.of(77),
  );
  assertError(gl, 'INVALID_OPERATION', () => gl.generateMipmap(gl.TEXTURE_CUBE_MAP));
  fill(5, 1, 25);
  assert.deepEqual(faces(), [20, 77, 22, 23, 24, 25]);
  assertError(gl, 'INVALID_VALUE', () => fillLevel(gl, 0, 2, 1, 0, gl.TEXTURE_CUBE_MAP_POSITIVE_X));
});

test('a mipmap is the mean of what it covers: of light in sRGB, and rounded to half floats', async (t) => {
  const gl = await textureContextFor(t);
  const meanOf = (name, format, type, data, width, height) => {
    textureOf(gl);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl[name], width, height, 0, gl[format], gl[type], data);
    gl.generateMipmap(gl.TEXTURE_2D);
    set(gl, { MIN_FILTER: 'NEAREST_MIPMAP_NEAREST' });
    return lookUp(gl, 'textureLod(t, vec2(0), 9.0)');
  };
  assert.deepEqual(
    asBytes(meanOf('R8', 'RED', 'UNSIGNED_BYTE', Uint8Array.of(0, 40, 80, 200), 2, 2)),
    [80, 0, 0, 255],
  );
  assert.deepEqual(
    asBytes(meanOf('LUMINANCE', 'LUMINANCE', 'UNSIGNED_BYTE', Uint8Array.of(0, 30, 90), 3, 1)),
    [40, 40, 40, 255],
  );
  const [light] = meanOf('SRGB8_ALPHA8', 'RGBA', 'UNSIGNED_BYTE', new Uint8Array(8).fill(255, 4), 2, 1);
  assert.ok(Math.abs(light - 0.5) < 0.005, `${light}`);
  // The half float that is nearest to 1/3 is 1365/4096.
  assert.deepEqual(meanOf('R16F', 'RED', 'FLOAT', Float32Array.of(0, 1, 0), 3, 1), [1365 / 4096, 0, 0, 1]);
  assert.deepEqual(
    meanOf('RG16F', 'RG', 'FLOAT', Float32Array.of(1, 2048, 2, 1, 3, 1, 4, 1), 2, 2),
    [2.5, 513, 0, 1],
  );
});

test("mipmaps halve a volume's depth, and keep an array's layers apart", async (t) => {
  const gl = await textureContextFor(t);
  const data = Uint8Array.of(0, 10, 20, 50, 100, 100, 100, 100);
  for (const [target, sampler, expected] of [
    [gl.TEXTURE_3D, 'sampler3D', [60]],
    [gl.TEXTURE_2D_ARRAY, 'sampler2DArray', [20, 100]],
  ]) {
    gl.bindTexture(target, gl.createTexture());
    gl.texImage3D(target, 0, gl.R8, 2, 2, 2, 0, gl.RED, gl.UNSIGNED_BYTE, data);
    gl.generateMipmap(target);
    assert.deepEqual(
      asBytes(reds(lookUp(gl, 'texelFetch(t, ivec3(0, 0, p.x), 1)', { width: expected.length, sampler }))),
      expected,
    );
  }
});

test('32-bit floats are filtered only with their extension, and integers never', async (t) => {
  const gl = await textureContextFor(t);
  textureOf(gl);
  set(gl, { MAG_FILTER: 'LINEAR', MIN_FILTER: 'LINEAR' });
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, 2, 1, 0, gl.RED, gl.FLOAT, Float32Array.of(2, 4));
  assert.deepEqual(lookUp(gl, 'texture(t, vec2(0.5))'), INCOMPLETE);
  assertError(gl, 'INVALID_OPERATION', () => gl.generateMipmap(gl.TEXTURE_2D));
  gl.getExtension('OES_texture_float_linear');
  assert.deepEqual(lookUp(gl, 'texture(t, vec2(0.5))'), [3, 0, 0, 1]);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8UI, 1, 1, 0, gl.RED_INTEGER, gl.UNSIGNED_BYTE, Uint8Array.of(5));
  assert.deepEqual(lookUp(gl, 'texture(t, vec2(0.5))', { scalar: 'uint' }), INCOMPLETE);
});

test("a draw is refused if a sampler's type does not match its texture", async (t) => {
  const gl = await textureContextFor(t);
  textureOf(gl);
  const plain = (scalar) => () => drawLookup(gl, 'texture(t, vec2(0))', { scalar });
  const shadow = () =>
    drawLookup(gl, 'texture(t, vec3(0, 0, 0.25 + 0.5 * float(p.x)))', {
      width: 2,
      sampler: 'sampler2DShadow',
    });
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8I, 1, 1, 0, gl.RED_INTEGER, gl.BYTE, null);
  assertError(gl, 'NO_ERROR', plain('int'));
  assertError(gl, 'INVALID_OPERATION', plain('uint'));
  assertError(gl, 'INVALID_OPERATION', plain('float'));
  gl.texImage2D(
    gl.TEXTURE_2D,
    0,
    gl.DEPTH_COMPONENT32F,
    1,
    1,
    0,
    gl.DEPTH_COMPONENT,
    gl.FLOAT,
    Float32Array.of(0.5),
  );
  assertError(gl, 'INVALID_OPERATION', shadow);
  set(gl, { COMPARE_MODE: 'COMPARE_REF_TO_TEXTURE', MAG_FILTER: 'LINEAR' });
  assertError(gl, 'INVALID_OPERATION', plain('float'));
  assert.deepEqual(reds(shadow()()), [1, 0]);
  set(gl, { COMPARE_FUNC: 'GREATER' });
  assert.deepEqual(reds(shadow()()), [0, 1]);
});

test("a sampler object takes the place of the texture's own state until it is deleted", async (t) => {
  const gl = await textureContextFor(t);
  textureOf(gl);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, 3, 1, 0, gl.RED, gl.UNSIGNED_BYTE, Uint8Array.of(1, 2, 3));
  const beyond = () =>
    asBytes(reds(lookUp(gl, 'texture(t, vec2(1.0 + (float(p.x) + 0.5) / 3.0, 0))', { width: 3 })));
  const sampler = gl.createSampler();
  gl.bindSampler(0, sampler);
  assert.deepEqual(beyond(), [0, 0, 0], 'a new sampler asks for mipmaps');
  gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl.MIRRORED_REPEAT);
  assert.deepEqual(beyond(), [3, 2, 1]);
  gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  assertError(gl, 'INVALID_ENUM', () => gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl.LINEAR));
  assertError(gl, 'INVALID_ENUM', () => gl.samplerParameteri(sampler, gl.TEXTURE_BASE_LEVEL, 0));
  assert.deepEqual(beyond(), [3, 3, 3]);
  gl.deleteSampler(sampler);
  assert.equal(gl.getParameter(gl.SAMPLER_BINDING), null);
  assert.deepEqual(beyond(), [1, 2, 3]);
});

test('the level of detail is clamped to its range', async (t) => {
  const gl = await textureContextFor(t);
  textureOf(gl);
  for (const level of [0, 1, 2, 3]) fillLevel(gl, level, 8 >> level, 1, 40 * level);
  set(gl, { MIN_FILTER: 'NEAREST_MIPMAP_LINEAR', MIN_LOD: 0.5, MAX_LOD: 2.25 });
  assert.deepEqual(redsByLod(gl), [20, 40, 80, 90]);
});

test('a texture keeps its first target, and leaves every unit when it is deleted', async (t) => {
  const gl = await textureContextFor(t);
  const texture = gl.createTexture();
  assert.equal(gl.isTexture(texture), false);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.activeTexture(gl.TEXTURE31);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  assertError(gl, 'INVALID_OPERATION', () => gl.bindTexture(gl.TEXTURE_3D, texture));
  assertError(gl, 'INVALID_ENUM', () => gl.activeTexture(gl.TEXTURE31 + 1));
  assert.equal(gl.getParameter(gl.TEXTURE_BINDING_2D), texture);
  gl.activeTexture(gl.TEXTURE0);
  gl.deleteTexture(texture);
  gl.activeTexture(gl.TEXTURE31);
  assert.equal(gl.getParameter(gl.TEXTURE_BINDING_2D), null);
  assertError(gl, 'INVALID_OPERATION', () => gl.bindTexture(gl.TEXTURE_2D, texture));
  assertError(gl, 'INVALID_OPERATION', () => gl.generateMipmap(gl.TEXTURE_2D));
});

test('anisotropic filtering keeps the stripes along a thin footprint, and averages those across it', async (t) => {
  const gl = await textureContextFor(t);
  const MAX_ANISOTROPY = 0x84fe;
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  assertError(gl, 'INVALID_ENUM', () => gl.texParameterf(gl.TEXTURE_2D, MAX_ANISOTROPY, 8));
  const extension = gl.getExtension('EXT_texture_filter_anisotropic');
  assert.equal(gl.getParameter(extension.MAX_TEXTURE_MAX_ANISOTROPY_EXT), 16);
  assertError(gl, 'INVALID_VALUE', () => gl.texParameterf(gl.TEXTURE_2D, MAX_ANISOTROPY, 0.5));

  // Odd columns add 160, and rows 5, 13 and so on add 80.
  const data = Uint8Array.from({ length: 256 }, (_, at) => 160 * (at % 2) + ((at >> 4) % 8 === 5 ? 80 : 0));
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, 16, 16, 0, gl.RED, gl.UNSIGNED_BYTE, data);
  gl.generateMipmap(gl.TEXTURE_2D);
  set(gl, { MIN_FILTER: 'LINEAR_MIPMAP_LINEAR' });
  // A pixel is 1 texel wide and 8 high.
  const place = 'gl_FragCoord.xy * vec2(1, 8) / 16.0';
  for (const lookup of [`texture(t, ${place})`, `textureGrad(t, ${place}, vec2(0, 0.5), vec2(0.0625, 0))`]) {
    const row = (anisotropy) => {
      gl.texParameterf(gl.TEXTURE_2D, MAX_ANISOTROPY, anisotropy);
      return asBytes(reds(lookUp(gl, lookup, { width: 4 })));
    };
    assert.deepEqual(row(1), [90, 90, 90, 90]);
    assert.deepEqual(row(4), [90, 90, 90, 90]);
    assert.deepEqual(row(8), [10, 170, 10, 170]);
    assert.deepEqual(row(1000), [10, 170, 10, 170]);
  }
});

test('anisotropic filtering follows the footprint of a texture with no mipmaps', async (t) => {
  const gl = await textureContextFor(t);
  const { TEXTURE_MAX_ANISOTROPY_EXT } = gl.getExtension('EXT_texture_filter_anisotropic');
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  // Odd columns add 160, and the bottom row 80. A pixel is 1 texel wide and 4 high.
  const data = Uint8Array.from({ length: 16 }, (_, at) => 160 * (at % 2) + (at < 4 ? 80 : 0));
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, 4, 4, 0, gl.RED, gl.UNSIGNED_BYTE, data);
  set(gl, { MIN_FILTER: 'LINEAR' });
  gl.texParameteri(gl.TEXTURE_2D, TEXTURE_MAX_ANISOTROPY_EXT, 4);
  useShaders(
    gl,
    'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }',
    'uniform sampler2D t; out vec4 result; void main() { result = texture(t, gl_FragCoord.xy / vec2(4, 1)); }',
  );
  // An opaque draw is shaded in rows, unless its reads call for quads.
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.LEQUAL);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  assert.deepEqual(
    [0, 1, 2, 3].map((x) => pixelAt(gl, x)[0]),
    [20, 180, 20, 180],
  );
});

test('a trace tells of an anisotropic read, and gets past a texture that is incomplete', async (t) => {
  const gl = await textureContextFor(t);
  const { TEXTURE_MAX_ANISOTROPY_EXT } = gl.getExtension('EXT_texture_filter_anisotropic');
  useShaders(
    gl,
    'void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 4.0; }',
    'uniform sampler2D t; out vec4 result; void main() { result = texture(t, gl_FragCoord.xy * vec2(2, 8) / 16.0); }',
  );
  const trace = async () => {
    gl.drawArrays(gl.POINTS, 0, 1);
    return (await gl.canvas.inspect(1, 1)).main.fragment.trace;
  };
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  fillLevel(gl, 0, 16, 16, 51);
  assert.deepEqual((await trace()).reads, []);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, TEXTURE_MAX_ANISOTROPY_EXT, 16);
  const [{ footprint, anisotropy, lambda, result }] = (await trace()).reads;
  assert.deepEqual([footprint.rho, anisotropy, lambda], [8, { ratio: 4, reads: 4 }, 1]);
  assert.deepEqual(asBytes(result), [51, 0, 0, 255]);
});
