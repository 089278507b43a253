/** Which files `shadescope test` takes for scenes, and where each one's snapshot is. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, normalize, resolve } from 'node:path';
import { ShadescopeError } from '../lib/errors.ts';
import { attempt } from '../node/files.ts';
import { readScene } from '../node/scene-file.ts';
import { UsageError } from './command.ts';
import { printError } from './terminal.ts';

export const snapshotOf = (scene: string): string => `${scene.replace(/(\.scene)?\.json$/i, '')}.png`;

/** A plain NAME.json may be anything, such as package.json. One that is passed over is never so in silence. */
function isScene(path: string): boolean {
  if (!/\.json$/i.test(path)) return false;
  if (/\.scene\.json$/i.test(path) || existsSync(snapshotOf(path))) return true;
  try {
    readScene(path);
    return true;
  } catch (error) {
    if (!(error instanceof ShadescopeError)) throw error;
    printError(`Not taken for a scene: ${error.message}`);
    return false;
  }
}

/** Links to folders are not followed, as they may form a loop. */
function scenesIn(folder: string): string[] {
  return attempt(`read ${folder}`, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? scenesIn(path) : isScene(path) ? [path] : [];
    });
}

/** Each scene once, in an order that is the same on every machine. */
export function findScenes(paths: string[]): string[] {
  const found = paths.flatMap((path) =>
    attempt(`read ${path}`, () => statSync(path)).isDirectory() ? scenesIn(path) : [normalize(path)],
  );
  const bySnapshot = new Map<string, string>();
  for (const scene of found) {
    const snapshot = resolve(snapshotOf(scene));
    const other = bySnapshot.get(snapshot) ?? scene;
    if (resolve(other) !== resolve(scene)) {
      throw new UsageError(`${other} and ${scene} would share one snapshot. Rename one of them.`);
    }
    bySnapshot.set(snapshot, other);
  }
  const portable = (path: string) => path.replaceAll('\\', '/');
  return [...bySnapshot.values()].sort((a, b) => (portable(a) < portable(b) ? -1 : 1));
}
