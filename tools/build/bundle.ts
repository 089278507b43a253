/** The two bundles: dist/node for Node, and dist/site for browsers and their bundlers. */
import { build, type BuildOptions } from 'esbuild';
import { existsSync } from 'node:fs';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { root, ToolError } from '../system.ts';
import { notices } from './notices.ts';
import { virtualModules, withoutNodeModules } from './plugins.ts';

const runTimeFiles = {
  'core.wasm': 'build/wasm/core.wasm',
  'core-threads.wasm': 'build/wasm-threads/core.wasm',
  'draco_decoder_gltf.wasm': 'node_modules/draco3dgltf/draco_decoder_gltf.wasm',
};

const landed = (path: string) => existsSync(join(root, path));

async function copy(files: Record<string, string>, folder: string): Promise<void> {
  for (const [name, source] of Object.entries(files)) {
    if (landed(source)) await cp(join(root, source), join(folder, name), { recursive: true });
  }
}

/** Chunks and run-time files share one flat folder, so `new URL('./NAME', import.meta.url)` works in any. */
async function bundle(name: string, entries: Record<string, string>, options: BuildOptions): Promise<string> {
  const outdir = join(root, 'dist', name);
  await rm(outdir, { recursive: true, force: true });
  await mkdir(outdir, { recursive: true });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: Object.fromEntries(Object.entries(entries).filter(([, path]) => landed(path))),
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    charset: 'utf8',
    loader: { '.frag': 'text', '.vert': 'text', '.glsl': 'text' },
    logLevel: 'warning',
    ...options,
    metafile: true,
  }).catch(() => {
    throw new ToolError(`dist/${name} could not be bundled.`);
  });
  await writeFile(join(outdir, 'licenses.txt'), notices(metafile));
  await copy(runTimeFiles, outdir);
  if (landed('tools/build/teapot.ts')) {
    const { teapotPly } = await import('./teapot.ts');
    await writeFile(join(outdir, 'teapot.ply'), teapotPly());
  }
  return outdir;
}

export async function bundleNode(): Promise<void> {
  const entries = {
    index: 'web/lib/index.ts',
    testing: 'web/testing/index.ts',
    cli: 'web/cli/main.ts',
    'mark-worker': 'web/cli/mark-worker.ts',
    'raster-worker': 'web/lib/raster-worker-node.ts',
  };
  await bundle('node', entries, {
    platform: 'node',
    target: 'node20',
    // The browser's version uses the built-in TextDecoder, and spares each start 400 KB of legacy encodings.
    alias: {
      '@exodus/bytes/encoding-browser.js': './node_modules/@exodus/bytes/encoding-browser.browser.js',
    },
    mainFields: ['module', 'main'],
    // Bundled CommonJS, such as Draco's loader, expects these.
    banner: {
      js: `import { createRequire as createRequire$ } from 'node:module'; const require = createRequire$(import.meta.url), __dirname = '';`,
    },
    plugins: [virtualModules],
  });
}

export async function bundleSite(): Promise<void> {
  const entries = {
    api: 'web/lib/index.ts',
    elements: 'web/elements/index.ts',
    main: 'web/app/main.ts',
    course: 'web/app/course/main.ts',
    'engine-worker': 'web/elements/engine-worker.ts',
    'raster-worker': 'web/lib/raster-worker-web.ts',
    shadescope: landed('web/elements/site-entry.ts') ? 'web/elements/site-entry.ts' : 'web/lib/index.ts',
    'mark-worker': 'web/app/course/mark-worker.ts',
  };
  const site = await bundle('site', entries, {
    platform: 'browser',
    target: 'es2022',
    minify: true,
    plugins: [virtualModules, withoutNodeModules],
  });
  await copy({ 'index.html': 'web/app/index.html', '.': 'web/app/public' }, site);
  if (landed('tools/build/lessons.ts')) await (await import('./lessons.ts')).buildLessons(site);
}
