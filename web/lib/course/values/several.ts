/** Finds the first of several faults, by putting more than one of the solution's values in at a time. */
import type { Fault } from './fault.ts';
import { firstToGive, putsNextRight } from './headway.ts';
import type { Matching } from './matching.ts';
import { mutationsAt } from './mutations.ts';
import { combinations, likeliest, type Graft } from './repairs.ts';
import type { Run } from './run.ts';
import { isFlag, stepBetween } from './series.ts';

/** Of grafts to combine, and of grafts to follow downstream. */
const [MOST_COMBINED, MOST_FOLLOWED] = [48, 4];

const oneOf = ({ at, trial }: Graft, all: Graft[]): Fault => ({
  at,
  trial,
  mends: false,
  suspects: [],
  grafted: all.map(({ known }) => known),
});

export class SeveralFaults {
  /** `cures` are those of the grafts that mend the answer by themselves. */
  constructor(
    private readonly run: Run,
    private readonly answer: Matching,
    private readonly isRight: boolean[],
    private readonly grafts: Graft[],
    private readonly cures: Graft[],
  ) {}

  /** Whether one other variable, read in its statement, does the work of one of several grafts. */
  async #readsWrongly(graft: Graft, all: Graft[]): Promise<boolean> {
    const { answer } = this;
    if (answer.matches.has(graft.at) || answer.sites[graft.at].kind === 'constructor') return false;
    const rest = all.flatMap((it) => (it === graft ? [] : it.trial));
    const attempts = this.grafts
      .filter(({ at }) => answer.isRead(at) && answer.ownerOf(at) === answer.ownerOf(graft.at))
      .filter(({ known }) => known !== graft.known)
      .map(({ trial }) => ({ trial: [...trial, ...rest] }));
    return (await this.run.mending(attempts, this.isRight)).length > 0;
  }

  /** The fault that shows at a site may be two or three, each of which spoils one of its inputs. */
  async before(end: number): Promise<Fault | undefined> {
    const { answer } = this;
    const isCure = (at: number) => this.cures.some((cure) => cure.at === at);
    const isPart = (at: number) =>
      !answer.isRead(at) && (answer.bodies[at].length > 0 || isFlag(answer.series[at]));
    const sites = answer.live.filter(
      (at) =>
        answer.cone(end).has(at) && answer.isOpen(at) && !isCure(at) && (answer.isWhole(at) || isPart(at)),
    );
    const copied = await this.#copied(sites);
    if (copied) return copied;
    const isSettled = (at: number) => answer.suspectsOf(at).length === 0;
    const likely = likeliest(answer, this.grafts, sites);
    if (!likely.some(({ at }) => isSettled(at) && answer.ownerOf(at) !== answer.ownerOf(end)))
      return undefined;

    const isMeant = ({ at, known }: Graft) =>
      answer.isNamed(at, known) || stepBetween(answer.series[at], known);
    // The finished value, put into every branch, only hides the test that chooses among them.
    const hidesTest = (graft: Graft, all: Graft[]) =>
      answer.hasRivals(graft.at) && all.some((it) => it !== graft && it.known === graft.known);
    for (const count of [2, 3]) {
      const sets = combinations(likely.slice(0, MOST_COMBINED / (count - 1)), count);
      const attempts = sets.map((grafts) => ({ grafts, trial: grafts.flatMap(({ trial }) => trial) }));
      const found = (await this.run.mending(attempts, this.isRight)).at(0);
      const first = found?.grafts.find(({ at }) => isSettled(at));
      // Values that are right only together, as in another space, may be wrong in just one.
      const standsAlone =
        found &&
        first &&
        !hidesTest(first, found.grafts) &&
        (isMeant(first) ||
          answer.hasRivals(first.at) ||
          (await putsNextRight(this.run, answer, first)) ||
          (await this.#readsWrongly(first, found.grafts)));
      if (standsAlone) return oneOf(first, found.grafts);
      if (found) break;
    }
    // A variable may stop at a right halfway value, where its name promises more.
    const isInDoubt = ({ at, known }: Graft) =>
      !answer.proven.has(at) || (answer.isNamed(at, known) && answer.isLastWrite(at));
    const meant = likely.filter((it) => isSettled(it.at) && isInDoubt(it) && isMeant(it));
    for (const graft of meant.slice(0, MOST_FOLLOWED))
      if (await putsNextRight(this.run, answer, graft))
        return (await this.isTakenLater(graft)) ? undefined : oneOf(graft, [graft]);
    return undefined;
  }

  /** A line that was copied and never changed is at fault if another value there puts a statement that uses it right. */
  async #copied(sites: number[]): Promise<Fault | undefined> {
    const { answer } = this;
    const twins = sites.filter((at) => answer.isTwin(at));
    const changes = this.grafts
      .filter(({ at, known }) => twins.includes(at) && answer.lacking.includes(known))
      .flatMap((graft) =>
        answer.live
          .filter((at) => answer.isWhole(at) && answer.cone(at).has(graft.at))
          .map((whole) => ({ ...graft, whole })),
      );
    const found = await firstToGive(this.run, answer, changes);
    const graft = found && this.grafts.find(({ trial }) => trial === found.trial);
    return graft && oneOf(graft, [graft]);
  }

  /**
   * Whether the answer is right once a change is made, and a right variable is left out further on. Its step was then
   * taken in the wrong place, and the first statement may be sound.
   */
  async isTakenLater({ at, trial }: Graft): Promise<boolean> {
    const { answer } = this;
    const isRightVariable = (it: number) =>
      answer.isRead(it) && answer.inputs[it].some((from) => answer.trusted.has(from));
    const later = answer.live.filter(
      (it) => answer.isOpen(it) && answer.cone(it).has(at) && answer.operands[it].some(isRightVariable),
    );
    const attempts = mutationsAt(answer, later, ['drop']).map((it) => ({ trial: [...trial, ...it.trial] }));
    return (await this.run.mending(attempts, this.isRight)).length > 0;
  }
}
