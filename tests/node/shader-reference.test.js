import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { createRenderer, shaderNames } from 'shadescope';
import { loadMesh, ringMesh } from '../support/reference/mesh.js';
import { otherParams, pose } from '../support/reference/poses.js';
import { rayCaster } from '../support/reference/raycast.js';
import { references, referenceShader } from '../support/reference/shading.js';

const renderer = await createRenderer({ threads: 1 });
after(() => renderer.dispose());
const mesh = ringMesh();
const model = await loadMesh(renderer, mesh);

// The rasterizer snaps vertices to 1/256 of a pixel, so a pixel may show any point that close to its centre.
const SNAP = 1 / 256;
const NEAR_CENTRE = [-SNAP, SNAP].flatMap((dx) => [-SNAP, SNAP].map((dy) => [0.5 + dx, 0.5 + dy]));

function castPixels(scene) {
  const cast = rayCaster(mesh, scene);
  return Array.from({ length: scene.width * scene.height }, (_, index) => {
    const [x, y] = [index % scene.width, Math.floor(index / scene.width)];
    return { x, y, hits: NEAR_CENTRE.map(([dx, dy]) => cast(x + dx, y + dy)) };
  });
}

async function assertMatches(name, scene, pixels) {
  const { data } = await renderer.render(scene);
  const shade = referenceShader(name, await renderer.resolve(scene));
  let compared = 0;
  for (const [index, { x, y, hits }] of pixels.entries()) {
    const actual = data.subarray(4 * index, 4 * index + 4);
    if (hits.every((hit) => !hit)) assert.equal(actual[3], 0, `(${x}, ${y}) is background`);
    const colors = hits.map((hit) => hit && shade(hit));
    if (colors.includes(null)) continue;
    compared++;
    assert.equal(actual[3], 255, `(${x}, ${y}) is covered`);
    for (const channel of [0, 1, 2]) {
      const expected = colors.map((color) => color[channel]);
      // Half a level is rounding; a tenth more allows for single precision.
      const inRange =
        actual[channel] >= Math.min(...expected) - 0.6 && actual[channel] <= Math.max(...expected) + 0.6;
      if (!inRange) assert.fail(`(${x}, ${y}) is ${actual}, and the reference is ${colors[0]}`);
    }
  }
  assert.ok(compared > pixels.length / 5, `only ${compared} pixels were compared`);
}

test('every library shader has a reference', () => {
  assert.deepEqual(Object.keys(references).sort(), [...shaderNames].sort());
});

for (const axes of ['unity', 'opengl']) {
  describe(`whole pictures match a ray cast, in ${axes} axes`, () => {
    const pixels = castPixels(pose(axes));
    for (const shader of shaderNames) {
      for (const colorSpace of ['gamma', 'linear']) {
        test(`${shader}, ${colorSpace}`, async () => {
          const scene = { ...pose(axes), shader, model, colorSpace };
          const names = (await renderer.describe(shader)).params.map(({ name }) => name);
          await assertMatches(shader, scene, pixels);
          await assertMatches(shader, { ...scene, params: otherParams(names, axes) }, pixels);
        });
      }
    }
  });
}

test('a mirroring scale keeps the outside of the model, lit from the same side', async () => {
  const base = pose('unity');
  const mirrored = { ...base, transform: { ...base.transform, scale: [-1.3, 0.8, 1.7] } };
  const pixels = castPixels(mirrored);
  for (const shader of ['hemisphere', 'lambert', 'flat']) {
    await assertMatches(shader, { ...mirrored, shader, model }, pixels);
  }
});
