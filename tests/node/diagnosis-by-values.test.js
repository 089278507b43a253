// The line that the check blames, on answers whose true lines are known.
import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { createRenderer } from 'shadescope';
import { createChecker } from '../../web/lib/course/checker.ts';
import { applyEdits } from '../../web/lib/course/exercise.ts';
import { Marker } from '../../web/lib/course/marker.ts';
import { Budget } from '../../web/lib/course/values/budget.ts';
import { patch } from '../../web/lib/course/values/repairs.ts';
import { Run } from '../../web/lib/course/values/run.ts';
import { equals } from '../../web/lib/course/values/series.ts';
import { readExercise } from '../support/answers.js';
import { faultyAnswers, placeOf } from '../support/faulty-answers.js';
import { startWorker } from '../support/mark-worker.js';

const all = faultyAnswers();
const UNNAMED = ['unknown', 'unchanged', 'wrong-value'];

for (const name of new Set(all.map((each) => each.name))) {
  test(`${name}: no right line is blamed, and no false name is given`, async (t) => {
    const marker = new Marker(readExercise(name), startWorker);
    t.after(() => marker.stop());
    for (const { entry, shader, names, places, needsName } of all.filter((each) => each.name === name)) {
      const mark = await marker.mark(shader);
      const named = mark.findings.map((finding) => finding.name).filter((each) => !UNNAMED.includes(each));
      const about = `${entry}\n${named} ${mark.values?.en}`;
      assert.equal(mark.verdict, 'fail', about);
      assert.ok(mark.line === undefined ? !entry.includes('//!!') : places.includes(placeOf(mark)), about);
      const listed = /Look at lines (.*)\./.exec(mark.values?.en ?? '')?.[1].match(/\d+/g);
      assert.ok(listed?.some((line) => places.some((it) => it.split(' ').at(-1) === line)) ?? true, about);
      assert.ok(named.length > 0 || !needsName, about);
      assert.ok(
        named.every((each) => names.includes(each)),
        about,
      );
    }
  });
}

describe('an exercise whose `// @blend` line is part of the task', () => {
  const shader = (comment, alpha = '0.5') => ({
    fragment: `#version 300 es
      precision highp float;
      ${comment}
      in vec3 worldNormal;
      out vec4 fragColor;
      void main() {
        fragColor = vec4(0.5 * normalize(worldNormal) + 0.5, ${alpha});
      }`,
  });
  const behind = { model: 'cube', transform: { position: [0, 0, 2] }, blend: 'none' };
  const marker = new Marker(
    {
      ...readExercise('cosine-law'),
      unity: undefined,
      alternatives: [],
      start: shader('', '1.0'),
      solution: shader('// @blend alpha'),
      scenes: [
        { label: { en: 'Over a cube' }, scene: { model: 'sphere', blend: 'shader', objects: [behind] } },
      ],
      mistakes: [],
    },
    startWorker,
  );
  after(() => marker.stop());

  test('blames another way of blending, and asks for a missing one', async () => {
    const other = await marker.mark(shader('// @blend add'));
    assert.equal(other.line, 3);
    assert.match(other.values.en, /On line 3, `\/\/ @blend` is wrong/);
    const missing = await marker.mark(shader(''));
    assert.equal(missing.line, undefined);
    assert.match(missing.values.en, /needs a `\/\/ @blend` line/);
  });

  test('does not blame a right one, or a comment that only speaks of it', async () => {
    assert.equal((await marker.mark(shader('// @blend alpha', '0.25'))).line, 7);
    assert.equal((await marker.mark(shader('// TODO: choose the @blend\n// @blend add'))).line, 4);
  });
});

