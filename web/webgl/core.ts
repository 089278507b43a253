/** The one instance of context.wasm, and its threads, which all of a process's canvases share. */
import glue from '#context';
import { memoryAdvice } from '#platform';
import { readFileSync } from 'node:fs';
import { Core as Instance, type Exports, type Fault, type GlRegistry } from '../lib/core.ts';
import { errorOf } from '../lib/faults.ts';
import { Status } from '../lib/layout.ts';
import { INITIAL, largestGranted } from '../lib/memory.ts';
import { threadImports } from '../lib/thread-imports.ts';
import { threadCount } from '../lib/worker-pool.ts';
import { OutOfMemory } from './errors.ts';
import { promptCollector } from './ledger.ts';
import { Workers } from './workers.ts';

export type { Fault };

/** Jest loads the module afresh for each test file, so a process this large may hold earlier instances' memory. */
const USED_PROCESS_BYTES = 256 * 2 ** 20;

const raise = (fault: Fault): Error =>
  fault.status === Status.memory ? new OutOfMemory(fault.message) : errorOf(fault);

/** `c` has every SS_API function of src/context. Pass booleans as 0 and 1. */
export class Core extends Instance {
  /** The address of the ss_renderer. */
  readonly renderer: number;
  readonly workers: Workers;
  private views = {
    u8: new Uint8Array(),
    i32: new Int32Array(),
    u32: new Uint32Array(),
    f32: new Float32Array(),
  };

  private constructor(c: Exports, module: WebAssembly.Module, memory: WebAssembly.Memory, threads: number) {
    super(c, module, memory, true, {} as GlRegistry, {});
    this.renderer = this.call((error) => c.ss_renderer_create(threads, error), errorOf);
    c.ss_wasm_use_emitted_code(this.renderer);
    this.workers = new Workers(this, threads);
  }

  static async load(threads: number): Promise<Core> {
    if (process.memoryUsage.rss() > USED_PROCESS_BYTES) promptCollector();
    const memory = largestGranted(true, INITIAL);
    if (!memory) throw new Error(memoryAdvice);
    const module = new WebAssembly.Module(readFileSync(new URL('./context.wasm', import.meta.url)));
    let instance!: WebAssembly.Instance;
    await glue({
      wasmMemory: memory,
      locateFile: (name) => name,
      instantiateWasm(imports, done) {
        Object.assign(imports.env, {
          ...threadImports(memory, () => instance),
          ss_host_expect_work: (work: number) => loaded?.workers.expect(work),
        });
        done((instance = new WebAssembly.Instance(module, imports)));
        return instance.exports;
      },
    });
    return new Core(instance.exports as Exports, module, memory, threads);
  }

  /** Views of the whole memory. Take them after the call that gave the address: it may have grown since. */
  get heap(): { u8: Uint8Array; i32: Int32Array; u32: Uint32Array; f32: Float32Array } {
    const { buffer } = this.memory;
    if (this.views.u8.buffer !== buffer) {
      this.views = {
        u8: new Uint8Array(buffer),
        i32: new Int32Array(buffer),
        u32: new Uint32Array(buffer),
        f32: new Float32Array(buffer),
      };
    }
    return this.views;
  }

  override alloc(size: number): number {
    try {
      return super.alloc(size);
    } catch (error) {
      throw new OutOfMemory((error as Error).message);
    }
  }

  /** The address of the ss_error that every context reports to. */
  get error(): number {
    return this.fault;
  }

  /**
   * Passes on what a function of a context gave, unsigned, unless it is false or NULL. Then no memory ends the
   * call with OUT_OF_MEMORY, and anything else, such as a shader that loops for ever, is thrown.
   */
  check(result: number): number {
    return result ? result >>> 0 : this.call(() => 0, raise);
  }
}

let loading: Promise<Core> | undefined;
let loaded: Core | undefined;

/** The first call decides the number of threads. */
export function loadCore(wanted: number | 'auto' = 'auto'): Promise<Core> {
  const threads = threadCount(wanted);
  return (loading ??= Core.load(threads).then(
    (core) => (loaded = core),
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  ));
}

export function loadedCore(): Core {
  if (!loaded) throw new Error('shadescope/webgl has not been loaded: await createCanvas() first');
  return loaded;
}
