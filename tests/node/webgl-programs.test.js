// Programs, their attributes, uniforms and uniform blocks (OpenGL ES 3.0, section 2.12).
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertError, bufferOf, contextFor, pixelAt, useShaders } from '../support/webgl.js';
import { compiled, linked } from '../support/webgl-programs.js';

const ES300 = '#version 300 es\nprecision highp float;\n';
const POINT = 'void main() { gl_Position = vec4(0, 0, 0, 1); }';
/** A fragment shader whose pixel holds these four numbers as bytes. */
const showing = (numbers, globals) =>
  `${globals} out vec4 result; void main() { result = vec4(${numbers}) / 255.0; }`;

function drawn(gl) {
  assertError(gl, 'NO_ERROR', () => gl.drawArrays(gl.POINTS, 0, 1));
  return pixelAt(gl);
}

function listed(gl, program, count, get) {
  const all = Array.from({ length: gl.getProgramParameter(program, count) }, (_, i) => gl[get](program, i));
  return all.map(({ name, size, type }) => [name, size, type]);
}

test('what main can reach is active, with structs taken apart', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const program = useShaders(
    gl,
    `in vec4 idle; in mat2x3 frame; uniform float unreached; uniform sampler2D many[40];
     vec4 uncalled() { return idle * unreached * texture(many[0], vec2(0)); }
     void main() { gl_Position = vec4(frame[1], gl_VertexID); }`,
    showing(
      'lights[1].power[1], texture(lights[0].map, vec3(0)).rg, on',
      'struct Light { float power[2]; highp isamplerCube map; }; uniform Light lights[2]; uniform bool on;',
    ),
  );
  assert.deepEqual(listed(gl, program, gl.ACTIVE_ATTRIBUTES, 'getActiveAttrib'), [
    ['gl_VertexID', 1, gl.INT],
    ['frame', 1, gl.FLOAT_MAT2x3],
  ]);
  assert.deepEqual(listed(gl, program, gl.ACTIVE_UNIFORMS, 'getActiveUniform'), [
    ['lights[0].power[0]', 2, gl.FLOAT],
    ['lights[0].map', 1, gl.INT_SAMPLER_CUBE],
    ['lights[1].power[0]', 2, gl.FLOAT],
    ['lights[1].map', 1, gl.INT_SAMPLER_CUBE],
    ['on', 1, gl.BOOL],
  ]);
  for (const name of ['unreached', 'lights', 'lights[0]', 'lights[1].power[2]', 'on[0]']) {
    assert.equal(gl.getUniformLocation(program, name), null, name);
  }
  assertError(gl, 'INVALID_VALUE', () => gl.getUniformLocation(program, 'a$'));
  assertError(gl, 'INVALID_VALUE', () => gl.getActiveUniform(program, 5));
  assert.deepEqual(
    ['idle', 'gl_VertexID', 'frame'].map((name) => gl.getAttribLocation(program, name)),
    [-1, -1, 0],
  );
  assert.equal(gl.getFragDataLocation(program, 'result'), 0);
});

test('attributes take their layout, then their binding, then the first room that fits', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const vertex = `${ES300}in mat3 free; layout(location = 2) in ivec2 laid; in uint bound; flat out vec4 v;
    void main() { v = vec4(free[1].x, free[2].z, -laid.y, bound); gl_Position = vec4(0, 0, 0, 1); }`;
  const fragment = ES300 + showing('v', 'flat in vec4 v;');
  const program = linked(gl, vertex, fragment, (unlinked) => {
    gl.bindAttribLocation(unlinked, 9, 'laid');
    gl.bindAttribLocation(unlinked, 4, 'bound');
  });
  assert.deepEqual(
    ['laid', 'bound', 'free'].map((name) => gl.getAttribLocation(program, name)),
    [2, 4, 5],
  );
  gl.useProgram(program);
  for (const column of [0, 1, 2])
    gl.vertexAttrib3f(5 + column, 10 * column + 1, 10 * column + 2, 10 * column + 3);
  gl.vertexAttribI4i(2, 0, -7, 0, 0);
  gl.vertexAttribI4ui(4, 200, 0, 0, 0);
  assert.deepEqual(drawn(gl), [11, 23, 7, 200]);

  gl.bindAttribLocation(program, 2, 'bound');
  gl.linkProgram(program);
  assert.match(gl.getProgramInfoLog(program), /'bound', at location 2, overlaps/);
  assertError(gl, 'INVALID_OPERATION', () => gl.drawArrays(gl.POINTS, 0, 1));
});

test('uniforms start as zeros, and a wrong call leaves them as they were', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const program = useShaders(
    gl,
    POINT,
    showing(
      'm[1][2], a[2].y, b.y, u >> 24',
      'uniform mat2x3 m; uniform ivec2 a[3]; uniform bvec2 b; uniform uint u;',
    ),
  );
  const at = (name) => gl.getUniformLocation(program, name);
  assert.deepEqual(drawn(gl), [0, 0, 0, 0]);
  gl.uniformMatrix2x3fv(at('m'), true, [9, 1, 2, 3, 4, 5, 6], 1);
  gl.uniform2iv(at('a[1]'), Int32Array.of(1, 2, 3, 4, 5, 6));
  gl.uniform2f(at('b'), -0, 0.25);
  gl.uniform1ui(at('u'), 0xf0000001);

  assertError(gl, 'INVALID_OPERATION', () => gl.uniform2f(at('a'), 7, 7));
  assertError(gl, 'INVALID_OPERATION', () => gl.uniform1uiv(at('u'), [7, 7]));
  assertError(gl, 'INVALID_OPERATION', () => gl.uniformMatrix3x2fv(at('m'), false, new Float32Array(6)));
  assertError(gl, 'INVALID_VALUE', () => gl.uniform2iv(at('a'), [7, 7, 7]));
  assertError(gl, 'INVALID_VALUE', () => gl.uniform2iv(at('a'), [7, 7], 2, 2));
  assertError(gl, 'NO_ERROR', () => gl.uniform1f(null, 7));
  assert.deepEqual(
    ['m', 'a', 'a[2]', 'b', 'u'].map((name) => gl.getUniform(program, at(name))),
    [Float32Array.of(1, 3, 5, 2, 4, 6), Int32Array.of(0, 0), Int32Array.of(3, 4), [false, true], 0xf0000001],
  );
  assert.deepEqual(drawn(gl), [6, 4, 1, 0xf0]);

  const stale = at('u');
  gl.linkProgram(program);
  assertError(gl, 'INVALID_OPERATION', () => gl.uniform1ui(stale, 1));
  assert.deepEqual(drawn(gl), [0, 0, 0, 0]);
});

