import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { ShadescopeError } from '../../lib/errors.ts';
import { createRenderer } from '../../lib/renderer.ts';
import { quote } from '../../lib/text.ts';
import type { Renderer } from '../../lib/types.ts';
import { makeFolder, writeAtomically } from '../../node/files.ts';
import { readScene } from '../../node/scene-file.ts';
import {
  checkSnapshot,
  renderForSnapshot,
  type SnapshotOptions,
  type Verdict,
} from '../../testing/snapshot.ts';
import { defineCommand, Exit, UsageError } from '../command.ts';
import { findScenes, snapshotOf } from '../find-scenes.ts';
import { sceneOptions, threadsOption } from '../scene-arguments.ts';
import { print, printError } from '../terminal.ts';
import { htmlReport, junitReport, type Result } from '../test-reports.ts';
import { parseTolerance, toleranceOptions } from '../tolerance.ts';

const DEFAULT_REPORT = 'shadescope-report.html';

/** The printed commands get pasted into a shell, where a file's name must stay a name. */
function shellWord(path: string): string {
  const word = path.startsWith('-') ? `./${path}` : path;
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Whether the scene at an index is in the shard. Shards take turns, so a folder of slow scenes is spread. */
function parseShard(text = '1/1'): (index: number) => boolean {
  const [, shard, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (shard >= 1 && shard <= count) return (index) => index % count === shard - 1;
  throw new UsageError(`--shard must be I/N with I from 1 to N, such as 2/3, not ${quote(text)}.`);
}

async function judge(renderer: Renderer, scene: string, options: SnapshotOptions): Promise<Verdict> {
  try {
    return checkSnapshot(await renderForSnapshot(renderer, readScene(scene)), snapshotOf(scene), options);
  } catch (error) {
    if (error instanceof ShadescopeError) return { status: 'failed', reason: error.message };
    throw error;
  }
}

function nextCommand(scene: string, { worst, outdated }: Verdict): string | undefined {
  if (worst) return `shadescope inspect ${shellWord(scene)} --pixel ${worst.x},${worst.y}`;
  return outdated ? `shadescope test --update ${shellWord(scene)}` : undefined;
}

function printResult({ status, scene, reason, pictures, command }: Result): void {
  if (status !== 'failed') return print(`${status.padEnd(8)}${scene}`);
  const lines = [reason, pictures?.actual, pictures?.difference, command];
  print([`FAILED  ${scene}`, ...lines.filter(Boolean)].join('\n        '));
}

function writeReport(path: string, text: string): void {
  makeFolder(dirname(path));
  writeAtomically(path, text);
}

export default defineCommand({
  usage: '[FILES|FOLDERS] [OPTIONS]',
  about:
    'Draws each NAME.scene.json and compares it with NAME.png beside it. A failure leaves NAME.actual.png,\n' +
    'NAME.diff.png and a report. A missing snapshot, an empty picture, or no scenes at all is a failure.',
  operands: [0, Infinity],
  options: {
    update: { short: 'u', help: 'Write the snapshots that are missing or do not match' },
    ...toleranceOptions,
    report: { value: 'FILE', help: `Where the HTML report of failures goes (default: ${DEFAULT_REPORT})` },
    junit: { value: 'FILE', help: 'Write a JUnit XML report' },
    shard: { value: 'I/N', help: 'Take only the I-th of N equal parts of the scenes' },
    threads: sceneOptions.threads,
  },
  async run(paths, values) {
    const options = { ...parseTolerance(values), update: values.update };
    const inShard = parseShard(values.shard);
    const threads = threadsOption(values.threads);
    const scenes = findScenes(paths.length > 0 ? paths : ['.']);
    const results: Result[] = [];
    if (scenes.length === 0) {
      const reason = `No scenes found in ${paths.join(', ') || 'this folder'}. A scene file is NAME.scene.json.`;
      printError(reason);
      results.push({ scene: paths.join(', ') || '.', status: 'failed', reason, seconds: 0 });
    }

    const renderer = await createRenderer({ threads });
    for (const scene of scenes.filter((_, index) => inShard(index))) {
      const start = performance.now();
      const verdict = await judge(renderer, scene, options);
      const seconds = (performance.now() - start) / 1000;
      results.push({ ...verdict, scene, seconds, command: nextCommand(scene, verdict) });
      printResult(results[results.length - 1]);
    }
    renderer.dispose();

    const count = (wanted: Verdict['status']) => results.filter(({ status }) => status === wanted).length;
    const failed = count('failed');
    const { report = DEFAULT_REPORT, junit } = values;
    if (junit) writeReport(junit, junitReport(results));
    // An earlier run's report is replaced even now, or it would go on showing failures that are mended.
    if (failed > 0 || values.report || existsSync(report)) writeReport(report, htmlReport(results));
    if (failed > 0) print(`\nReport: ${report}`);
    print(
      `${count('passed')} passed, ${failed} failed${values.update ? `, ${count('written')} written` : ''}`,
    );
    return failed > 0 ? Exit.failure : Exit.success;
  },
});
