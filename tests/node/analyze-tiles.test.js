// Analysis and overlays work in tiles of 128×64 pixels, counted from the bottom left. No result may show where those meet.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PixelFlag, createRenderer } from 'shadescope';
import { HEADER } from '../support/fill.js';

const [one, two] = await Promise.all([1, 2].map((threads) => createRenderer({ threads })));
after(() => [one, two].forEach((renderer) => renderer.dispose()));

/** Rectangles `[left, bottom, right, top, w]` in pixels. Each instance after the first is out of sight. */
async function sceneOf(renderer, rectangles, [width, height], main = 'color = vec4(0.8);') {
  // Positions are centred and scaled, so each corner's place and w go in its texture coordinates.
  const corners = rectangles.flatMap(([left, bottom, right, top, w = 1]) =>
    [
      [left, bottom],
      [right, bottom],
      [right, top],
      [left, top],
    ].map(([x, y]) => `${x} ${y} ${w} ${x + 1024 * w} ${y}`),
  );
  const faces = rectangles.flatMap((_, i) => [1, 2].map((k) => `3 ${4 * i} ${4 * i + k} ${4 * i + k + 1}`));
  const ply = [
    `ply\nformat ascii 1.0\nelement vertex ${corners.length}`,
    ...['x', 'y', 'z', 's', 't'].map((name) => `property float ${name}`),
    `element face ${faces.length}\nproperty list uchar int vertex_indices\nend_header`,
    ...corners,
    ...faces,
  ].join('\n');
  const vertex = `${HEADER}in vec2 texCoord;
void main() {
  float w = floor(texCoord.x / 1024.0);
  vec2 place = 2.0 * (texCoord - vec2(1024.0 * w, 0)) / vec2(${width}, ${height}) - 1.0;
  gl_Position = vec4(place + 8.0 * float(gl_InstanceID), 0.1 * w, 1) * w;
}`;
  return {
    model: await renderer.loadModel(new TextEncoder().encode(`${ply}\n`)),
    shader: { vertex, fragment: `${HEADER}out vec4 color;\nvoid main() { ${main} }` },
    axes: 'opengl',
    twoSided: true,
    background: [0.5, 0.5, 0.5, 1],
    width,
    height,
  };
}

/** `of(x, y)` for each pixel, top row first, with y from the bottom. */
const eachPixel = ([width, height], of) =>
  Array.from({ length: width * height }, (_, at) => of(at % width, height - 1 - Math.floor(at / width)));

const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));

test('silhouettes and jumps in depth are edges on both sides, wherever tiles meet', async () => {
  for (const size of [
    [256, 128],
    [257, 129],
    [258, 130],
    [263, 135],
  ])
    for (const shift of [-1, 0, 1]) {
      const rectangles = [
        [100, 40, 128 + shift, 64 + shift, 1],
        [60, 20, 200, 100, 2],
        [255 + shift, 127 + shift, 300, 200, 1],
        [0, 64 + shift, 20, 128 + shift, 1],
      ];
      const shown = (x, y) => rectangles.findIndex(([l, b, r, t]) => x >= l && x < r && y >= b && y < t);
      const isInside = (x, y) => x >= 0 && x < size[0] && y >= 0 && y < size[1];
      const expected = eachPixel(size, (x, y) => {
        const own = shown(x, y);
        const isEdge = AROUND.some(([dx, dy]) => isInside(x + dx, y + dy) && shown(x + dx, y + dy) !== own);
        return (own < 0 ? 0 : PixelFlag.covered) | (isEdge ? PixelFlag.edge : 0);
      });
      const { flags } = await two.analyze({
        ...(await sceneOf(two, rectangles, size)),
        samples: shift ? 1 : 4,
      });
      assert.deepEqual(flags, Uint8Array.from(expected), `${size} ${shift}`);
    }
});

