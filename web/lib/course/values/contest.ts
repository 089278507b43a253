/**
 * Several changes may each mend an answer. A line is blamed only if a change there is a plainer account than any on
 * another line: smaller, and truer to the roles that the solution gives its values.
 */
import type { Fault } from './fault.ts';
import type { Matching } from './matching.ts';
import { mutationsAt } from './mutations.ts';
import { isUndoing, Mends, type Mend, type Size } from './mends.ts';
import type { Run } from './run.ts';
import { equals, stepBetween, type Series } from './series.ts';

/**
 * How far-fetched an account is, by its size. A `graft` says only that another value would mend the answer, and `headway`
 * that one would help. These ranks, and the points in `#weigh`, were chosen on model-written answers and random slips.
 */
const COST: Record<Size | 'graft' | 'headway', number> = {
  slip: 1,
  swap: 1,
  step: 3,
  term: 3,
  graft: 4,
  formula: 6,
  headway: 6,
};
/** A bare copy or number is where something is most often missing. To add it there costs this much less. */
const BARE = 2;
/** Of the changes that mend the answer, so many are weighed: the smallest. */
const MOST_WEIGHED = 12;

interface Entry {
  at: number;
  size: keyof typeof COST;
  cost: number;
  /** Whether it makes a value of the solution's, or a variable, of a statement that had none. */
  gains: boolean;
}

export class Contest {
  readonly #mends: Mends;

  constructor(
    private readonly run: Run,
    private readonly answer: Matching,
    isRight: boolean[],
  ) {
    this.#mends = new Mends(run, answer, isRight);
  }

