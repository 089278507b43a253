// The first run makes the snapshot: SHADESCOPE_UPDATE=1 npx vitest run vitest.test
import { assertSnapshot } from 'shadescope/testing';
import { createCanvas } from 'shadescope/webgl';
import { onTestFinished, test } from 'vitest';
import { drawKnot } from './knot.mjs';

test('the knot in orange', async () => {
  const canvas = await createCanvas(160, 120);
  onTestFinished(() => canvas.dispose());
  drawKnot(canvas, 'orange');
  await assertSnapshot(canvas, new URL('./snapshots/knot.png', import.meta.url));
});
