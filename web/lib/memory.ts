/** The module's memory: as large as the system allows, and shared between threads if it allows that. */
import { memoryAdvice } from '#platform';
import { ShadescopeError } from './errors.ts';

/** Sizes are in pages of 64 KB. The first two are as tools/cmake/wasm.cmake sets them. */
export const INITIAL = 256;
const LARGEST = 65536;
/** 512 MiB. Room for a large model matters more than threads do, and an unshared memory may well get it. */
const SMALLEST_SHARED = 8192;

/** A system may set aside all of a memory's maximum at once, and refuse if it cannot. */
export function largestGranted(shared: boolean, smallest: number): WebAssembly.Memory | undefined {
  for (let maximum = LARGEST; maximum >= smallest; maximum /= 2) {
    try {
      return new WebAssembly.Memory({ initial: INITIAL, maximum, shared });
    } catch {
      // Try half as much.
    }
  }
  return undefined;
}

export function createMemory(wantShared: boolean): { memory: WebAssembly.Memory; shared: boolean } {
  const shared = wantShared ? largestGranted(true, SMALLEST_SHARED) : undefined;
  const memory = shared ?? largestGranted(false, INITIAL);
  if (!memory) throw new ShadescopeError(memoryAdvice);
  return { memory, shared: memory === shared };
}
