/** `canvas.inspect` and `canvas.follow`: checks their arguments, and finds the pixel that is meant. */
import type { Texel, TextureRead } from '../../lib/types.ts';
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { DEPTH, Framebuffer, MAX_COLORS, Renderbuffer } from '../framebuffers/objects.ts';
import { drawingBufferTarget, surfaceOf, type Surface } from '../framebuffers/target.ts';
import { Resource, stateBehind } from '../objects.ts';
import { Texture } from '../textures/texture.ts';
import { readCauses } from './draws.ts';
import { Archive } from './events.ts';
import { pixelAt, texelOf } from './pixel.ts';
import type { CanvasInspectOptions, CanvasPixel, TraceOptions } from './types.ts';

const isIndex = (value: unknown, end = 2 ** 32): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < end;

function archiveFor(call: string, c: Context, { traces, only }: TraceOptions): Archive {
  if (only && ![only.draw, only.instance ?? 0, only.primitive ?? 0].every((n) => isIndex(n)))
    throw new TypeError(
      `${call}: \`only\` takes the number of a draw, and may take an instance and a primitive`,
    );
  return new Archive(c, { traces, only });
}

function pointOf(surfaces: readonly unknown[], attachment: CanvasInspectOptions['attachment']): number {
  if (attachment === undefined) return surfaces[0] ? 0 : DEPTH;
  if (attachment === 'depth') return DEPTH;
  if (isIndex(attachment, MAX_COLORS)) return attachment;
  throw new RangeError(`inspect: \`attachment\` must be 'depth', or a number from 0 to ${MAX_COLORS - 1}`);
}

function surfaceFor(c: Context, options: CanvasInspectOptions): Surface | null {
  const { target, attachment, level = 0, layer = 0 } = options;
  if (target === undefined || target === null) {
    const { surfaces } = drawingBufferTarget(c);
    return surfaces[pointOf(surfaces, attachment)];
  }
  const object = stateBehind(target);
  if (object instanceof Resource && !c.isLive<Resource>(object))
    throw new Error('inspect: the target has been deleted, or is not of this context');
  if (object instanceof Framebuffer) {
    const attached = object.attachments[pointOf(object.attachments, attachment)];
    return attached && surfaceOf(attached);
  }
  if (object instanceof Renderbuffer) return surfaceOf({ object, level: 0, face: 0, layer: 0 });
  if (object instanceof Texture) {
    if (!isIndex(level) || !isIndex(layer)) return null;
    const isCube = object.target === GL.TEXTURE_CUBE_MAP;
    return surfaceOf({ object, level, face: isCube ? layer : 0, layer: isCube ? 0 : layer });
  }
  throw new TypeError(
    'inspect: `target` must be a WebGLFramebuffer, a WebGLTexture or a WebGLRenderbuffer. ' +
      'For a render target of three.js, set it and pass gl.getParameter(gl.FRAMEBUFFER_BINDING)',
  );
}

export function inspectPixel(c: Context, x: number, y: number, options: CanvasInspectOptions): CanvasPixel {
  const archive = archiveFor('inspect', c, options);
  const surface = surfaceFor(c, options);
  if (!surface) throw new RangeError('inspect: the target has no such attachment, level or layer');
  const { image, level, layer, width, height } = surface;
  if (!isIndex(x, width) || !isIndex(y, height))
    throw new RangeError(
      `inspect: there is no pixel ${String(x)},${String(y)} in a picture of ${width}×${height}. Pixels are whole numbers, and count from 0,0`,
    );
  const isPicture = image === c.drawingBuffer.color;
  const isDivided = isPicture && c.attributes.alpha && c.attributes.premultipliedAlpha;
  const place = archive.texel(image, level, x, height - 1 - y, layer, isDivided);
  const { color, stored } = place;
  const pixel = pixelAt(archive, place, {
    of: options.target ? 'target' : 'canvas',
    premultiplied: isDivided,
    color,
    stored,
  })!;
  if (!pixel.forgotten && pixel.draws.every(({ call }) => call === 'clear')) {
    const isCanvas = isPicture || image === c.drawingBuffer.depthStencil;
    pixel.missed = c.journal.missed(pixel.draws[0]?.number ?? 0, isCanvas ? [x, place.row] : undefined);
  }
  return pixel;
}

export function followRead(
  c: Context,
  read: TextureRead,
  options: TraceOptions & { texel?: Texel },
): CanvasPixel {
  if (readCauses.get(read)?.owner.deref() !== c)
    throw new TypeError("follow: it takes one of the `reads` of a trace that this canvas's `inspect` gave");
  const pixel = texelOf(archiveFor('follow', c, options), read, options.texel);
  if (!pixel) throw new RangeError('follow: the read has no such texel');
  return pixel;
}
