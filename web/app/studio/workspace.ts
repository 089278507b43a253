/** The studio's scene, and the ways that a new one arrives: links, files, the last visit and reset. */
import { engine, LiveScene, type Snapshot } from '../../elements/index.ts';
import { sameJson, toError } from '../../elements/kit.ts';
import { SceneError, ShaderError } from '../../lib/errors.ts';
import { modelNames } from '../../lib/models/names.ts';
import type { Localized, Scene } from '../../lib/types.ts';
import type { SortedFiles } from './files.ts';
import { History } from './history.ts';
import { savedDrafts, saveSession, takeSession } from './saved.ts';
import { text } from './text.ts';

/** A large model takes hundreds of megabytes, so only the latest few stay in the menu. */
const MOST_MODELS = 8;

export class Workspace {
  readonly live = new LiveScene(savedDrafts(() => this.problems.push(text.notSaved)));
  readonly history = new History(this.live);
  /** What went wrong with the last thing that was opened. The scene is as it was. */
  problems: Localized[] = [];
  /** A model that the scene names, and that the user has yet to give. */
  missingModel?: string;
  loading?: { name: string; progress?: number };

  /** Opens the link in the address, else this tab's last scene, else the default. */
  start(): void {
    const { live } = this;
    live.addEventListener('render', () => saveSession(live));
    // Once the scene is changed, the address no longer describes it, and a reload must not go back to it.
    live.addEventListener('edit', () => this.#forgetLink());
    addEventListener('pagehide', () => live.frame && !live.error && saveSession(live));
    addEventListener('hashchange', () => this.#attempt(() => this.#openLink()));

    const last = takeSession();
    if (last?.backend === 'webgl2') live.set({ backend: 'webgl2' });
    void live.inTurn(async () => {
      await this.#reporting(() => this.#openLink());
      if (!live.scene && last) await this.#reporting(() => this.#load(last.scene, last));
      const fresh = !live.scene;
      if (fresh) await live.load({});
      this.history.record();
      const { origin } = live.shaders;
      const draft = live.shaders.draftOf(origin);
      if (draft && (fresh || sameJson(draft.good, live.scene?.shader))) void live.shaders.choose(origin);
    });
  }

  /** Saved shader edits stay, and undo brings the rest back. */
  reset(): void {
    this.showPlain();
    this.live.set({ backdrop: false });
    this.#forgetLink();
    this.#attempt(() => this.#load({}));
  }

  showPlain(): void {
    this.live.set({ show: undefined, overlays: [], compare: undefined, difference: false });
  }

  dismiss(): void {
    this.problems = [];
    this.missingModel = undefined;
    this.live.notify();
  }

  openFiles(files: File[]): void {
    if (files.length === 0) return;
    this.#attempt(async () => {
      const { readScene, readShader, sortFiles } = await import('./files.ts');
      const sorted = sortFiles(files);
      const loaded = await this.#loadModels(sorted);
      if (sorted.scene) {
        await this.#load(await readScene(sorted.scene));
        this.#forgetLink();
      } else if (loaded.length > 0) {
        const name = loaded.find((candidate) => candidate === this.missingModel) ?? loaded[0];
        // A scene that was waiting for its model already has the camera for it.
        if (this.missingModel) this.live.edit({ model: name });
        else await this.live.useModel(name);
        this.missingModel = undefined;
      }
      if (sorted.fragment ?? sorted.vertex) {
        const shader = await readShader(sorted, this.live.info?.source.fragment ?? '');
        await this.live.useShader(shader, shader).catch((error: unknown) => {
          const file = error instanceof ShaderError && sorted[error.stage];
          throw file ? new SceneError(`${file.name}: ${error.message}`) : error;
        });
      }
    });
  }

  /** Returns the names of those that loaded. One that fails does not stop the others. */
  async #loadModels({ models, companions }: SortedFiles): Promise<string[]> {
    const loaded: string[] = [];
    for (const file of models) {
      await this.#reporting(async () => {
        await this.#loadModel(file, companions);
        loaded.push(file.name);
      });
    }
    this.loading = undefined;
    return loaded;
  }

  async #loadModel(file: File, files: Record<string, File>): Promise<void> {
    const { live } = this;
    const { name } = file;
    const onProgress = (progress?: number) => {
      this.loading = { name, progress };
      live.notify();
    };
    onProgress();
    const model = await engine.loadModel(file, { name, files, onProgress });

    const spare = [...live.models.keys()].find((other) => other !== live.scene?.model);
    const leaving = live.models.has(name) || live.models.size < MOST_MODELS ? name : (spare ?? name);
    live.models.get(leaving)?.dispose();
    live.models.delete(leaving);
    live.models.set(name, model);
  }

  async #openLink(): Promise<void> {
    if (!location.hash.startsWith('#scene')) return;
    const { readLink } = await import('../../elements/studio-link.ts');
    const { scene, view } = readLink(new URL(location.href));
    await this.#load(scene);
    this.live.set(view);
  }

  async #load(scene: Scene, saved?: Snapshot): Promise<void> {
    // A path in a scene file can only be matched by its last part.
    const name = typeof scene.model === 'string' ? scene.model.replace(/^.*[/\\]/, '') : 'sphere';
    const missing = ![...modelNames, ...this.live.models.keys()].includes(name);
    await this.live.load({ ...scene, model: missing ? 'sphere' : name }, saved);
    this.missingModel = missing ? name : undefined;
  }

  #forgetLink(): void {
    if (location.hash) window.history.replaceState(null, '', location.pathname);
  }

  /** Runs a change in its turn, as one step of the history. */
  #attempt(change: () => Promise<void>): void {
    void this.live.inTurn(async () => {
      this.problems = [];
      await this.#reporting(change);
      this.history.record();
    });
  }

  async #reporting(change: () => Promise<void>): Promise<void> {
    try {
      await change();
    } catch (thrown) {
      this.problems.push({ en: toError(thrown).message });
    }
  }
}
