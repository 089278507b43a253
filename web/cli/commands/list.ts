import { shaderNames, unityShaderNames } from '../../lib/library.ts';
import { modelNames } from '../../lib/models/names.ts';
import { pictureNames, skyNames } from '../../lib/pictures/names.ts';
import { createRenderer } from '../../lib/renderer.ts';
import type { ParamInfo } from '../../lib/types.ts';
import { table } from '../../node/table.ts';
import { defineCommand, Exit, jsonOption } from '../command.ts';
import { print, printJson } from '../terminal.ts';

function paramRow({ name, type, default: value, range, label }: ParamInfo): string[] {
  return [
    `${name}=${String(typeof value === 'object' && 'image' in value ? value.image : value)}`,
    type,
    label.en + (range ? `, ${range.join(' to ')}` : ''),
  ];
}

export default defineCommand({
  usage: '[--json]',
  about:
    'Lists the library shaders, with their parameters as --set takes them, and the built-in models, pictures and skies.',
  operands: [0, 0],
  options: jsonOption,
  async run(_, { json }) {
    const renderer = await createRenderer({ threads: 1 });
    const shaders = await Promise.all(
      shaderNames.map(async (name) => {
        const { title, summary, colorSpace, params } = await renderer.describe(name);
        return { name, title, summary, colorSpace, params };
      }),
    );
    if (json) {
      printJson({
        shaders,
        unityShaders: unityShaderNames.map((name) => ({ name })),
        models: modelNames.map((name) => ({ name })),
        pictures: pictureNames.map((name) => ({ name })),
        skies: skyNames.map((name) => ({ name })),
      });
    } else {
      const entries = shaders.map(({ name, summary, params }) =>
        `  ${name}: ${summary?.en}\n${table(params.map(paramRow), '      ')}`.trimEnd(),
      );
      print(
        `Shaders\n${entries.join('\n\n')}\n\nShaders for Unity\n  ${unityShaderNames.join(', ')}\n\nModels\n  ${modelNames.join(', ')}\n\nPictures\n  ${pictureNames.join(', ')}\n\nSkies\n  ${skyNames.join(', ')}`,
      );
    }
    return Exit.success;
  },
});
