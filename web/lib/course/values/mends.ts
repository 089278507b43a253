/** The small changes to an answer that mend it by themselves, wherever they are. */
import type { Matching } from './matching.ts';
import { ARITHMETIC, mutationsAt, swapsIn, type Mutation } from './mutations.ts';
import { patch } from './repairs.ts';
import type { Run, Term } from './run.ts';
import { equals, sharedSize, type Series } from './series.ts';

/**
 * What a change does. A `slip` changes or drops one operator, number, component or variable, and a `swap` exchanges the
 * values of two variables. The rest add something: a `step` such as a clamp, a `term` that the learner has at hand, or a
 * `formula` that would have to be written out.
 */
export type Size = 'slip' | 'swap' | 'step' | 'term' | 'formula';

export interface Mend extends Mutation {
  size: Size;
}

/** Of the variables that come before a site, only the latest are tried there. */
const MOST_VARIABLES = 24;

type IsWorth = (size: Size, at: number, undoes?: boolean) => boolean;

export const isUndoing = (op: string): boolean => op === 'subtract' || op === 'divide';

const sized = (size: Size, mutations: Mutation[]): Mend[] => mutations.map((it) => ({ ...it, size }));

export class Mends {
  /** The learner's sites that reach the picture other than through a variable with the solution's name and value. */
  readonly sites: number[];
  /** The values that are written to variables. */
  readonly #writes: number[];
  /** The learner's own nameless numbers, such as `f.x` or `1.0 - alpha`. */
  readonly #numbers: number[] = [];
  readonly #swappable: number[];
  readonly #run: Run;

  constructor(
    run: Run,
    private readonly answer: Matching,
    private readonly isRight: boolean[],
  ) {
    const { sites, series } = answer;
    this.sites = answer.live.filter((at) => answer.isOpen(at) && !answer.settled.has(at));
    this.#writes = [...sites.keys()].filter((at) => answer.nameOf(at) && sites[at].size > 0);
    const once = this.sites.filter((at) => !run.repeating.has(at));
    for (const at of once.filter((it) => sites[it].size === 1 && !answer.nameOf(it) && !answer.isFixed(it)))
      if (
        this.#numbers.length < MOST_VARIABLES &&
        !this.#numbers.some((it) => equals(series[it], series[at]))
      )
        this.#numbers.push(at);
    this.#swappable = once.filter(answer.nameOf).slice(0, MOST_VARIABLES);
    const own = new Set([...this.#numbers, ...this.#swappable].map((at) => series[at]));
    this.#run = run.withTable([...answer.known, ...own]);
  }

  /** Of the sizes that are worth trying at each site. */
  at(sites: number[], isWorth: IsWorth): Promise<Mend[]> {
    const { answer } = this;
    const worth = (size: Size) => sites.filter((at) => isWorth(size, at));
    const firsts = (size: Size) =>
      worth(size).filter((at) => answer.copiesOf(at)[0] === at && answer.sites[at].size <= 4);
    const changes = [
      ...sized('slip', mutationsAt(answer, worth('slip'), ['drop', 'slip'])),
      ...worth('slip').flatMap((at) => sized('slip', swapsIn(answer, at))),
      ...firsts('slip').flatMap((at) => this.#otherReads(at)),
      ...firsts('swap').flatMap((at) => this.#swaps(at)),
      ...sized('step', mutationsAt(answer, worth('step'), ['step'])),
      ...firsts('term').flatMap((at) => this.#terms(at, isWorth)),
    ];
    return this.#run.mending(changes, this.isRight);
  }

  #variablesBefore(at: number): number[] {
    const { answer } = this;
    const writes = this.#writes.filter((it) => it < at && answer.sites[it].stage === answer.sites[at].stage);
    return [...new Map(writes.map((it) => [answer.nameOf(it), it])).values()].slice(-MOST_VARIABLES);
  }

  /** A variable as each copy of a site sees it: a function has its own in each call. */
  #seenFrom(at: number, variable: number): (copy: number) => Term {
    const copies = this.answer.copiesOf(variable);
    return (copy) => ({ site: copies.includes(variable + copy - at) ? variable + copy - at : variable });
  }

  #fits = (at: number, { stage }: Series) => this.answer.sites[at].stage === 'fragment' || stage === 'vertex';

  #otherReads(at: number): Mend[] {
    const { answer } = this;
    if (!answer.isRead(at)) return [];
    const own = answer.series[at];
    const terms = [
      ...this.#variablesBefore(at)
        .filter((it) => answer.sites[it].size === own.size && !equals(answer.series[it], own))
        .map((it) => this.#seenFrom(at, it)),
      ...answer.varying
        .filter((it) => it.isPlain && this.#fits(at, it) && sharedSize(own, it))
        .map((it) => () => it),
    ];
    return terms.map((term) => {
      const trial = answer.copiesOf(at).map((copy) => patch(copy, 'set', term(copy)));
      return { at, kind: 'edit', size: 'slip', trial };
    });
  }

  #swaps(at: number): Mend[] {
    const { answer } = this;
    const { series } = answer;
    const ones = answer.copiesOf(at);
    const isFree = (copies: number[]) => copies.every((it) => this.#swappable.includes(it));
    if (!isFree(ones)) return [];
    return this.#swappable
      .filter((it) => it > at && answer.nameOf(it) !== answer.nameOf(at) && !answer.cone(it).has(at))
      .filter((it) => series[it].size === series[at].size && series[it].stage === series[at].stage)
      .filter((it) => answer.copiesOf(it)[0] === it)
      .map(answer.copiesOf)
      .filter((others) => others.length === ones.length && isFree(others))
      .map((others) => {
        const trial = ones.flatMap((one, index) => [
          patch(one, 'set', series[others[index]]),
          patch(others[index], 'set', series[one]),
        ]);
        return { at, kind: 'edit', size: 'swap', trial };
      });
  }

  #terms(at: number, isWorth: IsWorth): Mend[] {
    const { answer } = this;
    const { kind, shape } = answer.sites[at];
    if (shape?.scalar === 'bool' || (answer.isRead(at) && !answer.isWhole(at) && kind !== 'literal'))
      return [];
    const fits = (it: Series) => this.#fits(at, it) && (it.size === 1 || sharedSize(answer.series[at], it));
    const adding = (size: Size, term: (copy: number) => Term): Mend[] =>
      size === 'formula' && !answer.isWhole(at)
        ? []
        : ARITHMETIC.filter((op) => isWorth(size, at, isUndoing(op))).map((op) => {
            const trial = answer.copiesOf(at).map((site) => patch(site, op, { site }, term(site)));
            return { at, kind: 'wrap', size, trial };
          });
    return [
      ...this.#variablesBefore(at)
        .filter((it) => fits(answer.series[it]))
        .flatMap((it) => adding('term', this.#seenFrom(at, it))),
      ...answer.varying.filter(fits).flatMap((it) => adding(it.isPlain ? 'term' : 'formula', () => it)),
      ...this.#numbers
        .filter((it) => it !== at && fits(answer.series[it]) && !answer.cone(it).has(at))
        .flatMap((it) => adding(answer.isRead(it) ? 'term' : 'formula', () => answer.series[it])),
    ];
  }
}
