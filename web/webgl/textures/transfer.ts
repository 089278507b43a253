// Hands an upload's rows to C.
import type { Context } from '../context.ts';
import type { Rows } from './sources.ts';
import type { Texture } from './texture.ts';

/** Rows cross in bands of about this many bytes, which stay in the processor's cache until C has read them. */
const BAND_SIZE = 128 * 1024;
/** V8 copies into shared memory a byte at a time, unless both sides are as far from a multiple of this. */
const WORD = 8;

export type Box = readonly [x: number, y: number, z: number, width: number, height: number, depth: number];

export function transfer(
  { core }: Context,
  texture: Texture,
  level: number,
  face: number,
  box: Box,
  rows: Rows,
): void {
  const [x, y, z, width, height, depth] = box;
  if (width * height * depth === 0) return;
  const { memory, rowSize, rowStride, imageStride } = rows;
  const isBuffer = 'store' in memory;
  const step = Math.abs(rowStride);
  const bandHeight = Math.min(Math.ceil(BAND_SIZE / step), height);
  const spanOf = (count: number) => (count - 1) * step + rowSize;
  const { image, layer } = texture.place(level, face);
  const upload = core.check(
    core.c.ss_upload_start(
      image,
      level,
      x,
      y,
      z + layer,
      width,
      height,
      depth,
      rows.encoding,
      rows.format.encoding,
      +rows.premultiplies,
      isBuffer ? 0 : spanOf(bandHeight) + WORD,
    ),
  );

  /** The address in C of these bytes of the source. */
  function bring(from: number, size: number): number {
    if (isBuffer) return memory.addressToRead(from, size);
    const address = (core.c.ss_upload_room(upload) >>> 0) + ((memory.byteOffset + from) % WORD);
    core.heap.u8.set(memory.subarray(from, from + size), address);
    return address;
  }

  try {
    for (let slice = 0; slice < depth; slice++) {
      for (let row = 0; row < height; row += bandHeight) {
        const count = Math.min(bandHeight, height - row);
        const first = rows.start + slice * imageStride + row * rowStride;
        const lowest = Math.min(first, first + (count - 1) * rowStride);
        core.c.ss_upload_rows(upload, bring(lowest, spanOf(count)) + first - lowest, rowStride, count);
      }
    }
  } finally {
    core.c.ss_upload_end(upload);
  }
}
