/** Large arrays for results, of which much is often zeros. Writing those takes as long as drawing a simple picture. */
import type { Floats } from './platform.ts';

/** Bytes. Less than this is written sooner than it is compared. */
const LEAST_COMPARED = 2048;

/** Where the allocator recycles only now and then, guessing wrong costs more than guessing right saves. */
const LEAST_STREAK = 4;

/** How many new arrays in a row have had this length, and memory that had been in use before. */
let recycled = { length: 0, streak: 0 };

/** Reading takes half as long as writing, and memory that held the last result has its zeros in much the same places. */
export function oldFloats(floats: Floats['floats']): Floats {
  const bytes = Buffer.from(floats.buffer, floats.byteOffset, floats.byteLength);
  const isZero = (start: number, end: number) =>
    end - start >= LEAST_COMPARED && !bytes[start] && !bytes.compare(bytes, start, end - 1, start + 1, end);
  return { floats, zero: (start, end) => isZero(4 * start, 4 * end) || floats.fill(0, start, end) };
}

function pageFaults(): number {
  const { minorPageFault, majorPageFault } = process.resourceUsage();
  return minorPageFault + majorPageFault;
}

/**
 * Memory that is fresh from the system has its zeros for nothing, as long as they are not touched. But in a loop, the
 * allocator may give the last result's again, and would wipe all of it. A page fault tells which it has been doing.
 */
export function newFloats(length: number): Floats {
  const made: Floats =
    length === recycled.length && recycled.streak >= LEAST_STREAK
      ? oldFloats(new Float32Array(Buffer.allocUnsafeSlow(4 * length).buffer))
      : { floats: new Float32Array(length) };
  const before = pageFaults();
  made.floats[length >> 1] = 0;
  const streak = length === recycled.length ? recycled.streak : 0;
  recycled = { length, streak: pageFaults() === before ? streak + 1 : 0 };
  return made;
}
