// Work and probes for the stress tests and their benchmark. It imports nothing, so a page can load it too.

/** @typedef {import('../../web/lib/types.ts').Renderer} Renderer */
/** @typedef {{ malloc(size: number): number, free(pointer: number): void }} Allocator */

const PAGE_SIZE = 65536;

/** Takes all the memory that is left, in blocks down to 16 bytes. @param {Allocator} allocator */
function exhaust({ malloc, free }) {
  /** @type {number[]} */
  const blocks = [];
  let bytes = 0;
  for (let size = 2 ** 24; size >= 16; size /= 2) {
    for (let block; (block = malloc(size)); bytes += size) blocks.push(block);
  }
  return { bytes, release: () => blocks.forEach((block) => free(block)) };
}

/**
 * Creates a renderer whose module cannot grow past a cap, as on a small device.
 * @param {() => Promise<Renderer>} create
 * @param {number} megabytes
 */
export async function withMemoryCap(create, megabytes) {
  const { Memory, instantiate } = WebAssembly;
  /** @type {Allocator} */
  let allocator;
  const maximum = (megabytes * 2 ** 20) / PAGE_SIZE;
  WebAssembly.Memory = new Proxy(Memory, { construct: (_, [limits]) => new Memory({ ...limits, maximum }) });
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    allocator = instance.exports;
    return instance;
  };
  const renderer = await create().finally(() => Object.assign(WebAssembly, { Memory, instantiate }));
  return {
    renderer,
    /** The module's memory never shrinks, so its size would hide a small leak. This does not. */
    freeBytes() {
      const { bytes, release } = exhaust(allocator);
      release();
      return bytes;
    },
    /** Leaves only this much memory free, and returns a function that gives back the rest. @param {number} bytes */
    squeeze(bytes) {
      const spare = allocator.malloc(bytes);
      const { release } = exhaust(allocator);
      allocator.free(spare);
      return release;
    },
  };
}

/**
 * Compiles a shader that is new each time, loads a model, draws it, checks the picture and frees the model.
 * @param {Renderer} renderer
 * @param {number} index
 */
export async function cycle(renderer, index) {
  const fragment = `#version 300 es
    precision highp float;
    out vec4 color;
    void main() { color = vec4(float(${1e6 + index} % 256) / 255.0, 0, 0, 1); }`;
  const model = await renderer.loadModel(new TextEncoder().encode('v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n'));
  try {
    const { data } = await renderer.render({ shader: { fragment }, model, width: 96, height: 96 });
    const red = data[(48 * 96 + 48) * 4];
    if (red !== (1e6 + index) % 256) throw new Error(`Cycle ${index} drew a red of ${red}.`);
  } finally {
    model.dispose();
  }
}

/**
 * Counts the workers and WebGL contexts that a page starts from now on, and those that are still alive.
 * @returns {() => { workers: number, liveWorkers: number, contexts: number, liveContexts: number }}
 */
export function watchPage() {
  const workers = new Set();
  let started = 0;
  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      workers.add(this);
      started++;
    }
    terminate() {
      workers.delete(this);
      super.terminate();
    }
  };
  const contexts = [];
  const { getContext } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.getContext = function (...args) {
    contexts.push(getContext.apply(this, args));
    return contexts.at(-1);
  };
  return () => ({
    workers: started,
    liveWorkers: workers.size,
    contexts: contexts.length,
    liveContexts: contexts.filter((context) => !context.isContextLost()).length,
  });
}

/** Counts the WebGL objects that a page creates from now on, and has not deleted. */
export function watchGlObjects() {
  const live = new Set();
  const gl = WebGL2RenderingContext.prototype;
  for (const kind of [
    'Buffer',
    'Framebuffer',
    'Program',
    'Renderbuffer',
    'Shader',
    'Texture',
    'VertexArray',
  ]) {
    const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
    gl[`create${kind}`] = function (...args) {
      const object = create.apply(this, args);
      live.add(object);
      return object;
    };
    gl[`delete${kind}`] = function (object) {
      live.delete(object);
      remove.call(this, object);
    };
  }
  return () => live.size;
}

/**
 * Runs cycles on one renderer or, with `fresh`, each on its own. Measures after a tenth of them and at the end.
 * @param {() => Promise<Renderer>} create
 * @param {{ cycles: number, fresh: boolean }} plan
 * @param {() => Promise<Record<string, number>>} measure
 */
export async function soak(create, { cycles, fresh }, measure) {
  const kept = fresh ? undefined : await withMemoryCap(create, 64);
  /** @type {Record<string, number>[]} */
  const readings = [];
  for (let index = 1; index <= cycles; index++) {
    const renderer = kept?.renderer ?? (await create());
    await cycle(renderer, index);
    if (fresh) renderer.dispose();
    if (index === cycles / 10 || index === cycles) {
      await new Promise((resolve) => setTimeout(resolve)); // workers are told to stop after `dispose` returns
      readings.push({ ...(kept && { 'module bytes free': kept.freeBytes() }), ...(await measure()) });
    }
  }
  kept?.renderer.dispose();
  return readings;
}
