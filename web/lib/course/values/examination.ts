/** Puts a fault into words: what is right, which line it is on, and the value there beside the one that is wanted. */
import { ABSENT, type Site } from '../../replay.ts';
import { textAt } from '../../shader-source.ts';
import type { ShaderInfo, SourceRange, Stage } from '../../types.ts';
import { vouchedBy, type Fault } from './fault.ts';
import type { PassKey } from './key.ts';
import type { Attempt, Opinion, Sighting } from './locate.ts';
import type { Matching } from './matching.ts';
import type { Run } from './run.ts';
import {
  equals,
  factorBetween,
  isConstant,
  isUniform,
  scalarAt,
  stepBetween,
  valueAt,
  type Series,
} from './series.ts';
import {
  cutShort,
  emptyBranch,
  goesNowhere,
  goesWrong,
  hidesOuter,
  joined,
  notKept,
  rightSoFar,
  tooSoon,
} from './wording.ts';

const MOST_NAMED = 6;
/** More lines than this are no help. */
const MOST_SUSPECTS = 4;
const LONGEST_PART = 48;

/**
 * The variables that end up right, and that come before the fault. One with a name of the learner's own may have been meant
 * for another of the solution's values, so it counts only if `isCleared` says so.
 */
export function rightNames(
  answer: Matching,
  before: number,
  isCleared: (at: number) => boolean = () => false,
): string[] {
  const last = new Map<string, number>();
  for (const at of answer.live) {
    const name = answer.nameOf(at);
    if (name === undefined || answer.ownerOf(at) !== answer.statementOf(at)) continue;
    last.set(name, at);
  }
  const isRight = (at: number) => {
    const match = answer.matches.get(at);
    if (
      !match ||
      at >= before ||
      answer.hasRivals(at) ||
      answer.sites[at].stage !== answer.sites[before].stage
    )
      return false;
    // An input may be only the first value of the solution's variable, or one branch's.
    if (match.isPlain && answer.known.some((it) => it !== match && answer.isNamed(at, it))) return false;
    return answer.isNamed(at, match) || (answer.trusted.has(at) && isCleared(at));
  };
  const names = [...last].filter(([name, at]) => isRight(at) && name !== answer.sites[before].name);
  return names.map(([name]) => name).slice(-MOST_NAMED);
}

/** The row and the lane at which two series differ most plainly, among the rows that are wrong. */
function plainest(own: Series, wanted: Series, isRight: boolean[]): [row: number, lane: number] | undefined {
  let best: { score: number; place?: [number, number] } = { score: 0 };
  for (const [row, right] of isRight.entries()) {
    for (const lane of right ? [] : own.stage === 'vertex' ? [1, 2, 3] : [0]) {
      const [a, b] = [own, wanted].map((series) => valueAt(series, row, lane));
      if (a[0] === ABSENT || b[0] === ABSENT || !b.every(Number.isFinite)) continue;
      const gap = Math.hypot(...a.map((x, index) => x - b[index]));
      const score = Number.isFinite(gap) ? gap / (1 + Math.hypot(...a) + Math.hypot(...b)) : 1;
      if (score > best.score) best = { score, place: [row, lane] };
    }
  }
  return best.place;
}

/** A constant or a uniform with a value of its own is wrong where it is declared, unless it should not be there at all. */
function declarationOf({ at, trial }: Fault, answer: Matching, { variables }: ShaderInfo, scenes: number[]) {
  const { kind, variable, name } = answer.sites[at];
  if (kind !== 'variable' || answer.inputs[at].length > 0 || !answer.isFixed(at)) return undefined;
  const [term] = trial[0].terms;
  const number =
    typeof term === 'number' ? term : 'data' in term && isConstant(term) ? scalarAt(term, 0) : NaN;
  const reads = answer.live.filter((it) => answer.sites[it].kind === kind && answer.sites[it].name === name);
  const isMeant = answer.known.some((known) => equals(answer.series[at], known));
  if (trial[0].op !== 'set' || number === 0 || number === 1 || isMeant || reads.length > trial.length)
    return undefined;
  // An input that should vary was never written, and the fault is in the other stage.
  const varies = typeof term === 'object' && 'data' in term && !isUniform(term, scenes);
  return { range: variable === undefined || varies ? undefined : variables.at(variable)?.range };
}

export class Examination {
  constructor(
    private readonly attempt: Attempt,
    private readonly key: PassKey,
    private readonly run: Run,
    private readonly answer: Matching,
    private readonly isRight: boolean[],
  ) {}

