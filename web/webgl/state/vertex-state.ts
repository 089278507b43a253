// Vertex arrays, and the values that attributes have without one.
import { GL } from '../constants.ts';
import type { Area, Context } from '../context.ts';
import { Resource, WebGLVertexArrayObject } from '../objects.ts';
import type { BufferObject } from './buffer-state.ts';
import { MAX_VERTEX_ATTRIBS } from './limits.ts';

export class Attribute {
  enabled = false;
  buffer: BufferObject | null = null;
  size = 4;
  type: number = GL.FLOAT;
  normalized = false;
  /** It was given by vertexAttribIPointer. */
  isInteger = false;
  /** In bytes, as it was given: 0 for values with no gaps between them. */
  stride = 0;
  offset = 0;
  divisor = 0;
  /** The bytes of one value. */
  valueSize = 16;
}

export class VertexArray extends Resource {
  readonly attributes = Array.from({ length: MAX_VERTEX_ATTRIBS }, () => new Attribute());
  indices: BufferObject | null = null;
  wasBound = false;

  constructor(c: Context) {
    super(c, WebGLVertexArrayObject);
  }

  protected free(): void {
    for (const { buffer } of this.attributes) buffer?.release();
    this.indices?.release();
  }
}

export type GenericValue = Float32Array | Int32Array | Uint32Array;

export class VertexArrays implements Area {
  readonly initial: VertexArray;
  current: VertexArray;
  /** By location: what an attribute is while its array is disabled. */
  readonly generic: GenericValue[] = Array.from({ length: MAX_VERTEX_ATTRIBS }, () =>
    Float32Array.of(0, 0, 0, 1),
  );

  constructor(c: Context) {
    this.current = this.initial = new VertexArray(c);
  }

  parameter(name: number): unknown {
    if (name === GL.VERTEX_ARRAY_BINDING) return this.current === this.initial ? null : this.current;
    return name === GL.MAX_VERTEX_ATTRIBS ? MAX_VERTEX_ATTRIBS : undefined;
  }
}
