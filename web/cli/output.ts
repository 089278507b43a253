import { extname } from 'node:path';
import { encodePng } from '../lib/png.ts';
import type { Image } from '../lib/types.ts';
import { writeAtomically } from '../node/files.ts';
import { UsageError } from './command.ts';
import { write } from './terminal.ts';

/** Another extension is a slip that would mislabel the picture, or overwrite a scene or a model. */
export function checkPngName(path: string): void {
  if (!['.png', ''].includes(extname(path).toLowerCase())) {
    throw new UsageError(`Pictures are written as PNG, so ${path} must end in .png.`);
  }
}

/** To a file, or to standard output for "-". */
export function writePng(path: string, image: Image): void {
  if (path === '-') write(encodePng(image));
  else writeAtomically(path, encodePng(image));
}
