/**
 * Finds the statement where an answer first goes wrong. A value that the solution lacks may well be right, so nothing is
 * blamed for that. A statement is blamed only if a change to it mends the answer, and no earlier one could be at fault.
 */
import { nearMiss } from './headway.ts';
import type { Known } from './key.ts';
import type { Matching } from './matching.ts';
import { mutationsAt, swapsIn, unrepeated, type Mutation } from './mutations.ts';
import { graftsFor, type Graft } from './repairs.ts';
import { Challenge } from './rivals.ts';
import type { Run, Trial } from './run.ts';
import { equals, isConstant, isUniform, shortfall, similarity, stepBetween, type Series } from './series.ts';
import { SeveralFaults } from './several.ts';

export interface Fault {
  /** The expression whose change shows the fault, and that change. */
  at: number;
  trial: Trial;
  /** Absent for a graft. */
  kind?: Mutation['kind'];
  /** Whether that change alone mends the answer. */
  mends: boolean;
  /** The earlier statements that the fault could be in, if it is not sure to be in this expression's. */
  suspects: number[];
  /** The solution's values that were put in. */
  grafted: Known[];
  /** The expression is right, but HLSL keeps only its first number or its whole part, to fit the variable. */
  isCut?: boolean;
  /** An expression that has the wanted value, which goes nowhere. */
  lostAt?: number;
  /** The value of an inner variable of the same name, which was meant for the outer one. */
  hiddenAt?: number;
}

/** Of sites to mutate. */
const MOST_MUTATED = 80;

export class Search {
  #grafts: Graft[] = [];
  /** The grafts that mend the answer by themselves. */
  #cures: Graft[] = [];
  #several!: SeveralFaults;

  constructor(
    private readonly run: Run,
    private readonly answer: Matching,
    private readonly isRight: boolean[],
  ) {}

  async find(): Promise<Fault | undefined> {
    const { run, answer, isRight } = this;
    this.#grafts = graftsFor(answer);
    this.#cures = await run.mending(this.#grafts, isRight);
    this.#several = new SeveralFaults(run, answer, isRight, this.#grafts, this.#cures);
    const fault = await this.#likeliest();
    if (!fault || (fault.suspects.length > 0 && !fault.kind)) return this.#narrowed(fault);
    if (fault.suspects.length > 0 || fault.isCut || (fault.lostAt ?? fault.hiddenAt) !== undefined)
      return fault;
    const { statements, better, undone } = await Challenge.of(run, answer, isRight, fault, this.#grafts);
    if (better) return { ...better, mends: true, suspects: [], grafted: [] };
    if (statements.length === 1 && statements[0] === undone) {
      const sites = answer.live.filter((at) => answer.ownerOf(at) === undone);
      const slip = await this.#mutations(sites, ['drop', 'edit']);
      if (slip) return slip;
    }
    return statements.length > 0 ? this.#inDoubt([answer.ownerOf(fault.at)!, ...statements]) : fault;
  }

  /** For an answer that no small change mends. */
  async #narrowed(fault?: Fault): Promise<Fault | undefined> {
    const { run, answer } = this;
    const owner = fault && answer.ownerOf(fault.at)!;
    const near = await nearMiss(
      run,
      answer,
      this.#grafts,
      owner === undefined ? answer.output : answer.valueOf(owner)!,
    );
    if (near && !(await this.#several.isTakenLater(near))) return { ...this.#faultAt(near), mends: false };
    if (!fault) return undefined;
    // The finished value, put into every turn of a loop, hides the faults of the rest of the loop.
    const wider = run.repeating.has(fault.at) ? this.#inDoubt([owner!, ...fault.suspects]) : undefined;
    return this.#inLoop(wider ?? fault);
  }

  /** The first value after all the statements that is sure to be wrong, whichever of them is at fault. */
  #inDoubt(statements: number[]): Fault | undefined {
    const { answer } = this;
    const follows = (at: number) => {
      const before = new Set([at, ...answer.cone(at)].map((it) => answer.ownerOf(it)));
      return statements.every((it) => before.has(it));
    };
    const cure = this.#likestAt(
      this.#cures,
      this.#cures.find(({ at }) => answer.isWhole(at) && !this.run.repeating.has(at) && follows(at))?.at,
    );
    return cure && { ...this.#faultAt(cure), suspects: [...statements, ...answer.suspectsOf(cure.at)] };
  }

  /** Each small change to a loop's bounds and first values has been tried in vain, which leaves its body. */
  #inLoop(fault: Fault): Fault {
    const { run, answer } = this;
    const sitesOf = (statement: number) => answer.live.filter((at) => answer.ownerOf(at) === statement);
    const isSetUp = (statement: number) =>
      sitesOf(statement).every((at) => answer.matches.has(at) || answer.isCounted(at));
    const left = fault.suspects.filter((it) => !isSetUp(it));
    const isBody = left.length > 0 && left.every((it) => sitesOf(it).some((at) => run.repeating.has(at)));
    return isBody ? { ...fault, suspects: left } : fault;
  }

