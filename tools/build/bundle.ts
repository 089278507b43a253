/** The two bundles: dist/node for Node, and dist/site for browsers and their bundlers. */
import { build, type BuildOptions } from 'esbuild';
import { createHash } from 'node:crypto';
import { cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { runBuilder } from '../../web/cli/publishing/run.ts';
import { root, run, ToolError } from '../system.ts';
import { codecFiles, codecs } from './codecs.ts';
import { notices } from './notices.ts';
import { decoderFromNode, keepApart, virtualModules, withoutNodeModules } from './plugins.ts';
import { teapotPly } from './teapot.ts';

const runTimeFiles = {
  'draco_decoder_gltf.wasm': 'node_modules/draco3dgltf/draco_decoder_gltf.wasm',
  ...codecFiles,
};

const common: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  loader: { '.frag': 'text', '.vert': 'text', '.glsl': 'text' },
  logLevel: 'warning',
};

/** Large, and needed by few runs. In Node each gets a file of its own, which is not even parsed until then. */
const heavyModules = {
  'gltf-core': '@gltf-transform/core',
  'gltf-extensions': '@gltf-transform/extensions',
  draco: 'draco3dgltf/draco_decoder_gltf_nodejs.js',
  meshopt: 'meshoptimizer/decoder',
  png: '@jsquash/png/codec/pkg/squoosh_png.js',
  jpeg: '@jsquash/jpeg/codec/dec/mozjpeg_dec.js',
  'jpeg-inks': 'jpeg-js/lib/decoder.js',
  webp: '@jsquash/webp/codec/dec/webp_dec.js',
  radiance: 'three/addons/loaders/HDRLoader.js',
  targa: 'three/addons/loaders/TGALoader.js',
  'csv-parse': 'csv-parse/sync',
  'csv-stringify': 'csv-stringify/sync',
  pngjs: 'pngjs',
  fflate: 'fflate',
  yauzl: 'yauzl',
  exercises: 'virtual:exercises',
  unity: 'virtual:unity',
  'core-threads': '#core-threads',
  japanese: '#japanese',
};

const forNode: BuildOptions = {
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // The browser's version uses the built-in TextDecoder, and spares each start 400 KB of legacy encodings.
  alias: { '@exodus/bytes/encoding-browser.js': './node_modules/@exodus/bytes/encoding-browser.browser.js' },
  inject: ['tools/build/node-globals.ts'],
  plugins: [keepApart(heavyModules), virtualModules, codecs, decoderFromNode],
};

const library: BuildOptions = {
  ...forNode,
  entryPoints: {
    index: 'web/lib/index.ts',
    testing: 'web/testing/index.ts',
    'mark-worker': 'web/cli/mark-worker.ts',
    'raster-worker': 'web/lib/raster-worker-node.ts',
  },
  format: 'esm',
  splitting: true,
  // Run-time files are read from where the package is installed. Under its own name, a server's bundler would
  // turn each `new URL(NAME, import.meta.url)` into the address of a public asset.
  define: { 'import.meta.url': 'moduleUrl$' },
  banner: { js: 'const moduleUrl$ = import.meta.url;' },
};

const commonJs: BuildOptions = {
  ...forNode,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': 'moduleUrl$' },
  banner: { js: `'use strict'; const moduleUrl$ = require('node:url').pathToFileURL(__filename).href;` },
};

const heavy: BuildOptions = {
  ...commonJs,
  entryPoints: heavyModules,
  // To whatever imports CommonJS, the default export is `module.exports` itself.
  footer: { js: 'if (module.exports.__esModule) module.exports = module.exports.default ?? module.exports;' },
};

/** CommonJS in one file, since loading ES modules one by one takes Node longer than drawing a picture does. */
const command: BuildOptions = {
  ...commonJs,
  entryPoints: {
    cli: 'web/cli/start.ts',
    command: 'web/cli/main.ts',
    'course-worker': 'web/cli/publishing/worker.ts',
    'test-worker': 'web/cli/trials/worker.ts',
  },
  minify: true,
};

/** For `require`, which is all that Jest has. */
const required: BuildOptions = { ...commonJs, entryPoints: { library: 'web/testing/commonjs.ts' } };

/** One file for `import` and `require` both, so that a process has one module and one set of threads. */
const webgl: BuildOptions = {
  ...commonJs,
  entryPoints: { webgl: 'web/webgl/index.ts', 'webgl-worker': 'web/webgl/worker.ts' },
  // It is parsed by every test file. Names stay, since WebGL's classes and a stack trace show them.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 120,
};

const webglModule = { 'context.wasm': 'build/wasm-threads/context.wasm' };

/** For a server that renders a page's components. Lit's build for Node needs no document. */
const serverElements: BuildOptions = {
  ...commonJs,
  entryPoints: { elements: 'web/elements/index.ts' },
  minify: true,
};

