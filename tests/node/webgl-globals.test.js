// A page's code, unchanged, in plain Node and over another library's DOM. tests/package tries Jest's realm.
import { parseHTML } from 'linkedom';
import * as ogl from 'ogl';
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createRenderer } from 'shadescope';
import { assertSnapshot } from 'shadescope/testing';
import { createCanvas, installGlobals } from 'shadescope/webgl';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import twgl from 'twgl.js';
import { listen } from '../../web/cli/site-server.ts';
import { scratchFolder } from '../support/cli.js';
import { tileAt, writeClientFiles } from '../support/client-files.js';
import { makeImage } from '../support/png.js';

const TILES = makeImage(32, 32, (x, y) => [...tileAt(x, y), 255]);

async function install(t, options) {
  const root = await writeClientFiles(scratchFolder(t));
  const globals = await installGlobals({ root, threads: 1, ...options });
  t.after(globals.uninstall);
  return { root, ...globals };
}

/** As an application starts: it waits for nothing, and gives nothing back. */
function startPage() {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(32, 32);
  document.body.appendChild(renderer.domElement);
  const scene = new THREE.Scene();
  scene.background = new THREE.TextureLoader().load('/tiles.png');
  scene.background.colorSpace = THREE.SRGBColorSpace;
  renderer.setAnimationLoop(() => renderer.render(scene, new THREE.PerspectiveCamera()));
}

async function assertPageDraws({ idle, frame }) {
  startPage();
  await idle();
  frame();
  const canvas = document.querySelector('canvas');
  assert.equal(canvas.getContext('webgl2').canvas, canvas);
  assert.deepEqual(canvas.toImage(), TILES);
  return canvas;
}

test('a page draws its picture in plain Node, and its canvas outlasts the globals', async (t) => {
  const globals = await install(t, { animate: false });
  const canvas = await assertPageDraws(globals);
  globals.uninstall();
  assert.deepEqual(canvas.toImage(), TILES);
});

test("a page draws in another library's document, which is kept and then left as it was", async (t) => {
  const dom = parseHTML('<html><body></body></html>');
  const names = ['document', 'HTMLElement', 'HTMLCanvasElement', 'HTMLImageElement', 'Image', 'Event'];
  const { Event: nodeEvent } = globalThis;
  for (const name of names) globalThis[name] = dom[name];
  t.after(() => {
    for (const name of names) delete globalThis[name];
    globalThis.Event = nodeEvent;
  });
  const members = () =>
    [HTMLCanvasElement, HTMLImageElement].map(({ prototype }) => Object.getOwnPropertyDescriptors(prototype));
  const before = members();
  const globals = await install(t, { animate: false });
  assert.equal((await assertPageDraws(globals)).parentNode, dom.document.body);
  globals.uninstall();
  assert.equal(document.querySelector('canvas'), null, "the next page must not find this one's");
  assert.deepEqual(members(), before);
});

test('a canvas from createCanvas takes controls with no globals, and can join a page', async (t) => {
  const [canvas, camera] = [await createCanvas(8, 8), new THREE.PerspectiveCamera().translateZ(4)];
  const controls = new OrbitControls(camera, canvas);
  canvas.dispatchEvent(Object.assign(new Event('wheel'), { deltaY: 100 }));
  assert.ok(camera.position.z > 4.1);
  controls.dispose();
  await install(t);
  document.body.appendChild(canvas);
  assert.equal(document.querySelector('canvas'), canvas);
});

test("OGL's and twgl's loaders find their files", async (t) => {
  const { idle } = await install(t);
  const { gl } = new ogl.Renderer();
  const texture = ogl.TextureLoader.load(gl, { src: 'tiles.png' });
  const { images } = await ogl.GLTFLoader.load(gl, 'crate.glb');
  const errors = [];
  twgl.createTexture(gl, { src: 'tiles.png' }, (error) => errors.push(error));
  await idle();
  assert.deepEqual([texture.image.data, images[0].data, errors], [TILES.data, TILES.data, [null]]);
});

