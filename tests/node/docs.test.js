// Runs the manual's examples. Those in C are run with the C example, in tests/package.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { cliPath, runCli, runProgram, scratchFolder } from '../support/cli.js';
import { writeClientFiles } from '../support/client-files.js';
import { brokenLinks, docExamples, docLinks, docPages } from '../support/docs.js';
import { TETRAHEDRON } from '../support/scenes.js';
import { projectPath } from '../support/shared.js';

function save(cwd, name, code) {
  mkdirSync(dirname(join(cwd, name)), { recursive: true });
  writeFileSync(join(cwd, name), code);
  return name;
}

/** By language: the runs that an example stands for. */
const runners = {
  js: ({ code, file = 'example.mjs' }, cwd) => [
    () => runProgram(process.execPath, [save(cwd, file, code)], { cwd }),
  ],
  json: ({ code, file }, cwd) =>
    file && !file.endsWith('.scene.json')
      ? []
      : [() => runCli(['render', save(cwd, file ?? 'example.scene', code), '-o', 'example.png'], { cwd })],
  glsl: ({ code, file = 'example.frag' }, cwd) =>
    code.startsWith('#version') ? [() => runCli(['check', save(cwd, file, code)], { cwd })] : [],
  sh: ({ code }, cwd) =>
    (code.replaceAll('\\\n', '').match(/(?<=^(npx )?)shadescope (?!serve).*/gm) ?? []).map((line) => () => {
      const command = line.replace('shadescope', '"$0" "$1"');
      return runProgram('sh', ['-c', command, process.execPath, cliPath], { cwd });
    }),
};

for (const page of docPages) {
  test(`the examples in ${page} run`, async (t) => {
    const cwd = scratchFolder(t, { 'spot.obj': TETRAHEDRON, 'node_modules/.keep': '' });
    symlinkSync(projectPath(), join(cwd, 'node_modules/shadescope'));
    symlinkSync(projectPath('node_modules/three'), join(cwd, 'node_modules/three'));
    if (page === 'docs/webgl.md') await writeClientFiles(cwd);
    for (const example of docExamples([page])) {
      if (example.file) save(cwd, example.file, example.code);
      for (const run of runners[example.language]?.(example, cwd) ?? []) {
        const { status, stdout, stderr } = await run();
        assert.equal(status, example.status, `${example.title}\n${stdout}${stderr}`);
      }
    }
  });
}

test("the manual's links lead to files that the package carries", () => {
  assert.deepEqual(brokenLinks(projectPath()), []);
  const { files } = JSON.parse(readFileSync(projectPath('package.json')));
  const isCarried = (path) =>
    [...files, 'README.md', 'LICENSE'].some((name) => `${path}/`.startsWith(`${name}/`));
  assert.deepEqual(
    docLinks().filter(({ path }) => !isCarried(path)),
    [],
  );
});
