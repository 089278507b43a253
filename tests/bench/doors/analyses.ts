/** The ways to call `analyze`, and the least that any implementation could take for them. */
import type { Analysis, Renderer, Scene } from '../../../web/lib/types.ts';
import { PixelFlag } from '../../../web/lib/layout.ts';
import type { Job } from './turns.ts';

const FLOATS_A_PAGE = 1024;

/** A number from each page, so that memory which the system has only promised is paid for. */
function read(values: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at += FLOATS_A_PAGE) sum += values[at];
  return sum;
}

/** Only this checkout, which `isOwn`, is sure to take the option `values`. */
export function analysesOf(
  renderer: Renderer,
  scene: Scene,
  { length }: Float32Array,
  isOwn: boolean,
): Record<string, () => Job> {
  const values = new Float32Array(length);
  /** Holds on to the last so many results. */
  const keeping = (count: number, options = {}) => {
    const kept: Analysis[] = [];
    return async () => {
      const analysis = await renderer.analyze(scene, isOwn ? options : {});
      if (kept.push(analysis) > count) kept.shift();
      return read(analysis.values);
    };
  };
  return {
    'analyze, no values': () => keeping(0, { values: false }),
    'analyze, reused': () => keeping(0, { values }),
    analyze: () => keeping(0),
    'analyze, last kept': () => keeping(1),
    'analyze, all kept': () => keeping(Infinity),
  };
}

/**
 * Jobs that draw nothing: they write numbers that are at hand into the covered pixels, copy the flags, and read the
 * result. Where all results are kept, the memory must be new. Otherwise it is given memory that has its zeros already.
 */
export function floorsOf({ width, flags, values: old }: Analysis): Record<string, (() => Job) | undefined> {
  const runs: { start: number; numbers: Float32Array }[] = [];
  const row = new Float32Array(4 * width).fill(0.5);
  for (let at = 0, start = 0; at < flags.length; start = ++at) {
    while (flags[at] & PixelFlag.covered && at - start < width - 1) at++;
    if (at > start) runs.push({ start: 4 * start, numbers: row.subarray(0, 4 * (at - start)) });
  }
  const fill = (values: Float32Array, ownFlags: Uint8Array) => {
    for (const { start, numbers } of runs) values.set(numbers, start);
    ownFlags.set(flags);
    return read(values);
  };
  return {
    analyze: () => {
      const oldFlags = flags.slice();
      return () => fill(old, oldFlags);
    },
    'analyze, all kept': () => {
      const kept: unknown[] = [];
      return () => {
        const arrays = [new Float32Array(old.length), new Uint8Array(flags.length)] as const;
        kept.push(arrays);
        return fill(...arrays);
      };
    },
  };
}
