/** `npm run build [-- STEP...]`: makes dist/, installing first whatever a step needs. */
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { compile } from '../cmake.ts';
import { ensureEmscripten } from '../setup/emscripten.ts';
import { chosenSteps, main, root, run } from '../system.ts';
import { bundleNode, bundleSite } from './bundle.ts';

async function compileModule(name: string, ...options: string[]): Promise<void> {
  const emscripten = await ensureEmscripten();
  await compile({ name, options: ['-DCMAKE_BUILD_TYPE=Release', ...options], emscripten });
}

async function emitDeclarations(): Promise<void> {
  await rm(join(root, 'dist/types'), { recursive: true, force: true });
  await run('tsc', ['--project', 'tools/build/tsconfig.types.json']);
}

const steps: Record<string, [what: string, build: () => Promise<void>]> = {
  wasm: ['the WebAssembly module', () => compileModule('wasm')],
  threads: ['the module for threads', () => compileModule('wasm-threads', '-DSHADESCOPE_SHARED_MEMORY=ON')],
  node: ['the Node package', bundleNode],
  site: ['the site', bundleSite],
  types: ['the type declarations', emitDeclarations],
};

await main(async () => {
  for (const [, [what, build]] of chosenSteps(steps)) {
    console.log(`Building ${what}`);
    await build();
  }
});
