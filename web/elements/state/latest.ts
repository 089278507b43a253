/** Runs a job on request, never twice at once. Requests that come meanwhile become one more run. */
export class Latest {
  #running = false;
  #wanted = false;
  readonly #job: () => Promise<void>;
  readonly #onIdle?: () => void;

  /** `job` deals with its own errors. */
  constructor(job: () => Promise<void>, onIdle?: () => void) {
    this.#job = job;
    this.#onIdle = onIdle;
  }

  get busy(): boolean {
    return this.#running;
  }

  request(): void {
    this.#wanted = true;
    if (this.#running) return;
    this.#running = true;
    // Changes that are made together are run together.
    queueMicrotask(() => void this.#run());
  }

  async #run(): Promise<void> {
    try {
      while (this.#wanted) {
        this.#wanted = false;
        await this.#job();
      }
    } finally {
      this.#running = false;
      this.#onIdle?.();
    }
  }
}
