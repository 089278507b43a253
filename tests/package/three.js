// The manual's three.js examples, and a page's code in Jest's realm, against an installed package.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runProgram, scratchFolder } from '../support/cli.js';
import { writeClientFiles } from '../support/client-files.js';
import { runIn } from '../support/install.js';
import { projectPath } from '../support/shared.js';

const tool = (name) => projectPath(`node_modules/.bin/${name}`);
const MODULES = { NODE_OPTIONS: '--experimental-vm-modules' };

export async function assertThreeWorks(t, project) {
  const folder = await writeClientFiles(scratchFolder(t, { 'package.json': '{}' }));
  cpSync(projectPath('docs/examples/three'), folder, { recursive: true });
  cpSync(projectPath('tests/package/page-in-jest.mjs'), join(folder, 'page.jest.test.mjs'));
  symlinkSync(join(project, 'node_modules'), join(folder, 'node_modules'));
  const vitest = [tool('vitest'), ['run', 'vitest.test']];

  // Jest must draw the bytes that Vitest drew.
  await runIn(folder, ...vitest, { SHADESCOPE_UPDATE: '1' });
  await runIn(folder, tool('jest'), ['jest.test', '--runInBand', '--cacheDirectory', 'jest-cache'], MODULES);

  const code = join(folder, 'knot.mjs');
  writeFileSync(code, readFileSync(code, 'utf8').replace('0xffffff, 3', '0xffffff, 2.9'));
  const { status, stdout, stderr } = await runProgram(...vitest, { cwd: folder });
  assert.equal(status, 1);
  assert.match(stdout + stderr, /paint/, 'The report names the material behind the worst pixel.');
}
