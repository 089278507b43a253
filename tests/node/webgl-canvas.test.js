// The canvas of shadescope/webgl: its size, its picture, its threads and its end.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import * as webgl from '../../dist/node/webgl.js';
import { contextFor, pixelAt, useFill } from '../support/webgl.js';

const { createCanvas } = webgl;

const pixelsOf = ({ data }) =>
  Array.from({ length: data.length / 4 }, (_, i) => [...data.slice(4 * i, 4 * i + 4)]);

function clearTo(gl, ...color) {
  gl.clearColor(...color);
  gl.clear(gl.COLOR_BUFFER_BIT);
}

/** Runs a module in a process of its own, which must end by itself, and gives what it prints. */
const runAlone = (source) =>
  execFileSync(process.execPath, ['--input-type=module', '-e', source], {
    cwd: new URL('../..', import.meta.url),
    encoding: 'utf8',
    timeout: 120_000,
  }).trim();

test('import and require give the same classes', () => {
  const required = createRequire(import.meta.url)('shadescope/webgl');
  assert.deepEqual(Object.keys(webgl), Object.keys(required).sort());
  for (const [name, value] of Object.entries(webgl)) assert.equal(required[name], value, name);
});

test('a size that no canvas can have is refused', async () => {
  for (const size of [
    [0, 1],
    [1, 8193],
    [1.5, 1],
    [NaN, 1],
    ['4', 4],
  ]) {
    await assert.rejects(createCanvas(...size), { name: 'RangeError', message: /from 1 to 8192/ });
  }
  await assert.rejects(createCanvas(1, 1, { threads: 0 }), /threads must be/);
});

test('there is one context, and only of WebGL 2', async (t) => {
  const gl = await contextFor(t, 2, 2, { stencil: 1, depth: null });
  assert.equal(gl.canvas.getContext('webgl2', { stencil: false }), gl);
  assert.deepEqual(
    ['2d', 'webgl', 'WEBGL2'].map((type) => gl.canvas.getContext(type)),
    [null, null, null],
  );
  const { alpha, depth, stencil } = gl.getContextAttributes();
  assert.deepEqual({ alpha, depth, stencil }, { alpha: true, depth: false, stencil: true });
});

test('the picture has its top row first, in every form', async (t) => {
  const gl = await contextFor(t, 1, 2);
  clearTo(gl, 1, 0, 0, 1);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 1, 1, 1);
  clearTo(gl, 0, 0, 1, 1);
  const expected = [
    [0, 0, 255, 255],
    [255, 0, 0, 255],
  ];
  assert.deepEqual(pixelsOf(gl.canvas.toImage()), expected);
  assert.deepEqual(pixelsOf(PNG.sync.read(gl.canvas.toBuffer())), expected);
  assert.equal(
    gl.canvas.toDataURL('image/jpeg'),
    `data:image/png;base64,${gl.canvas.toBuffer().toString('base64')}`,
  );
  assert.throws(() => gl.canvas.toBuffer('image/jpeg'), /toBuffer: image\/jpeg is not implemented/);
  const blob = new Promise((resolve) => gl.canvas.toBlob(resolve));
  clearTo(gl, 0, 1, 0, 1);
  assert.deepEqual(pixelsOf(PNG.sync.read(Buffer.from(await (await blob).arrayBuffer()))), expected);
});

test('a picture of several bands is whole', async (t) => {
  const gl = await contextFor(t, 301, 250);
  gl.enable(gl.SCISSOR_TEST);
  for (let y = 0; y < 250; y++) {
    gl.scissor(0, y, 301, 1);
    clearTo(gl, y / 255, 0, 0, 1);
  }
  assert.ok(pixelsOf(gl.canvas.toImage()).every(([red], i) => red === 249 - Math.floor(i / 301)));
});

