// blitFramebuffer: OpenGL ES 3.0, section 4.3.3.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum, nameOf } from '../errors.ts';
import { Plane, Transfer } from '../layout.ts';
import { MAX_COLORS } from './objects.ts';
import { scalarOf } from './prepare.ts';
import { isSameSurface, type Surface, surfaceArguments } from './target.ts';

/** x0, y0, x1 and y1. */
type Corners = readonly number[];

/** Only the target's pixels in `scissor`, which is x, y, width and height, may change. */
export function transfer(
  { core }: Context,
  kind: number,
  source: Surface,
  target: Surface,
  from: Corners,
  to: Corners,
  scissor: readonly number[] = [0, 0, target.width, target.height],
): void {
  core.withBytes(Int32Array.of(...from, ...to, ...scissor), (rectangles) =>
    core.check(
      core.c.ss_transfer(kind, ...surfaceArguments(source), ...surfaceArguments(target), rectangles),
    ),
  );
}

function checkPair(kind: number, source: Surface | null, target: Surface): asserts source {
  if (!source) fail(GL.INVALID_OPERATION, 'the read framebuffer has no such image');
  if (isSameSurface(source, target))
    fail(GL.INVALID_OPERATION, 'the source and the destination are one image');
  const converts = kind !== Transfer.depths && kind !== Transfer.stencils && !source.samples;
  if (converts ? scalarOf(source.format) !== scalarOf(target.format) : source.format !== target.format) {
    fail(
      GL.INVALID_OPERATION,
      `${nameOf(source.format.name)} cannot go into ${nameOf(target.format.name)} here`,
    );
  }
}

const isTooLarge = ([x0, y0, x1, y1]: Corners) => Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0)) >= 2 ** 31;

export function blitFramebuffer(c: Context, ...args: number[]): void {
  const [from, to, [mask, filter]] = [args.slice(0, 4), args.slice(4, 8), args.slice(8)];
  const { framebuffers, pipeline } = c;
  const unfiltered = GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT;
  const isLinear = filter === GL.LINEAR;
  if (!isLinear && filter !== GL.NEAREST) failEnum('filter', filter);
  if (mask & ~(GL.COLOR_BUFFER_BIT | unfiltered)) fail(GL.INVALID_VALUE, 'invalid mask');
  if (isLinear && mask & unfiltered) fail(GL.INVALID_OPERATION, 'depths and stencils cannot be filtered');
  if (isTooLarge(from) || isTooLarge(to)) fail(GL.INVALID_VALUE, 'a side does not fit in 32 bits');
  const read = framebuffers.readTarget();
  const draw = framebuffers.drawTarget();
  if (draw.samples) fail(GL.INVALID_OPERATION, 'the draw framebuffer is multisampled');
  if (read.samples && from.some((edge, at) => edge !== to[at])) {
    fail(GL.INVALID_OPERATION, 'samples can only be resolved into the same rectangle');
  }

  const parts: [kind: number, source: Surface, target: Surface][] = [];
  function add(kind: number, source: Surface | null, target: Surface | null): void {
    if (!target) return;
    checkPair(kind, source, target);
    parts.push([kind, source, target]);
  }
  if (mask & GL.COLOR_BUFFER_BIT) {
    const source = framebuffers.readColor(read);
    if (isLinear && source?.format.isInteger) fail(GL.INVALID_OPERATION, 'integers cannot be filtered');
    const { drawn } = framebuffers.choiceOf(framebuffers.draw);
    for (let color = 0; color < MAX_COLORS; color++) {
      if ((drawn >> color) & 1)
        add(isLinear ? Transfer.linear : Transfer.nearest, source, draw.surfaces[color]);
    }
  }
  if (mask & GL.DEPTH_BUFFER_BIT) add(Transfer.depths, read.depth, draw.depth);
  if (mask & GL.STENCIL_BUFFER_BIT) add(Transfer.stencils, read.stencil, draw.stencil);

  const scissor = pipeline.enabled.has(GL.SCISSOR_TEST) ? pipeline.scissor : undefined;
  for (const [kind, { image, level }] of parts) {
    c.core.c.ss_image_expect_read(image, level, kind === Transfer.stencils ? Plane.stencils : Plane.texels);
  }
  for (const part of parts) transfer(c, ...part, from, to, scissor);
}
