// The memory of the context's module, measured by its own malloc.
import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createCanvas } from '../../dist/node/webgl.js';
import { assertError, bufferOf, contextFor, pixelAt, useFill, useShaders } from '../support/webgl.js';

const MB = 2 ** 20;

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

const instances = mock.method(WebAssembly, 'Instance');
await createCanvas(1, 1, { threads: 1 });
const [
  {
    result: instance,
    arguments: [, { env }],
  },
] = instances.mock.calls;
instances.mock.restore();

/** The bytes below the end of the heap, which is where a block that fits in no gap is put. */
function heapEnd() {
  const block = instance.exports.malloc(512 * MB) >>> 0;
  instance.exports.free(block);
  assert.ok(block && block < env.memory.buffer.byteLength);
  return block;
}

/** One of everything. Gives a function that deletes it all. */
function drawScene(gl, number) {
  const program = useShaders(
    gl,
    'in vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }',
    `uniform sampler2D map; out vec4 color; void main() { color = texture(map, vec2(0)) * ${number % 200}.0 / 255.0; }`,
  );
  const buffer = bufferOf(gl, new Float32Array(4096).fill(-1).fill(3, 2, 3).fill(3, 5, 6));
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  const [texture, depths, framebuffer] = [
    gl.createTexture(),
    gl.createRenderbuffer(),
    gl.createFramebuffer(),
  ];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 64, 64, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(16384));
  gl.bindRenderbuffer(gl.RENDERBUFFER, depths);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH24_STENCIL8, 64, 64);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, depths);
  gl.clearColor(1, 1, 1, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  assert.equal(pixelAt(gl)[0], number % 200);
  return () => {
    for (const shader of gl.getAttachedShaders(program)) gl.deleteShader(shader);
    gl.deleteProgram(program);
    gl.deleteBuffer(buffer);
    gl.deleteTexture(texture);
    gl.deleteRenderbuffer(depths);
    gl.deleteFramebuffer(framebuffer);
  };
}

/** Asserts that the heap's end has not moved by more than `slack` since the first tenth of the steps. */
async function assertFlat(steps, slack, step) {
  let settled = 0;
  for (let i = 0; i < steps; i++) {
    await step(i);
    if (i < steps / 10) settled = Math.max(settled, heapEnd());
  }
  const growth = heapEnd() - settled;
  assert.ok(growth <= slack, `it grew by ${growth} bytes`);
}

test('memory is flat over 1,000 scenes whose objects are deleted', async (t) => {
  const gl = await contextFor(t, 16, 16, { antialias: true });
  await assertFlat(1000, 64 * 1024, (i) => drawScene(gl, i)());
});

test('memory is flat over 1,000 canvases that are disposed of', async () => {
  await assertFlat(1000, 64 * 1024, async (i) => {
    const canvas = await createCanvas(16, 16);
    drawScene(canvas.getContext('webgl2'), i);
    canvas.dispose();
  });
});

test('what was last drawn with is freed once it is deleted, and the picture is cleared', async (t) => {
  const gl = await contextFor(t);
  useShaders(
    gl,
    'in vec4 corner; void main() { gl_Position = corner; }',
    'uniform sampler2D map; out vec4 color; void main() { color = texture(map, vec2(0)); }',
  );
  const start = heapEnd();
  const [buffer, texture] = [bufferOf(gl, 16 * MB), gl.createTexture()];
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 2048, 2048);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.finish();
  gl.deleteBuffer(buffer);
  gl.deleteTexture(texture);
  gl.clear(gl.COLOR_BUFFER_BIT);
  const again = [bufferOf(gl, 15 * MB), bufferOf(gl, 15 * MB)];
  assert.ok(again.every((each) => gl.isBuffer(each)) && heapEnd() - start < 40 * MB);
});

test('a canvas that is dropped is freed with the garbage, in a loop that awaits nothing else', async (t) => {
  t.mock.timers.enable();
  const start = heapEnd();
  for (let i = 0; i < 20; i++) {
    const gl = (await createCanvas(1, 1)).getContext('webgl2');
    bufferOf(gl, 8 * MB).owner = gl;
    collect();
  }
  assert.ok(heapEnd() - start < 80 * MB);
});

