import { parentPort } from 'node:worker_threads';
import { serveMarks } from '../lib/course/serve-marks.ts';

parentPort?.on(
  'message',
  serveMarks((reply) => parentPort?.postMessage(reply)),
);
