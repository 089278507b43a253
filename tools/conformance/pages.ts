/** Reads the suite's lists of pages. js/webgl-test-harness.js there describes their form. */
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';

const LISTS = ['conformance', 'conformance/more', 'conformance2'];

function readList(suite: string, list: string): string[] {
  return readFileSync(join(suite, list), 'utf8')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /^[\w-]/.test(line) && !/--max-version 1\./.test(line))
    .map((line) => posix.join(posix.dirname(list), line.split(/\s+/).at(-1)!))
    .flatMap((path) => (path.endsWith('.txt') ? readList(suite, path) : path));
}

/** Every page that applies to WebGL 2, as a path from `suite`. */
export const listPages = (suite: string): string[] => [
  ...new Set(LISTS.flatMap((folder) => readList(suite, `${folder}/00_test_list.txt`))),
];

/** The two suites' folders of one name make one area. */
export const areaOf = (page: string): string => page.split('/')[1];

/** Those that tell the two kinds of context apart, or expect an error that WebGL 2 has done away with. */
const FOR_WEBGL_1 =
  /\/(context-mode|context-type-test-2|no-experimental-webgl2|getContext|webgl-multi-draw|(copyTexImage2D|tex(Sub)?Image2D|uniformMatrix)BadArgs)\.html/;

/** It skips its tests, and passes, unless the first extension that it asks for is there. */
export const needsExtension = (page: string): boolean =>
  areaOf(page) === 'extensions' ||
  /\/(multi-draw-|tex-storage-compressed-formats|texture-with-flip-y-and-premultiply-alpha)/.test(page);

/** It tests what members a context has, and needs to call none. */
export const listsMembers = (page: string): boolean =>
  /\/(constants|methods|user-defined-properties)[^/]*$/.test(page);

/** Why a page is not about a WebGL 2 context. */
export function reasonNotToRun(page: string): string | undefined {
  if (FOR_WEBGL_1.test(page)) return 'WebGL 1';
  if (areaOf(page) === 'typedarrays') return 'no call of the context';
  return page.includes('-16gb-') ? 'a 64-bit memory' : undefined;
}
