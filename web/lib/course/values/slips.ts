/** Looks for a small change to the text that mends an answer, where the solution's values leave the place open. */
import type { Fault } from './fault.ts';
import type { Matching } from './matching.ts';
import { mutationsAt, unrepeated, type Mutation } from './mutations.ts';
import type { Run } from './run.ts';
import { equals } from './series.ts';

/** Of sites to mutate. */
const MOST_MUTATED = 80;

export class Slips {
  constructor(
    private readonly run: Run,
    private readonly answer: Matching,
    private readonly isRight: boolean[],
  ) {}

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
  inConstant(at: number): Promise<Fault | undefined> {
    const { answer } = this;
    const constants = this.#constantsIn(answer.regionOf(at)).filter((it) => answer.isOpen(it));
    return this.among(constants, ['edit']);
  }

  /** Where several statements could be at fault, the sites to change. If that mends the answer in just one, it is that one. */
  doubtful(at: number): number[] {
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
  async among(sites: number[], kinds: Mutation['kind'][]): Promise<Fault | undefined> {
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
  after(at: number): Promise<Fault | undefined> {
    const { answer } = this;
    const isLater = (it: number) => answer.cone(it).has(at) && answer.ownerOf(it) !== answer.ownerOf(at);
    const sites = answer.live.filter(
      (it) => !answer.isRead(it) && isLater(it) && answer.isOpen(it) && !answer.matches.has(it),
    );
    return this.among(sites, ['drop', 'edit']);
  }
}
