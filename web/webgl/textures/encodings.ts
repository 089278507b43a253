// The words that tell C how a pixel's bits stand for numbers: `ss_encoding`, in src/context/pixels/encoding.h.

export type Encoding = number;

/** In the order of `ss_number_kind`. */
const kinds = ['unorm', 'snorm', 'float', 'int', 'uint', 'shared'] as const;
export type NumberKind = (typeof kinds)[number];

export const RED_HIGHEST = 1 << 27;
export const LUMINANCE = 1 << 28;
export const SRGB = 1 << 29;
export const DEPTH = 1 << 30;

/** `bits` are the sizes of red, green, blue and alpha. */
export function encode(kind: NumberKind, bits: readonly number[], flags = 0): Encoding {
  return bits.reduce(
    (word, size, channel) => word | (size << (6 * channel)),
    (kinds.indexOf(kind) << 24) | flags,
  );
}
