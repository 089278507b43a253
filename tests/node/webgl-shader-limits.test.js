// Programs that use all that getParameter offers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertError, bufferOf, contextFor, pixelAt, useShaders } from '../support/webgl.js';

const POINT = 'void main() { gl_Position = vec4(0, 0, 0, 1); }';
const each = (count, write) => Array.from({ length: count }, (_, i) => write(i)).join('\n');

/** Each varying is its own number plus x. The pixel's red counts those that arrive. */
function useVaryings(gl, count, qualifier) {
  const declared = (way) => each(count, (i) => `${qualifier(i)} ${way} vec4 v${i};`);
  const own = (i, x) => `(vec4(0, 1, 2, 3) + ${4 * i}.0 + ${qualifier(i) === 'flat' ? '0.0' : x})`;
  useShaders(
    gl,
    `${declared('out')} in vec3 p;
     void main() { gl_Position = vec4(p, 1); gl_PointSize = 3.0; ${each(count, (i) => `v${i} = ${own(i, 'p.x')};`)} }`,
    `${declared('in')} out vec4 color;
     void main() {
       float x = gl_FragCoord.x / 32.0 - 1.0, right = 0.0;
       ${each(count, (i) => `right += dot(step(abs(v${i} - ${own(i, 'x')}), vec4(0.1)), vec4(1));`)}
       color = vec4(right / 255.0, gl_FrontFacing, 0, 1);
     }`,
  );
  gl.enableVertexAttribArray(0);
}

for (const antialias of [false, true]) {
  test(`31 varying vectors reach a fragment, and its trace (antialias: ${antialias})`, async (t) => {
    const gl = await contextFor(t, 64, 64, { antialias });
    assert.equal(gl.getParameter(gl.MAX_VARYING_VECTORS), 31);
    for (const qualifier of [() => '', (i) => ({ 3: 'flat', 20: 'centroid' })[i] ?? '']) {
      useVaryings(gl, 31, qualifier);
      for (const [name, mode, corners] of [
        ['large', gl.TRIANGLES, [-1, -1, 0, 3, -1, 0, -1, 3, 0]],
        ['small', gl.TRIANGLES, [-0.03, -0.03, 0, 0.13, -0.03, 0, -0.03, 0.13, 0]],
        ['clipped', gl.TRIANGLES, [-1, -1, 0, 3, -1, -2, -1, 3, 0]],
        ['a line', gl.LINES, [-1, 1 / 64, 0, 1, 1 / 64, 0]],
        ['a point', gl.POINTS, [0, 0, 0]],
      ]) {
        gl.clear(gl.COLOR_BUFFER_BIT);
        bufferOf(gl, Float32Array.from(corners));
        gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
        gl.drawArrays(mode, 0, corners.length / 3);
        assert.deepEqual(pixelAt(gl, 32, 32), [124, 255, 0, 255], name);
      }
    }
    const text = (await gl.canvas.inspect(32, 31)).text();
    assert.match(text, /v30\b.*120.*121.*122.*123/);
  });
}

test('one stage may read all 32 texture units', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const count = gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS);
  const program = useShaders(
    gl,
    POINT,
    `uniform sampler2D maps[gl_MaxTextureImageUnits]; out vec4 color;
     void main() {
       color = vec4(0);
       ${each(count, (i) => `color.r += float(int(texture(maps[${i}], vec2(0)).r * 255.5) == ${i + 1}) / 255.0;`)}
     }`,
  );
  for (let unit = 0; unit < count; unit++) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, 1, 1, 0, gl.RED, gl.UNSIGNED_BYTE, Uint8Array.of(unit + 1));
    gl.uniform1i(gl.getUniformLocation(program, `maps[${unit}]`), unit);
  }
  gl.drawArrays(gl.POINTS, 0, 1);
  assert.equal(pixelAt(gl)[0], 32);
});

test('one array may fill a stage, or a block, and no index reads past it', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const vectors = gl.getParameter(gl.MAX_FRAGMENT_UNIFORM_VECTORS);
  const bytes = gl.getParameter(gl.MAX_UNIFORM_BLOCK_SIZE);
  assert.deepEqual([vectors, bytes], [4096, 65536]);
  const program = useShaders(
    gl,
    `uniform int index; uniform B { mat4 m[${bytes / 64}]; }; flat out int at; flat out float last;
     void main() { at = index; last = m[index / 4][3].w; gl_Position = vec4(0, 0, 0, 1); }`,
    `uniform vec4 u[${vectors}]; flat in int at; flat in float last; out vec4 color;
     void main() { color = vec4(u[at].w, last, 0, 0) / 255.0; }`,
  );
  const numbers = (last) => new Float32Array(4 * vectors).fill(last, -1);
  gl.uniform4fv(gl.getUniformLocation(program, 'u'), numbers(7));
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, bufferOf(gl, numbers(9), gl.UNIFORM_BUFFER));
  for (const index of [vectors - 1, 2 ** 30]) {
    gl.uniform1i(gl.getUniformLocation(program, 'index'), index);
    assertError(gl, 'NO_ERROR', () => gl.drawArrays(gl.POINTS, 0, 1));
    assert.deepEqual(pixelAt(gl), [7, 9, 0, 0]);
  }
});
