// canvas.inspect and assertSnapshot, on scenes of three.js.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import * as THREE from 'three';
import { AfterimagePass } from 'three/addons/postprocessing/AfterimagePass.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { FXAAPass } from 'three/addons/postprocessing/FXAAPass.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { assertSnapshot, readPng } from '../../dist/node/testing.js';
import { createCanvas } from '../../dist/node/webgl.js';
import { scratchFolder } from '../support/cli.js';
import { projectPath } from '../support/shared.js';
import { assertAverages, assertTraced, assertUnbroken, colorAt } from '../support/webgl-inspect.js';
import { pixelAt } from '../support/webgl.js';

const SIDE = 48;

/** A world of 4 by 4, so a unit is 12 pixels: a wall, a ball that shadows it, and a pane at the top right. */
async function stage(t, antialias = true) {
  const canvas = await createCanvas(SIDE, SIDE);
  t.after(() => canvas.dispose());
  const renderer = new THREE.WebGLRenderer({ canvas, antialias });
  renderer.shadowMap.enabled = true;
  const camera = new THREE.OrthographicCamera(-2, 2, 2, -2, -5, 5);
  const light = new THREE.DirectionalLight(0xffffff, 3);
  light.position.set(1, 0, 2);
  light.castShadow = true;
  light.shadow.mapSize.set(128, 128);
  const ball = new THREE.Mesh(
    new THREE.SphereGeometry(1, 16, 8),
    new THREE.MeshPhysicalMaterial({ name: 'ball', color: 0xcc3322, clearcoat: 1 }),
  );
  const wall = new THREE.Mesh(
    new THREE.PlaneGeometry(3.5, 3.5),
    new THREE.MeshLambertMaterial({ name: 'wall' }),
  );
  const pane = new THREE.Mesh(
    new THREE.PlaneGeometry(1.5, 1.5),
    new THREE.MeshBasicMaterial({ color: 0x00ff00, transparent: true, opacity: 0.5 }),
  );
  wall.position.z = -1.5;
  pane.position.set(1, 1, 2);
  pane.rotation.z = 0.3;
  ball.castShadow = wall.receiveShadow = true;
  const scene = new THREE.Scene().add(light, ball, wall, pane);
  scene.background = new THREE.Color(0x203040);
  return { canvas, renderer, scene, camera, ball, render: () => renderer.render(scene, camera) };
}

function composerFor({ renderer, scene, camera }, ...passes) {
  const target = new THREE.WebGLRenderTarget(SIDE, SIDE, { type: THREE.HalfFloatType, samples: 4 });
  const composer = new EffectComposer(renderer, target);
  for (const pass of [new RenderPass(scene, camera), ...passes]) composer.addPass(pass);
  return composer;
}

const nameOf = ({ program }) => program && (program.name ?? program.type);

test("a draw is known by its material, its number and its program, and its trace has the material's numbers", async (t) => {
  const { canvas, render, ball, renderer } = await stage(t);
  let number;
  ball.onAfterRender = () => (number = canvas.drawCount);
  render();
  const pixel = await canvas.inspect(29, 18);
  assert.deepEqual(pixel.draws.map(nameOf), [undefined, 'ball', 'wall', 'MeshBasicMaterial']);
  const [, draw] = pixel.draws;
  assert.deepEqual(
    [draw.number, draw.program.type, draw.count],
    [number, 'MeshPhysicalMaterial', ball.geometry.index.count],
  );
  assert.ok(
    renderer.info.programs.some(({ program, name }) => name === 'ball' && program === draw.program.object),
  );

  const { trace } = draw.fragments.find(({ frontFacing }) => frontFacing);
  const { values } = trace.steps.find(({ name }) => name === 'diffuseColor').value;
  ball.material.color.toArray().forEach((channel, i) => assert.ok(Math.abs(values[i] - channel) < 1e-6));
  const text = pixel.text({ draw: number });
  const [hint, first, last] = /RE_Direct_Physical\(\) .*steps: \[(\d+), (\d+)\]/.exec(text);
  assert.doesNotMatch(text, /D_GGX/, hint);
  assert.match(pixel.text({ draw: number, steps: [+first, +last] }), /D_GGX\(\)/);
});

