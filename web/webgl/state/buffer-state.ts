// Buffers, and the points that they are bound to.
import { GL } from '../constants.ts';
import type { Area, Context } from '../context.ts';
import { fail, failEnum, nameOf } from '../errors.ts';
import { rebind, Resource, WebGLBuffer } from '../objects.ts';
import {
  MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS,
  MAX_UNIFORM_BUFFER_BINDINGS,
  UNIFORM_BUFFER_OFFSET_ALIGNMENT,
} from './limits.ts';

export class BufferObject extends Resource {
  /** Settled when it is first bound: indices never share a buffer with other data. */
  holdsIndices = false;
  /** In bytes. */
  size = 0;
  usage: number = GL.STATIC_DRAW;
  /** The address of its ss_store, or 0 until it is first bound. */
  store = 0;
  /** Goes up whenever its bytes may have changed. */
  version = 0;

  constructor(c: Context) {
    super(c, WebGLBuffer);
  }

  get wasBound(): boolean {
    return this.store !== 0;
  }

  start(holdsIndices: boolean): void {
    const { core, handle } = this.owner;
    this.store = this.keep(core.check(core.c.ss_store_create(handle)), core.c.ss_store_release);
    this.holdsIndices = holdsIndices;
  }

  /** Replaces its bytes by zeros. */
  resize(size: number): void {
    const { core } = this.owner;
    core.check(core.c.ss_store_resize(this.store, size));
    this.size = size;
    this.version++;
  }

  contains(offset: number, length: number): boolean {
    return offset >= 0 && length >= 0 && offset + length <= this.size;
  }

  /** The address of these bytes, until the buffer is next written. Fails if they are not all inside it. */
  addressToRead(offset: number, length: number): number {
    return this.address(this.owner.core.c.ss_store_read, offset, length);
  }

  /** The same for bytes that are all about to be replaced. Recorded draws keep what they had. */
  addressToWrite(offset: number, length: number): number {
    this.version++;
    return this.address(this.owner.core.c.ss_store_write, offset, length);
  }

  /** The same where some may be left as they are. */
  addressToChange(offset: number, length: number): number {
    this.version++;
    return this.address(this.owner.core.c.ss_store_change, offset, length);
  }

  private address(find: (...values: number[]) => number, offset: number, length: number): number {
    if (!this.contains(offset, length)) fail(GL.INVALID_OPERATION, 'the buffer is too small');
    return length && this.owner.core.check(find(this.store, offset, length));
  }
}

/** One of the points of bindBufferRange. A size of 0 is the whole buffer, however it grows. */
export interface BufferRange {
  buffer: BufferObject | null;
  offset: number;
  size: number;
}

export const unboundRanges = (count: number): BufferRange[] =>
  Array.from({ length: count }, () => ({ buffer: null, offset: 0, size: 0 }));

/** The targets, by the names that getParameter knows them by. */
const TARGETS = new Map<number, number>([
  [GL.ARRAY_BUFFER_BINDING, GL.ARRAY_BUFFER],
  [GL.ELEMENT_ARRAY_BUFFER_BINDING, GL.ELEMENT_ARRAY_BUFFER],
  [GL.COPY_READ_BUFFER_BINDING, GL.COPY_READ_BUFFER],
  [GL.COPY_WRITE_BUFFER_BINDING, GL.COPY_WRITE_BUFFER],
  [GL.PIXEL_PACK_BUFFER_BINDING, GL.PIXEL_PACK_BUFFER],
  [GL.PIXEL_UNPACK_BUFFER_BINDING, GL.PIXEL_UNPACK_BUFFER],
  [GL.TRANSFORM_FEEDBACK_BUFFER_BINDING, GL.TRANSFORM_FEEDBACK_BUFFER],
  [GL.UNIFORM_BUFFER_BINDING, GL.UNIFORM_BUFFER],
]);

export class Buffers implements Area {
  readonly uniformRanges = unboundRanges(MAX_UNIFORM_BUFFER_BINDINGS);
  feedbackRanges = unboundRanges(MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS);
  /** The element array's place here stays empty: that binding is the vertex array's. */
  private readonly bindings = new Map<number, BufferObject | null>(
    [...TARGETS.values()].map((target) => [target, null]),
  );

  constructor(private readonly c: Context) {}

  /** Fails for what is not a target. */
  bound(target: number): BufferObject | null {
    if (target === GL.ELEMENT_ARRAY_BUFFER) return this.c.vertexArrays.current.indices;
    const buffer = this.bindings.get(target);
    return buffer === undefined ? failEnum('target', target) : buffer;
  }

  /** Fails if there is none. */
  required(target: number): BufferObject {
    return this.bound(target) ?? fail(GL.INVALID_OPERATION, `no buffer is bound to ${nameOf(target)}`);
  }

  /** The same, for a call that reads or writes its bytes. */
  usable(target: number): BufferObject {
    const buffer = this.required(target);
    for (const { ranges } of this.c.programs.activeFeedbacks) {
      if (ranges.some((range) => range.buffer === buffer))
        fail(GL.INVALID_OPERATION, 'transform feedback is using the buffer');
    }
    if (target !== GL.TRANSFORM_FEEDBACK_BUFFER || this.isBoundBesidesFeedback(buffer))
      this.checkUsable(buffer);
    return buffer;
  }

  /** For any use but as feedback (WebGL 2, "Preventing undefined behavior with Transform Feedback"). */
  checkUsable(buffer: BufferObject): void {
    for (const range of this.feedbackRanges) {
      if (range.buffer === buffer)
        fail(GL.INVALID_OPERATION, 'the buffer is also bound for transform feedback');
    }
  }

  isBoundBesidesFeedback(buffer: BufferObject): boolean {
    const places = [...this.uniformRanges, ...this.c.vertexArrays.current.attributes];
    return (
      places.some((place) => place.buffer === buffer) ||
      [...this.bindings].some(
        ([target, bound]) => bound === buffer && target !== GL.TRANSFORM_FEEDBACK_BUFFER,
      )
    );
  }

  bind(target: number, buffer: BufferObject | null): void {
    const next = rebind(this.bound(target), buffer);
    if (target === GL.ELEMENT_ARRAY_BUFFER) this.c.vertexArrays.current.indices = next;
    else this.bindings.set(target, next);
  }

  /** Fails for a target that has none. */
  ranges(target: number): BufferRange[] {
    if (target === GL.UNIFORM_BUFFER) return this.uniformRanges;
    return target === GL.TRANSFORM_FEEDBACK_BUFFER ? this.feedbackRanges : failEnum('target', target);
  }

  unbindEverywhere(buffer: BufferObject): void {
    for (const target of TARGETS.values()) if (this.bound(target) === buffer) this.bind(target, null);
    for (const range of [...this.uniformRanges, ...this.feedbackRanges]) {
      if (range.buffer === buffer) Object.assign(range, { buffer: rebind(buffer, null), offset: 0, size: 0 });
    }
    for (const attribute of this.c.vertexArrays.current.attributes) {
      if (attribute.buffer === buffer) attribute.buffer = rebind(buffer, null);
    }
  }

  parameter(name: number): unknown {
    switch (name) {
      case GL.MAX_UNIFORM_BUFFER_BINDINGS:
        return MAX_UNIFORM_BUFFER_BINDINGS;
      case GL.UNIFORM_BUFFER_OFFSET_ALIGNMENT:
        return UNIFORM_BUFFER_OFFSET_ALIGNMENT;
      case GL.MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS:
        return MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS;
    }
    const target = TARGETS.get(name);
    return target && this.bound(target);
  }
}
