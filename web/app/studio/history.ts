/** Undo and redo for a live scene. */
import type { LiveScene, Snapshot } from '../../elements/index.ts';
import { sameJson } from '../../elements/kit.ts';

const MOST_STEPS = 200;
/** Changes to the same values that follow each other this closely, as in a drag, are one step. */
const MERGE_MS = 700;

function changedKeys(before: object, after: object): string[] {
  const old = new Map(Object.entries(before));
  return Object.entries(after).flatMap(([key, value]) => (sameJson(value, old.get(key)) ? [] : [key]));
}

function changeBetween({ scene: before }: Snapshot, { scene: after }: Snapshot): string {
  return [...changedKeys(before, after), ...changedKeys(before.params ?? {}, after.params ?? {})].join();
}

export class History {
  #steps: Snapshot[] = [];
  #current = -1;
  #last?: { change: string; time: number };
  readonly #live: LiveScene;

  constructor(live: LiveScene) {
    this.#live = live;
    live.addEventListener('edit', () => this.record());
  }

  get canUndo(): boolean {
    return this.#current > 0;
  }

  get canRedo(): boolean {
    return this.#current < this.#steps.length - 1;
  }

  /** Makes the scene as it is now the latest step. */
  record(): void {
    const snapshot = this.#live.snapshot();
    const before = this.#steps.at(this.#current);
    if (!snapshot || sameJson(snapshot, before)) return;
    const change = before ? changeBetween(before, snapshot) : 'start';
    const time = Date.now();
    const merges = change === this.#last?.change && time - this.#last.time < MERGE_MS;
    this.#steps = [...this.#steps.slice(0, this.#current + (merges ? 0 : 1)), snapshot].slice(-MOST_STEPS);
    this.#current = this.#steps.length - 1;
    this.#last = { change, time };
  }

  undo(): void {
    if (this.canUndo) this.#goTo(this.#current - 1);
  }

  redo(): void {
    if (this.canRedo) this.#goTo(this.#current + 1);
  }

  #goTo(index: number): void {
    const step = this.#steps[index];
    this.#current = index;
    this.#last = undefined;
    void this.#live.inTurn(() => this.#live.load(step.scene, step));
  }
}
