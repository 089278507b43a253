/**
 * A change that mends an answer may only make up for a fault elsewhere. Before a statement is blamed for it, this looks
 * for other statements that account for the answer as well, or better.
 */
import { Account } from './account.ts';
import type { Fault } from './fault.ts';
import type { Matching } from './matching.ts';
import type { Mutation } from './mutations.ts';
import type { Graft } from './repairs.ts';
import type { Run } from './run.ts';
import { equals, isConstant, isFlag, rowsRun, valueAt, type Series } from './series.ts';
import { Substitutes } from './substitutes.ts';

export interface Rivals {
  /** The statements that could hold the fault too. */
  statements: number[];
  /** A change to one of them that is plainly the better account. */
  better?: Mutation;
  /** The later statement whose step the change only undoes. */
  undone?: number;
}

export class Challenge extends Account {
  static async of(
    run: Run,
    answer: Matching,
    isRight: boolean[],
    fault: Fault,
    grafts: Graft[],
  ): Promise<Rivals> {
    const values = await run.after(fault.trial);
    const challenge = new Challenge(run, answer, isRight, fault, values);
    const edited = await new Substitutes(run, answer, isRight, fault, values).find(grafts);
    if (edited.better) return edited;
    const [before, after] = challenge.#undone();
    const statements = [
      challenge.#stuck(),
      challenge.#neverEntered(),
      challenge.#overwriters(),
      challenge.#switchedOff(),
      challenge.#flattened(),
      challenge.#callee(),
      challenge.#twins(),
      challenge.#carriers(),
      challenge.#measurers(),
      challenge.#leftIdle(),
      challenge.#users(),
      challenge.#builders(),
      before,
      after,
    ]
      .flat()
      .map((at) => answer.ownerOf(at)!);
    const isOther = (it: number) => !answer.isGiven(it) && !challenge.isHere(it);
    return {
      statements: [...new Set([...edited.statements, ...statements])].filter(isOther),
      undone: after.length === 1 ? answer.ownerOf(after[0]) : undefined,
    };
  }

  #isStuck = (test: Series) =>
    isFlag(test) && isConstant(test) && rowsRun(test).length === this.isRight.length;

  /** A test that comes out the same everywhere does nothing, and a change elsewhere may be doing its work. */
  #stuck(): number[] {
    const { answer } = this;
    const isStuck = (at: number) =>
      answer.isOpen(at) &&
      !answer.isRead(at) &&
      !this.run.repeating.has(at) &&
      [answer.series[at], this.after[at]].every(this.#isStuck);
    const inside = answer.matches.has(this.fault.at)
      ? [...answer.cone(this.whole)].filter((at) => !answer.isFixed(at))
      : [];
    // One further on may be what fails to finish a value that is right so far.
    const isLater = (at: number) =>
      at > this.whole && !answer.isFixed(at) && !answer.cone(at).has(this.whole);
    const further = this.isMeant || this.fault.kind ? [] : answer.live.filter(isLater);
    return [...inside, ...further].filter(isStuck).flatMap((at) => [...answer.regionOf(at)]);
  }

