/** The solution's values that are tried in place of an answer's, to find one that mends it. */
import type { Known } from './key.ts';
import type { Matching } from './matching.ts';
import type { Patch, Trial } from './run.ts';
import { equals, isConstant, isFlag, sharedSize, similarity, stepBetween } from './series.ts';

/** One of the solution's values, put in place of a site's. */
export interface Graft {
  at: number;
  known: Known;
  trial: Trial;
}

export const patch = (site: number, op: Patch['op'], ...terms: Patch['terms']): Patch => ({
  site,
  op,
  terms,
});

export const settingTo = (at: number, known: Known): Graft => ({
  at,
  known,
  trial: [patch(at, 'set', known)],
});

/** A value from the fragment stage can stand at the vertices only if interpolation would keep it. */
export const fitsStage = (answer: Matching, at: number, known: Known): boolean =>
  answer.sites[at].stage === 'fragment' || known.stage === 'vertex' || known.isLinear;

/** Almost anything can be mended by putting the finished value where a plain one stood. That shows nothing. */
export function isFair(answer: Matching, at: number): (known: Known) => boolean {
  const own = answer.series[at];
  // A right variable is in doubt only for lack of a last step.
  if (answer.trusted.has(at))
    return (known) => ['clamp', 'normalize'].includes(stepBetween(own, known) ?? '');
  const isSettled = answer.isFixed(at) || (answer.matches.has(at) && answer.isPlain(at));
  const wantsPlain = answer.hasRivals(at)
    ? isSettled
    : answer.isFixed(at) && !answer.isWhole(at) && answer.isRead(at);
  if (wantsPlain) return (known) => known.isPlain || isConstant(known) || !!stepBetween(own, known);
  const kin = answer.matches.has(at) || answer.isFixed(at) ? undefined : answer.kinOf(at);
  if (kin && kin.names.length > 0 && !kin.isPlain)
    return (known) => known === kin || answer.isNamed(at, known);
  return () => true;
}

function graftsAt(answer: Matching, at: number): Graft[] {
  const own = answer.series[at];
  const isTest = answer.sites[at].shape?.scalar === 'bool';
  const isOwnFlag = isFlag(own);
  return answer.known
    .filter((known) => sharedSize(own, known) && fitsStage(answer, at, known) && !equals(own, known))
    .filter((known) => !(known.isMerged && answer.hasRivals(at)))
    .filter(isFair(answer, at))
    .flatMap((known) => {
      const plain = settingTo(at, known);
      if (!isFlag(known)) return isTest ? [] : plain;
      if (isOwnFlag) return [plain, { at, known, trial: [patch(at, 'subtract', 1, known)] }];
      return isConstant(known) || answer.isNamed(at, known) ? plain : [];
    });
}

/** Each of the solution's values, at each site that could hold the fault. */
export const graftsFor = (answer: Matching): Graft[] =>
  answer.live
    .filter((at) => answer.ownerOf(at) === answer.statementOf(at))
    .filter((at) => !answer.cleared.has(at) || answer.trusted.has(at))
    .flatMap((at) => graftsAt(answer, at));

const LEAST_SIMILARITY = 0.4;
/** Grafts are shared out among the sites. */
const MOST_LIKELY = 40;

/** For each of the sites, the grafts that it was most likely meant to be. */
export function likeliest(answer: Matching, grafts: Graft[], sites: number[]): Graft[] {
  return sites.flatMap((at) => {
    const own = answer.series[at];
    // A value of the other stage, such as the clip position, was hardly meant if it is nothing like this one.
    const isInReach = ({ known }: Graft) =>
      known.stage === own.stage || similarity(own, known) > LEAST_SIMILARITY;
    const all = grafts.filter((graft) => graft.at === at && !isConstant(graft.known) && isInReach(graft));
    // One colour may have been chosen for another, which it is nothing like.
    if (answer.hasRivals(at) && answer.isPlain(at))
      return all.filter(({ known }) => known.isPlain && known.names.length > 0);
    const scored = all.map((graft) => {
      const bonus = Number(answer.isNamed(at, graft.known)) + Number(!!stepBetween(own, graft.known));
      return { graft, score: similarity(own, graft.known) + bonus - Number(graft.known.isPlain) / 4 };
    });
    return scored
      .filter(({ score, graft }) => score > LEAST_SIMILARITY || graft.known.names.length > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, Math.max(2, MOST_LIKELY / sites.length))
      .map(({ graft }) => graft);
  });
}

/** Each way of choosing so many of the grafts, at different sites. */
export function combinations(grafts: Graft[], count: number): Graft[][] {
  if (count === 0) return [[]];
  return grafts.flatMap((first, index) => {
    const later = grafts.slice(index + 1).filter(({ at }) => at !== first.at);
    return combinations(later, count - 1).map((rest) => [first, ...rest]);
  });
}
