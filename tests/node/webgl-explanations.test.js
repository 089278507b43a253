// What the context and canvas.inspect say of simulations, black textures, untouched pixels and a port's mistakes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCanvas } from '../../dist/node/webgl.js';
import { clearTo, targetOf } from '../support/webgl-inspect.js';
import { contextFor, pixelAt, useFill, useShaders } from '../support/webgl.js';

const SCREEN =
  'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }';
const fetched = (sampler) => `texelFetch(${sampler}, ivec2(gl_FragCoord.xy), 0)`;

const usePass = (gl, color) =>
  useShaders(gl, SCREEN, `uniform sampler2D a, b[2]; out vec4 color; void main() { color = ${color}; }`);
const draw = (gl) => gl.drawArrays(gl.TRIANGLES, 0, 3);
const lastWarning = () => console.warn.mock.calls.at(-1).arguments[0];

test("a simulation's pixel shows its latest step, however it was started and however long it has run", async (t) => {
  const starts = [() => {}, (gl) => clearTo(gl, [0, 0, 0, 0]), (gl) => useFill(gl)([0, 0, 0, 0])];
  for (const start of starts) {
    for (const steps of [2, 5, 20, 200]) {
      const gl = await contextFor(t);
      const targets = [targetOf(gl, 4), targetOf(gl, 4)].reverse();
      start(gl);
      usePass(gl, `${fetched('a')} + 1.0 / 255.0`);
      for (let step = 0; step < steps; step++) {
        gl.bindTexture(gl.TEXTURE_2D, targets[step % 2].texture);
        gl.bindFramebuffer(gl.FRAMEBUFFER, targets[1 - (step % 2)].framebuffer);
        draw(gl);
      }
      const [last, { texture }] = [gl.canvas.drawCount, targets[steps % 2]];
      const pixel = await gl.canvas.inspect(1, 1, { target: texture });
      assert.deepEqual([pixel.main.draw.number, pixel.main.fragment.trace.output.bytes[0]], [last, steps]);

      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      usePass(gl, fetched('a'));
      draw(gl);
      assert.match(
        (await gl.canvas.inspect(1, 1, { traces: false })).summary(),
        new RegExp(`written by draw ${last + 1}, .* Looking through .* it shows draw ${last},`),
      );
    }
  }
});

test('deferred lighting is not looked through', async (t) => {
  const gl = await contextFor(t);
  const { textures } = targetOf(gl, 4, { count: 2 });
  useShaders(gl, SCREEN, 'out vec4 parts[2]; void main() { parts[0] = vec4(1); parts[1] = vec4(0.2); }');
  draw(gl);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  const program = usePass(gl, `${fetched('a')} * ${fetched('b[0]')}`);
  gl.uniform1i(gl.getUniformLocation(program, 'a'), 1);
  gl.activeTexture(gl.TEXTURE1);
  gl.bindTexture(gl.TEXTURE_2D, textures[0]);
  draw(gl);
  const pixel = await gl.canvas.inspect(1, 1);
  assert.deepEqual([pixelAt(gl)[0], pixel.main.draw.program.object], [51, program]);
  assert.equal(pixel.text({ draw: pixel.draws[0] }), pixel.text());
});

test('a texture that reads black says why, once on the console, and at the read as it was then', async (t) => {
  const stored = (format) => (gl) => gl.texStorage2D(gl.TEXTURE_2D, 1, gl[format], 2, 2);
  for (const [spoil, why] of [
    [(gl) => gl.bindTexture(gl.TEXTURE_2D, null), 'no texture is bound'],
    [() => {}, 'no pixels at level 0'],
    [
      (gl) => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 2, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, null),
      'generateMipmap',
    ],
    [stored('RGBA32F'), 'OES_texture_float_linear'],
    [stored('RGBA8UI'), 'RGBA8UI, which needs NEAREST'],
    [stored('DEPTH_COMPONENT16'), 'TEXTURE_COMPARE_MODE'],
  ]) {
    const gl = await contextFor(t);
    console.warn.mock.resetCalls();
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    spoil(gl);
    usePass(gl, 'texture(a, vec2(0.5))');
    draw(gl);
    draw(gl);
    assert.deepEqual([pixelAt(gl), gl.getError()], [[0, 0, 0, 255], gl.NO_ERROR]);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    stored('RGBA8')(gl);
    draw(gl);
    assert.equal(console.warn.mock.callCount(), 1);
    assert.match(lastWarning(), new RegExp(`a reads black: the TEXTURE_2D of unit 0 .*${why}`));
    const pixel = await gl.canvas.inspect(0, 0);
    assert.deepEqual(
      pixel.draws.map(({ incomplete }) => Boolean(incomplete)),
      [true, true, false],
    );
    assert.match(pixel.text({ draw: 2 }), new RegExp(`texture\\(a, .*\\n +a reads black: .*${why}`));
  }
});

