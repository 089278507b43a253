import { createRenderer } from '../../lib/renderer.ts';
import { loadModelFile } from '../../node/scene-file.ts';
import { defineCommand, Exit, jsonOption } from '../command.ts';
import { print, printJson, table } from '../terminal.ts';

const round = (value: number) => String(Number(value.toPrecision(7)));

export default defineCommand({
  usage: 'MODEL [--json]',
  about: "Measures a model, in its file's own units. A negative volume means that it is inside out.",
  operands: [1, 1],
  options: jsonOption,
  async run([path], { json }) {
    const renderer = await createRenderer({ threads: 1 });
    const { info } = await loadModelFile(renderer, path);
    const { min, max } = info.bounds;
    const rows = [
      ['Triangles', String(info.triangles)],
      ['Vertices', String(info.vertices)],
      ['Area', round(info.area)],
      ['Volume', round(info.volume)],
      ['Bounds', `(${min.map(round).join(', ')}) to (${max.map(round).join(', ')})`],
    ];
    if (json) printJson(info);
    else print(table(rows));
    return Exit.success;
  },
});
