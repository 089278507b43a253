import { test } from 'node:test';
import { assertRefused, succeeded } from '../support/cli.js';
import { limits, runCapped } from '../support/limits.js';

for (const { name, limit, cheap, message, at } of limits) {
  test(`${name}: ${limit + 1} is refused under a cap on memory and time`, async () => {
    assertRefused(await runCapped(at(limit + 1)), message);
    if (cheap) succeeded(await runCapped(at(limit)));
  });
}
