/** Finding, setting and reading the uniforms outside blocks. Their values are words in the module's memory. */
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail } from '../errors.ts';
import { ContextLimit } from '../layout.ts';
import { Opaque, WebGLUniformLocation } from '../objects.ts';
import type { UniformDescription } from './description.ts';
import type { Linked } from './linked.ts';
import { activeInfo, checkName, findElement, isReserved } from './names.ts';
import { checkExists, linkedOf, type Program } from './objects.ts';
import type { Scalar } from './reflection.ts';
import { type ShaderType, shaderType } from './types.ts';

/** A uniform, or an array's elements from one on. It is of no use once its program is linked again. */
class Location extends Opaque {
  /** Such as `vec3 color`. */
  readonly declaration: string;
  readonly type: ShaderType;
  readonly isArray: boolean;
  /** In the heap. */
  readonly word: number;
  readonly slot: number;
  /** The numbers from here to the uniform's end. */
  readonly room: number;

  constructor(
    readonly linked: Linked,
    { name, type, length, word = 0, slot = 0 }: UniformDescription,
    index: number,
  ) {
    super(WebGLUniformLocation);
    this.declaration = `${type} ${name}`;
    this.type = shaderType(type);
    const size = this.type.rows * this.type.columns;
    this.isArray = length !== undefined;
    this.word = linked.firstWord + word + index * size;
    this.slot = slot + index;
    this.room = ((length ?? 1) - index) * size;
  }
}

export function getActiveUniform(c: Context, program: Program, index: number): object {
  checkExists(c, program);
  return activeInfo(program.linked?.description.uniforms, index);
}

export function getUniformLocation(c: Context, program: Program, name: string): Location | null {
  const linked = linkedOf(c, program);
  checkName(name);
  if (isReserved(name)) return null;
  const found = findElement(
    name,
    (stem) => linked.description.uniforms[linked.uniformIndices.get(stem) ?? -1],
  );
  return found && !found.variable.layout ? new Location(linked, found.variable, found.index) : null;
}

function wordsOf(c: Context, scalar: Scalar | 'bool'): Float32Array | Int32Array | Uint32Array {
  const { heap } = c.core;
  return scalar === 'float' ? heap.f32 : scalar === 'uint' ? heap.u32 : heap.i32;
}

export function getUniform(c: Context, program: Program, location: Location): unknown {
  if (location.linked !== linkedOf(c, program))
    fail(GL.INVALID_OPERATION, 'the location is not of this program');
  const { scalar, rows, columns, sampler } = location.type;
  if (sampler) return location.linked.samplers[location.slot].unit;
  const words = wordsOf(c, scalar).slice(location.word, location.word + rows * columns);
  const values = scalar === 'bool' ? Array.from(words, Boolean) : words;
  return values.length === 1 ? values[0] : values;
}

/* ---- Setting ---- */

/** Checks a call that gives `count` numbers, and gives how many of them the uniform has room for. */
function accept(c: Context, location: Location, given: ShaderType, count: number): number {
  if (location.linked !== c.programs.executable) {
    fail(GL.INVALID_OPERATION, 'the location is not of the program in use');
  }
  const { type } = location;
  const size = given.rows * given.columns;
  if (count < size || count % size)
    fail(GL.INVALID_VALUE, `the count of values is not a multiple of ${size}`);
  const takesScalar = type.sampler ? given.scalar === 'int' : type.scalar === 'bool';
  if (type !== given && !(takesScalar && type.rows === given.rows && given.columns === 1)) {
    fail(GL.INVALID_OPERATION, `the uniform is of another type: ${location.declaration}`);
  }
  if (count > size && !location.isArray)
    fail(GL.INVALID_OPERATION, `the uniform is not an array: ${location.declaration}`);
  return Math.min(count, location.room);
}

