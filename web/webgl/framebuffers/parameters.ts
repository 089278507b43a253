// What getParameter and getFramebufferAttachmentParameter say of framebuffers.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum } from '../errors.ts';
import { ContextLimit } from '../layout.ts';
import type { Format } from '../textures/formats.ts';
import { pointsOf } from './attachments.ts';
import { type Attachment, DEPTH, MAX_COLORS, MAX_SAMPLES, Renderbuffer, STENCIL } from './objects.ts';
import { ownReadType } from './read-pixels.ts';
import type { Framebuffers } from './state.ts';
import { drawingBufferTarget, surfaceOf, type Target } from './target.ts';

type Channel = 'red' | 'green' | 'blue' | 'alpha' | 'depth' | 'stencil';

/** Null if it is incomplete, which leaves its bits and samples undefined. */
function completeTarget(f: Framebuffers, framebuffer = f.draw): Target | null {
  const found = f.examine(framebuffer);
  return 'why' in found ? null : found;
}

const bits = (point: number, channel: Channel) => (f: Framebuffers) =>
  completeTarget(f)?.surfaces[point]?.format[channel] ?? 0;

function readFormat(f: Framebuffers): Format {
  const target = completeTarget(f, f.read);
  return (target && f.readColor(target))?.format ?? fail(GL.INVALID_OPERATION, 'there is nothing to read');
}

/** A colour's name as a draw buffer or as the read buffer. */
const bufferName = (isOwn: boolean, color: number) => (isOwn ? GL.COLOR_ATTACHMENT0 + color : GL.BACK);

const PARAMETERS: Partial<Record<number, (f: Framebuffers) => unknown>> = {
  [GL.DRAW_FRAMEBUFFER_BINDING]: (f) => f.draw,
  [GL.READ_FRAMEBUFFER_BINDING]: (f) => f.read,
  [GL.RENDERBUFFER_BINDING]: (f) => f.renderbuffer,
  [GL.COLOR_CLEAR_VALUE]: (f) => Float32Array.from(f.clearColor),
  [GL.DEPTH_CLEAR_VALUE]: (f) => f.clearDepth,
  [GL.STENCIL_CLEAR_VALUE]: (f) => f.clearStencil,
  [GL.RED_BITS]: bits(0, 'red'),
  [GL.GREEN_BITS]: bits(0, 'green'),
  [GL.BLUE_BITS]: bits(0, 'blue'),
  [GL.ALPHA_BITS]: bits(0, 'alpha'),
  [GL.DEPTH_BITS]: bits(DEPTH, 'depth'),
  [GL.STENCIL_BITS]: bits(STENCIL, 'stencil'),
  [GL.SAMPLES]: (f) => completeTarget(f)?.samples ?? 0,
  [GL.SAMPLE_BUFFERS]: (f) => (completeTarget(f)?.samples ? 1 : 0),
  [GL.IMPLEMENTATION_COLOR_READ_FORMAT]: (f) => readFormat(f).format,
  [GL.IMPLEMENTATION_COLOR_READ_TYPE]: (f) => ownReadType(readFormat(f)),
  [GL.READ_BUFFER]: (f) => {
    const { read } = f.choiceOf(f.read);
    return read === null ? GL.NONE : bufferName(f.read !== null, read);
  },
  [GL.MAX_COLOR_ATTACHMENTS]: () => MAX_COLORS,
  [GL.MAX_DRAW_BUFFERS]: () => MAX_COLORS,
  [GL.MAX_SAMPLES]: () => MAX_SAMPLES,
  [GL.MAX_RENDERBUFFER_SIZE]: () => ContextLimit.side,
};

export function framebufferParameter(f: Framebuffers, name: number): unknown {
  const color = name - GL.DRAW_BUFFER0;
  if (color < 0 || color >= MAX_COLORS) return PARAMETERS[name]?.(f);
  return (f.choiceOf(f.draw).drawn >> color) & 1 ? bufferName(f.draw !== null, color) : GL.NONE;
}

const SIZES = new Map<number, Channel>([
  [GL.FRAMEBUFFER_ATTACHMENT_RED_SIZE, 'red'],
  [GL.FRAMEBUFFER_ATTACHMENT_GREEN_SIZE, 'green'],
  [GL.FRAMEBUFFER_ATTACHMENT_BLUE_SIZE, 'blue'],
  [GL.FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE, 'alpha'],
  [GL.FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE, 'depth'],
  [GL.FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE, 'stencil'],
]);

/** `format` is undefined for an attachment that has no image yet. */
function formatParameter(format: Format | undefined, point: number, name: number): number {
  const channel = SIZES.get(name);
  if (channel) return format?.[channel] ?? 0;
  if (name === GL.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) return format?.isSrgb ? GL.SRGB : GL.LINEAR;
  if (name !== GL.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) failEnum('parameter', name);
  return !format ? GL.NONE : point === STENCIL ? GL.UNSIGNED_INT : format.componentType;
}

function emptyPointParameter(name: number): number | null {
  if (name === GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) return GL.NONE;
  return name === GL.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME
    ? null
    : fail(GL.INVALID_OPERATION, 'nothing is attached there');
}

const DRAWING_BUFFER_POINTS = new Map<number, number>([
  [GL.BACK, 0],
  [GL.DEPTH, DEPTH],
  [GL.STENCIL, STENCIL],
]);

function drawingBufferParameter(c: Context, attachment: number, name: number): unknown {
  const point = DRAWING_BUFFER_POINTS.get(attachment) ?? failEnum('attachment', attachment);
  const { surfaces, depth, stencil } = drawingBufferTarget(c);
  const format = surfaces[point]?.format;
  if (!format) return emptyPointParameter(name);
  if (name === GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) return GL.FRAMEBUFFER_DEFAULT;
  const visible = { ...format, depth: depth ? format.depth : 0, stencil: stencil ? format.stencil : 0 };
  return formatParameter(visible, point, name);
}

/** Undefined for a name that is about the image's format. */
function objectParameter({ object, level, face, layer }: Attachment, name: number): unknown {
  if (name === GL.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) return object;
  if (object instanceof Renderbuffer)
    return name === GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE ? GL.RENDERBUFFER : undefined;
  switch (name) {
    case GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE:
      return GL.TEXTURE;
    case GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL:
      return level;
    case GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER:
      return layer;
    case GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE:
      return object.target === GL.TEXTURE_CUBE_MAP ? GL.TEXTURE_CUBE_MAP_POSITIVE_X + face : 0;
  }
}

/** OpenGL ES 3.0, section 6.1.13. */
export function getFramebufferAttachmentParameter(
  c: Context,
  target: number,
  attachment: number,
  name: number,
): unknown {
  const framebuffer = c.framebuffers.bound(target);
  if (!framebuffer) return drawingBufferParameter(c, attachment, name);
  const [point, otherPoint = point] = pointsOf(attachment);
  const attached = framebuffer.attachments[point];
  if (attached?.object !== framebuffer.attachments[otherPoint]?.object) {
    fail(GL.INVALID_OPERATION, 'the depths and the stencils are different objects');
  }
  if (!attached) return emptyPointParameter(name);
  if (otherPoint !== point && name === GL.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) {
    fail(GL.INVALID_OPERATION, 'depths and stencils have no one type');
  }
  return objectParameter(attached, name) ?? formatParameter(surfaceOf(attached)?.format, point, name);
}
