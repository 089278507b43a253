import fc from 'fast-check';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { createRenderer, decodeLink, encodeLink, formatScene, parseScene, ShadescopeError } from 'shadescope';
import { awkwardScene, fullScene, seeded, solidShader, TETRAHEDRON } from '../support/scenes.js';
import { cycle, withMemoryCap } from '../support/stress.js';

const reference = await createRenderer({ threads: 1 });
const expected = await reference.render(fullScene);

async function capped(t, options, megabytes = 64) {
  const probe = await withMemoryCap(() => createRenderer(options), megabytes);
  t.after(() => probe.renderer.dispose());
  return probe;
}

const failures = {
  'a wrong key': (renderer) => renderer.render({ widht: 1 }),
  'a wrong parameter': (renderer) => renderer.render({ params: { intensity: 0, skyColor: [1] } }),
  'a camera at its target': (renderer) =>
    renderer.render({ camera: { position: [0, 0, 0], target: [0, 0, 0] } }),
  'a refused shader': (renderer) => renderer.render({ shader: solidShader('nothing') }),
  'an endless loop': (renderer) => {
    const shader = solidShader(
      'spin()',
      'uniform float k; vec4 spin() { while (k < 1.0) {} return vec4(1); }',
    );
    return renderer.render({ shader, width: 70, height: 70 });
  },
  'a bad model': (renderer) => renderer.loadModel(Buffer.from(`${TETRAHEDRON}f 1 2 9\n`)),
  'a pixel outside the picture': (renderer) => renderer.inspect(fullScene, 48, 0),
  'a buffer of the wrong size': (renderer) => renderer.render({}, { into: structuredClone(expected) }),
  'a picture too large for memory': (renderer) => renderer.render({ width: 8192, height: 8192 }),
  'a model too large for memory': (renderer) => renderer.loadModel(Buffer.alloc(80e6, TETRAHEDRON)),
};

for (const threads of [1, 2]) {
  test(`on ${threads} threads, the scene after any error is right, and errors leak nothing`, async (t) => {
    const { renderer, freeBytes } = await capped(t, { threads });
    const free = [];
    for (let round = 0; round < 3; round++) {
      for (const [name, fail] of Object.entries(failures)) {
        await assert.rejects(fail(renderer), ShadescopeError, name);
        assert.deepEqual(await renderer.render(fullScene), expected, name);
      }
      free.push(freeBytes());
    }
    assert.ok(free[1] - free[2] < 1024, `${free}`);
  });

  test(`on ${threads} threads, memory may run out at any point`, async (t) => {
    const { renderer, squeeze } = await capped(t, { threads });
    let refusals = 0;
    for (let spare = 16, index = 0; spare < 2 ** 25; spare = Math.ceil(spare * 1.15), index++) {
      const release = squeeze(spare);
      const work = [
        () => cycle(renderer, index),
        () => renderer.inspect(fullScene, 10, 16),
        () => renderer.analyze(fullScene),
      ];
      for (const step of work) {
        await step().catch((error) => {
          assert.ok(error instanceof ShadescopeError && /memory/i.test(error.message), error);
          refusals++;
        });
      }
      release();
      assert.deepEqual(await renderer.render(fullScene), expected, `with ${spare} bytes`);
    }
    assert.ok(refusals > 20);
  });

  test(`on ${threads} threads, overlapping calls each get their own picture`, async (t) => {
    const { renderer } = await capped(t, { threads });
    const scenes = ['teapot', 'sphere', 'teapot', 'knot', 'cube', 'sphere'].map((model, index) => ({
      model,
      params: { intensity: index / 4 },
      width: 60 + 20 * (index % 2),
      height: 70,
    }));
    const changing = {};
    const images = await Promise.all(scenes.map((scene) => renderer.render(Object.assign(changing, scene))));
    for (const [index, scene] of scenes.entries())
      assert.deepEqual(images[index], await reference.render(scene));
  });
}

test('cycles of compile, load, render and dispose leak nothing', async (t) => {
  const { renderer, freeBytes } = await capped(t, { threads: 1 });
  const free = [];
  for (let index = 1; index <= 600; index++) {
    await cycle(renderer, index);
    if (index % 100 === 0) free.push(freeBytes()); // by then, the cache of shaders is full
  }
  // The smallest leak, 16 bytes a cycle, would come to 8000 bytes.
  assert.ok(free[0] - free.at(-1) < 4000, `${free}`);
});

test('dispose ends the workers', async (t) => {
  const exits = [];
  const watch = (worker) =>
    exits.push(
      once(
        worker.on('message', () => setImmediate(() => worker.ref())),
        'exit',
      ),
    );
  process.on('worker', watch);
  t.after(() => process.off('worker', watch));
  for (let index = 0; index < 4; index++) {
    const renderer = await createRenderer({ threads: 3 });
    await cycle(renderer, index);
    renderer.dispose();
  }
  assert.equal((await Promise.all(exits)).length, 8);
});

test('use after dispose is a clear error', async () => {
  const renderer = await createRenderer({ threads: 1 });
  const [kept, freed] = await Promise.all([1, 2].map(() => renderer.loadModel(Buffer.from(TETRAHEDRON))));
  const disposed = { message: /has been disposed of/ };
  freed.dispose();
  freed.dispose();
  await assert.rejects(renderer.render({ model: freed }), disposed);

  const pending = renderer.render({ model: 'teapot' });
  renderer.dispose();
  renderer.dispose();
  await assert.rejects(pending, disposed);
  await assert.rejects(reference.render({ model: kept }), disposed);
  const calls = {
    render: [],
    analyze: [],
    resolve: [],
    inspect: [{}, 0, 0],
    describe: ['lambert'],
    check: ['', 'fragment'],
    loadModel: [Buffer.from(TETRAHEDRON)],
  };
  for (const [name, args] of Object.entries(calls))
    await assert.rejects(renderer[name](...args), disposed, name);
});

test('an awkward scene is refused, or draws the same from its saved file and its link', async () => {
  const outcomes = { drawn: 0, refused: 0 };
  const check = async (scene) => {
    const { position, target = [0, 0, 0] } = scene.camera;
    const hasNaN = [scene.params.lightDirection, scene.transform.rotation].flat().includes(NaN);
    if (hasNaN || (scene.camera.target && String(position) === String(target))) {
      outcomes.refused++;
      return assert.rejects(reference.render(scene), { name: 'SceneError' });
    }
    outcomes.drawn++;
    const image = await reference.render(scene);
    const full = await reference.resolve(scene);
    assert.deepEqual(await reference.render(parseScene(formatScene(full))), image);
    assert.deepEqual(await reference.render(decodeLink(encodeLink(full))), image);
  };
  await fc.assert(fc.asyncProperty(awkwardScene, check), seeded(500));
  assert.ok(outcomes.drawn > 300 && outcomes.refused > 30);
});
