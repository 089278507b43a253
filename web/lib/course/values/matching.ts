/** Which of an answer's values are the solution's, and so which of its statements are above suspicion. */
import type { Site } from '../../replay.ts';
import { Flow } from './flow.ts';
import { hashOfName, type Known } from './key.ts';
import type { Run } from './run.ts';
import { covers, equals, isConstant, isFlag, type Series } from './series.ts';

/** Whether the exercise, and not the learner, wrote a statement. */
export type IsGiven = (statement: Site) => boolean;

/** The forms in which a right value is often carried for a while: as a scale and a shift. */
const AKIN = [[-1], [2], [-2], [0.5], [-0.5], [-1, 1]];

export class Matching extends Flow {
  /** The solution's value that each site has. A constant is no evidence, and matches nothing here. */
  readonly matches = new Map<number, Known>();
  /** The first variable to hold each of the values that the solution names. */
  readonly trusted = new Set<number>();
  /** All that reaches the outputs only through those. */
  readonly cleared: Set<number>;
  /** The variables that have both the solution's name and its value, and all that reaches the outputs only through them. */
  readonly settled: Set<number>;
  /** As `cleared`, for any value that was worked out and is right. */
  readonly proven: Set<number>;
  readonly varying: Known[];
  /** The values that the solution works out, and the answer does not. */
  readonly lacking: Known[];
  /** Of the sites' names, as they are needed. */
  readonly #hashes: number[] = [];
  readonly #owned = new Map<number | undefined, number[]>();
  readonly #folded = new Set<number>();

  constructor(
    run: Run,
    series: Series[],
    readonly known: Known[],
    private readonly given: IsGiven,
  ) {
    super(run, series);
    this.varying = known.filter((it) => !isConstant(it));
    const workedOut = new Set<number>();
    const held = new Set<Known>();
    for (const at of this.live) {
      const match = this.matchOf(series[at], at);
      if (!match) continue;
      this.matches.set(at, match);
      if (match.isPlain || this.isPlain(at)) continue;
      workedOut.add(at);
      if (held.has(match) || match.names.length === 0 || !this.isWhole(at) || this.isMisnamed(at, match))
        continue;
      if (!equals(series[at], match)) continue;
      this.trusted.add(at);
      if (this.nameOf(at)) held.add(match);
    }
    const matched = new Set(this.matches.values());
    this.lacking = this.varying.filter((it) => !matched.has(it) && !it.isPlain);
    this.cleared = this.#behind(this.trusted);
    const promised = [...workedOut].filter((at) => this.isNamed(at, this.matches.get(at)!));
    this.settled = this.#behind(new Set(promised));
    for (const at of promised) this.settled.add(at);
    this.proven = this.#behind(workedOut);
    this.#foldCalls();
    for (const at of this.live) {
      const owner = this.ownerOf(at);
      if (!this.#owned.get(owner)?.push(at)) this.#owned.set(owner, [at]);
    }
  }

  /** A right value does not vouch for the other uses of what went into it: many numbers have the same `fract`. */
  #behind(right: Set<number>): Set<number> {
    const reached = new Set([this.output]);
    for (const at of reached) for (const input of right.has(at) ? [] : this.inputs[at]) reached.add(input);
    return new Set(this.live.filter((at) => !reached.has(at)));
  }

  /** The last of many turns says little of the others, so a site in a loop matches nothing. */
  matchOf(series: Series, at: number): Known | undefined {
    if (this.run.repeating.has(at) || isConstant(series)) return undefined;
    // What the solution works out only in a branch says nothing of the spots outside it. Tests are often cut short.
    const same = this.varying.filter((it) => equals(series, it) && (covers(it, series) || isFlag(it)));
    const isTest = this.sites[at].shape?.scalar === 'bool';
    return (
      same.find((it) => this.isNamed(at, it)) ??
      same.find((it) => it.names.length > 0) ??
      same.at(0) ??
      // A test may be asked the other way round.
      (isTest
        ? this.varying.find((it) => isFlag(it) && !this.isNamed(at, it) && equals(series, it, -1, 1))
        : undefined)
    );
  }

