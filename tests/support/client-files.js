// The files that the scenes of ./clients load.
import { Document, NodeIO } from '@gltf-transform/core';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BoxGeometry } from 'three';
import { testSky } from '../../tools/survey/three/sky.ts';
import { tiles } from './clients/stage.js';
import { makePng } from './png.js';
import { projectPath } from './shared.js';

/** A box with a colour map and an emissive one. */
function crate(colors, glow) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, { array }) =>
    document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const texture = (bytes, type, name) =>
    document.createTexture().setURI(name).setImage(bytes).setMimeType(type);
  const { attributes, index } = new BoxGeometry(1.4, 1.4, 1.4);
  const material = document
    .createMaterial()
    .setMetallicFactor(0)
    .setBaseColorTexture(texture(colors, 'image/png', 'baseColor.png'))
    .setEmissiveTexture(texture(glow, 'image/jpeg', 'emissive.jpg'))
    .setEmissiveFactor([0.2, 0.2, 0.2]);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', attributes.position))
    .setAttribute('NORMAL', accessor('VEC3', attributes.normal))
    .setAttribute('TEXCOORD_0', accessor('VEC2', attributes.uv))
    .setIndices(accessor('SCALAR', index))
    .setMaterial(material);
  document
    .createScene()
    .addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  return document;
}

/** The colour of a pixel of tiles.png, which is 32 pixels square. */
export const tileAt = (x, y) => tiles(x / 32, y / 32).map((channel) => Math.round(255 * channel));

/** crate.gltf gets crate.bin, baseColor.png and emissive.jpg beside it. */
export async function writeClientFiles(folder) {
  cpSync(projectPath('tests/fixtures/pictures'), folder, { recursive: true });
  const png = makePng({ width: 32, height: 32, colorType: 2, depth: 8, pixel: tileAt });
  writeFileSync(join(folder, 'tiles.png'), png);
  writeFileSync(join(folder, 'sky.hdr'), testSky(64));
  const model = crate(png, readFileSync(join(folder, 'baseline.jpg')));
  for (const name of ['crate.glb', 'crate.gltf']) await new NodeIO().write(join(folder, name), model);
  return folder;
}
