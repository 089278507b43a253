/** The parts of a pixel's text that are the same for a scene's pixel and a canvas's. */
import { formatValue } from '../../lib/explain.ts';
import { fatesOf, holdsBytes, omittedNote, RESULTS } from '../../lib/history-story.ts';
import { nanOf, undefinedOf, type Staged } from '../../lib/origins.ts';
import type { Subject } from '../../lib/pixel-report.ts';
import { centroidNote, depthName, reversedRunNote } from '../../lib/pixel-story.ts';
import * as reading from '../../lib/read-story.ts';
import { numbers, type Row } from '../../lib/story-rows.ts';
import type {
  FragmentTrace,
  HistoryEntry,
  InspectedVertex,
  Localized,
  Origin,
  PixelHistory,
  Run,
  Stage,
  TextureRead,
  Value,
} from '../../lib/types.ts';
import { table } from '../table.ts';
import { INDENT, originLine, originOptions, runRows, type StepChoice, type StepsOption } from './steps.ts';

export interface Telling extends StepChoice {
  vertices?: boolean;
  stepsOption: StepsOption;
  /** A scene's object, which has names for its pictures. */
  subject?: Subject;
}

/** GLSL's or HLSL's. */
const MATRIX_TYPE = /^(mat\d|(float|half|fixed|real)\dx\d)/;

export const indented = (lines: string[]) => lines.map((line) => INDENT + line);

export const section = (title: string, rows: string[][]) =>
  rows.length > 0 ? [`${title}\n${table(rows, INDENT)}`] : [];

const named = (values: Record<string, Value>) =>
  Object.entries(values).map(([name, value]) => [value.type, name, formatValue(value)]);

export function rowLines(rows: Row[]): string[] {
  const cells = rows.map(({ label, text, note }) => [label.en, note ? `${text}  (${note.en})`.trim() : text]);
  return rows.length > 0 ? table(cells).split('\n') : [];
}

export const sentence = (text?: Localized) => (text ? [text.en] : []);

/** Whether the text is to have the chosen steps, and nothing else. */
export const isNarrowed = ({ range, find }: StepChoice) => range !== undefined || find !== undefined;

/** What became of a fragment. */
export function entryLines(
  name: string,
  entry: Pick<HistoryEntry, 'outcomes' | 'omittedBefore' | 'frontFacing'>,
  history: Parameters<typeof fatesOf>[1],
): string[] {
  const fates = fatesOf(entry, history).flatMap(({ result, where, rows }) => [
    RESULTS[result].en + (where ? `, at ${where.en}` : ''),
    ...indented(rowLines(rows)),
  ]);
  const gap = entry.omittedBefore > 0 ? [omittedNote(entry.omittedBefore).en] : [];
  return [...gap, `${name}${entry.frontFacing ? '' : ', back face'}`, ...indented(fates)];
}

export function primitiveSection(fragment: FragmentTrace, name: string): string[] {
  const { frontFacing, depth, vertices, barycentrics } = fragment;
  const row = (label: string, cell: (vertex: InspectedVertex, index: number) => string) => [
    label,
    ...vertices.map(cell),
  ];
  return section(`${name}, ${frontFacing ? 'front' : 'back'} face, at depth ${numbers(depth)}`, [
    row('vertex', ({ index }) => String(index)),
    row('weight', (_, i) => numbers(barycentrics[i])),
    row('on screen', ({ screen }) => (screen ? numbers(...screen) : 'behind the camera')),
    ...Object.keys(vertices[0].outputs).map((output) =>
      row(output, ({ outputs }) => formatValue(outputs[output])),
    ),
  ]);
}

const readLines = (read: TextureRead, subject?: Subject) => [
  `${read.sampler}: ${reading.textureSummary(read, subject).en}`,
  ...rowLines([...reading.placeRows(read), ...reading.levelRows(read)]),
  ...sentence(reading.levelReason(read)),
  ...sentence(reading.texelNote(read)),
  ...read.levels.flatMap((level) => [
    reading.levelName(level).en,
    ...indented([
      ...sentence(reading.weightsReason(read, level)),
      ...rowLines(reading.texelRows(read, level)),
    ]),
  ]),
  ...rowLines([reading.resultRow(read)]),
];

function stepsSection(title: string, run: Run, stage: Stage, telling: Telling): string[] {
  const option: StepsOption = (first, end) => telling.stepsOption(first, end, stage);
  return section(
    title,
    runRows(run, telling, option, (index) => readLines(run.reads[index], telling.subject)),
  );
}

export const fragmentSteps = (fragment: FragmentTrace, telling: Telling) =>
  stepsSection('Steps, by line', fragment, 'fragment', telling);

export const vertexSteps = ({ vertices }: FragmentTrace, telling: Telling) =>
  (telling.vertices ? vertices : []).flatMap((vertex) => {
    const { index, reversed } = vertex;
    const first = stepsSection(`Vertex ${index}: steps, by line`, vertex, 'vertex', telling);
    if (!reversed) return first;
    return [...first, ...stepsSection(reversedRunNote(reversed.outputs).en, reversed, 'vertex', telling)];
  });

export function originSections(fragment: FragmentTrace, { stepsOption }: Telling): string[] {
  const row = ({ origin, stage }: Staged<Origin>) => [
    originLine(origin, stage),
    originOptions(origin, stage, stepsOption),
  ];
  return [
    ...section('First NaN', [nanOf(fragment) ?? []].flat().map(row)),
    ...section(
      'It relies on undefined results, for which a GPU may give others',
      undefinedOf(fragment).map(row),
    ),
  ];
}

export const inputSections = ({ inputs, centroidInputs }: FragmentTrace) => [
  ...section('Interpolated inputs', named(inputs)),
  ...(centroidInputs ? [centroidNote(centroidInputs).en] : []),
];

export const uniformSection = ({ uniforms }: FragmentTrace) =>
  section(
    'Uniforms',
    named(uniforms).filter(([type]) => !MATRIX_TYPE.test(type)),
  );

export function outputSection(
  fragment: FragmentTrace,
  format: PixelHistory['format'],
  isBlended: boolean,
): string[] {
  const { outputs, writtenDepth, output } = fragment;
  const located = outputs.flatMap((value, i) => (value ? [[`location ${i}`, formatValue(value)]] : []));
  const toBytes = [
    ['from the shader', numbers(...output.raw)],
    ['clamped', numbers(...output.clamped)],
    ['encoded', numbers(...output.encoded)],
    ['as bytes', output.bytes.join(', ')],
  ];
  return section('Output', [
    ...(outputs.length > 1 || !holdsBytes(format) ? located : []),
    ...(holdsBytes(format) ? toBytes.slice(0, isBlended ? 2 : undefined) : []),
    ...(writtenDepth === undefined ? [] : [[depthName(fragment), numbers(writtenDepth)]]),
  ]);
}
