// The calls that define a whole chain of levels: texStorage and generateMipmap.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum, nameOf } from '../errors.ts';
import { formats, isColorRenderable, isFilterable } from './formats.ts';
import { boundTexture, checkShape } from './targets.ts';
import { fullLevelCount, shrink, type Texture } from './texture.ts';

function store(
  texture: Texture,
  levels: number,
  internalformat: number,
  width: number,
  height: number,
  depth: number,
): void {
  const format = formats.get(internalformat);
  if (!format?.isSized || format.types.length === 0) failEnum('internalformat', internalformat);
  if (Math.min(levels, width, height, depth) < 1)
    fail(GL.INVALID_VALUE, 'the levels and sizes must be at least 1');
  const shape = { format, width, height, depth };
  checkShape(texture, 0, shape);
  const most = fullLevelCount(texture.target, shape);
  if (levels > most) fail(GL.INVALID_OPERATION, `a texture of this size has at most ${most} levels`);
  for (let level = 0; level < levels; level++) texture.defineAll(level, shrink(texture.target, shape, level));
  texture.makeImmutable(levels);
}

export function texStorage2D(
  c: Context,
  target: number,
  levels: number,
  internalformat: number,
  width: number,
  height: number,
): void {
  store(boundTexture(c, target, 2), levels, internalformat, width, height, 1);
}

export function texStorage3D(
  c: Context,
  target: number,
  levels: number,
  internalformat: number,
  width: number,
  height: number,
  depth: number,
): void {
  store(boundTexture(c, target, 3), levels, internalformat, width, height, depth);
}

export function generateMipmap(c: Context, target: number): void {
  const texture = boundTexture(c, target);
  const { baseLevel, lastLevel } = texture;
  const base = texture.level(baseLevel);
  if (!base || !texture.isCubeComplete)
    fail(GL.INVALID_OPERATION, 'the base level is empty, or its faces differ');
  const { format } = base;
  if (format.isSized && !(isColorRenderable(c, format) && isFilterable(c, format))) {
    fail(GL.INVALID_OPERATION, `${nameOf(format.name)} is not both colour-renderable and filterable`);
  }
  for (let level = baseLevel + 1; level <= lastLevel; level++) {
    const shape = shrink(target, base, level - baseLevel);
    if (!texture.hasLevel(level, shape)) texture.defineAll(level, shape);
    c.core.check(c.core.c.ss_image_make_mipmap(texture.image, level, format.encoding));
  }
}
