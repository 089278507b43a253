import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { createRenderer, formatScene } from 'shadescope';
import { assertRefused, runCli, scratchFolder } from '../support/cli.js';
import { fillScene } from '../support/fill.js';

/** Each pixel counts 400 × 300 turns, and then gives its own place. */
const counting = (width, height) =>
  fillScene(
    `void main() { int n = 0, one = int(place.x < 2.0);
for (int i = 0; i < 400; i++) for (int k = 0; k < 300; k++) n += one;
fragColor = vec4(floor(gl_FragCoord.xy), float(n - 119900), 255) / 255.0; }`,
    { width, height },
  );
const countedBytes = (width, height) =>
  Uint8ClampedArray.from({ length: 4 * width * height }, (_, at) => {
    const pixel = Math.floor(at / 4);
    return [pixel % width, height - 1 - Math.floor(pixel / width), 100, 255][at % 4];
  });

/** Each pixel of its buffer counts the frames. */
const framesCounted = (frame) => ({
  shader: {
    fragment:
      'void mainImage(out vec4 c, vec2 p) { c = vec4(texelFetch(iChannel0, ivec2(p), 0).x - float(iFrame), 0, 0, 0) * 0.2; }',
    channels: [{ buffer: 'A' }],
    buffers: {
      A: {
        fragment: 'void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0) + 1.0; }',
        channels: [{ buffer: 'A' }],
      },
    },
  },
  frame,
  width: 128,
  height: 128,
  samples: 1,
});

/** Its second buffer takes so many turns a pixel, in a few dozen tiles, and adds them to what it held. */
function slowBuffer(turns, frame) {
  const tab = (body, ...buffers) => ({
    fragment: `#define AT(channel) texelFetch(channel, ivec2(p), 0)\nvoid mainImage(out vec4 c, vec2 p) { ${body} }`,
    channels: buffers.map((buffer) => ({ buffer })),
  });
  const count = `int n = 0, one = int(p.x > 0.0); for (int i = 0; i < ${turns}; i++) n += one;`;
  const buffers = {
    A: tab('c = vec4(1, 2, 3, 0);'),
    B: tab(`${count} c = AT(iChannel1) + AT(iChannel0) * float(n - ${turns - 1});`, 'A', 'B'),
  };
  return {
    shader: { ...tab('c = AT(iChannel0) / 255.0;', 'B'), buffers },
    frame,
    width: 2048,
    height: 65,
    samples: 1,
  };
}

/** The same count, with a long loop in each frame. The buffer leaves its first column as it was cleared. */
function slowFrames(frame, turns, side = 32) {
  const scene = framesCounted(frame);
  scene.shader.buffers.A.fragment = `void mainImage(out vec4 c, vec2 p) { if (p.x < 1.0) discard;
int n = 0; for (int i = 0; i < ${turns}; i++) n += int(p.x > 0.0);
c = texelFetch(iChannel0, ivec2(p), 0) + float(n / ${turns}); }`;
  return { ...scene, width: side, height: side };
}
const hasCountedFrames = ({ data, width }) =>
  data.every((byte, at) => byte === [(at >> 2) % width ? 51 : 0, 0, 0, 255][at % 4]);

/** Doubles the work until it has let a timer fire a few times. */
async function inSlices(t, work, times = 4) {
  let ticks = 0;
  const timer = setInterval(() => ticks++, 1);
  t.after(() => clearInterval(timer));
  for (let scale = 1; ticks < times; scale *= 2) {
    assert.ok(scale <= 64, 'it is never sliced');
    ticks = 0;
    await work(scale, new AbortController().signal);
  }
}

/** Hours of work. */
const HUGE = counting(4096, 4096);

