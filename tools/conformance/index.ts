/**
 * `npx tsx tools/conformance/index.ts FOLDER [PATTERN] [--verbose]`, after a build: runs the pages of Khronos's
 * WebGL suite on `shadescope/webgl`, and prints the score by area. FOLDER is the suite's sdk/tests.
 */
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { main, ToolError } from '../system.ts';
import type { Outcome } from './outcome.ts';
import { areaOf, listPages, reasonNotToRun } from './pages.ts';

const PAGE_SECONDS = 120;

/** Pages run in another process, so that one which hangs or crashes fails alone. */
class Runner {
  #child?: ChildProcess;
  constructor(readonly suite: string) {}

  async run(page: string): Promise<Outcome> {
    const excuse = reasonNotToRun(page);
    if (excuse) return { verdict: 'left out', reasons: [excuse], checks: 0, failures: 0 };
    const child = (this.#child ??= fork(new URL('./run-page.ts', import.meta.url), [this.suite]));
    const done = new AbortController();
    const timer = setTimeout(() => child.kill('SIGKILL'), PAGE_SECONDS * 1000);
    child.send(page);
    const [answer] = (await Promise.race(
      ['message', 'exit'].map((event) => once(child, event, { signal: done.signal })),
    )) as [Outcome | number | null];
    done.abort();
    clearTimeout(timer);
    if (answer && typeof answer === 'object') return answer;
    this.#child = undefined;
    const reason = child.killed ? `It took over ${PAGE_SECONDS} s` : 'The process ended';
    return { verdict: 'failed', reasons: [reason], checks: 1, failures: 1 };
  }

  close(): void {
    this.#child?.disconnect();
  }
}

function printScores(outcomes: Map<string, Outcome>): void {
  const row = (name: string, pages: Outcome[]) => {
    const [passed, failed, leftOut] = ['passed', 'failed', 'left out'].map(
      (verdict) => pages.filter((one) => one.verdict === verdict).length,
    );
    const score = passed + failed ? `${Math.floor((100 * passed) / (passed + failed))}%` : '';
    console.log(`| ${name} | ${passed} of ${passed + failed} | ${score} | ${leftOut} |`);
  };
  const all = [...outcomes];
  console.log('\n| Area | Pages that pass | Score | Left out |\n|---|---|---|---|');
  for (const area of [...new Set(all.map(([page]) => areaOf(page)))].sort())
    row(
      area,
      all.filter(([page]) => areaOf(page) === area).map(([, outcome]) => outcome),
    );
  row('All', [...outcomes.values()]);

  const lacks = [...outcomes.values()]
    .filter((one) => one.verdict === 'left out')
    .map((one) => one.reasons[0]);
  const counts = [...new Set(lacks)].map((lack) => `${lack}: ${lacks.filter((one) => one === lack).length}`);
  if (counts.length > 0) console.log(`\nLeft out for needing ${counts.join('; ')}`);
}

await main(async () => {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { verbose: { type: 'boolean' } },
  });
  const [folder, pattern = ''] = positionals;
  if (!folder) throw new ToolError('Give the folder sdk/tests of KhronosGroup/WebGL.');
  const runner = new Runner(resolve(folder));
  const outcomes = new Map<string, Outcome>();
  for (const page of listPages(runner.suite).filter((one) => new RegExp(pattern).test(one))) {
    const outcome = await runner.run(page);
    outcomes.set(page, outcome);
    const { verdict, reasons, failures, checks } = outcome;
    if (verdict === 'failed') {
      console.log(`FAILED ${page}: ${failures} of ${checks}`);
      for (const reason of values.verbose ? reasons : [reasons[0].slice(0, 160)])
        console.log(`    ${reason}`);
    } else if (values.verbose) console.log(`${verdict} ${page}: ${reasons[0] ?? `${checks} checks`}`);
  }
  runner.close();
  printScores(outcomes);
});
