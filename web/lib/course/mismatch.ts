/** When two pictures count as the same. */
import type { Image, Scene } from '../types.ts';

/** The pictures that are compared. One sample a pixel, so that a pixel is one run of the shader. */
export const PICTURE: Scene = { width: 192, height: 128, samples: 1 };

/** Levels out of 255 by which two ways of writing one formula may round apart. */
const TOLERANCE = 2;

/** The share of covered pixels that may differ by more: at a sharp step, rounding can choose the other side. */
const OUTLIERS = 0.002;

export interface WorstPixel {
  x: number;
  y: number;
  /** Its bytes in each picture. */
  target: number[];
  answer: number[];
}

/** The worst pixel, unless two pictures on a clear background match in their first `channels` channels. */
export function mismatch(target: Image, answer: Image, channels = 4): WorstPixel | undefined {
  const { width, height } = target;
  let [covered, differing] = [0, 0];
  let worst = { score: 0, x: 0, y: 0, at: 0 };
  for (let at = 0; at < target.data.length; at += 4) {
    if (target.data[at + 3] > 0) covered++;
    else if (answer.data[at + 3] === 0) continue;
    let difference = 0;
    for (let channel = at; channel < at + channels; channel++) {
      difference = Math.max(difference, Math.abs(target.data[channel] - answer.data[channel]));
    }
    if (difference <= TOLERANCE) continue;
    differing++;
    if (difference < worst.score) continue;
    // Of equally bad pixels, one near the middle is easier to read than one on the silhouette.
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    const score = difference - (Math.abs(x - width / 2) + Math.abs(y - height / 2)) / (width + height);
    if (score > worst.score) worst = { score, x, y, at };
  }
  if (differing <= OUTLIERS * covered) return undefined;
  const bytes = ({ data }: Image) => [...data.subarray(worst.at, worst.at + 4)];
  return { x: worst.x, y: worst.y, target: bytes(target), answer: bytes(answer) };
}
