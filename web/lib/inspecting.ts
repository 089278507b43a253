/** The calls into the module that look at one pixel, or at one texture. */
import type { Core } from './core.ts';
import { SceneError } from './errors.ts';
import { PixelFlag, StepForm } from './layout.ts';
import { nanOf, undefinedOf, type Staged } from './origins.ts';
import { firstFlagged } from './pixel-flags.ts';
import type { BoundScene } from './scene-binding.ts';
import { objectsOf } from './scene-files.ts';
import type {
  Analysis,
  AnalyzeOptions,
  Fragment,
  FragmentOrigin,
  Image,
  Inspection,
  InspectOptions,
  Origin,
  PixelHistory,
  Run,
  TextureView,
} from './types.ts';

const DEFAULT_VIEW_SIDE = 256;
const MOST_VIEW_SIDE = 8192;
const MOST_PLACES = 8;
/** The members of an `ss_pixel_counts`. */
const COUNTS = 5;

type Values = Analysis['values'];

const isIndex = (value: number, end = 2 ** 32) => Number.isInteger(value) && value >= 0 && value < end;

function checkPixel({ width, height }: BoundScene, x: number, y: number): void {
  if (isIndex(x, width) && isIndex(y, height)) return;
  throw new SceneError(
    `There is no pixel ${x},${y} in a picture of ${width}×${height}. Pixels count from 0,0.`,
  );
}

/** The module knows objects and materials by number alone. */
function nameObjects(bound: BoundScene, origins: FragmentOrigin[]): void {
  const objects = objectsOf(bound.scene);
  for (const origin of origins) {
    origin.objectName = objects[origin.object].name ?? '';
    if (origin.material) origin.material = bound.materialAt(origin.object, origin.material.index);
  }
}

/** The module gives a packed run's arrays in base 64. */
export function decodePacked(run?: Run): void {
  if (!run?.packed) return;
  for (const key of ['words', 'starts', 'folds'] as const) {
    const text = atob(run.packed[key] as unknown as string);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    run.packed[key] = new Uint32Array(bytes.buffer);
  }
}

/**
 * Has `call` hand an analysis's values over, into `spare` or an array that is made at the first part. By then V8 has had
 * time to free the last call's, on another thread. Together, two may pass the 64 MB at which it collects the whole heap.
 */
function takeValues(core: Core, length: number, spare: Values | undefined, call: () => void): Values {
  let values = spare;
  // As integers, which keep a NaN's bits.
  let to: Uint32Array | undefined;
  let failure: Error | undefined;
  core.inParts((first, count, from) => {
    if (failure) return;
    try {
      values ??= new Float32Array(length);
      to ??= new Uint32Array(values.buffer, values.byteOffset, length);
      if (from) to.set(new Uint32Array(core.memory.buffer, from >>> 0, 4 * count), 4 * first);
      // The system gives a new array's zeros for nothing, as long as they are not written.
      else if (spare) to.fill(0, 4 * first, 4 * (first + count));
    } catch (error) {
      // It must not unwind the module.
      failure = error as Error;
    }
  }, call);
  if (failure) throw failure;
  return values ?? new Float32Array();
}

export class Inspector {
  constructor(
    private readonly core: Core,
    readonly renderer: number,
  ) {}

  inspect(scene: BoundScene, x: number, y: number, options: InspectOptions): Inspection | null {
    const { core, renderer } = this;
    const { fragment: wanted, steps = 'listed' } = options;
    checkPixel(scene, x, y);
    const id = wanted === undefined ? undefined : [wanted.object, wanted.instance, wanted.primitive];
    if (id && ![...id, wanted?.pass ?? 0].every((number) => isIndex(number)))
      throw new SceneError(
        "A fragment is given by its object, instance and primitive, as in a pixel's history.",
      );
    core.c.ss_renderer_set_step_form(renderer, StepForm[steps]);
    const json = scene.call((error) =>
      id
        ? core.c.ss_inspect_fragment(renderer, scene.pointer, x, y, ...id, wanted?.pass ?? -1, error)
        : core.c.ss_inspect(renderer, scene.pointer, x, y, error),
    );
    const pixel = core.takeJson(json) as Pick<
      Inspection,
      'history' | 'samples' | 'fragments' | 'viewProjection'
    > | null;
    if (!pixel) return null;
    const { fragments, history } = pixel;
    nameObjects(scene, [...fragments, ...history.entries]);
    for (const fragment of fragments) fragment.triangle = fragment.primitive;
    for (const run of [fragments[0], ...fragments[0].vertices.flatMap((vertex) => [vertex, vertex.reversed])])
      decodePacked(run);
    return { x, y, color: history.color, ...pixel, ...fragments[0] };
  }

