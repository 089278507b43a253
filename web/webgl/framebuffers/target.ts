// From a framebuffer's attachments to the images that they stand for now, and whether those can be drawn into.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { nameOf } from '../errors.ts';
import { ContextLimit } from '../layout.ts';
import { type Format, formats, isColorRenderable } from '../textures/formats.ts';
import type { Texture } from '../textures/texture.ts';
import {
  type Attachment,
  DEPTH,
  isSameAttachment,
  MAX_COLORS,
  MAX_SAMPLES,
  Renderbuffer,
  STENCIL,
} from './objects.ts';

/** One layer of one level of an ss_image. */
export interface Surface {
  readonly image: number;
  readonly level: number;
  readonly layer: number;
  readonly format: Format;
  readonly width: number;
  readonly height: number;
  /** 0 or MAX_SAMPLES. */
  readonly samples: number;
}

/** A complete framebuffer. */
export interface Target {
  /** By attachment point. */
  readonly surfaces: readonly (Surface | null)[];
  readonly depth: Surface | null;
  readonly stencil: Surface | null;
  readonly samples: number;
}

/** Why a framebuffer is not complete. */
export interface Flaw {
  readonly status: number;
  readonly why: string;
}

export const isSameSurface = (a: Surface, b: Surface): boolean =>
  a.image === b.image && a.level === b.level && a.layer === b.layer;

/** A surface as the C of this area takes it. */
export const surfaceArguments = ({ image, level, layer, format }: Surface): number[] => [
  image,
  level,
  layer,
  format.encoding,
];

/** Null if the attachment has no such image. */
export function surfaceOf({ object, level, face, layer }: Attachment): Surface | null {
  if (object instanceof Renderbuffer) {
    const { image, format, width, height, samples } = object;
    return format && { image, level, layer, format, width, height, samples };
  }
  const shape = object.level(level, face);
  if (!shape || layer >= shape.depth) return null;
  const { format, width, height } = shape;
  const place = object.place(level, face);
  return { image: place.image, level, layer: place.layer + layer, format, width, height, samples: 0 };
}

function targetOf(surfaces: (Surface | null)[], samples: number): Target {
  return { surfaces, depth: surfaces[DEPTH], stencil: surfaces[STENCIL], samples };
}

/** WebGL 2 gives the format of its colours. That of its depths is the one that browsers choose. */
export function drawingBufferTarget({ drawingBuffer, attributes }: Context): Target {
  const { width, height, color, depthStencil } = drawingBuffer;
  const samples = attributes.antialias ? MAX_SAMPLES : 0;
  const surface = (image: number, name: number): Surface => ({
    image,
    level: 0,
    layer: 0,
    format: formats.get(name)!,
    width,
    height,
    samples,
  });
  const packed = surface(depthStencil, GL.DEPTH24_STENCIL8);
  const colors = Array<Surface | null>(MAX_COLORS).fill(null);
  colors[0] = surface(color, attributes.alpha ? GL.RGBA8 : GL.RGB8);
  return targetOf([...colors, attributes.depth ? packed : null, attributes.stencil ? packed : null], samples);
}

function levelFlaw(texture: Texture, level: number): string | undefined {
  if (texture.immutableLevels > 0) return undefined;
  if (texture.target === GL.TEXTURE_CUBE_MAP && !texture.isCubeComplete) return 'is of an incomplete cube';
  if (level < texture.baseLevel || level > texture.lastLevel) return 'is outside the levels in use';
  return level === texture.baseLevel || texture.isMipmapComplete
    ? undefined
    : 'is a level of incomplete mipmaps';
}

/** OpenGL ES 3.0, section 4.4.4.1. */
function attachmentFlaw(
  c: Context,
  point: number,
  { object, level }: Attachment,
  surface: Surface | null,
): string | undefined {
  if (!surface?.width || !surface.height) return 'has no pixels';
  const { format } = surface;
  const suits =
    point === DEPTH ? format.depth : point === STENCIL ? format.stencil : isColorRenderable(c, format);
  if (!suits) {
    const [extension] =
      point < MAX_COLORS && typeof format.colorRenderable === 'object' ? format.colorRenderable : [];
    return `is ${nameOf(format.name)}, which cannot be drawn into ${extension ? `without getExtension('${extension}')` : 'there'}`;
  }
  return object instanceof Renderbuffer ? undefined : levelFlaw(object, level);
}

const pointName = (point: number) =>
  point === DEPTH
    ? 'DEPTH_ATTACHMENT'
    : point === STENCIL
      ? 'STENCIL_ATTACHMENT'
      : `COLOR_ATTACHMENT${point}`;

/** Section 4.4.4.2, with WebGL 2's rules on sizes and on which images may go together. */
export function examine(c: Context, attachments: readonly (Attachment | null)[]): Target | Flaw {
  const surfaces = attachments.map((attachment) => attachment && surfaceOf(attachment));
  for (const [point, attachment] of attachments.entries()) {
    const flaw = attachment && attachmentFlaw(c, point, attachment, surfaces[point]);
    if (flaw) return { status: GL.FRAMEBUFFER_INCOMPLETE_ATTACHMENT, why: `${pointName(point)} ${flaw}` };
  }
  const [first, ...others] = surfaces.filter((surface) => surface !== null);
  if (!first) return { status: GL.FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT, why: 'nothing is attached' };
  if (others.some(({ width, height }) => width !== first.width || height !== first.height)) {
    return { status: GL.FRAMEBUFFER_INCOMPLETE_DIMENSIONS, why: 'the attachments differ in size' };
  }
  if (others.some(({ samples }) => samples !== first.samples)) {
    return { status: GL.FRAMEBUFFER_INCOMPLETE_MULTISAMPLE, why: 'the attachments differ in samples' };
  }
  if (Math.max(first.width, first.height) > ContextLimit.side) {
    return { status: GL.FRAMEBUFFER_UNSUPPORTED, why: 'a side is over MAX_RENDERBUFFER_SIZE' };
  }
  if (
    attachments[DEPTH] &&
    attachments[STENCIL] &&
    !isSameAttachment(attachments[DEPTH], attachments[STENCIL])
  ) {
    return { status: GL.FRAMEBUFFER_UNSUPPORTED, why: 'the depths and the stencils are different images' };
  }
  const colors = surfaces.slice(0, MAX_COLORS).filter((surface) => surface !== null);
  if (colors.some((color, at) => colors.slice(0, at).some((earlier) => isSameSurface(earlier, color)))) {
    return { status: GL.FRAMEBUFFER_UNSUPPORTED, why: 'one image is attached as two colors' };
  }
  return targetOf(surfaces, first.samples);
}
