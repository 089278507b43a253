// Jest runs this in a realm of its own, whose arrays and buffers are not instances of Node's.
import { expect, test } from '@jest/globals';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

// As in its jsdom environment.
for (const name of [
  'TextDecoder',
  'TextEncoder',
  'fetch',
  'Request',
  'Response',
  'Headers',
  'ReadableStream',
  'setImmediate',
])
  delete globalThis[name];
const { installGlobals, loadGltf, loadImage } = await import('shadescope/webgl');

function draw({ scene }) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(48, 48);
  scene.add(new THREE.AmbientLight(0xffffff, 2));
  renderer.render(scene, new THREE.PerspectiveCamera().translateZ(3));
  return renderer.domElement.toImage();
}

test("three.js's own loaders give what ours do", async () => {
  const globals = await installGlobals();
  try {
    const expected = draw(await loadGltf('crate.gltf', new GLTFLoader(), THREE));
    expect(new Set(expected.data).size).toBeGreaterThan(100);
    for (const name of ['crate.glb', 'crate.gltf'])
      expect(draw(await new GLTFLoader().loadAsync(name))).toEqual(expected);
    const { image } = await new THREE.TextureLoader().loadAsync('/lossy.webp');
    expect(image.data).toEqual((await loadImage('lossy.webp')).data);
  } finally {
    globals.uninstall();
  }
});
