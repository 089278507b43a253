/** `<img>` elements that load their pixels, `ImageData` and `createImageBitmap`. */
import { turned } from '../../lib/pictures/turn.ts';
import type { Image } from '../../lib/types.ts';
import { decodeImage } from '../loaders/image.ts';
import { readPicture } from '../textures/pictures.ts';
import type { Changes } from './changes.ts';
import { bytesOf } from './files.ts';
import type { Loads } from './loads.ts';

const NO_PIXELS: Image = { width: 0, height: 0, data: new Uint8ClampedArray() };

async function fetchImage(address: string): Promise<Image> {
  const response = await fetch(address);
  const name = address.startsWith('data:') ? 'a data URL' : response.url || address;
  if (!response.ok) throw new Error(`${name}: ${response.statusText}`);
  return decodeImage(new Uint8Array(await response.arrayBuffer()), name);
}

/** As the element's own properties, so that it stays a picture when the globals are taken back. */
function show(element: HTMLImageElement, { width, height, data }: Image, complete: boolean): void {
  for (const [name, value] of Object.entries({
    naturalWidth: width,
    naturalHeight: height,
    width,
    height,
    data,
    complete,
  }))
    Object.defineProperty(element, name, { value, writable: true, configurable: true });
}

function installElements(changes: Changes, loads: Loads): void {
  const requests = new WeakMap<HTMLImageElement, { address: string; loading: Promise<Image> }>();
  const { prototype } = HTMLImageElement;
  const earlier = Object.getOwnPropertyDescriptor(prototype, 'src');

  function load(element: HTMLImageElement, address: string): Promise<void> {
    const request = { address, loading: fetchImage(address) };
    requests.set(element, request);
    const isLatest = () => requests.get(element) === request;
    return request.loading.then(
      (image) => {
        if (!isLatest()) return;
        show(element, image, true);
        element.dispatchEvent(new Event('load'));
      },
      (error: Error) => {
        if (!isLatest()) return;
        // As in a browser's console. three.js says nothing, and draws black.
        console.warn(`A picture could not be loaded: ${error.message}`);
        show(element, NO_PIXELS, true);
        element.dispatchEvent(Object.assign(new Event('error'), { error, message: error.message }));
      },
    );
  }

  changes.set(prototype, {
    get src() {
      return (earlier?.get?.call(this) as string | undefined) ?? requests.get(this)?.address ?? '';
    },
    set src(address: string) {
      earlier?.set?.call(this, address);
      requests.delete(this);
      show(this, NO_PIXELS, !address);
      if (address) void loads.track(() => load(this, String(address)));
    },
    async decode() {
      await (requests.get(this)?.loading ?? Promise.reject(new Error('decode: the picture has no src')));
    },
  });
}

class ImageData {
  readonly data: Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
  readonly colorSpace = 'srgb';

  constructor(first: Uint8ClampedArray | number, second: number, third?: number) {
    const isBlank = typeof first === 'number';
    this.data = isBlank ? new Uint8ClampedArray(4 * first * second) : first;
    this.width = isBlank ? first : second;
    this.height = isBlank ? second : (third ?? first.length / 4 / second);
    if (!Number.isInteger(this.height) || this.data.length !== 4 * this.width * this.height)
      throw new RangeError('ImageData: the length of the data does not fit the size');
  }
}

class ImageBitmap implements Image {
  width = 0;
  height = 0;
  data = NO_PIXELS.data;
  readonly [Symbol.toStringTag] = 'ImageBitmap';

  close(): void {
    Object.assign(this, NO_PIXELS);
  }
}

/** A copy, which is clear where it lies outside the picture. */
function crop(image: Image, [left, top, across, down]: number[]): Image {
  const [x, y] = [Math.min(left, left + across), Math.min(top, top + down)];
  const [width, height] = [Math.abs(across), Math.abs(down)];
  if (!(width * height)) throw new RangeError('createImageBitmap: the picture has no pixels');
  const data = new Uint8ClampedArray(4 * width * height);
  const [from, to] = [Math.max(x, 0), Math.min(x + width, image.width)];
  for (let row = Math.max(y, 0); row < Math.min(y + height, image.height) && from < to; row++) {
    const start = row * image.width;
    data.set(image.data.subarray(4 * (start + from), 4 * (start + to)), 4 * ((row - y) * width + from - x));
  }
  return { width, height, data };
}

function premultiply({ data }: Image): void {
  for (let at = 0; at < data.length; at += 4) {
    for (let channel = at; channel < at + 3; channel++) data[channel] = (data[channel] * data[at + 3]) / 255;
  }
}

function pixelsOfSource(source: object): Image {
  if (!Reflect.get(source, 'width')) throw new Error('createImageBitmap: the picture has no pixels');
  const { width, height, bytes } = readPicture(source);
  return { width, height, data: new Uint8ClampedArray(bytes) };
}

async function makeBitmap(source: object, rest: unknown[]): Promise<ImageBitmap> {
  const hasRectangle = rest.length >= 4;
  const options = (rest[hasRectangle ? 4 : 0] ?? {}) as ImageBitmapOptions;
  if (options.resizeWidth ?? options.resizeHeight)
    throw new Error('createImageBitmap: resizing is not implemented by shadescope/webgl');
  const isBlob = 'size' in source && 'slice' in source;
  const whole = isBlob
    ? await decodeImage(await bytesOf(source as Blob), 'createImageBitmap')
    : pixelsOfSource(source);
  const image = crop(
    whole,
    hasRectangle ? rest.slice(0, 4).map((side) => Number(side) | 0) : [0, 0, whole.width, whole.height],
  );
  // The default is the browser's choice, and this is Chromium's.
  if (options.premultiplyAlpha !== 'none') premultiply(image);
  const flipsY = options.imageOrientation === 'flipY';
  return Object.assign(new ImageBitmap(), turned(image, { swaps: false, flipsX: false, flipsY }));
}

export function installImages(changes: Changes, loads: Loads): void {
  installElements(changes, loads);
  changes.fill(globalThis, { ImageData });
  changes.set(globalThis, {
    ImageBitmap,
    createImageBitmap: (source: object, ...rest: unknown[]) => loads.track(() => makeBitmap(source, rest)),
  });
}
