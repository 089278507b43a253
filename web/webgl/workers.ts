/** The threads that help the module draw. */
import { clearInterval, setInterval } from 'node:timers';
import { Worker } from 'node:worker_threads';
import { WORKER_OPTIONS } from '../lib/platform-node.ts';
import type { Core } from './core.ts';
import type { HelperStart } from './worker.ts';

const STACK_SIZE = 256 * 1024;

/**
 * A worker takes tens of milliseconds and about 10 MB to start. A test of a few pixels gets none, one picture gets
 * a few, and an animation gets them all. Work is in pixels and vertices.
 */
const WORK_FOR_ANY = 100_000;
const FIRST_FEW = 3;
const WORK_FOR_EACH_MORE = 2_000_000;

/** A worker's place in the pool, which another takes once it has left. */
interface Place {
  stackTop: number;
  hasLeft: Int32Array;
  /** Until the worker is up, or has been refused. */
  started?: Promise<unknown>;
}

/**
 * Unlike a renderer's WorkerPool, it never awaits: a program may draw all of its frames in one turn of the event
 * loop. Nor does drawing wait for a worker, which takes its share from the moment that it is up.
 */
export class Workers {
  private readonly places: Place[] = [];
  private work = 0;

  constructor(
    private readonly core: Core,
    /** The caller's included. */
    readonly threads: number,
  ) {}

  expect(work: number): void {
    this.work += work;
    if (this.work >= WORK_FOR_ANY) this.startUpTo(FIRST_FEW + Math.floor(this.work / WORK_FOR_EACH_MORE));
  }

  /** Starts them all, and waits until each is up or has been refused. */
  async ready(): Promise<void> {
    this.expect(Infinity);
    // Workers do not keep Node alive, so something else must.
    const timer = setInterval(() => {}, 1000);
    for (const { started } of this.places) await started;
    clearInterval(timer);
  }

  private startUpTo(count: number): void {
    for (let i = 0; i < Math.min(count, this.threads - 1); i++) {
      const place = this.places[i] ?? this.addPlace();
      if (!place) return;
      if (!Atomics.exchange(place.hasLeft, 0, 0)) continue;
      // A worker that the system refuses leaves its share to the others.
      place.started = new Promise((done) => this.start(i + 1, place, done)).catch(() => {});
    }
  }

  private addPlace(): Place | undefined {
    const stack = this.core.c.malloc(STACK_SIZE + 16) >>> 0;
    if (!stack) return undefined;
    const hasLeft = new Int32Array(new SharedArrayBuffer(4)).fill(1);
    this.places.push({ stackTop: Math.ceil(stack / 16) * 16 + STACK_SIZE, hasLeft });
    return this.places.at(-1);
  }

  private start(thread: number, { stackTop, hasLeft }: Place, done: (result: unknown) => void): void {
    const { module, memory, renderer } = this.core;
    const workerData: HelperStart = { module, rest: undefined, memory, renderer, thread, stackTop, hasLeft };
    new Worker(new URL('./webgl-worker.cjs', import.meta.url), { workerData, ...WORKER_OPTIONS })
      .once('message', done)
      .once('error', done)
      .once('exit', done)
      .unref();
  }
}
