// The checks that all calls on a texture's levels share.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum, nameOf } from '../errors.ts';
import { MAX_ARRAY_LAYERS, TARGETS } from './state.ts';
import { FACES, type Shape, type Texture } from './texture.ts';

export const hasDepth = (target: number): boolean =>
  target === GL.TEXTURE_3D || target === GL.TEXTURE_2D_ARRAY;

/** With `dimensions`, the target must be one that calls of that many take. */
export function boundTexture(c: Context, target: number, dimensions?: 2 | 3): Texture {
  if (!(target in TARGETS) || (dimensions && hasDepth(target) !== (dimensions === 3)))
    failEnum('target', target);
  const texture = c.textures.active.textures[TARGETS[target].kind];
  return texture ?? fail(GL.INVALID_OPERATION, `no texture is bound to ${nameOf(target)}`);
}

/** For the calls that name a cube by one of its faces. */
export function boundImage(
  c: Context,
  target: number,
  dimensions: 2 | 3,
): { texture: Texture; face: number } {
  if (target === GL.TEXTURE_CUBE_MAP) failEnum('target', target);
  const face = target - GL.TEXTURE_CUBE_MAP_POSITIVE_X;
  return face >= 0 && face < FACES && dimensions === 2
    ? { texture: boundTexture(c, GL.TEXTURE_CUBE_MAP), face }
    : { texture: boundTexture(c, target, dimensions), face: 0 };
}

export function checkLevel({ target }: Texture, level: number): void {
  if (level < 0 || 2 ** level > TARGETS[target].maxSize) fail(GL.INVALID_VALUE, `there is no level ${level}`);
}

/** Fails unless the texture may be given a level of this shape. */
export function checkShape(texture: Texture, level: number, { format, width, height, depth }: Shape): void {
  checkLevel(texture, level);
  const { target } = texture;
  const side = TARGETS[target].maxSize >> level;
  const deepest = target === GL.TEXTURE_2D_ARRAY ? MAX_ARRAY_LAYERS : side;
  if (Math.min(width, height, depth) < 0) fail(GL.INVALID_VALUE, 'a size is negative');
  if (Math.max(width, height) > side)
    fail(GL.INVALID_VALUE, `a side of level ${level} can be at most ${side}`);
  if (depth > deepest) fail(GL.INVALID_VALUE, `the depth can be at most ${deepest}`);
  if (target === GL.TEXTURE_CUBE_MAP && width !== height) fail(GL.INVALID_VALUE, 'a face must be square');
  if (target === GL.TEXTURE_3D && format.depth) fail(GL.INVALID_OPERATION, 'a 3D texture cannot hold depths');
  if (texture.immutableLevels) fail(GL.INVALID_OPERATION, 'the texture is immutable');
}

/** Fails unless the level is defined and the box is within it. */
export function checkBox(
  level: Shape | undefined,
  x: number,
  y: number,
  z: number,
  width: number,
  height: number,
  depth: number,
): asserts level {
  if (Math.min(x, y, z, width, height, depth) < 0) fail(GL.INVALID_VALUE, 'an offset or a size is negative');
  if (!level) fail(GL.INVALID_OPERATION, 'the level has not been defined');
  if (x + width > level.width || y + height > level.height || z + depth > level.depth) {
    fail(
      GL.INVALID_VALUE,
      `the region is not within the level, which is ${level.width} × ${level.height} × ${level.depth}`,
    );
  }
}
