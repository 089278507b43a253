import { firstFlagged, PixelFlag } from '../../lib/pixel-flags.ts';
import type { Analysis, Origin, Sighting } from '../../lib/types.ts';
import { originLine, originOptions } from '../../node/pixel-text/steps.ts';
import { table } from '../../node/table.ts';
import { findBufferNaN, type BufferNaN } from '../buffer-nan.ts';
import { defineCommand, Exit, jsonOption } from '../command.ts';
import { sayIfBlank } from '../painter.ts';
import { sceneOptions, withScene } from '../scene-arguments.ts';
import { stepsOption } from '../inspection-text.ts';
import { print, printJson } from '../terminal.ts';

const faults = { nan: 'NaN', negative: 'Negative', clipped: 'Clipped (above 1)' } as const;
const kinds = Object.keys(faults) as (keyof typeof faults)[];

function firstPixel({ flags, width }: Analysis, flag: number): [number, number] | null {
  const index = firstFlagged(flags, flag);
  return index < 0 ? null : [index % width, Math.floor(index / width)];
}

/** One sound pixel shows that the picture is not blank, and spares drawing it. */
const showsSomething = ({ flags, values }: Analysis) =>
  flags.some(
    (bits, i) =>
      (bits & (PixelFlag.covered | PixelFlag.nan)) === PixelFlag.covered && values[4 * i + 3] >= 1 / 255,
  );

function sightingLines(title: string, found: Origin & Sighting, options: string): string {
  const { stage, object, pixel } = found;
  return `${title}${object > 0 ? `objects[${object - 1}], ` : ''}${originLine(found, stage)}\n    inspect with ${options}--pixel ${pixel.join(',')} ${originOptions(found, stage, stepsOption)}`.trimEnd();
}

const targetOption = (target?: string) => (target === undefined ? '' : `--target "${target}" `);

function bufferLines(found: BufferNaN): string {
  const { target, frame, time } = found;
  const clock = `--set frame=${frame} ${time === undefined ? '' : `--set time=${time} `}`;
  const title = `It was read from a texture. ${target} got a NaN in frame ${frame}\n  `;
  return sightingLines(title, found, targetOption(target) + clock);
}

export default defineCommand({
  usage: '[SCENE|LINK|MODEL] [OPTIONS]',
  about:
    "Counts the pixels where the shader's output is NaN, negative or above 1, and finds one of each. Names the\n" +
    'operation that made the first NaN, and the undefined results that pixels rely on.',
  operands: [0, 1],
  options: {
    target: { value: 'NAME', help: "Count in one of the scene's targets, and not in the picture" },
    ...jsonOption,
    ...sceneOptions,
  },
  async run([operand], values) {
    const analysis = await withScene({ operand, values }, async (renderer, scene) => {
      const analysis = await renderer.analyze(scene, { target: values.target });
      if (values.target === undefined && !showsSomething(analysis)) await sayIfBlank(renderer, scene);
      return { ...analysis, bufferNaN: await findBufferNaN(renderer, scene, analysis) };
    });
    const { width, height, counts, firstNaN, bufferNaN, undefined: relying } = analysis;
    const first = Object.fromEntries(kinds.map((kind) => [kind, firstPixel(analysis, PixelFlag[kind])]));
    const rows = kinds.map((kind) => [
      faults[kind],
      String(counts[kind]),
      first[kind] ? `such as --pixel ${first[kind].join(',')}` : '',
    ]);
    if (values.json) {
      printJson({
        width,
        height,
        counts,
        first,
        firstNaN,
        bufferNaN,
        undefined: relying && { count: relying.count, places: relying.places },
      });
      return Exit.success;
    }
    if (relying)
      rows.push(['Undefined', String(relying.count), 'rely on results for which a GPU may give others']);
    print(table([['Covered', String(counts.covered), `of ${width}x${height} pixels`], ...rows]));
    const where = targetOption(values.target);
    if (firstNaN) print(sightingLines('\nFirst NaN\n  ', firstNaN, where));
    if (bufferNaN) print(bufferLines(bufferNaN));
    if (relying) print('\nUndefined results');
    for (const place of relying?.places ?? [])
      print(sightingLines(`  ${place.count} pixels: `, place, where));
    return Exit.success;
  },
});
