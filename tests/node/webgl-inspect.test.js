// canvas.inspect and canvas.follow, on plain WebGL calls.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertUnbroken, clearTo, results, targetOf } from '../support/webgl-inspect.js';
import { bufferOf, contextFor, pixelAt, useFill, useShaders } from '../support/webgl.js';

const [RED, GREEN, BLUE] = [
  [1, 0, 0, 1],
  [0, 1, 0, 1],
  [0, 0, 1, 1],
];
const SCREEN = `out vec2 uv;
  void main() { uv = vec2(gl_VertexID == 1 ? 2 : 0, gl_VertexID == 2 ? 2 : 0); gl_Position = vec4(2.0 * uv - 1.0, 0, 1); }`;

const calls = ({ draws }) => draws.map(({ number, call }) => `${number ?? '-'} ${call}`);

function showTexture(gl, read = 'texture(picture, uv)') {
  useShaders(
    gl,
    SCREEN,
    `in vec2 uv; uniform sampler2D picture; out vec4 color; void main() { color = ${read}; }`,
  );
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}

test('a pixel has each draw that touched it, with what became of its fragment and its trace', async (t) => {
  const gl = await contextFor(t, 4, 4, { stencil: true });
  const fill = useFill(gl);
  gl.enable(gl.DEPTH_TEST);
  clearTo(gl, BLUE, gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  fill(RED, 0);
  fill(GREEN, 0.5);
  gl.enable(gl.CULL_FACE);
  gl.cullFace(gl.FRONT);
  fill(GREEN, -0.5);
  gl.disable(gl.CULL_FACE);
  gl.enable(gl.STENCIL_TEST);
  gl.stencilFunc(gl.EQUAL, 1, 255);
  fill(GREEN, -0.5);
  gl.disable(gl.STENCIL_TEST);
  gl.viewport(2, 0, 2, 4);
  fill(BLUE, -0.9);
  gl.viewport(0, 0, 4, 4);
  gl.enable(gl.BLEND);
  gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  fill([0, 1, 0, 0.2], -0.5);
  useShaders(gl, SCREEN, 'out vec4 color; void main() { discard; }');
  gl.drawArrays(gl.TRIANGLES, 0, 3);

  const pixel = await gl.canvas.inspect(1, 2);
  assert.deepEqual(pixel.color, [204, 51, 0, 255]);
  assert.deepEqual(
    pixel.draws.map(({ number }) => number),
    [1, 2, 3, 4, 5, 7, 8],
  );
  assert.equal(gl.canvas.drawCount, 8);
  assert.deepEqual(pixel.draws[0].after, { color: [0, 0, 255, 255], depth: 1 });
  assert.deepEqual(results(pixel), [
    'passed',
    'depth-failed',
    'culled',
    'stencil-failed',
    'passed',
    'discarded',
  ]);
  const [hidden] = pixel.draws[2].fragments;
  assert.deepEqual(hidden.outcomes[0].depth, {
    test: 'less',
    fragment: 0.75,
    stored: 0.5,
    passed: false,
    written: false,
  });
  assert.deepEqual(hidden.trace.uniforms.color.values, GREEN);
  assert.deepEqual(
    hidden.trace.steps.map(({ name, value }) => [name, value.values]),
    [['result', GREEN]],
  );
  assert.deepEqual(hidden.trace.vertices[1].steps[0].value.values, [3, -1, 0.5, 1]);
  assert.equal(pixel.draws[6].fragments[0].trace.steps[0].kind, 'discard');
  assert.equal(pixel.main.draw.number, 7);
  assert.equal(pixel.draws[6].program.object, gl.getParameter(gl.CURRENT_PROGRAM));

  assert.match(
    pixel.summary(),
    /^Pixel 1,2 of the canvas is 204, 51, 0, 255\. It shows draw 7, drawArrays\(TRIANGLES, 3\)/,
  );
  assert.match(pixel.summary(), /Draw 3, drawArrays\(TRIANGLES, 3\): 1 triangle failed the depth test/);
  assert.match(pixel.text(), /result = \(0, 1, 0, 0\.2\)/);
  assert.match(pixel.text({ draw: 2, uniforms: true }), /Uniforms[^]*result = \(1, 0, 0, 1\)/);
  assert.match(pixel.text({ fragment: hidden, vertices: true, find: 'gl_Position' }), /= \(3, -1, 0\.5, 1\)/);
  assert.throws(() => pixel.text({ draw: 6 }), /draw 6 did not touch/);
  assert.throws(() => pixel.text({ steps: '1-2' }), TypeError);

  // The viewport's corners are at x = 2 and 4, and the triangle's second is twice as far.
  const beside = (await gl.canvas.inspect(3, 0)).draws.find(({ number }) => number === 6);
  assert.deepEqual(
    beside.fragments[0].trace.vertices.map(({ screen }) => screen),
    [
      [2, 4],
      [6, 4],
      [2, -4],
    ],
  );
});

test('a trace is of the call as it was made, whatever has been changed or deleted since', async (t) => {
  const gl = await contextFor(t);
  const program = useShaders(
    gl,
    `layout(location = 0) in vec2 corner; layout(location = 1) in float red; flat out vec2 given;
     void main() { given = vec2(red, gl_InstanceID); gl_Position = vec4(corner, 0, 1); }`,
    'flat in vec2 given; uniform Block { float blue; }; out vec4 color; void main() { color = vec4(given.x, 0, blue, 1); }',
  );
  program.label = 'tiles';
  const buffers = [
    [-1, -1, 3, -1, -1, 3],
    [0.25, 0.5, 1],
  ].map((numbers, location) => {
    const buffer = bufferOf(gl, new Float32Array(numbers));
    gl.vertexAttribPointer(location, 2 - location, gl.FLOAT, false, 0, 0);
    gl.vertexAttribDivisor(location, location);
    gl.enableVertexAttribArray(location);
    return buffer;
  });
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, bufferOf(gl, new Float32Array([1, 0, 0, 0]), gl.UNIFORM_BUFFER));
  bufferOf(gl, new Uint8Array([2, 0, 1]), gl.ELEMENT_ARRAY_BUFFER);
  gl.drawElementsInstanced(gl.TRIANGLE_STRIP, 3, gl.UNSIGNED_BYTE, 0, 3);
  const [before] = (await gl.canvas.inspect(0, 0)).draws;
  assert.equal(before.program.name, 'tiles');

  gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Float32Array(3));
  gl.bufferSubData(gl.UNIFORM_BUFFER, 0, new Float32Array(4));
  for (const buffer of buffers) gl.deleteBuffer(buffer);
  gl.useProgram(null);
  gl.deleteProgram(program);
  const [{ call, mode, count, instances, fragments, program: gone }] = (await gl.canvas.inspect(0, 0)).draws;
  assert.deepEqual(
    [call, mode, count, instances, gone.object],
    ['drawElementsInstanced', 'TRIANGLE_STRIP', 3, 3, null],
  );
  assert.deepEqual(
    fragments.map(({ instance, trace }) => [instance, trace.inputs.given.values, trace.output.raw[2]]),
    [
      [0, [0.25, 0], 1],
      [1, [0.5, 1], 1],
      [2, [1, 2], 1],
    ],
  );
  assert.deepEqual(
    fragments[0].trace.vertices.map(({ index }) => index),
    [2, 0, 1],
  );
  const { range, text } = fragments[0].trace.steps[0];
  assert.ok(gone.fragmentSource.split('\n')[range.line - 1].includes(text));
});