  analyze(
    scene: BoundScene,
    { origins, values }: Required<Pick<AnalyzeOptions, 'origins' | 'values'>>,
  ): Analysis {
    const { core, renderer } = this;
    const { width, height } = scene;
    const count = width * height;
    const spare = typeof values === 'object' ? values : undefined;
    if (spare && (spare.BYTES_PER_ELEMENT !== 4 || spare.length !== 4 * count))
      throw new SceneError(
        `The array for the values must have 4 floats for each pixel of ${width}×${height}.`,
      );
    // First, since making it is what has V8 look for dead arrays.
    const flags = new Uint8Array(count);
    // In words: the marks, the counts, and then the flags.
    const countsAt = origins ? count : 0;
    const flagsAt = countsAt + COUNTS;
    const { marks, ...analysis } = core.withMemory(4 * flagsAt + count, (memory) => {
      const places = [memory + 4 * flagsAt, values ? 1 : 0, origins ? memory : 0, memory + 4 * countsAt];
      const floats = takeValues(core, 4 * count, spare, () =>
        scene.call((error) => core.c.ss_wasm_analyze(renderer, scene.pointer, ...places, error)),
      );
      const words = new Uint32Array(core.memory.buffer, memory, flagsAt);
      const [covered, nan, negative, clipped, marked] = words.subarray(countsAt);
      flags.set(core.bytes(memory + 4 * flagsAt, count));
      return {
        width,
        height,
        counts: { covered, nan, negative, clipped },
        flags,
        values: floats,
        marks: marked > 0 ? words.slice(0, count) : new Uint32Array(),
      };
    });
    return origins ? { ...analysis, ...this.origins(scene, analysis, marks) } : analysis;
  }

  /** Each place is explained by the trace of the first pixel that relies on it. */
  private origins(
    scene: BoundScene,
    { width, flags, counts: { nan: nans } }: Analysis,
    marks: Uint32Array,
  ): Pick<Analysis, 'firstNaN' | 'undefined'> {
    const sightings = <T extends Origin>(index: number, find: (fragment: Fragment) => Staged<T>[]) => {
      const pixel = [index % width, Math.floor(index / width)] as const;
      const fragments = this.inspect(scene, ...pixel, { steps: 'none' })?.fragments ?? [];
      return fragments.flatMap((fragment) =>
        find(fragment).map(({ origin, stage }) => ({ ...origin, stage, pixel, object: fragment.object })),
      );
    };

    const nan = nans > 0 ? firstFlagged(flags, PixelFlag.nan) : -1;
    const firstNaN = nan < 0 ? undefined : sightings(nan, (fragment) => [nanOf(fragment) ?? []].flat()).at(0);
    const counts = new Map<number, number>();
    const pixels = new Uint8Array(marks.length);
    for (let start = 0, end = 0; start < marks.length; start = end) {
      const mark = marks[start];
      while (end < marks.length && marks[end] === mark) end++;
      if (!mark) continue;
      counts.set(mark, (counts.get(mark) ?? 0) + end - start);
      pixels.fill(1, start, end);
    }
    if (counts.size === 0) return firstNaN ? { firstNaN } : {};

    const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_PLACES);
    const places: NonNullable<Analysis['undefined']>['places'] = [];
    for (const [mark, count] of commonest) {
      const all = sightings(marks.indexOf(mark), undefinedOf);
      const found =
        all.find((each) => each.stage === 'fragment' && each.mark === mark % 2 ** 24) ?? all.at(0);
      const same = places.find(
        ({ object, stage, mark }) => found?.object === object && found.stage === stage && found.mark === mark,
      );
      if (same) same.count += count;
      else if (found) places.push({ ...found, count });
    }
    const count = [...counts.values()].reduce((sum, each) => sum + each);
    return { ...(firstNaN && { firstNaN }), undefined: { count, pixels, places } };
  }

  history(scene: BoundScene, x: number, y: number): PixelHistory {
    const { core, renderer } = this;
    checkPixel(scene, x, y);
    const json = scene.call((error) => core.c.ss_pixel_history(renderer, scene.pointer, x, y, error));
    const history = core.takeJson(json) as PixelHistory;
    nameObjects(scene, history.entries);
    return history;
  }

  pick(scene: BoundScene, x: number, y: number): number | null {
    const { core, renderer } = this;
    checkPixel(scene, x, y);
    return core.withMemory(4, (found) => {
      scene.call((error) => core.c.ss_pick_object(renderer, scene.pointer, x, y, found, error));
      const [object] = new Int32Array(core.bytes(found, 4).slice().buffer);
      return object < 0 ? null : object;
    });
  }

  viewTexture(scene: BoundScene, view: TextureView): Image {
    const { core, renderer } = this;
    const { object = 0, material, sampler, level = 0, layer = 0, size = DEFAULT_VIEW_SIDE } = view;
    if (
      typeof sampler !== 'string' ||
      !isIndex(material ?? 0, 2 ** 31) ||
      ![object, level, layer, size].every((n) => isIndex(n, MOST_VIEW_SIDE + 1))
    ) {
      throw new SceneError(
        `A texture is viewed by its sampler's name, and whole numbers up to ${MOST_VIEW_SIDE} for its object, level, layer and size.`,
      );
    }
    return core.withText(sampler, (name) =>
      core.withMemory(8 + 4 * size * size, (sides) => {
        const pixels = sides + 8;
        scene.call((error) =>
          core.c.ss_view_material_texture(
            renderer,
            scene.pointer,
            object,
            material ?? -1,
            name,
            level,
            layer,
            size,
            sides,
            pixels,
            error,
          ),
        );
        const [width, height] = new Uint32Array(core.bytes(sides, 8).slice().buffer);
        return { width, height, data: new Uint8ClampedArray(core.bytes(pixels, 4 * width * height)) };
      }),
    );
  }
}
