// The texture units, and pixelStorei's settings.
import { GL } from '../constants.ts';
import type { Area, Context } from '../context.ts';
import { ContextLimit, TextureKind } from '../layout.ts';
import { PixelStore } from './layouts.ts';
import { ANISOTROPIC, ANISOTROPY, type Sampler, type Sampling } from './sampling.ts';
import type { Texture } from './texture.ts';

export const MAX_TEXTURE_UNITS = 32;
export const MAX_ARRAY_LAYERS = 2048;
const MAX_SIDE = 2 ** (ContextLimit.levels - 1);

interface Target {
  /** Its `ss_texture_kind`. */
  readonly kind: number;
  /** Of a side, in texels. A level must also fit in SS_MAX_LEVEL_BYTES, or there is no memory for it. */
  readonly maxSize: number;
  readonly binding: number;
}

export const TARGETS: Readonly<Record<number, Target>> = {
  [GL.TEXTURE_2D]: { kind: TextureKind.flat, maxSize: MAX_SIDE, binding: GL.TEXTURE_BINDING_2D },
  [GL.TEXTURE_CUBE_MAP]: { kind: TextureKind.cube, maxSize: 4096, binding: GL.TEXTURE_BINDING_CUBE_MAP },
  [GL.TEXTURE_3D]: { kind: TextureKind.volume, maxSize: 2048, binding: GL.TEXTURE_BINDING_3D },
  [GL.TEXTURE_2D_ARRAY]: { kind: TextureKind.array, maxSize: MAX_SIDE, binding: GL.TEXTURE_BINDING_2D_ARRAY },
};

export const STORE_SETTINGS = new Map<number, ['pack' | 'unpack', keyof PixelStore]>([
  [GL.PACK_ALIGNMENT, ['pack', 'alignment']],
  [GL.PACK_ROW_LENGTH, ['pack', 'rowLength']],
  [GL.PACK_SKIP_PIXELS, ['pack', 'skipPixels']],
  [GL.PACK_SKIP_ROWS, ['pack', 'skipRows']],
  [GL.UNPACK_ALIGNMENT, ['unpack', 'alignment']],
  [GL.UNPACK_ROW_LENGTH, ['unpack', 'rowLength']],
  [GL.UNPACK_IMAGE_HEIGHT, ['unpack', 'imageHeight']],
  [GL.UNPACK_SKIP_PIXELS, ['unpack', 'skipPixels']],
  [GL.UNPACK_SKIP_ROWS, ['unpack', 'skipRows']],
  [GL.UNPACK_SKIP_IMAGES, ['unpack', 'skipImages']],
]);

/** Deleting an object unbinds it from every unit, so a unit need not hold it. */
export interface Unit {
  /** By kind. */
  readonly textures: (Texture | null)[];
  sampler: Sampler | null;
}

/** What C has for one of a program's samplers, and all that this was worked out from. */
export interface Slot {
  readonly texture: Texture | null;
  readonly sampling: Sampling;
  readonly type: number;
  /** The sum of the versions, none of which ever goes down. */
  readonly version: number;
  /** The levels that its filter reads; none if it is incomplete. */
  readonly levels: readonly [first: number, last: number] | undefined;
  /** Why it is incomplete. */
  readonly flaw: string | undefined;
}

export class Textures implements Area {
  readonly units: Unit[] = Array.from({ length: MAX_TEXTURE_UNITS }, () => ({
    textures: [null, null, null, null],
    sampler: null,
  }));
  activeUnit = 0;
  readonly pack = new PixelStore();
  readonly unpack = new PixelStore();
  flipsY = false;
  premultiplies = false;
  /** Changes nothing: pictures come as pixels, with no profile. */
  colorConversion: number = GL.BROWSER_DEFAULT_WEBGL;
  /** Undefined where the next draw must fill it in. */
  readonly slots: (Slot | undefined)[] = [];

  constructor(private readonly c: Context) {}

  get active(): Unit {
    return this.units[this.activeUnit];
  }

  emptySlot(slot: number): void {
    this.c.core.c.ss_context_set_texture(this.c.handle, slot, 0, 0, 0, 0);
    this.slots[slot] = undefined;
  }

  /** Or else C would keep its texels until some draw used the slot again. */
  leaveSlots(texture: Texture): void {
    for (const [at, slot] of this.slots.entries()) if (slot?.texture === texture) this.emptySlot(at);
  }

  parameter(name: number): unknown {
    switch (name) {
      case GL.ACTIVE_TEXTURE:
        return GL.TEXTURE0 + this.activeUnit;
      case GL.SAMPLER_BINDING:
        return this.active.sampler;
      case GL.UNPACK_FLIP_Y_WEBGL:
        return this.flipsY;
      case GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL:
        return this.premultiplies;
      case GL.UNPACK_COLORSPACE_CONVERSION_WEBGL:
        return this.colorConversion;
      case GL.COMPRESSED_TEXTURE_FORMATS:
        return new Uint32Array();
      case GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS:
        return MAX_TEXTURE_UNITS;
      case GL.MAX_TEXTURE_SIZE:
        return TARGETS[GL.TEXTURE_2D].maxSize;
      case GL.MAX_CUBE_MAP_TEXTURE_SIZE:
        return TARGETS[GL.TEXTURE_CUBE_MAP].maxSize;
      case GL.MAX_3D_TEXTURE_SIZE:
        return TARGETS[GL.TEXTURE_3D].maxSize;
      case GL.MAX_ARRAY_TEXTURE_LAYERS:
        return MAX_ARRAY_LAYERS;
      case ANISOTROPY.MAX_TEXTURE_MAX_ANISOTROPY_EXT:
        return this.c.has(ANISOTROPIC) ? ContextLimit.anisotropy : undefined;
      case GL.MAX_TEXTURE_LOD_BIAS:
        return ContextLimit.levels; // enough to pass over every level
    }
    const setting = STORE_SETTINGS.get(name);
    if (setting) return this[setting[0]][setting[1]];
    const target = Object.values(TARGETS).find(({ binding }) => binding === name);
    return target && this.active.textures[target.kind];
  }
}
