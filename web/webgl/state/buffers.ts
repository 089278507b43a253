// The calls of buffers.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum } from '../errors.ts';
import { bytesOf, elementSize } from '../idl.ts';
import { rebind } from '../objects.ts';
import { BufferObject, type BufferRange } from './buffer-state.ts';
import { MAX_OFFSET, UNIFORM_BUFFER_OFFSET_ALIGNMENT } from './limits.ts';

const USAGES = new Set<number>([
  GL.STREAM_DRAW,
  GL.STREAM_READ,
  GL.STREAM_COPY,
  GL.STATIC_DRAW,
  GL.STATIC_READ,
  GL.STATIC_COPY,
  GL.DYNAMIC_DRAW,
  GL.DYNAMIC_READ,
  GL.DYNAMIC_COPY,
]);

export const createBuffer = (c: Context): BufferObject => new BufferObject(c);

export const isBuffer = (c: Context, buffer: BufferObject | null): boolean =>
  c.isLive(buffer) && buffer.wasBound;

export function deleteBuffer(c: Context, buffer: BufferObject | null): void {
  if (!c.mayDelete(buffer)) return;
  c.buffers.unbindEverywhere(buffer);
  buffer.delete();
}

export function getBufferParameter(c: Context, target: number, name: number): number {
  c.buffers.bound(target);
  if (name !== GL.BUFFER_SIZE && name !== GL.BUFFER_USAGE) failEnum('parameter', name);
  const { size, usage } = c.buffers.required(target);
  return name === GL.BUFFER_SIZE ? size : usage;
}

/* ---- Binding ---- */

export function bindBuffer(c: Context, target: number, buffer: BufferObject | null): void {
  c.check(buffer);
  c.buffers.bound(target);
  const isForIndices = target === GL.ELEMENT_ARRAY_BUFFER;
  const isForCopies = target === GL.COPY_READ_BUFFER || target === GL.COPY_WRITE_BUFFER;
  if (buffer && !buffer.wasBound) buffer.start(isForIndices);
  if (buffer && !isForCopies && buffer.holdsIndices !== isForIndices) {
    fail(GL.INVALID_OPERATION, 'a buffer holds either indices or other data, as it was first bound');
  }
  c.buffers.bind(target, buffer);
}

const rangeAt = (c: Context, target: number, index: number): BufferRange =>
  c.buffers.ranges(target).at(index) ?? fail(GL.INVALID_VALUE, `there is no binding point ${index}`);

function bindRange(
  c: Context,
  target: number,
  range: BufferRange,
  { buffer, offset, size }: BufferRange,
): void {
  if (target === GL.TRANSFORM_FEEDBACK_BUFFER && c.programs.feedback.run)
    fail(GL.INVALID_OPERATION, 'transform feedback is active');
  bindBuffer(c, target, buffer);
  Object.assign(range, { buffer: rebind(range.buffer, buffer), offset, size });
}

export function bindBufferBase(c: Context, target: number, index: number, buffer: BufferObject | null): void {
  bindRange(c, target, rangeAt(c, target, index), { buffer, offset: 0, size: 0 });
}

/** The range may lie past the buffer's end for now. It is checked when it is used. */
export function bindBufferRange(
  c: Context,
  target: number,
  index: number,
  buffer: BufferObject | null,
  offset: number,
  size: number,
): void {
  if (!buffer) return bindBufferBase(c, target, index, null);
  c.check(buffer);
  const range = rangeAt(c, target, index);
  if (offset < 0 || size <= 0) fail(GL.INVALID_VALUE, 'the offset is negative, or the size is not above 0');
  const alignment = target === GL.UNIFORM_BUFFER ? UNIFORM_BUFFER_OFFSET_ALIGNMENT : 4;
  if (offset % alignment) fail(GL.INVALID_VALUE, `the offset is not a multiple of ${alignment}`);
  if (target !== GL.UNIFORM_BUFFER && size % 4) fail(GL.INVALID_VALUE, 'the size is not a multiple of 4');
  bindRange(c, target, range, { buffer, offset, size });
}

