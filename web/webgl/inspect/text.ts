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
import { several } from '../journal.ts';
import type { CanvasPixel, DrawFragment, DrawProgram, PixelDraw, Sighting, TextOptions } from './types.ts';
import { isBlended, sightingsOf } from './uppermost.ts';

/** A material's `main` is shown, and the longer of the functions that it calls are folded. */
const ROWS = 80;
/** Of a pixel with more, the earliest are left out of a summary, and out of a text. */
const [MOST_DRAWS, MOST_FRAGMENTS] = [12, 64];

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

const fromNote = ({ from }: PixelDraw) => (from ? `reads pixel ${from.x},${from.y} of a target, below` : '');

function startLines({ forgotten, draws }: CanvasPixel, omitted: string): string[] {
  if (draws.length === 0 && !forgotten) return ['No call has touched it.'];
  return [forgotten ? 'Earlier calls are no longer kept.' : '', omitted].filter(Boolean);
}

const sightingName = ({ draw, fragment }: Sighting) =>
  drawName(draw) + (fragment ? `: ${primitiveName(fragment).en.toLowerCase()}` : '');

/** The writer, and then `main` if that is another draw. */
const principals = ({ writer, main }: CanvasPixel): Sighting[] =>
  writer && main ? (writer.draw === main.draw ? [main] : [writer, main]) : [];

function verdict(pixel: CanvasPixel): string[] {
  const [first, behind] = principals(pixel).map(sightingName);
  if (behind) return [`It was written by ${first}. Looking through passes and copies, it shows ${behind}.`];
  return first ? [`It shows ${first}.`] : [];
}

const incompleteLines = ({ incomplete = {} }: PixelDraw) =>
  Object.entries(incomplete).map(([sampler, why]) => `${sampler} reads black: ${why}`);

/* ---- The summary ---- */

function fateOf(fragment: DrawFragment): string {
  const results = fragment.outcomes.map(({ result }) => result);
  if (!results.includes('passed')) return RESULTS[results[0]].en;
  if (fragment.outcomes.some(({ color }) => color && !color.mask.includes(true)))
    return 'passed, with its colour masked';
  return isBlended(fragment) ? 'blended' : RESULTS.passed.en;
}

function drawLines(draw: PixelDraw): string[] {
  const counts = new Map<string, number>();
  for (const fate of draw.fragments.map(fateOf)) counts.set(fate, (counts.get(fate) ?? 0) + 1);
  const fates = [...counts].map(([fate, count]) => `${several(count, draw.fragments[0].kind)} ${fate}`);
  const told = [...fates, fromNote(draw)].filter(Boolean).join(', ');
  return [capital(drawName(draw)) + (told && `: ${told}`), ...indented(incompleteLines(draw))];
}

export function summaryOf(pixel: CanvasPixel): string {
  const lines = chainOf(pixel).flatMap((each) => {
    const omitted = each.draws.length - MOST_DRAWS;
    const start = startLines(each, omitted > 0 ? `${several(omitted, 'earlier call')}, and then:` : '');
    const draws = each.draws.slice(-MOST_DRAWS).flatMap(drawLines);
    return [heading(each), ...indented([...start, ...draws, ...(each.missed ?? [])])];
  });
  lines[0] = [lines[0], ...verdict(pixel)].join('. ');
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
      ...(each.draw === listed[i - 1]?.draw
        ? []
        : [capital(drawName(each.draw)), ...indented(incompleteLines(each.draw))]),
      ...indented(sightingLines(each)),
      ...(each.draw.from && each.draw !== listed.at(i + 1)?.draw ? indented([fromNote(each.draw)]) : []),
    ]);
  const start = startLines(
    pixel,
    omitted > 0 ? `The first ${omitted} of its fragments and calls are not listed.` : '',
  );
  const end = pixel.missed ?? [];
  const isDivided = pixel.premultiplied && pixel.color[3] < 255 && all.length > 0;
  return [
    heading(pixel),
    ...indented([...start, ...lines, ...end, ...(isDivided ? [PREMULTIPLIED_NOTE.en] : [])]),
  ].join('\n');
}

/** People count steps from 1. */
const stepsOptionFor =
  (draw?: number): StepsOption =>
  (first, end, stage) =>
    `text({ ${draw ? `draw: ${draw}, ` : ''}${stage === 'vertex' ? 'vertices: true, ' : ''}steps: [${first + 1}, ${end}] })`;

/** A read of no texture has no texels to list, so it is known by the sampler in its call. */
const remarksFor = (draw: PixelDraw) => (call: string) => {
  const [, sampler] = /^tex\w+\(([^,]+),/.exec(call) ?? [];
  return incompleteLines(draw).filter((line) => line.startsWith(`${sampler} `));
};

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

function chosen(pixel: CanvasPixel, { draw, fragment }: TextOptions): Sighting[] {
  if (draw === undefined && !fragment) return principals(pixel);
  const found = chainOf(pixel)
    .flatMap(sightingsOf)
    .filter((each) =>
      fragment ? each.fragment === fragment : each.draw === draw || each.draw.number === draw,
    );
  if (found.length === 0)
    throw new RangeError(
      !fragment && typeof draw === 'number'
        ? `text: draw ${draw} did not touch this pixel`
        : `text: that ${fragment ? 'fragment' : 'draw'} is not of this pixel`,
    );
  const passed = found.filter((each) => each.fragment?.outcomes.some(({ result }) => result === 'passed'));
  return (passed.length > 0 ? passed : found).slice(-1);
}

export function textOf(pixel: CanvasPixel, options: TextOptions): string {
  const { steps, find, vertices, uniforms } = options;
  if (steps !== undefined && !(Array.isArray(steps) && steps.length === 2 && steps.every(Number.isInteger)))
    throw new TypeError('text: `steps` takes the numbers of the first step and of the last, such as [1, 20]');
  const range = steps && ([steps[0] - 1, steps[1]] as const);
  const telling = { range, find, vertices, uniforms, rows: ROWS };
  const sightings = chosen(pixel, options);
  const traced = (each: Sighting) =>
    traceSections(each, {
      ...telling,
      stepsOption: stepsOptionFor(each.draw === pixel.main?.draw ? undefined : each.draw.number),
      remarks: remarksFor(each.draw),
    });
  if (isNarrowed(telling)) return sightings.slice(-1).flatMap(traced).join('\n\n');
  return [...chainOf(pixel).map(historyText), ...verdict(pixel), ...sightings.flatMap(traced)].join('\n\n');
}
