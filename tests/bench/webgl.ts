/**
 * `npm run bench -- webgl [SCENE...] [--only processes|frames] [--size WIDTHxHEIGHT] [--rounds N]`: three.js on
 * shadescope/webgl, against the same scenes in headless Chromium. It prints the tables of docs/performance.md.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launchChromium } from '../support/browser.js';
import { tableOf } from './support/table.ts';
import { raceFrames } from './webgl/frames.ts';
import { raceProcesses } from './webgl/processes.ts';
import { scenes } from './webgl/scenes.js';
import { type Job, serveScenes } from './webgl/site.ts';

const TARGET = { process: 3, shareOfMemory: 0.5, frame: 2 };
/** Of 255. Beyond it, the two have not done the same job. */
const MOST_DIFFERENCE = 1.5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    size: { type: 'string', multiple: true, default: ['400x300', '1280x720'] },
    rounds: { type: 'string', default: '3' },
  },
});
const rounds = Number(values.rounds);
const jobs = (positionals.length ? positionals : Object.keys(scenes)).flatMap((name) =>
  values.size.map((size): Job => {
    const [width, height] = size.split('x').map(Number);
    if (!Object.hasOwn(scenes, name)) throw new Error(`The scenes are ${Object.keys(scenes).join(', ')}.`);
    return { name, width, height };
  }),
);

function judged(value: number, meets: boolean): string {
  if (!meets) process.exitCode = 1;
  return value.toFixed(2) + (meets ? '' : ' (misses)');
}

async function printTable(
  corner: string,
  chosen: Job[],
  rowOf: (job: Job) => Promise<object>,
): Promise<void> {
  const rows: Record<string, object> = {};
  for (const job of chosen) rows[`${job.name}, ${job.width} × ${job.height}`] = await rowOf(job);
  console.log(tableOf(corner, rows));
}

async function printProcesses(url: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'shadescope-'));
  // Starting costs more than pixels do, so unless scenes are named, only the first is raced at every size.
  const [first] = jobs;
  const chosen = jobs.filter(
    (job) => positionals.length || job.name === first.name || job.width === first.width,
  );
  await printTable('a whole process', chosen, async (job) => {
    const race = await raceProcesses(job, url, folder, rounds);
    const share = race.megabytes / race.theirMegabytes;
    return {
      ms: Math.round(race.milliseconds),
      'Chromium ms': Math.round(race.theirMilliseconds),
      '× Chromium': judged(race.timesAsFast, race.timesAsFast >= TARGET.process),
      '× browser alone': race.timesTheBrowser.toFixed(2),
      MB: Math.round(race.megabytes),
      'Chromium MB': Math.round(race.theirMegabytes),
      share: judged(share, share < TARGET.shareOfMemory),
      difference: judged(race.difference, race.difference <= MOST_DIFFERENCE),
    };
  }).finally(() => rmSync(folder, { recursive: true }));
}

async function printFrames(url: string): Promise<void> {
  const browser = await launchChromium();
  await printTable('a steady frame', jobs, async (job) => {
    const race = await raceFrames(job, url, browser, rounds);
    return {
      ms: race.milliseconds.toFixed(1),
      'SwiftShader ms': race.theirMilliseconds.toFixed(1),
      '× SwiftShader': judged(race.timesAsFast, race.timesAsFast >= TARGET.frame),
    };
  }).finally(() => browser.close());
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}\n`);
const site = await serveScenes();
try {
  if (values.only !== 'frames') await printProcesses(site.url);
  if (values.only !== 'processes') await printFrames(site.url);
} finally {
  site.close();
}
