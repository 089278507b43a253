// What must hold of any pixel that a canvas inspects.
import assert from 'node:assert/strict';

export const colorAt = ({ width, data }, x, y) => [
  ...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1)),
];

/** Each fragment starts from what the one before left, and the last leaves the pixel's samples. */
export function assertUnbroken(pixel, where) {
  let colors = [];
  for (const { after, fragments } of pixel.draws) {
    // It tells of the first sample, and after a masked clear the others may differ.
    if (after?.color) colors = [after.color];
    for (const { sample, color } of fragments.flatMap(({ outcomes }) => outcomes)) {
      if (!color) continue;
      if (colors[sample]) assert.deepEqual(color.before, colors[sample], where);
      colors[sample] = color.after;
    }
  }
  colors.forEach((color, sample) => assert.deepEqual(pixel.samples[sample].color, color, where));
}

/** The samples come from a replay, and `stored` from the picture that was drawn. Halves have 11 bits. */
export function assertAverages({ samples, format }, stored, where) {
  stored.forEach((channel, i) => {
    const mean = samples.reduce((sum, { color }) => sum + color[i], 0) / samples.length;
    const slack = samples.length === 1 ? 0 : format === 'float' ? Math.abs(mean) / 1024 + 1e-7 : 0.5;
    assert.ok(
      Math.abs(mean - channel) <= slack,
      `${where}: channel ${i} is ${channel}, but its samples give ${mean}`,
    );
  });
}

/** An unblended fragment's trace ends in the very bytes that it wrote. Gives how many were checked. */
export function assertTraced({ draws, format }, where) {
  let count = 0;
  for (const { trace, outcomes } of draws.flatMap(({ fragments }) => fragments)) {
    assert.ok(trace, where);
    const written = outcomes.find(({ color }) => color && !color.blend && !color.mask.includes(false));
    if (!written || format !== 'rgba8') continue;
    assert.deepEqual(trace.output.bytes.slice(0, 3), written.color.after.slice(0, 3), where);
    count++;
  }
  return count;
}
