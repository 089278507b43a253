// Folders depend one way only: each may use those in the rows above its own, and no others.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { listFiles } from '../../tools/system.ts';
import { projectPath } from '../support/shared.js';

const C_LAYERS = [
  ['src/shadescope.h'],
  ['src/base/'],
  ['src/texture/'],
  ['src/ir/', 'src/mesh/'],
  ['src/glsl/', 'src/frame/'],
  ['src/shaderlab/'],
  ['src/scene/'],
  ['src/raster/', 'src/webgl/'],
  ['src/inspect/'],
  ['src/api/'],
  ['src/context/'],
  ['src/wasm/'],
];
const NODE_LAYERS = [
  ['package.json', 'shaders/'],
  ['web/lib/'],
  ['web/node/'],
  ['web/webgl/'],
  ['web/testing/'],
  ['web/cli/'],
];
const BROWSER_LAYERS = [['shaders/'], ['web/lib/'], ['web/elements/'], ['web/app/']];

const read = (path) => readFileSync(projectPath(path), 'utf8');
const matches = (path, pattern) => Array.from(read(path).matchAll(pattern), ([, name]) => name);

const includesOf = (path) =>
  matches(path, /^#include "(.*)"/gm)
    .flatMap((name) => [join(dirname(path), name), join('src', name)])
    .filter((target) => existsSync(projectPath(target)));

const importsOf = (path) =>
  matches(path, /(?:from|import) ?\(?'(\.[^']*)'/g).map((name) => join(dirname(path), name));

function breaches(layers, files, dependenciesOf) {
  const folderOf = (path) => layers.flat().find((folder) => path.startsWith(folder));
  const rowOf = (path) => layers.findIndex((row) => row.includes(folderOf(path)));
  const allowed = (from, to) => folderOf(to) && (folderOf(to) === folderOf(from) || rowOf(to) < rowOf(from));
  const edges = files.filter(folderOf).flatMap((from) => dependenciesOf(from).map((to) => [from, to]));
  assert.ok(edges.length > 0);
  return edges.filter(([from, to]) => !allowed(from, to)).map((edge) => edge.join(' uses '));
}

const cFiles = listFiles('src', /\.[ch]$/);
const webFiles = listFiles('web', /\/.*\/.*\.ts$/);

test('every source file is in a layer', () => {
  const folders = [C_LAYERS, NODE_LAYERS, BROWSER_LAYERS].flat(2);
  const strays = [...cFiles, ...webFiles].filter(
    (path) => !folders.some((folder) => path.startsWith(folder)),
  );
  assert.deepEqual(strays, []);
});

test('C includes go one way', () => assert.deepEqual(breaches(C_LAYERS, cFiles, includesOf), []));

test('TypeScript imports go one way', () => {
  assert.deepEqual(breaches(NODE_LAYERS, webFiles, importsOf), []);
  assert.deepEqual(breaches(BROWSER_LAYERS, webFiles, importsOf), []);
});

test("only src/wasm includes Emscripten's headers", () => {
  const others = cFiles.filter((path) => !path.startsWith('src/wasm/'));
  assert.deepEqual(
    others.filter((path) => read(path).includes('#include <emscripten')),
    [],
  );
});
