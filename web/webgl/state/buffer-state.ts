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
  /** Settled when it is first bound: indices never share a buffer with other data (WebGL 2, section 5.1). */
  holdsIndices: boolean | undefined;
  /** In bytes. */
  size = 0;
  usage: number = GL.STATIC_DRAW;
  /** The address of its ss_store, or 0 while it has no bytes. */
  store = 0;
  /** Goes up whenever its bytes may have changed. */
  version = 0;

  constructor(c: Context) {
    super(c, WebGLBuffer);
  }

  /** The address of these bytes, until the buffer is next written. Fails if they are not all inside it. */
  addressToRead(offset: number, length: number): number {
    return offset + length;
  }

  /** The same for bytes that are about to change. Recorded draws keep what they had. */
  addressToWrite(offset: number, length: number): number {
    return offset + length;
  }

  protected free(): void {}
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
