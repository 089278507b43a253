/** Cuts the module in two for browsers, so that a first picture does not wait for code that it has no use for. */
import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ensureEmscripten } from '../setup/emscripten.ts';
import { run } from '../system.ts';
import { moveConstants } from './split-constants.ts';

/**
 * The second part: what a plain scene (`isPlain`) with the default shader does not need on the CPU. It may be called
 * only once `Core.whole` has been awaited.
 */
const LATER = [
  /^(inspect\/|raster\/fast\/pick\.|(api|wasm)\/inspect\.)/,
  /^(webgl\/|api\/gpu\.|glsl\/print\/)/,
  /^raster\/fast\/(blend|centroid|discard|joined|ordered|other_inputs|panes|probe|quads|shapes|survey\w*)\./,
  /^raster\/fast\/(coarse|depths|layers|more_samples|resolve|storage|words)\.|^frame\/numbers\./,
  /^mesh\/(cursor|ears|fans|load|obj|parts|ply|ply_header|recolor|smooth|stl|tangents)\./,
  /^(api|mesh|scene)\/materials\.|^glsl\/link\/material\./,
  /^texture\/(?!texel\.)/,
  /^glsl\/(check\/(block|texture)|dialects\/spelling|link\/std140|preprocess\/condition)\./,
  /^(ir\/(divide|flatten_bounds|flatten_loops|flatten_reads|foresee|invariants)|scene\/(orbit|shadow))\./,
  /^(ir\/doubts|glsl\/lower\/(doubts|evaluate))\./,
  /^(shaderlab\/|glsl\/(dialects\/(hlsl|glsl)|preprocess\/extras)\/|(api|scene)\/(unity|lab|toy|evaluate|environment|backdrop|roles))/,
];

/** So are these functions, whose files are in the first part. */
const LATER_FUNCTIONS = new Set(['ss_clip_line']);

const FEATURES = [
  'simd',
  'bulk-memory',
  'nontrapping-float-to-int',
  'sign-ext',
  'mutable-globals',
  'threads',
];

const goesLater = (path: string) => LATER.some((part) => part.test(path.replace(/.*\.dir\/src\//, '')));

/** Writes first.wasm and rest.wasm beside the folder's core.wasm. */
export async function splitModule(folder: string, threads: boolean): Promise<void> {
  const read = (name: string) => readFile(join(folder, name), 'utf8');
  const map = await read('core.map');
  // A static function's name may stand in several files. Binaryen calls them `name`, `name.1` and so on, in order.
  const uses = new Map<string, number>();
  const later = new Set<string>();
  for (const [, path, name] of map.matchAll(/(\S+):\((\w+)\)$/gm)) {
    const count = uses.get(name) ?? 0;
    uses.set(name, count + 1);
    if (goesLater(path) || LATER_FUNCTIONS.has(name)) later.add(count ? `${name}.${count}` : name);
  }

  // The module has no names, so Binaryen calls each function by its number among those that are not imported.
  const module = await WebAssembly.compile(await readFile(join(folder, 'core.wasm')));
  const imported = WebAssembly.Module.imports(module).filter(({ kind }) => kind === 'function').length;
  const numbers = [...(await read('core.mjs.symbols')).matchAll(/^(\d+):(.*)$/gm)]
    .filter(([, , name]) => later.has(name))
    .map(([, index]) => Number(index) - imported);

  const env = await ensureEmscripten();
  const binaryen = (await run('em-config', ['BINARYEN_ROOT'], { env })).trim();
  const args = ['core.wasm', `--split-funcs=${numbers.join()}`, '-o1', 'first.wasm', '-o2', 'rest.wasm'];
  await run(join(binaryen, 'bin/wasm-split'), [...args, ...FEATURES.map((name) => `--enable-${name}`)], {
    cwd: folder,
    env,
  });

  const constants = [...map.matchAll(/^ *(\w+) +\w+ +(\w+) +(\S+):\(\.rodata\..*\)$/gm)]
    .filter(([, , , path]) => goesLater(path))
    .map(([, address, size]): [number, number] => [
      parseInt(address, 16),
      parseInt(address, 16) + parseInt(size, 16),
    ]);
  const first = await readFile(join(folder, 'first.wasm'));
  await appendFile(join(folder, 'rest.wasm'), await moveConstants(first, constants, threads));
  await writeFile(join(folder, 'first.wasm'), first);
}
