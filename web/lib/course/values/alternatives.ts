/**
 * An answer that is arranged unlike the solution has right values that the solution lacks. The exercise's other right
 * answers may have them, so the search is made again with their values added.
 */
import type { Fault } from './fault.ts';
import type { Known } from './key.ts';
import type { Opinion } from './locate.ts';
import type { Matching } from './matching.ts';
import { covers, equals, isConstant, stepBetween } from './series.ts';

/** Each costs another search. */
const MOST_TRIED = 2;

const unmatched = (answer: Matching) =>
  answer.live.filter((at) => !answer.matches.has(at) && !isConstant(answer.series[at]));

const sharedAt = ({ series }: Matching, sites: number[], values: Known[]) =>
  values.filter((it) => sites.some((at) => equals(series[at], it) && covers(it, series[at]))).length;

/** Those that share most values with the answer, the likest first. */
function nearest(answer: Matching, others: Known[][]): Known[][] {
  const sites = unmatched(answer);
  return others
    .map((values) => ({ values, shared: sharedAt(answer, sites, values) }))
    .sort((a, b) => b.shared - a.shared)
    .filter(({ shared }, rank) => rank === 0 || shared > 0)
    .slice(0, MOST_TRIED)
    .map(({ values }) => values);
}

/** A reason to set aside what a search finds with `more` values. */
export type Objection = (answer: Matching, fault: Fault, more: Known[]) => boolean;

/** A function whose result is exchanged for a nameless halfway value may only be used wrongly. */
const isFarFetched: Objection = (answer, { at, grafted }, more) =>
  answer.callOf(answer.ownerOf(at)!) !== undefined &&
  answer.isLastWrite(answer.valueOf(answer.ownerOf(at)!)!) &&
  grafted.some((it) => more.includes(it) && it.names.length === 0 && !isConstant(it));

/** A function of the learner's that gives an alternative's halfway value may itself be what stops short. */
const cutsOutCall: Objection = (answer, { at, kind }, more) =>
  !kind &&
  [...answer.cone(at)].some(
    (it) =>
      answer.bodies[it].length > 0 &&
      answer.ownerOf(it) === answer.ownerOf(at) &&
      more.some((known) => known === answer.matches.get(it)),
  );

/** A variable that holds an alternative's halfway value may itself be what lacks the next step. */
const stopsShort: Objection = (answer, { at, grafted }, more) =>
  answer.isRead(at) &&
  !grafted.some(isConstant) &&
  more.some((it) => it === answer.matches.get(at) && !it.isPlain);

/** A vector that an alternative leaves long may be normalised later, and only a mended answer would show that it is not. */
const mayComeLater: Objection = (answer, { at, mends, grafted }, more) =>
  !mends &&
  more.some((it) => it === answer.matches.get(at)) &&
  grafted.some((it) => stepBetween(answer.series[at], it) === 'normalize');

/** One of the solution's own variables is not wrong for lack of an alternative's next step. */
const isSolutions: Objection = (answer, { at }, more) => {
  const match = answer.matches.get(at);
  return (
    !!match &&
    answer.isWhole(at) &&
    match.names.length > 0 &&
    !more.includes(match) &&
    !answer.isMisnamed(at, match)
  );
};

/** `first` is by the solution alone. `examineWith` searches with one alternative's values as well. */
export async function reconsidered(
  first: Opinion | undefined,
  answer: Matching,
  others: () => Promise<Known[][]>,
  examineWith: (more: Known[], objections: Objection[]) => Promise<Opinion | 'set-aside' | undefined>,
): Promise<Opinion | undefined> {
  if (first?.line !== undefined) {
    // The blamed line may be right, if an alternative works out its value too.
    const sites = unmatched(answer).filter(
      (at) => answer.isWhole(at) && answer.sites[at].range.line === first.line,
    );
    const having = sites.length > 0 ? (await others()).filter((it) => sharedAt(answer, sites, it) > 0) : [];
    if (having.length === 0) return first;
    const second = await examineWith(nearest(answer, having)[0], [isFarFetched, stopsShort, mayComeLater]);
    // Only a change that mends the answer outweighs a right answer with the same value.
    if (second === 'set-aside') return first.isOnlyFault ? first : undefined;
    return second?.isOnlyFault || [undefined, first.line].includes(second?.line) ? second : undefined;
  }
  // With more values, more can be mended by chance: so one change must do it all, and no later than the fault has shown.
  const latest = first?.doubtful?.at(-1) ?? Infinity;
  let opinion = first;
  // More values cannot tell apart two changes that both mend it.
  if (first?.isContested) return first;
  for (const more of nearest(answer, await others())) {
    const second = await examineWith(more, [isFarFetched, cutsOutCall, isSolutions]);
    if (second === 'set-aside') continue;
    if (second?.isContested) return second;
    if (second?.line === undefined) opinion ??= second;
    else if (second.isOnlyFault && second.line <= latest) return second;
  }
  return opinion;
}
