/** `npm test [-- SUITE...]`: prints failures and skips in full, and otherwise one line a suite. */
import { availableParallelism } from 'node:os';
import { relative } from 'node:path';
import { run as runTests } from 'node:test';
import type { TestEvent } from 'node:test/reporters';
import { compile, sanitized } from './cmake.ts';
import { ensurePackages, testPackages } from './setup/packages.ts';
import { chosenSteps, listFiles, main, root, run } from './system.ts';

type Outcome = 'passed' | 'failed' | 'skipped';

/** So that a test that hangs fails by name. */
const FILE_TIMEOUT_MS = 20 * 60_000;

const summary = (outcomes: Outcome[]) =>
  ['passed', 'failed', 'skipped']
    .map((kind) => `${outcomes.filter((one) => one === kind).length} ${kind}`)
    .join(', ');

async function nativeTests(): Promise<Outcome[]> {
  const args = ['--test-dir', await compile(sanitized()), '--parallel', String(availableParallelism())];
  const log = await run('ctest', [...args, '--output-on-failure', '--no-tests=error']).catch(
    (error: Error) => {
      console.log(error.message);
      process.exitCode = 1;
      return error.message;
    },
  );
  return (log.match(/^ *\d+\/\d+ Test .*/gm) ?? []).map((line) =>
    line.includes(' Passed ') ? 'passed' : line.includes('Skipped') ? 'skipped' : 'failed',
  );
}

async function scriptTests(folder: string, concurrency: number): Promise<Outcome[]> {
  const files = listFiles(folder, /\.test\.js$/);
  const outcomes: Outcome[] = [];
  for await (const event of runTests({ files, concurrency, timeout: FILE_TIMEOUT_MS })) {
    const { type, data } = event as TestEvent;
    if (type === 'test:stderr') process.stderr.write(data.message);
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const title = `${relative(root, data.file ?? '')}: ${data.name}`;
    if (type === 'test:fail') {
      outcomes.push('failed');
      console.log(`FAILED ${title}\n`, data.details.error.cause ?? data.details.error);
    } else if (data.skip) {
      outcomes.push('skipped');
      console.log(`skipped ${title} (${data.skip})`);
    } else if (data.details.type !== 'suite') {
      outcomes.push('passed');
    }
  }
  return outcomes;
}

const suites: Record<string, () => Promise<Outcome[]>> = {
  native: nativeTests,
  node: () => scriptTests('tests/node', availableParallelism()),
  browser: () => scriptTests('tests/browser', 1), // SwiftShader takes every core
  package: () => scriptTests('tests/package', 1),
};

await main(async () => {
  await ensurePackages(testPackages);
  const all: Outcome[] = [];
  for (const [name, suite] of chosenSteps(suites)) {
    console.log(`Running the ${name} tests`);
    const start = performance.now();
    const outcomes = await suite();
    console.log(`  ${summary(outcomes)}, in ${Math.round((performance.now() - start) / 1000)} s`);
    all.push(...outcomes);
  }
  console.log(summary(all));
  if (all.includes('failed') || !all.includes('passed')) process.exitCode = 1;
});
