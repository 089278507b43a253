/** The small changes to an answer's text that are tried, to find one that mends it. */
import type { Matching } from './matching.ts';
import { fitsStage, isFair, patch } from './repairs.ts';
import type { Patch, Term, Trial } from './run.ts';
import { isConstant, isFlag, isUniform, scalarAt, sharedSize } from './series.ts';

/** A small change to the text of a site. `drop` leaves an operation out, `edit` changes one, and `wrap` adds one. */
export interface Mutation {
  at: number;
  kind: 'drop' | 'edit' | 'wrap';
  trial: Trial;
}

/** Each way of exchanging two right arguments in a call of one of the answer's functions. */
export function swapsIn(answer: Matching, call: number): Mutation[] {
  const given = answer.operands[call].flatMap((at) =>
    answer.matches.has(at) ? { at, known: answer.matches.get(at)! } : [],
  );
  return given.flatMap((a, index) =>
    given
      .slice(index + 1)
      .filter((b) => a.known.size === b.known.size)
      .map((b): Mutation => ({
        at: call,
        kind: 'edit',
        trial: [patch(a.at, 'set', b.known), patch(b.at, 'set', a.known)],
      })),
  );
}

type Change = (site: number) => Patch;

const withSelf =
  (op: Patch['op'], term: Term): Change =>
  (site) =>
    patch(site, op, { site }, term);

/** Steps that are often forgotten. */
const STEPS: Change[] = [
  ...[-1, 2, 0.5, Math.PI, 1 / Math.PI].map((factor) => withSelf('multiply', factor)),
  ...[1, -1, 0.5, -0.5].map((term) => withSelf('add', term)),
  ...[2, 0.5].map((power) => withSelf('power', power)),
  withSelf('max', 0),
  withSelf('min', 1),
  (site) => patch(site, 'subtract', 1, { site }),
  (site) => patch(site, 'normalize', { site }),
];

const WRAPS = [...STEPS, withSelf('power', -1)];

export const ARITHMETIC = ['add', 'subtract', 'multiply', 'divide'] as const;
const AXES = [1, 2, 3, -1, -2, -3].map((axis) => ({ axis }));
const OWN_TERMS = 6;
const BINARY = [...ARITHMETIC, 'min', 'max', 'power'] as const;

/** The answer's own variables that the solution has no variable for, and that have a value by then. */
const ownTerms = (answer: Matching, at: number): { site: number }[] =>
  [...answer.sites.keys()]
    .filter((it) => it < at && answer.sites[it].stage === answer.sites[at].stage && answer.sites[it].size > 0)
    .filter((it) => answer.nameOf(it) !== undefined && !answer.matches.get(it)?.names.length)
    .map((site) => ({ site }));

/** Each choice of `count` different components, in each order. */
const choices = (of: number[], count: number): number[][] =>
  count === 0
    ? [[]]
    : of.flatMap((first) =>
        choices(
          of.filter((it) => it !== first),
          count - 1,
        ).map((rest) => [first, ...rest]),
      );

/** Other components of the same vector may have been meant. */
function swizzlesAt(answer: Matching, at: number): Change[] {
  const [{ kind, size }, operands] = [answer.sites[at], answer.operands[at]];
  const from = kind === 'access' && operands.length === 1 ? answer.sites[operands[0]] : undefined;
  if (!from || from.size > 4 || from.size !== from.shape?.rows || size > 2) return [];
  return choices([0, 1, 2, 3].slice(0, from.size), size).map(
    (swizzle) => (site) => patch(site, 'set', { site: answer.operands[site][0], swizzle }),
  );
}

/** `+=` or the like may have been meant for `=`. */
function buildingOn(answer: Matching, at: number): Change[] {
  const before = answer.overwrittenBy(at);
  if (before === undefined) return [];
  return ARITHMETIC.map((op) => (site) => patch(site, op, { site: before }, { site }));
}

