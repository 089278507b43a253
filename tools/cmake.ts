import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { ensureCglm } from './setup/cglm.ts';
import { ensureEmscripten } from './setup/emscripten.ts';
import { ensurePackages, packages } from './setup/packages.ts';
import { findProgram, onlyOnce, root, run, which } from './system.ts';

export interface Configuration {
  /** The build folder's name under build/. */
  name: string;
  options: string[];
  /** The environment from `ensureEmscripten`. Without it, the build is native. */
  emscripten?: NodeJS.ProcessEnv;
}

export const wasm = async ({ threads = false } = {}): Promise<Configuration> => ({
  name: threads ? 'wasm-threads' : 'wasm',
  options: ['-DCMAKE_BUILD_TYPE=Release', ...(threads ? ['-DSHADESCOPE_SHARED_MEMORY=ON'] : [])],
  emscripten: await ensureEmscripten(),
});

/** The native tests, under sanitizers. The GPU back end is built too where its headers are installed. */
export const sanitized = (): Configuration => ({
  name: 'sanitized',
  options: [
    '-DSHADESCOPE_TESTS=ON',
    `-DSHADESCOPE_GLES=${packages.gles.present() && packages.egl.present() ? 'ON' : 'OFF'}`,
  ],
});

const ensureCmake = onlyOnce(() => ensurePackages([packages.cmake, packages.make]));

/** Configures a build folder unless it was last configured the same way, and returns its path. */
export async function configure({ name, options, emscripten }: Configuration): Promise<string> {
  await ensureCmake();
  const folder = join(root, 'build', name);
  const generator = which('ninja') ? 'Ninja' : 'Unix Makefiles';
  const args = ['-S', root, '-B', folder, '-G', generator, ...options, ...(await ensureCglm())];

  const stamp = join(folder, 'configured-with.txt');
  // CMake keeps to the compiler that it first met, though set-up may since have passed that one over.
  const settings = [emscripten && findProgram(['emcc'], emscripten.PATH), ...args].join('\n');
  if (existsSync(stamp) && (await readFile(stamp, 'utf8')) === settings) return folder;
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await (emscripten ? run('emcmake', ['cmake', ...args], { env: emscripten }) : run('cmake', args));
  await writeFile(stamp, settings);
  return folder;
}

/** Brings a build folder up to date, shows any warnings, and returns its path. */
export async function compile(configuration: Configuration, target = 'all'): Promise<string> {
  const folder = await configure(configuration);
  const jobs = String(availableParallelism());
  const log = await run('cmake', ['--build', folder, '--target', target, '--parallel', jobs], {
    env: configuration.emscripten,
  });
  if (log.includes('warning:')) console.warn(log.replace(/^\[[ \d/%]+\].*\n/gm, ''));
  return folder;
}
