/** What differs between Node and a browser. The import `#platform` picks one of the two files beside this. */
import type { AnyShaderSource, LoadOptions } from './types.ts';

/** What a raster worker needs to join a renderer's pool. */
export interface WorkerStart {
  module: WebAssembly.Module;
  /** Its second part, where it has one. */
  rest?: WebAssembly.Module;
  memory: WebAssembly.Memory;
  renderer: number;
  thread: number;
  stackTop: number;
}

export interface RasterWorker {
  /** Resolves when the worker has joined the pool, and rejects if it cannot. */
  ready: Promise<unknown>;
  terminate(): void;
}

export interface ModelFile {
  bytes: Uint8Array;
  options: LoadOptions;
}

export interface PictureFile {
  /** Changes when the file does. Absent where that cannot be told. */
  stamp?: string;
  read(): Promise<Uint8Array>;
}

/** A file that need be no whole shader, or a text that is at hand, with all that it includes. */
export type ReadLibrary = (
  given: { path: string } | { source: AnyShaderSource },
  folders?: readonly string[],
) => Promise<AnyShaderSource>;
