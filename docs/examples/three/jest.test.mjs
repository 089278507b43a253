// three.js is an ES module, for which Jest needs Node's flag. The first run makes the snapshot:
// SHADESCOPE_UPDATE=1 NODE_OPTIONS=--experimental-vm-modules npx jest jest.test
import { afterEach, beforeEach, test } from '@jest/globals';
import { assertSnapshot } from 'shadescope/testing';
import { createCanvas } from 'shadescope/webgl';
import { drawKnot } from './knot.mjs';

let canvas;
beforeEach(async () => {
  canvas = await createCanvas(160, 120);
});
afterEach(() => canvas.dispose());

test('the knot in orange', async () => {
  drawKnot(canvas, 'orange');
  await assertSnapshot(canvas, new URL('./snapshots/knot.png', import.meta.url));
});