  /** The sites on other lines where a change is as plain an account as the fault's. */
  async rivalsOf(fault: Fault): Promise<number[]> {
    const { answer } = this;
    const isHere = (at: number) => answer.isSameLine(at, fault.at);
    const { sites } = this.#mends;
    const found = await this.#weigh(
      fault,
      fault.mends ? 'graft' : 'headway',
      await this.run.after(fault.trial),
    );
    const here = sites.filter(isHere);
    // Most faults are slips, which few changes can rival. Those that cannot are not tried.
    const smallest = await this.#find(here, COST.slip);
    const hasSlip = smallest.some((it) => it.size === 'slip');
    // A change further on leaves wrong a value that this one puts right. Only a slip, against something larger, outweighs that.
    const isTooLate = ({ at, size }: Pick<Entry, 'at' | 'size'>) =>
      found.gains && (size !== 'slip' || hasSlip) && !answer.cone(answer.wholeOf(fault.at)).has(at);
    const most = smallest.length > 0 ? COST.slip + 1 : found.cost;
    const others = await this.#find(
      sites.filter((at) => !isHere(at)),
      most,
      (it) => Number(isTooLate(it)),
    );
    if (others.length === 0) return [];
    const own = await this.#weighed(smallest.length > 0 ? smallest : await this.#find(here, found.cost));
    const least = Math.min(found.cost, ...own.map(({ cost }) => cost));
    return (await this.#weighed(others))
      .filter((it) => it.cost + Number(isTooLate(it)) <= least)
      .map(({ at }) => at);
  }

  /** A slip whose mending is by far the plainest account. */
  async winner(): Promise<Fault | undefined> {
    const { answer } = this;
    const { sites } = this.#mends;
    if ((await this.#find(sites, COST.slip)).length === 0) return undefined;
    const entries = await this.#weighed(await this.#find(sites, COST.step));
    const best = entries.at(0);
    if (best?.size !== 'slip' || best.cost > COST.slip) return undefined;
    const isClose = ({ at, cost, gains }: Entry) =>
      !answer.isSameLine(at, best.at) &&
      cost <= (best.cost < COST.slip ? best.cost : COST.step - Number(best.gains && !gains));
    if (entries.some(isClose)) return undefined;
    return { at: best.at, kind: best.kind, trial: best.trial, mends: true, suspects: [], grafted: [] };
  }

  #isBare = (whole: number) => this.answer.isRead(whole) || this.answer.isFixed(whole);

  /** The changes that mend the answer, of those that could cost as little as `most` with their `handicap`. */
  async #find(
    sites: number[],
    most: number,
    handicap?: (change: Pick<Entry, 'at' | 'size'>) => number,
  ): Promise<Mend[]> {
    const isWorth = (size: Size, at: number, undoes = false) =>
      COST[size] +
        Number(undoes) +
        (handicap?.({ at, size }) ?? 0) -
        BARE * Number(this.#isBare(this.answer.wholeOf(at))) <=
      most;
    return (await this.#mends.at(sites, isWorth)).filter((it) => !this.#idlesVariable(it));
  }

  /** The plainest first. */
  async #weighed(found: Mend[]): Promise<(Mend & Entry)[]> {
    const { answer } = this;
    const kindOf = ({ at, size }: Mend) => [answer.sites[at].stage, answer.sites[at].range.line, size].join();
    const distinct = new Map(found.sort((a, b) => COST[a.size] - COST[b.size]).map((it) => [kindOf(it), it]));
    const entries = [];
    for (const mend of [...distinct.values()].slice(0, MOST_WEIGHED))
      entries.push({ ...(await this.#weigh(mend, mend.size)), ...mend });
    return entries.sort((a, b) => a.cost - b.cost);
  }

  /** To read something else in place of a variable that nothing else reads is only to change that variable. */
  #idlesVariable({ at, size, trial }: Mend): boolean {
    const { answer } = this;
    if (size !== 'slip' || !answer.isRead(at) || trial[0].op !== 'set') return false;
    const isLeft = (source: number) =>
      answer.readersOf(source).some((it) => !trial.some(({ site }) => site === it));
    return answer.inputs[at].some(
      (source) => answer.isOpen(source) && answer.ownerOf(source) !== answer.ownerOf(at) && !isLeft(source),
    );
  }

  /** Whether a statement does something that leaves no trace in its value. It was then meant to have another. */
  async #hasVainPart(whole: number): Promise<boolean> {
    const { answer } = this;
    const scales = answer
      .sitesOf(answer.ownerOf(whole)!)
      .filter((at) => answer.sites[at].kind === 'operator' && !answer.operands[at].some(answer.isFixed));
    for (const { trial } of mutationsAt(answer, scales, ['drop']).slice(0, MOST_WEIGHED)) {
      const { series } = await this.run.values(trial, (it) => it === whole);
      if (equals(series[whole], answer.series[whole])) return true;
    }
    return false;
  }

  async #weigh(
    { at, trial }: Pick<Fault, 'at' | 'trial'>,
    size: Entry['size'],
    after?: Series[],
  ): Promise<Entry> {
    const { answer } = this;
    const whole = answer.wholeOf(at);
    const series = after ?? (await this.run.values(trial, (it) => it === whole)).series;
    const [was, is] = [answer.matches.get(whole), answer.matchOf(series[whole], whole)];
    const adds = size === 'step' || size === 'term' || size === 'formula';
    const isBare = this.#isBare(whole);
    const spoils = was?.isPlain === false && is?.isPlain !== false && !isBare && size !== 'swap';
    const isPromised = !!is && answer.isNamed(whole, is) && answer.isLastWrite(whole);
    const points = [
      // A right value that took work is seldom there by chance.
      Number(spoils && !(await this.#hasVainPart(whole))),
      -BARE * Number(adds && isBare),
      // To take a term away again is a way round the fault.
      Number(adds && size !== 'step' && isUndoing(trial[0].op)),
      // The variable's name says that this is the value that was meant.
      -Number(size === 'graft' && isPromised),
      // Of two statements with the same value, the second was copied from the first.
      -Number(answer.repeatsEarlier(whole)),
    ];
    const isFinished = ['clamp', 'normalize'].includes(
      stepBetween(answer.series[whole], series[whole]) ?? '',
    );
    const gains =
      !!is && (!was || isPromised || (is.names.length > 0 && (was.names.length === 0 || isFinished)));
    return { at, size, gains, cost: points.reduce((sum, each) => sum + each, COST[size]) };
  }
}
