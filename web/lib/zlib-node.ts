import { deflateSync } from 'node:zlib';

/** Native, so it is at full speed in a process that lives for one picture. */
export const compress = (bytes: Uint8Array): Uint8Array => deflateSync(bytes, { level: 3 });