test('a trace has the attributes that the picture does not depend on, and survives a hidden endless loop', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const fill = useFill(gl);
  gl.enable(gl.DEPTH_TEST);
  fill(RED, -0.5);
  useShaders(
    gl,
    `layout(location = 3) in float idle; out float unread; ${SCREEN.replace('{', '{ unread = idle;')}`,
    'out vec4 color; void main() { color = vec4(1); }',
  );
  bufferOf(gl, new Float32Array([5, 6, 7]));
  gl.vertexAttribPointer(3, 1, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(3);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  useShaders(
    gl,
    SCREEN,
    'in vec2 uv; out vec4 color; void main() { color = vec4(0); while (uv.x > 0.0) color.r += 1.0; }',
  );
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const { color, draws } = await gl.canvas.inspect(0, 0);
  assert.deepEqual(color, [255, 0, 0, 255]);
  assert.deepEqual(
    draws[1].fragments[0].trace.vertices.map(({ outputs }) => outputs.unread.values[0]),
    [5, 6, 7],
  );
  assert.match(draws[2].fragments[0].untraced, /may never end/);
});

test('a history runs on over reads of the picture, scissored clears and clears of the depths', async (t) => {
  const gl = await contextFor(t);
  const fill = useFill(gl);
  assert.deepEqual((await gl.canvas.inspect(0, 0)).summary().split('\n'), [
    'Pixel 0,0 of the canvas is 0, 0, 0, 0',
    '  No call has touched it.',
  ]);
  fill(BLUE);
  clearTo(gl, GREEN);
  gl.enable(gl.DEPTH_TEST);
  fill(RED);
  pixelAt(gl);
  gl.clear(gl.DEPTH_BUFFER_BIT);
  fill(BLUE, 0.5);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 0, 4, 1);
  clearTo(gl, [1, 1, 1, 1]);

  const [top, bottom] = [await gl.canvas.inspect(0, 0), await gl.canvas.inspect(0, 3)];
  assert.deepEqual(calls(top), ['2 clear', '3 drawArrays', '4 clear', '5 drawArrays']);
  assert.deepEqual(top.draws[2].after, { depth: 1 });
  assert.deepEqual([top.color, top.main.draw.number], [[0, 0, 255, 255], 5]);
  assert.deepEqual(calls(bottom), [...calls(top), '6 clear']);
  assert.deepEqual([bottom.main.draw.after, bottom.main.draw.number], [{ color: [255, 255, 255, 255] }, 6]);
});

