import { setTimeout as sleep } from 'node:timers/promises';

/** A loader starts its next file within a few turns of the event loop. */
const QUIET_TURNS = 4;

/** The files and pictures that are on their way. */
export class Loads {
  private readonly pending = new Set<Promise<unknown>>();
  private started = 0;

  get isBusy(): boolean {
    return this.pending.size > 0;
  }

  track<T>(load: () => Promise<T>): Promise<T> {
    const result = load();
    const ending: Promise<unknown> = result.catch(() => {}).then(() => this.pending.delete(ending));
    this.pending.add(ending);
    this.started++;
    // A promise of its own, so that a failure which nobody handles is still reported.
    return result.then();
  }

  /** Waits for these, and for those that follow from them. */
  async idle(): Promise<void> {
    for (let quiet = 0; quiet < QUIET_TURNS;) {
      const started = this.started;
      await Promise.all(this.pending);
      await sleep(0);
      quiet = this.started === started ? quiet + 1 : 0;
    }
  }
}