test('a pixel that no primitive touched says what became of the draws since it was cleared', async (t) => {
  const gl = await contextFor(t);
  const missed = async () => (await gl.canvas.inspect(3, 0)).missed;
  draw(gl);
  assert.match(
    (await gl.canvas.inspect(3, 0)).summary(),
    /1 draw failed with INVALID_OPERATION: no linked program/,
  );
  clearTo(gl, [0, 0, 1, 1]);
  useShaders(
    gl,
    'void main() { gl_Position = vec4(0, 0, 0, 1); }',
    'out vec4 color; void main() { color = vec4(1); }',
  );
  draw(gl);
  draw(gl);
  usePass(gl, 'vec4(1)');
  gl.drawArrays(gl.TRIANGLES, 0, 0);
  gl.scissor(0, 0, 1, 1);
  for (const state of [gl.RASTERIZER_DISCARD, gl.SCISSOR_TEST]) {
    gl.enable(state);
    draw(gl);
    gl.disable(state);
  }
  gl.viewport(0, 0, 2, 2);
  draw(gl);
  targetOf(gl, 4);
  draw(gl);
  assert.deepEqual(await missed(), [
    '2 draws had no primitive that covers it.',
    '1 draw had a count of 0.',
    '1 draw had RASTERIZER_DISCARD enabled.',
    '1 draw had it outside the scissor box (0, 0, 1, 1).',
    '1 draw had it outside the viewport (0, 0, 2, 2).',
    '1 draw went to another framebuffer.',
  ]);
  gl.canvas.width = 5;
  assert.deepEqual(await missed(), []);
});

test('the mistakes of a port from WebGL 1 name their cures', async (t) => {
  await assert.rejects(createCanvas(4, 4, { stencil: true }), /no option "stencil".*getContext/);
  const gl = await contextFor(t);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  const upload = (format, type, pixels = null) =>
    gl.texImage2D(gl.TEXTURE_2D, 0, format, 3, 3, 0, format, type, pixels);
  for (const [mistake, cure] of [
    [() => upload(gl.RGBA, gl.FLOAT), /internalformat RGBA32F/],
    [() => upload(gl.RGBA, 0x8d61), /has HALF_FLOAT/],
    [() => upload(gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT), /DEPTH_COMPONENT16/],
    [() => upload(gl.RGB, gl.UNSIGNED_BYTE, new Uint8Array(27)), /33 bytes.*UNPACK_ALIGNMENT.*27/],
    [() => gl.readPixels(0, 0, 2, 2, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)), /16 bytes.*room for 4/],
    [() => gl.uniform1f(gl.getUniformLocation(usePass(gl, fetched('a')), 'a'), 0), /sampler2D a/],
    [() => targetOf(gl, 4, { format: gl.RGBA32F }) && draw(gl), /RGBA32F.*EXT_color_buffer_float/],
  ]) {
    mistake();
    assert.match(lastWarning(), cure);
  }
});

test('a shader that starts with a byte-order mark does not compile, and its log says why', async (t) => {
  const gl = await contextFor(t);
  const shader = gl.createShader(gl.FRAGMENT_SHADER);
  for (const start of ['// \ufeff\n', '\ufeff']) {
    gl.shaderSource(shader, `${start}void main() {}`);
    gl.compileShader(shader);
    assert.equal(gl.getShaderParameter(shader, gl.COMPILE_STATUS), start !== '\ufeff');
  }
  assert.match(gl.getShaderInfoLog(shader), /^ERROR: 0:1: .*byte-order mark/);
});