test('uninstall puts back every global, and only one set is installed at a time', async (t) => {
  const all = () =>
    Object.getOwnPropertyNames(globalThis)
      .sort()
      .map((name) => [name, globalThis[name]]);
  // Reading some of Node's globals defines others.
  all();
  const before = all();
  const { uninstall } = await install(t);
  await assert.rejects(installGlobals(), /installed already/);
  uninstall();
  assert.deepEqual(
    all().filter(([name, value], i) => name !== before[i]?.[0] || !Object.is(value, before[i][1])),
    [],
  );
});

test('addresses lead from the root, and others are still fetched', async (t) => {
  const { root } = await install(t);
  const path = join(root, 'crate.gltf');
  for (const address of [
    'crate.gltf',
    './crate.gltf?v=2',
    '/crate.gltf',
    'crate.glb',
    path,
    pathToFileURL(path).href,
  ]) {
    const { scene } = await new GLTFLoader().loadAsync(address);
    assert.deepEqual(scene.children[0].material.map.image.data, TILES.data, address);
  }
  assert.equal((await fetch('none.bin')).status, 404);
  const { server, url } = await listen((request, response) => response.end(request.url), 0);
  t.after(() => server.close().closeAllConnections());
  assert.equal(await new THREE.FileLoader().loadAsync(`${url}served`), '/served');
});

test('no file is read outside the root and the folders, whatever a model names', async (t) => {
  const outside = await writeClientFiles(scratchFolder(t));
  const [root, buffer] = [join(outside, 'crate'), join(outside, 'crate.bin')];
  const json = { ...JSON.parse(readFileSync(join(outside, 'crate.gltf'), 'utf8')), materials: [{}] };
  const warn = t.mock.method(console, 'warn', () => {});
  mkdirSync(root);
  symlinkSync(buffer, join(root, 'link.bin'));
  for (const folders of [[], [pathToFileURL(outside)]]) {
    const { uninstall } = await install(t, { root, folders });
    for (const uri of ['../crate.bin', '/../crate.bin', buffer, pathToFileURL(buffer).href, 'link.bin']) {
      json.buffers[0].uri = uri;
      const load = new GLTFLoader().parseAsync(JSON.stringify(json), '');
      if (folders.length > 0) assert.equal((await load).scene.children[0].geometry.index.count, 36);
      else await assert.rejects(load, /Failed to load buffer/, uri);
    }
    uninstall();
  }
  const refusals = warn.mock.calls.filter((call) =>
    /crate\.bin is not read.*folders/.test(call.arguments[0]),
  );
  assert.equal(refusals.length, 5);
});

test("a label is drawn on an element with another library's 2D context", async (t) => {
  function canvas2d(width, height) {
    const context = { getImageData: (x, y, across, down) => makeImage(across, down, () => context.color) };
    return { width, height, getContext: () => context };
  }
  await install(t, { canvas2d });
  const label = document.createElement('canvas');
  label.getContext('2d').color = [10, 120, 250, 255];
  label.width = 7;
  const renderer = new THREE.WebGLRenderer();
  const background = Object.assign(new THREE.CanvasTexture(label), { colorSpace: THREE.SRGBColorSpace });
  renderer.render(Object.assign(new THREE.Scene(), { background }), new THREE.PerspectiveCamera());
  assert.deepEqual([...renderer.domElement.toImage().data.subarray(0, 4)], [10, 120, 250, 255]);
  assert.deepEqual([label.width, label.height, label.getContext('webgl2')], [7, 150, null]);
  renderer.dispose();
});

test('idle waits for a model, its buffer and its pictures', async (t) => {
  const { idle } = await install(t);
  const loaded = [];
  for (const name of ['crate.gltf', 'crate.glb']) new GLTFLoader().load(name, () => loaded.push(name));
  await idle();
  assert.equal(loaded.length, 2);
});

test('a missing picture is named, in its event and on the console', async (t) => {
  await install(t);
  const warn = t.mock.method(console, 'warn', () => {});
  const message = /none\.png: there is no such file/;
  await assert.rejects(new THREE.TextureLoader().loadAsync('none.png'), { type: 'error', message });
  assert.match(warn.mock.calls[0].arguments[0], message);
});

