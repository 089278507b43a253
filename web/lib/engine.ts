/** Everything that a live renderer holds, and the calls into the module that make and explain pictures. */
import { canSleep } from '#platform';
import { blankOf, nanAt } from './blank.ts';
import type { Core, Hooks } from './core.ts';
import { SceneError } from './errors.ts';
import { errorOf } from './faults.ts';
import { Inspector } from './inspecting.ts';
import { BlankCause, OverlayBit, PixelFlag } from './layout.ts';
import { firstFlagged } from './pixel-flags.ts';
import { ModelStore } from './model-store.ts';
import { PictureStore } from './pictures/store.ts';
import { SHADOW_MAP, spellOutTarget, type BoundScene } from './scene-binding.ts';
import { ShaderCache } from './shader-cache.ts';
import { quote, suggest } from './text.ts';
import type {
  Analysis,
  AnalyzeOptions,
  Backend,
  Blank,
  Budget,
  Image,
  Overlay,
  Pixels,
  RenderOptions,
  Vec3,
} from './types.ts';
import type { Watch } from './watch.ts';
import { WebGl } from './webgl.ts';
import { WorkerPool } from './worker-pool.ts';

const OVERLAYS = Object.keys(OverlayBit);

/** A picture up to this size only tries a scene out. */
const TRIAL_PIXELS = 64 * 64;

const TARGET_NUMBERS = {
  rgba8: Uint8ClampedArray,
  srgb8: Uint8ClampedArray,
  float: Float32Array,
  int: Int32Array,
  uint: Uint32Array,
  depth: Float32Array,
};

function overlayBits(overlays: readonly Overlay[]): number {
  const unknown = overlays.find((name) => !OVERLAYS.includes(name));
  if (unknown !== undefined)
    throw new SceneError(`Unknown overlay ${quote(unknown)}. ${suggest(unknown, OVERLAYS)}`);
  return overlays.reduce((bits, name) => bits | OverlayBit[name], 0);
}

function imageFor({ width, height }: BoundScene, into?: Image): Image {
  if (!into) return { width, height, data: new Uint8ClampedArray(width * height * 4) };
  const { byteLength, byteOffset } = into.data;
  if (
    into.width === width &&
    into.height === height &&
    byteLength === width * height * 4 &&
    byteOffset % 4 === 0
  )
    return into;
  throw new SceneError(
    `The image to draw into must be ${width}×${height}, like the scene, with 4 aligned bytes a pixel.`,
  );
}

/** Moves each finished part from the module's memory into the image. */
function partCopier(core: Core, { data, width }: Image): Hooks['part'] {
  const to = new Uint32Array(data.buffer, data.byteOffset, data.byteLength / 4);
  return (top, height, pixels) => {
    to.set(new Uint32Array(core.memory.buffer, pixels >>> 0, width * height), top * width);
  };
}

export class Engine {
  private hasDrawn = false;
  readonly shaders: ShaderCache;
  readonly models: ModelStore;
  readonly pictures: PictureStore;
  readonly inspector: Inspector;
  readonly webgl: WebGl;
  readonly workers: WorkerPool;
  private readonly renderer: number;
  private pixels = { pointer: 0, size: 0 };

  constructor(
    readonly core: Core,
    threads: number,
    compiled: boolean,
  ) {
    this.renderer = core.call((error) => core.c.ss_renderer_create(threads, error), errorOf);
    if (compiled) core.c.ss_wasm_use_emitted_code(this.renderer);
    if (!canSleep) core.c.ss_wasm_stay_awake(this.renderer);
    this.shaders = new ShaderCache(core);
    this.models = new ModelStore(core);
    this.pictures = new PictureStore(core);
    this.inspector = new Inspector(core, this.renderer);
    this.webgl = new WebGl(core);
    this.workers = new WorkerPool(core, this.renderer, threads);
  }

  /** The module's picture, kept from frame to frame. */
  private reservePixels(size: number): number {
    if (size > this.pixels.size) {
      this.core.c.free(this.pixels.pointer);
      this.pixels = { pointer: 0, size: 0 };
      this.pixels = { pointer: this.core.alloc(size), size };
    }
    return this.pixels.pointer;
  }

  within<T>(budget: Budget | undefined, draw: () => T): T {
    if (!budget) return draw();
    if (!(budget.instructions >= -Infinity))
      throw new SceneError('A budget must have a number of instructions.');
    this.core.c.ss_wasm_start_budget(this.renderer, budget.instructions);
    try {
      return draw();
    } finally {
      budget.instructions = this.core.c.ss_wasm_end_budget(this.renderer);
    }
  }

  watched<T>(watch: Watch, { width, height }: BoundScene, work: () => T): T {
    return watch.over(this.core, this.renderer, width * height, work);
  }

