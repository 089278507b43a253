/** One expression's values at all the sampled spots, and how two such series are related. */
import { ABSENT } from '../../replay.ts';
import type { Stage } from '../../types.ts';

export interface Series {
  stage: Stage;
  /** Scalars in a value. */
  size: number;
  /** By row, then by scalar, then the four floats of replay.h. The first of those is the value at the spot. */
  data: Float32Array;
}

/** Enough for a π of 3.14, or a clamp at 0.0001 in place of 0. */
const TOLERANCE = 7e-4;
/** Values that were both worked out at fewer spots than this say nothing of each other. */
const FEWEST_ROWS = 3;

export const rowsOf = ({ size, data }: Series): number => data.length / (4 * size);
export const scalarAt = ({ size, data }: Series, row: number, index = 0, lane = 0): number =>
  data[4 * (row * size + index) + lane];
export function valueAt(series: Series, row: number, lane = 0): number[] {
  const value = [];
  for (let index = 0; index < series.size; index++) value.push(scalarAt(series, row, index, lane));
  return value;
}
export const ranAt = (series: Series, row: number): boolean => scalarAt(series, row) !== ABSENT;

/** A search asks the same of one series many times over, and a series never changes. */
function kept<T>(find: (series: Series) => T): (series: Series) => T {
  const found = new WeakMap<Series, T>();
  return (series) => {
    let answer = found.get(series);
    if (answer === undefined) found.set(series, (answer = find(series)));
    return answer;
  };
}

export const rowsRun = kept((series): readonly number[] => {
  const rows = [];
  for (let row = 0, end = rowsOf(series); row < end; row++) if (ranAt(series, row)) rows.push(row);
  return rows;
});

/** Whether the first ran wherever the second did. */
export function covers(a: Series, b: Series): boolean {
  for (let row = 0, end = rowsOf(b); row < end; row++) if (ranAt(b, row) && !ranAt(a, row)) return false;
  return true;
}

/** Near zero, an error is measured against the size that the series usually has, up to 1. */
const floorOf = kept(({ data }) => {
  let [sum, count] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (!(Math.abs(data[at]) < 1e30)) continue;
    sum += Math.abs(data[at]);
    count++;
  }
  return Math.min(1, sum / Math.max(count, 1)) + 1e-6;
});

export const isNear = (a: number, b: number, floor = 1): boolean =>
  Math.abs(a - b) <= TOLERANCE * Math.max(Math.abs(b), floor) || Object.is(a, b);

/** How many scalars two values have in common. A colour or a direction may carry a fourth along. */
export const sharedSize = (own: Series, wanted: Series): number =>
  own.size === wanted.size || (own.size === 4 && wanted.size === 3) ? wanted.size : 0;

/** Whether `own` is `scale` times `wanted`, plus `shift`, wherever both ran. */
export function equals(own: Series, wanted: Series, scale = 1, shift = 0): boolean {
  const size = sharedSize(own, wanted);
  if (size === 0) return false;
  const lanes = own.stage === 'vertex' && wanted.stage === 'vertex' ? 4 : 1;
  const a = own.data;
  const b = wanted.data;
  // Nearly all pairs differ plainly at their first spot.
  if (a[0] !== ABSENT && b[0] !== ABSENT && !isNear((a[0] - shift) / scale, b[0], 2)) return false;
  const floor = floorOf(wanted);
  let compared = 0;
  for (let i = 0, k = 0; i < a.length; i += 4 * own.size, k += 4 * wanted.size) {
    if (a[i] === ABSENT || b[k] === ABSENT) continue;
    compared++;
    for (let first = 0; first < 4 * size; first += 4)
      for (let at = first; at < first + lanes; at++)
        if (!isNear((a[i + at] - shift) / scale, b[k + at], floor)) return false;
  }
  return compared >= FEWEST_ROWS;
}

/** Whether it is the same wherever it ran. */
export const isConstant = kept((series) => {
  let first = -1;
  for (let row = 0, end = rowsOf(series); row < end; row++) {
    if (!ranAt(series, row)) continue;
    if (first < 0) first = row;
    for (let index = 0; index < series.size; index++)
      if (!Object.is(scalarAt(series, row, index), scalarAt(series, first, index))) return false;
  }
  return true;
});

