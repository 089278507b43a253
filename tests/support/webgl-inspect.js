// What the tests of canvas.inspect share.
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

export const results = ({ draws }) =>
  draws.flatMap(({ fragments }) => fragments.map(({ outcomes }) => outcomes[0].result));

export function clearTo(gl, color, bits = gl.COLOR_BUFFER_BIT) {
  gl.clearColor(...color);
  gl.clear(bits);
}

/** A framebuffer with so many textures, which is left bound. */
export function targetOf(gl, side, { format = gl.RGBA8, count = 1, levels = 1 } = {}) {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const textures = Array.from({ length: count }, (_, i) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, levels, format, side, side);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + i, gl.TEXTURE_2D, texture, 0);
    return texture;
  });
  gl.drawBuffers(textures.map((_, i) => gl.COLOR_ATTACHMENT0 + i));
  return { framebuffer, textures, texture: textures[0] };
}
