import type { WorkerStart } from './platform.ts';
import { servePool } from './raster-worker.ts';

onmessage = ({ data }: MessageEvent<WorkerStart>) => {
  servePool(data, () => {
    postMessage('ready');
  });
};
