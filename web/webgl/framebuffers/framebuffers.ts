// Making and binding framebuffers, and choosing among their colours.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum, nameOf } from '../errors.ts';
import { pointsOf } from './attachments.ts';
import { Framebuffer, MAX_COLORS } from './objects.ts';

export const createFramebuffer = (c: Context): Framebuffer => new Framebuffer(c);

export const isFramebuffer = (c: Context, framebuffer: Framebuffer | null): boolean =>
  c.isLive(framebuffer) && framebuffer.wasBound;

export function deleteFramebuffer(c: Context, framebuffer: Framebuffer | null): void {
  if (!c.mayDelete(framebuffer)) return;
  const f = c.framebuffers;
  if (f.draw === framebuffer) f.draw = null;
  if (f.read === framebuffer) f.read = null;
  f.changed();
  f.attach(null);
  framebuffer.delete();
}

export function bindFramebuffer(c: Context, target: number, framebuffer: Framebuffer | null): void {
  const f = c.framebuffers;
  c.check(framebuffer);
  const previous = f.bound(target);
  if (framebuffer) framebuffer.wasBound = true;
  if (target !== GL.DRAW_FRAMEBUFFER) f.read = framebuffer;
  if (target === GL.READ_FRAMEBUFFER || framebuffer === previous) return;
  f.draw = framebuffer;
  f.changed();
}

export function checkFramebufferStatus({ framebuffers }: Context, target: number): number {
  const found = framebuffers.examine(framebuffers.bound(target));
  return 'why' in found ? found.status : GL.FRAMEBUFFER_COMPLETE;
}

/** The number of the colour that a draw buffer or the read buffer names, or null for NONE. */
function colorNamed(framebuffer: Framebuffer | null, buffer: number): number | null {
  if (buffer === GL.NONE) return null;
  const isBack = buffer === GL.BACK;
  if (!isBack && (buffer < GL.COLOR_ATTACHMENT0 || buffer > GL.COLOR_ATTACHMENT15))
    failEnum('buffer', buffer);
  const color = isBack ? 0 : buffer - GL.COLOR_ATTACHMENT0;
  if (isBack !== !framebuffer || color >= MAX_COLORS)
    fail(GL.INVALID_OPERATION, `the framebuffer has no ${nameOf(buffer)}`);
  return color;
}

/** OpenGL ES 3.0, section 4.2.1. */
export function drawBuffers({ framebuffers }: Context, buffers: number[]): void {
  const { draw } = framebuffers;
  if (buffers.length > MAX_COLORS) fail(GL.INVALID_VALUE, 'there are more than MAX_DRAW_BUFFERS');
  let drawn = 0;
  for (const [index, buffer] of buffers.entries()) {
    const color = colorNamed(draw, buffer);
    if (color === null) continue;
    if (color !== index) fail(GL.INVALID_OPERATION, `${nameOf(buffer)} cannot be draw buffer ${index}`);
    drawn |= 1 << color;
  }
  if (!draw && buffers.length !== 1) fail(GL.INVALID_OPERATION, 'the drawing buffer takes just one');
  framebuffers.choiceOf(draw).drawn = drawn;
}

export function readBuffer({ framebuffers }: Context, buffer: number): void {
  framebuffers.choiceOf(framebuffers.read).read = colorNamed(framebuffers.read, buffer);
}

/** WebGL 2 lets the contents stay as they are. */
export function invalidateFramebuffer(c: Context, target: number, attachments: number[]): void {
  const framebuffer = c.framebuffers.bound(target);
  for (const name of attachments) {
    if (!framebuffer) {
      if (name !== GL.COLOR && name !== GL.DEPTH && name !== GL.STENCIL) failEnum('attachment', name);
    } else if (name >= GL.COLOR_ATTACHMENT0 && name <= GL.COLOR_ATTACHMENT15) colorNamed(framebuffer, name);
    else pointsOf(name);
  }
}

export function invalidateSubFramebuffer(
  c: Context,
  target: number,
  attachments: number[],
  _x: number,
  _y: number,
  width: number,
  height: number,
): void {
  invalidateFramebuffer(c, target, attachments);
  if (width < 0 || height < 0) fail(GL.INVALID_VALUE, 'the size is negative');
}
