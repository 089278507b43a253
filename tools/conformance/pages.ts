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

/** Why a page is about the JavaScript engine, and not about us. */
export function reasonNotToRun(page: string): string | undefined {
  if (areaOf(page) === 'typedarrays') return 'no call of the context';
  return page.includes('-16gb-') ? 'a 64-bit memory' : undefined;
}
