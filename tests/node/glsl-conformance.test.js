import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createRenderer } from 'shadescope';
import { khronosCases, needsKhronosCases } from '../support/glsl-khronos.js';
import { failingCases } from '../support/glsl-run.js';

async function score(t, executor, compiles) {
  const renderer = await createRenderer({ threads: 1, executor });
  t.after(() => renderer.dispose());
  const cases = khronosCases().filter((each) => each.compiles === compiles);
  const failures = await failingCases(renderer, cases);
  t.diagnostic(`${cases.length - failures.length} of ${cases.length}`);
  assert.ok(cases.length > 0);
  assert.deepEqual(failures, []);
}

for (const executor of ['compiled', 'interpreter']) {
  test(`the valid Khronos cases draw white, ${executor}`, needsKhronosCases, (t) => score(t, executor, true));
}

test('the invalid Khronos cases are refused', needsKhronosCases, (t) => score(t, 'compiled', false));
