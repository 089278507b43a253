/** A whole process that saves one picture, with our canvas and with a fresh Chromium. */
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { imageOf } from '../../../tools/survey/three/compare.ts';
import { chromiumOptions } from '../../support/browser.js';
import { projectPath } from '../../support/shared.js';
import { median } from '../support/api.ts';
import { megabytesIn, peakOfChildren } from '../thumbnail/memory.ts';
import type { Job } from './site.ts';

/** Some variables, such as NODE_EXTRA_CA_CERTS, slow every start of Node. */
const env = { HOME: process.env.HOME, PATH: process.env.PATH };

/** From before the process starts until it has ended. */
async function runNode(args: string[]) {
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, args, { env });
  return { milliseconds: performance.now() - start, stdout };
}

/** Of red, green and blue, out of 255. */
function meanDifference(files: string[]): number {
  const [a, b] = files.map((file) => imageOf(readFileSync(file)).data);
  let sum = 0;
  for (let i = 0; i < a.length; i++) if (i % 4 < 3) sum += Math.abs(a[i] - b[i]);
  return sum / (0.75 * a.length);
}

export async function raceProcesses(
  { name, width, height }: Job,
  url: string,
  folder: string,
  count: number,
) {
  const files = ['ours.png', 'theirs.png'].map((file) => join(folder, file));
  const [ours, theirs] = ['snapshot.js', 'snapshot-in-chromium.js'].map((script, i) => [
    projectPath(`tests/bench/webgl/${script}`),
    ...[name, String(width), String(height), files[i]],
  ]);
  theirs.push(url, JSON.stringify(chromiumOptions()));

  // Sampling memory takes time, so it has a round of its own, which also brings the files into the disk cache.
  const hook = join(folder, 'peak.cjs');
  const report = "fs.writeSync(1, fs.readFileSync('/proc/self/status'))";
  writeFileSync(hook, `const fs = require('node:fs'); process.on('exit', () => ${report});`);
  const megabytes = megabytesIn((await runNode(['--require', hook, ...ours])).stdout, 'VmHWM');
  const theirMegabytes = await peakOfChildren(() => runNode(theirs));

  const rounds: { own: number; whole: number; browser: number }[] = [];
  while (rounds.length < count) {
    const [own, peer] = [await runNode(ours), await runNode(theirs)];
    rounds.push({ own: own.milliseconds, whole: peer.milliseconds, browser: Number(peer.stdout) });
  }
  return {
    milliseconds: median(rounds.map(({ own }) => own)),
    theirMilliseconds: median(rounds.map(({ whole }) => whole)),
    timesAsFast: median(rounds.map(({ own, whole }) => whole / own)),
    timesTheBrowser: median(rounds.map(({ own, browser }) => browser / own)),
    megabytes,
    theirMegabytes,
    difference: meanDifference(files),
  };
}