test('every covered pixel gets its values and the others zeros, in a new array or an old, on any thread', async () => {
  const size = [515, 200];
  const main =
    'if (int(gl_FragCoord.x + gl_FragCoord.y) % 23 < 2) discard; color = vec4(gl_FragCoord.xy, -1, 2);';
  const isCovered = (x, y) => y >= 3 && y < 190 && ((x >= 5 && x < 120) || x >= 270) && (x + y + 1) % 23 >= 2;
  const expected = Float32Array.from(
    eachPixel(size, (x, y) => (isCovered(x, y) ? [x + 0.5, y + 0.5, -1, 2] : [0, 0, 0, 0])).flat(),
  );
  for (const renderer of [one, two]) {
    const scene = await sceneOf(
      renderer,
      [
        [5, 3, 120, 190],
        [270, 3, 600, 190],
      ],
      size,
      main,
    );
    for (const values of [true, new Float32Array(expected.length).fill(7)])
      assert.deepEqual((await renderer.analyze(scene, { values })).values, expected);
  }
});

test('where there is no memory for the values, the call fails and the next one works', async (t) => {
  const scene = await sceneOf(two, [[5, 3, 500, 190]], [515, 200]);
  const expected = await two.analyze(scene);
  const construct = (Kind, args) => new Kind(...(args[0] === expected.values.length ? [-1] : args));
  const Real = Float32Array;
  t.after(() => (globalThis.Float32Array = Real));
  globalThis.Float32Array = new Proxy(Real, { construct });
  await assert.rejects(two.analyze(scene), /length|memory/);
  globalThis.Float32Array = Real;
  assert.deepEqual(await two.analyze(scene), expected);
});

test('the stripes of faults run on across tiles, over the same picture, with either count of samples', async () => {
  const size = [300, 150];
  const main =
    'color = vec4(gl_FragCoord.x < 140.0 ? 2.0 : 1.0, gl_FragCoord.y < 70.0 ? 0.0 : -1.0, 0.4, 1);';
  const over = (old, ink, isDark) =>
    old.map((byte, i) => Math.round(byte + (ink[i] - byte) * (isDark ? 0.85 : 0.2)));
  const expected = eachPixel(size, (x, y) => {
    if (x < 5 || y < 3 || x >= 297) return [128, 128, 128];
    const down = size[1] - 1 - y;
    const under = y < 70 ? [255, 0, 102] : over([255, 0, 102], [0, 140, 255], (size[0] + down - x) % 8 < 4);
    return x < 140 ? over(under, [255, 48, 32], (x + down) % 8 < 4) : under;
  });
  for (const samples of [1, 4]) {
    const scene = { ...(await sceneOf(two, [[5, 3, 297, 150]], size, main)), samples };
    const { data } = await two.render(scene, { overlays: ['negative', 'clipped'] });
    // A tie may round either way.
    const isWrong = (color, at) => color.some((byte, i) => Math.abs(data[4 * at + i] - byte) > 1);
    assert.equal(expected.findIndex(isWrong), -1, `${samples}`);
  }
});

const SIZE = [256, 128];
const squares = (side) =>
  eachPixel(
    SIZE.map((each) => each / side),
    (x, y) => [x, y, x + 1, y + 1].map((each) => each * side),
  );

test('the wireframe has ink within 1.05 pixels of its lines, in tiles with few triangles or very many', async () => {
  for (const side of [32, 4])
    for (const samples of [1, 4]) {
      const scene = { ...(await sceneOf(two, squares(side), SIZE, 'color = vec4(1);')), samples };
      const { data } = await two.render(scene, { overlays: ['wireframe'] });
      const expected = eachPixel(SIZE, (x, y) => {
        const [across, up] = [x, y].map((each) => (each % side) + 0.5);
        return Math.min(across, up, side - across, side - up, Math.abs(across - up) / Math.SQRT2) < 1.05;
      });
      assert.deepEqual(
        expected.map((_, at) => data[4 * at] < 255),
        expected,
        `${side} ${samples}`,
      );
    }
});

test('a million vertices that are out of sight change no line', async () => {
  const scene = await sceneOf(two, squares(8), SIZE);
  const options = { overlays: ['wireframe', 'normals'] };
  assert.deepEqual(
    await two.render({ ...scene, instances: 2000 }, options),
    await two.render(scene, options),
  );
});

test('a wireframe is refused, as the picture is, if its vertex shader never ends', async () => {
  const scene = await sceneOf(one, squares(4), SIZE);
  const vertex = scene.shader.vertex.replace(
    '  vec2 place',
    '  while (w > 0.0) w += texCoord.y;\n  vec2 place',
  );
  await assert.rejects(
    one.render({ ...scene, shader: { ...scene.shader, vertex } }, { overlays: ['wireframe'] }),
    /may never end/,
  );
});