const INDEXED: Partial<Record<number, [target: number, field: keyof BufferRange]>> = {
  [GL.UNIFORM_BUFFER_BINDING]: [GL.UNIFORM_BUFFER, 'buffer'],
  [GL.UNIFORM_BUFFER_START]: [GL.UNIFORM_BUFFER, 'offset'],
  [GL.UNIFORM_BUFFER_SIZE]: [GL.UNIFORM_BUFFER, 'size'],
  [GL.TRANSFORM_FEEDBACK_BUFFER_BINDING]: [GL.TRANSFORM_FEEDBACK_BUFFER, 'buffer'],
  [GL.TRANSFORM_FEEDBACK_BUFFER_START]: [GL.TRANSFORM_FEEDBACK_BUFFER, 'offset'],
  [GL.TRANSFORM_FEEDBACK_BUFFER_SIZE]: [GL.TRANSFORM_FEEDBACK_BUFFER, 'size'],
};

export function getIndexedParameter(c: Context, name: number, index: number): unknown {
  const [target, field] = INDEXED[name] ?? failEnum('parameter', name);
  return rangeAt(c, target, index)[field];
}

/* ---- Bytes ---- */

/** The bytes of `length` elements from `offset` on. A length of 0 is all the rest. */
function partOf(data: ArrayBufferView, offset: number, length: number): Uint8Array {
  const bytes = bytesOf(data);
  const unit = elementSize(data);
  const end = (offset + length) * unit;
  if (end > bytes.length) fail(GL.INVALID_VALUE, 'the offset and the length reach past the end of the array');
  return bytes.subarray(offset * unit, length ? end : undefined);
}

function checkWithin(buffer: BufferObject, offset: number, size: number): void {
  if (!buffer.contains(offset, size)) {
    fail(GL.INVALID_VALUE, `${size} bytes from ${offset} on are not within the buffer's ${buffer.size}`);
  }
}

function write(c: Context, buffer: BufferObject, offset: number, bytes: Uint8Array): void {
  if (!bytes.length) return;
  const address = buffer.addressToWrite(offset, bytes.length);
  c.core.heap.u8.set(bytes, address);
}

export function bufferData(
  c: Context,
  target: number,
  source: number | ArrayBufferView | null,
  usage: number,
  sourceOffset = 0,
  length = 0,
): void {
  c.buffers.bound(target);
  if (source === null) fail(GL.INVALID_VALUE, 'there is no data');
  const bytes = typeof source === 'number' ? undefined : partOf(source, sourceOffset, length);
  const size = bytes?.length ?? (source as number);
  const buffer = c.buffers.usable(target);
  if (size < 0) fail(GL.INVALID_VALUE, 'the size is negative');
  if (!USAGES.has(usage)) failEnum('usage', usage);
  if (size > MAX_OFFSET) fail(GL.OUT_OF_MEMORY, 'the buffer is too large');
  buffer.resize(size);
  buffer.usage = usage;
  if (bytes) write(c, buffer, 0, bytes);
}

export function bufferSubData(
  c: Context,
  target: number,
  offset: number,
  source: ArrayBufferView,
  sourceOffset = 0,
  length = 0,
): void {
  const buffer = c.buffers.usable(target);
  const bytes = partOf(source, sourceOffset, length);
  checkWithin(buffer, offset, bytes.length);
  write(c, buffer, offset, bytes);
}

export function getBufferSubData(
  c: Context,
  target: number,
  offset: number,
  into: ArrayBufferView,
  intoOffset: number,
  length: number,
): void {
  const buffer = c.buffers.usable(target);
  const bytes = partOf(into, intoOffset, length);
  checkWithin(buffer, offset, bytes.length);
  if (!bytes.length) return;
  const address = buffer.addressToRead(offset, bytes.length);
  bytes.set(c.core.heap.u8.subarray(address, address + bytes.length));
}

export function copyBufferSubData(
  c: Context,
  readTarget: number,
  writeTarget: number,
  readOffset: number,
  writeOffset: number,
  size: number,
): void {
  c.buffers.bound(writeTarget);
  const from = c.buffers.usable(readTarget);
  const to = c.buffers.usable(writeTarget);
  checkWithin(from, readOffset, size);
  checkWithin(to, writeOffset, size);
  if (from.holdsIndices !== to.holdsIndices) {
    fail(GL.INVALID_OPERATION, 'one buffer holds indices, and the other does not');
  }
  if (from === to && Math.abs(readOffset - writeOffset) < size) fail(GL.INVALID_VALUE, 'the ranges overlap');
  if (!size) return;
  // Writing may move the bytes, so it comes first.
  const target = to.addressToWrite(writeOffset, size);
  const source = from.addressToRead(readOffset, size);
  c.core.heap.u8.copyWithin(target, source, source + size);
}
