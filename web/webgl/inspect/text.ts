/** A canvas's pixel for people to read. */
import {
  holdsBytes,
  PREMULTIPLIED_NOTE,
  primitiveName,
  RESULTS,
  storedRows,
} from '../../lib/history-story.ts';
import { numbers } from '../../lib/story-rows.ts';
import { quote } from '../../lib/text.ts';
import {
  entryLines,
  fragmentSteps,
  indented,
  inputSections,
  isNarrowed,
  originSections,
  outputSection,
  primitiveSection,
  rowLines,
  uniformSection,
  vertexSteps,
  type Telling,
} from '../../node/pixel-text/sections.ts';
import type { StepsOption } from '../../node/pixel-text/steps.ts';
import type { CanvasPixel, DrawFragment, DrawProgram, PixelDraw, Sighting, TextOptions } from './types.ts';
import { isBlended, sightingsOf } from './uppermost.ts';

/** A material's `main` is shown, and the longer of the functions that it calls are folded. */
const ROWS = 80;
/** Of a pixel with more, the earliest are left out of a summary, and out of a text. */
const [MOST_DRAWS, MOST_FRAGMENTS] = [12, 64];

const several = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

const programName = ({ type, name }: DrawProgram) => [type, name && quote(name)].filter(Boolean).join(' ');

/** Such as `draw 7, MeshStandardMaterial "brick", drawElements(TRIANGLES, 36)`. */
function drawName({ number, call, program, mode, count, instances }: PixelDraw): string {
  if (!program) return number === undefined ? call : `draw ${number}, ${call}`;
  const times = call.endsWith('Instanced') ? `, ${several(instances ?? 1, 'instance')}` : '';
  return [`draw ${number}`, programName(program), `${call}(${mode}, ${count}${times})`]
    .filter(Boolean)
    .join(', ');
}

const capital = (text: string) => text.replace(/^draw /, 'Draw ');

function heading({ x, y, of, width, height, layer, format, color }: CanvasPixel): string {
  const where =
    of === 'canvas' ? 'the canvas' : `${layer ? `layer ${layer} of ` : ''}a ${width}×${height} target`;
  const value = holdsBytes(format)
    ? color.join(', ')
    : numbers(...color.slice(0, format === 'depth' ? 1 : 4));
  return `Pixel ${x},${y} of ${where} is ${value}`;
}

/** The pixel, and those that its draws took their colours from. */
const chainOf = (pixel: CanvasPixel): CanvasPixel[] => [
  pixel,
  ...pixel.draws.flatMap(({ from }) => (from ? chainOf(from) : [])),
];

const fromNote = ({ from }: PixelDraw) => (from ? `takes pixel ${from.x},${from.y} of a target, below` : '');

function startLines({ forgotten, draws }: CanvasPixel, omitted: string): string[] {
  if (draws.length === 0 && !forgotten) return ['No call has touched it.'];
  return [forgotten ? 'Earlier calls are no longer kept.' : '', omitted].filter(Boolean);
}

const verdict = ({ draw, fragment }: Sighting) =>
  `It shows ${drawName(draw)}${fragment ? `: ${primitiveName(fragment).en.toLowerCase()}` : ''}.`;

/* ---- The summary ---- */

function fateOf(fragment: DrawFragment): string {
  const results = fragment.outcomes.map(({ result }) => result);
  if (!results.includes('passed')) return RESULTS[results[0]].en;
  if (fragment.outcomes.some(({ color }) => color && !color.mask.includes(true)))
    return 'passed, with its colour masked';
  return isBlended(fragment) ? 'blended' : RESULTS.passed.en;
}

function drawLine(draw: PixelDraw): string {
  const counts = new Map<string, number>();
  for (const fate of draw.fragments.map(fateOf)) counts.set(fate, (counts.get(fate) ?? 0) + 1);
  const fates = [...counts].map(([fate, count]) => `${several(count, draw.fragments[0].kind)} ${fate}`);
  const told = [...fates, fromNote(draw)].filter(Boolean).join(', ');
  return capital(drawName(draw)) + (told && `: ${told}`);
}

