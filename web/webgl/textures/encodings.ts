// The words that tell C how a pixel's bits stand for numbers: `ss_encoding`, in src/context/pixels/encoding.h.
import { EncodingWord, NumberKinds } from '../layout.ts';

export type Encoding = number;
export type NumberKind = keyof typeof NumberKinds;

export const { redHighest: RED_HIGHEST, luminance: LUMINANCE, srgb: SRGB, depth: DEPTH } = EncodingWord;

/** `bits` are the sizes of red, green, blue and alpha. */
export function encode(kind: NumberKind, bits: readonly number[], flags = 0): Encoding {
  const sizes = bits.reduce((word, size, channel) => word | (size << (EncodingWord.sizeBits * channel)), 0);
  return sizes | (NumberKinds[kind] << EncodingWord.kindShift) | flags;
}
