// Draws are put off until their pixels are needed, and nothing may show it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { assertError, bufferOf, contextFor, pixelAt, useFill, useShaders } from '../support/webgl.js';

const WHOLE = 'gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);';

const reds = ({ canvas }) => [...canvas.toImage().data].filter((_, i) => i % 4 === 0);

function addUp(gl) {
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE);
}

test('a draw reads its buffer, texture, uniform and program as they were at the call', async (t) => {
  const gl = await contextFor(t, 3, 1);
  const program = useShaders(
    gl,
    `in float given; out float red; void main() { red = given; ${WHOLE} }`,
    `in float red; uniform sampler2D map; uniform float blue; out vec4 color;
     void main() { color = vec4(red, texture(map, vec2(0)).g, blue, 1); }`,
  );
  const [buffer, texture] = [bufferOf(gl, 4), gl.createTexture()];
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 1, gl.UNSIGNED_BYTE, true, 0, 0);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 1, 1);
  for (const x of [0, 1, 2]) {
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Uint8Array(3).fill(10 + x));
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.of(0, 20 + x, 0, 0));
    gl.uniform1f(gl.getUniformLocation(program, 'blue'), (30 + x) / 255);
    gl.viewport(x, 0, 1, 1);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
  gl.useProgram(null);
  gl.deleteProgram(program);
  gl.deleteBuffer(buffer);
  gl.deleteTexture(texture);
  assert.deepEqual([...gl.canvas.toImage().data], [10, 20, 30, 255, 11, 21, 31, 255, 12, 22, 32, 255]);
});

test('each mode makes the primitives of table 2.12, between restarts', async (t) => {
  const gl = await contextFor(t, 8, 8);
  // The vertices lie anticlockwise on a circle. A primitive has the colour of its last.
  useShaders(
    gl,
    `flat out int last;
     void main() { last = gl_VertexID; gl_Position = vec4(0.9 * cos(float(last) * 0.7), 0.9 * sin(float(last) * 0.7), 0, 1); gl_PointSize = 1.0; }`,
    'flat in int last; out vec4 color; void main() { color = vec4(float(last + 1) / 64.0, gl_FrontFacing, 0, 0.1); }',
  );
  addUp(gl);
  function picture(mode, indices, Type = Uint8Array) {
    gl.clear(gl.COLOR_BUFFER_BIT);
    const type = { 1: gl.UNSIGNED_BYTE, 2: gl.UNSIGNED_SHORT, 4: gl.UNSIGNED_INT }[Type.BYTES_PER_ELEMENT];
    bufferOf(gl, Type.from(indices), gl.ELEMENT_ARRAY_BUFFER);
    gl.drawElements(gl[mode], indices.length, type, 0);
    return gl.canvas.toImage().data;
  }
  const RESTART = -1;
  for (const [mode, listMode, whole, restarted] of [
    ['TRIANGLE_STRIP', 'TRIANGLES', [1, 2, 3, 3, 2, 4, 3, 4, 5], [6, 7, 8]],
    ['TRIANGLE_FAN', 'TRIANGLES', [1, 2, 3, 1, 3, 4, 1, 4, 5], [6, 7, 8]],
    ['TRIANGLES', 'TRIANGLES', [1, 2, 3], [6, 7, 8]],
    ['LINE_STRIP', 'LINES', [1, 2, 2, 3, 3, 4, 4, 5], [6, 7, 7, 8]],
    ['LINE_LOOP', 'LINES', [1, 2, 2, 3, 3, 4, 4, 5, 5, 1], [6, 7, 7, 8, 8, 6]],
    ['LINES', 'LINES', [1, 2, 3, 4], [6, 7]],
    ['POINTS', 'POINTS', [1, 2, 3, 4, 5], [6, 7, 8]],
  ]) {
    const expected = picture(listMode, [...whole, ...restarted]);
    for (const Type of [Uint8Array, Uint16Array, Uint32Array]) {
      assert.deepEqual(
        picture(mode, [RESTART, 1, 2, 3, 4, 5, RESTART, RESTART, 6, 7, 8], Type),
        expected,
        mode,
      );
    }
    const first = picture(listMode, whole);
    assert.notDeepEqual(first, expected, mode);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl[mode], 1, 5);
    assert.deepEqual(gl.canvas.toImage().data, first, mode);
  }
});

