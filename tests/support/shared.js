// Other people's test files are not in this repository. Tests that use them skip where they are absent.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The path of a file in the project. */
export const projectPath = (path = '') => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The path of a file in ../shared. */
export const sharedPath = (path) => projectPath(`../shared/${path}`);

/** Options for `test`: `test('…', needsShared('models/spot.obj'), …)`. */
export const needsShared = (path) => ({
  skip: !existsSync(sharedPath(path)) && `../shared/${path} is absent`,
});
