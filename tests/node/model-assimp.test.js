// Every OBJ, STL, PLY and glTF 2 file of Debian's assimp-testmodels, against assimp's own reading of it.
import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { createRenderer } from 'shadescope';
import { readModelFile } from '../../web/lib/models/folder.ts';
import { scratchFolder } from '../support/cli.js';

const root = '/usr/share/assimp/models';
const skip =
  (!existsSync(root) || spawnSync('assimp').error) && 'assimp-utils or assimp-testmodels is absent';

/** Files that are broken on purpose, or hold no surface. */
const refusals = [
  [/point|pond|testline|issue623|TestNoRootNode|PrimitiveMode_(0[0-37-9]|10)/, /no faces/],
  [/BoxWithInfinites/, /not three finite numbers/],
  [/IndexOutOfRange/, /out of range/],
  [/MissingBin/, /BoxTextured0\.bin/],
  [/RecursiveNodes/, /own ancestor/],
  [/sceneWrongType/, /scene "hello"/],
  [/badArray/, /no list of primitives/],
];

const box = { area: 6, bounds: { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] } };

/** Files that assimp gets wrong or gives up on, with the answer worked out from the file. */
const corrections = [
  // It finds no faces in UTF-16 text. The file is box.obj.
  [/box_UTF16BE/, box],
  // It ignores the skin, whose inverse bind matrices move the strip half a unit to the left.
  [/simple_skin/, { area: 2, bounds: { min: [-0.5, 0, 0], max: [0.5, 2, 0] } }],
  // It stops at a fault in a material or a name, which has no bearing on the shape.
  [/wrongTypes/, box],
  // It stops because there is a TEXCOORD_1 with no TEXCOORD_0. There are four unit squares, and one of side 2.
  [/texcoord_crash/, { area: 8, bounds: { min: [-1.2, -1.2, -0.0526], max: [1.2, 1.2, 0] } }],
];

/** Area and bounds of the triangles that assimp exports as OBJ, with every transform applied. */
function measureObj(text) {
  const rows = (keyword) =>
    text
      .split('\n')
      .filter((line) => line.startsWith(keyword))
      .map((line) => line.trim().split(/ +/).slice(1).map(parseFloat));
  const vertices = rows('v ');
  const bounds = { min: Array(3).fill(Infinity), max: Array(3).fill(-Infinity) };
  let area = 0;
  for (const face of rows('f ')) {
    const [a, b, c] = face.map((index) => vertices[index - 1]);
    const cross = (i, j) => (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
    area += Math.hypot(cross(1, 2), cross(2, 0), cross(0, 1)) / 2;
    bounds.min = bounds.min.map((least, i) => Math.min(least, a[i], b[i], c[i]));
    bounds.max = bounds.max.map((most, i) => Math.max(most, a[i], b[i], c[i]));
  }
  return { area, bounds };
}

function assertAgrees(actual, expected) {
  const report = JSON.stringify({ actual, expected });
  assert.ok(Math.abs(actual.area - expected.area) <= 1e-4 * expected.area, report);
  const size = Math.max(...expected.bounds.max.map((most, i) => most - expected.bounds.min[i]));
  for (const side of ['min', 'max']) {
    assert.ok(
      actual.bounds[side].every((x, i) => Math.abs(x - expected.bounds[side][i]) <= 1e-4 * size),
      report,
    );
  }
}

test("assimp's test models", { skip }, async (t) => {
  const renderer = await createRenderer({ threads: 1 });
  t.after(() => renderer.dispose());
  const exported = join(scratchFolder(t), 'out.obj');
  const paths = readdirSync(root, { recursive: true }).filter((path) =>
    /^(OBJ|STL|PLY|glTF2)\/.*\.(obj|stl|ply|gltf|glb)$/i.test(path),
  );
  assert.ok(paths.length > 50);

  for (const path of paths) {
    await t.test(path, async () => {
      const { bytes, options } = await readModelFile(join(root, path));
      const loading = renderer.loadModel(bytes, options);
      const [, message] = refusals.find(([pattern]) => pattern.test(path)) ?? [];
      if (message) return assert.rejects(loading, { name: 'ModelError', message });
      const { info } = await loading;
      const [, corrected] = corrections.find(([pattern]) => pattern.test(path)) ?? [];
      if (corrected) return assertAgrees(info, corrected);
      await promisify(execFile)('assimp', ['export', join(root, path), exported, '-fobjnomtl', '-tri']);
      assertAgrees(info, measureObj(readFileSync(exported, 'utf8')));
    });
  }
});
