// Writes PNG files of every kind, straight from the specification (https://www.w3.org/TR/png/).
import { deflateSync, gzipSync } from 'node:zlib';

const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

const word = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
const steps = (start, end, step) =>
  Array.from({ length: Math.ceil((end - start) / step) }, (_, i) => start + i * step);

function chunk(type, body) {
  const named = Buffer.concat([Buffer.from(type), Buffer.from(body)]);
  return Buffer.concat([word(body.length), named, gzipSync(named).subarray(-8, -4).reverse()]);
}

function scanline(samples, depth) {
  const bits = samples.map((sample) => sample.toString(2).padStart(depth, '0')).join('');
  return [0, ...bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, '0'), 2))];
}

/** `pixel(x, y)` gives a pixel's samples, and `chunks` any further chunks by type. */
export function makePng({ width, height, colorType, depth, interlaced = false, pixel, chunks = {} }) {
  const rows = (interlaced ? ADAM7 : [[0, 0, 1, 1]]).flatMap(([left, top, across, down]) =>
    steps(top, left < width && pixel ? height : 0, down).flatMap((y) =>
      scanline(
        steps(left, width, across).flatMap((x) => pixel(x, y)),
        depth,
      ),
    ),
  );
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', [...word(width), ...word(height), depth, colorType, 0, 0, Number(interlaced)]),
    ...Object.entries(chunks).map(([type, body]) => chunk(type, body)),
    chunk('IDAT', deflateSync(Buffer.from(rows))),
    chunk('IEND', []),
  ]);
}

/** An `Image` whose colours come from `color(x, y)`. */
export function makeImage(width, height, color) {
  const pixels = steps(0, height, 1).flatMap((y) => steps(0, width, 1).flatMap((x) => color(x, y)));
  return { width, height, data: Uint8ClampedArray.from(pixels) };
}
