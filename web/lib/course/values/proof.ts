/**
 * What must be shown before a statement is blamed. A change that helps may only make up for a fault elsewhere: before
 * the statement, in what it reads, or after it, in how its value is used. Each test gives the sites that it leaves in doubt.
 */
import { Account } from './account.ts';
import { vouchedBy } from './fault.ts';
import type { Known } from './key.ts';
import type { Graft } from './repairs.ts';
import {
  equals,
  factorBetween,
  isConstant,
  isFlag,
  isNear,
  isUniform,
  rowsRun,
  scalarAt,
  stepBetween,
  valueAt,
  type Series,
} from './series.ts';

/** These functions are often called for safety, and then change nothing. */
const GUARDS = new Set(['min', 'max', 'clamp', 'saturate', 'abs', 'normalize']);

const isAngleUnit = (factor = 0) => [factor, 1 / factor].some((it) => isNear(it, 180 / Math.PI));

export class Proof extends Account {
  /** Whether a variable's value is one of the solution's, and nothing says that it was meant to be another. */
  #isShownRight(at: number, beside: number[]): boolean {
    const { answer } = this;
    const [own, name] = [answer.series[at], answer.nameOf(at)];
    if (answer.isFixed(at)) return answer.known.some((known) => equals(own, known)) && !answer.hasRivals(at);
    const match = answer.matches.get(at);
    // Had only its sign been wrong, a small change would have mended the answer.
    const isNegated = (known: Known) => equals(own, known, -1) && !answer.isNamed(at, known);
    if (!match) return answer.isCast(at) || answer.varying.some(isNegated);
    if (answer.isNamed(at, match)) return true;
    if ((match.isPlain && match.names.length === 0) || answer.isTwin(at, beside)) return false;
    if (name === undefined) return true;
    if (!answer.isLastWrite(at)) return true;
    // Nobody needs a second variable for the same value: a step was meant to come between them.
    if (
      answer.isRead(at) &&
      !answer.isPlain(at) &&
      answer.inputs[at].some((it) => answer.matches.get(it) === match)
    )
      return false;
    // One letter may stand for anything.
    if (name.length === 1) return true;
    const promised = answer.known.filter((it) => answer.isNamed(at, it));
    const lacksLastStep = (it: Series) => ['clamp', 'normalize'].includes(stepBetween(own, it) ?? '');
    return promised.length === 0 || promised.some(lacksLastStep);
  }

  /** The learner's values that a statement reads from others. `trustsParts` leaves out those of which it takes only a right part. */
  #sourcesOf(statement: number, trustsParts = false): number[] {
    const { answer } = this;
    const isPart = (at: number) => answer.sites[at].kind === 'access' && answer.matches.get(at)?.names.length;
    const inputs = answer
      .sitesOf(statement)
      .flatMap((at) => (trustsParts && isPart(at) ? [] : answer.inputs[at]));
    return [...new Set(inputs)].filter(
      (at) => answer.sites[at].size > 0 && answer.isOpen(at) && answer.ownerOf(at) !== statement,
    );
  }

  /** The writers of what it reads, where the change may only be making up for them although it leaves them in use. */
  writersInDoubt(): number[] {
    const { answer, fault, whole, run } = this;
    const isInLoop = run.repeating.has(whole);
    // A stage that is changed into no variable of the solution's may only cancel what an earlier one put in.
    const isOwnSlip = fault.kind === 'edit' || (fault.kind === 'drop' && fault.at !== whole);
    const mayCancel = this.isRewritten && !this.wanted?.names.length && !isInLoop && !isOwnSlip;
    // An input that the solution lacks may hold the value fast, or make a right variable beside it seem to need another.
    const isStuck = isConstant(answer.series[whole]) && !answer.isFixed(whole) && !isInLoop;
    const isExchanged =
      !fault.kind && answer.isRead(fault.at) && answer.matches.has(fault.at) && !this.isAtHand;
    const isScaled = fault.kind === 'wrap' && fault.trial[0].op === 'multiply' && answer.isRead(fault.at);
    const isStrange = (at: number) =>
      !answer.matches.has(at) && (!answer.isFixed(at) || answer.hasRivals(at));
    // To change a variable where alone it is read is to change it where it is written. Only its name can tell which is meant.
    const read =
      answer.sites[fault.at].kind === 'access' && !fault.kind && fault.at === whole
        ? (answer.operands[whole].at(0) ?? whole)
        : fault.at;
    const isOnlyReader = (at: number) =>
      answer.readersOf(at).every((it) => it === read || fault.trial.some(({ site }) => site === it));
    const isFixedByRole = (at: number) =>
      answer.settled.has(at) ||
      // A bare copy is where a step is missing, if its name says what it should be, and it copies more than another copy.
      (read === whole && this.isNamed && !answer.isRead(at)) ||
      (answer.matches.get(at)?.isPlain && !answer.nameOf(at));
    const isHandedOver = (at: number) =>
      answer.isRead(read) &&
      answer.inputs[read].includes(at) &&
      isOnlyReader(at) &&
      !this.isAtHand &&
      !isFixedByRole(at) &&
      (fault.trial[0].op !== 'set' || answer.matches.has(at) || run.repeating.has(at));
    // A variable that is only a clamped form of what its name promises may do for its other readers, and not for this one.
    const isClamped = (at: number) =>
      !answer.matches.has(at) &&
      answer.known.some((it) => answer.isNamed(at, it) && stepBetween(it, answer.series[at]) === 'clamp');
    const writers = this.#sourcesOf(this.owner).filter(
      (at) =>
        isClamped(at) ||
        (mayCancel && answer.variableOf(at) === answer.variableOf(whole)) ||
        ((isStuck || isExchanged || isScaled) && isStrange(at)) ||
        isHandedOver(at),
    );
    // An array or a struct may have right values in the wrong places.
    const isCut = (at: number) => at === fault.at || answer.cone(fault.at).has(at);
    const cutsElement =
      !fault.kind && answer.sitesOf(this.owner).some((at) => answer.isElement(at) && isCut(at));
    return cutsElement ? [...writers, ...answer.unfollowedBefore(fault.at)] : writers;
  }

  get #declares(): boolean {
    return this.answer.sites[this.owner].kind === 'declaration';
  }

  /**
   * Whether its variable may hold just what the learner meant it to, and be the wrong one to use: `smoothness` for
   * `roughness`, or an inverse for its transpose.
   */
  get #mayBeMisused(): boolean {
    const { answer, fault, whole, wanted, after } = this;
    const [own, changed] = [answer.series[whole], after[whole]];
    const varies = !isUniform(answer.series[fault.at], this.run.spots.scenes);
    const isNumber = varies && !fault.kind && !wanted && fault.grafted.every(isConstant);
    // Nobody works out a variable so that it holds a number, an input, or what another variable does.
    if (fault.mends ? isNumber : wanted?.isPlain) return true;
    if (answer.isFixed(whole)) return false;
    const isHeld = (at: number) => at < whole && answer.nameOf(at) && equals(changed, answer.series[at]);
    const isInput = wanted?.isPlain && !answer.isRead(whole) && fault.at === whole;
    if (this.#declares && (isInput || [...answer.sites.keys()].some(isHeld))) return true;
    // A sign, a complement, an angle's unit or a matrix's order is as soon changed where it is read.
    const isTurned =
      equals(own, changed, -1) ||
      equals(own, changed, -1, 1) ||
      own.size > 4 ||
      isAngleUnit(factorBetween(own, changed));
    return (
      isTurned && ((this.#declares && fault.at === whole) || (!wanted && answer.readersOf(whole).length > 1))
    );
  }

  /** The readers of its variable, where nothing shows that the variable was meant to hold what the change puts in it. */
  readersInDoubt(): number[] {
    const { answer, fault, whole, wanted, after } = this;
    if (this.run.repeating.has(whole)) return [];
    const match = answer.matches.get(whole);
    const step = stepBetween(answer.series[whole], after[whole]);
    const isSmall = fault.kind === 'edit' || fault.kind === 'drop';
    // A first value may change places with a branch's, as another test would have it, or do the work of a missing branch.
    const isDefault = this.#declares && answer.isRead(whole) && answer.hasRivals(whole);
    if (isDefault && !(fault.mends && (wanted?.isPlain || isConstant(after[whole])))) return this.#users;
    if (answer.nameOf(whole) === undefined) {
      // A function may be meant to give the right halfway value that it does, and its caller to go on from there.
      const givesHalfway = match?.isPlain === false && !step && !isSmall && fault.at === whole;
      const call = answer.callOf(this.owner);
      return givesHalfway && call !== undefined ? [call] : [];
    }
    const hasOwnName = !answer.known.some((it) => answer.isNamed(whole, it));
    // The step that a right value lacks may belong where it is read, or be taken wrongly there.
    const isHalfway =
      !!match &&
      !answer.isTwin(whole) &&
      !step &&
      (hasOwnName
        ? !match.isPlain && !isFlag(match) && fault.at === whole && !wanted?.names.length && !isSmall
        : !fault.mends && answer.isMisnamed(whole, match));
    // If its value is worked out again for a later variable, that one is as likely to be the copy that was left unchanged.
    const twins = this.isNamed ? [] : answer.live.filter((at) => at > whole && answer.isTwin(at, [whole]));
    // With another offset or sign, it may be a right way to values that the change would spoil.
    const isSpoilt = (at: number) => answer.trusted.has(at) && !answer.matchOf(after[at], at);
    const isInUse = !fault.mends && this.later.some(isSpoilt);
    // To leave a stage's step out proves nothing: the solution may take it later.
    const isEarly =
      !fault.mends &&
      this.isRewritten &&
      answer.inputs[whole].some((at) => wanted && answer.matches.get(at) === wanted);
    // One variable may be serving for two of the solution's, as a position does before and after it is rounded.
    const servesTwo =
      hasOwnName &&
      !!match?.names.length &&
      answer.readersOf(whole).length > 1 &&
      answer.inputs[whole].some((at) => wanted && answer.matches.get(at) === wanted);
    if (!isHalfway && !servesTwo && !isEarly && !(hasOwnName && (isInUse || this.#mayBeMisused)))
      return twins;
    const readers = this.later.filter((at) => answer.inputs[at].includes(whole));
    // A reader that was given only hands it on.
    return [...twins, ...(readers.length > 0 ? readers : this.later)];
  }

  /** Whether it reads a named constant that the solution lacks, as one of several faults or as a vector that is cut out. Either could be wrong. */
  get readsOwnConstant(): boolean {
    const { answer, fault } = this;
    const isCut = (at: number) => !fault.kind && answer.cone(fault.at).has(at) && answer.sites[at].size > 1;
    return answer.sitesOf(this.owner).some((at) => answer.isOwnConstant(at) && (!fault.mends || isCut(at)));
  }

  /**
   * A mended answer vouches for the values that it still uses. A graft cuts others out, so those must be shown right
   * by themselves. If it does not mend the answer, so must all that the statement reads.
   */
  unshownInputs(statement = this.owner): number[] {
    const { answer, fault } = this;
    const used = vouchedBy(fault, answer);
    const sources = this.#sourcesOf(statement, true);
    // Among several suspects, a variable may have gone wrong at any stage of its making.
    const isStage = (at: number) =>
      statement !== this.owner && !answer.isLastWrite(at) && !answer.trusted.has(at);
    return sources
      .filter((at) => !used.has(at) && (isStage(at) || !this.#isShownRight(at, sources)))
      .flatMap((at) => (answer.isFixed(at) ? at : [...answer.regionOf(at)]));
  }

  /** The later statements that read the value or build on it, and the tests that choose between it and others. */
  get #users(): number[] {
    const { answer, whole, later } = this;
    const readers = answer.readersOf(whole);
    const isTest = (at: number) => answer.sites[answer.statementOf(at)!].kind === 'condition';
    return [
      ...readers.filter((at) => later.includes(at)),
      ...this.rewrites,
      ...readers.filter(answer.chooses).flatMap((at) => answer.inputs[at].filter(isTest)),
    ];
  }

  /** A right argument that must give way to a value which the learner never had may be making up for the function. */
  #calleeOfRightArgument(cures: Graft[]): number[] {
    const { answer, fault } = this;
    if (this.isAtHand || cures.some(({ at, known }) => at === fault.at && known.isPlain)) return [];
    const isChanged = (at: number) =>
      answer.matches.has(at) && (at === fault.at || answer.cone(at).has(fault.at));
    const calls = answer.live.filter(
      (at) =>
        answer.ownerOf(at) === this.owner && answer.isOwnCall(at) && answer.operands[at].some(isChanged),
    );
    return answer.live.filter(
      (at) =>
        calls.some((call) => answer.bodies[call].includes(answer.ownerOf(at)!)) &&
        !answer.proven.has(at) &&
        !answer.matches.has(at),
    );
  }

  /** Whether it is a copy that is right on one side of a test. A branch may have been meant to change it on the other. */
  get #isDefault(): boolean {
    const { answer, whole, after } = this;
    if (!answer.isRead(whole) || answer.isFixed(whole) || this.lacksLastStep) return false;
    const isAlike = (test: Series, side: number) =>
      rowsRun(answer.series[whole]).every(
        (row) =>
          scalarAt(test, row) !== side ||
          valueAt(answer.series[whole], row).every((x, i) => isNear(x, scalarAt(after[whole], row, i))),
      );
    const isBranch = (at: number) => at > whole && answer.sites[answer.statementOf(at)!].kind === 'condition';
    return answer.live.some(
      (at) =>
        answer.matches.has(at) &&
        isBranch(at) &&
        isFlag(answer.series[at]) &&
        [0, 1].some((side) => isAlike(answer.series[at], side)),
    );
  }

  /**
   * A constant, or a value that the solution has too, may be right so far. And a new value that the solution lacks may
   * help by chance. Unless the variable's name settles it, the statement may then be right, and used wrongly.
   * `isSlip` is whether one operator or number is all that needs to change.
   */
  unshownFault(isSlip: boolean, cures: Graft[]): number[] {
    const { answer, fault, whole, wanted } = this;
    const [match, isFixed] = [answer.matches.get(whole), answer.isFixed(whole)];
    // A variable that has what its name promises can only have been meant to change if something before it failed.
    if (match && answer.isNamed(whole, match))
      return answer.live
        .filter((at) => answer.ownerOf(at) === this.owner && !answer.matches.has(at))
        .flatMap((at) => [...answer.regionOf(at)]);
    const callee = this.#calleeOfRightArgument(cures);
    if (callee.length > 0 && !isSlip) return callee;
    if (this.#isDefault) return this.#users;
    if (this.run.repeating.has(whole) || (this.isNamed && (fault.mends || !isFixed))) return [];
    if (match && isFlag(match) && answer.sites[whole].shape?.scalar !== 'bool') return this.#users;
    if (isSlip || answer.isTwin(whole)) return [];
    const isNatural =
      this.lacksLastStep || (fault.at !== whole && (this.isAtHand || fault.grafted.some((it) => it.isPlain)));
    const isCured = cures.some(({ at }) => at === whole) && !answer.kinOf(whole);
    if (!wanted && !isNatural && !isCured) return this.#users;
    if (!match && !isFixed && (fault.mends || !answer.kinOf(whole))) return [];
    // A value that was worked out is not as readily right so far as a copy, or a variable's first value.
    const isStart = isFixed || answer.isRead(whole) || this.isRewritten;
    const isExchange = wanted?.isPlain || (fault.mends && answer.isRead(whole) && this.isAtHand);
    const isShown = isExchange || (fault.mends && (!isStart || this.lacksLastStep));
    return isShown ? [] : this.#users;
  }

  /** An operation that does nothing in the changed answer was meant to do something, and the change may be doing its work. */
  idle(isSlip = false): number[] {
    const { answer, after, fault, run } = this;
    const handsOn = (values: Series[], at: number) =>
      !answer.isRead(at) &&
      answer.sites[at].kind !== 'constructor' &&
      !isFlag(values[at]) &&
      !GUARDS.has(answer.sites[at].name ?? '') &&
      answer.operands[at].some((it) => equals(values[at], values[it]));
    const isSwitchedOff = (at: number) =>
      rowsRun(after[at]).length === 0 ||
      (isConstant(after[at]) && !isUniform(answer.series[at], run.spots.scenes)) ||
      (fault.mends && handsOn(after, at) && !handsOn(answer.series, at));
    const choosesAmongEquals = (at: number) => {
      const [a, b] = answer.operands[at].slice(answer.sites[at].kind === 'call' ? 0 : 1);
      return answer.operands[at].length === 3 && handsOn(after, at) && equals(after[a], after[b]);
    };
    // Where there are more faults, one of those may be what keeps a test from changing.
    const isStuck = (at: number) =>
      !answer.isRead(at) &&
      isFlag(after[at]) &&
      isConstant(after[at]) &&
      fault.mends &&
      !(isSlip && this.wanted) &&
      (!answer.isCounted(at) ||
        (answer.isFixed(at) && answer.sites[answer.statementOf(at)!].kind === 'condition'));
    // `x = x` and `1.0 * x` are what is left of a step.
    const isStump = (at: number) =>
      (answer.sites[at].kind === 'variable' && answer.nameOf(at) === answer.sites[at].name) ||
      (this.later.includes(at) && answer.sites[at].operator === '*' && answer.operands[at].some(isOne));
    const isOne = (at: number) => answer.sites[at].kind === 'literal' && scalarAt(answer.series[at], 0) === 1;
    // A later statement may only give back what was put in, through a fault in any of its other inputs.
    const givesBack = (at: number) =>
      this.later.includes(at) &&
      answer.sites[at].kind === 'operator' &&
      !fault.kind &&
      !this.isMeant &&
      answer.isWhole(at) &&
      !isFlag(after[at]) &&
      equals(after[at], after[this.whole]);
    // Where only the loops' tests repeat, their bodies run once, and were meant to run more often.
    const repeats = answer.live.filter((at) => run.repeating.has(at) && answer.isOpen(at));
    const isLoopTest = (at: number) =>
      answer.isCounted(at) && answer.sites[answer.statementOf(at)!].kind === 'condition';
    const loopTests = repeats.every(isLoopTest) ? repeats.filter((at) => isFlag(answer.series[at])) : [];
    const others = answer.live
      .filter((at) => answer.isOpen(at) && !run.repeating.has(at))
      .flatMap((at) => {
        if (isStuck(at)) return answer.cone(at).has(fault.at) ? at : [...answer.regionOf(at)];
        if (givesBack(at))
          return [at, ...[...answer.cone(at)].filter((it) => answer.isOpen(it) && !answer.cleared.has(it))];
        return isSwitchedOff(at) || choosesAmongEquals(at) || isStump(at) ? at : [];
      });
    return [...loopTests, ...others];
  }

  /** Whether it works on an input that nothing has written. The fault is then a line that is not there. */
  get readsNothing(): boolean {
    const { answer, whole } = this;
    const isUnwritten = (at: number) =>
      answer.sites[at].kind !== 'literal' &&
      answer.isRead(at) &&
      rowsRun(answer.series[at]).every((row) => !valueAt(answer.series[at], row).some(Boolean)) &&
      [...answer.cone(at)].every((it) => answer.ownerOf(it) === this.owner);
    const parts = [whole, ...answer.cone(whole)].filter((at) => answer.sites[at].size > 0);
    return isConstant(answer.series[whole]) && !isConstant(this.after[whole]) && parts.some(isUnwritten);
  }
}