test('createImageBitmap crops, flips and premultiplies', async (t) => {
  await install(t);
  const source = new ImageData(
    Uint8ClampedArray.of(1, 2, 3, 255, 200, 100, 50, 51, 7, 8, 9, 255, 4, 5, 6, 255),
    2,
  );
  const flipped = await createImageBitmap(source, 1, 0, 2, 2, { imageOrientation: 'flipY' });
  assert.deepEqual([...flipped.data], [4, 5, 6, 255, 0, 0, 0, 0, 40, 20, 10, 51, 0, 0, 0, 0]);
  assert.deepEqual((await createImageBitmap(source, { premultiplyAlpha: 'none' })).data, source.data);
  await assert.rejects(createImageBitmap(source, { resizeWidth: 1 }), /createImageBitmap: resizing/);
});

test('frames are a sixtieth of a second apart, and can be cancelled', async (t) => {
  const { frame } = await install(t);
  const times = [await new Promise(requestAnimationFrame), await new Promise(requestAnimationFrame)];
  cancelAnimationFrame(requestAnimationFrame(() => times.push('cancelled')));
  requestAnimationFrame((time) => times.push(time));
  frame(500);
  assert.deepEqual(times, [1000 / 60, 2000 / 60, 500]);
});

test("three.js's timer keeps the frames' time", async (t) => {
  const { frame } = await install(t, { animate: false });
  const timer = new THREE.Timer();
  for (const isGiven of [true, false]) {
    requestAnimationFrame((time) => timer.update(isGiven ? time : undefined));
    frame();
    assert.ok(Math.abs(timer.getDelta() - 1 / 60) < 1e-9);
  }
  assert.equal(performance.mark('other members work').name, 'other members work');
});

test('a canvas takes a share of the window, and a drag on it reaches the controls and the window', async (t) => {
  await install(t);
  const canvas = document.body.appendChild(document.createElement('canvas'));
  Object.assign(canvas.style, { width: '50%', height: '100vh' });
  assert.deepEqual([canvas.clientWidth, canvas.offsetHeight], [512, 768]);
  const [camera, targets] = [new THREE.PerspectiveCamera().translateZ(4), []];
  new OrbitControls(camera, canvas);
  window.addEventListener('pointerup', ({ target }) => targets.push(target));
  for (const [type, clientX] of Object.entries({ pointerdown: 0, pointermove: 192, pointerup: 192 }))
    canvas.dispatchEvent(
      Object.assign(new Event(type, { bubbles: true }), { button: 0, pointerId: 1, clientX, clientY: 0 }),
    );
  // A drag by the canvas's height is a whole turn.
  assert.ok(Math.abs(camera.position.x + 4) < 1e-6);
  assert.deepEqual(targets, [canvas]);
});

test('a misspelt option and a missing folder are refused', async () => {
  await assert.rejects(installGlobals({ animated: false }), /no option "animated"/);
  await assert.rejects(installGlobals({ root: 'pubilc' }), /no folder .*pubilc/);
});

test('each frame starts with a clear canvas, unless that is preserved', async (t) => {
  const { frame } = await install(t, { animate: false });
  for (const preserveDrawingBuffer of [false, true]) {
    const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 1 });
    const gl = canvas.getContext('webgl2', { preserveDrawingBuffer });
    gl.enable(gl.SCISSOR_TEST);
    gl.clearColor(0, 0, 0, 1);
    for (const x of [0, 1]) {
      gl.scissor(x, 0, 1, 1);
      requestAnimationFrame(() => gl.clear(gl.COLOR_BUFFER_BIT));
      frame();
    }
    frame();
    assert.deepEqual([...canvas.toImage().data], [0, 0, 0, preserveDrawingBuffer ? 255 : 0, 0, 0, 0, 255]);
  }
});

test("the rest of Shadescope is not misled by the page's globals", async (t) => {
  await install(t);
  const renderer = await createRenderer({ threads: 2 });
  t.after(() => renderer.dispose());
  const { data } = await renderer.render({ model: 'cube', width: 8, height: 8 });
  assert.ok(new Set(data).size > 2);
});

test('a snapshot that fails says what the page was still waiting for', async (t) => {
  const { root, idle, frame } = await install(t, { animate: false });
  const failure = () =>
    assertSnapshot(document.querySelector('canvas'), join(root, 'none.png'), { update: false }).catch(
      ({ message }) => message,
    );
  startPage();
  assert.match(await failure(), /page\.idle\(\)[^]*page\.frame\(\)/);
  await idle();
  frame();
  assert.doesNotMatch(await failure(), /page\.(idle|frame)/);
});