test('samples and depths are still there after the picture has been taken', async (t) => {
  const gl = await contextFor(t, 1, 1, { antialias: true, alpha: false });
  const fill = useFill(gl);
  gl.enable(gl.DEPTH_TEST);
  for (let frame = 0; frame < 2; frame++) {
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.SAMPLE_COVERAGE);
    gl.sampleCoverage(0.5, false);
    fill([0.8, 0, 0, 1], -0.5);
    assert.deepEqual(pixelAt(gl), [102, 0, 0, 255]);
    gl.disable(gl.SAMPLE_COVERAGE);
    fill([0, 0.4, 0, 1], 0.5);
    assert.deepEqual(pixelAt(gl), [102, 51, 0, 255]);
  }
});

test('a clear in part leaves the depth that a whole one does', async (t) => {
  const gl = await contextFor(t, 2, 1);
  const fill = useFill(gl);
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.EQUAL);
  gl.clearDepth(0.375);
  gl.clear(gl.DEPTH_BUFFER_BIT);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(1, 0, 1, 1);
  gl.clear(gl.DEPTH_BUFFER_BIT);
  gl.disable(gl.SCISSOR_TEST);
  fill([1, 0, 0, 1], -0.25);
  assert.deepEqual(reds(gl), [255, 255]);
});

test('a shader that never ends throws once, with its line, and the other draws are kept', async (t) => {
  const gl = await contextFor(t, 3, 1);
  const fill = useFill(gl);
  const at = (x) => gl.viewport(x, 0, 1, 1);
  at(0);
  fill([1, 0, 0, 1]);
  gl.finish();
  useShaders(
    gl,
    `void main() { ${WHOLE} }`,
    'uniform float step; out vec4 color; void main() { color = vec4(0);\nwhile (color.r < 1.0) color.r += step; }',
  );
  at(1);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  at(2);
  fill([1, 0, 0, 1]);
  assert.throws(() => gl.canvas.toImage(), /fragment shader, line 4.*may never end/);
  assert.deepEqual(reds(gl), [255, 0, 255]);
});

test('a draw that is too much for one pass is split, and one past all reason is refused', async (t) => {
  const gl = await contextFor(t, 4, 1);
  // Few of the points are in view: those whose number is a multiple of 300,001.
  useShaders(
    gl,
    `in float shade; out float red;
     void main() {
       int number = gl_VertexID + gl_InstanceID;
       red = shade;
       gl_Position = vec4(float(number / 300001) / 2.0 - 0.75, 0, number % 300001 == 0 ? 0 : 2, 1);
       gl_PointSize = 1.0;
     }`,
    'in float red; out vec4 color; void main() { color = vec4(red, 0, 0, 1); }',
  );
  addUp(gl);
  gl.vertexAttrib1f(0, 5 / 255);
  gl.drawArrays(gl.POINTS, 1, 1_000_000);
  assert.deepEqual(reds(gl), [0, 5, 5, 5]);
  assertError(gl, 'OUT_OF_MEMORY', () => gl.drawArraysInstanced(gl.POINTS, 0, 2 ** 20, 2 ** 20));

  bufferOf(gl, Uint8Array.of(10, 20, 30, 40));
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 1, gl.UNSIGNED_BYTE, true, 0, 0);
  gl.vertexAttribDivisor(0, 300_000);
  gl.drawArraysInstanced(gl.POINTS, 0, 1, 1_000_000);
  assert.deepEqual(reds(gl), [10, 25, 35, 45]);
});

test('a pass that is run again does not answer a later query', async (t) => {
  const gl = await contextFor(t, 1, 1, { antialias: true });
  const fill = useFill(gl);
  gl.enable(gl.DEPTH_TEST);
  const queries = [-0.5, 0.5].map((z) => {
    const query = gl.createQuery();
    gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
    fill([1, 1, 1, 1], z);
    gl.endQuery(gl.ANY_SAMPLES_PASSED);
    return query;
  });
  while (!gl.getQueryParameter(queries[1], gl.QUERY_RESULT_AVAILABLE)) await setTimeout();
  assert.deepEqual(
    queries.map((query) => Number(gl.getQueryParameter(query, gl.QUERY_RESULT))),
    [1, 0],
  );
});
