/** The public types of `shadescope/testing`, apart from the rest so that they need none of Node's. */
import type { Image } from '../lib/types.ts';

/** What a snapshot needs of a canvas of `shadescope/webgl`, which `shadescope/testing` does not load. */
export interface SnapshotCanvas {
  toImage(): Image;
  inspect(
    x: number,
    y: number,
    options: { traces: boolean },
  ): Promise<{ main?: { fragment?: object }; summary(): string }>;
}

export interface Tolerance {
  /** How far a channel may differ, from 0 to 255. 0 unless given. */
  tolerance?: number;
  /** How many pixels may differ by more than that. 0 unless given. */
  maxPixels?: number;
}

export interface SnapshotOptions extends Tolerance {
  /** Write the snapshot if it is missing or does not match. */
  update?: boolean;
}
