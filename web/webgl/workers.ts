/** The threads that help the module draw. */
import { Worker } from 'node:worker_threads';
import { WORKER_OPTIONS } from '../lib/platform-node.ts';
import type { WorkerStart } from '../lib/platform.ts';
import type { Core } from './core.ts';

const STACK_SIZE = 256 * 1024;

/**
 * A worker takes tens of milliseconds and about 10 MB to start. A test of a few pixels gets none, one picture gets
 * a few, and an animation gets them all. Work is in pixels and vertices.
 */
const WORK_FOR_ANY = 100_000;
const FIRST_FEW = 3;
const WORK_FOR_EACH_MORE = 2_000_000;

/**
 * Unlike a renderer's WorkerPool, it never awaits: a program may draw all of its frames in one turn of the event
 * loop. Nor does drawing wait for a worker, which takes its share from the moment that it is up.
 */
export class Workers {
  private readonly started: Promise<unknown>[] = [];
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
    this.startUpTo(Infinity);
    // Idle workers do not keep Node alive, so something else must.
    const timer = setInterval(() => {}, 1000);
    await Promise.all(this.started);
    clearInterval(timer);
  }

  private startUpTo(count: number): void {
    while (this.started.length < Math.min(count, this.threads - 1)) {
      // A worker that the system refuses leaves its share to the others.
      this.started.push(new Promise((done) => this.start(this.started.length + 1, done)).catch(() => {}));
    }
  }

  private start(thread: number, done: (result: unknown) => void): void {
    const { module, memory, renderer } = this.core;
    const stackTop = Math.ceil(this.core.alloc(STACK_SIZE + 16) / 16) * 16 + STACK_SIZE;
    const workerData: WorkerStart = { module, rest: undefined, memory, renderer, thread, stackTop };
    new Worker(new URL('./raster-worker.js', import.meta.url), { workerData, ...WORKER_OPTIONS })
      .once('message', done)
      .once('error', done)
      .once('exit', done)
      .unref();
  }
}