/** `isShared` is whether the site's text runs in several places. If it `isBrief`, no other variables are tried. */
function editsAt(answer: Matching, at: number, isShared: boolean, isBrief: boolean): Change[] {
  const { kind, size, shape, name } = answer.sites[at];
  const operands = answer.operands[at];
  const operand = (site: number, index: number) => ({ site: answer.operands[site][index] });
  const changes: Change[] = [];
  if (
    shape?.scalar === 'bool' ||
    (kind === 'call' && isFlag(answer.series[at]) && answer.bodies[at].length === 0)
  )
    changes.push((site) => patch(site, 'subtract', 1, { site }));
  if (!answer.isRead(at) && kind !== 'constructor' && operands.length === 2)
    for (const op of BINARY)
      // `pow` is undefined below 0, where the patch's power has a value. That alone is no change to the text.
      for (const first of op === 'power' && name === 'pow' ? [1] : [0, 1])
        changes.push((site) => patch(site, op, operand(site, first), operand(site, 1 - first)));
  if ((kind === 'literal' || (answer.isFixed(at) && !isBrief)) && operands.length === 0) {
    const own = scalarAt(answer.series[at], 0);
    const known = answer.known.filter((it) => it.size === 1 && isConstant(it)).map((it) => scalarAt(it, 0));
    const numbers = [0, 1, -1, 2, 0.5, -own, 1 / own, own + 1, own - 1, ...known, ...known.map((x) => 1 / x)];
    for (const number of new Set(numbers.filter(Number.isFinite)))
      changes.push((site) => patch(site, 'set', number));
  }
  if (answer.isFixed(at) && size === 3 && !(isBrief && answer.isRead(at)))
    for (const axis of AXES) changes.push((site) => patch(site, 'set', axis));
  changes.push(...swizzlesAt(answer, at), ...buildingOn(answer, at));
  if (isBrief) return changes;
  const isSettled = answer.matches.has(at) || answer.isFixed(at) || isShared;
  if ((kind !== 'variable' && kind !== 'access') || !isSettled) return changes;
  // Another variable may have been meant: one of the solution's inputs, or one of the answer's own.
  const others: Term[] = [
    ...answer.varying
      .filter(
        (it) => it.size === size && fitsStage(answer, at, it) && isFlag(it) === isFlag(answer.series[at]),
      )
      .filter(isFair(answer, at))
      // No one value that is worked out can be meant in every call of a function.
      .filter((it) => !isShared || it.isPlain),
    ...ownTerms(answer, at).filter(({ site }) => answer.sites[site].size === size),
  ];
  return [
    ...changes,
    ...others.map(
      (term): Change =>
        (site) =>
          patch(site, 'set', term),
    ),
  ];
}

function wrapsAt(answer: Matching, at: number): Change[] {
  const { size, shape } = answer.sites[at];
  if (shape?.scalar === 'bool') return [];
  if (isUniform(answer.series[at], []) || (answer.hasRivals(at) && answer.isPlain(at))) return WRAPS;
  const terms = answer.varying.filter(
    (it) => (it.isPlain || it.names.length > 0) && (it.size === 1 || sharedSize(answer.series[at], it)),
  );
  const own = ownTerms(answer, at).filter(({ site }) => [1, size].includes(answer.sites[site].size));
  const fitting: Term[] =
    size > 4
      ? []
      : [
          ...terms.filter((it) => fitsStage(answer, at, it) && (answer.isWhole(at) || !isFlag(it))),
          ...own.slice(-OWN_TERMS),
        ];
  const opsFor = (term: Term) =>
    typeof term === 'object' && 'data' in term && isFlag(term) ? (['multiply'] as const) : ARITHMETIC;
  return [...WRAPS, ...fitting.flatMap((term) => opsFor(term).map((op) => withSelf(op, term)))];
}

/** To change a variable where it is read is to change it where it was written. */
export const unrepeated = (answer: Matching, all: Mutation[]): Mutation[] =>
  all.filter(({ at }) => !answer.isRead(at) || !all.some((it) => answer.inputs[at].includes(it.at)));

/** Two parts of those kinds: the edits that bring in no other variable, and the wraps that bring in none. */
const KIND_OF = { drop: 'drop', edit: 'edit', wrap: 'wrap', slip: 'edit', step: 'wrap' } as const;

/** A change to a function's text, or to a constant, is made wherever that is used. */
export function mutationsAt(answer: Matching, sites: number[], kinds: (keyof typeof KIND_OF)[]): Mutation[] {
  const isGlobal = (at: number) =>
    answer.sites[at].kind === 'variable' && answer.inputs[at].length === 0 && answer.isFixed(at);
  const seen = new Set<number>();
  return sites.flatMap((at) => {
    if (seen.has(at)) return [];
    const copies = isGlobal(at)
      ? answer.live.filter((it) => answer.sites[it].name === answer.sites[at].name && isGlobal(it))
      : answer.copiesOf(at);
    for (const it of copies) seen.add(it);
    const drops = answer.isRead(at) ? [] : [...answer.operands[at].keys()];
    const changes = {
      drop: () =>
        drops.map(
          (index): Change =>
            (site) =>
              patch(site, 'set', { site: answer.operands[site][index] }),
        ),
      edit: () => editsAt(answer, at, copies.length > 1, false),
      slip: () => editsAt(answer, at, copies.length > 1, true),
      step: () => (answer.sites[at].shape?.scalar === 'bool' || answer.isFixed(at) ? [] : STEPS),
      wrap: () => wrapsAt(answer, at),
    };
    return kinds.flatMap((kind) =>
      changes[kind]().map((change) => ({ at, kind: KIND_OF[kind], trial: copies.map(change) })),
    );
  });
}
