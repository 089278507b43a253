import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, test } from 'node:test';
import { createRenderer } from 'shadescope';
import { createChecker } from '../../web/lib/course/checker.ts';
import { applyEdits } from '../../web/lib/course/exercise.ts';
import { answer, answers, broken, constant, exerciseNames, readExercise } from '../support/answers.js';
import { projectPath } from '../support/shared.js';

const renderer = await createRenderer({ threads: 1 });
after(() => renderer.dispose());

const outcome = ({ verdict, findings }) => [verdict, ...findings.map(({ name }) => name).sort()];

for (const name of exerciseNames) {
  describe(name, () => {
    const exercise = readExercise(name);
    let check;
    before(async () => (check = await createChecker(renderer, exercise)));

    test('the solution and two other right answers pass', async () => {
      for (const shader of [exercise.solution, answer(name), answers[name].another]) {
        const mark = await check(shader);
        assert.deepEqual(outcome(mark), ['pass'], mark.fault?.reason);
      }
    });

    test('the start fails, and the check knows why', async () => {
      const mark = await check(exercise.start);
      assert.equal(mark.verdict, 'fail');
      assert.notEqual(mark.findings[0].name, 'unknown');
    });

    test('a constant colour fails, and the check says that it does not know why', async () => {
      assert.deepEqual(outcome(await check(constant)), ['fail', 'unknown']);
    });

    for (const mistake of new Set(exercise.mistakes.map((each) => each.name))) {
      test(`${mistake}, written another way, is named`, async () => {
        assert.deepEqual(outcome(await check(answer(name, mistake))), ['fail', mistake]);
      });
    }

    test('its scenes tell every stored variant from the solution and from the other mistakes', async () => {
      for (const mistake of exercise.mistakes) {
        for (const edits of mistake.variants) {
          const mark = await check(applyEdits(exercise.solution, edits));
          assert.deepEqual(outcome(mark), ['fail', mistake.name], JSON.stringify(edits));
        }
      }
    });

    test('all its words are in both languages', () => {
      const { title, task, hint, scenes, mistakes } = exercise;
      const labels = [...scenes.map(({ label }) => label), ...mistakes.flatMap((m) => [m.title, m.advice])];
      for (const text of [title, task, hint, ...labels]) assert.match(text.ja, /[\u3040-\u9fff]/, text.en);
    });
  });
}

test('every standard mistake is the point of some exercise', () => {
  const used = exerciseNames.flatMap((name) => readExercise(name).mistakes.map((mistake) => mistake.name));
  const standard = Object.keys(JSON.parse(readFileSync(projectPath('exercises/mistakes.json'), 'utf8')));
  assert.deepEqual(standard.filter((name) => !used.includes(name)), []);
});

test("the Lambert tutorial's two faults are both named", async () => {
  const check = await createChecker(renderer, readExercise('normal-matrix'));
  const { source } = await renderer.describe('lambert');
  assert.deepEqual(outcome(await check(source)), ['fail', 'no-renormalising', 'wrong-normal-matrix']);
});

describe('beyond single mistakes', () => {
  const exercise = readExercise('cosine-law');
  const edited = (edits) => applyEdits(exercise.solution, edits);
  let check;
  before(async () => (check = await createChecker(renderer, exercise)));

  test('two at once are both named', async () => {
    const mark = await check(answer('cosine-law', 'no-clamp', 'reversed-light'));
    assert.deepEqual(outcome(mark), ['fail', 'no-clamp', 'reversed-light']);
  });

  test('a near miss is not given the name of the nearest mistake', async () => {
    const mark = await check(edited({ 'max(dot(N, L), 0.0)': 'max(dot(N, L), -0.05)' }));
    assert.deepEqual(outcome(mark), ['fail', 'unknown']);
  });

  test('an answer that fits only the first scene fails, and is told what it lacks', async () => {
    const mark = await check(edited({ 'uniform vec3 lightDirection;': 'const vec3 lightDirection = vec3(1, 1, -1);' }));
    assert.deepEqual(mark.scenes.slice(0, 2).map(({ worst }) => !worst), [true, false]);
    assert.match(mark.findings[0].advice.en, /vec3 lightDirection/);
  });

  test('lighting the alpha too is named, and discarding is no way to pass', async () => {
    assert.deepEqual(outcome(await check(edited({ 'color, 1.0': 'color, lambert' }))), ['fail', 'wrong-alpha']);
    const discarding = edited({ 'fragColor = ': 'if (lambert == 0.0) discard; fragColor = ' });
    assert.deepEqual(outcome(await check(discarding)), ['fail', 'unknown']);
  });

  test('the worst pixel is the one that differs most', async () => {
    const patch = 'if (distance(gl_FragCoord.xy, vec2(70.5, 50.5)) < 4.0) color.b += 0.1;';
    const peak = 'if (gl_FragCoord.xy == vec2(70.5, 50.5)) color.b += 0.2;';
    const mark = await check(edited({ 'fragColor = ': `${patch} ${peak} fragColor = ` }));
    assert.deepEqual(mark.scenes[0].worst, { x: 70, y: 127 - 50 });
  });

  test('a shader that does not compile is an error, with its line', async () => {
    const mark = await check(broken);
    assert.deepEqual(outcome(mark), ['error', 'shader-error']);
    assert.match(mark.fault.sourceLine, /lerp/);
  });
});
