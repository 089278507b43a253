// Pictures and glTF files for three.js, with no global changed.
import assert from 'node:assert/strict';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { loadGltf, loadImage } from 'shadescope/webgl';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { scratchFolder } from '../support/cli.js';
import { tileAt, writeClientFiles } from '../support/client-files.js';
import { compressedCube } from '../support/models.js';
import { makeImage, makePng } from '../support/png.js';

const TILES = { ...makeImage(32, 32, (x, y) => [...tileAt(x, y), 255]), colorSpace: 'srgb' };
const globalNames = Object.getOwnPropertyNames(globalThis);

async function files(t) {
  const folder = await writeClientFiles(scratchFolder(t));
  return (name) => join(folder, name);
}

const meshIn = async (file, loader = new GLTFLoader()) =>
  (await loadGltf(file, loader, THREE)).scene.getObjectByProperty('isMesh', true);

test('loadImage takes a path, a URL, or bytes of any realm', async (t) => {
  const path = (await files(t))('tiles.png');
  const bytes = readFileSync(path);
  const foreign = runInNewContext('Uint8Array.from(bytes)', { bytes });
  for (const source of [path, pathToFileURL(path), pathToFileURL(path).href, bytes, foreign, foreign.buffer])
    assert.deepEqual(await loadImage(source), TILES);
});

test('loadImage keeps the colour of clear pixels', async () => {
  const png = makePng({ width: 2, height: 1, colorType: 6, depth: 8, pixel: (x) => [200, 100, 50, x] });
  assert.deepEqual([...(await loadImage(png)).data], [200, 100, 50, 0, 200, 100, 50, 1]);
});

test('loadImage names what it cannot read', async (t) => {
  const file = await files(t);
  writeFileSync(file('cut.png'), readFileSync(file('tiles.png')).subarray(0, 100));
  writeFileSync(file('huge.png'), makePng({ width: 20000, height: 20000, colorType: 2, depth: 8 }));
  await assert.rejects(loadImage(file('none.png')), /none\.png: there is no such picture/);
  await assert.rejects(loadImage(file('cut.png')), /cut\.png: the file is cut short/);
  await assert.rejects(loadImage(file('huge.png')), /huge\.png: .* past the limit of 16384/);
  await assert.rejects(loadImage(file('sky.hdr')), /sky\.hdr: .*HDRLoader/);
  await assert.rejects(loadImage('blob:picture'), /is not a file/);
});

test('loadGltf reads a .glb and a .gltf with their pictures, at once on one loader', async (t) => {
  const [file, loader] = [await files(t), new GLTFLoader()];
  const plugins = [...loader.pluginCallbacks];
  const meshes = await Promise.all(
    [file('crate.glb'), pathToFileURL(file('crate.gltf'))].map((one) => meshIn(one, loader)),
  );
  for (const { geometry, material } of meshes) {
    assert.deepEqual([geometry.index.count, geometry.attributes.position.getX(0)], [36, Math.fround(0.7)]);
    assert.deepEqual(material.map.image, TILES);
    assert.deepEqual(material.emissiveMap.image, await loadImage(file('baseline.jpg')));
    assert.deepEqual([material.map.flipY, material.map.colorSpace], [false, THREE.SRGBColorSpace]);
  }
  assert.deepEqual(loader.pluginCallbacks, plugins);
});

test('loadGltf reads a file with a byte order mark, whose picture has another case', async (t) => {
  const file = await files(t);
  writeFileSync(file('crate.gltf'), `\ufeff${readFileSync(file('crate.gltf'))}`);
  renameSync(file('baseColor.png'), file('BASECOLOR.PNG'));
  assert.deepEqual((await meshIn(file('crate.gltf'))).material.map.image, TILES);
});

for (const method of ['draco', 'meshopt']) {
  test(`loadGltf unpacks ${method}`, async (t) => {
    const folder = scratchFolder(t, { 'cube.glb': await compressedCube(method) });
    const { index, attributes } = (await meshIn(join(folder, 'cube.glb'))).geometry;
    const corner = (at) => new THREE.Vector3().fromBufferAttribute(attributes.position, index.getX(at));
    let volume = 0;
    for (let at = 0; at < index.count; at += 3)
      volume += corner(at).dot(corner(at + 1).cross(corner(at + 2))) / 6;
    assert.ok(Math.abs(volume - 1) < 1e-3, `The unit cube's volume is ${volume}.`);
  });
}

test('loadGltf fails for a missing file, where three.js would leave a picture out', async (t) => {
  const file = await files(t);
  rmSync(file('emissive.jpg'));
  await assert.rejects(meshIn(file('crate.gltf')), /crate\.gltf: .*"emissive\.jpg" is missing/);
  rmSync(file('crate.bin'));
  await assert.rejects(meshIn(file('crate.gltf')), /crate\.gltf: .*"crate\.bin", which is missing/);
  await assert.rejects(meshIn(readFileSync(file('crate.glb'))), /: Give a path .*Uint8Array\]\.$/);
  writeFileSync(file('crate.glb'), 'version https://git-lfs.github.com/spec/v1\n');
  await assert.rejects(meshIn(file('crate.glb')), /crate\.glb: it is a Git LFS pointer/);
  await assert.rejects(meshIn(file('none.glb')), /none\.glb: there is no such model/);
  await assert.rejects(loadGltf(file('crate.glb'), new GLTFLoader()), /new GLTFLoader\(\), THREE/);
});

test('none of that added a global', () =>
  assert.deepEqual(Object.getOwnPropertyNames(globalThis), globalNames));
