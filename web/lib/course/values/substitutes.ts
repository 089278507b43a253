/** Tries changes to other statements in place of the one that is blamed. Any that does the same work leaves a doubt. */
import { Account } from './account.ts';
import { firstToGive } from './headway.ts';
import type { Known } from './key.ts';
import { mutationsAt, swapsIn, unrepeated, type Mutation } from './mutations.ts';
import { combinations, patch, settingTo, type Graft } from './repairs.ts';
import type { Rivals } from './rivals.ts';
import { equals, isConstant, isFlag, sharedSize } from './series.ts';

/** Of sites to change, and of grafts to pair. */
const [MOST_SITES, MOST_PAIRED] = [200, 40];

export class Substitutes extends Account {
  /** `grafts` are all that the search has tried. */
  async find(grafts: Graft[]): Promise<Rivals & { isSlip: boolean }> {
    const { answer, fault } = this;
    const exchanged = this.#ownersOf(await this.#exchanged());
    if (!fault.mends)
      return { statements: [...exchanged, ...(await this.#earlierFaults(grafts))], isSlip: false };
    const sites = this.#editable();
    const all = await this.run.mending(mutationsAt(answer, sites, ['drop', 'slip']), this.isRight);
    const own = all.filter(({ at }) => this.isHere(answer.ownerOf(at)!));
    const edited = this.#smallChanges(all, own);
    if (edited.better) return { ...edited, isSlip: false };
    // Without a small change of its own, all that is known of the statement is that another value there would do.
    const isVague =
      own.length === 0 &&
      (!fault.kind || fault.kind === 'wrap') &&
      !(answer.isRead(fault.at) && this.isAtHand);
    const others = [
      ...(await this.#otherInputs()),
      ...(isVague ? [...(await this.#addedSteps(sites)), ...(await this.#otherArguments(grafts))] : []),
      ...(isVague ? [...this.#parameterUsers(), ...this.#laterWrites()].map((at) => ({ at })) : []),
    ];
    const here = sites.filter((at) => this.isHere(answer.ownerOf(at)!));
    const changes = fault.kind ? [{ ...fault, kind: fault.kind }, ...own] : own;
    const wider =
      changes.length > 0
        ? []
        : await this.run.mending(mutationsAt(answer, here, ['edit', 'step']), this.isRight);
    // A step that is added to the whole value could as well be added where that is read.
    const isInner = ({ at, kind }: Mutation) => kind === 'wrap' && at !== this.whole;
    return {
      statements: [...exchanged, ...edited.statements, ...this.#ownersOf(others)],
      hasOwn: changes.length + wider.length > 0,
      slip: fault.kind ? undefined : own.at(0),
      isSlip:
        own.length > 0 || changes.some(({ kind }) => kind !== 'wrap') || [...changes, ...wider].some(isInner),
    };
  }

  #ownersOf = (changes: { at: number }[]) => changes.map(({ at }) => this.answer.ownerOf(at)!);

  #wholeOf = (at: number) => this.answer.valueOf(this.answer.ownerOf(at)!)!;

  /** Whether its statement has the value that its variable's name promises. */
  #isVouchedFor(at: number): boolean {
    const match = this.answer.matches.get(this.#wholeOf(at));
    return !!match && this.answer.isNamed(this.#wholeOf(at), match);
  }

  #editable(): number[] {
    const { answer } = this;
    const sites = answer.live.filter(
      (at) => answer.isOpen(at) && (this.isHere(answer.ownerOf(at)!) || !this.#isVouchedFor(at)),
    );
    return sites.filter((at) => !answer.isRead(at)).length > MOST_SITES ? [] : sites;
  }

  /** An operator or a constant that mends the answer is a likelier fault than a right value that must be exchanged. */
  #smallChanges(all: Mutation[], own: Mutation[]): Rivals {
    const { answer, fault } = this;
    if (this.isNamed && !answer.matches.has(fault.at) && own.length > 0) return { statements: [] };
    // A test matches the solution's whichever way round it is asked.
    const isSound = (at: number) =>
      !isFlag(answer.series[this.#wholeOf(at)]) &&
      (answer.cleared.has(at) || answer.matches.has(this.#wholeOf(at)));
    // Of a step that is taken twice, either may be the one too many.
    const isTwice = ({ kind }: Mutation) => kind === 'drop' && own.some((it) => it.kind === 'drop');
    const elsewhere = unrepeated(answer, all).filter((it) => !own.includes(it));
    const others = elsewhere.filter((it) => !isSound(it.at) || isTwice(it));
    const statements = this.#ownersOf(others);
    // A variable that has one of the solution's values, under a name of its own, may have been meant to have another.
    const isOpenToDoubt = own.length === 0 && !this.isAtHand && !this.lacksLastStep;
    const earlier = elsewhere.filter(({ at }) => isOpenToDoubt && answer.cone(this.whole).has(at));
    const isBetter =
      own.length === 0 &&
      (answer.matches.has(fault.at) || this.isBranchValue) &&
      !this.isAtHand &&
      statements.every((it) => answer.isSameLine(it, statements[0]));
    return {
      statements: [...statements, ...this.#ownersOf(earlier)],
      better: isBetter ? others.at(0) : undefined,
    };
  }

  /**
   * A step that was left out can often be added in several places, and a halfway value is no proof that it was not there.
   * Nor is a right variable, if no step or exchange in the statement itself would do.
   */
  async #addedSteps(sites: number[]): Promise<Mutation[]> {
    const { answer, fault, run } = this;
    if (this.lacksLastStep) return [];
    const isOwn = (at: number) => this.isHere(answer.ownerOf(at)!);
    const isPlace = (at: number) =>
      answer.cone(this.whole).has(at) ||
      (!this.wanted?.names.length && !answer.isRead(at) && answer.cone(at).has(fault.at));
    const places = sites.filter((at) => !isOwn(at) && isPlace(at));
    const found = await run.mending(mutationsAt(answer, places, ['step']), this.isRight);
    const isSound = ({ at }: Mutation) => answer.trusted.has(this.#wholeOf(at)) || answer.cleared.has(at);
    if (!found.some(isSound)) return found;
    const own = sites.filter(isOwn);
    const changes = [...mutationsAt(answer, own, ['step']), ...own.flatMap((at) => swapsIn(answer, at))];
    return (await run.mending(changes, this.isRight)).length > 0 ? found.filter((it) => !isSound(it)) : found;
  }

  /**
   * A statement is right if it works on being given other values. Its variables may each hold a right value and still be
   * the fault: two may have each other's, or both lack the same step.
   */
  async #otherInputs(): Promise<Graft[]> {
    const { answer, fault } = this;
    const reads = answer.live.filter((at) => answer.isRead(at) && answer.ownerOf(at) === this.owner);
    const variables = [...new Set(reads.flatMap((at) => answer.inputs[at]))].filter(
      (at) =>
        answer.nameOf(at) &&
        answer.isOpen(at) &&
        !this.isHere(answer.ownerOf(at)!) &&
        answer.matches.get(at)?.isPlain === false &&
        !this.#isVouchedFor(at),
    );
    const isFree = (known: Known) =>
      ![...answer.sites.keys()].some(
        (at) =>
          answer.nameOf(at) && at < this.whole && !variables.includes(at) && equals(answer.series[at], known),
      );
    const values = answer.varying.filter(
      (it) =>
        it.names.length > 0 &&
        !it.isPlain &&
        !isFlag(it) &&
        it !== this.wanted &&
        !fault.grafted.includes(it) &&
        isFree(it),
    );
    const grafts = variables.flatMap((at) =>
      values
        .filter((known) => sharedSize(answer.series[at], known) && !equals(answer.series[at], known))
        .map((known) => settingTo(at, known)),
    );
    const attempts = combinations(grafts.slice(0, MOST_PAIRED), 2)
      .filter(([a, b]) => a.known !== b.known)
      .map((pair) => ({ pair, trial: pair.flatMap(({ trial }) => trial) }));
    return (await this.run.mending(attempts, this.isRight)).flatMap(({ pair }) => pair);
  }

  /** Two variables may have each other's values, and all that reads them be right. */
  async #exchanged(): Promise<{ at: number }[]> {
    const { answer } = this;
    const variables = answer.live.filter(
      (at) =>
        answer.nameOf(at) &&
        answer.isOpen(at) &&
        !this.isHere(answer.ownerOf(at)!) &&
        !this.#isVouchedFor(at),
    );
    const readsOf = (variable: number) =>
      answer.live.filter(
        (at) => answer.sites[at].kind === 'variable' && answer.inputs[at].includes(variable),
      );
    const reading = (from: number, site: number) => readsOf(from).map((at) => patch(at, 'set', { site }));
    const isPair = (a: number, b: number) =>
      a < b &&
      ![a, b].some(answer.hasRivals) &&
      answer.sites[a].size === answer.sites[b].size &&
      !answer.cone(b).has(a) &&
      [a, b].some((at) => answer.cone(this.whole).has(at));
    const attempts = variables
      .flatMap((a) => variables.filter((b) => isPair(a, b)).map((b) => [a, b]))
      .slice(0, MOST_PAIRED)
      .map(([a, b]) => ({ pair: [a, b], trial: [...reading(a, b), ...reading(b, a)] }));
    const found = await this.run.mending(attempts, this.isRight);
    return found.flatMap(({ pair }) => pair.map((at) => ({ at })));
  }

  /** A function may be right, and given the wrong arguments. */
  async #otherArguments(grafts: Graft[]): Promise<{ at: number }[]> {
    const { answer, fault } = this;
    const call = answer.callOf(this.owner);
    if (call === undefined || !answer.isOpen(call) || this.isNamed) return [];
    const within = (at: number): number[] => answer.operands[at].flatMap((it) => [it, ...within(it)]);
    const parts = within(call);
    const isOther = ({ at, known }: Graft) =>
      parts.includes(at) &&
      !isConstant(known) &&
      known !== this.wanted &&
      (answer.isRead(fault.at) || !fault.grafted.includes(known));
    const changes = [...grafts.filter(isOther), ...parts.flatMap((at) => swapsIn(answer, at))];
    return this.run.mending(changes, this.isRight);
  }

  /** Either the caller or the function may have been meant to normalise or clamp an argument. */
  #parameterUsers(): number[] {
    const { answer, fault } = this;
    const call = answer.operands.findIndex((it) => it.includes(fault.at));
    if (!this.lacksLastStep || call < 0 || !answer.isOwnCall(call)) return [];
    return this.later.filter(
      (at) => answer.bodies[call].includes(answer.ownerOf(at)!) && answer.inputs[at].includes(fault.at),
    );
  }

  /** A variable that is built up in stages should end as one of the solution's values. If not, the cure is by chance. */
  #laterWrites(): number[] {
    const { answer, after } = this;
    const name = answer.nameOf(this.whole);
    if (name === undefined || this.lacksLastStep) return [];
    const writes = this.later.filter((at) => answer.nameOf(at) === name && !this.run.repeating.has(at));
    return writes.some((at) => answer.matchOf(after[at], at)) ? [] : writes;
  }

  /** Of one fault among several, it is known only that the statement's value is wrong. That may come of an earlier one. */
  async #earlierFaults(grafts: Graft[]): Promise<number[]> {
    const { answer, fault, whole } = this;
    const earlier = grafts
      .filter(({ at }) => answer.cone(whole).has(at) && answer.isOpen(at) && answer.isWhole(at))
      .filter(({ at }) => !this.isHere(answer.ownerOf(at)!))
      .filter(
        ({ known }) => known.names.length > 0 && known !== this.wanted && !fault.grafted.includes(known),
      );
    const found = await firstToGive(
      this.run,
      answer,
      earlier.map((it) => ({ ...it, whole })),
    );
    return found ? [answer.ownerOf(found.at)!] : [];
  }
}
