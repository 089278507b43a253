// Pixels in the client's memory: what a format and a type mean together (OpenGL ES 3.0, §3.7.2).
import { GL } from '../constants.ts';
import { DEPTH, encode, LUMINANCE, RED_HIGHEST, type Encoding, type NumberKind } from './encodings.ts';

export interface Layout {
  readonly encoding: Encoding;
  /** Of a pixel, in bytes. */
  readonly size: number;
  /** Of one value of the type, in bytes. An offset into a buffer must be a multiple of it. */
  readonly unit: number;
  /** The tags of the typed arrays that may hold it. */
  readonly arrays: readonly string[];
}

interface PixelType {
  readonly kind: NumberKind;
  readonly unit: number;
  readonly arrays: readonly string[];
  /** The channels' bits, if the type packs a whole pixel. */
  readonly packed?: readonly number[];
  readonly flags?: number;
}

const short = { unit: 2, arrays: ['Uint16Array'] };
const word = { unit: 4, arrays: ['Uint32Array'] };

const types = new Map<number, PixelType>([
  [GL.UNSIGNED_BYTE, { kind: 'unorm', unit: 1, arrays: ['Uint8Array', 'Uint8ClampedArray'] }],
  [GL.BYTE, { kind: 'snorm', unit: 1, arrays: ['Int8Array'] }],
  [GL.UNSIGNED_SHORT, { kind: 'unorm', ...short }],
  [GL.SHORT, { kind: 'snorm', unit: 2, arrays: ['Int16Array'] }],
  [GL.UNSIGNED_INT, { kind: 'unorm', ...word }],
  [GL.INT, { kind: 'snorm', unit: 4, arrays: ['Int32Array'] }],
  [GL.HALF_FLOAT, { kind: 'float', ...short }],
  [GL.FLOAT, { kind: 'float', unit: 4, arrays: ['Float32Array'] }],
  [GL.UNSIGNED_SHORT_5_6_5, { kind: 'unorm', ...short, packed: [5, 6, 5], flags: RED_HIGHEST }],
  [GL.UNSIGNED_SHORT_4_4_4_4, { kind: 'unorm', ...short, packed: [4, 4, 4, 4], flags: RED_HIGHEST }],
  [GL.UNSIGNED_SHORT_5_5_5_1, { kind: 'unorm', ...short, packed: [5, 5, 5, 1], flags: RED_HIGHEST }],
  [GL.UNSIGNED_INT_2_10_10_10_REV, { kind: 'unorm', ...word, packed: [10, 10, 10, 2] }],
  [GL.UNSIGNED_INT_10F_11F_11F_REV, { kind: 'float', ...word, packed: [11, 11, 10] }],
  [GL.UNSIGNED_INT_5_9_9_9_REV, { kind: 'shared', ...word, packed: [9, 9, 9, 5] }],
  [GL.UNSIGNED_INT_24_8, { kind: 'unorm', ...word, packed: [24, 8], flags: RED_HIGHEST }],
  [GL.FLOAT_32_UNSIGNED_INT_24_8_REV, { kind: 'float', unit: 4, arrays: [], packed: [32, 8, 24] }],
]);

/** Which of red, green, blue and alpha each format has. */
const pixelFormats = new Map<number, { channels: number[]; isInteger?: true; flags?: number }>([
  [GL.RED, { channels: [1] }],
  [GL.RG, { channels: [1, 1] }],
  [GL.RGB, { channels: [1, 1, 1] }],
  [GL.RGBA, { channels: [1, 1, 1, 1] }],
  [GL.RED_INTEGER, { channels: [1], isInteger: true }],
  [GL.RG_INTEGER, { channels: [1, 1], isInteger: true }],
  [GL.RGB_INTEGER, { channels: [1, 1, 1], isInteger: true }],
  [GL.RGBA_INTEGER, { channels: [1, 1, 1, 1], isInteger: true }],
  [GL.ALPHA, { channels: [0, 0, 0, 1] }],
  [GL.LUMINANCE, { channels: [1], flags: LUMINANCE }],
  [GL.LUMINANCE_ALPHA, { channels: [1, 0, 0, 1], flags: LUMINANCE }],
  [GL.DEPTH_COMPONENT, { channels: [1], flags: DEPTH }],
  [GL.DEPTH_STENCIL, { channels: [1, 1], flags: DEPTH }],
]);

export const isPixelFormat = (format: number): boolean => pixelFormats.has(format);
export const isPixelType = (type: number): boolean => types.has(type);

/** Undefined if either is not an enum of its kind. Whether the two go together is for the caller to check. */
export function layoutOf(format: number, type: number): Layout | undefined {
  const pixel = pixelFormats.get(format);
  const value = types.get(type);
  if (!pixel || !value) return undefined;
  const bits = value.packed ?? pixel.channels.map((present) => present * 8 * value.unit);
  const kind = !pixel.isInteger ? value.kind : value.kind === 'snorm' ? 'int' : 'uint';
  return {
    encoding: encode(kind, bits, (pixel.flags ?? 0) | (value.flags ?? 0)),
    size: bits.reduce((sum, size) => sum + size) / 8,
    unit: value.unit,
    arrays: value.arrays,
  };
}

/** What pixelStorei sets for one direction. Packing has no images, and leaves those two at 0. */
export class PixelStore {
  alignment = 4;
  rowLength = 0;
  imageHeight = 0;
  skipPixels = 0;
  skipRows = 0;
  skipImages = 0;
}

/** Where a box of pixels lies in memory, in bytes. `end` is just past its last pixel, or 0 if it has none. */
export interface Placement {
  readonly start: number;
  readonly rowStride: number;
  readonly imageStride: number;
  readonly end: number;
}

/** Without a `depth`, the call is a 2D one, which ignores the settings for images. */
export function placePixels(
  store: PixelStore,
  size: number,
  width: number,
  height: number,
  depth?: number,
): Placement {
  const rowStride = Math.ceil(((store.rowLength || width) * size) / store.alignment) * store.alignment;
  const imageStride = depth === undefined ? 0 : (store.imageHeight || height) * rowStride;
  const start = store.skipImages * imageStride + store.skipRows * rowStride + store.skipPixels * size;
  const end = start + ((depth ?? 1) - 1) * imageStride + (height - 1) * rowStride + width * size;
  return { start, rowStride, imageStride, end: width === 0 || height === 0 || depth === 0 ? 0 : end };
}

/** For a message about a size, where the alignment makes rows longer. */
export const paddingNote = ({ alignment }: PixelStore, way: 'PACK' | 'UNPACK', rowBytes: number): string =>
  rowBytes % alignment ? ` with each row padded to ${way}_ALIGNMENT, which is ${alignment}` : '';
