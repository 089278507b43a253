/** A renderer's models: the built-in ones, and those that the user has loaded. */
import { readModelPath, readTeapot } from '#platform';
import type { Core } from './core.ts';
import { SceneError } from './errors.ts';
import { errorOf } from './faults.ts';
import { readModel } from './models/load.ts';
import { copyModel, modelInfo } from './models/memory.ts';
import { isBuiltInModel, modelNames } from './models/names.ts';
import { quote, suggest } from './text.ts';
import type { LoadOptions, Model, ModelInfo } from './types.ts';

/** A model is copied into each renderer that draws it. */
class LoadedModel implements Model {
  readonly #copies = new Map<ModelStore, number>();

  constructor(
    readonly name: string,
    readonly info: ModelInfo,
    store: ModelStore,
    pointer: number,
  ) {
    this.#keep(store, pointer);
  }

  #keep(store: ModelStore, pointer: number): number {
    this.#copies.set(store, pointer);
    store.loaded.add(this);
    return pointer;
  }

  pointerIn(store: ModelStore): number {
    const own = this.#copies.get(store);
    if (own) return own;
    for (const [other, pointer] of this.#copies)
      return this.#keep(store, copyModel(other.core, pointer, store.core));
    throw new SceneError(
      `The model ${quote(this.name)} has been disposed of, by itself or with its renderer.`,
    );
  }

  leave(store: ModelStore): void {
    store.core.c.ss_model_destroy(this.#copies.get(store) ?? 0);
    store.loaded.delete(this);
    this.#copies.delete(store);
  }

  dispose(): void {
    for (const store of this.#copies.keys()) this.leave(store);
  }

  /** So that a scene with a model in it can be logged or saved. */
  toJSON(): string {
    return this.name;
  }
}

export class ModelStore {
  readonly loaded = new Set<LoadedModel>();
  private readonly builtIn = new Map<string, number>();

  constructor(readonly core: Core) {}

  async load(bytes: Uint8Array, options: LoadOptions): Promise<Model> {
    const name = options.name ?? 'model';
    const pointer = await readModel(this.core, bytes, { ...options, name });
    return new LoadedModel(name, modelInfo(this.core, pointer), this, pointer);
  }

  /** The `ss_model`, or undefined if a file must be read first. */
  find(model: string | Model): number | undefined {
    if (model instanceof LoadedModel) return model.pointerIn(this);
    if (typeof model !== 'string') throw new SceneError('The model is not one that loadModel returned.');
    if (isBuiltInModel(model) && model !== 'teapot' && !this.builtIn.has(model)) {
      const { core } = this;
      const create = (name: number) =>
        core.call((error) => core.c.ss_model_create_shape(name, error), errorOf);
      this.builtIn.set(model, core.withText(model, create));
    }
    return this.builtIn.get(model);
  }

  /** Reads the file behind a name. A path is read each time, since the file may have changed. */
  async withFile<T>(name: string, use: (pointer: number) => T): Promise<T> {
    const file =
      name === 'teapot' ? { bytes: await readTeapot(), options: { name } } : await this.readPath(name);
    const pointer = await readModel(this.core, file.bytes, file.options);
    const keep = isBuiltInModel(name) && !this.builtIn.has(name);
    if (keep) this.builtIn.set(name, pointer);
    try {
      return use(pointer);
    } finally {
      if (!keep) this.core.c.ss_model_destroy(pointer);
    }
  }

  private async readPath(name: string) {
    const looksLikePath = /[./\\]/.test(name);
    const file = looksLikePath ? await readModelPath(name) : undefined;
    if (file) return file;
    const advice = looksLikePath ? 'Load the file first.' : suggest(name, modelNames);
    throw new SceneError(`Unknown model ${quote(name)}. ${advice}`);
  }

  /** Lets go of the loaded models, so that they do not keep the module's memory alive. */
  dispose(): void {
    for (const model of this.loaded) model.leave(this);
  }
}
