/**
 * A variable with a name of the learner's own could have been meant to hold anything. So a fault that shows where its value
 * is handed on could be on either side: in the statement that writes it, or in the one that reads it.
 */
import { Account } from './account.ts';
import { equals, isConstant, isFlag, isUniform, stepBetween } from './series.ts';

export class Handovers extends Account {
  /** The other statements that could hold the fault. */
  get statements(): number[] {
    const { answer } = this;
    const sites = [
      ...this.#twins(),
      ...this.#laterTwins(),
      ...this.#earlierStages(),
      ...this.#readOnlyHere(),
      ...this.#strangeInputs(),
      ...this.#readers(),
    ];
    return [...new Set(sites.map((at) => answer.ownerOf(at)!))].filter(
      (it) => !answer.isGiven(it) && !this.isHere(it),
    );
  }

  /** The learner's values that the statement reads from other lines. */
  get #sources(): number[] {
    const { answer } = this;
    const inputs = answer.live
      .filter((at) => answer.ownerOf(at) === this.owner)
      .flatMap((at) => answer.inputs[at]);
    return [...new Set(inputs)].filter(
      (at) => answer.sites[at].size > 0 && answer.isOpen(at) && !this.isHere(answer.ownerOf(at)!),
    );
  }

  /** Of two variables that it reads and that are always equal, one was meant to differ. */
  #twins(): number[] {
    const { answer } = this;
    const variables = this.#sources.filter((at) => answer.nameOf(at) && !isConstant(answer.series[at]));
    return variables.filter((at) =>
      variables.some(
        (it) => answer.nameOf(it) !== answer.nameOf(at) && equals(answer.series[it], answer.series[at]),
      ),
    );
  }

  /** If its own value is worked out again for a later variable, that one is as likely to be the copy that was left unchanged. */
  #laterTwins(): number[] {
    const { answer, whole } = this;
    return answer.live.filter(
      (at) => at > whole && answer.isOpen(at) && answer.isTwin(at, [whole]) && !this.isNamed,
    );
  }

  /** A stage that is changed into no value of the solution's may only cancel what an earlier one put into the variable. */
  #earlierStages(): number[] {
    const { answer, fault, whole } = this;
    const name = answer.variableOf(whole);
    if (name === undefined || this.wanted?.names.length || !this.isRewritten || this.run.repeating.has(whole))
      return [];
    const isOwnSlip = fault.kind === 'edit' || (fault.kind === 'drop' && fault.at !== whole);
    return isOwnSlip ? [] : this.#sources.filter((at) => answer.variableOf(at) === name);
  }

  /** To put another value where a variable is read, if nothing else reads it, is the same as to write that value to it. */
  #readOnlyHere(): number[] {
    const { answer, fault, run } = this;
    if (!answer.isRead(fault.at) || fault.trial[0].op !== 'set') return [];
    // A bare copy is where a step is missing, if its own name says what it should be.
    if (fault.at === this.whole && this.isNamed) return [];
    const isReadElsewhere = (source: number) =>
      answer.live.some(
        (at) => answer.inputs[at].includes(source) && !fault.trial.some((it) => it.site === at),
      );
    return this.#sources.filter((at) => {
      const match = answer.matches.get(at);
      const isOwn = match ? !match.isPlain && !answer.isNamed(at, match) : run.repeating.has(at);
      return isOwn && answer.inputs[fault.at].includes(at) && !isReadElsewhere(at) && !this.isAtHand;
    });
  }

  /**
   * The inputs that are not the solution's. They may be what holds the statement's value fast, or what makes a right variable
   * beside them seem to need another value.
   */
  #strangeInputs(): number[] {
    const { answer, fault, whole } = this;
    const isStuck =
      isConstant(answer.series[whole]) && !answer.isFixed(whole) && !this.run.repeating.has(whole);
    const isExchanged =
      !fault.kind && answer.isRead(fault.at) && answer.matches.has(fault.at) && !this.isAtHand;
    const isStrange = (at: number) =>
      !answer.matches.has(at) && (!answer.isFixed(at) || answer.hasRivals(at));
    return isStuck || isExchanged ? this.#sources.filter(isStrange) : [];
  }

  /** Whether it is one of several faults, and reads a named constant that the solution lacks. Either could be wrong. */
  get readsOwnConstant(): boolean {
    const { answer } = this;
    const isOwn = (at: number) => answer.ownerOf(at) === this.owner && answer.isOwnConstant(at);
    return !this.fault.mends && answer.live.some(isOwn);
  }

  /** The statements that read a value which may be right in itself, and only used wrongly. */
  #readers(): number[] {
    const { answer, fault, whole, wanted, after } = this;
    if (answer.nameOf(whole) === undefined || this.run.repeating.has(whole)) return [];
    const match = answer.matches.get(whole);
    const hasOwnName = !answer.known.some((it) => answer.isNamed(whole, it));
    const varies = !isUniform(answer.series[fault.at], this.run.spots.scenes);
    // Nobody works out a variable so that it holds a number or an input.
    const isNeedless = fault.mends
      ? varies && !fault.kind && !wanted && fault.grafted.every(isConstant)
      : wanted?.isPlain;
    // The step that a right value lacks may be taken later, wrongly.
    const isHalfway =
      !fault.mends &&
      !!match &&
      answer.isMisnamed(whole, match) &&
      !answer.isTwin(whole) &&
      !stepBetween(answer.series[whole], after[whole]);
    // A right value that needs one more factor or term could as well be given it where it is read.
    const isShortOfStep =
      !!match &&
      !match.isPlain &&
      !isFlag(match) &&
      fault.at === whole &&
      !wanted?.names.length &&
      fault.kind !== 'edit' &&
      fault.kind !== 'drop' &&
      !this.step &&
      !answer.isTwin(whole);
    const mayBeRight = (hasOwnName && (isNeedless || isShortOfStep)) || isHalfway;
    if (!mayBeRight) return [];
    const readers = this.later.filter((at) => answer.inputs[at].includes(whole));
    // A reader that was given only hands it on.
    return readers.length > 0 ? readers : this.later;
  }
}
