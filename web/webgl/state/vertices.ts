// The calls of vertex arrays and attributes.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum } from '../errors.ts';
import { rebind } from '../objects.ts';
import type { Scalar } from '../programs/reflection.ts';
import { MAX_OFFSET } from './limits.ts';
import { type Attribute, VERTEX_TYPES, VertexArray } from './vertex-state.ts';

/** WebGL 1, "Vertex Attribute Data Stride". */
const MAX_STRIDE = 255;

export const createVertexArray = (c: Context): VertexArray => new VertexArray(c);

export const isVertexArray = (c: Context, array: VertexArray | null): boolean =>
  c.isLive(array) && array.wasBound;

export function bindVertexArray(c: Context, array: VertexArray | null): void {
  c.check(array);
  c.vertexArrays.current = array ?? c.vertexArrays.initial;
  c.vertexArrays.current.wasBound = true;
}

export function deleteVertexArray(c: Context, array: VertexArray | null): void {
  if (!c.mayDelete(array)) return;
  if (c.vertexArrays.current === array) bindVertexArray(c, null);
  array.delete();
}

/* ---- Arrays ---- */

const attributeAt = (c: Context, index: number): Attribute =>
  c.vertexArrays.current.attributes.at(index) ?? fail(GL.INVALID_VALUE, `there is no attribute ${index}`);

export function enableVertexAttribArray(c: Context, index: number): void {
  attributeAt(c, index).enabled = true;
}

export function disableVertexAttribArray(c: Context, index: number): void {
  attributeAt(c, index).enabled = false;
}

export function vertexAttribDivisor(c: Context, index: number, divisor: number): void {
  attributeAt(c, index).divisor = divisor;
}

type Layout = Pick<Attribute, 'size' | 'type' | 'normalized' | 'isInteger' | 'stride' | 'offset'>;

function point(c: Context, index: number, layout: Layout): void {
  const attribute = attributeAt(c, index);
  const { size, stride, offset } = layout;
  const type = VERTEX_TYPES.get(layout.type);
  if (size < 1 || size > 4) fail(GL.INVALID_VALUE, 'the size is not from 1 to 4');
  if (!type || (layout.isInteger && !type.integer)) failEnum('type', layout.type);
  if (stride < 0 || stride > MAX_STRIDE) fail(GL.INVALID_VALUE, `the stride is not from 0 to ${MAX_STRIDE}`);
  if (offset < 0 || offset > MAX_OFFSET) fail(GL.INVALID_VALUE, 'the offset is out of range');
  if (type.isPacked && size !== 4) fail(GL.INVALID_OPERATION, 'a packed type needs a size of 4');
  if (stride % type.bytes || offset % type.bytes) {
    fail(GL.INVALID_OPERATION, `the stride and the offset must be multiples of ${type.bytes}`);
  }
  const buffer = offset ? c.buffers.required(GL.ARRAY_BUFFER) : c.buffers.bound(GL.ARRAY_BUFFER);
  Object.assign(attribute, layout);
  attribute.scalar = (layout.isInteger && type.integer) || 'float';
  attribute.buffer = rebind(attribute.buffer, buffer);
}

export function vertexAttribPointer(
  c: Context,
  index: number,
  size: number,
  type: number,
  normalized: boolean,
  stride: number,
  offset: number,
): void {
  point(c, index, { size, type, normalized, isInteger: false, stride, offset });
}

export function vertexAttribIPointer(
  c: Context,
  index: number,
  size: number,
  type: number,
  stride: number,
  offset: number,
): void {
  point(c, index, { size, type, normalized: false, isInteger: true, stride, offset });
}

/* ---- Values for attributes with no array ---- */

/** The call that takes `count` components in a list. */
const fromList =
  (scalar: Scalar, count: number) =>
  (c: Context, index: number, values: ArrayLike<number>): void => {
    attributeAt(c, index);
    if (values.length < count) fail(GL.INVALID_VALUE, `the list has fewer than ${count} numbers`);
    c.vertexArrays.generic[index].set(scalar, values, count);
  };

/** The call that takes them as arguments. */
function fromArguments(scalar: Scalar, count: number) {
  const set = fromList(scalar, count);
  return (c: Context, index: number, ...values: number[]): void => set(c, index, values);
}

export const vertexAttrib1f = fromArguments('float', 1);
export const vertexAttrib2f = fromArguments('float', 2);
export const vertexAttrib3f = fromArguments('float', 3);
export const vertexAttrib4f = fromArguments('float', 4);
export const vertexAttribI4i = fromArguments('int', 4);
export const vertexAttribI4ui = fromArguments('uint', 4);
export const vertexAttrib1fv = fromList('float', 1);
export const vertexAttrib2fv = fromList('float', 2);
export const vertexAttrib3fv = fromList('float', 3);
export const vertexAttrib4fv = fromList('float', 4);
export const vertexAttribI4iv = fromList('int', 4);
export const vertexAttribI4uiv = fromList('uint', 4);

/* ---- Questions ---- */

const FIELDS: Partial<Record<number, keyof Attribute>> = {
  [GL.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING]: 'buffer',
  [GL.VERTEX_ATTRIB_ARRAY_ENABLED]: 'enabled',
  [GL.VERTEX_ATTRIB_ARRAY_SIZE]: 'size',
  [GL.VERTEX_ATTRIB_ARRAY_STRIDE]: 'stride',
  [GL.VERTEX_ATTRIB_ARRAY_TYPE]: 'type',
  [GL.VERTEX_ATTRIB_ARRAY_NORMALIZED]: 'normalized',
  [GL.VERTEX_ATTRIB_ARRAY_INTEGER]: 'isInteger',
  [GL.VERTEX_ATTRIB_ARRAY_DIVISOR]: 'divisor',
};

export function getVertexAttrib(c: Context, index: number, name: number): unknown {
  const attribute = attributeAt(c, index);
  if (name === GL.CURRENT_VERTEX_ATTRIB) return c.vertexArrays.generic[index].components().slice();
  return attribute[FIELDS[name] ?? failEnum('parameter', name)];
}

export function getVertexAttribOffset(c: Context, index: number, name: number): number {
  const { offset } = attributeAt(c, index);
  return name === GL.VERTEX_ATTRIB_ARRAY_POINTER ? offset : failEnum('parameter', name);
}
