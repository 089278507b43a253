// @ts-check
// Installs the npm packages that the other tools are written against. It runs before they exist,
// so it is plain JavaScript and uses Node alone.
import { spawnSync } from 'node:child_process';
import { lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} path */
const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

// `npm ci` empties node_modules first, and a linked one belongs to another checkout.
const linked = lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink();
const current =
  modified('node_modules/tsx') > 0 &&
  modified('node_modules/.package-lock.json') >= modified('package-lock.json');

if (!linked && !current) {
  console.log('Installing the npm packages');
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', {
    cwd: root,
    shell: true,
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
}
