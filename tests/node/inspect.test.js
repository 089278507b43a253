// A trace must be the computation that made the pixel.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { createRenderer } from 'shadescope';
import { explainStep, formatValue } from '../../web/lib/explain.ts';
import { fillScene, quadAt } from '../support/fill.js';

const renderer = await createRenderer({ threads: 1 });
after(() => renderer.dispose());

function assertNear(actual, expected, tolerance = 1e-5) {
  assert.equal(actual.length, expected.length);
  assert.ok(
    expected.every((value, i) => Math.abs(value - actual[i]) <= tolerance),
    `${actual} is not ${expected}`,
  );
}
const blend = (weights, vectors) =>
  vectors[0].map((_, i) => vectors.reduce((sum, v, k) => sum + weights[k] * v[i], 0));
const valueOf = (pixel, name) => pixel.steps.findLast((step) => step.name === name).value.values;
const toFloats = (numbers) => numbers.map((number) => Math.fround(number));

const BUSY = `#version 300 es
precision highp float;
in vec3 worldNormal;
in vec3 worldPosition;
out vec4 fragColor;
float bands(float x) {
    for (int i = 0; i < 9; i++) if (float(i) > 9.0 * x) return float(i) / 9.0;
    return 1.0;
}
void main() {
    vec3 flatNormal = normalize(cross(dFdx(worldPosition), dFdy(worldPosition)));
    if (fract(4.0 * worldPosition.y) < 0.3) discard;
    fragColor = vec4(bands(abs(worldNormal.x)), abs(flatNormal.y), gl_FrontFacing, 1.0);
}`;

const SCENES = {
  'the default shader': { model: 'coarse-sphere' },
  'linear colour, with the camera cutting into the model': {
    model: 'cube',
    colorSpace: 'linear',
    twoSided: true,
    camera: { position: [0.2, 0.1, -0.45], target: [0.4, 0, 1], fov: 100 },
  },
  'calls, loops, derivatives and discard': {
    shader: { fragment: BUSY },
    model: 'coarse-sphere',
    twoSided: true,
  },
};

for (const [name, base] of Object.entries(SCENES)) {
  for (const samples of [1, 4]) {
    test(`every pixel's trace equals the picture: ${name}, ${samples} samples`, async () => {
      const scene = { ...base, samples, width: 21, height: 17, background: [0, 0, 1, 1] };
      const { data } = await renderer.render(scene);
      let traced = 0;
      for (let index = 0; index < 21 * 17; index++) {
        const [x, y] = [index % 21, Math.floor(index / 21)];
        const pixel = await renderer.inspect(scene, x, y);
        assert.deepEqual(pixel?.color ?? [0, 0, 255, 255], quadAt(data, 21, x, y));
        for (const fragment of pixel?.fragments ?? []) {
          const { raw, encoded, bytes } = fragment.output;
          assert.deepEqual(valueOf(fragment, 'fragColor'), raw);
          assertNear(
            encoded.map((value) => value * 255),
            bytes,
            0.501,
          );
          const corners = fragment.vertices.map(({ outputs }) => outputs.worldNormal.values);
          assertNear(fragment.inputs.worldNormal.values, blend(fragment.barycentrics, corners), 1e-4);
          traced++;
        }
      }
      assert.ok(traced > 60);
    });
  }
}

test('the steps of the default shader follow its formula', async () => {
  const pixel = await renderer.inspect({ samples: 1 }, 300, 200);
  assert.deepEqual(
    pixel.steps.map(({ name }) => name),
    ['N', 'L', 'lambert', 'diffuse', 't', 'ambient', 'fragColor'],
  );
  const normal = pixel.inputs.worldNormal.values;
  const N = normal.map((value) => value / Math.hypot(...normal));
  assertNear(valueOf(pixel, 'N'), N);
  assertNear(pixel.surface.normal, N);
  assertNear(valueOf(pixel, 'lambert'), [(N[0] + N[1] - N[2]) / Math.sqrt(3)]);
  assert.deepEqual(pixel.uniforms.skyColor, { type: 'vec3', values: [0.5, 0.75, 1] });

  const columns = [0, 4, 8, 12].map((at) => pixel.viewProjection.slice(at, at + 4));
  const [x, y, z, w] = blend([...pixel.surface.position, 1], columns);
  assertNear([256 * (1 + x / w), 256 * (1 - y / w)], [300.5, 200.5], 0.01);
  assertNear([pixel.depth], [(1 + z / w) / 2]);
  assertNear(
    blend(
      pixel.barycentrics,
      pixel.vertices.map(({ screen }) => screen),
    ),
    [300.5, 200.5],
    0.1,
  );
});

test('a multisampled edge shows its samples, and the largest fragment first', async () => {
  const scene = {
    model: 'cube',
    normals: 'flat',
    transform: { rotation: [20, 30, 10] },
    width: 24,
    height: 24,
    background: [0, 0, 0, 1],
  };
  const seen = new Set();
  for (let index = 0; index < 24 * 24; index++) {
    const pixel = await renderer.inspect(scene, index % 24, Math.floor(index / 24));
    if (!pixel) continue;
    assertNear(
      blend(
        [0.25, 0.25, 0.25, 0.25],
        pixel.samples.map(({ color }) => color),
      ),
      pixel.color,
      0.5,
    );
    const shares = pixel.fragments.map(
      (_, n) => pixel.samples.filter(({ fragment }) => fragment === n).length,
    );
    assert.equal(shares[0], Math.max(...shares));
    assert.equal(pixel.triangle, pixel.fragments[0].triangle);
    for (const { fragment, color } of pixel.samples)
      assert.deepEqual(color, fragment === null ? [0, 0, 0, 255] : pixel.fragments[fragment].output.bytes);
    seen.add(shares.join('+'));
  }
  for (const split of ['1', '3', '4', '3+1', '2+2']) assert.ok(seen.has(split), split);
});

