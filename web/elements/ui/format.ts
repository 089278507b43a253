/** Numbers and colours as the interface writes them. */
import type { ColorSpace } from '../../lib/types.ts';

/** To a number of decimals, with no trailing zeros. Tiny values keep their digits. */
export function shortNumber(value: number, decimals = 4): string {
  const tiny = Math.abs(value) < 10 ** -decimals && Math.abs(value) > 1e-12;
  return String(Number(tiny ? value.toPrecision(2) : value.toFixed(decimals)));
}

export const count = (value: number) => value.toLocaleString('en');

/** A share that is not zero never reads as zero. */
export function percent(part: number, whole: number): string {
  const share = part === 0 ? 0 : (100 * part) / whole;
  return share > 0 && share < 0.01 ? '<0.01%' : `${shortNumber(share, share < 1 ? 2 : 1)}%`;
}

const unit = (value: number) => Math.min(Math.max(value || 0, 0), 1);

/** The browser does the encoding of a linear colour. */
export function cssColor(channels: readonly number[], space: ColorSpace = 'gamma'): string {
  return `color(${space === 'linear' ? 'srgb-linear' : 'srgb'} ${channels.slice(0, 3).map(unit).join(' ')})`;
}

export const cssBytes = (bytes: readonly number[]) => cssColor(bytes.map((byte) => byte / 255));

export function toHex(channels: readonly number[]): string {
  const hex = (value: number) =>
    Math.round(unit(value) * 255)
      .toString(16)
      .padStart(2, '0');
  return `#${channels.slice(0, 3).map(hex).join('')}`;
}

/** Channels that the picker left alone keep their exact values: hex cannot hold 0.5. */
export function fromHex(hex: string, before: readonly number[]): number[] {
  const old = toHex(before);
  return before.map((value, i) => {
    const byteOf = (text: string) => text.slice(1 + 2 * i, 3 + 2 * i);
    return byteOf(hex) === byteOf(old) ? value : parseInt(byteOf(hex), 16) / 255;
  });
}