  /** The plainest account of the answer. Another may be as good. */
  async #likeliest(): Promise<Fault | undefined> {
    const { answer } = this;
    const cure = this.#firstCure();
    const at = cure?.at ?? answer.output;
    const suspects = answer.suspectsOf(at);
    const isAlone = cure !== undefined && answer.isOpen(at) && suspects.length === 0;
    const fault = cure && { ...this.#faultAt(isAlone ? this.#lastStep(cure) : cure), suspects };
    const lost = this.#cutShort(at) ?? (cure && isAlone ? this.#thrownAway(cure) : undefined);
    if (lost) return lost;
    const swapped = cure && (await this.#swapAround(at, isAlone));
    if (swapped) return swapped;
    if (isAlone && answer.matches.has(at)) {
      const isPlausible = !isConstant(cure.known) && (cure.known.isPlain || cure.known.names.length > 0);
      return (isPlausible ? undefined : await this.#laterSlip(at)) ?? (fault && this.#unlessRewritten(fault));
    }
    // A value that does best as a constant may be right, and its use the fault.
    const isIdle = isAlone && isConstant(cure.known) && !answer.isFixed(at);
    const misused = isIdle ? await this.#laterSlip(at) : undefined;
    if (misused) return misused;
    if (isAlone) return (await this.#wrongConstant(at)) ?? (await this.#several.before(at)) ?? fault;

    const edited = await this.#mutations(this.#doubtful(at), ['drop', 'edit']);
    if (edited?.suspects.length === 0) return edited;
    const several = await this.#several.before(cure ? answer.valueOf(answer.ownerOf(at)!)! : at);
    if (several) return several;
    const mutated = edited ?? (await this.#mutations(this.#doubtful(at), ['wrap']));
    if (mutated) return mutated.suspects.length > 0 && fault && answer.isOpen(at) ? fault : mutated;
    if (!fault) return undefined;
    // No change of sign or scale mends a value that is a right one in another form, so it was meant.
    const left = answer.suspectsOf(at, (it) => !!answer.kinOf(it));
    if (answer.isOpen(at)) return { ...fault, suspects: left };
    return left.length > 0 ? { ...fault, suspects: left } : undefined;
  }

  #faultAt = ({ at, trial, known }: Graft): Fault => ({
    at,
    trial,
    mends: true,
    suspects: [],
    grafted: [known],
  });

  /** Of the cures that have none before them, the one that most looks like what was meant. */
  #firstCure(): Graft | undefined {
    const { answer } = this;
    // A line that was given can make up for a fault elsewhere, but cannot hold it.
    // Nor would anyone pass a function one of the solution's nameless halfway values in place of a right one.
    const usable = this.#cures
      .filter(({ at }) => answer.isOpen(at) || answer.suspectsOf(at).length > 0)
      .filter(({ at, known }) => known.isPlain || known.names.length > 0 || !answer.isRightArgument(at));
    const sites = [...new Set(usable.map(({ at }) => at))];
    // The statement's finished value, put into one branch of it, hides whatever is wrong with the choice of branch.
    const hidesEarlier = (at: number) => {
      const whole = answer.valueOf(answer.ownerOf(at)!)!;
      const isFinished = ({ known }: Graft) => usable.some((it) => it.at === whole && it.known === known);
      return (
        usable.every((cure) => cure.at !== at || isFinished(cure)) &&
        sites.some((it) => answer.cone(whole).has(it) && answer.ownerOf(it) !== answer.ownerOf(at))
      );
    };
    const isFirst = (at: number) =>
      !sites.some((it) => it < at && answer.cone(at).has(it)) && !(answer.isOpen(at) && hidesEarlier(at));
    const rank = (at: number) =>
      4 * Number(!answer.isOpen(at)) + 2 * Number(answer.matches.has(at)) + Number(answer.isFixed(at));
    const at = sites
      .filter(isFirst)
      .sort((a, b) => rank(a) - rank(b) || a - b)
      .at(0);
    return this.#likestAt(usable, at);
  }

  #likestAt(cures: Graft[], site?: number): Graft | undefined {
    const { answer } = this;
    const score = ({ at, known }: Graft) =>
      Number(answer.isNamed(at, known)) + similarity(answer.series[at], known);
    return cures.filter(({ at }) => at === site).sort((a, b) => score(b) - score(a))[0];
  }

