/** One instance of the WebAssembly module, and the means to pass values in and out of it. */
import { compileCore, compileRest } from '#platform';
import { ShadescopeError } from './errors.ts';
import { ErrorLayout } from './layout.ts';
import { createMemory } from './memory.ts';
import { addConstants } from './module-parts.ts';
import { threadImports } from './thread-imports.ts';

/** `ss_error` of shadescope.h. */
export interface Fault {
  status: number;
  stage: number;
  line: number;
  column: number;
  message: string;
  /** Empty for a stage's own source. */
  file: string;
  object: number;
}

const SCRATCH_SIZE = 16 * 1024;

/** The C functions, by name. Pointers come back signed: `call` and `alloc` make them unsigned. */
export type Exports = Record<`ss_${string}` | 'malloc' | 'free', (...values: number[]) => number>;

/** Emscripten's table of WebGL contexts. */
export interface GlRegistry {
  registerContext(context: WebGL2RenderingContext, attributes: { majorVersion: 2 }): number;
  makeContextCurrent(handle: number): boolean;
  deleteContext(handle: number): void;
}

/** The JavaScript that Emscripten writes beside the module. */
export type Glue = (options: {
  wasmMemory: WebAssembly.Memory;
  locateFile: (name: string) => string;
  instantiateWasm: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => object;
}) => Promise<{ GL: GlRegistry }>;

/** The arguments of an `ss_part_fn`. */
export type Part = [top: number, height: number, pixels: number];

/** What src/wasm/host.h calls back. Set one for the length of a call. */
export interface Hooks {
  progress?: (fraction: number) => void;
  /** Says whether to go on. */
  watch?: (fraction: number, canResume: boolean) => boolean;
  part?: (...part: Part) => void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Only in lists, since a name or a line of source could be "NaN" too. */
function reviveNumbers(this: unknown, _key: string, value: unknown): unknown {
  const spelled = value === 'NaN' || value === 'Infinity' || value === '-Infinity';
  return spelled && Array.isArray(this) ? Number(value) : value;
}

/** Stands in for each function of the module's second part. */
function notLoaded(): never {
  throw new Error('Core.whole was not awaited');
}

export class Core {
  protected readonly fault: number;
  private readonly scratch: number;
  private scratchUsed = 0;
  /** The second part, once it has come. */
  rest?: WebAssembly.Module;
  private joining?: Promise<void>;

  protected constructor(
    readonly c: Exports,
    readonly module: WebAssembly.Module,
    readonly memory: WebAssembly.Memory,
    /** Whether other threads can work in its memory. */
    readonly shared: boolean,
    readonly gl: GlRegistry,
    readonly hooks: Hooks,
  ) {
    this.fault = this.alloc(ErrorLayout.size);
    this.scratch = this.alloc(SCRATCH_SIZE);
  }

  static async create(wantShared = false): Promise<Core> {
    const { memory, shared } = createMemory(wantShared);
    const [module, glue] = await Promise.all([
      compileCore(shared),
      shared ? import('#core-threads') : import('#core'),
    ]);
    const hooks: Hooks = {};
    let instance!: WebAssembly.Instance;
    const { GL } = await new Promise<{ GL: GlRegistry }>((resolve, reject) => {
      glue
        .default({
          wasmMemory: memory,
          locateFile: (name) => name,
          instantiateWasm(imports, done) {
            Object.assign(imports.env, {
              ...threadImports(memory, () => instance),
              ss_host_progress: (_user: number, fraction: number) => hooks.progress?.(fraction),
              ss_host_watch: (fraction: number, canResume: number) =>
                hooks.watch?.(fraction, canResume !== 0),
              ss_host_part: (...part: Part) => hooks.part?.(...part),
            });
            for (const { module: group, name } of WebAssembly.Module.imports(module))
              if (group.startsWith('placeholder')) (imports[group] ??= {})[name] = notLoaded;
            WebAssembly.instantiate(module, imports)
              .then((made) => {
                done((instance = made));
              })
              .catch(reject);
            return {};
          },
        })
        .then(resolve, reject);
    });
    return new Core(instance.exports as Exports, module, memory, shared, GL, hooks);
  }

