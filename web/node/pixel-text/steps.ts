/** A run's steps for people to read: folded to a few pages, or those that were asked for. */
import { explainStep, formatValue, quoteFrom } from '../../lib/explain.ts';
import { originPlace, originText, UNDEFINED_REASONS } from '../../lib/origin-story.ts';
import { branchSize, branchTitle, outlineOf, sourcesOf, type Item } from '../../lib/trace-outline.ts';
import type { Origin, Run, SourceRange, Stage, Step, UndefinedResult } from '../../lib/types.ts';

export const INDENT = '  ';

const ROWS_AT_FIRST = 200;
const MOST_MATCHES = 50;

export interface StepChoice {
  /** The numbers of the first step and of the one after the last. */
  range?: readonly [number, number];
  find?: string;
  /** About how many steps and folds to show where none is asked for. */
  rows?: number;
  /** Lines to put under an operation, given as it is printed. */
  remarks?: (operation: string) => string[];
}

/** How the reader asks for a stage's steps from `first` up to `end`. */
export type StepsOption = (first: number, end: number, stage?: Stage) => string;

const placeOf = ({ file, line }: SourceRange) => (file ? `${file}:${line}` : String(line));

/** Each row has a line's number, and its text. `readLines` explains one of the run's texture reads. */
export function runRows(
  run: Run,
  choice: StepChoice,
  stepsOption: StepsOption,
  readLines: (index: number) => string[],
): string[][] {
  const outline = outlineOf(run);
  const { trace } = outline;

  function stepRows(step: Step, depth: number, isNumbered = false): string[][] {
    const workings = explainStep(step).flatMap(({ text, value, expression: { readIndices = [] } }) => [
      `${text} = ${formatValue(value)}`,
      ...[...readIndices.flatMap(readLines), ...(choice.remarks?.(text) ?? [])].map((line) => INDENT + line),
    ]);
    if (step.name && step.value) workings.push(`${step.name} = ${formatValue(step.value)}`);
    const sources = sourcesOf(step).map(
      ({ range, madeBy }) => `${quoteFrom(step, range)} from step ${madeBy + 1}`,
    );
    if (isNumbered) workings.unshift([`step ${step.number + 1}, in ${step.function}`, ...sources].join('; '));
    const indent = INDENT.repeat(depth);
    return [
      [placeOf(step.range), indent + step.text.replace(/\s+/g, ' ')],
      ...workings.map((line) => ['', `${indent}${INDENT}${INDENT}${line}`]),
    ];
  }

  /** Steps that are asked for are opened down to. */
  function itemRows(item: Item, depth: number, open: Set<string>): string[][] {
    const [first, end] = choice.range ?? [0, Infinity];
    if (typeof item === 'number')
      return item >= first && item < end ? stepRows(trace.step(item), depth, !!choice.range) : [];
    if (item.end <= first || item.first >= end) return [];
    const heading = [item.fold ? placeOf(item.fold.range) : '', INDENT.repeat(depth) + branchTitle(item).en];
    if (!choice.range && !open.has(item.key))
      return [[heading[0], `${heading[1]}  [${branchSize(item).en}: ${stepsOption(item.first, item.end)}]`]];
    const inside = outline
      .itemsOf(item)
      .flatMap((inner) => itemRows(inner, depth + Number(item.kind !== 'group'), open));
    return item.kind === 'group' ? inside : [heading, ...inside];
  }

  const rest = [
    ...(run.omittedSteps > 0 ? [['', `and ${run.omittedSteps} more steps, which were not recorded`]] : []),
    ...(run.omittedReads > 0
      ? [['', `the texels of the last ${run.omittedReads} reads are not listed`]]
      : []),
  ];
  if (choice.find === undefined) {
    const open = outline.openAtFirst(choice.rows ?? ROWS_AT_FIRST);
    const rows = outline.itemsOf().flatMap((item) => itemRows(item, 0, open));
    return [...(choice.range && rows.length === 0 ? [['', `it has ${trace.length} steps`]] : rows), ...rest];
  }
  const [first, end] = choice.range ?? [0, Infinity];
  const matches = trace.search(choice.find).filter((number) => number >= first && number < end);
  const later = matches.at(MOST_MATCHES);
  return [
    ...matches.slice(0, MOST_MATCHES).flatMap((number) => stepRows(trace.step(number), 0, true)),
    ['', `${matches.length} found${later ? `; for the next, add ${stepsOption(later, trace.length)}` : ''}`],
    ...rest,
  ];
}

/** Such as `line 12: sqrt(-0.5) = NaN`. */
export function originLine(origin: Origin | UndefinedResult, stage: Stage): string {
  const reason = 'reason' in origin ? `. ${UNDEFINED_REASONS[origin.reason].en}` : '';
  return `${originPlace(origin, stage).en}: ${originText(origin)}${reason}`;
}

/** The options that list its step. */
export const originOptions = ({ step }: Origin, stage: Stage, stepsOption: StepsOption): string =>
  step === undefined ? '' : stepsOption(step, step + 1, stage);