  /** Whether the site is written to a variable that the solution calls this value. Names only ever break ties. */
  isNamed(at: number, known: Known): boolean {
    const name = known.names.length > 0 ? this.nameOf(at) : undefined;
    return name !== undefined && known.names.includes((this.#hashes[at] ??= hashOfName(name)));
  }

  /** Whether its name is the solution's for another value. */
  isMisnamed = (at: number, match: Known): boolean =>
    !this.isNamed(at, match) && this.known.some((it) => this.isNamed(at, it));

  /** The solution's value that it is, negated, halved or the like. */
  kinOf = (at: number): Known | undefined =>
    this.run.repeating.has(at) || this.series[at].size === 0
      ? undefined
      : this.varying.find((it) => AKIN.some(([scale, shift]) => equals(this.series[at], it, scale, shift)));

  /** Whether it reads a named constant whose value the solution lacks. */
  isOwnConstant = (at: number): boolean =>
    this.sites[at].kind === 'variable' &&
    this.isFixed(at) &&
    !this.known.some((known) => equals(this.series[at], known));

  isGiven = (statement: number): boolean => this.given(this.sites[statement]);

  /** Whether a call only gives back an argument, as after an early return. A right one is no sign that it works. */
  #handsBack = (call: number): boolean =>
    this.bodies[call].length > 0 &&
    this.operands[call].some((it) => equals(this.series[call], this.series[it]));

  /** A function that was given, or that works in another call, is taken as one operation of its caller's. */
  #foldCalls(): void {
    const calls = [...this.sites.keys()].filter((at) => this.bodies[at].length > 0 && this.sites[at].name);
    const bodyOf = (call: number) => this.sites[this.bodies[call][0]].range.start;
    const isSound = (call: number) =>
      (this.proven.has(call) || this.matches.get(call)?.isPlain === false) && !this.#handsBack(call);
    for (const call of calls) {
      const works = calls.some((it) => it !== call && bodyOf(it) === bodyOf(call) && isSound(it));
      if (works || this.bodies[call].every(this.isGiven)) this.#folded.add(call);
    }
  }

  /** The statement that answers for a site. */
  ownerOf(at: number): number | undefined {
    let owner = this.statementOf(at);
    for (let statement = owner; statement !== undefined; statement = this.statementOf(statement))
      if (this.#folded.has(this.callOf(statement) ?? -1)) owner = this.statementOf(statement);
    return owner;
  }

  /** The value of the statement that answers for a site; or the site's own, if that is not recorded. */
  wholeOf(at: number): number {
    const whole = this.valueOf(this.ownerOf(at)!)!;
    return this.sites[whole].size > 0 ? whole : at;
  }

  /** The arrays and structs that the learner writes before a site. None of them can be shown right. */
  unfollowedBefore = (end: number): number[] =>
    this.sites.slice(0, end).flatMap(({ kind }, at) => {
      const value = kind === 'assignment' || kind === 'declaration' ? this.valueOf(at) : undefined;
      return value !== undefined && this.sites[value].size === 0 && this.isOpen(value) ? value : [];
    });

  /** The live sites that a statement answers for. */
  sitesOf = (statement: number): number[] => this.#owned.get(statement) ?? [];

  /** Whether it calls a function that the learner wrote, and that is not known to work. */
  isOwnCall = (at: number): boolean => !!this.bodies.at(at)?.length && !this.#folded.has(at);

  /** Whether it is a right value that goes to such a function. */
  isRightArgument = (at: number): boolean =>
    this.matches.has(at) && this.operands.some((it, call) => it.includes(at) && this.isOwnCall(call));

  /** Whether the learner could have put the fault there. */
  isOpen(at: number): boolean {
    const owner = this.ownerOf(at);
    return owner !== undefined && owner === this.statementOf(at) && !this.isGiven(owner);
  }

  /** Whether it works out, for a second variable, a right value that an earlier one holds. It was likely meant to differ. */
  isTwin = (at: number, among = this.live): boolean => {
    const isWorkedOut = (it: number) =>
      !!this.nameOf(it) && !this.isRead(it) && this.matches.get(it)?.isPlain === false;
    const isFirst = (it: number) =>
      it < at && this.nameOf(it) !== this.nameOf(at) && equals(this.series[it], this.series[at]);
    return isWorkedOut(at) && among.some((it) => isWorkedOut(it) && isFirst(it) && !this.cone(at).has(it));
  };

  /** Whether a statement works out what the last one before it did, as when a line is copied and left unchanged. */
  repeatsEarlier(whole: number): boolean {
    const callOf = (at: number) => this.callOf(this.ownerOf(at)!);
    const isWorkedOut = (at: number) => this.isWhole(at) && !this.isRead(at) && callOf(at) === callOf(whole);
    const before = this.live.findLast((at) => at < whole && isWorkedOut(at));
    if (before === undefined || !isWorkedOut(whole) || !this.matches.has(whole)) return false;
    return this.matches.get(before) === this.matches.get(whole) && !this.cone(whole).has(before);
  }

  /** The learner's earlier value that a write to the same variable replaces, without reading it. */
  overwrittenBy(at: number): number | undefined {
    const name = this.nameOf(at);
    if (name === undefined || this.sites[this.statementOf(at)!].kind === 'declaration') return undefined;
    const isWrite = (it: number) => this.nameOf(it) === name && this.sites[it].stage === this.sites[at].stage;
    const before = [...this.sites.keys()].findLast((it) => it < at && isWrite(it));
    return before !== undefined && this.isOpen(before) && !this.cone(at).has(before) ? before : undefined;
  }

  /** Whether a write replaces a value that was worked out and never used: in a loop, its own. */
  wastes(at: number): boolean {
    const before = this.overwrittenBy(at);
    if (before === undefined || this.live.includes(before)) return false;
    return this.run.repeating.has(at) ? !this.cone(at).has(at) : !this.isFixed(before);
  }

  /** What could make a site wrong: all that it comes from, back to values that are right or that `isSound` vouches for. */
  regionOf(at: number, isSound?: (at: number) => boolean): Set<number> {
    const region = new Set([at]);
    for (const each of region)
      for (const input of this.inputs[each])
        if (!this.matches.has(input) && !this.isFixed(input) && !this.isCast(input) && !isSound?.(input))
          region.add(input);
    this.run.budget.walk(region.size);
    return region;
  }

  /** The learner's statements, other than the site's own, that could make it wrong. */
  suspectsOf(at: number, isSound?: (at: number) => boolean): number[] {
    // A wrong test can easily come out like some other test of the solution's.
    const region = this.matches.has(at) && !isFlag(this.series[at]) ? [] : [...this.regionOf(at, isSound)];
    const sites = region.flatMap((each) => {
      // Which of several statements last wrote a variable may itself be what is wrong.
      const isMerged =
        each === this.output || this.chooses(each) || (this.isRead(each) && this.inputs[each].length > 1);
      return [...(each === this.output ? [] : [each]), ...(isMerged ? this.inputs[each] : [])];
    });
    const suspects = new Set(sites.map((each) => this.ownerOf(each)));
    suspects.delete(this.ownerOf(at));
    return [...suspects].filter((it): it is number => it !== undefined && !this.isGiven(it));
  }
}
