import { basename, dirname, resolve } from 'node:path';
import { ModelError, SceneError } from '../lib/errors.ts';
import { isBuiltInModel, modelNames } from '../lib/models/names.ts';
import { parseScene } from '../lib/scene.ts';
import { nearest } from '../lib/text.ts';
import type { Model, Renderer, Scene } from '../lib/types.ts';
import { readText } from './files.ts';

/** Reads a scene file. A model's path, which is relative to that file, comes back absolute. */
export function readScene(path: string): Scene {
  try {
    const scene = parseScene(readText(path));
    if (typeof scene.model !== 'string' || isBuiltInModel(scene.model)) return scene;
    // Forward slashes work on Windows too, so a scene written there opens anywhere.
    return { ...scene, model: resolve(dirname(path), scene.model.replaceAll('\\', '/')) };
  } catch (error) {
    throw error instanceof SceneError ? new SceneError(`${path}: ${error.message}`) : error;
  }
}

export async function loadModelFile(renderer: Renderer, path: string): Promise<Model> {
  const file = await (await import('../lib/models/folder.ts')).readModelFile(path);
  if (file) return renderer.loadModel(file.bytes, file.options);
  const meant = nearest(basename(path), modelNames);
  const advice = meant
    ? `Did you mean the built-in "${meant}"?`
    : `The built-in models are: ${modelNames.join(', ')}.`;
  throw new ModelError(`Cannot read ${path}: no such file. ${advice}`);
}

/** Runs `use` with the scene's model file loaded. A renderer that is given the path reads it on every call. */
export async function withModelLoaded<Result>(
  renderer: Renderer,
  scene: Scene,
  use: (scene: Scene) => Promise<Result>,
): Promise<Result> {
  if (typeof scene.model !== 'string' || isBuiltInModel(scene.model)) return use(scene);
  const model = await loadModelFile(renderer, scene.model);
  return use({ ...scene, model }).finally(() => model.dispose());
}
