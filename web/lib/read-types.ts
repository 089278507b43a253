/** One call of a texture function, explained. */
import type { Rgba, Target, TestFunction, Wrap } from './scene-types.ts';

export interface Texel {
  /** Column, row from t = 0, and slice, layer or face. They have been wrapped. */
  place: readonly [x: number, y: number, z: number];
  /** Bytes from 0 to 255, or the texture's own numbers. A depth is the first. */
  stored: Rgba;
  /** As it is weighed: decoded or, in the first, a comparison's 1 or 0. */
  value: Rgba;
  /** Those of a level add up to 1. */
  weight: number;
}

export interface LevelRead {
  level: number;
  size: readonly [width: number, height: number, depth: number];
  /** Those of a read add up to 1. */
  weight: number;
  /** In this level's texels, with the offset, less any whole periods of the wrap. Texel i has its centre at i + 0.5. */
  position: readonly number[];
  /** 1, 4 or 8, or 3 at a cube's corner. A row's are together, from low t up. */
  texels: Texel[];
}

/** How far the coordinates move from this pixel to the next, in texels of level 0. */
export interface Footprint {
  dx: readonly number[];
  dy: readonly number[];
  /** The longer of their lengths. */
  rho: number;
}

export interface TextureRead {
  /** The uniform, as `params` names it. */
  sampler: string;
  kind: '2d' | 'cube' | '3d' | 'array';
  format: Required<Target>['format'] | 'depth';
  /** Of level 0. */
  size: readonly [width: number, height: number, depth: number];
  levelCount: number;
  /** Where the level comes from: neighbouring pixels, the call's gradients, or a number. A fetch has no filter. */
  mode: 'implicit' | 'gradient' | 'lod' | 'fetch';
  /** As the call gave them, with any projection divided out. */
  given: readonly number[];
  /** s and t, and r in a 3D texture, before wrapping. In a cube they are on the face. */
  coordinates: readonly number[];
  /** In texels. */
  offset: readonly number[];
  wraps: readonly Wrap[];
  /** An array's layer, or a cube's face: +X, −X, +Y, −Y, +Z, −Z. */
  layer: number;
  /** A shadow sampler's texel counts as 1 where `reference test depth` holds. */
  comparison?: { reference: number; test: TestFunction };
  footprint?: Footprint;
  /**
   * Only on a canvas, with anisotropic filtering. `lambda` is then of rho over `ratio`, `levels` are those at the
   * footprint's middle, and `result` is the mean of so many reads along its longer step.
   */
  anisotropy?: { ratio: number; reads: number };
  bias: number;
  /** log2(rho) + bias, or the level that was asked for. */
  lambda: number;
  mipmaps: 'none' | 'nearest' | 'linear';
  /** `lambda`, clamped to the levels that are in use. */
  level: number;
  filter: 'nearest' | 'linear';
  /** One or two, or none for a fetch outside the texture. */
  levels: LevelRead[];
  result: Rgba;
}

/** Which picture `viewTexture` shows. */
export interface TextureView {
  /** 0 unless given. */
  object?: number;
  /** As the parts with this one of the model's materials have it. */
  material?: number;
  sampler: string;
  level?: number;
  /** A slice, a layer or a face. */
  layer?: number;
  /** A larger level is shrunk to this many pixels a side: 256 unless given. */
  size?: number;
}
