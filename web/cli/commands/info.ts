import { Core } from '../../lib/core.ts';
import { ModelStore } from '../../lib/model-store.ts';
import { modelInfo } from '../../lib/models/memory.ts';
import { createRenderer } from '../../lib/renderer.ts';
import type { ModelInfo } from '../../lib/types.ts';
import { isBuiltInModel } from '../../lib/models/names.ts';
import { loadModelFile } from '../../node/scene-file.ts';
import { table } from '../../node/table.ts';
import { defineCommand, Exit, jsonOption } from '../command.ts';
import { print, printJson } from '../terminal.ts';

const round = (value: number) => String(Number(value.toPrecision(7)));

async function measureFile(path: string): Promise<ModelInfo> {
  return (await loadModelFile(await createRenderer({ threads: 1 }), path)).info;
}

/** A renderer has no `Model` to show for a built-in one, so this goes to the store behind it. */
async function measureBuiltIn(name: string): Promise<ModelInfo> {
  const store = new ModelStore(await Core.create());
  return store.lend([name], (models) => modelInfo(store.core, models.get(name)));
}

export default defineCommand({
  usage: 'MODEL [--json]',
  about:
    'Measures a built-in model, or a file in its own units. A negative volume means that it is inside out.',
  operands: [1, 1],
  options: jsonOption,
  async run([path], { json }) {
    const info = await (isBuiltInModel(path) ? measureBuiltIn(path) : measureFile(path));
    const { min, max } = info.bounds;
    const rows = [
      ['Triangles', String(info.triangles)],
      ['Vertices', String(info.vertices)],
      ['Area', round(info.area)],
      ['Volume', round(info.volume)],
      ['Bounds', `(${min.map(round).join(', ')}) to (${max.map(round).join(', ')})`],
      ...(info.materials.length > 0
        ? [['Materials', info.materials.map(({ name }) => name).join(', ')]]
        : []),
      ...info.notes.map((note) => ['Note', note]),
    ];
    if (json) printJson(info);
    else print(table(rows));
    return Exit.success;
  },
});
