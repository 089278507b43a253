import { formatShaderError } from '../../lib/diagnostic.ts';
import { ShaderError, ShadescopeError } from '../../lib/errors.ts';
import { createRenderer } from '../../lib/renderer.ts';
import type { Renderer } from '../../lib/types.ts';
import { readText } from '../../node/files.ts';
import { defineCommand, Exit } from '../command.ts';
import { fileAtFault, type ShaderFiles, stageOf, vertexBeside } from '../shader-files.ts';
import { print, printError, printRefusal } from '../terminal.ts';

async function check(renderer: Renderer, path: string, vertex?: string): Promise<Exit> {
  const stage = stageOf(path);
  const files: ShaderFiles =
    stage === 'vertex' ? { vertex: path } : { fragment: path, vertex: vertex ?? vertexBeside(path) };
  try {
    const source = readText(path);
    if (files.fragment && files.vertex)
      await renderer.describe({ fragment: source, vertex: readText(files.vertex) });
    else await renderer.check(source, stage);
    print(`${path}: ok`);
    return Exit.success;
  } catch (error) {
    if (error instanceof ShaderError) {
      printError(formatShaderError(error, fileAtFault(error, files)));
      return Exit.failure;
    }
    if (!(error instanceof ShadescopeError)) throw error;
    printRefusal(error);
    return Exit.badInput;
  }
}

export default defineCommand({
  usage: 'FILE...',
  about:
    'Compiles shaders, and prints the first error in each. NAME.vert is a vertex shader, and any other file a\n' +
    'fragment shader. A fragment shader is also linked with NAME.vert, if that is beside it.',
  operands: [1, Infinity],
  options: { vertex: { value: 'FILE', help: 'Link each fragment shader with this vertex shader' } },
  async run(paths, { vertex }) {
    const renderer = await createRenderer({ threads: 1 });
    let worst: Exit = Exit.success;
    for (const path of paths) worst = Math.max(worst, await check(renderer, path, vertex)) as Exit;
    return worst;
  },
});
