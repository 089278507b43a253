// The calls that draw. C checks each index and each vertex against its buffer.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum } from '../errors.ts';
import { prepareFramebuffer } from '../framebuffers/prepare.ts';
import { DrawResult } from '../layout.ts';
import { capture } from '../programs/capture.ts';
import { prepareProgram } from '../programs/prepare.ts';
import { prepareTextures } from '../textures/prepare.ts';
import { MAX_OFFSET } from './limits.ts';
import { preparePipeline, prepareStreams } from './prepare.ts';

const INDEX_SIZES: Partial<Record<number, number>> = {
  [GL.UNSIGNED_BYTE]: 1,
  [GL.UNSIGNED_SHORT]: 2,
  [GL.UNSIGNED_INT]: 4,
};

function checkArguments(mode: number, start: number, count: number, instances: number): void {
  if (mode > GL.TRIANGLE_FAN) failEnum('mode', mode);
  if (start < 0 || count < 0 || instances < 0) fail(GL.INVALID_VALUE, 'an offset or a count is negative');
}

function whyDiscarded({ pipeline }: Context, mode: number): string | undefined {
  if (pipeline.enabled.has(GL.RASTERIZER_DISCARD)) return 'had RASTERIZER_DISCARD enabled';
  const cullsAll = pipeline.cullFace === GL.FRONT_AND_BACK && pipeline.enabled.has(GL.CULL_FACE);
  return cullsAll && mode >= GL.TRIANGLES ? 'culled FRONT_AND_BACK' : undefined;
}

function draw(
  c: Context,
  mode: number,
  start: number,
  count: number,
  instances: number,
  indices = 0,
  indexSize = 0,
): void {
  const { inputs } = prepareProgram(c);
  prepareFramebuffer(c);
  const incomplete = prepareTextures(c);
  prepareStreams(c, inputs);
  preparePipeline(c);
  capture(c, mode, start, count, instances, indices !== 0);
  for (const sampler in incomplete) c.errors.warnOnce(`${sampler} reads black: ${incomplete[sampler]}`);
  const excuse = count && instances ? whyDiscarded(c, mode) : 'had a count of 0';
  if (excuse) return c.journal.note(excuse);
  // Once a sample has passed, a query has its answer.
  const asking = c.queries.occlusion?.run.result === 0 ? c.queries.occlusion.run : undefined;
  const record = asking ? c.core.c.ss_context_draw_queried : c.core.c.ss_context_draw;
  const result = c.core.check(record(c.handle, mode, start, count, instances, indices, indexSize));
  if (result === DrawResult.outOfRange) fail(GL.INVALID_OPERATION, 'it reads past the end of a buffer');
  if (result === DrawResult.padded)
    c.errors.warnOnce('a draw reads past the end of a vertex buffer, and gets zeros');
  c.journal.note(undefined, incomplete);
  if (asking) asking.result = c.core.c.ss_context_any_passed(c.handle);
}

export function drawArraysInstanced(
  c: Context,
  mode: number,
  first: number,
  count: number,
  instances: number,
): void {
  checkArguments(mode, first, count, instances);
  if (first + count > 2 ** 31) fail(GL.INVALID_OPERATION, 'gl_VertexID would overflow');
  draw(c, mode, first, count, instances);
}

export function drawElementsInstanced(
  c: Context,
  mode: number,
  count: number,
  type: number,
  offset: number,
  instances: number,
): void {
  checkArguments(mode, offset, count, instances);
  const indexSize = INDEX_SIZES[type] ?? failEnum('type', type);
  if (offset > MAX_OFFSET) fail(GL.INVALID_OPERATION, 'the offset is past the end of any buffer');
  if (offset % indexSize) fail(GL.INVALID_OPERATION, `the offset is not a multiple of ${indexSize}`);
  draw(c, mode, offset, count, instances, c.buffers.required(GL.ELEMENT_ARRAY_BUFFER).store, indexSize);
}

export function drawArrays(c: Context, mode: number, first: number, count: number): void {
  drawArraysInstanced(c, mode, first, count, 1);
}

export function drawElements(c: Context, mode: number, count: number, type: number, offset: number): void {
  drawElementsInstanced(c, mode, count, type, offset, 1);
}

/** The range is only a hint, which the specification lets us pass over. */
export function drawRangeElements(
  c: Context,
  mode: number,
  start: number,
  end: number,
  count: number,
  type: number,
  offset: number,
): void {
  if (end < start) fail(GL.INVALID_VALUE, 'the range ends before it starts');
  drawElements(c, mode, count, type, offset);
}

/** Asks only that draws be run in the end, and they are when their pixels are read. */
export function flush(): void {}

export function finish(c: Context): void {
  c.core.check(c.core.c.ss_context_flush(c.handle));
}
