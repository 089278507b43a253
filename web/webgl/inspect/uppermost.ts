/** Which draw a pixel owes its colour to, where post-processing lies between the scene and the canvas. */
import type { FragmentTrace, TextureRead } from '../../lib/types.ts';
import type { CanvasPixel, DrawFragment, PixelDraw, Sighting } from './types.ts';

/** How far from the pixel's own place a screen effect may read, as a fraction of the screen. */
const MOST_SHIFT = 0.1;

const positionsOf = ({ vertices }: FragmentTrace) =>
  vertices.map(({ outputs }) => outputs.gl_Position.values as number[]);

/** From 0 to 1 across the viewport. */
function placeOf(trace: FragmentTrace): number[] {
  const [x, y, , w] = [0, 1, 2, 3].map((axis) =>
    positionsOf(trace).reduce((sum, position, i) => sum + position[axis] * trace.barycentrics[i], 0),
  );
  return [x, y].map((each) => (each / w + 1) / 2);
}

const coordinatesOf = ({ mode, given, size, coordinates }: TextureRead) =>
  mode === 'fetch' ? given.map((texel, axis) => (texel + 0.5) / size[axis]) : coordinates;

const distance = (a: readonly number[], b: readonly number[], length: number) =>
  Math.hypot(...a.slice(0, length).map((each, i) => each - b[i]));

/**
 * For a fragment that fills the screen from a render target, the read that it takes its colour from. Of several
 * samplers, that is the one which gave what is most like the output; and of its reads, the nearest. Of equals it is the
 * last, since an effect with a trail reads its old frame and then the new one.
 */
export function screenRead(
  trace: FragmentTrace,
  isDrawn: (read: TextureRead) => boolean,
): TextureRead | undefined {
  const place = placeOf(trace);
  const shift = (read: TextureRead) => distance(coordinatesOf(read), place, 2);
  const unlikeness = ({ result }: TextureRead) => distance(result, trace.output.raw, 3);
  return trace.reads
    .filter((read) => read.kind === '2d' && read.format !== 'depth' && isDrawn(read))
    .filter((read) => shift(read) <= MOST_SHIFT)
    .reverse()
    .sort((a, b) => shift(a) - shift(b))
    .filter((read, i, reads) => reads.findIndex(({ sampler }) => sampler === read.sampler) === i)
    .sort((a, b) => unlikeness(a) - unlikeness(b))
    .at(0);
}

export const isBlended = ({ outcomes }: DrawFragment) => outcomes.some(({ color }) => color?.blend);

/** The samples whose colour it changes, or in a target of depths, whose depth. */
function samplesTaken({ format, samples }: CanvasPixel, draw: PixelDraw, fragment?: DrawFragment): number[] {
  if (!fragment) return draw.after && !draw.after.color && format !== 'depth' ? [] : [...samples.keys()];
  return fragment.outcomes
    .filter(({ color, depth }) => (format === 'depth' ? depth?.written : color?.mask.includes(true)))
    .map(({ sample }) => sample);
}

export const sightingsOf = (pixel: CanvasPixel): Sighting[] =>
  pixel.draws.flatMap((draw) =>
    draw.program ? draw.fragments.map((fragment) => ({ pixel, draw, fragment })) : [{ pixel, draw }],
  );

/** The fragment that is last in most samples; or where none is, the call that is. */
export function lastOf(sightings: Sighting[]): Sighting | undefined {
  const owners: Sighting[] = [];
  for (const each of sightings)
    for (const sample of samplesTaken(each.pixel, each.draw, each.fragment)) owners[sample] = each;
  const claim = (each: Sighting) => owners.filter((owner) => owner === each).length + (each.fragment ? 4 : 0);
  return owners.filter(Boolean).sort((a, b) => claim(b) - claim(a))[0];
}

/** An effect that is blended over the whole screen, as bloom is, counts only where nothing is drawn under it. */
export function uppermost(pixel: CanvasPixel, isEffect: (fragment: DrawFragment) => boolean) {
  const all = sightingsOf(pixel);
  const under = lastOf(
    all.filter(({ fragment }) => !(fragment && isBlended(fragment) && isEffect(fragment))),
  );
  return under && (under.fragment || under.draw.call !== 'clear') ? under : lastOf(all);
}
