// Vertex arrays, and the values that attributes have without one.
import { GL } from '../constants.ts';
import type { Area, Context } from '../context.ts';
import { NumberType } from '../layout.ts';
import { Resource, WebGLVertexArrayObject } from '../objects.ts';
import type { Scalar } from '../programs/reflection.ts';
import type { BufferObject } from './buffer-state.ts';
import { MAX_VERTEX_ATTRIBS } from './limits.ts';

interface VertexType {
  /** The ss_number_type. */
  number: number;
  /** Of one component, or of the word that holds all four. */
  bytes: number;
  isPacked?: true;
  /** What vertexAttribIPointer makes of it, if that takes it. */
  integer?: Scalar;
}

export const VERTEX_TYPES: ReadonlyMap<number, VertexType> = new Map<number, VertexType>([
  [GL.BYTE, { number: NumberType.i8, bytes: 1, integer: 'int' }],
  [GL.UNSIGNED_BYTE, { number: NumberType.u8, bytes: 1, integer: 'uint' }],
  [GL.SHORT, { number: NumberType.i16, bytes: 2, integer: 'int' }],
  [GL.UNSIGNED_SHORT, { number: NumberType.u16, bytes: 2, integer: 'uint' }],
  [GL.INT, { number: NumberType.i32, bytes: 4, integer: 'int' }],
  [GL.UNSIGNED_INT, { number: NumberType.u32, bytes: 4, integer: 'uint' }],
  [GL.HALF_FLOAT, { number: NumberType.f16, bytes: 2 }],
  [GL.FLOAT, { number: NumberType.f32, bytes: 4 }],
  [GL.INT_2_10_10_10_REV, { number: NumberType.i2101010, bytes: 4, isPacked: true }],
  [GL.UNSIGNED_INT_2_10_10_10_REV, { number: NumberType.u2101010, bytes: 4, isPacked: true }],
]);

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
  /** What the shader gets. */
  scalar: Scalar = 'float';
}

export class VertexArray extends Resource {
  readonly attributes = Array.from({ length: MAX_VERTEX_ATTRIBS }, () => new Attribute());
  indices: BufferObject | null = null;
  wasBound = false;

  constructor(c: Context) {
    super(c, WebGLVertexArrayObject);
  }

  protected override free(): void {
    for (const { buffer } of this.attributes) buffer?.release();
    this.indices?.release();
  }
}

const DEFAULT_COMPONENTS = [0, 0, 0, 1];

/** What an attribute is while its array is disabled. */
export class GenericValue {
  scalar: Scalar = 'float';
  private readonly floats = Float32Array.from(DEFAULT_COMPONENTS);
  readonly bits = new Uint32Array(this.floats.buffer);

  components(): Float32Array | Int32Array | Uint32Array {
    if (this.scalar === 'int') return new Int32Array(this.bits.buffer);
    return this.scalar === 'uint' ? this.bits : this.floats;
  }

  set(scalar: Scalar, values: ArrayLike<number>, count: number): void {
    this.scalar = scalar;
    const components = this.components();
    for (let at = 0; at < 4; at++) components[at] = (at < count ? values : DEFAULT_COMPONENTS)[at];
  }
}

export class VertexArrays implements Area {
  readonly initial: VertexArray;
  current: VertexArray;
  /** By location. */
  readonly generic = Array.from({ length: MAX_VERTEX_ATTRIBS }, () => new GenericValue());

  constructor(c: Context) {
    this.current = this.initial = new VertexArray(c);
  }

  parameter(name: number): unknown {
    if (name === GL.VERTEX_ARRAY_BINDING) return this.current === this.initial ? null : this.current;
    return name === GL.MAX_VERTEX_ATTRIBS ? MAX_VERTEX_ATTRIBS : undefined;
  }
}
