// Clearing: OpenGL ES 3.0, section 4.2.3, and WebGL 2's "Invalid Clears".
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum } from '../errors.ts';
import type { Scalar } from '../programs/reflection.ts';
import { sendPipeline } from '../state/prepare.ts';
import { DEPTH, MAX_COLORS, STENCIL } from './objects.ts';
import { scalarOf } from './prepare.ts';

/** NaN becomes 0. */
const clamped = (depth: number) => (depth > 0 ? Math.min(depth, 1) : 0);

export function clearColor(c: Context, ...color: number[]): void {
  c.framebuffers.clearColor = color;
}

export function clearDepth(c: Context, depth: number): void {
  c.framebuffers.clearDepth = clamped(depth);
}

export function clearStencil(c: Context, stencil: number): void {
  c.framebuffers.clearStencil = stencil;
}

interface Values {
  readonly color?: readonly number[];
  /** What the colour's numbers are. */
  readonly scalar?: Scalar;
  readonly depth?: number;
  readonly stencil?: number;
}

const ALL_COLORS = (1 << MAX_COLORS) - 1;
const DEPTHS = 1 << DEPTH;
const STENCILS = 1 << STENCIL;

/** `points` has a bit for each attachment point. Those with no image, or that are not drawn into, are passed over. */
function clearPoints(
  c: Context,
  points: number,
  { color = [], scalar, depth = 1, stencil = 0 }: Values,
): void {
  const { framebuffers, pipeline, core, handle } = c;
  const target = framebuffers.drawTarget();
  points &= framebuffers.choiceOf(framebuffers.draw).drawn | (pipeline.depthMask ? DEPTHS : 0) | STENCILS;
  target.surfaces.forEach((surface, point) => {
    if (!surface) points &= ~(1 << point);
    else if (((points & ALL_COLORS) >> point) & 1 && scalarOf(surface.format) !== scalar) {
      fail(GL.INVALID_OPERATION, `draw buffer ${point} holds ${scalarOf(surface.format)}s`);
    }
  });
  if (points === 0 || pipeline.enabled.has(GL.RASTERIZER_DISCARD)) return;

  const [red = 0, green = 0, blue = 0, alpha = 0] = color;
  const kept = pipeline.colorMask.reduce(
    (bits, isWritten, channel) => (isWritten ? bits : bits | (1 << channel)),
    0,
  );
  const stencilMask = pipeline.front.writeMask & 0xff;
  framebuffers.attach(target);
  sendPipeline(c);
  core.check(
    core.c.ss_context_clear(
      handle,
      points,
      red,
      green,
      blue,
      alpha,
      kept,
      clamped(depth),
      stencil & 0xff,
      stencilMask,
    ),
  );
}

export function clear(c: Context, mask: number): void {
  if (mask & ~(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT))
    fail(GL.INVALID_VALUE, 'invalid mask');
  const points =
    (mask & GL.COLOR_BUFFER_BIT ? ALL_COLORS : 0) |
    (mask & GL.DEPTH_BUFFER_BIT ? DEPTHS : 0) |
    (mask & GL.STENCIL_BUFFER_BIT ? STENCILS : 0);
  const { clearColor: color, clearDepth: depth, clearStencil: stencil } = c.framebuffers;
  clearPoints(c, points, { color, scalar: 'float', depth, stencil });
}

function checkDrawBuffer(index: number, count: number): void {
  if (index < 0 || index >= count) fail(GL.INVALID_VALUE, `there is no draw buffer ${index}`);
}

/** The entry point for one type of number. `other` is the buffer besides COLOR that holds that type. */
const clearBufferOf =
  (scalar: Scalar, other?: number) =>
  (c: Context, buffer: number, index: number, list: ArrayLike<number>, offset: number): void => {
    const isColor = buffer === GL.COLOR;
    if (!isColor && buffer !== other) failEnum('buffer', buffer);
    const length = isColor ? 4 : 1;
    if (offset + length > list.length) fail(GL.INVALID_VALUE, 'there are too few values');
    checkDrawBuffer(index, isColor ? MAX_COLORS : 1);
    const values = Array.from({ length }, (_, at) => list[offset + at]);
    if (isColor) clearPoints(c, 1 << index, { color: values, scalar });
    else if (buffer === GL.DEPTH) clearPoints(c, DEPTHS, { depth: values[0] });
    else clearPoints(c, STENCILS, { stencil: values[0] });
  };

export const clearBufferfv = clearBufferOf('float', GL.DEPTH);
export const clearBufferiv = clearBufferOf('int', GL.STENCIL);
export const clearBufferuiv = clearBufferOf('uint');

export function clearBufferfi(
  c: Context,
  buffer: number,
  index: number,
  depth: number,
  stencil: number,
): void {
  if (buffer !== GL.DEPTH_STENCIL) failEnum('buffer', buffer);
  checkDrawBuffer(index, 1);
  clearPoints(c, DEPTHS | STENCILS, { depth, stencil });
}
