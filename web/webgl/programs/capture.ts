/** Transform feedback's part of a draw. */
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail } from '../errors.ts';
import { DrawResult } from '../layout.ts';
import { MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS } from '../state/limits.ts';

const CORNERS: Record<number, number> = { [GL.POINTS]: 1, [GL.LINES]: 2, [GL.TRIANGLES]: 3 };

/** Writes the draw's varyings, if transform feedback is active. All else about the draw has been checked. */
export function capture(
  c: Context,
  mode: number,
  first: number,
  count: number,
  instances: number,
  hasIndices: boolean,
): void {
  const { run, ranges } = c.programs.feedback;
  if (!run || run.isPaused) return;
  if (hasIndices) fail(GL.INVALID_OPERATION, 'transform feedback takes no indices');
  if (mode !== run.mode) fail(GL.INVALID_OPERATION, 'transform feedback began with another mode');

  const whole = count - (count % CORNERS[mode]);
  const vertices = whole * instances;
  const places = run.strides.map((stride, index) => {
    const { buffer, offset, size } = ranges[index];
    if (!buffer) fail(GL.INVALID_OPERATION, `no buffer is bound for transform feedback at ${index}`);
    if (c.buffers.isBoundBesidesFeedback(buffer)) c.buffers.checkUsable(buffer);
    if ((run.vertices + vertices) * stride > Math.min(size || Infinity, buffer.size - offset)) {
      fail(GL.INVALID_OPERATION, `the buffer for transform feedback at ${index} is too small`);
    }
    return { buffer, start: offset + run.vertices * stride, length: vertices * stride };
  });

  const { core, handle } = c;
  // Each ss_outlet is an address and a size.
  const outlets = new Uint32Array(2 * MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS);
  outlets.set(places.flatMap(({ buffer, start, length }) => [buffer.addressToChange(start, length), length]));
  const result = core.withBytes(outlets, (at) =>
    core.c.ss_context_capture(handle, first, whole, instances, at),
  );
  if (core.check(result) === DrawResult.outOfRange)
    fail(GL.INVALID_OPERATION, 'it reads past the end of a buffer');
  run.vertices += vertices;
  const query = c.queries.primitives;
  if (query) query.run.result += vertices / CORNERS[mode];
}