  /** No input can change a test that is made of constants. If it fails at once, the work that it guards is never done. */
  #neverEntered(): number[] {
    const { answer, run } = this;
    return answer.live.filter(
      (at) =>
        answer.isOpen(at) &&
        answer.isWhole(at) &&
        answer.sites[answer.statementOf(at)!].kind === 'condition' &&
        answer.isFixed(at) &&
        !run.repeating.has(at) &&
        this.#isStuck(this.after[at]),
    );
  }

  /** A statement that throws away work which was done on its variable may have been meant to build on it. */
  #overwriters(): number[] {
    const { answer, fault } = this;
    return [...answer.cone(fault.at), ...(this.isMeant ? [] : this.later)].filter(
      (at) => answer.isOpen(at) && answer.wastes(at),
    );
  }

  /** No graft fits an array, a structure or a loop's turn, so a value that one hands on may be the wrong right one. */
  #carriers(): number[] {
    const { answer, run, fault } = this;
    const isCarrier = (at: number) =>
      run.repeating.has(at)
        ? !!answer.nameOf(at)
        : answer.sites[at].kind === 'constructor' &&
          answer.sites[at].size > 4 &&
          answer.operands[at].length > 1;
    const isOwn = (at: number) => at === fault.at || answer.ownerOf(at) === this.owner;
    if (fault.kind === 'drop' || run.repeating.has(fault.at)) return [];
    const sources = [fault.at, ...answer.cone(fault.at)].filter(isOwn).flatMap((at) => answer.inputs[at]);
    return [...sources, ...sources.filter(answer.isRead).flatMap((at) => answer.inputs[at])].filter(
      (at) => answer.isOpen(at) && isCarrier(at) && !answer.trusted.has(at),
    );
  }

  /** A value that is right so far may be given the work of a later statement, which then has nothing left to do. */
  #leftIdle(): number[] {
    const { answer, after, fault } = this;
    if (fault.kind || fault.at !== this.whole || this.isMeant || answer.isPlain(fault.at)) return [];
    const isIdle = (at: number) =>
      !answer.isRead(at) &&
      answer.nameOf(at) === answer.nameOf(fault.at) &&
      equals(after[at], after[fault.at]);
    return answer.nameOf(fault.at) ? this.later.filter(isIdle) : [];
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

  /** A change that makes a value 0, or any test go one way, switches other statements off. Those may be the wrong ones. */
  #switchedOff(): number[] {
    const { answer, after } = this;
    const now = after[this.whole];
    if (answer.isRead(this.whole) || this.run.repeating.has(this.whole)) return [];
    const unrun = answer.live.filter((at) => rowsRun(after[at]).length === 0);
    if (!isConstant(now)) return unrun.filter((at) => answer.isOpen(at));
    const value = valueAt(now, rowsRun(now)[0]);
    if (value.some(Boolean) && !isFlag(now)) return [];
    const isZero = value[0] === 0 && answer.sites[this.whole].shape?.scalar !== 'bool';
    return [...unrun, ...(isZero ? this.later.filter((at) => answer.inputs[at].includes(this.whole)) : [])];
  }

  /** So does a graft that makes one component of a vector the same everywhere, such as an opacity of 1. */
  #flattened(): number[] {
    const { answer, after, fault } = this;
    const { size } = answer.sites[this.whole];
    if (fault.kind || this.isMeant || size < 2 || isConstant(after[this.whole])) return [];
    const isComponent = (at: number) =>
      answer.sites[at].size === 1 &&
      answer.isRead(at) &&
      answer.inputs[at].some((it) => answer.sites[it].size === size);
    return this.later.filter(
      (at) => isComponent(at) && !isConstant(answer.series[at]) && isConstant(after[at]),
    );
  }

  /** Of two variables that it reads and that work out the same right value, one was likely meant to differ. */
  #twins(): number[] {
    const { answer } = this;
    const reads = answer.live.filter((at) => answer.isRead(at) && answer.ownerOf(at) === this.owner);
    const variables = reads.flatMap((at) => answer.inputs[at]);
    return variables.filter((at) => answer.isTwin(at, variables));
  }

  /** A function may give the wrong one of the solution's values, through a fault anywhere inside it. */
  #callee(): number[] {
    const { answer, fault } = this;
    if (!answer.isOwnCall(fault.at)) return [];
    const isInside = (at: number) => answer.bodies[fault.at].includes(answer.ownerOf(at)!);
    return [...answer.cone(fault.at)].filter(
      (at) => isInside(at) && answer.isWhole(at) && !(answer.trusted.has(at) && answer.nameOf(at)),
    );
  }

  /** A test, or a branch's value, that the solution has too may be right, and used wrongly. */
  #users(): number[] {
    const { answer } = this;
    const isTest =
      answer.matches.has(this.whole) &&
      isFlag(answer.series[this.whole]) &&
      answer.sites[this.whole].shape?.scalar !== 'bool' &&
      !this.isMeant;
    if (this.isBranchValue) return this.later.filter((at) => !answer.isRead(at));
    if (isTest) return this.later.slice(0, 1);
    const isWorkedOut = answer.matches.get(this.whole)?.isPlain === false && !this.isMeant;
    const isWrongTest = (at: number) =>
      answer.sites[at].shape?.scalar === 'bool' &&
      (answer.isWhole(at) || !answer.isRead(at)) &&
      !answer.matches.has(at) &&
      (this.#isStuck(answer.series[at]) || !answer.matchOf(this.after[at], at));
    return isWorkedOut ? this.later.filter(isWrongTest) : [];
  }

  /** A copy of a right value, or a variable's first value, can be given the work that later statements fail to do on it. */
  #builders(): number[] {
    const { answer, fault, whole, wanted } = this;
    const isWork = !wanted || (!wanted.isPlain && !this.isAtHand);
    if (fault.kind === 'drop' || fault.kind === 'edit' || this.isMeant || !isWork) return [];
    if (!answer.nameOf(whole) || isConstant(this.after[whole])) return [];
    const users = this.later.filter((at) => answer.inputs[at].includes(whole));
    if (answer.matches.has(whole) && answer.isRead(whole) && !answer.hasRivals(whole)) return users;
    const isStart = answer.matches.has(whole) || answer.isFixed(whole);
    return isStart ? this.later.filter((at) => answer.nameOf(at) === answer.nameOf(whole)) : [];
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
