/** Reading and writing the user's files, with failures told in one plain line. */
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { ShadescopeError } from '../lib/errors.ts';
import { decodeText } from '../lib/text.ts';

/** Far above any scene or shader, so that a wrong file is refused before it is read. */
const MAX_TEXT_BYTES = 32 * 2 ** 20;

/** Runs a file operation. If the system refuses it, throws "Cannot `what`: the reason". */
export function attempt<T>(what: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const { errno = 0, code } = error as NodeJS.ErrnoException;
    const reason = code === 'EISDIR' ? 'it is a folder' : getSystemErrorMap().get(errno)?.[1];
    throw reason ? new ShadescopeError(`Cannot ${what}: ${reason}.`) : error;
  }
}

/** Reads a file, or standard input for "-". */
export function readBytes(path: string, limit: number): Buffer {
  return attempt(`read ${path}`, () => {
    if (path === '-') return fs.readFileSync(0);
    if (fs.statSync(path).size <= limit) return fs.readFileSync(path);
    throw new ShadescopeError(`Cannot read ${path}: it is larger than the limit of ${limit / 2 ** 20} MiB.`);
  });
}

export const readText = (path: string): string => decodeText(readBytes(path, MAX_TEXT_BYTES));

export function makeFolder(path: string): void {
  attempt(`make the folder ${path}`, () => fs.mkdirSync(path, { recursive: true }));
}

/** Writes beside the file and renames, so that it holds all of the old content or all of the new. */
export function writeAtomically(path: string, content: Uint8Array | string): void {
  attempt(`write ${path}`, () => {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    // A rename would replace a device or pipe, such as /dev/stdout, with a file.
    if (old && !old.isFile()) return fs.writeFileSync(path, content);
    const target = old ? fs.realpathSync(path) : path;
    const temporary = join(
      dirname(target),
      `.${basename(target)}.${Math.random().toString(36).slice(2)}.tmp`,
    );
    try {
      fs.writeFileSync(temporary, content, { mode: old?.mode, flag: 'wx' });
      fs.renameSync(temporary, target);
    } finally {
      fs.rmSync(temporary, { force: true });
    }
  });
}
