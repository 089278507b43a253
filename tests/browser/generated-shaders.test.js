// Random shaders on the CPU, against WebGL2.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { createRenderer } from 'shadescope';
import { generateScene, seeds } from '../support/generator/index.js';
import { webglInChromium } from '../support/page-renderer.js';

const drawWithWebgl = await webglInChromium();
const renderer = await createRenderer({ threads: 1 });
after(() => renderer.dispose());

/** More than a GPU's sine is likely to be out by. */
const NUDGES = [5e-4, -5e-4, 1e-5, -1e-5];

/** Red and green are floats. Blue is a hash of integers, and alpha shows a discard: they must be the same. */
const agree = (a, b, at, tolerance) =>
  [tolerance, tolerance, 0, 0].every(
    (allowed, channel) => Math.abs(a[at + channel] - b[at + channel]) <= allowed,
  );

test('the CPU and WebGL2 agree wherever rounding cannot matter', async (t) => {
  const counts = { pixels: 0, compared: 0 };
  const wrong = [];
  for (const seed of seeds(30)) {
    const scene = generateScene(seed, { size: 3 });
    const draw = async (nudge) =>
      (await renderer.render({ ...scene, params: { ...scene.params, nudge } })).data;
    const [gpu, cpu, ...nudged] = await Promise.all([drawWithWebgl(scene), ...[0, ...NUDGES].map(draw)]);

    const offsets = Array.from({ length: cpu.length / 4 }, (_, pixel) => 4 * pixel);
    const steady = offsets.filter((at) => nudged.every((other) => agree(cpu, other, at, 4)));
    const differing = steady.filter((at) => !agree(cpu, gpu, at, 2));
    counts.pixels += offsets.length;
    counts.compared += steady.length;
    if (differing.length) wrong.push(`seed ${seed}: ${differing.length} pixels`);
  }
  t.diagnostic(`compared ${counts.compared} of ${counts.pixels} pixels`);
  assert.deepEqual(wrong, []);
  assert.ok(counts.compared > 0.8 * counts.pixels);
});
