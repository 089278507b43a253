/** Submissions as files. Every file gets a row or belongs to one, so that nobody is passed over in silence. */
import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ShadescopeError } from '../../lib/errors.ts';
import { decodeLink, isLink } from '../../lib/link.ts';
import { parseScene } from '../../lib/scene.ts';
import type { ShaderSource } from '../../lib/types.ts';
import { attempt, readText } from '../../node/files.ts';
import { shaderOf, type Submission } from './submission.ts';

/** What operating systems and editors leave in a folder. */
const LITTER = /^(\..*|__MACOSX|Thumbs\.db|desktop\.ini|.*~)$/i;

// Notepad adds ".txt" to whatever name is typed.
const VERTEX = /\.(vert|vs|vsh)(\.glsl)?(\.txt)?$/i;
const FRAGMENT = /(\.(frag|fs|fsh))?(\.glsl)?(\.txt)?$/i;
const SCENE = /(\.scene)?\.json$/i;

/** A file's name without the endings that say what it is, or nothing if they are not endings that we read. */
function stem(file: string): string | undefined {
  const names = [VERTEX, SCENE, FRAGMENT].map((ending) => file.replace(ending, ''));
  return names.find((name) => name !== file);
}

export const isShaderFile = (file: string): boolean => /\.(frag|vert|glsl|[fv]sh?)(\.txt)?$/i.test(file);

export function listFiles(folder: string, under = ''): string[] {
  const path = join(folder, under);
  return attempt(`read ${path}`, () => readdirSync(path, { withFileTypes: true }))
    .filter(({ name }) => !LITTER.test(name))
    .flatMap((entry) =>
      entry.isDirectory() ? listFiles(folder, `${under}${entry.name}/`) : under + entry.name,
    );
}

function readPlainFile(path: string): string {
  // A link out of an unpacked archive could point at any file of the teacher's, and a pipe never ends.
  if (attempt(`read ${path}`, () => lstatSync(path)).isFile()) return readText(path);
  throw new ShadescopeError('This is a symbolic link or a device, not a plain file.');
}

/** NAME.frag and NAME.vert are one submission. A stage that was not handed in is the start's. */
export function submissionsInFiles(folder: string, files: string[], start: ShaderSource): Submission[] {
  const text = (file: string) => readPlainFile(join(folder, file));
  const vertexFiles = new Map(files.filter((file) => VERTEX.test(file)).map((file) => [stem(file), file]));
  const fragmentFiles = files.filter((file) => !VERTEX.test(file) && !SCENE.test(file) && stem(file));
  const paired = new Set(fragmentFiles.map((file) => vertexFiles.get(stem(file))));

  function read(file: string): ShaderSource {
    if (stem(file) === undefined)
      throw new ShadescopeError('This is not a .frag, .vert, .glsl, .txt or .json file.');
    const content = text(file);
    if (VERTEX.test(file)) return { ...start, vertex: content };
    if (SCENE.test(file)) return shaderOf(parseScene(content));
    if (isLink(content) && !content.includes('#version')) return shaderOf(decodeLink(content));
    const vertexFile = vertexFiles.get(stem(file));
    return { fragment: content, vertex: vertexFile ? text(vertexFile) : start.vertex };
  }

  return files
    .filter((file) => !paired.has(file))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((file) => ({ name: (stem(file) ?? file).normalize(), source: file, read: () => read(file) }));
}