test('samplers of two types cannot share a unit', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const sum = 'texture(flat2, vec2(0)) + texture(cube, vec3(0))';
  const program = useShaders(gl, POINT, showing(sum, 'uniform sampler2D flat2; uniform samplerCube cube;'));
  const cube = gl.getUniformLocation(program, 'cube');
  assertError(gl, 'INVALID_VALUE', () =>
    gl.uniform1i(cube, gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS)),
  );
  for (const unit of [0, 1, 0]) {
    gl.uniform1i(cube, unit);
    gl.validateProgram(program);
    assert.equal(gl.getProgramParameter(program, gl.VALIDATE_STATUS), unit === 1);
    assertError(gl, unit ? 'NO_ERROR' : 'INVALID_OPERATION', () => gl.drawArrays(gl.POINTS, 0, 1));
  }
});

test('gl_DepthRange follows depthRange', async (t) => {
  const gl = await contextFor(t, 1, 1);
  useShaders(
    gl,
    POINT,
    showing('200.0 * vec3(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff), 0', ''),
  );
  gl.depthRange(0.25, 1);
  assert.deepEqual(drawn(gl), [50, 200, 150, 0]);
});

test('a block is read from its buffer by the rules of std140, as it was at the draw', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const block = `struct S { vec2 p; float q[2]; };
    uniform B { float a; vec3 b; float c; layout(row_major) mat2x3 m; S s[2]; mat2 n; } bs[2];`;
  const program = useShaders(
    gl,
    POINT,
    showing('bs[0].c, bs[0].m[1][2], bs[1].s[1].q[1], bs[1].n[1].x', block),
  );
  const indices = gl.getUniformIndices(program, ['B.a', 'B.b', 'B.c', 'B.m', 'B.s[1].q[0]', 'B.n']);
  const query = (name) => gl.getActiveUniforms(program, indices, gl[name]);
  assert.deepEqual(query('UNIFORM_OFFSET'), [0, 16, 28, 32, 144, 176]);
  assert.deepEqual(query('UNIFORM_ARRAY_STRIDE'), [0, 0, 0, 0, 16, 0]);
  assert.deepEqual(query('UNIFORM_MATRIX_STRIDE'), [0, 0, 0, 16, 0, 16]);
  assert.deepEqual(query('UNIFORM_IS_ROW_MAJOR'), [false, false, false, true, false, false]);
  assert.equal(gl.getActiveUniformBlockParameter(program, 1, gl.UNIFORM_BLOCK_DATA_SIZE), 208);

  // Each word holds its own number.
  const buffer = bufferOf(
    gl,
    Float32Array.from({ length: 152 }, (_, i) => i),
    gl.UNIFORM_BUFFER,
  );
  gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, 'B[1]'), 3);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, buffer);
  assertError(gl, 'INVALID_OPERATION', () => gl.drawArrays(gl.POINTS, 0, 1));
  gl.bindBufferRange(gl.UNIFORM_BUFFER, 3, buffer, 416, 208);
  assertError(gl, 'INVALID_OPERATION', () => gl.drawArrays(gl.POINTS, 0, 1));
  gl.bindBufferRange(gl.UNIFORM_BUFFER, 3, buffer, 400, 208);
  gl.drawArrays(gl.POINTS, 0, 1);
  gl.bufferSubData(gl.UNIFORM_BUFFER, 28, Float32Array.of(99));
  assert.deepEqual(pixelAt(gl), [7, 17, 140, 148]);
  assert.deepEqual(drawn(gl), [99, 17, 140, 148]);
});

test('a shader serves several programs, and they outlive it', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const fragment = compiled(gl, gl.FRAGMENT_SHADER, ES300 + showing('v, u', 'in vec2 v; uniform vec2 u;'));
  const vertex = (globals, value) =>
    `${ES300}${globals} out vec2 v; void main() { v = ${value}; gl_Position = vec4(0, 0, 0, 1); }`;
  const first = linked(gl, vertex('', 'vec2(1, 2)'), fragment);
  const second = linked(gl, vertex('uniform vec2 w;', 'w + 5.0'), fragment);
  gl.deleteShader(fragment);
  gl.detachShader(first, fragment);
  assert.equal(gl.isShader(fragment), true);
  gl.detachShader(second, fragment);
  assert.equal(gl.isShader(fragment), false);
  assertError(gl, 'INVALID_VALUE', () => gl.compileShader(fragment));

  for (const [program, v] of [
    [second, [5, 5]],
    [first, [1, 2]],
  ]) {
    gl.useProgram(program);
    gl.uniform2f(gl.getUniformLocation(program, 'u'), 3, 4);
    gl.deleteProgram(program);
    assert.deepEqual(drawn(gl), [...v, 3, 4]);
  }
  assert.deepEqual([gl.isProgram(first), gl.isProgram(second)], [true, false]);
});
