import { zlibSync } from 'fflate';

export const compress = (bytes: Uint8Array): Uint8Array => zlibSync(bytes, { level: 3 });
