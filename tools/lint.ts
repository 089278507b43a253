/** `npm run lint [-- STEP...]`: the type check, the linters and the format checks. */
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { configure, sanitized, wasm } from './cmake.ts';
import { ensurePackages, lintPackages } from './setup/packages.ts';
import { chosenSteps, listFiles, main, run, ToolError } from './system.ts';

const cFiles = (pattern: RegExp) =>
  ['src', 'tests', 'bench', 'examples'].flatMap((at) => listFiles(at, pattern));

async function clangFormat(): Promise<void> {
  await ensurePackages(lintPackages);
  await run('clang-format', ['--dry-run', '--Werror', ...cFiles(/\.[ch]$/)]);
}

/** clang-tidy cannot read emcc's command lines, so src/wasm is given the target and headers by hand. */
async function wasmFlags(): Promise<string[]> {
  const configuration = await wasm();
  const folder = await configure(configuration);
  const cache = await run('em-config', ['CACHE'], { env: configuration.emscripten });
  return [
    ...['--', '--target=wasm32-unknown-emscripten', '-msimd128', '-matomics', '-Isrc'],
    ...['-isystem', join(cache.trim(), 'sysroot/include'), '-isystem', join(folder, 'cglm-include')],
  ];
}

async function clangTidy(): Promise<void> {
  await ensurePackages(lintPackages);
  const flags = { native: ['-p', await configure(sanitized())], wasm: await wasmFlags() };
  const queue = cFiles(/\.c$/);
  const findings: string[] = [];
  const work = async () => {
    for (let file; (file = queue.shift());) {
      const args = ['--quiet', file, ...(file.startsWith('src/wasm/') ? flags.wasm : flags.native)];
      await run('clang-tidy', args).catch((error: Error) => findings.push(error.message));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (findings.length > 0) throw new ToolError(findings.join('\n'));
}

const steps: Record<string, () => Promise<unknown>> = {
  tsc: () => run('tsc', []),
  eslint: () => run('eslint', ['--max-warnings', '0']),
  prettier: () => run('prettier', ['--check', '.']),
  'clang-format': clangFormat,
  'clang-tidy': clangTidy,
};

await main(async () => {
  for (const [name, check] of chosenSteps(steps)) {
    console.log(`Checking with ${name}`);
    await main(check); // a failure sets the exit status, and the other checks still run
  }
});
