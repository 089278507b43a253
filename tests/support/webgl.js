// What the tests of the WebGL2 context share.
import assert from 'node:assert/strict';
import { createCanvas } from '../../dist/node/webgl.js';

/** A context with one sample a pixel, which lasts as long as the test. Its warnings are not printed. */
export async function contextFor(t, width = 4, height = 4, attributes = {}) {
  if (!console.warn.mock) t.mock.method(console, 'warn', () => {});
  const canvas = await createCanvas(width, height);
  t.after(() => canvas.dispose());
  return canvas.getContext('webgl2', { antialias: false, ...attributes });
}

/** Links two shaders of GLSL ES 3.00, given without their first lines, and puts the program in use. */
export function useShaders(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
    gl.compileShader(shader);
    assert.ok(gl.getShaderParameter(shader, gl.COMPILE_STATUS), gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  assert.ok(gl.getProgramParameter(program, gl.LINK_STATUS), gl.getProgramInfoLog(program));
  gl.useProgram(program);
  return program;
}

/** Gives a function that covers the viewport with one anticlockwise triangle, of a colour and at a clip z. */
export function useFill(gl) {
  const program = useShaders(
    gl,
    `uniform float z;
     void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, z, 1); }`,
    'uniform vec4 color; out vec4 result; void main() { result = color; }',
  );
  return (color, z = 0) => {
    gl.useProgram(program);
    gl.uniform4fv(gl.getUniformLocation(program, 'color'), color);
    gl.uniform1f(gl.getUniformLocation(program, 'z'), z);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}

/** A new buffer with these bytes, which is left bound. */
export function bufferOf(gl, data, target = gl.ARRAY_BUFFER) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, gl.STATIC_DRAW);
  return buffer;
}

/** Counted from the bottom left. */
export function pixelAt(gl, x = 0, y = 0) {
  const bytes = new Uint8Array(4);
  gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return [...bytes];
}

/** Asserts that the call raises the error of that name, and no other. */
export function assertError(gl, name, call) {
  assert.equal(gl.getError(), gl.NO_ERROR, 'an earlier call was wrong');
  call();
  assert.deepEqual([gl.getError(), gl.getError()], [gl[name], gl.NO_ERROR], `${call} should give ${name}`);
}
