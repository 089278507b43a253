/** Which shader a scene started from, and what has been typed over it. */
import { ShaderError } from '../../lib/errors.ts';
import type { ShaderSource, Stage } from '../../lib/types.ts';
import { engine } from '../engine/engine.ts';
import { toError } from '../engine/protocol.ts';
import type { LiveScene } from './live-scene.ts';
import { sameJson } from './scene-edits.ts';

export type Shader = string | ShaderSource;
type Source = Required<ShaderSource>;

export interface Draft {
  /** A library name, or a source from a link or a file. */
  origin: Shader;
  text: Source;
  /** The last version that drew. */
  good: Shader;
  /** Set before `text` runs. If it never finishes, it is not run again unasked. */
  unproven: boolean;
}

export interface DraftStore {
  read(): Draft[];
  write(drafts: Draft[]): void;
}

function memoryStore(): DraftStore {
  let kept: Draft[] = [];
  return { read: () => kept, write: (drafts) => void (kept = drafts) };
}

const TYPING_PAUSE_MS = 220;

export class ShaderEdits {
  origin: Shader = '';
  /** The shader that was chosen last, while it is on its way. */
  wanted?: Shader;
  /** Why the text is not the shader on screen. */
  error?: Error;
  /** Whether the text is a saved draft that is not run, because it did not finish the last time. */
  heldBack = false;
  /** Text that is not on screen, yet or at all. */
  #pending?: Source;
  #timer?: ReturnType<typeof setTimeout>;
  readonly #seen: ShaderSource[] = [];
  readonly #live: LiveScene;
  readonly #store: DraftStore;

  constructor(live: LiveScene, store = memoryStore()) {
    this.#live = live;
    this.#store = store;
  }

  get text(): Source | undefined {
    return this.#pending ?? this.#live.info?.source;
  }

  get edited(): boolean {
    return this.#pending !== undefined || !sameJson(this.#live.scene?.shader, this.origin);
  }

  get busy(): boolean {
    return this.#timer !== undefined;
  }

  /** The shaders from outside the library: those opened in this visit, and those with saved edits. */
  get customShaders(): ShaderSource[] {
    for (const { origin } of this.#store.read()) this.#remember(origin);
    return this.#seen;
  }

  /** Whether there are saved edits to this shader, other than the text in use. */
  get hasOtherDraft(): boolean {
    const draft = this.draftOf(this.origin);
    return draft !== undefined && !sameJson(draft.text, this.text);
  }

  /** Takes the scene's shader as it is. Saved drafts stay. */
  startFrom(origin: Shader): void {
    clearTimeout(this.#timer);
    this.origin = origin;
    this.#remember(origin);
    this.#timer = this.#pending = this.error = undefined;
    this.heldBack = false;
  }

  /** Switches to a shader, with the edits that were last made to it. */
  choose(origin: Shader): Promise<void> {
    this.wanted = origin;
    return this.#live.inTurn(async () => {
      if (this.wanted !== origin) return;
      try {
        await this.#switchTo(origin, this.draftOf(origin));
      } finally {
        if (this.wanted === origin) this.wanted = undefined;
      }
    });
  }

  edit(stage: Stage, source: string): void {
    if (!this.text) return;
    const text = { ...this.text, [stage]: source };
    this.#pending = text;
    this.heldBack = false;
    this.#save(text, false);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      void this.#live.inTurn(() => this.#run(text));
    }, TYPING_PAUSE_MS);
    this.#live.notify();
  }

  revert(): Promise<void> {
    this.#store.write(this.#otherDrafts());
    return this.choose(this.origin);
  }

  async #switchTo(origin: Shader, draft?: Draft): Promise<void> {
    try {
      await this.#live.useShader(draft?.good ?? origin, origin);
    } catch (error) {
      if (!draft) throw error;
      await this.#live.useShader(origin, origin);
    }
    if (!draft || sameJson(draft.text, this.text)) return;
    this.#pending = draft.text;
    this.heldBack = draft.unproven;
    if (!draft.unproven) await this.#run(draft.text);
  }

  async #run(text: Source): Promise<void> {
    const isCurrent = () => this.#pending === text;
    if (!isCurrent()) return;
    this.#save(text, true);
    try {
      const untouched = sameJson(text, (await engine.describe(this.origin)).source);
      await this.#live.useShader(untouched ? this.origin : text);
      if (!isCurrent()) return;
      this.#pending = this.error = undefined;
      if (untouched) this.#store.write(this.#otherDrafts());
      else this.#save(text, false);
    } catch (thrown) {
      if (!isCurrent()) return;
      this.error = toError(thrown);
      // A refusal is quick, so such a draft is safe to try again.
      if (thrown instanceof ShaderError) this.#save(text, false);
    }
  }

  #remember(shader: Shader): void {
    if (typeof shader !== 'string' && !this.#seen.some((seen) => sameJson(seen, shader)))
      this.#seen.push(shader);
  }

  draftOf(origin: Shader): Draft | undefined {
    return this.#store.read().find((draft) => sameJson(draft.origin, origin));
  }

  #otherDrafts(): Draft[] {
    return this.#store.read().filter((draft) => !sameJson(draft.origin, this.origin));
  }

  #save(text: Source, unproven: boolean): void {
    const { origin } = this;
    const good = this.#live.scene?.shader ?? origin;
    this.#store.write([...this.#otherDrafts(), { origin, text, good, unproven }]);
  }
}
