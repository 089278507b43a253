// The calls that make, bind and set up textures and samplers, and pixelStorei.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum, nameOf } from '../errors.ts';
import { Sampler } from './sampling.ts';
import { MAX_TEXTURE_UNITS, STORE_SETTINGS, TARGETS } from './state.ts';
import { boundTexture } from './targets.ts';
import { Texture } from './texture.ts';

export const createTexture = (c: Context): Texture => new Texture(c);

export const isTexture = (c: Context, texture: Texture | null): boolean =>
  c.isLive(texture) && texture.target !== 0;

export function deleteTexture(c: Context, texture: Texture | null): void {
  if (!c.mayDelete(texture)) return;
  for (const { textures } of c.textures.units) {
    if (textures.includes(texture)) textures[textures.indexOf(texture)] = null;
  }
  c.framebuffers.detach(texture);
  texture.delete();
}

export function activeTexture(c: Context, name: number): void {
  const unit = name - GL.TEXTURE0;
  if (unit < 0 || unit >= MAX_TEXTURE_UNITS) failEnum('texture unit', name);
  c.textures.activeUnit = unit;
}

export function bindTexture(c: Context, target: number, texture: Texture | null): void {
  c.check(texture);
  if (!(target in TARGETS)) failEnum('target', target);
  if (texture && (texture.target ||= target) !== target) {
    fail(GL.INVALID_OPERATION, `the texture is a ${nameOf(texture.target)}`);
  }
  c.textures.active.textures[TARGETS[target].kind] = texture;
}

export function texParameterf(c: Context, target: number, name: number, value: number): void {
  const texture = boundTexture(c, target);
  if (name !== GL.TEXTURE_BASE_LEVEL && name !== GL.TEXTURE_MAX_LEVEL) {
    texture.sampling.set(c, name, value);
    return;
  }
  const level = Math.min(Math.round(value) || 0, 2 ** 31 - 1);
  if (level < 0) fail(GL.INVALID_VALUE, 'the level is negative');
  texture.range[name === GL.TEXTURE_BASE_LEVEL ? 'base' : 'max'] = level;
  texture.changed();
}

export const texParameteri = texParameterf;

export function getTexParameter(c: Context, target: number, name: number): number | boolean {
  const texture = boundTexture(c, target);
  switch (name) {
    case GL.TEXTURE_BASE_LEVEL:
      return texture.range.base;
    case GL.TEXTURE_MAX_LEVEL:
      return texture.range.max;
    case GL.TEXTURE_IMMUTABLE_FORMAT:
      return texture.immutableLevels > 0;
    case GL.TEXTURE_IMMUTABLE_LEVELS:
      return texture.immutableLevels;
    default:
      return texture.sampling.get(c, name);
  }
}

export const createSampler = (c: Context): Sampler => new Sampler(c);

export const isSampler = (c: Context, sampler: Sampler | null): boolean => c.isLive(sampler);

export function deleteSampler(c: Context, sampler: Sampler | null): void {
  if (!c.mayDelete(sampler)) return;
  for (const unit of c.textures.units) if (unit.sampler === sampler) unit.sampler = null;
  sampler.delete();
}

export function bindSampler(c: Context, unit: number, sampler: Sampler | null): void {
  c.check(sampler);
  if (unit >= MAX_TEXTURE_UNITS) fail(GL.INVALID_VALUE, `there is no texture unit ${unit}`);
  c.textures.units[unit].sampler = sampler;
}

export function samplerParameterf(c: Context, sampler: Sampler, name: number, value: number): void {
  c.check(sampler);
  sampler.sampling.set(c, name, value);
}

export const samplerParameteri = samplerParameterf;

export function getSamplerParameter(c: Context, sampler: Sampler, name: number): number {
  c.check(sampler);
  return sampler.sampling.get(c, name);
}

export function pixelStorei({ textures }: Context, name: number, value: number): void {
  if (name === GL.UNPACK_FLIP_Y_WEBGL) {
    textures.flipsY = value !== 0;
  } else if (name === GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL) {
    textures.premultiplies = value !== 0;
  } else if (name === GL.UNPACK_COLORSPACE_CONVERSION_WEBGL) {
    if (value !== GL.NONE && value !== GL.BROWSER_DEFAULT_WEBGL)
      fail(GL.INVALID_VALUE, 'there is no such conversion');
    textures.colorConversion = value;
  } else {
    const [store, setting] = STORE_SETTINGS.get(name) ?? failEnum('parameter', name);
    if (setting === 'alignment' ? ![1, 2, 4, 8].includes(value) : value < 0) {
      fail(GL.INVALID_VALUE, `${nameOf(name)} cannot be ${value}`);
    }
    textures[store][setting] = value;
  }
}
