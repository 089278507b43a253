import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { cache, run, ToolError, which } from '../system.ts';

// conda-forge's 4.0.9 comes with a Binaryen too old to link at -O3.
const VERSION = '3.1.58';

const condaPrefix = join(cache, `emscripten-${VERSION}`);
const emsdk = join(cache, `emsdk-${VERSION}`);

/** conda's folder also holds a newer Node, so it goes on the compiler's PATH and no one else's. */
const withPath = (folder: string) => ({ PATH: `${folder}${delimiter}${process.env.PATH}` });
const condaEnv = withPath(join(condaPrefix, 'bin'));
const emsdkEnv = withPath(join(emsdk, 'upstream/emscripten'));

/** Older releases, such as Debian 12's 3.1.6, lack link settings that the module needs. */
async function works(env: NodeJS.ProcessEnv): Promise<boolean> {
  const found = /\d+\.\d+\.\d+/.exec(await run('emcc', ['--version'], { env }).catch(() => ''))?.[0];
  return found !== undefined && found.localeCompare(VERSION, 'en', { numeric: true }) >= 0;
}

async function installWithConda(conda: string): Promise<void> {
  console.log(`Installing Emscripten ${VERSION} from conda-forge into ${condaPrefix}`);
  await rm(condaPrefix, { recursive: true, force: true });
  const channel = ['--channel', 'conda-forge', '--override-channels'];
  await run(conda, ['create', '--yes', '--prefix', condaPrefix, ...channel, `emscripten=${VERSION}`]);
}

async function installWithEmsdk(): Promise<void> {
  console.log(`Installing Emscripten ${VERSION} with emsdk into ${emsdk}`);
  await rm(emsdk, { recursive: true, force: true });
  const url = 'https://github.com/emscripten-core/emsdk.git';
  await run('git', ['clone', '--depth', '1', '--branch', VERSION, url, emsdk]);
  for (const verb of ['install', 'activate']) await run(join(emsdk, 'emsdk'), [verb, VERSION]);
}

/** Makes sure of Emscripten, and returns the environment in which `emcc` and `emcmake` run. */
export async function ensureEmscripten(): Promise<NodeJS.ProcessEnv> {
  if (which('emcc') && (await works({}))) return {};
  if (existsSync(condaPrefix) && (await works(condaEnv))) return condaEnv;
  if (existsSync(emsdk) && (await works(emsdkEnv))) return emsdkEnv;

  const conda = which('micromamba', 'mamba', 'conda');
  try {
    await (conda ? installWithConda(conda) : installWithEmsdk());
  } catch (error) {
    throw new ToolError(
      `${(error as Error).message}\nEmscripten could not be installed. Put emcc ${VERSION} or later on PATH, ` +
        'as https://emscripten.org/docs/getting_started/downloads.html describes, then try again.',
    );
  }
  return conda ? condaEnv : emsdkEnv;
}