test('a shadow is followed to the mesh that casts it', async (t) => {
  const { canvas, render, ball } = await stage(t);
  render();
  // The light's slope of a half puts the shadow's centre at x = −0.75, and this pixel is at −1.375.
  const { draw, fragment } = (await canvas.inspect(7, 24)).main;
  assert.equal(nameOf(draw), 'wall');
  const texel = await canvas.follow(fragment.trace.reads.find(({ sampler }) => /ShadowMap/.test(sampler)));
  assert.deepEqual([texel.width, texel.main.draw.program.type], [128, 'MeshDepthMaterial']);
  assert.equal(texel.main.draw.count, ball.geometry.index.count);
});

test("pixels along the diagonal have the picture's colour, with and without antialiasing", async (t) => {
  for (const antialias of [true, false]) {
    const { canvas, render, renderer } = await stage(t, antialias);
    render();
    const image = canvas.toImage();
    let traced = 0;
    for (let x = 0; x < SIDE; x += antialias ? 1 : 2) {
      const pixel = await canvas.inspect(x, SIDE - 1 - x);
      assert.deepEqual(pixel.color, colorAt(image, x, SIDE - 1 - x));
      assertAverages(pixel, pixelAt(renderer.getContext(), x, x), `${x}`);
      assertUnbroken(pixel, `${x}`);
      traced += assertTraced(pixel, `${x}`);
    }
    assert.ok(traced >= 21, 'the wall alone is 42 pixels wide');
    render();
    assert.deepEqual(canvas.toImage(), image);
  }
});

test('a pixel is followed through a composer to the mesh, past the bloom, a resolve and FXAA', async (t) => {
  const world = await stage(t);
  const { canvas, renderer } = world;
  const bloom = new UnrealBloomPass(new THREE.Vector2(SIDE, SIDE), 0.2, 0.4, 0.5);
  const composer = composerFor(world, bloom, new OutputPass(), new FXAAPass());
  composer.render();
  composer.render();
  const shown = async (x, y) => {
    const pixel = await canvas.inspect(x, y, { traces: false });
    for (let each = pixel; each; each = each.draws.findLast(({ from }) => from)?.from) assertUnbroken(each);
    return pixel.main.draw;
  };
  assert.equal(nameOf(await shown(20, 28)), 'ball');
  assert.equal(nameOf(await shown(8, 40)), 'wall');
  const pixel = await canvas.inspect(20, 28);
  assert.match(pixel.summary(), /FXAAShader[^]*OutputShader[^]*blitFramebuffer[^]*"ball"[^]*blended/);
  assert.equal(nameOf(pixel.writer.draw), 'FXAAShader');
  assert.match(pixel.text(), /ApplyFXAA[^]*material\.clearcoat = 1/);

  renderer.setRenderTarget(new THREE.WebGLRenderTarget(16, 16));
  world.render();
  const gl = renderer.getContext();
  const own = await canvas.inspect(7, 9, { target: gl.getParameter(gl.FRAMEBUFFER_BINDING) });
  assert.deepEqual([own.width, nameOf(own.main.draw), own.color], [16, 'ball', pixelAt(gl, 7, 6)]);
});

test('an effect that is run three times still leads to the mesh, and to the background', async (t) => {
  const world = await stage(t);
  composerFor(world, new FXAAPass(), new FXAAPass(), new FXAAPass(), new OutputPass()).render();
  const shown = async (x, y) => (await world.canvas.inspect(x, y, { traces: false })).main.draw;
  assert.deepEqual([nameOf(await shown(20, 28)), (await shown(0, 47)).call], ['ball', 'clear']);
});

