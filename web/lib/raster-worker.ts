/** A thread of the CPU back end: a second instance of the module, on the same memory. */
import type { Exports } from './core.ts';
import type { WorkerStart } from './platform.ts';
import { threadImports } from './thread-imports.ts';

/** Does not return: the renderer terminates the worker. */
export function servePool(
  { module, rest, memory, renderer, thread, stackTop }: WorkerStart,
  ready: () => void,
  hostImports = threadImports,
): void {
  // The rasterizer's tasks never allocate, so a worker needs none of Emscripten's JavaScript.
  const imports: WebAssembly.Imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] = () => {
      throw new Error(`a raster worker called ${name}`);
    };
  }
  Object.assign(imports.env, { memory, ...hostImports(memory, () => instance) });
  const instance: WebAssembly.Instance = new WebAssembly.Instance(module, imports);

  const c = instance.exports as Exports;
  if (rest) new WebAssembly.Instance(rest, { primary: c });
  c.ss_wasm_set_stack(stackTop);
  ready();
  c.ss_wasm_serve(renderer, thread);
}
