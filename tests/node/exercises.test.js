import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, describe, test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { applyEdits } from '../../web/lib/course/exercise.ts';
import { Marker } from '../../web/lib/course/marker.ts';
import { answer, answers, broken, constant, exerciseNames, readExercise } from '../support/answers.js';
import { projectPath } from '../support/shared.js';

function startWorker(onReply) {
  const worker = new Worker(projectPath('dist/node/mark-worker.js'), { execArgv: [] }).on('message', onReply);
  return { post: (request) => worker.postMessage(request), terminate: () => worker.terminate() };
}

/** The built check, for the length of the current suite. The time limit is lifted, as the machine may be busy. */
function checkerFor(exercise) {
  const marker = new Marker(exercise, startWorker, 600);
  after(() => marker.stop());
  return (shader) => marker.mark(shader);
}

const outcome = ({ verdict, findings }) => [verdict, ...findings.map(({ name }) => name).sort()];

for (const name of exerciseNames) {
  describe(name, () => {
    const exercise = readExercise(name);
    const check = checkerFor(exercise);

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
  assert.deepEqual(
    standard.filter((name) => !used.includes(name)),
    [],
  );
});

describe("the library's own Lambert shaders", () => {
  const check = checkerFor(readExercise('normal-matrix'));
  const read = (file) => readFileSync(projectPath(`shaders/${file}`), 'utf8');

  test('the published one has both its faults named, and the corrected one passes', async () => {
    const published = await check({ fragment: read('lambert.frag'), vertex: read('lambert.vert') });
    assert.deepEqual(outcome(published), ['fail', 'no-renormalising', 'wrong-normal-matrix']);
    assert.deepEqual(outcome(await check({ fragment: read('lambert-corrected.frag') })), ['pass']);
  });
});

describe('beyond single mistakes', () => {
  const exercise = readExercise('cosine-law');
  const edited = (edits) => applyEdits(exercise.solution, edits);
  const check = checkerFor(exercise);

  test('two at once are both named', async () => {
    const mark = await check(answer('cosine-law', 'no-clamp', 'reversed-light'));
    assert.deepEqual(outcome(mark), ['fail', 'no-clamp', 'reversed-light']);
  });

  test('a near miss is not given the name of the nearest mistake', async () => {
    const mark = await check(edited({ 'max(dot(N, L), 0.0)': 'max(dot(N, L), -0.05)' }));
    assert.deepEqual(outcome(mark), ['fail', 'unknown']);
  });

  test('an answer that fits only the first scene fails, and is told what it lacks', async () => {
    const mark = await check(
      edited({ 'uniform vec3 lightDirection;': 'const vec3 lightDirection = vec3(1, 1, -1);' }),
    );
    assert.deepEqual(
      mark.scenes.slice(0, 2).map(({ worst }) => !worst),
      [true, false],
    );
    assert.match(mark.findings[0].advice.en, /vec3 lightDirection/);
  });

  test('lighting the alpha too is named, and discarding is no way to pass', async () => {
    assert.deepEqual(outcome(await check(edited({ 'color, 1.0': 'color, lambert' }))), [
      'fail',
      'wrong-alpha',
    ]);
    const discarding = edited({ 'fragColor = ': 'if (lambert == 0.0) discard; fragColor = ' });
    assert.deepEqual(outcome(await check(discarding)), ['fail', 'unknown']);
  });

  test('the worst pixel is the one that differs most', async () => {
    const patch = 'if (distance(gl_FragCoord.xy, vec2(70.5, 50.5)) < 4.0) color.b += 0.1;';
    const peak = 'if (gl_FragCoord.xy == vec2(70.5, 50.5)) color.b += 0.2;';
    const mark = await check(edited({ 'fragColor = ': `${patch} ${peak} fragColor = ` }));
    const { x, y, target, answer } = mark.scenes[0].worst;
    assert.deepEqual([x, y], [70, 127 - 50]);
    assert.ok(Math.abs(answer[2] - target[2] - 0.3 * 255) <= 1);
  });

  test('a shader that does not compile is an error, with its line', async () => {
    const mark = await check(broken);
    assert.deepEqual(outcome(mark), ['error', 'shader-error']);
    assert.match(mark.fault.sourceLine, /lerp/);
  });
});
