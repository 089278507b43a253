/** Goes back from a pixel through the events that made it, and on to the pixels that those copied. */
import { isDeepStrictEqual } from 'node:util';
import type { Rgba, Stored, Texel, TextureRead } from '../../lib/types.ts';
import { drawsOf, effectReads, joined, readCauses, screenFragments } from './draws.ts';
import type { Archive, Cause, Place } from './events.ts';
import { summaryOf, textOf } from './text.ts';
import type { CanvasPixel, PixelDraw, Sighting, TextOptions } from './types.ts';
import { lastOf, sightingsOf, uppermost } from './uppermost.ts';

/** An effect that feeds on its own last frame would otherwise be followed through all that is kept. */
const MOST_COPIES = 32;
/** And if its targets are never cleared, each copy would go back through all of that again. */
const MOST_EVENTS = 512;
/** A blur may run one program so many times over a scene. More is a simulation. */
const MOST_REPEATS = 8;

interface Past {
  draws: PixelDraw[];
  forgotten: boolean;
  /** These two are as the last pass or clear left them, unless a write came after it. */
  samples?: Partial<Stored>[];
  color?: Rgba;
  /** Of a copy, which can only be the first of the draws. */
  source?: Place;
}

const asStored = ({ format }: Place, texel: Rgba) =>
  format === 'depth' ? { depth: texel[0] } : { color: texel };

function pastOf(archive: Archive, place: Place): Past {
  const past: Past = { draws: [], forgotten: false };
  const parts: PixelDraw[][] = [];
  let start: Partial<Stored> | undefined;
  for (let cause: Cause | undefined = place.cause; cause;) {
    if ('value' in cause) {
      past.color ??= cause.value;
      const after = asStored(place, cause.value);
      if (cause.number) parts.push([{ number: cause.number, call: 'clear', fragments: [], after }]);
      break;
    }
    const event = archive.event(cause, place);
    cause = 'earlier' in event ? event.earlier : undefined;
    past.forgotten = event.kind === 'forgotten';
    if (event.kind === 'pass') {
      parts.push(drawsOf(archive, event));
      past.samples ??= event.samples;
      past.color ??= event.color;
      start = asStored(place, event.start.color ?? [event.start.depth, 0, 0, 0]);
    } else if (event.kind === 'write') {
      const { call, number, source } = event;
      parts.push([{ ...(number && { number }), call, fragments: [], ...(start && { after: start }) }]);
      past.source = source;
    }
  }
  return { ...past, draws: joined(parts.reverse().flat()) };
}

type Facts = Omit<CanvasPixel, 'writer' | 'main' | 'summary' | 'text'>;

/** On the prototype, so that a pixel prints and compares as plain data. */
const methods: Omit<CanvasPixel, keyof Facts> & ThisType<CanvasPixel> = {
  get writer(): Sighting | undefined {
    return lastOf(sightingsOf(this));
  },

  get main(): Sighting | undefined {
    const own = lastOn(this);
    return own?.draw.from?.main ?? own;
  },

  summary(): string {
    return summaryOf(this);
  },

  text(options: TextOptions = {}): string {
    return textOf(this, options);
  },
};

const lastOn = (pixel: CanvasPixel) => uppermost(pixel, (fragment) => effectReads.has(fragment));

function wayBack(pixel?: CanvasPixel): Sighting[] {
  const own = pixel && lastOn(pixel);
  return own ? [own, ...wayBack(own.draw.from)] : [];
}

/**
 * The pass that makes the value itself, and so is not to be looked through: the latest step of a simulation, which
 * reads what its own program wrote, or the first of passes that lead to nothing.
 */
function makerOf(pixel: CanvasPixel): Sighting | undefined {
  const way = wayBack(pixel);
  const passes = way.filter(({ fragment }) => fragment && effectReads.has(fragment));
  const runs = ({ draw }: Sighting) =>
    way.filter((each) => each.draw.program?.fragmentSource === draw.program?.fragmentSource).length;
  const [step, end] = [passes.find((pass) => runs(pass) > 1), way[way.length - 1]];
  if (passes.includes(end)) return step ?? passes[0];
  if (!step || runs(step) > MOST_REPEATS) return step;
  // A repeated effect lies over a mesh, or leaves the background as it was.
  const isScene = end.fragment
    ? !screenFragments.has(end.fragment)
    : isDeepStrictEqual(end.pixel.color, step.pixel.color);
  return isScene ? undefined : step;
}

/** What is known of a pixel before its events are looked at. */
export interface Known {
  of?: CanvasPixel['of'];
  premultiplied?: boolean;
  stored?: Rgba;
  color?: Rgba;
}

/** Undefined if nothing tells its colour. `copies` is how many have been followed on the way to it. */
export function pixelAt(archive: Archive, place: Place, known: Known, copies = 0): CanvasPixel | undefined {
  const past = pastOf(archive, place);
  const stored = past.color ?? known.stored;
  if (!stored) return undefined;
  const samples = past.samples ?? Array.from({ length: place.sampleCount }, () => asStored(place, stored));
  const { x, row, width, height, layer, format } = place;
  const { of = 'target', premultiplied = false, color = stored } = known;
  const facts: Facts = {
    x,
    y: height - 1 - row,
    of,
    width,
    height,
    layer,
    format,
    premultiplied,
    color,
    samples,
    draws: past.draws,
    forgotten: past.forgotten,
  };
  const pixel = Object.assign(Object.create(methods) as CanvasPixel, facts);
  const write = past.draws.find(({ call, program }) => !program && call !== 'clear');
  if (write) write.after ??= asStored(place, stored);
  if (copies === MOST_COPIES || (copies > 0 && archive.eventCount > MOST_EVENTS)) return pixel;

  const { draw, fragment } = lastOn(pixel) ?? {};
  const read = fragment && effectReads.get(fragment);
  if (draw && read) draw.from = texelOf(archive, read, undefined, copies + 1);
  const { source } = past;
  if (write && source) {
    // Only a plain copy says what its source held, if that was itself written and not drawn.
    const isPlain = (['width', 'height', 'format'] as const).every((key) => source[key] === place[key]);
    const from = pixelAt(archive, source, isPlain ? { stored: write.after?.color } : {}, copies + 1);
    if (from) write.from = from;
  }
  if (copies === 0) delete makerOf(pixel)?.draw.from;
  return pixel;
}

/** One of a read's texels: unless it is given, the one with the most weight. Undefined if there is none. */
export function texelOf(
  archive: Archive,
  read: TextureRead,
  wanted?: Texel,
  copies = 0,
): CanvasPixel | undefined {
  const found = read.levels
    .flatMap((level) => level.texels.map((texel) => ({ level, texel, weight: level.weight * texel.weight })))
    .sort((a, b) => b.weight - a.weight)
    .find(({ texel }) => !wanted || texel === wanted);
  if (!found) return undefined;
  const { level, texel } = found;
  const [[x, row, layer], [width, height]] = [texel.place, level.size];
  const cause = readCauses.get(read)!.levels[level.level];
  const place = { x, row, layer, width, height, format: read.format, sampleCount: 1, cause };
  return pixelAt(archive, place, { stored: texel.stored }, copies);
}
