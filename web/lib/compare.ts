import { ShadescopeError } from './errors.ts';
import { PixelFlag } from './pixel-flags.ts';
import type { Image, Rgba } from './types.ts';

export interface CompareOptions {
  /** How far a channel may differ, from 0 to 255, before its pixel counts. 0 unless given. */
  tolerance?: number;
  /** `Analysis.flags` of the scene, to count differences at edges apart. */
  edges?: Uint8Array;
}

export interface Comparison {
  pixels: number;
  /** Pixels past the tolerance: `edge` + `shading`. Without `edges`, all count as shading. */
  differing: number;
  edge: number;
  shading: number;
  /** The largest difference in a channel, alpha included, from 0 to 255. */
  max: number;
  /** The mean difference over all four channels of every pixel. */
  mean: number;
  /** The first pixel that differs by `max`, with its colour in each image. Null if they are identical. */
  worst: { x: number; y: number; a: Rgba; b: Rgba } | null;
}

const SHADING_COLOR = [255, 48, 48];
const EDGE_COLOR = [255, 208, 0];
/** Dark enough that a single marked pixel stands out. */
const UNCHANGED_BRIGHTNESS = 0.3;

function checkSizes(a: Image, b: Image): void {
  if (a.width !== b.width || a.height !== b.height) {
    throw new ShadescopeError(`The sizes differ: ${a.width}x${a.height} and ${b.width}x${b.height}.`);
  }
}

function largestDifference(a: Image['data'], b: Image['data'], at: number): number {
  let largest = 0;
  for (let i = at; i < at + 4; i++) largest = Math.max(largest, Math.abs(a[i] - b[i]));
  return largest;
}

const isEdge = (pixel: number, edges?: Uint8Array) => ((edges?.[pixel] ?? 0) & PixelFlag.edge) !== 0;

const colorAt = ({ data }: Image, at: number): Rgba => [data[at], data[at + 1], data[at + 2], data[at + 3]];

export function compareImages(a: Image, b: Image, { tolerance = 0, edges }: CompareOptions = {}): Comparison {
  checkSizes(a, b);
  const pixels = a.width * a.height;
  let [differing, edge, max, sum, worstPixel] = [0, 0, 0, 0, 0];
  for (let pixel = 0; pixel < pixels; pixel++) {
    const difference = largestDifference(a.data, b.data, pixel * 4);
    if (difference === 0) continue;
    for (let i = pixel * 4; i < pixel * 4 + 4; i++) sum += Math.abs(a.data[i] - b.data[i]);
    if (difference > max) [max, worstPixel] = [difference, pixel];
    if (difference <= tolerance) continue;
    differing++;
    if (isEdge(pixel, edges)) edge++;
  }
  const [x, y] = [worstPixel % a.width, Math.floor(worstPixel / a.width)];
  const worst = max > 0 ? { x, y, a: colorAt(a, worstPixel * 4), b: colorAt(b, worstPixel * 4) } : null;
  return { pixels, differing, edge, shading: differing - edge, max, mean: sum / (pixels * 4), worst };
}

/** `a` in dim grey, with the pixels past the tolerance in red, or in yellow at an edge. */
export function differenceImage(a: Image, b: Image, { tolerance = 0, edges }: CompareOptions = {}): Image {
  checkSizes(a, b);
  const data = new Uint8ClampedArray(a.data.length).fill(255);
  for (let at = 0; at < data.length; at += 4) {
    if (largestDifference(a.data, b.data, at) > tolerance) {
      data.set(isEdge(at / 4, edges) ? EDGE_COLOR : SHADING_COLOR, at);
    } else {
      const grey = (a.data[at] + a.data[at + 1] + a.data[at + 2]) / 3;
      data[at] = data[at + 1] = data[at + 2] = grey * UNCHANGED_BRIGHTNESS;
    }
  }
  return { width: a.width, height: a.height, data };
}