  get isWhole(): boolean {
    return !compileRest || this.rest !== undefined;
  }

  /**
   * In a browser, all that a plain scene does not need on the CPU comes in a second part. This gives a promise to
   * wait for before calling any of that, or nothing if it is there.
   */
  whole(): Promise<void> | undefined {
    if (this.isWhole) return undefined;
    // One that failed, as on a bad connection, is tried again.
    return (this.joining ??= this.join().finally(() => (this.joining = undefined)));
  }

  private async join(): Promise<void> {
    const rest = await compileRest!(this.shared);
    // It puts its functions in the first part's table.
    await WebAssembly.instantiate(rest, { primary: this.c });
    addConstants(rest, this.memory);
    this.rest = rest;
  }

  /** A view of the module's memory. Any call that allocates may make it stale. */
  bytes(pointer: number, size: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, pointer >>> 0, size);
  }

  alloc(size: number): number {
    const pointer = size < 2 ** 32 ? this.c.malloc(size) >>> 0 : 0;
    if (!pointer) throw new ShadescopeError('out of memory');
    return pointer;
  }

  /** Lends `size` bytes, aligned to 8, for the length of a call. Small loans allocate nothing. */
  withMemory<T>(size: number, use: (pointer: number) => T): T {
    const mark = this.scratchUsed;
    const small = mark + size <= SCRATCH_SIZE;
    const pointer = small ? this.scratch + mark : this.alloc(size);
    if (small) this.scratchUsed += Math.ceil(size / 8) * 8;
    try {
      return use(pointer);
    } finally {
      this.scratchUsed = mark;
      if (!small) this.c.free(pointer);
    }
  }

  /** Lends a copy of the bytes, with a NUL after them. */
  withBytes<T>(source: ArrayBufferView, use: (pointer: number, size: number) => T): T {
    const size = source.byteLength;
    return this.withMemory(size + 1, (pointer) => {
      const copy = this.bytes(pointer, size + 1);
      copy.set(new Uint8Array(source.buffer, source.byteOffset, size));
      copy[size] = 0;
      return use(pointer, size);
    });
  }

  /** Has `part` take what the module hands over during a call. */
  inParts(part: Hooks['part'], call: () => void): void {
    this.hooks.part = part;
    try {
      call();
    } finally {
      this.hooks.part = undefined;
    }
  }

  withText<T>(text: string, use: (pointer: number, size: number) => T): T {
    return this.withBytes(encoder.encode(text), use);
  }

  readText(pointer: number): string {
    const rest = new Uint8Array(this.memory.buffer, pointer >>> 0);
    // `slice` copies, because TextDecoder refuses shared memory.
    return decoder.decode(rest.slice(0, rest.indexOf(0)));
  }

  /** Parses and frees JSON from the module, where a number that is not finite stands as a string. */
  takeJson(pointer: number): unknown {
    try {
      const text = this.readText(pointer);
      // A reviver makes parsing several times as slow.
      return JSON.parse(text, /(NaN|Infinity)"/.test(text) ? reviveNumbers : undefined);
    } finally {
      this.c.ss_text_destroy(pointer);
    }
  }

  /** Calls a function that takes an `ss_error *`. If it gives false or NULL, throws what `toError` makes. */
  call(run: (error: number) => number, toError: (fault: Fault) => Error): number {
    const result = run(this.fault) >>> 0;
    if (result) return result;
    const words = new DataView(this.memory.buffer, this.fault);
    const [status, stage, line, column, object] = (
      ['status', 'stage', 'line', 'column', 'object'] as const
    ).map((member) => words.getUint32(ErrorLayout[member], true));
    throw toError({
      status,
      stage,
      line,
      column,
      object,
      message: this.readText(this.fault + ErrorLayout.message),
      file: this.readText(this.fault + ErrorLayout.file),
    });
  }
}
