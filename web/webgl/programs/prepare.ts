/** The program's part of a draw. */
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail } from '../errors.ts';
import type { Linked } from './linked.ts';
import type { Executable } from './reflection.ts';

/** WebGL 2, "Active Uniform Block Backing". */
function readBlock(c: Context, linked: Linked, index: number): void {
  const block = linked.blocks[index];
  const { buffer, offset, size } = c.buffers.uniformRanges[block.binding];
  if (!buffer) fail(GL.INVALID_OPERATION, `the uniform block ${block.name} has no buffer`);
  c.buffers.checkUsable(buffer);
  const bytes = Math.max(Math.min(size || Infinity, buffer.size - offset), 0);
  if (bytes < block.size) {
    fail(
      GL.INVALID_OPERATION,
      `the uniform block ${block.name} needs ${block.size} bytes of its buffer, and has ${bytes}`,
    );
  }
  const { source } = block;
  if (source?.buffer === buffer && source.version === buffer.version && source.offset === offset) return;
  c.core.c.ss_linked_read_block(linked.handle, index, buffer.addressToRead(offset, block.size), block.size);
  block.source = { buffer, version: buffer.version, offset };
}

export function prepareProgram(c: Context): Executable {
  const linked = c.programs.executable ?? fail(GL.INVALID_OPERATION, 'no linked program is in use');
  if (!linked.hasSoundUnits) {
    const unit = linked.findContestedUnit();
    if (unit !== undefined) fail(GL.INVALID_OPERATION, `samplers of two types read unit ${unit}`);
    linked.hasSoundUnits = true;
  }
  for (let index = 0; index < linked.blocks.length; index++) readBlock(c, linked, index);
  if (linked.description.readsDepthRange) {
    const [near, far] = c.pipeline.depthRange;
    c.core.heap.f32.set([near, far, far - near], linked.firstWord);
  }
  return linked;
}
