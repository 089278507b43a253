/** Faults in which a right value is worked out, and is lost on its way to the picture. */
import { faultAt, type Fault } from './fault.ts';
import type { Matching } from './matching.ts';
import { patch, type Graft } from './repairs.ts';
import type { Run } from './run.ts';
import { covers, equals, isConstant, stepBetween } from './series.ts';

const functionOf = (answer: Matching, at: number) => answer.sites[answer.statementOf(at)!].function;

export function cutShort(answer: Matching, end: number): Fault | undefined {
  const isCut = (at: number) => {
    const { shape } = answer.sites[answer.statementOf(at)!];
    if (!answer.matches.has(at) || !answer.nameOf(at) || answer.isPlain(at)) return false;
    const losesFraction = shape?.scalar === 'int' && !answer.series[at].data.every(Number.isInteger);
    return losesFraction || (shape?.rows === 1 && answer.sites[at].size > 1);
  };
  const at = answer.live.find((it) => isCut(it) && answer.isOpen(it) && answer.cone(end).has(it));
  return at === undefined
    ? undefined
    : { at, trial: [], mends: false, suspects: [], grafted: [], isCut: true };
}

/** The wanted value may be worked out, and then go nowhere: it is not assigned, or goes to an inner variable. */
export function thrownAway(answer: Matching, cure: Graft): Fault | undefined {
  const name = answer.nameOf(cure.at);
  const isLost = (at: number) =>
    answer.isWhole(at) &&
    !answer.live.includes(at) &&
    (answer.sites[answer.statementOf(at)!].kind === 'expression' ||
      (name !== undefined && answer.nameOf(at) === name)) &&
    answer.isOpen(at) &&
    !isConstant(cure.known) &&
    equals(answer.series[at], cure.known);
  const lostAt = [...answer.sites.keys()].find(
    (at) => at > cure.at && answer.sites[at].size > 0 && isLost(at),
  );
  if (lostAt !== undefined) return { ...faultAt(cure), lostAt };
  // An inner variable of the same name may have been meant to change it, though its value is wrong too.
  const isInner = (at: number) =>
    answer.nameOf(at) === name &&
    answer.isOpen(at) &&
    functionOf(answer, at) === functionOf(answer, cure.at) &&
    !answer.live.includes(at) &&
    answer.sites[answer.statementOf(at)!].kind === 'declaration';
  const inner = [...answer.sites.keys()].filter((at) => name !== undefined && at > cure.at && isInner(at));
  if (inner.length === 0) return undefined;
  // A number that nothing goes on to change was only a first value.
  if (answer.isFixed(cure.at)) return { ...faultAt(cure), hiddenAt: inner[0] };
  return { ...faultAt(cure), suspects: inner.map((at) => answer.ownerOf(at)!) };
}

/** The values and tests that the learner works out, and that the outputs do not depend on. */
export const unusedIn = (answer: Matching): number[] =>
  [...answer.sites.keys()].filter(
    (at) =>
      !answer.cone(answer.output).has(at) &&
      answer.sites[at].size > 0 &&
      answer.isWhole(at) &&
      answer.isOpen(at) &&
      !answer.isRead(at) &&
      // A test may be stuck only because the texture that it reads is left out, as unused.
      !(answer.sites[at].shape?.scalar === 'bool' ? answer.isFixed(at) : isConstant(answer.series[at])),
  );

/** A step's result may lie unused, while later statements go on reading the variable that went into it. */
export async function passedOver(run: Run, answer: Matching, isRight: boolean[]): Promise<Fault | undefined> {
  const { sites, series } = answer;
  const isLocal = (at: number) => sites[at].kind === 'variable' && answer.inputs[at].length > 0;
  const attempts = unusedIn(answer)
    .filter(answer.nameOf)
    .flatMap((unused) => {
      const sources = [...answer.cone(unused)].filter(
        (at) => isLocal(at) && sites[at].size === sites[unused].size,
      );
      const isStale = (at: number) =>
        at > unused &&
        isLocal(at) &&
        sites[at].stage === sites[unused].stage &&
        functionOf(answer, at) === functionOf(answer, unused) &&
        covers(series[unused], series[at]);
      return [...new Set(sources.map((at) => sites[at].name))]
        .filter((name) => name !== answer.nameOf(unused))
        .map((name) => answer.live.filter((at) => sites[at].name === name && isStale(at)))
        .filter((reads) => reads.length > 0)
        .map((reads) => ({ unused, reads, trial: reads.map((at) => patch(at, 'set', { site: unused })) }));
    });
  const together = { reads: attempts.flatMap((it) => it.reads), trial: attempts.flatMap((it) => it.trial) };
  if (attempts.length > 1) attempts.push({ ...attempts[0], ...together });
  const found = (await run.mending(attempts, isRight)).at(0);
  if (!found) return undefined;
  const { unused, reads, trial } = found;
  const at = reads.at(-1)!;
  const readers = reads.map((it) => answer.ownerOf(it)!);
  const isSure = answer.isOpen(at) && readers.every((it) => answer.isSameLine(it, readers[0]));
  const suspects = isSure ? [] : [answer.ownerOf(unused)!, ...readers];
  return { at, trial, kind: 'edit', mends: true, suspects, grafted: [] };
}

