/** A model on disk, in Node. The files that it refers to are read only from its own folder and below. */
import { readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { ModelError } from '../errors.ts';
import type { ModelFile } from '../platform.ts';
import { quote } from '../text.ts';
import { checkSize, naming } from './refusals.ts';

/** Gives undefined if there is no such file, and turns the system's other errors into refusals. */
async function ifPresent<T>(what: string, read: () => Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    const { code, errno = 0 } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    const reason = code === 'EISDIR' ? 'it is a folder' : getSystemErrorMap().get(errno)?.[1];
    throw reason ? new ModelError(`cannot read ${what}: ${reason}`) : error;
  }
}

async function readInside(folder: string, path: string): Promise<Uint8Array> {
  const [root, target] = await Promise.all([realpath(folder), realpath(join(folder, path))]);
  if (!target.startsWith(join(root, sep))) {
    throw new ModelError(`${quote(path)} leads outside the model's folder, so it is not read`);
  }
  const stats = await stat(target);
  // A pipe or a device might never end.
  if (!stats.isFile()) throw new ModelError(`${quote(path)} is not an ordinary file`);
  checkSize(stats.size, quote(path));
  return readFile(target);
}

/** The arguments for `loadModel`, or undefined if there is no file at the path. */
export function readModelFile(path: string): Promise<ModelFile | undefined> {
  const files = (relative: string) => ifPresent(quote(relative), () => readInside(dirname(path), relative));
  return naming(path, () =>
    ifPresent('it', async () => {
      checkSize((await stat(path)).size);
      return { bytes: await readFile(path), options: { name: basename(path), files } };
    }),
  );
}
