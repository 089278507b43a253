/** Where no one change mends an answer, a change is still evidence if it makes one more of the solution's values. */
import type { Known } from './key.ts';
import type { Matching } from './matching.ts';
import { mutationsAt } from './mutations.ts';
import type { Graft } from './repairs.ts';
import type { Run, Trial } from './run.ts';
import { equals, isConstant, isFlag, isNear, ranAt, scalarAt, sharedSize } from './series.ts';

/** Of changes to try, and of those that pass at a few spots, to follow at all of them. */
const [MOST_TRIED, MOST_FOLLOWED] = [400, 12];

/** Whether a graft makes some later value right, and spoils none. */
export async function putsNextRight(run: Run, answer: Matching, { at, known, trial }: Graft) {
  const after = new Set(answer.live.filter((it) => !answer.isRead(it) && answer.cone(it).has(at)));
  const { series } = await run.values(trial, (it) => after.has(it));
  const now = [...after].map((it) => ({ was: answer.matches.get(it), is: answer.matchOf(series[it], it) }));
  const isGain = ({ was, is }: (typeof now)[number]) => !was && is && is !== known && !is.isPlain;
  return now.some(isGain) && !now.some(({ was, is }) => was && !is);
}

/** Whether a value is added to another later on. It may then be one right term of what the solution has whole. */
function isTerm(answer: Matching, whole: number): boolean {
  const holds = (at: number) => answer.isRead(at) && answer.inputs[at].includes(whole);
  const isOther = (at: number) => !holds(at) && !answer.isFixed(at);
  return answer.live.some(
    (at) =>
      answer.sites[at].operator?.startsWith('+') &&
      answer.operands[at].some(holds) &&
      answer.operands[at].some(isOther),
  );
}

/** Whether each variable that its statement reads is beyond doubt. A copy or an argument may be right, but misplaced. */
function readsRightly(answer: Matching, whole: number): boolean {
  const owner = answer.ownerOf(whole);
  const isSound = (at: number) => {
    const statement = answer.ownerOf(at)!;
    return statement === owner || answer.trusted.has(at) || answer.isGiven(statement);
  };
  return answer.live.every(
    (at) => answer.ownerOf(at) !== owner || (answer.inputs[at].every(isSound) && !answer.isOwnConstant(at)),
  );
}

/** Whether it is a number of the learner's own choosing, such as a trial value in place of a uniform. */
const isMadeUp = (answer: Matching, at: number) =>
  answer.sites[at].kind === 'literal' &&
  !Number.isInteger(4 * scalarAt(answer.series[at], 0)) &&
  !answer.known.some((known) => equals(answer.series[at], known));

/**
 * The first statement that reads only right values, and that a change to one part turns into one of the solution's
 * variables or tests which the answer lacks.
 */
export async function nearMiss(run: Run, answer: Matching, grafts: Graft[], end: number) {
  const { lacking } = answer;
  const wholes = answer.live.filter(
    (at) =>
      answer.cone(end).has(at) &&
      answer.isWhole(at) &&
      answer.isOpen(at) &&
      !answer.matches.has(at) &&
      !answer.proven.has(at) &&
      !answer.isFixed(at) &&
      !run.repeating.has(at) &&
      answer.suspectsOf(at).length === 0 &&
      !answer.kinOf(at)?.names.length &&
      !isTerm(answer, at) &&
      readsRightly(answer, at) &&
      lacking.some((it) => sharedSize(answer.series[at], it)),
  );
  const changes = wholes.flatMap((whole): Change[] => {
    const parts = answer.live.filter(
      (at) => answer.ownerOf(at) === answer.ownerOf(whole) && answer.isOpen(at),
    );
    const isTest = answer.sites[whole].shape?.scalar === 'bool';
    const isFair = ({ at, known }: Graft) => {
      if (!parts.includes(at) || isConstant(known) || isFlag(known)) return false;
      // Twice a value is often written for its square.
      const isFactor = parts.some((it) => answer.isRead(it) && answer.matches.get(it) === known);
      if (answer.isFixed(at) && !(isMadeUp(answer, at) && known.isPlain) && !isFactor) return false;
      const inside = answer.cone(at);
      // Something of the statement must be left to show what the part was for.
      if (!parts.some((it) => it !== at && answer.isRead(it) && !inside.has(it) && !answer.cone(it).has(at)))
        return false;
      // To leave a step out proves nothing: the solution may take it later.
      if ([...inside].some((it) => parts.includes(it) && answer.matches.get(it) === known)) return false;
      // Nor may a right colour give way to a sum of them.
      return isTest || !answer.matches.has(at) || known.isPlain || (known.size < 3 && known.names.length > 0);
    };
    const copiesOf = (at: number) =>
      parts.filter(
        (it) =>
          it === at ||
          (answer.isRead(it) && answer.matches.has(it) && answer.matches.get(it) === answer.matches.get(at)),
      );
    const exchanges = grafts.filter(isFair).flatMap((graft) => {
      const copies = copiesOf(graft.at);
      const everywhere = { ...graft, trial: copies.map((site) => ({ ...graft.trial[0], site })) };
      return copies.length > 1 ? [graft, everywhere] : graft;
    });
    const operations = parts.filter((at) => answer.sites[at].kind !== 'variable');
    return [...mutationsAt(answer, operations, ['slip']), ...exchanges].map((it) => ({ ...it, whole }));
  });
  return firstToGive(run, answer, changes);
}

/** A change at one site, and the statement's value that is watched. `known` is what a graft puts in. */
interface Change {
  at: number;
  trial: Trial;
  known?: Known;
  whole: number;
}

/** The first change with which its statement works out a value that the answer lacks, and that value. */
export async function firstToGive(run: Run, answer: Matching, changes: Change[]) {
  const { lacking } = answer;
  const tried = changes.slice(0, MOST_TRIED);
  if (tried.length === 0) return undefined;
  const { rows, valueOf } = await run.glance(tried.map(({ trial }) => trial));
  const couldBe = (index: number, known: Known) =>
    known !== tried[index].known &&
    sharedSize(answer.series[tried[index].whole], known) &&
    rows.every((row, k) => {
      if (!ranAt(known, row)) return true;
      for (let i = 0; i < known.size; i++)
        if (!isNear(valueOf(index, k, tried[index].whole, i), scalarAt(known, row, i))) return false;
      return true;
    });
  const hopeful = tried.filter((_, index) => lacking.some((known) => couldBe(index, known)));
  for (const { whole, at, trial, known } of hopeful.slice(0, MOST_FOLLOWED)) {
    const { series } = await run.values(trial, (it) => it === whole);
    const match = answer.matchOf(series[whole], whole);
    if (match && match !== known && lacking.includes(match)) return { at, trial, known: match };
  }
  return undefined;
}
