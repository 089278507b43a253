/**
 * Finds the statement where an answer first goes wrong. A value that the solution lacks may well be right, so nothing is
 * blamed for that. A statement is blamed only if a change to it mends the answer, and no earlier one could be at fault.
 */
import { Contest } from './contest.ts';
import { faultAt, type Fault } from './fault.ts';
import { nearMiss } from './headway.ts';
import type { Known } from './key.ts';
import type { Matching } from './matching.ts';
import { swapsIn } from './mutations.ts';
import { Proof } from './proof.ts';
import { graftsFor, type Graft } from './repairs.ts';
import { Challenge } from './rivals.ts';
import type { Run } from './run.ts';
import { equals, isConstant, isUniform, shortfall, similarity, stepBetween, type Series } from './series.ts';
import { SeveralFaults } from './several.ts';
import { Slips } from './slips.ts';
import { besideUnused, cutShort, overwrittenTooSoon, passedOver, thrownAway } from './unused.ts';

export class Search {
  #grafts: Graft[] = [];
  /** The grafts that mend the answer by themselves. */
  #cures: Graft[] = [];
  #several!: SeveralFaults;
  readonly #slips: Slips;

  constructor(
    private readonly run: Run,
    private readonly answer: Matching,
    private readonly isRight: boolean[],
  ) {
    this.#slips = new Slips(run, answer, isRight);
  }

