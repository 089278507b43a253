/** A browser's side of platform.ts, in a page or in a worker. */
import { ShadescopeError } from './errors.ts';
import { isFromAnotherOrigin } from './origin.ts';
import type { ModelFile, PictureFile, RasterWorker, ReadLibrary, WorkerStart } from './platform.ts';
import type { Scene } from './types.ts';

/** One of the package's own files. */
export async function readAsset(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new ShadescopeError(`could not load ${url.href}: HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** The build fills these in. */
declare const REST_FILE$: string, SHARED_REST_FILE$: string;

const modules = new Map<string, WebAssembly.Module>();

async function compile(url: URL): Promise<WebAssembly.Module> {
  const module = modules.get(url.href) ?? (await WebAssembly.compile(await readAsset(url)));
  modules.set(url.href, module);
  return module;
}

// Bundlers follow only URLs that are written out in full.
export const compileCore = (shared: boolean): Promise<WebAssembly.Module> =>
  compile(shared ? new URL('./core-threads.wasm', import.meta.url) : new URL('./core.wasm', import.meta.url));

/** What tools/build/split.ts has cut from the module. */
export const compileRest: ((shared: boolean) => Promise<WebAssembly.Module>) | undefined = (shared) =>
  compile(shared ? new URL(SHARED_REST_FILE$, import.meta.url) : new URL(REST_FILE$, import.meta.url));

/** A scene never makes a browser fetch anything: its files are loaded with `loadModel` and `loadTexture`. */
export const readModelPath: (path: string) => Promise<ModelFile | undefined> = () =>
  Promise.resolve(undefined);
export const findPicture: (path: string) => Promise<PictureFile | undefined> = () =>
  Promise.resolve(undefined);
export const readShaders = undefined as ((scene: Scene) => Promise<Scene>) | undefined;
export const readLibrary = undefined as ReadLibrary | undefined;

export const pathAdvice = 'Load the file first.';

export const memoryAdvice = 'Out of memory. Close other tabs, then reload the page.';

export const canShareMemory: boolean = globalThis.crossOriginIsolated && !isFromAnotherOrigin();
export const canSleep: boolean = typeof document === 'undefined';
export const coreCount = (): number => navigator.hardwareConcurrency;

export function startWorker(start: WorkerStart): Promise<RasterWorker> {
  const worker = new Worker(new URL('./raster-worker.js', import.meta.url), { type: 'module' });
  const ready = new Promise((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = worker.onmessageerror = (event: Event) => {
      event.preventDefault(); // or it would count as an error of the worker that started this one
      reject(new Error('a raster worker did not start'));
    };
  });
  worker.postMessage(start);
  return Promise.resolve({ ready, terminate: worker.terminate.bind(worker) });
}

/** The back end draws into its own framebuffers, so the canvas stays small until a picture is shown on it. */
export function createGlContext(): WebGL2RenderingContext | null {
  try {
    return new OffscreenCanvas(1, 1).getContext('webgl2', { antialias: false, depth: false });
  } catch {
    return null; // as when a browser has no OffscreenCanvas, or an extension blocks WebGL
  }
}
