import { PNG } from 'pngjs';
import { ShadescopeError } from '../lib/errors.ts';
import { MAX_IMAGE_SIDE } from '../lib/scene.ts';
import type { Image } from '../lib/types.ts';
import { readBytes } from './files.ts';

/** The signature and the start of the first chunk, which the width and height follow. */
const START = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');
const END = Buffer.from('IEND\xae\x42\x60\x82', 'latin1');
const MAX_PIXELS = MAX_IMAGE_SIDE ** 2;
const MAX_FILE_BYTES = 2 ** 30;

/** Any colour type, bit depth and interlacing, as RGBA8. Gamma and colour profiles are not applied. */
export function decodePng(bytes: Uint8Array, name = 'The image'): Image {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file.toString('latin1', 0, 23) === 'version https://git-lfs') {
    throw new ShadescopeError(`${name} is a Git LFS pointer, not a PNG file. Run "git lfs pull".`);
  }
  if (!file.subarray(0, START.length).equals(START)) throw new ShadescopeError(`${name} is not a PNG file.`);
  const end = file.lastIndexOf(END);
  if (end < START.length + 8) throw new ShadescopeError(`${name} is cut short.`);

  const [width, height] = [file.readUint32BE(START.length), file.readUint32BE(START.length + 4)];
  if (width * height === 0 || width * height > MAX_PIXELS) {
    throw new ShadescopeError(`${name} is ${width}x${height}, and must have 1 to ${MAX_PIXELS} pixels.`);
  }
  try {
    // Some programs leave bytes after the last chunk, which viewers ignore.
    const { data } = PNG.sync.read(file.subarray(0, end + END.length));
    return { width, height, data: new Uint8ClampedArray(data) };
  } catch (cause) {
    throw new ShadescopeError(`${name} is a damaged PNG file.`, { cause });
  }
}

export const readPng = (path: string): Image => decodePng(readBytes(path, MAX_FILE_BYTES), path);