describe('the words', () => {
  const exercise = readExercise('cosine-law');
  const marker = new Marker(exercise, startWorker);
  after(() => marker.stop());

  test('say what is right, and give both values, in both languages', async () => {
    const fragment = exercise.solution.fragment.replace('L = normalize', 'L = 2.0 * normalize');
    const { line, values, pixel } = await marker.mark({ fragment });
    assert.match(fragment.split('\n')[line - 1], /vec3 L/);
    const [, own, wanted] =
      /^Your `N` is right\. On line \d+, `L` is \((.*)\) at .* should be \((.*)\)\./.exec(values.en);
    const light = exercise.scenes[pixel.scene].scene.params?.lightDirection ?? [1, 1, -1];
    const written = (scale) =>
      light.map((x) => Number(((scale * x) / Math.hypot(...light)).toPrecision(3))).join(', ');
    assert.deepEqual(
      [own, wanted].map((text) => text.replaceAll('−', '-')),
      [written(2), written(1)],
    );
    assert.ok(
      values.ja.startsWith(`\`N\` は合っています。${line} 行目の \`L\` は`) && values.ja.includes(own),
    );
  });

  test('do not call a variable right because its value is one that the solution has for something else', async (t) => {
    const reflections = readExercise('reflections');
    const own = new Marker(reflections, startWorker);
    t.after(() => own.stop());
    const fragment = reflections.solution.fragment
      .replace('float NdotV = clamp', 'float grazing = clamp')
      .replace('1.0 - NdotV, 5.0', 'grazing, 3.0');
    const { verdict, values } = await own.mark({ fragment });
    assert.equal(verdict, 'fail');
    assert.match(values.en, /^Your `N`.* are right\./);
    assert.doesNotMatch(values.en, /^Your [^.]*`grazing`/);
  });

  /** The English for the solution of an exercise, with some replacements. */
  async function wordsFor(t, name, edits, language = (it) => it) {
    const own = new Marker(readExercise(name), startWorker);
    t.after(() => own.stop());
    const shader = applyEdits(language(readExercise(name)).solution, edits);
    return { shader, ...(await own.mark(shader)).values };
  }

  test('do not point at a right part, or at a part of a line that should go', async (t) => {
    for (const edits of [
      { 'clamp(dot(N, V), 0.0, 1.0)': 'dot(N, V)', '1.0 - NdotV': '1.0 - max(dot(R, V), 0.0)' },
      { 'fragColor = vec4': 'color = pow(color, vec3(1.0 / 1.7));\nfragColor = vec4' },
    ]) {
      const { en } = await wordsFor(t, 'reflections', edits);
      assert.match(en, /On line/);
      assert.doesNotMatch(en, /A change to `(1\.0 - f0|1\.7)`/);
    }
  });

  test('do not leave a variable that hides another out of a list of lines', async (t) => {
    const { shader, en } = await wordsFor(t, 'toon', {
      'vec3 color = shadowColor;': 'vec3 color = dot(N, L) > 0.1 ? middleColor : shadowColor;',
      'if (dot(N, L) > 0.1) color = middleColor;': '',
      'color = litColor;': '{\nvec3 color = litColor;\n}',
    });
    const line = 1 + shader.fragment.split('\n').indexOf('vec3 color = litColor;');
    assert.match(en, new RegExp(`Look at lines .*\\b${line}\\b`));
  });

  test('quote three numbers for a `float3` that is given four', async (t) => {
    const edits = { '_ShadowColor.rgb;': '0.5 * _ShadowColor;' };
    const { en } = await wordsFor(t, 'toon', edits, (it) => it.unity);
    assert.match(en, /`color` is \([^,]+,[^,]+,[^,]+\) at/);
  });

  test("do not call a variable right that has only the first of the solution's values for it", async (t) => {
    const toon = readExercise('toon');
    const own = new Marker(toon, startWorker);
    t.after(() => own.stop());
    const body = `vec3 first = shadowColor;
      if (dot(N, V) < 0.35) { fragColor = vec4(inkColor, 1.0); return; }
      if (dot(N, L) > 0.6) { fragColor = vec4(first, 1.0); return; }
      vec3 color = first;
      fragColor`;
    const fragment = toon.solution.fragment.replace(/vec3 color = [^]*fragColor/, body);
    const { verdict, values } = await own.mark({ fragment });
    assert.equal(verdict, 'fail');
    assert.match(values.en, /^Your `N`, `L` and `V` are right\./);
  });
});

test('a search that uses up its budget of work stops, and gives no line', async (t) => {
  const exercise = readExercise('cosine-law');
  const renderer = await createRenderer({ threads: 1 });
  t.after(() => renderer.dispose());
  const check = await createChecker(renderer, exercise);
  const spend = t.mock.method(Budget.prototype, 'spend');
  const isSpent = () => spend.mock.calls.some(({ error }) => error !== undefined);
  const answer = (count) => {
    const steps = Array.from({ length: count }, (_, at) => `float x${at + 1} = x${at} * 1.001 + 0.0001;`);
    const body = ['float x0 = 0.9 * dot(N, L);', ...steps, `float lambert = max(x${count}, 0.0);`].join('\n');
    return { fragment: exercise.solution.fragment.replace(/float lambert = .*/, body) };
  };

  const short = answer(0);
  assert.match(short.fragment.split('\n')[(await check(short, 5)).line - 1], /0\.9/);
  assert.ok(!isSpent());
  const long = await check(answer(290), 5);
  assert.ok(isSpent());
  assert.deepEqual([long.verdict, long.line], ['fail', undefined]);
});

test('an answer with an empty `main` is told nothing of the default vertex shader', async (t) => {
  const marker = new Marker(readExercise('toon'), startWorker);
  t.after(() => marker.stop());
  const fragment = '#version 300 es\nprecision highp float;\nout vec4 color;\nvoid main() {}';
  const { verdict, values } = await marker.mark({ fragment });
  assert.deepEqual([verdict, values], ['fail', undefined]);
});

test("a trial may put in one of the answer's own series, which the run's table lacks", async (t) => {
  const exercise = readExercise('cosine-law');
  const renderer = await createRenderer({ threads: 1 });
  t.after(() => renderer.dispose());
  const check = await createChecker(renderer, exercise);
  const start = t.mock.method(Run, 'start');
  await check({ fragment: exercise.solution.fragment.replace('dot(N, L)', '0.9 * dot(N, L)') }, 5);
  const run = await start.mock.calls.findLast((call) => call.arguments[5]).result;
  const [N, L] = ['N', 'L'].map((name) => run.sites.findLastIndex((site) => site.name === name));
  const { series } = await run.values();
  assert.ok(!equals(series[N], series[L]));
  assert.ok(equals((await run.values([patch(N, 'set', series[L])])).series[N], series[L]));
});
