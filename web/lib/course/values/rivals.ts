/**
 * A change that mends an answer may only make up for a fault elsewhere. Before a statement is blamed for it, this looks
 * for other statements that account for the answer as well, or better.
 */
import { Account } from './account.ts';
import type { Fault } from './fault.ts';
import type { Matching } from './matching.ts';
import type { Mutation } from './mutations.ts';
import { Proof } from './proof.ts';
import type { Graft } from './repairs.ts';
import type { Run } from './run.ts';
import { equals } from './series.ts';
import { Substitutes } from './substitutes.ts';

export interface Rivals {
  /** The statements that could hold the fault too. */
  statements: number[];
  /** A change to one of them that is plainly the better account. */
  better?: Mutation;
  /** The later statement whose step the change only undoes. */
  undone?: number;
  /** Whether some change to the text of the blamed statement mends the answer. */
  hasOwn?: boolean;
  /** Where a graft is challenged, such a change to only an operator, a number or a component. */
  slip?: Mutation;
}

export class Challenge extends Account {
  /** `cures` are those of the search's grafts that mend the answer by themselves. */
  static async of(
    run: Run,
    answer: Matching,
    isRight: boolean[],
    fault: Fault,
    grafts: Graft[],
    cures: Graft[],
  ): Promise<Rivals> {
    const values = await run.after(fault.trial);
    const edited = await new Substitutes(run, answer, isRight, fault, values).find(grafts);
    if (edited.better) return edited;
    const challenge = new Challenge(run, answer, isRight, fault, values);
    const proof = new Proof(run, answer, isRight, fault, values);
    const { hasOwn, slip, isSlip } = edited;
    const [before, after] = challenge.#undone();
    const statements = [
      hasOwn ? [] : proof.unshownInputs(),
      proof.unshownFault(isSlip, cures),
      proof.idle(isSlip),
      challenge.#overwriters(),
      challenge.#callee(),
      challenge.#measurers(),
      challenge.#users(),
      before,
      after,
    ]
      .flat()
      .map((at) => answer.ownerOf(at)!);
    const isOther = (it: number) => !answer.isGiven(it) && !challenge.isHere(it);
    return {
      statements: [...new Set([...edited.statements, ...statements])].filter(isOther),
      undone: after.length === 1 ? answer.ownerOf(after[0]) : undefined,
      hasOwn,
      slip,
    };
  }

  /** A statement that throws away work which was done on its variable may have been meant to build on it. */
  #overwriters(): number[] {
    const { answer, fault } = this;
    return [...answer.cone(fault.at), ...(this.isMeant ? [] : this.later)].filter(
      (at) => answer.isOpen(at) && answer.wastes(at),
    );
  }

  /** A vector need not be normalised if its length is taken later, to divide by. */
  #measurers(): number[] {
    const { answer } = this;
    const measures = (at: number) =>
      answer.sites[at].name === 'length' &&
      answer.sites[at].kind === 'call' &&
      answer.operands[at].some((it) => equals(answer.series[it], answer.series[this.fault.at]));
    const last = this.step === 'normalize' ? this.later.findLast(measures) : undefined;
    return last === undefined ? [] : this.later.filter((at) => at <= last);
  }

  /** A function may give the wrong one of the solution's values, through a fault anywhere inside it. */
  #callee(): number[] {
    const { answer, fault } = this;
    const isCut = (at: number) => !fault.kind && answer.cone(fault.at).has(at) && !answer.trusted.has(at);
    const calls = answer
      .sitesOf(this.owner)
      .filter((at) => answer.isOwnCall(at) && (at === fault.at || isCut(at)));
    const isInside = (at: number) => calls.some((call) => answer.bodies[call].includes(answer.ownerOf(at)!));
    return [...answer.cone(fault.at)].filter(
      (at) => isInside(at) && answer.isWhole(at) && !(answer.trusted.has(at) && answer.nameOf(at)),
    );
  }

  /** A value that the solution has too, if only in a branch, may be right and tested wrongly. */
  #users(): number[] {
    const { answer } = this;
    if (this.isBranchValue) return this.later.filter((at) => !answer.isRead(at));
    const isWorkedOut = answer.matches.get(this.whole)?.isPlain === false && !this.isMeant;
    const isWrongTest = (at: number) =>
      answer.sites[at].shape?.scalar === 'bool' &&
      (answer.isWhole(at) || !answer.isRead(at)) &&
      !answer.matches.has(at) &&
      !answer.matchOf(this.after[at], at);
    return isWorkedOut ? this.later.filter(isWrongTest) : [];
  }

  /** A step that is added may only undo a wrong one: before it, in a variable that it reads, or after it. */
  #undone(): [before: number[], after: number[]] {
    const { answer, fault } = this;
    if (fault.kind !== 'wrap') return [[], []];
    const [{ op, terms }] = fault.trial;
    if (typeof terms[1] !== 'object') return [[], []];
    const term = 'site' in terms[1] ? answer.series[terms[1].site] : terms[1];
    const hasTerm = (at: number) =>
      'data' in term && answer.operands[at].some((it) => equals(answer.series[it], term));
    // To multiply again is no undoing: that is how a power is built up.
    const isSame = (at: number) => op === 'multiply' && answer.sites[at].operator?.startsWith('*');
    const before = [...answer.regionOf(fault.at)].filter((at) => hasTerm(at) && !isSame(at));
    const isInverse = op === 'divide' || op === 'subtract';
    return [before, isInverse && !this.wanted ? this.later.filter(hasTerm) : []];
  }
}