  async find(): Promise<Fault | undefined> {
    const { run, answer, isRight } = this;
    this.#grafts = graftsFor(answer);
    this.#cures = await run.mending(this.#grafts, isRight);
    this.#several = new SeveralFaults(run, answer, isRight, this.#grafts, this.#cures);
    const first = await this.#likeliest();
    if (first && (first.isCut || (first.lostAt ?? first.hiddenAt) !== undefined)) return first;
    const stale =
      (await passedOver(run, answer, isRight)) ?? (await overwrittenTooSoon(run, answer, isRight));
    if (stale) return stale;
    if (first && isConstant(answer.series[first.at]) && (await this.#proofOf(first)).readsNothing)
      return undefined;
    const fault = await this.#crossExamined(await this.#challenged(first));
    return fault && besideUnused(answer, fault);
  }

  /** For an answer in which the solution's values single out no line. */
  async bySlip(): Promise<Fault | undefined> {
    const fault = await new Contest(this.run, this.answer, this.isRight).winner();
    const proof = fault && (await this.#proofOf(fault));
    const doubts = proof?.elsewhere([
      ...proof.writersInDoubt(),
      ...proof.readersInDoubt(),
      ...proof.idle(true),
    ]);
    return fault && doubts?.length === 0 ? besideUnused(this.answer, fault) : undefined;
  }

  /** However a line came to be blamed, it must hold against those that it shares a variable with, and against every small change. */
  async #crossExamined(fault?: Fault): Promise<Fault | undefined> {
    const { run, answer, isRight } = this;
    if (!fault || fault.suspects.length > 0) return fault;
    const proof = await this.#proofOf(fault);
    if (proof.readsOwnConstant) return undefined;
    const owner = answer.ownerOf(fault.at)!;
    const doubts = proof.elsewhere([...proof.writersInDoubt(), ...proof.readersInDoubt()]);
    doubts.push(...(await new Contest(run, answer, isRight).rivalsOf(fault)));
    if (doubts.length === 0) return fault;
    const listed = this.#inDoubt([owner, ...doubts.map((at) => answer.ownerOf(at)!)]);
    return listed && { ...(await this.#widened(listed)), doubted: fault };
  }

  /** What is left of an account once the others have been tried. */
  async #challenged(fault?: Fault): Promise<Fault | undefined> {
    const { run, answer, isRight } = this;
    if (!fault || (fault.suspects.length > 0 && !fault.kind)) return this.#narrowed(fault);
    if (fault.suspects.length > 0) return fault;
    const { statements, better, undone, hasOwn, slip } = await Challenge.of(
      run,
      answer,
      isRight,
      fault,
      this.#grafts,
      this.#cures,
    );
    if (better) return { ...better, mends: true, suspects: [], grafted: [] };
    if (statements.length === 1 && statements[0] === undone) {
      const sites = answer.sitesOf(undone);
      const slip = await this.#slips.among(sites, ['drop', 'edit']);
      if (slip) return slip;
    }
    if (statements.length === 0) return this.#onOneLine(fault);
    // A graft changes more than it need, and may raise doubts that the statement's own small change does not.
    const plainer = slip && (await this.#challenged({ ...slip, mends: true, suspects: [], grafted: [] }));
    if (plainer?.suspects.length === 0) return plainer;
    const doubtful = [answer.ownerOf(fault.at)!, ...statements];
    const near = hasOwn ? undefined : await this.#nearMiss(answer.output);
    if (near && doubtful.includes(answer.ownerOf(near.at)!)) return near;
    const listed = this.#inDoubt(doubtful);
    return listed && this.#widened(listed);
  }

  async #proofOf(fault: Fault): Promise<Proof> {
    return new Proof(this.run, this.answer, this.isRight, fault, await this.run.after(fault.trial));
  }

  /** A list of suspects must hold the fault too. */
  async #widened(fault: Fault): Promise<Fault> {
    const { answer } = this;
    const proof = await this.#proofOf(fault);
    const ownersOf = (sites: number[]) =>
      sites.map((at) => answer.ownerOf(at)!).filter((it) => !answer.isGiven(it));
    const suspects = new Set([...fault.suspects, ...ownersOf([...proof.unshownInputs(), ...proof.idle()])]);
    for (const statement of suspects)
      for (const it of ownersOf(proof.unshownInputs(statement))) suspects.add(it);
    for (const it of ownersOf(answer.unfollowedBefore(fault.at))) suspects.add(it);
    return { ...fault, suspects: [...suspects] };
  }

  /** A statement may run over several lines. A small change may show which of them is wrong. */
  async #onOneLine(fault: Fault): Promise<Fault> {
    const { answer } = this;
    if (!fault.mends || answer.linesOf(fault.at).length === 1) return fault;
    const parts = answer.live.filter(
      (at) => answer.ownerOf(at) === answer.ownerOf(fault.at) && answer.linesOf(at).length === 1,
    );
    return (await this.#slips.among(parts, ['drop', 'edit', 'wrap'])) ?? fault;
  }

  async #nearMiss(end: number): Promise<Fault | undefined> {
    const near = await nearMiss(this.run, this.answer, this.#grafts, end);
    return near && !(await this.#several.isTakenLater(near)) ? { ...faultAt(near), mends: false } : undefined;
  }

  /** For an answer that no small change mends. */
  async #narrowed(fault?: Fault): Promise<Fault | undefined> {
    const { run, answer } = this;
    const owner = fault && answer.ownerOf(fault.at)!;
    const near = await this.#nearMiss(owner === undefined ? answer.output : answer.valueOf(owner)!);
    if (near) return near;
    if (!fault) return undefined;
    // The finished value, put into every turn of a loop, hides the faults of the rest of the loop.
    const wider = run.repeating.has(fault.at) ? this.#inDoubt([owner!, ...fault.suspects]) : undefined;
    return this.#inLoop(await this.#widened(wider ?? fault));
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
    return cure && { ...faultAt(cure), suspects: [...statements, ...answer.suspectsOf(cure.at)] };
  }

  /** Each small change to a loop's bounds and first values has been tried in vain, which may leave one statement of its body. */
  #inLoop(fault: Fault): Fault {
    const { run, answer } = this;
    const sitesOf = (statement: number) => answer.sitesOf(statement);
    const isSetUp = (statement: number) =>
      sitesOf(statement).every((at) => answer.matches.has(at) || answer.isCounted(at));
    const left = fault.suspects.filter((it) => !isSetUp(it));
    const isBody =
      left.length === 1 &&
      !answer.isOpen(fault.at) &&
      left.every((it) => sitesOf(it).some((at) => run.repeating.has(at)));
    return isBody ? { ...fault, suspects: left } : fault;
  }

  /** The plainest account of the answer. Another may be as good. */
  async #likeliest(): Promise<Fault | undefined> {
    const { answer } = this;
    const cure = this.#firstCure();
    const at = cure?.at ?? answer.output;
    const suspects = answer.suspectsOf(at);
    const isAlone = cure !== undefined && answer.isOpen(at) && suspects.length === 0;
    const fault = cure && { ...faultAt(isAlone ? this.#lastStep(cure) : cure), suspects };
    const lost = cutShort(answer, at) ?? (cure && isAlone ? thrownAway(answer, cure) : undefined);
    if (lost) return lost;
    const swapped = cure && (await this.#swapAround(at, isAlone));
    if (swapped) return swapped;
    if (isAlone && answer.matches.has(at)) {
      const isPlausible = !isConstant(cure.known) && (cure.known.isPlain || cure.known.names.length > 0);
      return (isPlausible ? undefined : await this.#slips.after(at)) ?? fault;
    }
    // A value that does best as a constant may be right, and its use the fault.
    const isIdle = isAlone && isConstant(cure.known) && !answer.isFixed(at);
    const misused = isIdle ? await this.#slips.after(at) : undefined;
    if (misused) return misused;
    if (isAlone) return (await this.#slips.inConstant(at)) ?? (await this.#several.before(at)) ?? fault;

    const edited = await this.#slips.among(this.#slips.doubtful(at), ['drop', 'edit']);
    if (edited?.suspects.length === 0) return edited;
    const several = await this.#several.before(cure ? answer.valueOf(answer.ownerOf(at)!)! : at);
    if (several) return several;
    const mutated = edited ?? (await this.#slips.among(this.#slips.doubtful(at), ['wrap']));
    if (mutated) return mutated.suspects.length > 0 && fault && answer.isOpen(at) ? fault : mutated;
    if (!fault) return undefined;
    // No change of sign or scale mends a value that is a right one in another form, so it was meant.
    const left = answer.suspectsOf(at, (it) => !!answer.kinOf(it));
    if (answer.isOpen(at)) return { ...fault, suspects: left };
    return left.length > 0 ? { ...fault, suspects: left } : undefined;
  }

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
}
