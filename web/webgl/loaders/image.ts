/** Picture files, as the pixels that `texImage2D` takes. */
import { fileURLToPath } from 'node:url';
import { ShadescopeError, TextureError } from '../../lib/errors.ts';
import { findPictureFile } from '../../lib/pictures/disk.ts';
import { checkFileSize } from '../../lib/pictures/file.ts';
import type { Keeper } from '../../lib/pictures/read.ts';
import type { Image } from '../../lib/types.ts';

const LONGEST_SIDE = 16384;

/** It has all that an `ImageData` has, so that the DOM's types let it into `texImage2D`. */
export interface LoadedImage extends Image {
  colorSpace: 'srgb';
}

const keeper: Keeper<LoadedImage> = {
  check({ width, height, isFloat }) {
    if (isFloat)
      throw new TextureError(
        "a Radiance picture does not fit in bytes; give its file's buffer to three.js's HDRLoader.createDataTexture",
      );
    if (Math.max(width, height) > LONGEST_SIDE)
      throw new TextureError(`it is ${width}×${height}, past the limit of ${LONGEST_SIDE} pixels a side`);
  },
  keep: ({ width, height, data }) => ({
    width,
    height,
    data: new Uint8ClampedArray(data),
    colorSpace: 'srgb',
  }),
};

/** `name` is for messages. */
export async function decodeImage(bytes: Uint8Array, name: string): Promise<LoadedImage> {
  checkFileSize(name, bytes.length);
  const { decodeFor } = await import('../../lib/pictures/read.ts');
  try {
    return await decodeFor(keeper, bytes, name, true);
  } catch (error) {
    throw error instanceof ShadescopeError ? new TextureError(`${name}: ${error.message}`) : error;
  }
}

/** A path, from a path or a `file:` URL. */
export function pathOf(file: string | URL): string {
  if (typeof file !== 'string' && typeof file?.href !== 'string')
    throw new TypeError(`Give a path or a file: URL, not ${Object.prototype.toString.call(file)}.`);
  const text = String(file);
  if (/^(blob|data):/i.test(text)) throw new TypeError(`${text.slice(0, 40)} is not a file. Give a path.`);
  if (/^https?:/i.test(text))
    throw new TypeError(
      `${text.slice(0, 100)} is not a file. Give a path: for a page, Vite turns new URL(…, import.meta.url) into an address.`,
    );
  return /^file:/i.test(text) ? fileURLToPath(text) : text;
}

/**
 * Reads a PNG, JPEG, WebP or TGA picture, from its path, its `file:` URL or its bytes. It has straight alpha and
 * its top row first, and serves wherever WebGL or three.js takes an `<img>`.
 */
export async function loadImage(file: string | URL | ArrayBuffer | ArrayBufferView): Promise<LoadedImage> {
  if (ArrayBuffer.isView(file))
    return decodeImage(new Uint8Array(file.buffer, file.byteOffset, file.byteLength), 'loadImage');
  if (typeof file === 'object' && 'byteLength' in file) return loadImage(new Uint8Array(file));
  const path = pathOf(file);
  return decodeImage(await (await findPictureFile(path)).read(), path);
}
