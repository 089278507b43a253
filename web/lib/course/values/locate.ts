/** Compares an answer's values with the solution's, and says what is right and where it goes wrong. */
import { ShadescopeError } from '../../errors.ts';
import type { Replays, Site } from '../../replay.ts';
import { textAt } from '../../shader-source.ts';
import type { AnyShaderSource, Localized, Scene, ShaderInfo } from '../../types.ts';
import type { Mark } from '../mark.ts';
import type { Evidence } from '../reference.ts';
import { reconsidered, type Objection } from './alternatives.ts';
import { Budget, Unfollowable } from './budget.ts';
import { byItself } from './evident.ts';
import { Examination, rightNames } from './examination.ts';
import type { Fault } from './fault.ts';
import { ownPasses, statementKey, type Key, type Known } from './key.ts';
import { Matching } from './matching.ts';
import { Run } from './run.ts';
import { Search } from './search.ts';
import { passLike, stateFault } from './state.ts';
import { rightSoFar } from './wording.ts';

export interface Sighting extends Pick<Mark, 'line' | 'stage' | 'file' | 'values' | 'pixel'> {
  /** The solution's values that the answer has and uses, other than those that mending it puts in. */
  right?: Set<Known>;
  /** One change, on that line, mends the answer. */
  isOnlyFault?: boolean;
}

export interface Opinion extends Sighting {
  /** Where there is no `line`, the lines that are left. */
  doubtful?: number[];
  /** One of them was blamed, and another account was found to be as good. */
  isContested?: boolean;
}

export interface Attempt {
  shader: AnyShaderSource;
  info: ShaderInfo;
  /** As they are drawn with it. */
  scenes: Scene[];
  labels: Localized[];
}

/** Nothing, for a shader that cannot be followed. */
export async function following<T>(follow: () => Promise<T>): Promise<T | undefined> {
  try {
    return await follow();
  } catch (error) {
    if (error instanceof Unfollowable || error instanceof ShadescopeError) return undefined;
    throw error;
  }
}

/** The first of the solution's variables whose value a wrong variant of it has lost. `scenes` are the variant's. */
export async function firstLost(replays: Replays, key: Key, scenes: Scene[]): Promise<Known | undefined> {
  for (const { pass, spots, known } of key.passes) {
    const run = await Run.start(replays, scenes, pass, spots);
    const variant = new Matching(run, (await run.values()).series, known, () => false);
    const kept = new Set(variant.matches.values());
    const lost = variant.varying.find((it) => it.names.length > 0 && !it.isPlain && !kept.has(it));
    if (lost) return lost;
  }
  return undefined;
}

/** Unless it `persists`, it does not turn to the alternatives for lack of a line. */
export async function locate(
  replays: Replays,
  evidence: Pick<Evidence, 'key' | 'others'>,
  attempt: Attempt,
  persists: boolean,
): Promise<Sighting | undefined> {
  const { key } = evidence;
  const { shader, scenes } = attempt;
  const drawnIn = async (scene: Scene) => ownPasses(scene, (await replays.spots(scene, [])).passes);
  // The default vertex shader is no part of the answer.
  const given = new Map<Site, boolean>();
  const isGiven = (site: Site) => {
    const { stage, range, text = '' } = site;
    if (!given.has(site))
      given.set(
        site,
        textAt(shader, { stage, file: range.file }) === undefined || key.given.includes(statementKey(text)),
      );
    return given.get(site)!;
  };
  const budget = new Budget();
  const textOf = ({ stage, range }: Site) => textAt(shader, { stage, file: range.file }) ?? '';

  for (const [index, passKey] of key.passes.entries()) {
    const { spots, known } = passKey;
    const [first] = spots.scenes;
    const like = passLike(key.drawn[first], await drawnIn(scenes[first]), passKey.pass);
    if (!like) return undefined;
    const run = await Run.start(replays, scenes, like.pass, spots, known, budget);
    const { series, isRight } = await run.values();
    if (isRight.every(Boolean)) continue;
    const answer = new Matching(run, series, known, isGiven);
    const describe = (on: Run, matching: Matching, fault?: Fault) =>
      fault && new Examination(attempt, passKey, on, matching, isRight).describe(fault);
    const examineWith = (more: Known[], objections: Objection[]) =>
      following(async () => {
        const all = [...known, ...more];
        const again = run.withTable(all);
        const wider = new Matching(again, series, all, isGiven);
        const fault = await new Search(again, wider, isRight).find();
        return fault && objections.some((it) => it(wider, fault.doubted ?? fault, more))
          ? 'set-aside'
          : describe(again, wider, fault);
      });
    const search = new Search(run, answer, isRight);
    const bySolution = await describe(run, answer, await search.find());
    const others = async () => (await evidence.others())[index];
    let sighting =
      persists || bySolution?.line !== undefined
        ? await reconsidered(bySolution, answer, others, examineWith)
        : bySolution;
    if (persists && sighting?.line === undefined) {
      const last = await following(async () => {
        const fault = await search.bySlip();
        return describe(run, answer, fault ?? (await byItself(run, answer, textOf)));
      });
      if (last?.line !== undefined) sighting = last;
    }
    delete sighting?.doubtful;
    delete sighting?.isContested;
    if (sighting) return sighting;
    // An empty `main` leaves only the default vertex shader's variables.
    const end = answer.sites.findLastIndex(textOf);
    const values = end < 0 ? undefined : rightSoFar(rightNames(answer, end));
    return values && { values };
  }
  if (key.passes.length === 0) return undefined;
  const drawn = [];
  for (const scene of scenes) drawn.push(await drawnIn(scene));
  return stateFault(shader, attempt.info, key.drawn, drawn);
}
