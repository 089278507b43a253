// What stands for a TexImageSource in Node, where there are no image elements.
import { GL } from '../constants.ts';
import { fail, PictureLost } from '../errors.ts';
import { bytesOf, typedArrayName, wrongType } from '../idl.ts';

/** RGBA8 with straight alpha, top row first. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly bytes: Uint8Array;
  /** It was flipped and premultiplied as its maker wished, so pixelStorei has no say (WebGL 1, §6.10). */
  readonly isBitmap: boolean;
}

interface Source {
  width?: unknown;
  height?: unknown;
  naturalWidth?: unknown;
  naturalHeight?: unknown;
  data?: unknown;
  toImage?: () => Source;
  getContext?: (kind: '2d') => { getImageData?: (...rectangle: unknown[]) => Source } | null;
  [Symbol.toStringTag]?: string;
}

const isSize = (size: unknown): size is number => Number.isInteger(size) && (size as number) >= 0;

/** The specification is silent on a lost canvas, so the error is Chromium's. */
function imageOf(canvas: Required<Source>): Source {
  try {
    return canvas.toImage();
  } catch (error) {
    if (error instanceof PictureLost) fail(GL.INVALID_OPERATION, "the canvas's context has been lost");
    throw error;
  }
}

/** Our canvases have `toImage`. Those of node-canvas and its like have a 2D context. */
function pixelsOf(source: Source): Source {
  if (typeof source.toImage === 'function') return imageOf(source as Required<Source>);
  if (typeof source.getContext !== 'function') return source;
  const { width, height } = source;
  if (width === 0 || height === 0) return { width, height };
  return source.getContext('2d')?.getImageData?.(0, 0, width, height) ?? {};
}

export function readPicture(source: Source): Picture {
  const pixels = pixelsOf(source);
  const { data } = pixels;
  const width = pixels.naturalWidth ?? pixels.width;
  const height = pixels.naturalHeight ?? pixels.height;
  const isBytes = /^Uint8(Clamped)?Array$/.test(typedArrayName(data) ?? '');
  if (!isSize(width) || !isSize(height) || !(isBytes || width * height === 0)) {
    wrongType(
      'TexImageSource: give what loadImage returns, a canvas, or { width, height, data } with RGBA bytes',
    );
  }
  const bytes = isBytes ? bytesOf(data as Uint8Array) : new Uint8Array();
  if (bytes.length === 0)
    fail(GL.INVALID_VALUE, 'the picture has no pixels: it is empty, closed or not yet loaded');
  if (bytes.length !== width * height * 4) {
    wrongType(
      `TexImageSource: ${width} × ${height} RGBA pixels are ${width * height * 4} bytes, not ${bytes.length}`,
    );
  }
  return { width, height, bytes, isBitmap: source[Symbol.toStringTag] === 'ImageBitmap' };
}
