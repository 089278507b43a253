// How a texture is read: the state that a texture and a sampler object both have (OpenGL ES 3.0, table 6.10).
import { MipMode, WrapNumber } from '../../lib/layout.ts';
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum } from '../errors.ts';
import { Resource, WebGLSampler } from '../objects.ts';
import { COMPARISONS } from '../state/enums.ts';

export const ANISOTROPIC = 'EXT_texture_filter_anisotropic';
export const ANISOTROPY = {
  TEXTURE_MAX_ANISOTROPY_EXT: 0x84fe,
  MAX_TEXTURE_MAX_ANISOTROPY_EXT: 0x84ff,
} as const;

const WRAPS = new Map<number, number>([
  [GL.REPEAT, WrapNumber.repeat],
  [GL.CLAMP_TO_EDGE, WrapNumber.clamp],
  [GL.MIRRORED_REPEAT, WrapNumber.mirror],
]);

const FILTERS = new Map<number, { isLinear: boolean; mips: number }>([
  [GL.NEAREST, { isLinear: false, mips: MipMode.none }],
  [GL.LINEAR, { isLinear: true, mips: MipMode.none }],
  [GL.NEAREST_MIPMAP_NEAREST, { isLinear: false, mips: MipMode.nearest }],
  [GL.LINEAR_MIPMAP_NEAREST, { isLinear: true, mips: MipMode.nearest }],
  [GL.NEAREST_MIPMAP_LINEAR, { isLinear: false, mips: MipMode.linear }],
  [GL.LINEAR_MIPMAP_LINEAR, { isLinear: true, mips: MipMode.linear }],
]);

type Field =
  | 'magnify'
  | 'minify'
  | `wrap${'S' | 'T' | 'R'}`
  | 'compareMode'
  | 'comparison'
  | `${'min' | 'max'}Lod`
  | 'anisotropy';

/** With the enums that each takes, unless it is a float. */
const PARAMETERS = new Map<number, [Field, { has(value: number): boolean }?]>([
  [GL.TEXTURE_MAG_FILTER, ['magnify', new Set([GL.NEAREST, GL.LINEAR])]],
  [GL.TEXTURE_MIN_FILTER, ['minify', FILTERS]],
  [GL.TEXTURE_WRAP_S, ['wrapS', WRAPS]],
  [GL.TEXTURE_WRAP_T, ['wrapT', WRAPS]],
  [GL.TEXTURE_WRAP_R, ['wrapR', WRAPS]],
  [GL.TEXTURE_COMPARE_MODE, ['compareMode', new Set([GL.NONE, GL.COMPARE_REF_TO_TEXTURE])]],
  [GL.TEXTURE_COMPARE_FUNC, ['comparison', COMPARISONS]],
  [GL.TEXTURE_MIN_LOD, ['minLod']],
  [GL.TEXTURE_MAX_LOD, ['maxLod']],
  [ANISOTROPY.TEXTURE_MAX_ANISOTROPY_EXT, ['anisotropy']],
]);

function parameterOf(c: Context, name: number) {
  const isOffered = name !== ANISOTROPY.TEXTURE_MAX_ANISOTROPY_EXT || c.has(ANISOTROPIC);
  return (isOffered ? PARAMETERS.get(name) : undefined) ?? failEnum('parameter', name);
}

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
    anisotropy: 1,
  };

  get(c: Context, name: number): number {
    const [field] = parameterOf(c, name);
    return this.values[field];
  }

  set(c: Context, name: number, value: number): void {
    const [field, choices] = parameterOf(c, name);
    const taken = choices ? Math.round(value) + 0 : Math.fround(value);
    if (choices && !choices.has(taken)) failEnum('value', taken);
    if (field === 'anisotropy' && !(taken >= 1)) fail(GL.INVALID_VALUE, 'the anisotropy is less than 1');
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
  send(c: Context, slot: number, levelCount: number, givesIntegers: boolean): void {
    const { magnify, minify, wrapS, wrapT, wrapR, comparison, minLod, maxLod, anisotropy } = this.values;
    const { isLinear, mips } = FILTERS.get(minify)!;
    const wraps = [wrapS, wrapT, wrapR].map((wrap) => WRAPS.get(wrap)!);
    const filters = [+(magnify === GL.LINEAR), +isLinear, mips];
    c.core.c.ss_context_set_sampler(
      c.handle,
      slot,
      ...filters,
      ...wraps,
      COMPARISONS.get(comparison)!,
      minLod,
      maxLod,
      anisotropy,
      levelCount,
      +givesIntegers,
    );
  }
}

export class Sampler extends Resource {
  readonly sampling = new Sampling();

  constructor(c: Context) {
    super(c, WebGLSampler);
  }
}