test('objects that are dropped are freed with the garbage', async (t) => {
  const gl = await contextFor(t, 16, 16);
  await assertFlat(1000, 2 * MB, async (i) => {
    drawScene(gl, i);
    if (i % 50) return;
    collect();
    await setTimeout(1);
  });
});

test('dropped objects prompt the collector, though they are small in its own heap', async (t) => {
  const gl = await contextFor(t);
  let isCollected = false;
  const registry = new FinalizationRegistry(() => (isCollected = true));
  collect();
  for (let i = 0; i < 30 && !isCollected; i++) {
    registry.register(bufferOf(gl, 16 * MB));
    await setTimeout(100);
  }
  assert.ok(isCollected);
});

test('an object that only a binding or another object reaches is not garbage', async (t) => {
  const gl = await contextFor(t, 16, 16);
  gl.bindVertexArray(gl.createVertexArray());
  drawScene(gl, 7);
  gl.getParameter(gl.ARRAY_BUFFER_BINDING).note = 'mine';
  gl.bindBuffer(gl.ARRAY_BUFFER, null);
  collect();
  await setTimeout(1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  assert.equal(pixelAt(gl)[0], 7);
  assert.equal(gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING).note, 'mine');
});

test('a canvas that is never cleared or read keeps a bounded history', async (t) => {
  const gl = await contextFor(t, 1, 1);
  useShaders(
    gl,
    'in float given; out float red; void main() { red = given; gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; }',
    'in float red; out vec4 color; void main() { color = vec4(red); }',
  );
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE);
  const [start, bytes] = [heapEnd(), new Uint8Array(2 * MB)];
  bufferOf(gl, bytes);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 1, gl.UNSIGNED_BYTE, true, 0, 0);
  for (let i = 0; i < 200; i++) {
    bytes[0] = i % 2;
    gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STREAM_DRAW);
    gl.drawArrays(gl.POINTS, 0, 1);
  }
  assert.ok(heapEnd() - start < 80 * MB);
  assert.equal(pixelAt(gl)[0], 100);
});

test('frames that are cleared over unread leave nothing behind', async (t) => {
  const gl = await contextFor(t);
  const fill = useFill(gl);
  await assertFlat(5000, 64 * 1024, () => {
    gl.clear(gl.COLOR_BUFFER_BIT);
    fill([1, 1, 1, 1]);
  });
});

test('with no memory left, calls set OUT_OF_MEMORY and the canvas throws, until there is some again', async (t) => {
  const gl = await contextFor(t, 256, 256);
  useFill(gl)([1, 0, 0, 1]);
  const shader = gl.createShader(gl.VERTEX_SHADER);
  gl.shaderSource(shader, `void main() { ${'gl_Position = vec4(0);'.repeat(5000)} }`);
  const { malloc, free } = instance.exports;
  const blocks = [];
  for (let size = 512 * MB; size >= 1024; size /= 2)
    for (let block; (block = malloc(size));) blocks.push(block);
  try {
    assertError(gl, 'OUT_OF_MEMORY', () => gl.compileShader(shader));
    assertError(gl, 'OUT_OF_MEMORY', () => pixelAt(gl));
    assert.throws(() => gl.canvas.toImage(), { message: /out of memory/, stack: /toImage/ });
  } finally {
    for (const block of blocks) free(block);
  }
  assert.deepEqual(pixelAt(gl), [255, 0, 0, 255]);
});

test('a simulation of 10,000 frames, each drawn from the last, is exact and stops growing', async (t) => {
  const gl = await contextFor(t);
  useShaders(
    gl,
    'void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; }',
    'uniform highp usampler2D last; out uvec4 next; void main() { next = texelFetch(last, ivec2(0), 0) + 1u; }',
  );
  const pair = [0, 1].map(() => {
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32UI, 1, 1);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { texture, framebuffer };
  });
  gl.viewport(0, 0, 1, 1);
  await assertFlat(10_000, 2 * MB, (i) => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, pair[i % 2].framebuffer);
    gl.bindTexture(gl.TEXTURE_2D, pair[1 - (i % 2)].texture);
    gl.drawArrays(gl.POINTS, 0, 1);
  });
  const texel = new Uint32Array(4);
  gl.readPixels(0, 0, 1, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, texel);
  assert.equal(texel[0], 10_000);
});
