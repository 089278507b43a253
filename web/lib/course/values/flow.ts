/** The shape of a run: which statement each expression is in, and which values feed which. Sites go by number. */
import type { Site } from '../../replay.ts';
import type { Run } from './run.ts';
import { isConstant, rowsRun, type Series } from './series.ts';

const EXPRESSIONS = new Set(['variable', 'literal', 'operator', 'call', 'constructor', 'access']);

export class Flow {
  readonly sites: Site[];
  /** The number that stands for the shader's outputs. It follows the last site. */
  readonly output: number;
  /** The expressions directly inside each site. */
  readonly operands: number[][];
  /** The statements directly inside each call of one of the user's functions. */
  readonly bodies: number[][];
  /** The expressions that each one was worked out from, or whose tests chose its value. */
  readonly inputs: number[][];
  /** The expressions that have values, and that the outputs depend on, in the order in which they run. */
  readonly live: number[];
  readonly #around: (number | undefined)[] = [];
  readonly #statements: (number | undefined)[];
  readonly #readers: number[][];
  readonly #places: string[] = [];
  readonly #copies = new Map<string, number[]>();
  readonly #cones = new Map<number, Set<number>>();
  readonly #constant: boolean[];
  readonly #fixed: boolean[] = [];
  readonly #casts: boolean[] = [];
  readonly #rivals = new Set<number | undefined>();

  constructor(
    protected readonly run: Run,
    readonly series: Series[],
  ) {
    const sites = (this.sites = run.sites);
    this.output = sites.length;
    this.operands = [...sites.map((): number[] => []), []];
    this.bodies = sites.map(() => []);
    const waiting: number[] = [];
    for (const [at, { level, stage }] of sites.entries()) {
      const first = waiting.findLastIndex((it) => sites[it].level <= level || sites[it].stage !== stage) + 1;
      for (const inner of waiting.splice(first)) {
        this.#around[inner] = at;
        (EXPRESSIONS.has(sites[inner].kind) ? this.operands : this.bodies)[at].push(inner);
      }
      waiting.push(at);
    }
    this.#statements = sites.map(() => undefined);
    for (let at = sites.length - 1; at >= 0; at--) {
      const around = this.#around[at];
      const isInside = around !== undefined && EXPRESSIONS.has(sites[around].kind);
      this.#statements[at] = isInside ? this.#statements[around] : around;
    }

    const ran = series.map((each) => each.size === 0 || rowsRun(each).length > 0);
    this.inputs = run.sources.map((sources, at) => {
      const operands = this.operands[at].filter((it) => ran[it]);
      // A function's result comes from what it returns, which need not depend on every argument.
      if (this.bodies.at(at)?.length) return [...sources];
      // An array is no site, so the first operand of one of its elements is the index.
      const first = sites.at(operands.at(0) ?? Infinity);
      const isPart =
        sites.at(at)?.kind === 'access' &&
        first?.kind === 'variable' &&
        first.range.start === sites[at].range.start;
      return [...new Set([...operands, ...(isPart ? [] : sources)])];
    });
    // Unity's own code calls the fragment function, so no site shows which tests chose among its returns.
    const outermost = (kind: Site['kind']) =>
      [...sites.keys()].filter(
        (at) =>
          sites[at].kind === kind && sites[at].stage === 'fragment' && this.statementOf(at) === undefined,
      );
    const lastReturn = outermost('return').slice(1).at(-1) ?? -1;
    for (const test of outermost('condition').map(this.valueOf))
      if (test !== undefined && test < lastReturn && ran[test]) this.inputs[this.output].push(test);
    this.live = [...this.cone(this.output)].filter((at) => sites[at].size > 0).sort((a, b) => a - b);
    this.#readers = sites.map(() => []);
    for (const at of [...this.live, this.output])
      for (const input of this.inputs[at]) this.#readers[input].push(at);
    this.#constant = series.map(
      (each, at) => each.size === 0 || (isConstant(each) && !run.repeating.has(at)),
    );
    for (const at of [...this.live, this.output].filter(this.chooses))
      for (const input of this.inputs[at])
        if (this.nameOf(input) ?? this.#returns(input)) this.#rivals.add(this.statementOf(input));
  }

  /** All that a site was worked out from. */
  cone(at: number): Set<number> {
    let cone = this.#cones.get(at);
    if (!cone) {
      this.#cones.set(at, (cone = new Set(this.inputs[at])));
      for (const each of cone) for (const input of this.inputs[each]) cone.add(input);
      this.run.budget.walk(cone.size);
    }
    return cone;
  }

