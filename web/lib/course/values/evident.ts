/** Faults that show by themselves, whatever else is wrong with the answer. They need not be its first. */
import { Spot } from '../../layout.ts';
import type { Site } from '../../replay.ts';
import { withoutComments } from '../code.ts';
import type { Fault } from './fault.ts';
import type { Matching } from './matching.ts';
import { patch, settingTo } from './repairs.ts';
import { SPOT_ROW, type Run, type Trial } from './run.ts';
import { equals, isNear, isUniform, rowsRun, scalarAt } from './series.ts';
import { unusedIn } from './unused.ts';

/** In an outcome. */
const ALPHA = 3;
/** A number that stands in for a uniform is within this factor of one of its values. */
const STAND_IN_RANGE = 4;

const shownBy = (at: number, trial: Trial): Fault => ({ at, trial, mends: false, suspects: [], grafted: [] });

/** A statement may do nothing: `encode(color);` or `if (test);`. That is harmless if its work is done again elsewhere. */
function voidStatement(answer: Matching, textOf: (site: Site) => string): Fault | undefined {
  const { sites, series, live } = answer;
  const isVoid = (at: number) => {
    const { kind } = sites[answer.statementOf(at)!];
    if (kind === 'condition') {
      const [text, { start, end }] = [withoutComments(textOf(sites[at])), sites[at].range];
      // A `;` rightly follows the test of a `do` loop.
      const rest = /\bif\s*\(\s*$/.test(text.slice(0, start)) && /^\s*\)\s*;\s*(\{?)/.exec(text.slice(end));
      return !!rest && (rest[1] !== '' || answer.lacking.includes(answer.matchOf(series[at], at)!));
    }
    const hasEffect = live.some((it) => it < at && it > answer.operands[at].at(-1)!);
    return kind === 'expression' && !hasEffect && !live.some((it) => equals(series[it], series[at]));
  };
  const at = unusedIn(answer).find(isVoid);
  return at === undefined ? undefined : { ...shownBy(at, []), isVoid: true };
}

/** Where the solution is opaque, nothing but 1 is right for the last part of the output. */
async function wrongAlpha(run: Run, answer: Matching): Promise<Fault | undefined> {
  const { scenes, data } = run.spots;
  if (scenes.some((_, row) => data[row * SPOT_ROW + Spot.size + ALPHA] !== 1)) return undefined;
  const at = answer.inputs[answer.output]
    .filter((it) => answer.sites[it].kind === 'constructor' && answer.sites[it].stage === 'fragment')
    .flatMap((it) => answer.operands[it].slice(-1))
    .find((it) => answer.isOpen(it) && answer.sites[it].size === 1 && answer.suspectsOf(it).length === 0);
  if (
    at === undefined ||
    (answer.sites[at].kind !== 'literal' && answer.isRead(at) && !answer.matches.has(at))
  )
    return undefined;
  if (rowsRun(answer.series[at]).every((row) => scalarAt(answer.series[at], row) > 0.99)) return undefined;
  const trial = [patch(at, 'set', 1)];
  const { outcomes } = await run.values(trial, () => false);
  return outcomes.every((it) => it[ALPHA] === 1) ? shownBy(at, trial) : undefined;
}

/** One uniform may go unread, while one variable holds a number of its size that has no other meaning. */
function standIn(run: Run, answer: Matching): Fault | undefined {
  const numbers = answer.known
    .filter((it) => it.size === 1 && isUniform(it, []))
    .map((it) => scalarAt(it, 0));
  const isMeant = (x: number) =>
    Number.isInteger(4 * x) ||
    numbers.some((it) => [it, -it, 1 / it, 1 - it, it * it].some((y) => isNear(x, y, 0)));
  const [made, ...moreMade] = answer.live.filter(
    (at) =>
      answer.sites[at].kind === 'literal' &&
      answer.nameOf(at) &&
      answer.isOpen(at) &&
      answer.isLastWrite(at) &&
      !answer.hasRivals(at) &&
      !isMeant(scalarAt(answer.series[at], rowsRun(answer.series[at])[0])),
  );
  const read = new Set(answer.matches.values());
  const [unread, ...moreUnread] = answer.varying.filter(
    (it) => it.isPlain && it.size === 1 && isUniform(it, run.spots.scenes) && !read.has(it),
  );
  if (made === undefined || !unread || moreMade.length + moreUnread.length > 0) return undefined;
  const number = scalarAt(answer.series[made], rowsRun(answer.series[made])[0]);
  const isAlike = (row: number) =>
    Math.abs(Math.log(number / scalarAt(unread, row))) < Math.log(STAND_IN_RANGE);
  return rowsRun(unread).some(isAlike)
    ? { ...shownBy(made, settingTo(made, unread).trial), grafted: [unread] }
    : undefined;
}

/** `textOf` gives the whole of the file that a site is in. */
export const byItself = async (run: Run, answer: Matching, textOf: (site: Site) => string) =>
  standIn(run, answer) ?? voidStatement(answer, textOf) ?? (await wrongAlpha(run, answer));
