/** A whole `shadescope render` process for the default scene, against a bare `node -e 0`. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../tools/system.ts';
import { median } from './support/api.ts';

const ROUNDS = 41;
const TARGET_RATIO = 4;

function time(args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, args);
  return performance.now() - start;
}

const folder = mkdtempSync(join(tmpdir(), 'shadescope-'));
const command = [join(root, 'dist/node/cli.js'), 'render', '-o', join(folder, 'out.png')];
// Interleaved, so that a busy moment slows both alike.
const rounds = Array.from({ length: ROUNDS }, () => ({ bare: time(['-e', '0']), render: time(command) }));
rmSync(folder, { recursive: true });

const ratio = median(rounds.map(({ bare, render }) => render / bare));
console.log(`node -e 0          ${median(rounds.map(({ bare }) => bare)).toFixed(1)} ms`);
console.log(`shadescope render  ${median(rounds.map(({ render }) => render)).toFixed(1)} ms`);
console.log(
  `ratio              ${ratio.toFixed(2)} (target: at most ${TARGET_RATIO}; medians of ${ROUNDS} rounds)`,
);
if (ratio > TARGET_RATIO) process.exitCode = 1;
