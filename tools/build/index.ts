/** `npm run build [-- STEP...]`: makes dist/, installing first whatever a step needs. */
import { existsSync } from 'node:fs';
import { cp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compile, wasm } from '../cmake.ts';
import { chosenSteps, main, root, run } from '../system.ts';
import { buildLessons, bundleNode, bundleSite, bundleWebgl } from './bundle.ts';
import { writeLayouts } from './layout.ts';
import { splitModule } from './split.ts';

async function emitDeclarations(): Promise<void> {
  const [modules, commonJs] = ['dist/types', 'dist/types-commonjs'].map((path) => join(root, path));
  for (const folder of [modules, commonJs]) await rm(folder, { recursive: true, force: true });
  await run('tsc', ['--project', 'tools/build/tsconfig.types.json']);
  // TypeScript lets CommonJS import only those declarations that are CommonJS themselves. The elements'
  // cannot be, since they import Lit's.
  await cp(modules, commonJs, { recursive: true, filter: (path) => path !== join(modules, 'elements') });
  await writeFile(join(commonJs, 'package.json'), '{ "type": "commonjs" }\n');
}

/** Gives its folder. */
async function buildModule(threads: boolean): Promise<string> {
  const folder = await compile(await wasm({ threads }));
  await splitModule(folder, threads);
  return folder;
}

let nodeBuilt: Promise<void> | undefined;

/** The lessons are built by the Node package: the one that this run makes, or else the one that is there. */
async function buildSite(): Promise<void> {
  const hasBuilder = existsSync(join(root, 'dist/node/course-worker.cjs'));
  await Promise.all([bundleSite(), nodeBuilt ?? (hasBuilder || bundleNode())]);
  await buildLessons();
}

/** A short cut for work on the context alone. The other steps make all of this too. */
async function buildWebgl(): Promise<void> {
  if (nodeBuilt) return;
  await compile(await wasm({ threads: true }), 'context');
  await bundleWebgl();
}

const steps: Record<string, [what: string, build: () => Promise<unknown>]> = {
  wasm: ['the WebAssembly module', async () => writeLayouts(await buildModule(false))],
  threads: ['the module for threads', () => buildModule(true)],
  node: ['the Node package', () => (nodeBuilt = bundleNode())],
  site: ['the site', buildSite],
  webgl: ['shadescope/webgl', buildWebgl],
  types: ['the type declarations', emitDeclarations],
};

/** The second stage takes in the modules and their layout. Within a stage, one step fills the cores that another leaves idle. */
const STAGES = [
  ['wasm', 'threads'],
  ['node', 'site', 'types', 'webgl'],
];

await main(async () => {
  const chosen = chosenSteps(steps);
  for (const stage of STAGES) {
    const builds = chosen
      .filter(([name]) => stage.includes(name))
      .map(([, [what, build]]) => {
        console.log(`Building ${what}`);
        return build();
      });
    await Promise.all(builds);
  }
});