for (const threads of [1, 2]) {
  const renderer = await createRenderer({ threads });
  after(() => renderer.dispose());

  describe(`on ${threads} threads`, () => {
    test('honest work finishes, with progress that rises to 1', async () => {
      let fractions = [];
      for (let height = 32; !fractions.some((fraction) => fraction > 0 && fraction < 1); height *= 2) {
        assert.ok(height <= 256, 'it never tells of a part');
        fractions = [];
        const { data } = await renderer.render(counting(2 * height, height), {
          onProgress: (fraction) => fractions.push(fraction),
        });
        assert.deepEqual(data, countedBytes(2 * height, height));
        assert.deepEqual(
          fractions,
          fractions.toSorted((a, b) => a - b),
        );
        assert.equal(fractions.at(-1), 1);
      }
    });

    test('a picture that is drawn in slices has the same bytes, whatever is drawn between them', async (t) => {
      let between = 0;
      const timer = setInterval(() => void renderer.render({ width: 8, height: 8 }).then(() => between++), 1);
      t.after(() => clearInterval(timer));
      const { signal } = new AbortController();
      for (let width = 64; between < 2; width *= 2) {
        between = 0;
        const size = [Math.min(width, 256), Math.min(width * 2, 256)];
        assert.deepEqual((await renderer.render(counting(...size), { signal })).data, countedBytes(...size));
      }
    });

    test('so has a run of frames', async (t) => {
      let ticks = 0;
      const timer = setInterval(() => ticks++, 1);
      t.after(() => clearInterval(timer));
      for (let frame = 1000; ticks < 3; frame *= 2) {
        const { data } = await renderer.render(framesCounted(frame), {
          signal: new AbortController().signal,
        });
        assert.ok(data.every((byte, at) => byte === [51, 0, 0, 255][at % 4]));
      }
    });

    test("and so has one buffer's pass, even if another call cuts in", async (t) => {
      let ticks = 0;
      const timer = setInterval(() => ticks++, 1);
      t.after(() => clearInterval(timer));
      const { signal } = new AbortController();
      const check = async (turns, frame) => {
        const { data } = await renderer.render(slowBuffer(turns, frame), { signal });
        assert.ok(data.every((byte, at) => byte === (at % 4 === 3 ? 255 : ((at % 4) + 1) * (frame + 1))));
      };
      let turns = 200;
      for (; ticks < 3; turns *= 2) {
        ticks = 0;
        await check(turns, 0);
      }
      await Promise.all([check(turns / 8, 2), check(turns / 8, 1), check(turns / 8 + 1, 2)]);
    });

    test('so has a frame that is cut in the middle of a buffer', (t) =>
      inSlices(t, async (scale, signal) => {
        assert.ok(hasCountedFrames(await renderer.render(slowFrames(2, 30_000 * scale, 64), { signal })));
      }));

    test('so has an analysis', (t) =>
      inSlices(t, async (scale, signal) => {
        const { values } = await renderer.analyze(counting(4 * scale, 64), { signal });
        assert.deepEqual(
          Uint8ClampedArray.from(values, (value) => 255 * value),
          countedBytes(4 * scale, 64),
        );
      }));

    test('two runs of frames finish, though each slice takes the other’s buffers', (t) =>
      inSlices(
        t,
        async (scale, signal) => {
          const draw = (turns) => renderer.render(slowFrames(64 * scale, turns), { signal });
          assert.ok((await Promise.all([draw(2000), draw(2001)])).every(hasCountedFrames));
        },
        2,
      ));

    test('a frame that was stopped part way spoils no other', async () => {
      const scene = (frame) => slowFrames(frame, 200_000);
      await renderer.render(scene(0));
      await assert.rejects(renderer.render(scene(99), { onProgress: () => assert.fail('enough') }), /enough/);
      for (const frame of [1, 0]) assert.ok(hasCountedFrames(await renderer.render(scene(frame))));
    });

    test('a timer can stop a buffer, an analysis and an inspection', async () => {
      const scene = slowFrames(3, 200_000, 1024);
      for (const work of [
        (options) => renderer.render(scene, options),
        (options) => renderer.inspect(scene, 5, 5, options),
        (options) => renderer.analyze(counting(1024, 1024), options),
      ])
        await assert.rejects(work({ signal: AbortSignal.timeout(30) }), { name: 'TimeoutError' });
    });

    test('a timer can stop a picture, and so can onProgress', async () => {
      // Each takes about a minute or more, since a picture that is nearly done is let finish.
      for (const scene of [
        HUGE,
        { ...framesCounted(30_000), width: 512 },
        { ...slowBuffer(500_000, 0), height: 4096 },
      ])
        await assert.rejects(
          renderer.render(scene, {
            signal: AbortSignal.timeout(30),
            onProgress: (fraction) => assert.ok(fraction < 0.5, `${fraction} is done already`),
          }),
          { name: 'TimeoutError' },
        );
      const onProgress = () => assert.fail('enough');
      await assert.rejects(renderer.render(HUGE, { onProgress }), /enough/);
      await assert.rejects(renderer.analyze(counting(1024, 1024), { onProgress }), /enough/);
      assert.deepEqual((await renderer.render(counting(2, 2))).data, countedBytes(2, 2));
    });

    test('an endless loop in every pixel of a large picture is refused', async () => {
      const scene = fillScene('void main() {\nwhile (place.x < 2.0) fragColor += 1.0; }', {
        width: 2048,
        height: 2048,
      });
      await assert.rejects(renderer.render(scene), { name: 'ShaderError', kind: 'limit', line: 7 });
    });
  });
}