/** A variable may be written again while later statements still need its earlier value, as in a swap with no temporary. */
export async function overwrittenTooSoon(
  run: Run,
  answer: Matching,
  isRight: boolean[],
): Promise<Fault | undefined> {
  const { sites, live } = answer;
  const isRewrite = (at: number) =>
    answer.nameOf(at) &&
    answer.isOpen(at) &&
    sites[answer.statementOf(at)!].kind !== 'declaration' &&
    !run.repeating.has(at);
  const attempts = live.filter(isRewrite).flatMap((at) => {
    const name = answer.nameOf(at);
    const before = [...sites.keys()].findLast((it) => it < at && answer.nameOf(it) === name);
    if (before === undefined || sites[before].size !== sites[at].size || answer.isFixed(before)) return [];
    // If the earlier value was put aside, the fault is not to read it there.
    const isKept = (it: number) =>
      it < at && answer.nameOf(it) && answer.isRead(it) && answer.inputs[it].includes(before);
    if ([...sites.keys()].some(isKept)) return [];
    const reads = live.filter((it) => sites[it].kind === 'variable' && answer.inputs[it].includes(at));
    const readers = (some: number[]) => new Set(some.map((it) => answer.ownerOf(it)!));
    // One reader of the learner's own could as well be the fault, unless it is the other half of a swap.
    const isSwap = (it: number) => answer.isRead(at) && answer.nameOf(it) === sites[at].name;
    const rests = reads.map((_, first) => reads.slice(first)).slice(1);
    return [
      ...reads.filter(isSwap).map((it) => [it]),
      ...rests.filter((rest) => readers(rest).size > 1 || !rest.some((it) => answer.isOpen(it))),
    ].map((stale) => ({ at, trial: stale.map((it) => patch(it, 'set', { site: before })) }));
  });
  const found = (await run.mending(attempts, isRight)).at(0);
  return found && { ...found, mends: true, suspects: [], grafted: [], isTooSoon: true };
}

/** The values of unread variables that are declared with the name of one that the statements write, and so hide it. */
function redeclared(answer: Matching, statements: number[]): number[] {
  const { sites } = answer;
  return [...sites.keys()].filter((at) => {
    const name = answer.nameOf(at);
    if (name === undefined || !answer.isOpen(at) || answer.cone(answer.output).has(at)) return false;
    const own = sites[answer.statementOf(at)!];
    const isHidden = (it: number) =>
      it < at &&
      sites[it].name === name &&
      sites[it].function === own.function &&
      sites[it].stage === own.stage;
    return own.kind === 'declaration' && statements.some(isHidden);
  });
}

/** Work that goes nowhere may be the very step that an earlier statement seems to lack. */
export function besideUnused(answer: Matching, fault: Fault): Fault | undefined {
  const { sites, series } = answer;
  const ownerOf = (at: number) => answer.ownerOf(at)!;
  const unused = unusedIn(answer).filter(
    (at) => sites[at].stage === sites[fault.at].stage && !answer.isSameLine(ownerOf(at), ownerOf(fault.at)),
  );
  // A spare variable is common, and harmless. A test or an assignment was meant to do something.
  const isDeed = (at: number) =>
    sites[at].shape?.scalar === 'bool' || sites[ownerOf(at)].kind !== 'declaration';
  if (fault.suspects.length > 0) {
    const others = [...unused.filter(isDeed), ...redeclared(answer, fault.suspects)];
    return { ...fault, suspects: [...fault.suspects, ...others.map(ownerOf)] };
  }
  const isRight = (at: number) => [...fault.grafted, ...answer.lacking].some((it) => equals(series[at], it));
  const isSlip =
    fault.kind === 'edit' || fault.grafted.some((it) => stepBetween(series[fault.at], it) === 'negate');
  const isStep = (at: number) =>
    answer.cone(at).has(fault.at)
      ? isRight(at) || !isSlip
      : fault.mends && !isSlip && (isRight(at) || isDeed(at));
  // As in a function that changes only its own copy of an argument.
  const isLostEarlier = (at: number) =>
    sites[ownerOf(at)].kind === 'assignment' && fault.grafted.some((it) => equals(series[at], it));
  return unused.some((at) => (at > fault.at ? isStep(at) : isLostEarlier(at))) ? undefined : fault;
}
