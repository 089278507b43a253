// Renderbuffers: OpenGL ES 3.0, sections 4.4.2.1, 6.1.14 and 6.1.15.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum, nameOf } from '../errors.ts';
import { ContextLimit } from '../layout.ts';
import { type Format, formats, isColorRenderable } from '../textures/formats.ts';
import { MAX_SAMPLES, Renderbuffer } from './objects.ts';

function checkTarget(target: number): void {
  if (target !== GL.RENDERBUFFER) failEnum('target', target);
}

function bound(c: Context, target: number): Renderbuffer {
  checkTarget(target);
  return c.framebuffers.renderbuffer ?? fail(GL.INVALID_OPERATION, 'no renderbuffer is bound');
}

export const createRenderbuffer = (c: Context): Renderbuffer => new Renderbuffer(c);

export const isRenderbuffer = (c: Context, renderbuffer: Renderbuffer | null): boolean =>
  c.isLive(renderbuffer) && renderbuffer.wasBound;

export function deleteRenderbuffer(c: Context, renderbuffer: Renderbuffer | null): void {
  if (!c.mayDelete(renderbuffer)) return;
  if (c.framebuffers.renderbuffer === renderbuffer) c.framebuffers.renderbuffer = null;
  c.framebuffers.detach(renderbuffer);
  renderbuffer.delete();
}

export function bindRenderbuffer(c: Context, target: number, renderbuffer: Renderbuffer | null): void {
  c.check(renderbuffer);
  checkTarget(target);
  if (renderbuffer) renderbuffer.wasBound = true;
  c.framebuffers.renderbuffer = renderbuffer;
}

function renderableFormat(c: Context, internalformat: number): Format {
  const format = formats.get(internalformat);
  const isRenderable = format && (format.depth > 0 || format.stencil > 0 || isColorRenderable(c, format));
  return isRenderable ? format : failEnum('internalformat', internalformat);
}

const mostSamples = (format: Format) => (format.isInteger ? 0 : MAX_SAMPLES);

export function renderbufferStorageMultisample(
  c: Context,
  target: number,
  wanted: number,
  internalformat: number,
  width: number,
  height: number,
): void {
  const renderbuffer = bound(c, target);
  // WebGL 1's name for it, which takes no samples.
  const isOldName = internalformat === GL.DEPTH_STENCIL;
  const format = renderableFormat(c, isOldName ? GL.DEPTH24_STENCIL8 : internalformat);
  if (Math.min(wanted, width, height) < 0) fail(GL.INVALID_VALUE, 'a size is negative');
  if (Math.max(width, height) > ContextLimit.side)
    fail(GL.INVALID_VALUE, 'a side is over MAX_RENDERBUFFER_SIZE');
  if (wanted > (isOldName ? 0 : mostSamples(format))) {
    fail(GL.INVALID_OPERATION, `${nameOf(internalformat)} cannot have ${wanted} samples`);
  }
  const samples = wanted && MAX_SAMPLES;
  const { core } = c;
  renderbuffer.image ||= renderbuffer.keep(
    core.check(core.c.ss_image_create(c.handle)),
    core.c.ss_image_release,
  );
  core.check(
    core.c.ss_image_define_as(renderbuffer.image, 0, format.encoding, width, height, 1, samples || 1),
  );
  Object.assign(renderbuffer, { internalformat, format, width, height, samples });
  c.framebuffers.changed();
}

export function renderbufferStorage(
  c: Context,
  target: number,
  internalformat: number,
  width: number,
  height: number,
): void {
  renderbufferStorageMultisample(c, target, 0, internalformat, width, height);
}

const PARAMETERS: Partial<Record<number, (r: Renderbuffer) => number | undefined>> = {
  [GL.RENDERBUFFER_WIDTH]: (r) => r.width,
  [GL.RENDERBUFFER_HEIGHT]: (r) => r.height,
  [GL.RENDERBUFFER_INTERNAL_FORMAT]: (r) => r.internalformat,
  [GL.RENDERBUFFER_SAMPLES]: (r) => r.samples,
  [GL.RENDERBUFFER_RED_SIZE]: (r) => r.format?.red,
  [GL.RENDERBUFFER_GREEN_SIZE]: (r) => r.format?.green,
  [GL.RENDERBUFFER_BLUE_SIZE]: (r) => r.format?.blue,
  [GL.RENDERBUFFER_ALPHA_SIZE]: (r) => r.format?.alpha,
  [GL.RENDERBUFFER_DEPTH_SIZE]: (r) => r.format?.depth,
  [GL.RENDERBUFFER_STENCIL_SIZE]: (r) => r.format?.stencil,
};

export function getRenderbufferParameter(c: Context, target: number, name: number): number {
  const renderbuffer = bound(c, target);
  return (PARAMETERS[name] ?? failEnum('parameter', name))(renderbuffer) ?? 0;
}

export function getInternalformatParameter(
  c: Context,
  target: number,
  internalformat: number,
  name: number,
): Int32Array {
  checkTarget(target);
  // These two count as renderable, though no renderbuffer can have them.
  const isUnsized = internalformat === GL.RGB || internalformat === GL.RGBA;
  const most = isUnsized ? 0 : mostSamples(renderableFormat(c, internalformat));
  if (name !== GL.SAMPLES) failEnum('parameter', name);
  return Int32Array.from(most ? [most] : []);
}