  #place({ line, file }: SourceRange, stage: Stage): Sighting {
    const isApart = stage === 'vertex' && this.attempt.shader.shaderlab === undefined;
    return { line, ...(isApart && { stage }), ...(file && { file }) };
  }

  #textOf = ({ stage, range }: Site) =>
    textAt(this.attempt.shader, { stage, file: range.file })?.slice(range.start, range.end);

  /** Whether the part that is changed is worth pointing at. A change that mends the answer may only make up for the fault. */
  #isTelling({ at, kind, mends, grafted }: Fault, after: Series[]): boolean {
    const { answer } = this;
    const whole = answer.wholeOf(at);
    const fillsNumber = answer.isFixed(at) && grafted.some((it) => !isConstant(it));
    const spoilsRightPart = !kind && !answer.isRead(at) && answer.matches.has(at);
    const undoesStatement = answer
      .sitesOf(answer.ownerOf(at)!)
      .some(
        (it) => answer.sites[it].name === answer.nameOf(whole) && equals(after[whole], answer.series[it]),
      );
    return mends && !fillsNumber && !spoilsRightPart && !(answer.nameOf(whole) && undoesStatement);
  }

  async describe(fault: Fault): Promise<Opinion | undefined> {
    const { answer, key } = this;
    const owner = answer.ownerOf(fault.at)!;
    const statement = answer.sites[owner];
    if (fault.isCut || fault.isTooSoon) {
      const right = rightSoFar(rightNames(answer, owner));
      return {
        ...this.#place(statement.range, statement.stage),
        values: joined(right, (fault.isCut ? cutShort : tooSoon)(statement.range.line, statement.name!)),
        isOnlyFault: fault.mends,
      };
    }
    if (fault.isVoid) {
      const words = (statement.kind === 'condition' ? emptyBranch : notKept)(statement.range.line);
      const values = joined(rightSoFar(rightNames(answer, owner)), words);
      return { ...this.#place(statement.range, statement.stage), values };
    }
    const declaration = declarationOf(fault, answer, this.attempt.info, key.spots.scenes);
    if (declaration && !declaration.range) return undefined;
    const whole = answer.valueOf(owner)!;
    const first = !declaration && answer.sites[whole].size > 0 ? whole : fault.at;
    // A loop's test ends as false, right or wrong. Its fault shows in a later variable.
    const later = answer.live.filter(
      (at) => answer.nameOf(at) && answer.cone(at).has(first) && !this.run.repeating.has(at),
    );
    const candidates = [first, ...(this.run.repeating.has(first) ? later.slice(0, 1) : [])];
    const series = await this.run.after(fault.trial);
    const shown = candidates.findLast((at) => plainest(answer.series[at], series[at], this.isRight));
    if (shown === undefined) return undefined;
    const [own, wanted] = [answer.series[shown], series[shown]];
    const [row, lane] = plainest(own, wanted, this.isRight)!;

    // A statement may run over several lines.
    const part = answer.sites[fault.at];
    const place = this.#place(declaration?.range ?? part.range, statement.stage);
    const lost = answer.sites.at(fault.lostAt ?? fault.hiddenAt ?? Infinity);
    const loss =
      lost &&
      (fault.lostAt === undefined
        ? hidesOuter(lost.range.line, statement.name!)
        : goesNowhere(lost.range.line));
    // A step that is only taken too late is right in itself, and so is the line before it. The words name both.
    const isTooLate =
      fault.lostAt !== undefined && answer.sites[answer.statementOf(fault.lostAt)!].kind === 'assignment';
    // Where there is a doubt, a function may be right, and called wrongly.
    const callers = fault.suspects.length > 0 ? (answer.statementOf(owner) ?? []) : [];
    const suspected = [...fault.suspects.concat(callers), ...(answer.isGiven(owner) ? [] : [owner])];
    const doubtful = suspected.map((at) => answer.sites[at]);
    const spanned = (at: number) =>
      at === owner && fault.suspects.length === 0 ? answer.linesOf(fault.at) : answer.linesOf(at);
    const lines = [...new Set(suspected.flatMap(spanned))].sort((a, b) => a - b);
    const isApart = (it: Site) =>
      it.range.file !== statement.range.file || this.#place(it.range, it.stage).stage !== place.stage;
    if (lines.length > MOST_SUSPECTS || doubtful.some(isApart)) return undefined;
    const isSure = lines.length <= 1;
    const isHere = isSure && (fault.suspects.length === 0 || lines[0] === statement.range.line);

    const used = vouchedBy(fault, answer);
    const feedsRight = (at: number) => [...answer.trusted].some((it) => answer.cone(it).has(at));
    const isCleared = (at: number) =>
      isSure && key.known.includes(answer.matches.get(at)!) && (used.has(at) || feedsRight(at));

    const text = this.#textOf(part) ?? '';
    const holder = answer.sites[answer.statementOf(shown)!];
    const isNamed = !declaration && answer.isWhole(shown) && holder.kind !== 'condition';
    const values = [own, wanted].map((it) => valueAt(it, row, lane));
    // HLSL drops the fourth number of a value that it writes to a `float3`.
    const kept = values.map((it) =>
      isNamed && holder.shape?.rows === 3 && it.length === 4 ? it.slice(0, 3) : it,
    );
    const quoted = String(kept[0]) === String(kept[1]) ? values : kept;
    const scene = key.spots.scenes[row];
    const pixel = own.stage === 'fragment' ? key.pixels[row] : undefined;
    const difference = goesWrong({
      line: shown === first ? place.line! : holder.range.line,
      inVertexShader: place.stage !== undefined,
      subject: isNamed ? holder.name : this.#textOf(answer.sites[shown]),
      own: quoted[0],
      wanted: quoted[1],
      isTest: answer.sites[shown].shape?.scalar === 'bool',
      scene: this.attempt.labels[scene],
      pixel,
      lines: isHere && shown === first ? undefined : lines,
      step: stepBetween(own, wanted),
      factor: isConstant(own) ? undefined : factorBetween(own, wanted),
      part:
        this.#isTelling(fault, series) && shown !== fault.at && text.length <= LONGEST_PART
          ? text
          : undefined,
    });
    return {
      ...(isSure && !isTooLate
        ? { ...place, ...(!isHere && { line: lines[0] }) }
        : { doubtful: lines, isContested: !!fault.doubted || isTooLate }),
      ...(lost && !isTooLate && this.#place(lost.range, lost.stage)),
      values: joined(rightSoFar(rightNames(answer, owner, isCleared)), difference, loss),
      ...(pixel && { pixel: { scene, x: pixel[0], y: pixel[1] } }),
      isOnlyFault: isSure && !isTooLate && fault.mends,
      right: new Set(
        [...answer.matches.values()].filter(
          (known) => !fault.grafted.includes(known) && !equals(wanted, known),
        ),
      ),
    };
  }
}
