// Attaching renderbuffers and textures: OpenGL ES 3.0, section 4.4.2.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum, nameOf } from '../errors.ts';
import { MAX_ARRAY_LAYERS, TARGETS } from '../textures/state.ts';
import { checkLevel, hasDepth } from '../textures/targets.ts';
import type { Texture } from '../textures/texture.ts';
import { type Attachment, DEPTH, MAX_COLORS, type Renderbuffer, STENCIL } from './objects.ts';

/** The attachment points that a name stands for. */
export function pointsOf(attachment: number): number[] {
  if (attachment === GL.DEPTH_ATTACHMENT) return [DEPTH];
  if (attachment === GL.STENCIL_ATTACHMENT) return [STENCIL];
  if (attachment === GL.DEPTH_STENCIL_ATTACHMENT) return [DEPTH, STENCIL];
  const color = attachment - GL.COLOR_ATTACHMENT0;
  return color >= 0 && color < MAX_COLORS ? [color] : failEnum('attachment', attachment);
}

/** `describe` checks the rest of the call. */
function attach(c: Context, target: number, attachment: number, describe: () => Attachment | null): void {
  const framebuffer = c.framebuffers.bound(target);
  const points = pointsOf(attachment);
  const attached = describe();
  if (!framebuffer) fail(GL.INVALID_OPERATION, 'no framebuffer is bound');
  for (const point of points) framebuffer.attach(point, attached);
  c.framebuffers.changed();
}

export function framebufferRenderbuffer(
  c: Context,
  target: number,
  attachment: number,
  renderbufferTarget: number,
  renderbuffer: Renderbuffer | null,
): void {
  attach(c, target, attachment, () => {
    if (renderbufferTarget !== GL.RENDERBUFFER) failEnum('renderbuffer target', renderbufferTarget);
    c.check(renderbuffer);
    if (renderbuffer?.wasBound === false) fail(GL.INVALID_OPERATION, 'the renderbuffer has never been bound');
    return renderbuffer && { object: renderbuffer, level: 0, face: 0, layer: 0 };
  });
}

export function framebufferTexture2D(
  c: Context,
  target: number,
  attachment: number,
  textureTarget: number,
  texture: Texture | null,
  level: number,
): void {
  attach(c, target, attachment, () => {
    const isFace =
      textureTarget >= GL.TEXTURE_CUBE_MAP_POSITIVE_X && textureTarget <= GL.TEXTURE_CUBE_MAP_NEGATIVE_Z;
    if (!isFace && textureTarget !== GL.TEXTURE_2D) failEnum('texture target', textureTarget);
    c.check(texture);
    if (!texture) return null;
    if (texture.target !== (isFace ? GL.TEXTURE_CUBE_MAP : GL.TEXTURE_2D)) {
      fail(GL.INVALID_OPERATION, `the texture has no ${nameOf(textureTarget)}`);
    }
    checkLevel(texture, level);
    return {
      object: texture,
      level,
      face: isFace ? textureTarget - GL.TEXTURE_CUBE_MAP_POSITIVE_X : 0,
      layer: 0,
    };
  });
}

export function framebufferTextureLayer(
  c: Context,
  target: number,
  attachment: number,
  texture: Texture | null,
  level: number,
  layer: number,
): void {
  attach(c, target, attachment, () => {
    c.check(texture);
    if (!texture) return null;
    if (!hasDepth(texture.target)) fail(GL.INVALID_OPERATION, 'the texture has no layers');
    checkLevel(texture, level);
    const most = texture.target === GL.TEXTURE_3D ? TARGETS[GL.TEXTURE_3D].maxSize : MAX_ARRAY_LAYERS;
    if (layer < 0 || layer >= most) fail(GL.INVALID_VALUE, 'the layer is out of range');
    return { object: texture, level, face: 0, layer };
  });
}
