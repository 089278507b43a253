// texImage and texSubImage, in all their forms.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum, nameOf } from '../errors.ts';
import { effectiveFormat, formats, type Format } from './formats.ts';
import { isPixelFormat, type Layout, layoutOf } from './layouts.ts';
import { type Picture, readPicture } from './pictures.ts';
import { type Request, type Rows, rowsOfBuffer, rowsOfPicture, rowsOfView } from './sources.ts';
import { boundImage, checkBox, checkLevel, checkShape } from './targets.ts';
import { type Box, transfer } from './transfer.ts';

/** An offset into the unpack buffer, a typed array, a picture, or none. */
type Given = number | object | null;
type Source = number | ArrayBufferView | Picture | null;

/** A call's arguments, from the size on. */
interface Pixels {
  width: number;
  height: number;
  depth?: number;
  format: number;
  type: number;
  source: Source;
  offset: number;
}

const sourceOf = (given: Given): Source =>
  given === null || typeof given === 'number' || ArrayBuffer.isView(given) ? given : readPicture(given);

/** The arguments of a form that takes the picture's own size. */
function wholePicture(format: number, type: number, given: object): Pixels {
  const source = readPicture(given);
  return { width: source.width, height: source.height, format, type, source, offset: 0 };
}

const HALF_FLOAT_OES = 0x8d61;

function checkedLayout({ format, type }: Pixels): Layout {
  if (type === HALF_FLOAT_OES) fail(GL.INVALID_ENUM, 'invalid type HALF_FLOAT_OES. WebGL 2 has HALF_FLOAT');
  return (
    layoutOf(format, type) ?? (isPixelFormat(format) ? failEnum('type', type) : failEnum('format', format))
  );
}

/** WebGL 1 took unsized formats for floats and depths, so a port needs the name of the sized one. */
function suggestion({ format, type }: Pixels): string {
  const fitting = [...formats.values()].filter((each) => each.format === format && each.types.includes(type));
  const best = fitting.find(({ types }) => types[0] === type) ?? fitting.at(0);
  return best ? `. For these pixels, give the internalformat ${nameOf(best.name)}` : '';
}

/** The format that `internalformat` gives, if these pixels go with it. */
function matchingFormat(internalformat: number, pixels: Pixels): Format {
  const { format, type } = pixels;
  const found = effectiveFormat(internalformat, type);
  if (found?.format === format && found.types.includes(type)) return found;
  fail(
    GL.INVALID_OPERATION,
    `${nameOf(internalformat)} does not take ${nameOf(format)} and ${nameOf(type)}${suggestion(pixels)}`,
  );
}

/** Undefined if there are no pixels. */
function rowsOf(c: Context, pixels: Pixels, layout: Layout, format: Format): Rows | undefined {
  const { width, height, depth, type, source, offset } = pixels;
  const request: Request = { width, height, depth, type, layout, format };
  if (typeof source === 'number') return rowsOfBuffer(c, request, source);
  if (c.buffers.bound(GL.PIXEL_UNPACK_BUFFER))
    fail(GL.INVALID_OPERATION, 'a buffer is bound to PIXEL_UNPACK_BUFFER');
  if (!source) return undefined;
  return ArrayBuffer.isView(source)
    ? rowsOfView(c, request, source, offset)
    : rowsOfPicture(c, request, source);
}

function defineLevel(
  c: Context,
  target: number,
  level: number,
  internalformat: number,
  border: number,
  pixels: Pixels,
): void {
  const { width, height, depth = 1 } = pixels;
  const { texture, face } = boundImage(c, target, pixels.depth === undefined ? 2 : 3);
  const layout = checkedLayout(pixels);
  const isUnsized = internalformat === GL.RGB || internalformat === GL.RGBA;
  if (!isUnsized && !formats.get(internalformat)?.types.length) {
    fail(GL.INVALID_VALUE, `invalid internalformat ${nameOf(internalformat)}${suggestion(pixels)}`);
  }
  if (border !== 0) fail(GL.INVALID_VALUE, 'the border is not 0');
  const shape = { format: matchingFormat(internalformat, pixels), width, height, depth, isUnsized };
  checkShape(texture, level, shape);
  const rows = rowsOf(c, pixels, layout, shape.format);
  texture.define(level, face, shape);
  if (rows) transfer(c, texture, level, face, [0, 0, 0, width, height, depth], rows);
}

function writeRegion(
  c: Context,
  target: number,
  level: number,
  x: number,
  y: number,
  z: number,
  pixels: Pixels,
): void {
  const { width, height, depth = 1, type, source } = pixels;
  const { texture, face } = boundImage(c, target, pixels.depth === undefined ? 2 : 3);
  const layout = checkedLayout(pixels);
  if (type === GL.FLOAT_32_UNSIGNED_INT_24_8_REV && typeof source !== 'number') failEnum('type', type);
  checkLevel(texture, level);
  const shape = texture.level(level, face);
  const box: Box = [x, y, z, width, height, depth];
  checkBox(shape, x, y, z, width, height, depth);
  matchingFormat(shape.isUnsized ? shape.format.format : shape.format.name, pixels);
  const rows = rowsOf(c, pixels, layout, shape.format) ?? fail(GL.INVALID_VALUE, 'there are no pixels');
  transfer(c, texture, level, face, box, rows);
}

type PictureForm = [format: number, type: number, picture: object];
type Tail = [format: number, type: number, given: Given, offset?: number];

function sized(
  width: number,
  height: number,
  depth: number | undefined,
  ...[format, type, given, offset = 0]: Tail
): Pixels {
  return { width, height, depth, format, type, source: sourceOf(given), offset };
}

export function texImage2D(
  c: Context,
  target: number,
  level: number,
  internalformat: number,
  ...rest: PictureForm | [width: number, height: number, border: number, ...Tail]
): void {
  if (rest.length === 3) {
    defineLevel(c, target, level, internalformat, 0, wholePicture(...rest));
  } else {
    const [width, height, border, ...tail] = rest;
    defineLevel(c, target, level, internalformat, border, sized(width, height, undefined, ...tail));
  }
}

export function texImage3D(
  c: Context,
  target: number,
  level: number,
  internalformat: number,
  width: number,
  height: number,
  depth: number,
  border: number,
  ...tail: Tail
): void {
  defineLevel(c, target, level, internalformat, border, sized(width, height, depth, ...tail));
}

export function texSubImage2D(
  c: Context,
  target: number,
  level: number,
  x: number,
  y: number,
  ...rest: PictureForm | [width: number, height: number, ...Tail]
): void {
  if (rest.length === 3) {
    writeRegion(c, target, level, x, y, 0, wholePicture(...rest));
  } else {
    const [width, height, ...tail] = rest;
    writeRegion(c, target, level, x, y, 0, sized(width, height, undefined, ...tail));
  }
}

export function texSubImage3D(
  c: Context,
  target: number,
  level: number,
  x: number,
  y: number,
  z: number,
  width: number,
  height: number,
  depth: number,
  ...tail: Tail
): void {
  writeRegion(c, target, level, x, y, z, sized(width, height, depth, ...tail));
}

/** Compressed formats come only with extensions, and we offer none. */
function refuseCompressed(): never {
  fail(GL.INVALID_ENUM, 'there are no compressed formats');
}

export {
  refuseCompressed as compressedTexImage2D,
  refuseCompressed as compressedTexImage3D,
  refuseCompressed as compressedTexSubImage2D,
  refuseCompressed as compressedTexSubImage3D,
};