  /** Whether the difference is a whole term of a sum: one of the solution's values, or the same all over each scene. */
  #lacksTerm(own: Series, wanted: Known): boolean {
    const gap = shortfall(own, wanted);
    const { scenes } = this.run.spots;
    if (isUniform(own, scenes) || isUniform(gap, [])) return false;
    return isUniform(gap, scenes) || this.answer.varying.some((it) => it !== wanted && equals(gap, it));
  }

  /**
   * A value may be right so far, and lack only a step. If a later statement tries to take that step, or is where it
   * belongs, the same graft mends that one too, and the fault is there.
   */
  #lastStep(cure: Graft): Graft {
    const { answer } = this;
    const { at, known } = cure;
    const owner = answer.ownerOf(at)!;
    const whole = answer.valueOf(owner)!;
    if (whole !== at && !this.#cures.some((it) => it.at === whole && it.known === known)) return cure;
    const own = answer.series[whole];
    const later = this.#cures.filter(
      (it) => it.known === known && answer.isOpen(it.at) && answer.ownerOf(it.at) !== owner && it.at > at,
    );
    const step = stepBetween(own, known);
    const isUnfinished = step === 'clamp' || step === 'normalize';
    const lacksTerm = !answer.isNamed(whole, known) && !answer.isFixed(whole) && this.#lacksTerm(own, known);
    const match = answer.matches.get(whole);
    const goesFurther = (it: number) => match && ![undefined, match].includes(answer.matches.get(it));
    const isNext = (it: Graft) =>
      answer.isWhole(it.at) &&
      (answer.isRead(it.at)
        ? (isUnfinished || !!match) && answer.isNamed(it.at, known) && !answer.isNamed(whole, known)
        : isUnfinished || goesFurther(it.at));
    return later.findLast(isNext) ?? (lacksTerm ? later.at(0) : undefined) ?? cure;
  }

  /** A fault that shows inside a function may be that two of its arguments have changed places. */
  async #swapAround(at: number, isAlone: boolean): Promise<Fault | undefined> {
    const { answer } = this;
    const owner = answer.ownerOf(at)!;
    const call = answer.callOf(owner);
    const swap =
      call === undefined ? undefined : (await this.run.mending(swapsIn(answer, call), this.isRight)).at(0);
    return swap && { ...swap, mends: true, suspects: isAlone ? [owner] : [], grafted: [] };
  }

  /** The named constants that go into a region, and that the solution lacks: where each is written, or else read. */
  #constantsIn(region: Set<number>): number[] {
    const { answer } = this;
    const fixed = [...region].flatMap((at) => answer.inputs[at]).filter(answer.isFixed);
    return [...new Set(fixed.flatMap((at) => [at, ...answer.cone(at)]))]
      .filter((at) => answer.sites[at].size > 0 && !answer.hasRivals(at))
      .filter(
        (at) => answer.nameOf(at) ?? (answer.sites[at].kind === 'variable' && answer.inputs[at].length === 0),
      )
      .filter((at) => !answer.known.some((known) => equals(answer.series[at], known)));
  }

  /** A statement may be right, and a constant that it reads wrong. */
  #wrongConstant(at: number): Promise<Fault | undefined> {
    const { answer } = this;
    const constants = this.#constantsIn(answer.regionOf(at)).filter((it) => answer.isOpen(it));
    return this.#mutations(constants, ['edit']);
  }

  #cutShort(end: number): Fault | undefined {
    const { answer } = this;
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
  #thrownAway(cure: Graft): Fault | undefined {
    const { answer } = this;
    const name = answer.nameOf(cure.at);
    const isLost = (at: number) =>
      answer.isWhole(at) &&
      !answer.live.includes(at) &&
      (answer.sites[answer.statementOf(at)!].kind === 'expression' ||
        (name !== undefined && answer.nameOf(at) === name)) &&
      answer.isOpen(at) &&
      equals(answer.series[at], cure.known);
    const lostAt = [...answer.sites.keys()].find(
      (at) => at > cure.at && answer.sites[at].size > 0 && isLost(at),
    );
    if (lostAt !== undefined) return { ...this.#faultAt(cure), lostAt };
    // An inner variable of the same name may have been meant to change it, though its value is wrong too.
    const functionOf = (at: number) => answer.sites[answer.statementOf(at)!].function;
    const isInner = (at: number) =>
      answer.nameOf(at) === name &&
      answer.isOpen(at) &&
      functionOf(at) === functionOf(cure.at) &&
      !answer.live.includes(at) &&
      answer.sites[answer.statementOf(at)!].kind === 'declaration';
    const inner = [...answer.sites.keys()].filter((at) => name !== undefined && at > cure.at && isInner(at));
    if (inner.length === 0) return undefined;
    // A number that nothing goes on to change was only a first value.
    if (answer.isFixed(cure.at)) return { ...this.#faultAt(cure), hiddenAt: inner[0] };
    return { ...this.#faultAt(cure), suspects: inner.map((at) => answer.ownerOf(at)!) };
  }

  /** A variable that starts from a right value, and is then built up, may lack its step at any stage. */
  #unlessRewritten(fault: Fault): Fault {
    const { answer } = this;
    const { at, grafted } = fault;
    const name = answer.nameOf(at);
    if (name === undefined || stepBetween(answer.series[at], grafted[0]) || answer.isPlain(at)) return fault;
    const later = answer.live.filter(
      (it) => it > at && answer.nameOf(it) === name && answer.cone(it).has(at),
    );
    return { ...fault, suspects: later.filter((it) => answer.isOpen(it)).map((it) => answer.ownerOf(it)!) };
  }

  /** Where several statements could be at fault, the sites to change. If that mends the answer in just one, it is that one. */
  #doubtful(at: number): number[] {
    const { answer } = this;
    const region = answer.regionOf(at);
    const suspects = new Set([answer.ownerOf(at), ...answer.suspectsOf(at)]);
    const constants = this.#constantsIn(region);
    const isInDoubt = (it: number) => suspects.has(answer.ownerOf(it)) || constants.includes(it);
    return answer.live.filter(
      (it) =>
        answer.isOpen(it) &&
        !answer.trusted.has(it) &&
        !answer.cleared.has(it) &&
        !answer.chooses(it) &&
        isInDoubt(it),
    );
  }

  /** The plainest kind of change that mends the answer. Its suspects are the other statements where that kind does. */
  async #mutations(sites: number[], kinds: Mutation['kind'][]): Promise<Fault | undefined> {
    const { answer } = this;
    if (sites.length > MOST_MUTATED) return undefined;
    const mending = unrepeated(
      answer,
      await this.run.mending(mutationsAt(answer, sites, kinds), this.isRight),
    );
    const kind = kinds.find((each) => mending.some((it) => it.kind === each));
    const found = mending.filter((it) => it.kind === kind);
    const last = found.at(-1);
    if (!last) return undefined;
    const placeOf = (at: number) => answer.sites[answer.ownerOf(at)!].range.start;
    const others = found
      .filter(({ at }) => placeOf(at) !== placeOf(last.at))
      .map(({ at }) => answer.ownerOf(at)!);
    return { ...last, mends: true, suspects: others, grafted: [] };
  }

  /** To add a step to a right value may only make up for a wrong operation further on. */
  #laterSlip(at: number): Promise<Fault | undefined> {
    const { answer } = this;
    const isLater = (it: number) => answer.cone(it).has(at) && answer.ownerOf(it) !== answer.ownerOf(at);
    const sites = answer.live.filter(
      (it) => !answer.isRead(it) && isLater(it) && answer.isOpen(it) && !answer.matches.has(it),
    );
    return this.#mutations(sites, ['drop', 'edit']);
  }
}
