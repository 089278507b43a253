// Where an upload's pixels come from: a typed array, the unpack buffer or a picture. Each is checked in full
// before anything is written (WebGL 2, "Pixel store parameter constraints").
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, nameOf } from '../errors.ts';
import { bytesOf, elementSize, typedArrayName } from '../idl.ts';
import type { BufferObject } from '../state/buffer-state.ts';
import { encode, type Encoding } from './encodings.ts';
import { effectiveFormat, type Format } from './formats.ts';
import { type Layout, type Placement, paddingNote, placePixels } from './layouts.ts';
import type { Picture } from './pictures.ts';

/** What a call says of its pixels. `depth` is undefined in a 2D call. */
export interface Request {
  readonly width: number;
  readonly height: number;
  readonly depth: number | undefined;
  readonly type: number;
  readonly layout: Layout;
  /** The level's. */
  readonly format: Format;
}

/** Rows that are all within their memory. Places are in bytes, and the strides are negative if they are flipped. */
export interface Rows extends Omit<Placement, 'end'> {
  readonly memory: Uint8Array | BufferObject;
  readonly rowSize: number;
  readonly encoding: Encoding;
  /** What they are rounded to. */
  readonly format: Format;
  readonly premultiplies: boolean;
}

function placeWithin(c: Context, { width, height, depth, layout }: Request, available: number): Placement {
  const { unpack, flipsY, premultiplies } = c.textures;
  if (depth !== undefined && (flipsY || premultiplies)) {
    fail(GL.INVALID_OPERATION, 'only pictures can be flipped or premultiplied on their way to a 3D texture');
  }
  if (unpack.skipPixels + width > (unpack.rowLength || width)) {
    fail(GL.INVALID_OPERATION, 'UNPACK_SKIP_PIXELS and the width are more than UNPACK_ROW_LENGTH');
  }
  if (depth !== undefined && unpack.skipRows + height > (unpack.imageHeight || height)) {
    fail(GL.INVALID_OPERATION, 'UNPACK_SKIP_ROWS and the height are more than UNPACK_IMAGE_HEIGHT');
  }
  const placement = placePixels(unpack, layout.size, width, height, depth);
  if (placement.end > available) {
    fail(
      GL.INVALID_OPERATION,
      `the pixels take ${placement.end} bytes${paddingNote(unpack, 'UNPACK', width * layout.size)}, and there are ${Math.max(available, 0)}`,
    );
  }
  return placement;
}

/** `offset` counts the view's elements. */
export function rowsOfView(c: Context, request: Request, view: ArrayBufferView, offset: number): Rows {
  const { width, height, layout, type, format } = request;
  const name = typedArrayName(view) ?? 'DataView';
  if (!layout.arrays.includes(name)) fail(GL.INVALID_OPERATION, `${nameOf(type)} cannot come from a ${name}`);
  const whole = bytesOf(view);
  const skipped = offset * elementSize(view);
  const { start, rowStride, imageStride } = placeWithin(c, request, whole.length - skipped);
  const { flipsY, premultiplies } = c.textures;
  return {
    memory: whole,
    start: skipped + start + (flipsY ? (height - 1) * rowStride : 0),
    rowStride: flipsY ? -rowStride : rowStride,
    imageStride,
    rowSize: width * layout.size,
    encoding: layout.encoding,
    format,
    premultiplies,
  };
}

export function rowsOfBuffer(c: Context, request: Request, offset: number): Rows {
  const { width, layout, format } = request;
  const buffer = c.buffers.usable(GL.PIXEL_UNPACK_BUFFER);
  if (offset < 0) fail(GL.INVALID_VALUE, 'the offset is negative');
  if (offset % layout.unit) fail(GL.INVALID_OPERATION, `the offset is not a multiple of ${layout.unit}`);
  if (c.textures.flipsY || c.textures.premultiplies) {
    fail(GL.INVALID_OPERATION, "a buffer's pixels cannot be flipped or premultiplied");
  }
  const { start, rowStride, imageStride } = placeWithin(c, request, buffer.size - offset);
  return {
    memory: buffer,
    start: offset + start,
    rowStride,
    imageStride,
    rowSize: width * layout.size,
    encoding: layout.encoding,
    format,
    premultiplies: false,
  };
}

/** A picture's bytes have no one meaning as wider or signed integers, nor as depths (WebGL 2, texImage2D). */
function takesPictures({ format, type }: Request): boolean {
  if (type === GL.UNSIGNED_INT_2_10_10_10_REV) return format.name === GL.RGB10_A2;
  if (format.isInteger) return type === GL.UNSIGNED_BYTE;
  return !format.depth && type !== GL.BYTE && type !== GL.UNSIGNED_INT_5_9_9_9_REV;
}

/** The picture is flipped as a whole, and then the region is taken from it. A 3D call's slices lie one under another. */
export function rowsOfPicture(c: Context, request: Request, picture: Picture): Rows {
  const { width, height, depth, format, type } = request;
  if (!takesPictures(request))
    fail(GL.INVALID_ENUM, `a picture cannot become ${nameOf(format.name)} by ${nameOf(type)}`);
  const { unpack, flipsY, premultiplies } = c.textures;
  const imageHeight = depth === undefined ? 0 : unpack.imageHeight || height;
  const firstRow = unpack.skipImages * imageHeight + unpack.skipRows;
  const endRow = firstRow + ((depth ?? 1) - 1) * imageHeight + height;
  if (unpack.skipPixels + width > picture.width || endRow > picture.height) {
    fail(
      GL.INVALID_OPERATION,
      `the region is not within the picture, which is ${picture.width} × ${picture.height}`,
    );
  }
  const isFlipped = flipsY && !picture.isBitmap;
  const rowStride = 4 * (isFlipped ? -picture.width : picture.width);
  return {
    memory: picture.bytes,
    start: 4 * ((isFlipped ? picture.height - 1 - firstRow : firstRow) * picture.width + unpack.skipPixels),
    rowStride,
    imageStride: imageHeight * rowStride,
    rowSize: 4 * width,
    encoding: encode(format.isInteger ? 'uint' : 'unorm', [8, 8, 8, 8]),
    // A packed type loses its bits even on the way to a format that has more.
    format: (type !== GL.UNSIGNED_BYTE && effectiveFormat(format.format, type)) || format,
    premultiplies: premultiplies && !picture.isBitmap,
  };
}