export function summaryOf(pixel: CanvasPixel): string {
  const lines = chainOf(pixel).flatMap((each) => {
    const omitted = each.draws.length - MOST_DRAWS;
    const start = startLines(each, omitted > 0 ? `${several(omitted, 'earlier call')}, and then:` : '');
    return [heading(each), ...indented([...start, ...each.draws.slice(-MOST_DRAWS).map(drawLine)])];
  });
  if (pixel.main) lines[0] += `. ${verdict(pixel.main)}`;
  return lines.join('\n');
}

/* ---- The whole text ---- */

function sightingLines({ pixel, draw, fragment }: Sighting): string[] {
  if (fragment) return entryLines(primitiveName(fragment).en, fragment, pixel);
  const entries = pixel.draws.flatMap(({ fragments }) => fragments);
  return rowLines(storedRows(draw.after ?? {}, { format: pixel.format, entries }));
}

function historyText(pixel: CanvasPixel): string {
  const all = sightingsOf(pixel);
  const omitted = all.length - MOST_FRAGMENTS;
  const lines = all
    .slice(-MOST_FRAGMENTS)
    .flatMap((each, i, listed) => [
      ...(each.draw === listed[i - 1]?.draw ? [] : [capital(drawName(each.draw))]),
      ...indented(sightingLines(each)),
      ...(each.draw.from && each.draw !== listed.at(i + 1)?.draw ? indented([fromNote(each.draw)]) : []),
    ]);
  const start = startLines(
    pixel,
    omitted > 0 ? `The first ${omitted} of its fragments and calls are not listed.` : '',
  );
  const end = pixel.premultiplied && pixel.color[3] < 255 ? [PREMULTIPLIED_NOTE.en] : [];
  return [heading(pixel), ...indented([...start, ...lines, ...end])].join('\n');
}

/** People count steps from 1. */
const stepsOption: StepsOption = (first, end, stage) =>
  `text({ ${stage === 'vertex' ? 'vertices: true, ' : ''}steps: [${first + 1}, ${end}] })`;

function traceSections(
  { pixel, draw, fragment }: Sighting,
  telling: Telling & { uniforms?: boolean },
): string[] {
  const trace = fragment?.trace;
  if (!trace) return fragment?.untraced ? [`It has no trace: ${fragment.untraced}`] : [];
  const [vertices, steps] = [vertexSteps(trace, telling), fragmentSteps(trace, telling)];
  if (isNarrowed(telling)) return [...vertices, ...steps];
  return [
    ...originSections(trace, telling),
    ...primitiveSection(trace, `${primitiveName(fragment).en} of draw ${draw.number}`),
    ...vertices,
    ...inputSections(trace),
    ...(telling.uniforms ? uniformSection(trace) : []),
    ...steps,
    ...outputSection(trace, pixel.format, isBlended(fragment)),
  ];
}

function chosen(pixel: CanvasPixel, { draw, fragment }: TextOptions): Sighting | undefined {
  if (draw === undefined && !fragment) return pixel.main;
  const found = chainOf(pixel)
    .flatMap(sightingsOf)
    .filter((each) => (fragment ? each.fragment === fragment : each.draw.number === draw));
  if (found.length === 0)
    throw new RangeError(
      fragment ? 'text: that fragment is not of this pixel' : `text: draw ${draw} did not touch this pixel`,
    );
  return (
    found.findLast((each) => each.fragment?.outcomes.some(({ result }) => result === 'passed')) ??
    found.at(-1)
  );
}

export function textOf(pixel: CanvasPixel, options: TextOptions): string {
  const { steps, find, vertices, uniforms } = options;
  if (steps !== undefined && !(Array.isArray(steps) && steps.length === 2 && steps.every(Number.isInteger)))
    throw new TypeError('text: `steps` takes the numbers of the first step and of the last, such as [1, 20]');
  const range = steps && ([steps[0] - 1, steps[1]] as const);
  const telling = { range, find, vertices, uniforms, stepsOption, rows: ROWS };
  const sighting = chosen(pixel, options);
  const history = [...chainOf(pixel).map(historyText), ...(pixel.main ? [verdict(pixel.main)] : [])];
  return [
    ...(isNarrowed(telling) ? [] : history),
    ...(sighting ? traceSections(sighting, telling) : []),
  ].join('\n\n');
}