test('the picture has straight alpha, and readPixels what is stored', async (t) => {
  for (const [attributes, picture, stored] of [
    [{}, [85, 170, 0, 153], [51, 102, 0, 153]],
    [{ premultipliedAlpha: false }, [51, 102, 0, 153], [51, 102, 0, 153]],
    [{ alpha: false }, [51, 102, 0, 255], [51, 102, 0, 255]],
  ]) {
    for (const antialias of [false, true]) {
      const gl = await contextFor(t, 5, 1, { ...attributes, antialias });
      useFill(gl)([0.2, 0.4, 0, 0.6]);
      assert.deepEqual(pixelsOf(gl.canvas.toImage()), Array(5).fill(picture));
      assert.deepEqual(pixelAt(gl), stored);
    }
  }
});

test('changing a side clears the picture, and leaves the viewport', async (t) => {
  const gl = await contextFor(t, 2, 1);
  const { canvas } = gl;
  const fill = useFill(gl);
  fill([1, 1, 1, 1]);
  canvas.width = '3.9';
  assert.deepEqual(pixelsOf(canvas.toImage()), Array(3).fill([0, 0, 0, 0]));
  fill([1, 1, 1, 1]);
  canvas.width = 3;
  assert.deepEqual(
    pixelsOf(canvas.toImage()).map(([red]) => red),
    [255, 255, 0],
  );
  for (const [given, width, drawn] of [
    [0, 0, 1],
    [-1, 300, 300],
    [9000, 9000, 8192],
  ]) {
    canvas.width = given;
    assert.deepEqual([canvas.width, canvas.clientWidth, gl.drawingBufferWidth], [width, width, drawn]);
  }
});

test('a canvas that has been disposed of says so, and its context is lost', async (t) => {
  const gl = await contextFor(t);
  const fill = useFill(gl);
  fill([1, 1, 1, 1]);
  gl.canvas.dispose();
  gl.canvas.width = 8;
  fill([1, 1, 1, 1]);
  assert.ok(gl.isContextLost());
  assert.throws(() => gl.canvas.toImage(), /toImage: the canvas has been disposed of/);
});

test('the bytes do not depend on the threads, which do not keep Node alive', () => {
  const hashes = [1, 3, '"auto"'].map((threads) =>
    runAlone(`
      import { createHash } from 'node:crypto';
      import { createCanvas } from 'shadescope/webgl';
      import { useShaders } from './tests/support/webgl.js';
      const canvas = await createCanvas(400, 300, { threads: ${threads} });
      const gl = canvas.getContext('webgl2');
      useShaders(gl,
        'out vec4 v; void main() { v = sin(float(gl_VertexID) * vec4(1.7, 2.9, 4.1, 0.3)); gl_Position = vec4(v.xyz, 1); }',
        'in vec4 v; out vec4 color; void main() { color = abs(v); }');
      gl.enable(gl.DEPTH_TEST);
      gl.drawArrays(gl.TRIANGLES, 0, 90);
      const { data } = canvas.toImage();
      console.log(new Set(data).size, createHash('sha256').update(data).digest('hex'));`),
  );
  assert.ok(parseInt(hashes[0]) > 200, 'the picture has many values');
  assert.deepEqual(hashes, Array(3).fill(hashes[0]));
});

test('an idle worker ends, and new work starts another', () => {
  const red = runAlone(`
    import { once } from 'node:events';
    import { createCanvas } from 'shadescope/webgl';
    import { useFill } from './tests/support/webgl.js';
    const timer = setInterval(() => {}, 1000);
    const [[first], canvas] = await Promise.all([once(process, 'worker'), createCanvas(300, 300, { threads: 2 })]);
    const fill = useFill(canvas.getContext('webgl2'));
    if (first.threadId > 0) await once(first, 'exit');
    const next = once(process, 'worker');
    fill([1, 0, 0, 1]);
    await once((await next)[0], 'message');
    console.log(canvas.toImage().data.filter((byte) => byte === 255).length);
    clearInterval(timer);`);
  assert.equal(Number(red), 2 * 300 * 300);
});
