/** What the engine's worker can do: the renderer's methods, and jobs too heavy for the page's thread. */
import { ModelError } from '../../lib/errors.ts';
import { shaderNames } from '../../lib/library.ts';
import { encodePng } from '../../lib/png.ts';
import type { Backend, Model, Renderer, RenderOptions, Scene, ShaderSource, Stage } from '../../lib/types.ts';
import type { Line } from '../state/geometry.ts';
import { drawFrame, type FrameRequest } from './frame.ts';
import { profileLine } from './profile.ts';

/** A model's file, with the files that came with it, by name. */
export interface ModelSource {
  name: string;
  file: Blob;
  companions: Readonly<Record<string, Blob>>;
}

async function read(name: string, file: Blob): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new ModelError(`${name}: it cannot be read. If it is a folder, choose the files inside it.`);
  }
}

async function readAll(files: Readonly<Record<string, Blob>>): Promise<Record<string, Uint8Array>> {
  const entries = Object.entries(files).map(async ([name, file]) => [name, await read(name, file)] as const);
  return Object.fromEntries(await Promise.all(entries));
}

export function createService(renderer: Renderer, onProgress: (fraction: number) => void) {
  const models = new Map<number, Model>();

  /** Swaps the page's stand-in for a loaded model with the real one. */
  function attach(scene: Scene): Scene {
    const standIn = scene.model as Scene['model'] | null;
    if (!standIn || typeof standIn !== 'object' || !('id' in standIn)) return scene;
    const model = models.get(standIn.id as number);
    if (!model) throw new ModelError(`${standIn.name}: the model is no longer loaded`);
    return { ...scene, model };
  }

  return {
    render: (scene: Scene, options: RenderOptions) => renderer.render(attach(scene), options),
    inspect: (scene: Scene, x: number, y: number) => renderer.inspect(attach(scene), x, y),
    analyze: (scene: Scene, options: Pick<RenderOptions, 'show'>) => renderer.analyze(attach(scene), options),
    resolve: (scene: Scene) => renderer.resolve(attach(scene)),
    describe: (shader: string | ShaderSource) => renderer.describe(shader),
    check: (source: string, stage: Stage) => renderer.check(source, stage),
    supports: (backend: Backend) => renderer.supports(backend),

    async loadModel(id: number, source: ModelSource) {
      const model = await renderer.loadModel(await read(source.name, source.file), {
        name: source.name,
        files: await readAll(source.companions),
        onProgress,
      });
      models.set(id, model);
      return model.info;
    },

    disposeModel(id: number) {
      models.get(id)?.dispose();
      models.delete(id);
    },

    listShaders: () =>
      Promise.all(shaderNames.map(async (name) => ({ name, title: (await renderer.describe(name)).title }))),

    frame: (scene: Scene, request: FrameRequest) => drawFrame(renderer, attach(scene), request),

    profile: async (scene: Scene, show: RenderOptions['show'], line?: Line) =>
      profileLine(await renderer.analyze(attach(scene), { show }), line),

    async pixel(scene: Scene, backend: Backend, x: number, y: number) {
      const { data, width } = await renderer.render(attach(scene), { backend });
      const start = (y * width + x) * 4;
      return [...data.subarray(start, start + 4)];
    },

    async png(scene: Scene, options: RenderOptions) {
      const bytes = encodePng(await renderer.render(attach(scene), options));
      return new Blob([bytes], { type: 'image/png' });
    },
  };
}

export type Service = ReturnType<typeof createService>;
