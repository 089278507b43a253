// Web IDL's conversions of arguments (https://webidl.spec.whatwg.org/#js-type-mapping).
import { types } from 'node:util';
import { type InterfaceClass, type Opaque, stateBehind } from './objects.ts';

/** What an argument should have been. The wrapper of each call makes a TypeError of it. */
export class WrongType extends Error {}

export function wrongType(expected: string): never {
  throw new WrongType(expected);
}

export type Conversion<T = unknown> = ((value: unknown) => T) & { isOptional?: true };

export const int = (value: unknown): number => (value as number) | 0;
export const uint = (value: unknown): number => (value as number) >>> 0;
export const float = (value: unknown): number => Math.fround(value as number);
export const bool = (value: unknown): boolean => Boolean(value);
export const text = (value: unknown): string => `${value as string}`;

function wrapped(value: unknown, wrap: (bits: number, whole: bigint) => bigint): number {
  const whole = Math.trunc(+(value as number));
  if (whole >= 0 && whole <= Number.MAX_SAFE_INTEGER) return whole + 0; // −0 + 0 is 0
  return Number.isFinite(whole) ? Number(wrap(64, BigInt(whole))) : 0;
}

export const int64 = (value: unknown): number => wrapped(value, (bits, n) => BigInt.asIntN(bits, n));
export const uint64 = (value: unknown): number => wrapped(value, (bits, n) => BigInt.asUintN(bits, n));

/** Every optional argument of WebGL is a number that defaults to 0, which is what undefined converts to. */
export const optional = (convert: Conversion<number>): Conversion<number> =>
  Object.assign((value: unknown) => convert(value), { isOptional: true as const });

export const orNull =
  <T>(convert: Conversion<T>): Conversion<T | null> =>
  (value) =>
    value === null || value === undefined ? null : convert(value);

export const object =
  (type: InterfaceClass): Conversion<Opaque> =>
  (value) => {
    const state = stateBehind(value);
    return state?.interfaceClass === type ? state : wrongType(type.name);
  };

export const isObject = (value: unknown): value is object =>
  (typeof value === 'object' && value !== null) || typeof value === 'function';

export const sequence =
  <T>(convert: Conversion<T>): Conversion<T[]> =>
  (value) =>
    isObject(value) && Symbol.iterator in value
      ? Array.from(value as Iterable<unknown>, (item) => convert(item))
      : wrongType('sequence');

/** The name of a typed array's class, whatever its realm. Undefined for anything else, a DataView included. */
export const typedArrayName = (value: unknown): string | undefined =>
  types.isTypedArray(value) ? value[Symbol.toStringTag] : undefined;

/** A typed array of that class as it is, and any other sequence as an array of converted numbers. */
function list(name: string, convert: Conversion<number>): Conversion<ArrayLike<number>> {
  const convertAll = sequence(convert);
  return (value) =>
    ArrayBuffer.isView(value) && (value as Float32Array)[Symbol.toStringTag] === name
      ? (value as Float32Array)
      : convertAll(value);
}

export const floatList = list('Float32Array', float);
export const intList = list('Int32Array', int);
export const uintList = list('Uint32Array', uint);

export const view = (value: unknown): ArrayBufferView =>
  ArrayBuffer.isView(value) ? value : wrongType('ArrayBufferView');

/** An ArrayBuffer becomes a view of all of it. */
export const bufferSource = (value: unknown): ArrayBufferView => {
  if (!types.isAnyArrayBuffer(value)) return ArrayBuffer.isView(value) ? value : wrongType('BufferSource');
  // One that has been transferred has no bytes, and can have no view.
  return value.byteLength ? new Uint8Array(value) : new Uint8Array();
};

/** The size in bytes of what a view's offsets and lengths count. */
export const elementSize = (data: ArrayBufferView): number =>
  (data as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 1;

/** A view's bytes, without a copy. */
export const bytesOf = (data: ArrayBufferView): Uint8Array =>
  data.buffer.byteLength ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array();

/* Where overloads of one length differ by an argument's type, the entry point tells them apart. */

/** A number, a view or null. */
export const sizeOrData = (value: unknown): number | ArrayBufferView | null =>
  ArrayBuffer.isView(value) || types.isAnyArrayBuffer(value) ? bufferSource(value) : orNull(int64)(value);

/** A number, a view or null. */
export const offsetOrView = (value: unknown): number | ArrayBufferView | null =>
  ArrayBuffer.isView(value) ? value : orNull(int64)(value);

/** Any object, which the entry point checks further. */
export const picture = (value: unknown): object =>
  isObject(value) && !ArrayBuffer.isView(value) ? value : wrongType('TexImageSource');

/** A number, a view, null, or an object that may be a picture. */
export const pixelSource = (value: unknown): number | object | null =>
  isObject(value) ? value : orNull(int64)(value);