/** Whether it is nearly the same all over each scene. `scenes` has the scene of each row; with none, they are all one. */
export function isUniform(series: Series, scenes: number[]): boolean {
  const rows = rowsRun(series);
  for (let at = 1; at < rows.length; at++) {
    const [row, before] = [rows[at], rows[at - 1]];
    for (let index = 0; index < series.size && scenes[row] === scenes[before]; index++)
      if (!isNear(scalarAt(series, row, index), scalarAt(series, before, index))) return false;
  }
  return true;
}

/** Whether it is only ever 0 or 1. */
export const isFlag = kept(
  ({ size, data }) => size === 1 && data.every((x, at) => at % 4 > 0 || x === 0 || x === 1 || x === ABSENT),
);

type Pair = [own: number[], wanted: number[], row: number];

function pairsOf(own: Series, wanted: Series): Pair[] {
  const size = sharedSize(own, wanted);
  const rows = size ? rowsRun(own).filter((row) => ranAt(wanted, row)) : [];
  return rows.map((row) => [valueAt(own, row).slice(0, size), valueAt(wanted, row), row]);
}

/** The size of Pearson's correlation, over all scalars. */
export function similarity(own: Series, wanted: Series): number {
  const size = sharedSize(own, wanted);
  let [n, x, y, xx, yy, xy] = [0, 0, 0, 0, 0, 0];
  for (let row = 0, end = rowsOf(own); row < end; row++) {
    for (let index = 0; index < size; index++) {
      const a = scalarAt(own, row, index);
      const b = scalarAt(wanted, row, index);
      if (!(Math.abs(a) < 1e30 && Math.abs(b) < 1e30)) continue;
      n++;
      x += a;
      y += b;
      xx += a * a;
      yy += b * b;
      xy += a * b;
    }
  }
  return Math.abs((n * xy - x * y) / Math.sqrt((n * xx - x * x) * (n * yy - y * y))) || 0;
}

/** The number that `own` is `wanted` times, if there is one. */
export function factorBetween(own: Series, wanted: Series): number | undefined {
  const scalars = pairsOf(own, wanted).flatMap(([a, b]) => a.map((x, index) => [x, b[index]]));
  const [a, b] = scalars.reduce(
    (most, each) => (Math.abs(each[1]) > Math.abs(most[1]) ? each : most),
    [0, 0],
  );
  return a && b && equals(own, wanted, a / b) ? a / b : undefined;
}

/** The plain step that would take `own` to `wanted`, if one would. */
export function stepBetween(own: Series, wanted: Series): 'clamp' | 'normalize' | 'negate' | undefined {
  if (!sharedSize(own, wanted) || equals(own, wanted)) return undefined;
  if (equals(own, wanted, -1)) return 'negate';
  const size = wanted.size;
  let [clamps, normalizes, kept] = [true, size > 1, 0];
  for (let row = 0, end = rowsOf(own); row < end && (clamps || normalizes); row++) {
    if (!ranAt(own, row) || !ranAt(wanted, row)) continue;
    const value = valueAt(own, row).slice(0, size);
    const length = Math.hypot(...value);
    for (const [index, x] of value.entries()) {
      const y = scalarAt(wanted, row, index);
      if (isNear(x, y)) kept++;
      else clamps &&= (x < 0 && y === 0) || (x > 1 && y === 1);
      normalizes &&= isNear(x / length, y);
    }
  }
  return normalizes ? 'normalize' : clamps && kept > 0 ? 'clamp' : undefined;
}

/** What `own` lacks of `wanted`. */
export function shortfall(own: Series, wanted: Series): Series {
  const data = new Float32Array(wanted.data.length).fill(ABSENT);
  for (const [a, b, row] of pairsOf(own, wanted))
    for (const [index, x] of a.entries()) data[4 * (row * wanted.size + index)] = b[index] - x;
  return { stage: 'fragment', size: wanted.size, data };
}
