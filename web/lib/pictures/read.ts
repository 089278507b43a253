/** From a file's bytes to a picture. A format's decoder is fetched when it is first needed. */
import type { Core } from '../core.ts';
import { ShadescopeError, TextureError } from '../errors.ts';
import { PixelType } from '../layout.ts';
import type { Pixels } from '../types.ts';
import { checkFileSize, cutShort, damaged, letters, SURE_PIXELS, type Header, type Take } from './file.ts';
import { formatOf } from './formats.ts';
import { readJpeg } from './jpeg.ts';
import { checkSize, createPicture } from './memory.ts';
import { readPng } from './png.ts';
import { readRadiance } from './radiance.ts';
import { readTarga } from './targa.ts';
import { turned } from './turn.ts';
import { readWebp } from './webp.ts';

const READERS: Partial<Record<string, (bytes: Uint8Array) => Header>> = {
  PNG: readPng,
  JPEG: readJpeg,
  WebP: readWebp,
  Radiance: readRadiance,
  TGA: readTarga,
};

function refusal(bytes: Uint8Array, format?: string): TextureError {
  const start = letters(bytes, 0, 64);
  if (format)
    return new TextureError(
      `its format, ${format}, is not read; save it as PNG, JPEG, WebP or Radiance .hdr`,
    );
  if (!start) return new TextureError('the file is empty');
  if (start.startsWith('version https://git-lfs'))
    return new TextureError('it is a Git LFS pointer, not the picture; run "git lfs pull"');
  if (/<(!doctype )?html/i.test(start))
    return new TextureError('it is a web page, not the picture; download the picture itself');
  // Copying a file as text changes the signature's first byte, or its line ends.
  if (/^.{0,5}PNG/s.test(start)) return damaged('PNG');
  return new TextureError('it is not a PNG, JPEG, WebP or Radiance .hdr picture');
}

/** It decodes nothing, and throws a `TextureError` for all that can be told without. */
export function readHeader(bytes: Uint8Array, name: string): Header & { format: string } {
  const format = formatOf(bytes, name);
  const header = READERS[format ?? '']?.(bytes);
  if (!format || !header) throw refusal(bytes, format);
  if (header.width * header.height === 0) throw damaged(format);
  return { ...header, format };
}

/** Where a picture's pixels go. */
export interface Keeper<Kept> {
  /** Throws if it will not take such a picture, before that is decoded. */
  check(header: Header): void;
  /** The pixels are lent for the length of the call. */
  keep(pixels: Pixels): Kept;
  /** The file turned out to be damaged. */
  drop?(kept: Kept): void;
}

async function decode<Kept>(keeper: Keeper<Kept>, bytes: Uint8Array, name: string, heedsExif: boolean) {
  const header = readHeader(bytes, name);
  const { format, width, height, isFloat, turn, mostPixels = Infinity } = header;
  keeper.check(header);
  if (width * height > mostPixels) throw cutShort();
  // The pixels go from the decoder's memory straight to the keeper's. An error must not pass through the decoder.
  const outcome: { made?: Kept; error?: Error } = {};
  const take: Take = (data) => {
    try {
      if (data.length !== 4 * width * height) return;
      const stored = { width, height, data };
      outcome.made = keeper.keep(turn && (heedsExif || isFloat) ? turned(stored, turn) : stored);
    } catch (error) {
      outcome.error = error as Error;
    }
  };
  await header.decode(take).catch((error: unknown) => {
    if (outcome.made) keeper.drop?.(outcome.made);
    if (width * height <= SURE_PIXELS || !(error instanceof TextureError)) throw error;
    throw new TextureError('it is damaged, or too large for its decoder; make it 8192×8192 or smaller');
  });
  if (outcome.made) return outcome.made;
  throw outcome.error ?? damaged(format);
}

/** Gives what the keeper made, or throws a `TextureError`. */
export async function decodeFor<Kept>(
  keeper: Keeper<Kept>,
  bytes: Uint8Array,
  name: string,
  heedsExif: boolean,
) {
  try {
    return await decode(keeper, bytes, name, heedsExif);
  } catch (error) {
    // An array that cannot be had is a RangeError.
    throw error instanceof RangeError ? new TextureError('out of memory') : error;
  }
}

interface Decoded {
  pointer: number;
  width: number;
  height: number;
  /** In bytes. */
  size: number;
}

/** Gives an `ss_picture` pointer, or throws a `TextureError`. */
export function decodePicture(core: Core, bytes: Uint8Array, name: string, heedsExif: boolean) {
  const keeper: Keeper<Decoded> = {
    check: ({ width, height, isFloat }) =>
      checkSize(core, width, height, isFloat ? PixelType.f32 : PixelType.u8),
    keep(pixels) {
      const { width, height, data } = pixels;
      return { pointer: createPicture(core, pixels), width, height, size: data.byteLength };
    },
    drop: ({ pointer }) => core.c.ss_picture_destroy(pointer),
  };
  return decodeFor(keeper, bytes, name, heedsExif);
}

/** The same, with errors that name the file. */
export async function readPicture(core: Core, bytes: Uint8Array, name: string) {
  checkFileSize(name, bytes.length);
  try {
    return await decodePicture(core, bytes, name, true);
  } catch (error) {
    throw error instanceof ShadescopeError ? new TextureError(`${name}: ${error.message}`) : error;
  }
}