  render(scene: BoundScene, backend: Backend, { overlays = [], into, bare }: RenderOptions): Image {
    const { core, renderer } = this;
    const bits = overlayBits(overlays);
    const image = imageFor(scene, into);
    const plain = bare && imageFor(scene, bare);
    const pixels = this.reservePixels(image.data.byteLength * (bits && plain ? 2 : 1));
    const call = scene.call.bind(scene);

    // Workers need the whole module, and a first picture should not share the network with its second part.
    if (backend === 'cpu' && (core.isWhole || this.hasDrawn)) this.workers.start();
    this.hasDrawn ||= image.width * image.height > TRIAL_PIXELS;
    const size = image.data.length;
    if (backend === 'cpu') {
      const under = bits && plain ? pixels + size : 0;
      core.inParts(partCopier(core, image), () =>
        call((error) => core.c.ss_wasm_render(renderer, scene.pointer, bits, pixels, under, error)),
      );
      plain?.data.set(under ? core.bytes(under, size) : image.data);
      return image;
    }
    this.webgl.use((gpu) => {
      const start = performance.now();
      call((error) => {
        const drawn = core.c.ss_gpu_render(gpu, renderer, scene.pointer, pixels, error);
        core.c.ss_gpu_note_time(gpu, performance.now() - start);
        return drawn;
      });
    });
    plain?.data.set(core.bytes(pixels, size));
    if (bits) call((error) => core.c.ss_draw_overlays(renderer, scene.pointer, bits, pixels, error));
    image.data.set(core.bytes(pixels, size));
    return image;
  }

  renderBitmap(scene: BoundScene): ImageBitmap | null {
    const { core, renderer } = this;
    return this.webgl.toBitmap(scene, (gpu) =>
      core.withMemory(1, (shown) => {
        scene.call((error) => core.c.ss_gpu_show(gpu, renderer, scene.pointer, shown, error));
        return core.bytes(shown, 1)[0] > 0;
      }),
    );
  }

  readTarget(scene: BoundScene, target: string): Pixels {
    const { core, renderer } = this;
    const { width, height } = scene;
    const format =
      target === SHADOW_MAP ? 'depth' : spellOutTarget(scene.scene.targets?.[target] ?? {}).format;
    const Numbers = TARGET_NUMBERS[format];
    const size = width * height * (format === 'depth' ? 1 : 4) * Numbers.BYTES_PER_ELEMENT;
    this.workers.start();
    const data = core.withMemory(size, (texels) => {
      scene.call((error) => core.c.ss_render_target(renderer, scene.pointer, texels, error));
      return new Numbers(core.bytes(texels, size).slice().buffer);
    });
    if (format !== 'depth') return { width, height, data };
    const greys = new Float32Array(data.length * 4);
    for (let at = 0; at < greys.length; at += 4) {
      greys[at] = greys[at + 1] = greys[at + 2] = data[at >>> 2];
      greys[at + 3] = 1;
    }
    return { width, height, data: greys };
  }

  bounds(scene: BoundScene): { min: Vec3; max: Vec3 }[] {
    const { core } = this;
    const size = scene.objects.length * 6 * Float32Array.BYTES_PER_ELEMENT;
    const all = core.withMemory(size, (bounds) => {
      scene.call((error) => core.c.ss_scene_get_bounds(scene.pointer, bounds, error));
      return new Float32Array(core.bytes(bounds, size).slice().buffer);
    });
    const point = (at: number) => [all[at], all[at + 1], all[at + 2]] as const;
    return scene.objects.map((_, index) => ({ min: point(6 * index), max: point(6 * index + 3) }));
  }

  analyze(scene: BoundScene, { origins = false, values = false }: AnalyzeOptions = {}): Analysis {
    this.workers.start();
    return this.inspector.analyze(scene, { origins, values });
  }

  /** `suspect` is the first pixel that is not the background, or -1. */
  explainBlank(scene: BoundScene, suspect: number): Blank | null {
    const { core, renderer } = this;
    const placeOf = (pixel: number) => [pixel % scene.width, Math.floor(pixel / scene.width)] as const;
    const [x, y] = placeOf(Math.max(suspect, 0));
    const found = core.withMemory(4, (cause) => {
      scene.call((error) => core.c.ss_explain_blank(renderer, scene.pointer, x, y, cause, error));
      return core.bytes(cause, 1)[0];
    });
    const cause = (Object.keys(BlankCause) as (keyof typeof BlankCause)[]).find(
      (name) => BlankCause[name] === found,
    );
    if (!cause || cause === 'blended') return suspect < 0 ? blankOf(cause ?? 'background') : null;
    if (cause !== 'nan') return blankOf(cause, scene.shader.source.shaderlab !== undefined);
    // On a black background or a backdrop, the picture does not show where the model is.
    const nan =
      suspect < 0 || scene.scene.backdrop ? firstFlagged(this.analyze(scene).flags, PixelFlag.nan) : suspect;
    return nanAt(this.inspector.inspect(scene, ...placeOf(nan), { steps: 'none' }));
  }

  /** The module's memory goes as a whole, once nothing refers to it. */
  dispose(): void {
    this.workers.stop();
    this.webgl.release();
    this.models.dispose();
    this.pictures.dispose();
  }
}