  /** The live sites that take a site's value, and the outputs if they do. */
  readersOf = (at: number): number[] => this.#readers[at];

  /** The live sites that have the same text as a site: one in each call of its function. */
  copiesOf = (at: number): number[] => {
    if (this.#copies.size === 0)
      for (const it of this.live)
        this.#copies.set(this.#placeOf(it), [...(this.#copies.get(this.#placeOf(it)) ?? []), it]);
    return this.#copies.get(this.#placeOf(at)) ?? [at];
  };

  #placeOf = (at: number): string => {
    const { stage, range, kind } = this.sites[at];
    return (this.#places[at] ??= [
      stage,
      range.file,
      range.start,
      range.end,
      kind,
      this.operands[at].length,
    ].join());
  };

  /** The statement that an expression is in; or for a statement, the one that called its function. */
  statementOf = (at: number): number | undefined => this.#statements[at];

  /** The call that a statement is inside. */
  callOf = (statement: number): number | undefined => this.#around[statement];

  /** The expression whose value a statement writes, returns or tests. */
  valueOf = (statement: number): number | undefined => this.operands[statement].at(-1);

  isWhole(at: number): boolean {
    const statement = this.statementOf(at);
    return statement !== undefined && this.valueOf(statement) === at;
  }

  /** What it is written to, if it is a statement's whole value. */
  nameOf = (at: number): string | undefined =>
    this.isWhole(at) ? this.sites[this.statementOf(at)!].name : undefined;

  /** The same without a choice of components: `color` for `color.rgb`. */
  variableOf = (at: number): string | undefined => this.nameOf(at)?.replace(/[.[].*/, '');

  /** Whether no later write to a variable of that name reaches the outputs. */
  isLastWrite = (at: number): boolean =>
    !this.live.some((it) => it > at && this.variableOf(at) && this.variableOf(it) === this.variableOf(at));

  /** The lines that a site's own text is on, without the functions that it calls. */
  linesOf = (at: number): number[] => [
    ...new Set([this.sites[at].range.line, ...this.operands[at].flatMap(this.linesOf)]),
  ];

  /** Whether it reads from an array or a struct, whose values are not followed. */
  isElement = (at: number): boolean =>
    this.sites[at].kind === 'access' &&
    !this.operands[at].some((it) => this.sites[it].size > this.sites[at].size);

  /** Whether it only hands a value on. */
  isRead = (at: number): boolean => ['variable', 'access', 'literal'].includes(this.sites.at(at)?.kind ?? '');

  #returns = (at: number) => this.sites[this.statementOf(at)!].kind === 'return';

  /** Whether a test decides which statement gives it its value. */
  chooses = (at: number): boolean =>
    (at === this.output || this.isRead(at) || this.bodies[at].length > 0) &&
    this.inputs[at].some((it) => this.isWhole(it) && this.sites[this.statementOf(it)!].kind === 'condition');

  /** Whether it is in one of several statements that a test chooses among. */
  hasRivals = (at: number): boolean => this.#rivals.has(this.statementOf(at));

  /** Whether it is the same everywhere, and so is all that it comes from. */
  isFixed = (at: number): boolean =>
    (this.#fixed[at] ??= this.#constant[at] && [...this.cone(at)].every((it) => this.#constant[it]));

  /** Whether it comes from nothing but constants and the counting of loops. */
  isCounted = (at: number): boolean => [at, ...this.cone(at)].every((it) => isConstant(this.series[it]));

  isSameLine(a: number, b: number): boolean {
    const [one, other] = [this.sites[a], this.sites[b]];
    return (
      one.stage === other.stage && one.range.file === other.range.file && one.range.line === other.range.line
    );
  }

  /** Whether it is a uniform or an input that has only been given another type. */
  isCast = (at: number): boolean => (this.#casts[at] ??= this.#isCast(at));

  #isCast(at: number): boolean {
    const converts = (it: number) => this.sites[it].kind === 'constructor' && this.operands[it].length === 1;
    const all = [at, ...this.cone(at)];
    return (
      all.some(converts) &&
      all.every((it) => converts(it) || (this.isRead(it) && this.sites[it].kind !== 'access'))
    );
  }

  /** Whether nothing has been done to it: it is a uniform, an input or a number. */
  isPlain(at: number): boolean {
    const { stage } = this.sites[at];
    return [at, ...this.cone(at)].every((it) => this.sites[it].stage !== stage || this.isRead(it));
  }
}
