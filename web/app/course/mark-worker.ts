import type { Request } from '../../lib/course/marker.ts';
import { serveMarks } from '../../lib/course/serve-marks.ts';

const handle = serveMarks((reply) => postMessage(reply));
addEventListener('message', ({ data }: MessageEvent<Request>) => handle(data));
