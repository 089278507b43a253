// Before a draw: gives each of the program's samplers the texture of its unit.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, nameOf } from '../errors.ts';
import type { SamplerSlot } from '../programs/reflection.ts';
import { type Format, isFilterable } from './formats.ts';
import { Sampling } from './sampling.ts';
import { type Slot, TARGETS } from './state.ts';
import type { Texture } from './texture.ts';

/** The texture's format, if it is complete when it is read this way (OpenGL ES 3.0, §3.8.13). */
function formatIfComplete(c: Context, texture: Texture, sampling: Sampling): Format | undefined {
  const format = texture.level(texture.baseLevel)?.format;
  if (!format || !(sampling.usesMipmaps ? texture.isMipmapComplete : texture.isCubeComplete))
    return undefined;
  const mayFilter = format.depth ? sampling.compares : isFilterable(c, format);
  return mayFilter || !sampling.filters ? format : undefined;
}

/** WebGL 2, "A sampler type must match the internal texture format". */
function checkMatch({ scalar, isShadow, type, unit }: SamplerSlot, format: Format, sampling: Sampling): void {
  const gives = !format.isInteger ? 'float' : format.componentType === GL.INT ? 'int' : 'uint';
  const isCompared = format.depth > 0 && sampling.compares;
  if (gives === scalar && isCompared === isShadow) return;
  const mode = format.depth ? `, with${isCompared ? '' : 'out'} COMPARE_REF_TO_TEXTURE` : '';
  fail(
    GL.INVALID_OPERATION,
    `a ${nameOf(type)} cannot read the ${nameOf(format.name)} on unit ${unit}${mode}`,
  );
}

/** An extension can make a format filterable. */
const versionOf = (c: Context, texture: Texture | null, sampling: Sampling): number =>
  (texture?.version ?? 0) + sampling.version + c.extensions.size;

function fillSlot(
  c: Context,
  at: number,
  sampler: SamplerSlot,
  texture: Texture | null,
  sampling: Sampling,
): Slot {
  const format = texture && formatIfComplete(c, texture, sampling);
  let levels: Slot['levels'];
  let count = 0;
  if (format) {
    checkMatch(sampler, format, sampling);
    const { baseLevel, image, target } = texture;
    levels = [baseLevel, sampling.usesMipmaps ? texture.lastLevel : baseLevel];
    count = texture.matchingLevels; // textureSize can ask for levels that the filter never reads
    c.core.c.ss_context_set_texture(c.handle, at, image, TARGETS[target].kind, baseLevel, count);
  } else {
    c.textures.emptySlot(at);
  }
  sampling.send(c, at, count, sampler.scalar !== 'float');
  return { texture, sampling, type: sampler.type, version: versionOf(c, texture, sampling), levels };
}

/** Stands in for the state of a unit that has neither a texture nor a sampler. */
const unbound = { sampling: new Sampling() };

export function prepareTextures(c: Context): void {
  const samplers = c.programs.executable?.samplers ?? [];
  const { units, slots } = c.textures;
  for (let at = 0; at < samplers.length; at++) {
    const sampler = samplers[at];
    const unit = units[sampler.unit];
    const texture = unit.textures[TARGETS[sampler.target].kind];
    const { sampling } = unit.sampler ?? texture ?? unbound;
    let slot = slots[at];
    if (
      slot?.texture !== texture ||
      slot.sampling !== sampling ||
      slot.type !== sampler.type ||
      slot.version !== versionOf(c, texture, sampling)
    ) {
      slot = slots[at] = fillSlot(c, at, sampler, texture, sampling);
    }
    if (texture && slot.levels) c.framebuffers.checkFeedback(texture, slot.levels[0], slot.levels[1]);
  }
}
