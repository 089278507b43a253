/** `npm run build [-- STEP...]`: makes dist/, installing first whatever a step needs. */
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { compile, wasm } from '../cmake.ts';
import { chosenSteps, main, root, run } from '../system.ts';
import { bundleNode, bundleSite } from './bundle.ts';

async function emitDeclarations(): Promise<void> {
  await rm(join(root, 'dist/types'), { recursive: true, force: true });
  await run('tsc', ['--project', 'tools/build/tsconfig.types.json']);
}

const steps: Record<string, [what: string, build: () => Promise<unknown>]> = {
  wasm: ['the WebAssembly module', async () => compile(await wasm())],
  threads: ['the module for threads', async () => compile(await wasm({ threads: true }))],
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
