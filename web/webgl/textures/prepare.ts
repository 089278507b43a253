// Before a draw: gives each of the program's samplers the texture of its unit.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, nameOf } from '../errors.ts';
import type { Incomplete } from '../journal.ts';
import type { SamplerSlot } from '../programs/reflection.ts';
import { type Format, isFilterable } from './formats.ts';
import { Sampling } from './sampling.ts';
import { type Slot, TARGETS } from './state.ts';
import { isEmpty, type Texture } from './texture.ts';

/** Why the texture is incomplete when it is read this way (OpenGL ES 3.0, §3.8.13), if it is. */
function flawOf(c: Context, texture: Texture, sampling: Sampling): string | undefined {
  const { baseLevel, matchingLevels } = texture;
  const base = texture.level(baseLevel);
  if (!base || isEmpty(base)) return `has no pixels at level ${baseLevel}`;
  if (!texture.isCubeComplete) return 'needs six faces of one size and format';
  if (sampling.usesMipmaps && !texture.isMipmapComplete) {
    if (texture.maxLevel < baseLevel) return 'has a TEXTURE_MAX_LEVEL below its TEXTURE_BASE_LEVEL';
    return `lacks a matching level ${baseLevel + matchingLevels}, and TEXTURE_MIN_FILTER needs mipmaps. Call generateMipmap, or set it to LINEAR or NEAREST`;
  }
  const { format } = base;
  if (!sampling.filters || (format.depth ? sampling.compares : isFilterable(c, format))) return undefined;
  const cure = format.depth
    ? ', or TEXTURE_COMPARE_MODE'
    : format.isInteger
      ? ''
      : ", or getExtension('OES_texture_float_linear')";
  return `is ${nameOf(format.name)}, which needs NEAREST as both filters${cure}`;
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
  const flaw = texture ? flawOf(c, texture, sampling) : 'is null: no texture is bound there';
  let levels: Slot['levels'];
  let count = 0;
  if (texture && !flaw) {
    checkMatch(sampler, texture.level(texture.baseLevel)!.format, sampling);
    const { baseLevel, image, target } = texture;
    levels = [baseLevel, sampling.usesMipmaps ? texture.lastLevel : baseLevel];
    count = texture.matchingLevels; // textureSize can ask for levels that the filter never reads
    c.core.c.ss_context_set_texture(c.handle, at, image, TARGETS[target].kind, baseLevel, count);
  } else {
    c.textures.emptySlot(at);
  }
  sampling.send(c, at, count, sampler.scalar !== 'float');
  return { texture, sampling, type: sampler.type, version: versionOf(c, texture, sampling), levels, flaw };
}

/** Stands in for the state of a unit that has neither a texture nor a sampler. */
const unbound = { sampling: new Sampling() };

/** Gives the samplers that have no complete texture, if there are any. */
export function prepareTextures(c: Context): Incomplete | undefined {
  let incomplete: Incomplete | undefined;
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
    if (slot.flaw)
      (incomplete ??= {})[sampler.name] =
        `the ${nameOf(sampler.target)} of unit ${sampler.unit} ${slot.flaw}`;
  }
  return incomplete;
}
