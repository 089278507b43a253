/** A pixel for people to read, in the order in which it was made. */
import { formatValue } from '../lib/explain.ts';
import {
  clippingNote,
  isBlended,
  passName,
  PREMULTIPLIED_NOTE,
  primitiveName,
  storedRows,
  unseenNote,
} from '../lib/history-story.ts';
import type { PixelReport, Subject } from '../lib/pixel-report.ts';
import { averaging, decodedColors } from '../lib/pixel-story.ts';
import { numbers } from '../lib/story-rows.ts';
import { quote } from '../lib/text.ts';
import type { FragmentOrigin, Inspection, PassInfo, PixelHistory } from '../lib/types.ts';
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
  section,
  sentence,
  uniformSection,
  vertexSteps,
} from '../node/pixel-text/sections.ts';
import type { StepChoice, StepsOption } from '../node/pixel-text/steps.ts';

/** Of each object's shader, by the object's number. */
type Passes = ReadonlyMap<number, PassInfo[]>;

export interface TextOptions extends StepChoice {
  passes: Passes;
  vertices?: boolean;
}

/** People count steps from 1. */
export const stepsOption: StepsOption = (first, end, stage) =>
  `${stage === 'vertex' ? '--vertices ' : ''}--steps ${first + 1}${end > first + 1 ? `-${end}` : ''}`;

/** The scene's own object goes without a name, unless it has been given one. */
function nameOf(origin: FragmentOrigin, passes: Passes): string {
  const { object, objectName, material } = origin;
  const name = objectName ? ` (${objectName})` : '';
  const pass = passName(passes.get(object) ?? [], origin.pass);
  return (
    primitiveName(origin).en +
    (object > 0 || name ? ` of object ${object}${name}` : '') +
    (material ? `, of the material ${quote(material.name)}` : '') +
    (pass ? `, in ${pass.en}` : '')
  );
}

/* ---- The history ---- */

function historySection(history: PixelHistory, passes: Passes): string[] {
  const { clear, entries, premultiplied, color } = history;
  const lines = [
    'Cleared',
    ...indented(rowLines(storedRows(clear, history))),
    ...entries.flatMap((entry, index) => entryLines(`${index}: ${nameOf(entry, passes)}`, entry, history)),
    ...(premultiplied ? [PREMULTIPLIED_NOTE.en] : []),
    `In the picture: ${color.join(', ')}`,
  ];
  return entries.length > 0 ? [['History', ...indented(lines)].join('\n')] : [];
}

/* ---- One fragment ---- */

function sampleRows({ samples, fragments }: Inspection, passes: Passes): string[][] {
  if (samples.length === 1) return [];
  return samples.map(({ position, fragment, color }) => [
    numbers(...position),
    fragment === null ? 'background' : nameOf(fragments[fragment], passes),
    color.join(', '),
  ]);
}

function fragmentSections(pixel: Inspection, subject: Subject, options: TextOptions): string[] {
  const telling = { ...options, subject, stepsOption };
  const [vertices, steps] = [vertexSteps(pixel, telling), fragmentSteps(pixel, telling)];
  if (isNarrowed(options)) return [...vertices, ...steps];
  return [
    ...originSections(pixel, telling),
    ...sentence(unseenNote(pixel.history, pixel)),
    ...primitiveSection(pixel, nameOf(pixel, options.passes)),
    ...vertices,
    ...inputSections(pixel),
    ...section(
      'Colours decoded from sRGB, before the shader',
      decodedColors(subject, pixel).map(({ name, given, decoded }) => [
        name,
        formatValue(given),
        '->',
        formatValue(decoded),
      ]),
    ),
    ...uniformSection(pixel),
    ...steps,
    ...outputSection(pixel, pixel.history.format, isBlended(pixel.history, pixel)),
    ...section('Samples, which the pixel averages', sampleRows(pixel, options.passes)),
    ...(pixel.samples.length > 1 ? [averaging(subject.scene, pixel).en] : []),
  ];
}

export function inspectionText({ history, inspection, subject }: PixelReport, options: TextOptions): string {
  const { x, y, color, entries } = history;
  const why = entries.length > 0 ? 'nothing that reached it gave it a colour' : 'no triangle covers it';
  return [
    `Pixel ${x},${y} is ${inspection ? color.join(', ') : `background: ${why}.`}`,
    ...(isNarrowed(options) ? [] : historySection(history, options.passes)),
    ...sentence(clippingNote(history)),
    ...(inspection && subject ? fragmentSections(inspection, subject, options) : []),
  ].join('\n\n');
}