function setUnits({ linked, slot }: Location, units: ArrayLike<number>, start: number, count: number): void {
  for (let i = start; i < start + count; i++) {
    if (units[i] < 0 || units[i] >= ContextLimit.slots)
      fail(GL.INVALID_VALUE, `there is no unit ${units[i]}`);
  }
  for (let i = 0; i < count; i++) {
    const sampler = linked.samplers[slot + i];
    if (sampler.unit !== units[start + i]) linked.hasSoundUnits = false;
    sampler.unit = units[start + i];
  }
}

function write(
  c: Context,
  location: Location,
  values: ArrayLike<number>,
  start: number,
  count: number,
): void {
  const { type, word } = location;
  if (type.sampler) {
    setUnits(location, values, start, count);
    return;
  }
  const words = wordsOf(c, type.scalar);
  if (type.scalar === 'bool') for (let i = 0; i < count; i++) words[word + i] = +(values[start + i] !== 0);
  else for (let i = 0; i < count; i++) words[word + i] = values[start + i];
}

/** The count of the numbers that `srcOffset` and `srcLength` choose. */
function chosenCount(values: ArrayLike<number>, start: number, length: number): number {
  if (start + length > values.length) fail(GL.INVALID_VALUE, 'the offset and the length are out of range');
  return length || values.length - start;
}

function numbers(name: string) {
  const given = shaderType(name);
  return (c: Context, location: Location | null, ...values: number[]): void => {
    if (location) write(c, location, values, 0, accept(c, location, given, values.length));
  };
}

function vectors(name: string) {
  const given = shaderType(name);
  return (
    c: Context,
    location: Location | null,
    values: ArrayLike<number>,
    start: number,
    length: number,
  ) => {
    if (location)
      write(c, location, values, start, accept(c, location, given, chosenCount(values, start, length)));
  };
}

function matrices(name: string) {
  const given = shaderType(name);
  const { rows, columns } = given;
  return (
    c: Context,
    location: Location | null,
    isByRow: boolean,
    values: ArrayLike<number>,
    start: number,
    length: number,
  ): void => {
    if (!location) return;
    const count = accept(c, location, given, chosenCount(values, start, length));
    if (!isByRow) {
      write(c, location, values, start, count);
      return;
    }
    const byColumn = Array.from({ length: count }, (_, i) => {
      const at = i % (rows * columns);
      return values[start + i - at + (at % rows) * columns + Math.floor(at / rows)];
    });
    write(c, location, byColumn, 0, count);
  };
}

export const uniform1f = numbers('float');
export const uniform2f = numbers('vec2');
export const uniform3f = numbers('vec3');
export const uniform4f = numbers('vec4');
export const uniform1fv = vectors('float');
export const uniform2fv = vectors('vec2');
export const uniform3fv = vectors('vec3');
export const uniform4fv = vectors('vec4');
export const uniform1i = numbers('int');
export const uniform2i = numbers('ivec2');
export const uniform3i = numbers('ivec3');
export const uniform4i = numbers('ivec4');
export const uniform1iv = vectors('int');
export const uniform2iv = vectors('ivec2');
export const uniform3iv = vectors('ivec3');
export const uniform4iv = vectors('ivec4');
export const uniform1ui = numbers('uint');
export const uniform2ui = numbers('uvec2');
export const uniform3ui = numbers('uvec3');
export const uniform4ui = numbers('uvec4');
export const uniform1uiv = vectors('uint');
export const uniform2uiv = vectors('uvec2');
export const uniform3uiv = vectors('uvec3');
export const uniform4uiv = vectors('uvec4');
export const uniformMatrix2fv = matrices('mat2');
export const uniformMatrix3fv = matrices('mat3');
export const uniformMatrix4fv = matrices('mat4');
export const uniformMatrix2x3fv = matrices('mat2x3');
export const uniformMatrix2x4fv = matrices('mat2x4');
export const uniformMatrix3x2fv = matrices('mat3x2');
export const uniformMatrix3x4fv = matrices('mat3x4');
export const uniformMatrix4x2fv = matrices('mat4x2');
export const uniformMatrix4x3fv = matrices('mat4x3');
