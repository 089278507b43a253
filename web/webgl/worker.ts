/** A thread that helps the context's module draw, until it has had nothing to do for a while. */
import { parentPort, workerData } from 'node:worker_threads';
import type { WorkerStart } from '../lib/platform.ts';
import { servePool } from '../lib/raster-worker.ts';
import { threadImports } from '../lib/thread-imports.ts';

export interface HelperStart extends WorkerStart {
  /** One number, which the worker sets to 1 once it has left the module for good. */
  hasLeft: Int32Array;
}

/** A worker keeps the module's memory alive, and Jest loads the module afresh for each test file. */
const IDLE_MILLISECONDS = 2000;

class Idle extends Error {}

const start = workerData as HelperStart;

/** A worker that sleeps holds no task, so it may leave from here. */
function sleepWhile(word: number, value: number): undefined {
  const words = new Int32Array(start.memory.buffer, word >>> 0, 1);
  if (Atomics.wait(words, 0, value, IDLE_MILLISECONDS) === 'timed-out') throw new Idle();
}

try {
  servePool(
    start,
    () => parentPort?.postMessage('ready'),
    (...given) => ({ ...threadImports(...given), ss_host_sleep_while: sleepWhile }),
  );
} catch (error) {
  if (!(error instanceof Idle)) throw error;
  Atomics.store(start.hasLeft, 0, 1);
}
