/** One account of what is wrong with an answer: a change to one statement, and all that follows from it. */
import type { Fault } from './fault.ts';
import type { Known } from './key.ts';
import type { Matching } from './matching.ts';
import type { Run } from './run.ts';
import { equals, isConstant, isFlag, stepBetween, type Series } from './series.ts';

export class Account {
  /** The statement that is changed, and its value. */
  protected readonly owner: number;
  protected readonly whole: number;
  /** The learner's sites that the statement's value goes on to. */
  protected readonly later: number[];

  constructor(
    protected readonly run: Run,
    protected readonly answer: Matching,
    protected readonly isRight: boolean[],
    protected readonly fault: Fault,
    /** Each site's values once the change is made. */
    protected readonly after: Series[],
  ) {
    this.owner = answer.ownerOf(fault.at)!;
    this.whole = answer.wholeOf(fault.at);
    this.later = answer.live.filter(
      (it) => answer.cone(it).has(fault.at) && answer.isOpen(it) && answer.ownerOf(it) !== this.owner,
    );
  }

  protected isHere = (statement: number): boolean => this.answer.isSameLine(statement, this.owner);

  /** Those of the sites that the learner wrote on other lines. */
  elsewhere = (sites: number[]): number[] =>
    sites.filter((at) => this.answer.isOpen(at) && !this.isHere(this.answer.ownerOf(at)!));

  /** The solution's value that the statement has after the change. */
  protected get wanted(): Known | undefined {
    return this.answer.matchOf(this.after[this.whole], this.whole);
  }

  /** Whether its variable's name shows what it was meant to be. One that is written again may be only half made. */
  protected get isNamed(): boolean {
    const { answer, wanted } = this;
    return !!wanted && answer.isNamed(this.whole, wanted) && !this.isRewritten;
  }

  protected get isRewritten(): boolean {
    return this.rewrites.length > 0;
  }

  /** The later values of its variable. */
  protected get rewrites(): number[] {
    const name = this.answer.variableOf(this.whole);
    return name === undefined ? [] : this.later.filter((at) => this.answer.variableOf(at) === name);
  }

  /** Whether the learner has a variable with the value that is put in. */
  protected get isAtHand(): boolean {
    const { answer, fault } = this;
    const holds = (at: number) => fault.grafted.some((it) => it === answer.matchOf(answer.series[at], at));
    return [...answer.sites.keys()].some((at) => answer.nameOf(at) && answer.sites[at].size > 0 && holds(at));
  }

  protected get step(): ReturnType<typeof stepBetween> {
    return stepBetween(this.answer.series[this.fault.at], this.after[this.fault.at]);
  }

  protected get lacksLastStep(): boolean {
    return this.step === 'clamp' || this.step === 'normalize';
  }

  /** Whether its name, or its lack of only a last step, shows what it was meant to be. */
  protected get isMeant(): boolean {
    return this.lacksLastStep || this.isNamed;
  }

  /** Whether it has a value that the solution works out only in one branch. */
  protected get isBranchValue(): boolean {
    const { answer } = this;
    const own = answer.series[this.whole];
    return (
      !answer.matches.has(this.whole) &&
      !isConstant(own) &&
      answer.varying.some((it) => !it.isPlain && !isFlag(it) && equals(own, it))
    );
  }
}