test('a read is followed to the draws that made its texel, as the texel was then', async (t) => {
  const gl = await contextFor(t);
  const fill = useFill(gl);
  const { framebuffer, texture } = targetOf(gl, 4, { levels: 3 });
  clearTo(gl, BLUE);
  gl.viewport(0, 0, 4, 1);
  fill(RED);
  gl.viewport(0, 0, 4, 4);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  showTexture(gl, 'texelFetch(picture, ivec2(1, 0), 0) + 0.0 * textureLod(picture, vec2(0.25), 1.0)');
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  clearTo(gl, GREEN);

  const pixel = await gl.canvas.inspect(3, 0);
  assert.equal(pixel.draws[0].from, undefined, 'neither read is at the place of the pixel');
  const { reads } = pixel.main.fragment.trace;
  const [texel, mipmap] = [await gl.canvas.follow(reads[0]), await gl.canvas.follow(reads[1])];
  assert.deepEqual(
    [texel.x, texel.y, texel.color, calls(texel)],
    [1, 3, [255, 0, 0, 255], ['1 clear', '2 drawArrays']],
  );
  assert.deepEqual(texel.main.fragment.trace.uniforms.color.values, RED);
  assert.deepEqual(
    [mipmap.width, mipmap.color, calls(mipmap)],
    [2, [128, 0, 128, 255], ['- generateMipmap']],
  );
  assert.equal(mipmap.draws[0].from.width, 4);
  const other = reads[1].levels[0].texels.find(({ place }) => place[1] === 1);
  assert.equal(other.weight, 0);
  assert.deepEqual((await gl.canvas.follow(reads[1], { texel: other })).color, [0, 0, 255, 255]);
  assert.deepEqual(calls(await gl.canvas.inspect(1, 3, { target: texture })), ['4 clear']);

  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  clearTo(gl, GREEN);
  gl.generateMipmap(gl.TEXTURE_2D);
  const late = await gl.canvas.follow(reads[0]);
  assert.deepEqual([late.color, late.draws, late.forgotten], [[255, 0, 0, 255], [], true]);
  await assert.rejects(gl.canvas.follow({ ...reads[0] }), TypeError);
  await assert.rejects((await contextFor(t)).canvas.follow(reads[0]), TypeError);
});

test('each attachment, layer and upload of a target has its own history', async (t) => {
  const gl = await contextFor(t);
  const { canvas } = gl;
  const fill = useFill(gl);
  const { framebuffer, textures } = targetOf(gl, 4, { format: gl.RGBA32I, count: 2 });
  useShaders(gl, SCREEN, 'out ivec4 ids[2]; void main() { ids[0] = ivec4(-7); ids[1] = ivec4(70000); }');
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1, 1, gl.RGBA_INTEGER, gl.INT, new Int32Array([1, 2, 3, 4]));
  const written = async (options) =>
    (await canvas.inspect(0, 0, options)).main.fragment.outcomes[0].color.after[0];
  assert.equal(await written({ target: framebuffer }), -7);
  assert.equal(await written({ target: framebuffer, attachment: 1 }), 70000);
  const uploaded = await canvas.inspect(0, 3, { target: textures[1] });
  assert.deepEqual([calls(uploaded), uploaded.color], [['- texImage'], [1, 2, 3, 4]]);

  const layers = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_CUBE_MAP, layers);
  gl.texStorage2D(gl.TEXTURE_CUBE_MAP, 1, gl.DEPTH_COMPONENT32F, 4, 4);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.enable(gl.DEPTH_TEST);
  for (const face of [0, 1, 2]) {
    gl.framebufferTexture2D(
      gl.FRAMEBUFFER,
      gl.DEPTH_ATTACHMENT,
      gl.TEXTURE_CUBE_MAP_POSITIVE_X + face,
      layers,
      0,
    );
    gl.clear(gl.DEPTH_BUFFER_BIT);
    fill(RED, face / 4);
  }
  const face = await canvas.inspect(2, 2, { target: layers, layer: 1 });
  assert.deepEqual([face.format, face.color[0], calls(face)], ['depth', 0.625, ['4 clear', '5 drawArrays']]);
  assert.equal(face.main.draw.number, 5);
  assert.deepEqual((await canvas.inspect(2, 2, { target: layers, layer: 5 })).draws, []);
  assert.equal(gl.getError(), gl.NO_ERROR);
});