const site: BuildOptions = {
  entryPoints: {
    api: 'web/lib/index.ts',
    elements: 'web/elements/index.ts',
    shadescope: 'web/elements/site-entry.ts',
    main: 'web/app/main.ts',
    course: 'web/app/course/main.ts',
    'engine-worker': 'web/elements/engine-worker.ts',
    'mark-worker': 'web/elements/exercise/mark-worker.ts',
    'raster-worker': 'web/lib/raster-worker-web.ts',
  },
  platform: 'browser',
  target: 'es2022',
  format: 'esm',
  splitting: true,
  minify: true,
  charset: 'utf8',
  // Draco asks whether these exist. webpack would answer yes, and then not define them.
  define: { __filename: 'undefined', __dirname: 'undefined' },
  plugins: [virtualModules, withoutNodeModules, codecs],
};

/** Chunks and run-time files share one flat folder, so `new URL('./NAME', import.meta.url)` works in any. */
async function bundle(name: string, parts: BuildOptions[], modules: Record<string, string>): Promise<string> {
  const outdir = join(root, 'dist', name);
  await rm(outdir, { recursive: true, force: true });
  const results = await Promise.all(
    parts.map((part) => build({ ...common, ...part, outdir, metafile: true })),
  ).catch(() => {
    throw new ToolError(`dist/${name} could not be bundled.`);
  });
  await writeFile(join(outdir, 'licenses.txt'), notices(results.map(({ metafile }) => metafile)));
  await writeFile(join(outdir, 'teapot.ply'), teapotPly());
  for (const [file, source] of Object.entries({ ...modules, ...runTimeFiles }))
    await cp(join(root, source), join(outdir, file));
  return outdir;
}

/** Node scans a CommonJS file that is imported for its exports, which for this one takes longer than running it. */
async function writeWebglForImport(folder: string): Promise<void> {
  const names = Object.keys(createRequire(import.meta.url)(join(folder, 'webgl.cjs')) as object);
  await writeFile(join(folder, 'webgl-exports.cjs'), `exports.webgl = require('./webgl.cjs');\n`);
  await writeFile(
    join(folder, 'webgl.js'),
    `import { webgl } from './webgl-exports.cjs';\nexport const { ${names.join(', ')} } = webgl;\n`,
  );
}

export async function bundleNode(): Promise<void> {
  const folder = await bundle('node', [library, command, heavy, required, webgl, serverElements], {
    ...webglModule,
    'core.wasm': 'build/wasm/core.wasm',
    'core-threads.wasm': 'build/wasm-threads/core.wasm',
  });
  for (const name of ['index', 'testing'])
    await writeFile(join(folder, `${name}.cjs`), `module.exports = require('./library.cjs').${name};\n`);
  await writeWebglForImport(folder);
  await run(process.execPath, ['--import', 'tsx', 'tools/build/code-cache.ts']);
}

/** Brings that one entry point of dist/node up to date. */
export async function bundleWebgl(): Promise<void> {
  const outdir = join(root, 'dist/node');
  await build({ ...common, ...webgl, outdir });
  for (const [file, source] of Object.entries(webglModule)) await cp(join(root, source), join(outdir, file));
  await writeWebglForImport(outdir);
}

async function restName(folder: string): Promise<string> {
  const whole = await readFile(join(root, 'build', folder, 'core.wasm'));
  return `core-rest-${createHash('sha256').update(whole).digest('hex').slice(0, 8)}.wasm`;
}

export async function bundleSite(): Promise<void> {
  // A page may outlive a release. Its first part must then find no rest at all, rather than another's.
  const [rest, sharedRest] = await Promise.all(['wasm', 'wasm-threads'].map(restName));
  const define = { ...site.define, REST_FILE$: `"./${rest}"`, SHARED_REST_FILE$: `"./${sharedRest}"` };
  const folder = await bundle('site', [{ ...site, define }], {
    'core.wasm': 'build/wasm/first.wasm',
    'core-threads.wasm': 'build/wasm-threads/first.wasm',
    [rest]: 'build/wasm/rest.wasm',
    [sharedRest]: 'build/wasm-threads/rest.wasm',
  });
  await cp(join(root, 'web/app/index.html'), join(folder, 'index.html'));
  await cp(join(root, 'web/app/public'), folder, { recursive: true });
  for (const file of ['Temml-Local.css', 'Temml.woff2'])
    await cp(join(root, 'node_modules/temml/dist', file), join(folder, file));
}

/** Our own course, by the builder in dist/node that teachers use too. */
export async function buildLessons(): Promise<void> {
  const { files, faults } = await runBuilder({
    folder: join(root, 'web/course'),
    packageRoot: root,
    forPackage: true,
  });
  if (faults.length > 0) throw new ToolError(faults.join('\n'));
  for (const [name, content] of files) {
    const path = join(root, 'dist/site', name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
  }
}
