// What a context's objects have in C's memory, kept apart from them so that it can be freed once they are garbage.
import type { Context } from './context.ts';

/** Must not refer to the object, or that would never be collected. */
export type Release = (address: number) => void;

/** One object's addresses. */
export type Holdings = Map<number, Release>;

/**
 * The collector does not see C's memory, so it is prompted each time that has grown by this much. V8 starts a
 * full collection once ArrayBuffers have grown by 64 MiB.
 */
const PROMPT_BYTES = 65 * 2 ** 20;

/** The buffer is never touched, so the system gives it no pages. */
export const promptCollector = (): void => void new ArrayBuffer(PROMPT_BYTES);

/** It lasts until its context is lost. */
export class Ledger {
  isClosed = false;
  private readonly all = new Set<Holdings>();
  /** It refers to the context, which therefore cannot have been collected and destroyed when this is called. */
  private readonly dropped = new FinalizationRegistry<Holdings>((holdings) => this.settle(holdings));
  /** The fewest that the context has had since the collector was last prompted. */
  private leastBytes = 0;

  constructor(private readonly c: Context) {}

  open(object: object): Holdings {
    const holdings: Holdings = new Map();
    this.all.add(holdings);
    this.dropped.register(object, holdings, holdings);
    this.watchGrowth();
    return holdings;
  }

  settle(holdings: Holdings): void {
    if (!this.all.delete(holdings)) return;
    this.dropped.unregister(holdings);
    for (const [address, release] of holdings) release(address);
    holdings.clear();
  }

  close(): void {
    this.isClosed = true;
    for (const holdings of this.all) this.settle(holdings);
  }

  private watchGrowth(): void {
    const bytes = this.c.core.c.ss_context_live_bytes(this.c.handle);
    this.leastBytes = Math.min(this.leastBytes, bytes);
    if (bytes < this.leastBytes + PROMPT_BYTES) return;
    this.leastBytes = bytes;
    promptCollector();
  }
}