test('steps come in order, through calls and turns', async () => {
  const scene = fillScene(`int twice(int n) { return 2 * n; } // 二倍
    void main() {
      int sum = 0;
      for (int i = 0; i < int(gl_FragCoord.x); i++) {
        if (i == 0) continue;
        sum += twice(i + 1);
      }
      fragColor = vec4(sum);
    }`);
  const { steps } = await renderer.inspect(scene, 2, 0);
  const lines = steps.map((step) =>
    [step.depth, step.function, step.kind, step.value?.values[0]].join(' ').trim(),
  );
  assert.deepEqual(lines, [
    '0 main declaration 0',
    '0 main declaration 0',
    '0 main condition true',
    '0 main condition true',
    '0 main continue',
    '0 main assignment 1',
    '0 main condition true',
    '0 main condition false',
    '1 twice return 4',
    '0 main assignment 4',
    '0 main assignment 2',
    '0 main condition false',
    '0 main assignment 4',
  ]);
  for (const { range, text } of steps)
    assert.equal(scene.shader.fragment.slice(range.start, range.end), text);
});

test('a long trace is cut, and says by how much', async () => {
  const scene = fillScene('void main() { int i = 0; while (i < 30000) i++; fragColor = vec4(1); }');
  const pixel = await renderer.inspect(scene, 0, 0);
  assert.equal(pixel.steps.length, 20000);
  assert.equal(pixel.steps.length + pixel.omittedSteps, 1 + 30001 + 30000 + 1);
  assert.deepEqual(pixel.color, [255, 255, 255, 255]);
});

test('NaN and infinity come through as numbers, and clamp to 0 and 1', async () => {
  const scene = fillScene(
    'void main() { float o = floor(place.x); fragColor = vec4(o / o, 1.0 / o, -1.0 / o, 1); }',
  );
  const { output } = await renderer.inspect(scene, 0, 0);
  assert.deepEqual(output.raw, [NaN, Infinity, -Infinity, 1]);
  assert.deepEqual(toFloats(output.clamped), [0, 1, 0, 1]);
  assert.deepEqual(output.bytes, [0, 255, 0, 255]);
});

test('the background is null, and a pixel outside the picture is refused', async () => {
  assert.equal(await renderer.inspect({}, 0, 0), null);
  await assert.rejects(renderer.inspect({}, 512, 0), { name: 'SceneError' });
});

async function explain(declarations, statement) {
  const scene = fillScene(
    `${declarations}\nvoid main() { float a = 0.57735, b = -2.0; vec2 v = vec2(1, 0.25); ${statement} }`,
  );
  const { steps } = await renderer.inspect(scene, 0, 0);
  return explainStep(steps.at(-1), scene.shader.fragment).map(
    ({ text, value }) => `${text} = ${formatValue(value)}`,
  );
}

const EXPLANATIONS = [
  ['', 'a = max(a, 0.0);', ['max(0.577, 0) = 0.577']],
  ['', 'a = (a + b) * v.y;', ['0.577 + (-2) = -1.423', '-1.423 * 0.25 = -0.356']],
  ['', 'v = -1.0 * v + vec2(2.0);', ['-1 * (1, 0.25) = (-1, -0.25)', '(-1, -0.25) + (2, 2) = (1, 1.75)']],
  ['', 'a = min( // the lower\n a,\n b\n);', ['min(0.577, -2) = -2']],
  ['', 'a = b < 0.0 ? v.x : sin(a);', ['-2 < 0 = true', 'true ? 1 : sin(a) = 1']],
  ['', 'a += b * b;', ['-2 * (-2) = 4', '0.577 + 4 = 4.577']],
  ['', 'a++;', ['0.577 + 1 = 1.577']],
  ['', 'a = --b * v.x++;', ['-2 - 1 = -3', '-3 * 1 = -3']],
  ['', 'a = b = -b;', ['-(-2) = 2']],
  ['', 'v*=vec2(b,2);', ['vec2(-2, 2) = (-2, 2)', '(1, 0.25) * (-2, 2) = (-2, 0.5)']],
  ['float half_(float x) { return x / 2.0; }', 'a = b + half_(b);', ['half_(-2) = -1', '-2 + (-1) = -3']],
  ['#define SQUARE(x) ((x) * (x))', 'a = SQUARE(b);', ['SQUARE(b) = 4']],
];

for (const [declarations, statement, expected] of EXPLANATIONS) {
  test(`explains ${JSON.stringify(statement)}`, async () =>
    assert.deepEqual(await explain(declarations, statement), expected));
}

test('values are written short', () => {
  const format = (type, ...values) => formatValue({ type, values });
  assert.equal(format('vec4', 1234.56789, 0.00123456, 1e-7, -0), '(1234.568, 0.00123, 1e-7, 0)');
  assert.equal(format('vec2', NaN, -Infinity), '(NaN, -Infinity)');
  assert.equal(format('uint', 4294967295), '4294967295');
  assert.equal(format('Light', 1, true), 'Light(1, true)');
  assert.equal(format('int[99]', ...Array(99).fill(7)), `int[99](${'7, '.repeat(16)}…)`);
});
