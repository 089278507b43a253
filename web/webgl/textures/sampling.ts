// How a texture is read: the state that a texture and a sampler object both have (OpenGL ES 3.0, table 6.10).
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { failEnum } from '../errors.ts';
import { Resource, WebGLSampler } from '../objects.ts';

/** In the orders of `ss_wrap` and `ss_comparison`. */
const WRAPS: number[] = [GL.REPEAT, GL.CLAMP_TO_EDGE, GL.MIRRORED_REPEAT];
const COMPARISONS: number[] = [GL.LEQUAL, GL.LESS, GL.EQUAL, GL.GEQUAL, GL.GREATER, GL.NOTEQUAL, GL.ALWAYS, GL.NEVER];
/** Nearest and linear, for each `ss_mip_mode` in turn. */
const FILTERS: number[] = [GL.NEAREST, GL.LINEAR, GL.NEAREST_MIPMAP_NEAREST, GL.LINEAR_MIPMAP_NEAREST, GL.NEAREST_MIPMAP_LINEAR, GL.LINEAR_MIPMAP_LINEAR];

type Field = 'magnify' | 'minify' | `wrap${'S' | 'T' | 'R'}` | 'compareMode' | 'comparison' | `${'min' | 'max'}Lod`;

/** With the enums that each takes, unless it is a float. */
const PARAMETERS = new Map<number, [Field, number[]?]>([
  [GL.TEXTURE_MAG_FILTER, ['magnify', [GL.NEAREST, GL.LINEAR]]],
  [GL.TEXTURE_MIN_FILTER, ['minify', FILTERS]],
  [GL.TEXTURE_WRAP_S, ['wrapS', WRAPS]],
  [GL.TEXTURE_WRAP_T, ['wrapT', WRAPS]],
  [GL.TEXTURE_WRAP_R, ['wrapR', WRAPS]],
  [GL.TEXTURE_COMPARE_MODE, ['compareMode', [GL.NONE, GL.COMPARE_REF_TO_TEXTURE]]],
  [GL.TEXTURE_COMPARE_FUNC, ['comparison', COMPARISONS]],
  [GL.TEXTURE_MIN_LOD, ['minLod']],
  [GL.TEXTURE_MAX_LOD, ['maxLod']],
]);

export class Sampling {
  /** Goes up at each change. */
  version = 0;
  private readonly values: Record<Field, number> = {
    magnify: GL.LINEAR,
    minify: GL.NEAREST_MIPMAP_LINEAR,
    wrapS: GL.REPEAT,
    wrapT: GL.REPEAT,
    wrapR: GL.REPEAT,
    compareMode: GL.NONE,
    comparison: GL.LEQUAL,
    minLod: -1000,
    maxLod: 1000,
  };

  get(name: number): number {
    const [field] = PARAMETERS.get(name) ?? failEnum('parameter', name);
    return this.values[field];
  }

  set(name: number, value: number): void {
    const [field, choices] = PARAMETERS.get(name) ?? failEnum('parameter', name);
    const taken = choices ? Math.round(value) + 0 : Math.fround(value);
    if (choices && !choices.includes(taken)) failEnum('value', taken);
    this.values[field] = taken;
    this.version++;
  }

  get usesMipmaps(): boolean {
    return this.values.minify !== GL.NEAREST && this.values.minify !== GL.LINEAR;
  }

  /** Whether it ever mixes two texels. */
  get filters(): boolean {
    const { magnify, minify } = this.values;
    return magnify !== GL.NEAREST || (minify !== GL.NEAREST && minify !== GL.NEAREST_MIPMAP_NEAREST);
  }

  get compares(): boolean {
    return this.values.compareMode !== GL.NONE;
  }

  /** Makes it the sampler of a slot whose texture has so many levels. */
  send(c: Context, slot: number, levelCount: number): void {
    const { magnify, minify, wrapS, wrapT, wrapR, comparison, minLod, maxLod } = this.values;
    const filter = FILTERS.indexOf(minify);
    c.core.c.ss_context_set_sampler(c.handle, slot, FILTERS.indexOf(magnify), filter & 1, filter >> 1,
      WRAPS.indexOf(wrapS), WRAPS.indexOf(wrapT), WRAPS.indexOf(wrapR), COMPARISONS.indexOf(comparison), minLod, maxLod, levelCount);
  }
}

export class Sampler extends Resource {
  readonly sampling = new Sampling();

  constructor(c: Context) {
    super(c, WebGLSampler);
  }

  protected free(): void {
    // It has no memory in C: a draw takes a copy of its state.
  }
}
