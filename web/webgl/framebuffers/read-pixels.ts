// readPixels: OpenGL ES 3.0, section 4.3.2, and WebGL's "Reading back pixels".
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum, nameOf } from '../errors.ts';
import { typedArrayName } from '../idl.ts';
import type { Format } from '../textures/formats.ts';
import { isPixelFormat, type Layout, layoutOf, paddingNote, placePixels } from '../textures/layouts.ts';
import { type Surface, surfaceArguments } from './target.ts';

const PACKED_TYPES = new Map<number, number>([
  [GL.RGB565, GL.UNSIGNED_SHORT_5_6_5],
  [GL.RGBA4, GL.UNSIGNED_SHORT_4_4_4_4],
  [GL.RGB5_A1, GL.UNSIGNED_SHORT_5_5_5_1],
]);

/** IMPLEMENTATION_COLOR_READ_TYPE: the one with the format's own bits. */
export const ownReadType = ({ name, types }: Format): number => PACKED_TYPES.get(name) ?? types[0];

/** Each format can be read as itself, and as four channels of its kind of number. */
function canRead(source: Format, format: number, type: number): boolean {
  if (format === source.format && type === ownReadType(source)) return true;
  const commonType =
    source.componentType === GL.UNSIGNED_NORMALIZED ? GL.UNSIGNED_BYTE : source.componentType;
  return format === (source.isInteger ? GL.RGBA_INTEGER : GL.RGBA) && type === commonType;
}

/** Those that only uploads take. */
const UNREAD_FORMATS = new Set<number>([
  GL.DEPTH_COMPONENT,
  GL.DEPTH_STENCIL,
  GL.LUMINANCE,
  GL.LUMINANCE_ALPHA,
]);

function colorLayout(format: number, type: number): Layout {
  if (!isPixelFormat(format) || UNREAD_FORMATS.has(format)) failEnum('format', format);
  const isForDepths = type === GL.UNSIGNED_INT_24_8 || type === GL.FLOAT_32_UNSIGNED_INT_24_8_REV;
  return (isForDepths ? undefined : layoutOf(format, type)) ?? failEnum('type', type);
}

/** The part of a read that lies within its source. */
interface Reading {
  readonly source: Surface;
  readonly layout: Layout;
  readonly box: readonly [x: number, y: number, width: number, height: number];
}

/** Writes the rows `stride` bytes apart, within the `size` bytes at `address`. */
function pack(
  { core }: Context,
  { source, layout, box }: Reading,
  address: number,
  stride: number,
  size: number,
): void {
  core.check(
    core.c.ss_pack_pixels(...surfaceArguments(source), ...box, layout.encoding, address, stride, size),
  );
}

/** Converted pixels pass through this much of C's memory at a time, which stays in the cache. */
const BAND_BYTES = 128 * 1024;

function readIntoArray(c: Context, reading: Reading, bytes: Uint8Array, stride: number): void {
  const { core } = c;
  const { source, layout } = reading;
  const [x, y, width, height] = reading.box;
  const rowSize = width * layout.size;

  function copyRows(address: number, fromStride: number, first: number, count: number): void {
    const rows = core.bytes(address, (count - 1) * fromStride + rowSize);
    if (fromStride === rowSize && stride === rowSize) return bytes.set(rows, first * stride);
    for (let row = 0; row < count; row++) {
      bytes.set(rows.subarray(row * fromStride, row * fromStride + rowSize), (first + row) * stride);
    }
  }

  if (core.c.ss_is_stored_as(source.format.encoding, layout.encoding)) {
    const texels = core.check(core.c.ss_layer_colors(source.image, source.level, source.layer));
    copyRows(texels + (y * source.width + x) * layout.size, source.width * layout.size, 0, height);
    return;
  }
  const band = Math.min(Math.ceil(BAND_BYTES / rowSize), height);
  core.withMemory(band * rowSize, (address) => {
    for (let first = 0; first < height; first += band) {
      const count = Math.min(band, height - first);
      pack(c, { ...reading, box: [x, y + first, width, count] }, address, rowSize, count * rowSize);
      copyRows(address, rowSize, first, count);
    }
  });
}

/** Where the pixels go: the offset of the first byte in the array or the pack buffer, and the size of that. */
function checkDestination(
  c: Context,
  layout: Layout,
  pixels: ArrayBufferView | number,
  elements: number,
): [offset: number, size: number] {
  if (typeof pixels === 'number') {
    if (pixels < 0) fail(GL.INVALID_VALUE, 'the offset is negative');
    if (pixels % layout.unit) fail(GL.INVALID_OPERATION, "the offset is not a multiple of the type's size");
    const buffer = c.buffers.required(GL.PIXEL_PACK_BUFFER);
    c.buffers.checkUsable(buffer);
    return [pixels, buffer.size];
  }
  if (!layout.arrays.includes(typedArrayName(pixels) ?? ''))
    fail(GL.INVALID_OPERATION, `that type needs a ${layout.arrays[0]}`);
  if (elements * layout.unit > pixels.byteLength)
    fail(GL.INVALID_VALUE, 'the offset is past the end of the array');
  return [elements * layout.unit, pixels.byteLength];
}

export function readPixels(
  c: Context,
  x: number,
  y: number,
  width: number,
  height: number,
  format: number,
  type: number,
  pixels: ArrayBufferView | number | null,
  elements = 0,
): void {
  if (typeof pixels !== 'number' && c.buffers.bound(GL.PIXEL_PACK_BUFFER)) {
    fail(GL.INVALID_OPERATION, 'a buffer is bound to PIXEL_PACK_BUFFER');
  }
  if (pixels === null) fail(GL.INVALID_VALUE, 'there is no array');
  if (width < 0 || height < 0) fail(GL.INVALID_VALUE, 'the size is negative');
  const layout = colorLayout(format, type);
  const source = c.framebuffers.source();
  if (!canRead(source.format, format, type)) {
    fail(
      GL.INVALID_OPERATION,
      `${nameOf(source.format.name)} cannot be read as ${nameOf(format)} and ${nameOf(type)}`,
    );
  }
  const [offset, size] = checkDestination(c, layout, pixels, elements);
  const store = c.textures.pack;
  if (store.skipPixels + width > (store.rowLength || width))
    fail(GL.INVALID_OPERATION, 'the rows are longer than PACK_ROW_LENGTH');
  const { start, rowStride, end } = placePixels(store, layout.size, width, height);
  if (offset + end > size)
    fail(
      GL.INVALID_OPERATION,
      `the pixels take ${end} bytes${paddingNote(store, 'PACK', width * layout.size)}, and there is room for ${Math.max(size - offset, 0)}`,
    );

  // The places of pixels outside the source are left as they are.
  const left = Math.max(x, 0);
  const bottom = Math.max(y, 0);
  const columns = Math.min(x + width, source.width) - left;
  const rows = Math.min(y + height, source.height) - bottom;
  if (columns <= 0 || rows <= 0) return;
  const reading: Reading = { source, layout, box: [left, bottom, columns, rows] };
  const first = offset + start + (bottom - y) * rowStride + (left - x) * layout.size;
  const length = (rows - 1) * rowStride + columns * layout.size;
  if (typeof pixels === 'number') {
    pack(
      c,
      reading,
      c.buffers.required(GL.PIXEL_PACK_BUFFER).addressToChange(first, length),
      rowStride,
      length,
    );
  } else {
    readIntoArray(c, reading, new Uint8Array(pixels.buffer, pixels.byteOffset + first, length), rowStride);
  }
}
