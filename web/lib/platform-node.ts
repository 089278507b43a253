/** Node's side of platform.ts. */
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { ModelFile, PictureFile, RasterWorker, ReadLibrary, WorkerStart } from './platform.ts';
import { mapShaders } from './scene-files.ts';
import { isShaderPath } from './shader-source.ts';
import type { AnyShaderSource, Scene } from './types.ts';

const modules = new Map<boolean, Promise<WebAssembly.Module>>();

export function compileCore(shared: boolean): Promise<WebAssembly.Module> {
  const file = new URL(shared ? './core-threads.wasm' : './core.wasm', import.meta.url);
  const module = modules.get(shared) ?? readAsset(file).then((bytes) => WebAssembly.compile(bytes));
  modules.set(shared, module);
  return module;
}

/** The module is whole here. */
export const compileRest = undefined as ((shared: boolean) => Promise<WebAssembly.Module>) | undefined;

/** One of the package's own files. Reading it takes less time than starting Node's threads for files would. */
export const readAsset = (url: URL): Promise<Uint8Array<ArrayBuffer>> =>
  new Promise((resolve) => resolve(readFileSync(url)));

/** The file that a scene's `model` names, if there is one. */
export async function readModelPath(path: string): Promise<ModelFile | undefined> {
  const { readModelFile } = await import('./models/folder.ts');
  return readModelFile(path);
}

export async function findPicture(path: string): Promise<PictureFile | undefined> {
  const { findPictureFile } = await import('./pictures/disk.ts');
  return findPictureFile(path);
}

/** The scene with the text of each shader that it gives as a path. */
export const readShaders: ((scene: Scene) => Promise<Scene>) | undefined = async (scene) => {
  const { readShader } = await import('./shader-disk.ts');
  const read = new Map<string, AnyShaderSource>();
  return mapShaders(scene, (shader) =>
    isShaderPath(shader) ? (read.get(shader) ?? read.set(shader, readShader(shader)).get(shader)!) : shader,
  );
};

export const readLibrary: ReadLibrary | undefined = async (given, folders) =>
  (await import('./shader-disk.ts')).readLibrary(given, folders);

/** For a model's path at which `readModelPath` finds nothing. */
export const pathAdvice = 'There is no such file.';

export const memoryAdvice =
  'Out of memory. Where ulimit -v is set, start Node 20.15 or later with --disable-wasm-trap-handler.';

export const canShareMemory = true;
export const canSleep = true;
export const coreCount = (): number => availableParallelism();

/**
 * The program's own loaders and flags mean nothing to our workers. Each would set aside 512 MB of addresses for its
 * compiled JavaScript, and where `ulimit -v` refuses them, Node ends the whole process.
 */
export const WORKER_OPTIONS = { execArgv: [], resourceLimits: { codeRangeSizeMb: 32 } };

export async function startWorker(start: WorkerStart): Promise<RasterWorker> {
  const { Worker } = await import('node:worker_threads');
  const worker = new Worker(new URL('./raster-worker.js', import.meta.url), {
    workerData: start,
    ...WORKER_OPTIONS,
  });
  const ready = new Promise((resolve, reject) => {
    worker.once('message', resolve).once('error', reject).once('exit', reject);
  }).then(() => {
    worker.unref();
  });
  return { ready, terminate: () => void worker.terminate() };
}

export function createGlContext(): WebGL2RenderingContext | null {
  return null;
}