test('an effect that keeps a trail leads to the mesh of the latest frame', async (t) => {
  const world = await stage(t);
  globalThis.window = { innerWidth: SIDE, innerHeight: SIDE };
  const trail = new AfterimagePass();
  delete globalThis.window;
  const composer = composerFor(world, trail, new OutputPass());
  let number;
  world.ball.onAfterRender = () => (number = world.canvas.drawCount);
  for (let frame = 0; frame < 3; frame++) composer.render();
  assert.equal((await world.canvas.inspect(20, 28, { traces: false })).main.draw.number, number);
});

test('a snapshot of a canvas is exact, and its failure names the draw behind the worst pixel', async (t) => {
  const path = join(scratchFolder(t), 'ball.png');
  const world = await stage(t);
  const { canvas, ball, scene } = world;
  const composer = composerFor(world, new OutputPass());
  const check = (update = false) => {
    composer.render();
    return assertSnapshot(canvas, path, { update });
  };
  await assert.rejects(check(), /is missing/);
  await check(true);
  await check();

  ball.material.color.r += 0.004;
  await assert.rejects(check(), ({ message }) => {
    const [, place] = /The largest difference is 1, at (\d+,\d+)/.exec(message);
    assert.match(message, new RegExp(`Pixel ${place} of the canvas is .*\\n[^]*MeshPhysicalMaterial "ball"`));
    return true;
  });
  ball.material.color.set(0x0000ff);
  await assert.rejects(
    check(),
    /written by draw \d+, .*OutputShader.* Looking through .* it shows draw \d+, MeshPhysicalMaterial "ball", drawElements.*: triangle \d+\./,
  );

  scene.background = new THREE.Color(0);
  for (const child of scene.children) child.visible = child === ball;
  await assert.rejects(
    check(true),
    /all one colour\.\nPixel 24,24 .* it shows draw \d+, MeshPhysicalMaterial "ball"/,
  );
});

test('a canvas of one colour is a snapshot only where primitives fill it, and not with black', async (t) => {
  const path = join(scratchFolder(t), 'plain.png');
  const { canvas, renderer, camera } = await stage(t);
  function check(side, color, background) {
    const plane = new THREE.Mesh(new THREE.PlaneGeometry(side, side), new THREE.MeshBasicMaterial({ color }));
    const scene = Object.assign(new THREE.Scene().add(plane), { background: new THREE.Color(background) });
    composerFor({ renderer, scene, camera }, new OutputPass()).render();
    return assertSnapshot(canvas, path, { update: true });
  }
  await check(4, 'red', 'blue');
  await assert.rejects(check(0, 'red', 'blue'), /all one colour/);
  await assert.rejects(check(2, 'blue', 'blue'), /all one colour/);
  await assert.rejects(check(4, 'black', 'blue'), /all one colour/);
  assert.deepEqual(colorAt(readPng(path), 0, 0), [255, 0, 0, 255]);
  for (const mistake of [null, renderer, renderer.getContext(), canvas.toBuffer()])
    await assert.rejects(assertSnapshot(mistake, path), /takes a scene, an image, or a canvas/);
});

test('a draw that writes no colour is not said to be drawn', async (t) => {
  const { canvas, render, ball } = await stage(t);
  ball.material.colorWrite = false;
  render();
  assert.match(
    (await canvas.inspect(20, 28)).summary(),
    /shows draw \d+, clear[^]*"ball".*its colour masked/,
  );
});

test('shadescope/testing does not load the context', () => {
  const script = `require(${JSON.stringify(projectPath('dist/node/testing.cjs'))});
    const files = Object.keys(require.cache);
    console.log(files.length > 0, files.some((file) => /ss_context_/.test(require('fs').readFileSync(file, 'utf8'))));`;
  assert.equal(
    execFileSync(process.execPath, ['-e', script], { encoding: 'utf8', env: {} }).trim(),
    'true false',
  );
});
