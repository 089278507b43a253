// The extensions. Each area asks `c.has(name)` about its own.
import type { Context } from '../context.ts';
import { ANISOTROPY } from '../textures/sampling.ts';
import { wrap } from '../wrapper.ts';
import { loseContext, restoreContext } from './loss.ts';

export const DEBUG_RENDERER_INFO = {
  UNMASKED_VENDOR_WEBGL: 0x9245,
  UNMASKED_RENDERER_WEBGL: 0x9246,
} as const;

interface Extension {
  constants?: Record<string, number>;
  /** None of these takes an argument. */
  calls?: Record<string, (c: Context) => void>;
  /** Others that it enables. */
  implies?: string[];
}

const EXTENSIONS: Record<string, Extension> = {
  EXT_color_buffer_float: { implies: ['EXT_float_blend'] },
  EXT_color_buffer_half_float: {
    constants: {
      RGBA16F_EXT: 0x881a,
      RGB16F_EXT: 0x881b,
      FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE_EXT: 0x8211,
      UNSIGNED_NORMALIZED_EXT: 0x8c17,
    },
  },
  EXT_float_blend: {},
  EXT_texture_filter_anisotropic: { constants: ANISOTROPY },
  OES_texture_float_linear: {},
  WEBGL_debug_renderer_info: { constants: DEBUG_RENDERER_INFO },
  WEBGL_lose_context: { calls: { loseContext, restoreContext } },
};

function enable(c: Context, name: string): object {
  const { constants, calls = {}, implies = [] } = EXTENSIONS[name];
  const prototype: Record<string, unknown> = { ...constants, [Symbol.toStringTag]: name };
  for (const [call, entryPoint] of Object.entries(calls)) {
    prototype[call] = wrap(call, { forms: [[]] }, entryPoint, () => c);
  }
  const extension = Object.create(prototype) as object;
  c.extensions.set(name, extension);
  for (const other of implies) getExtension(c, other);
  return extension;
}

export const getSupportedExtensions = (): string[] => Object.keys(EXTENSIONS);

export function getExtension(c: Context, asked: string): object | null {
  const name = getSupportedExtensions().find((known) => known.toLowerCase() === asked.toLowerCase());
  return name ? (c.extensions.get(name) ?? enable(c, name)) : null;
}