test('the interpreter finishes it too, and it can be inspected', async (t) => {
  const renderer = await createRenderer({ threads: 1, executor: 'interpreter' });
  t.after(() => renderer.dispose());
  assert.deepEqual((await renderer.render(counting(2, 2))).data, countedBytes(2, 2));
  assert.deepEqual((await renderer.inspect(counting(2, 2), 1, 0, { steps: 'none' })).color, [1, 1, 100, 255]);
});

test('a budget is charged for all of a batch whose work passes 32 bits', async (t) => {
  const renderer = await createRenderer({ threads: 1 });
  t.after(() => renderer.dispose());
  const charge = async (turns) => {
    const body = `float s = sum; ${'s += place.x; s *= place.y; '.repeat(45)} sum = s;`;
    const scene = fillScene(
      `void main() { float sum = 1.0; for (int i = 0; i < ${turns}; i++) { if (place.x > 2.0) { ${body} } }
fragColor = vec4(sum); }`,
      { width: 128, height: 1 },
    );
    const budget = { instructions: 1e12 };
    await renderer.render(scene, { budget });
    return 1e12 - budget.instructions;
  };
  const [short, long] = [await charge(19_000), await charge(1_900_000)];
  assert.ok(long > 2 ** 32 && Math.abs(long / short - 100) < 1, `${short} and ${long}`);
});

test('a budget is charged the same on any number of threads', async (t) => {
  const fragment = `#version 300 es
precision highp float; out vec4 color;
void main() { color = gl_FragCoord; for (int i = 0; i < int(gl_FragCoord.x) / 16; i++) color = sin(color); }`;
  // Its edges leave batches part full.
  const scene = { shader: { fragment }, model: 'cube', transform: { rotation: [20, 30, 0] } };
  const left = [];
  for (const threads of [1, 2]) {
    const renderer = await createRenderer({ threads });
    t.after(() => renderer.dispose());
    const budget = { instructions: 1e12 };
    await renderer.render(scene, { budget });
    left.push(budget.instructions);
  }
  assert.ok(left[0] < 1e12);
  assert.equal(left[1], left[0]);
});

test('an endless loop in an include names that file', async (t) => {
  const renderer = await createRenderer({ threads: 1 });
  t.after(() => renderer.dispose());
  const includes = { 'spin.glsl': 'float spin(float x) {\n\nwhile (x > 0.0) x += 1.0; return x; }' };
  const fragment = '#include "spin.glsl"\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(spin(p.x)); }';
  await assert.rejects(renderer.render({ shader: { fragment, includes } }), { file: 'spin.glsl', line: 3 });
});

test('test stops a scene at its time limit, names it, and goes on', async (t) => {
  const cwd = scratchFolder(t, {
    'a.scene.json': formatScene(HUGE),
    'b.scene.json': '{ "width": 8, "height": 8 }',
  });
  const { status, stdout } = await runCli(['test', '--update', '--timeout', '1', '--threads', '1'], { cwd });
  assert.match(stdout, /FAILED +a\.scene\.json\n.*time limit of 1 s, with \d+% drawn[^]*b\.scene\.json/);
  assert.match(stdout, /1 failed/);
  assert.equal(status, 1);
  assertRefused(await runCli(['test', '--timeout', 'soon'], { cwd }), /--timeout must be/);
});