test('hundreds of draws are all listed, and of more fragments than a pass lists, the gap is counted', async (t) => {
  const gl = await contextFor(t);
  const fill = useFill(gl);
  for (let i = 0; i < 300; i++) fill([i / 300, 0, 0, 1]);
  const many = await gl.canvas.inspect(0, 0);
  assert.equal(many.draws.length, 300);
  many.draws.forEach(({ fragments: [{ trace }] }, i) =>
    assert.ok(Math.abs(trace.output.raw[0] - i / 300) < 1e-6),
  );
  assert.ok(many.summary().split('\n').length < 20);

  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.drawArraysInstanced(gl.TRIANGLES, 0, 3, 5000);
  const { fragments } = (await gl.canvas.inspect(0, 0, { only: { draw: 302, instance: 4000 } })).draws[1];
  let next = 0;
  for (const { instance, omittedBefore } of fragments)
    assert.equal(instance, (next += omittedBefore + 1) - 1);
  assert.deepEqual([next, fragments.length], [5000, 4096]);
  assert.deepEqual(
    fragments.filter(({ trace }) => trace).map(({ instance }) => instance),
    [4000],
  );
});

test('traces past the limit say so, and can be asked for', async (t) => {
  const gl = await contextFor(t, 1, 1);
  useShaders(
    gl,
    SCREEN,
    `uniform int turns; out vec4 color;
    void main() { color = vec4(0); for (int i = 0; i < turns; i++) color += vec4(1e-5); }`,
  );
  gl.uniform1i(gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), 'turns'), 20000);
  gl.drawArraysInstanced(gl.TRIANGLES, 0, 3, 8);
  const { fragments } = (await gl.canvas.inspect(0, 0)).draws[0];
  assert.ok(fragments[7].trace && !fragments[7].untraced && !fragments[0].trace);
  assert.match(fragments[0].untraced, /`only`/);
  const [first] = (await gl.canvas.inspect(0, 0, { only: { draw: 1, instance: 0 } })).draws[0].fragments;
  assert.equal(first.trace.folds.at(-1).turns, 20000);
});

test('a picture that is never cleared keeps its latest draws, and says that there were more', async (t) => {
  const gl = await contextFor(t, 1, 1);
  const fill = useFill(gl);
  for (let i = 0; i < 1100; i++) {
    fill([(i % 256) / 255, 0, 0, 1]);
    pixelAt(gl);
  }
  const pixel = await gl.canvas.inspect(0, 0, { traces: false });
  assert.ok(pixel.forgotten && pixel.draws.length > 100 && pixel.draws.length < 1100);
  assert.deepEqual([pixel.draws.at(-1).number, pixel.samples[0].color], [1100, [1099 % 256, 0, 0, 255]]);
  assertUnbroken(pixel);
  assert.match(pixel.summary(), /no longer kept/);
});

test('what cannot be inspected is refused, with no error of the context', async (t) => {
  const gl = await contextFor(t);
  const { canvas } = gl;
  for (const place of [[4, 0], [0, -1], [0.5, 0], ['1', 1], [NaN, 0], []])
    await assert.rejects(canvas.inspect(...place), /no pixel .* in a picture of 4×4/);
  const { framebuffer, texture } = targetOf(gl, 2);
  await assert.rejects(canvas.inspect(2, 0, { target: texture }), /2×2/);
  for (const options of [
    { target: texture, level: 1 },
    { target: texture, layer: 1 },
    { target: framebuffer, attachment: 1 },
    { attachment: 9 },
    { target: gl.createTexture() },
  ])
    await assert.rejects(canvas.inspect(0, 0, options), RangeError);
  for (const options of [
    { target: { isWebGLRenderTarget: true } },
    { target: gl.createBuffer() },
    { only: 3 },
  ])
    await assert.rejects(canvas.inspect(0, 0, options), TypeError);
  gl.deleteTexture(texture);
  await assert.rejects(canvas.inspect(0, 0, { target: texture }), /deleted/);
  assert.equal(gl.getError(), gl.NO_ERROR);
  canvas.dispose();
  await assert.rejects(canvas.inspect(0, 0), /disposed/);
});
