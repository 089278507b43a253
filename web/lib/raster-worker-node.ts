import { parentPort, workerData } from 'node:worker_threads';
import type { WorkerStart } from './platform.ts';
import { servePool } from './raster-worker.ts';

servePool(workerData as WorkerStart, () => parentPort?.postMessage('ready'));
