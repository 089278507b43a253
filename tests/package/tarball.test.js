import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { launchChromium } from '../support/browser.js';
import { assertAppWorks, bundlers } from '../support/bundled-app.js';
import { runCli, runProgram, scratchFolder, succeeded } from '../support/cli.js';
import { brokenLinks } from '../support/docs.js';
import { assertInstalledWorks, install, runIn } from '../support/install.js';
import { compressedCube, Gltf } from '../support/models.js';
import { projectPath } from '../support/shared.js';
import { assertCourseWorks } from './course.js';
import { assertThreeWorks } from './three.js';

const tool = (name) => projectPath(`node_modules/.bin/${name}`);

/** Packs what is built now. npm 10 would run `prepare` even when told not to, so the copy has no scripts. */
async function pack(t) {
  const manifest = JSON.parse(readFileSync(projectPath('package.json')));
  const folder = scratchFolder(t, { 'package.json': JSON.stringify({ ...manifest, scripts: {} }) });
  for (const name of [...manifest.files, 'README.md', 'LICENSE'])
    cpSync(projectPath(name), join(folder, name), { recursive: true });
  const printed = await runIn(folder, 'npm', ['pack', '--silent']);
  return join(folder, printed.trim());
}

const TYPED_PROGRAM = `
  import { createRenderer, type Image, type Scene, ShaderError } from 'shadescope';
  import { assertImagesMatch } from 'shadescope/testing';
  import { createCanvas, loadImage } from 'shadescope/webgl';
  import 'shadescope/elements';

  export const lineOf = (error: ShaderError): number => error.line;
  export const shown = (): Image | undefined => document.querySelector('shade-scope')?.image;
  export const setExercise = (): string => (document.createElement('shade-exercise').src = 'fog.json');

  export const context = async (): Promise<WebGL2RenderingContext> => (await createCanvas()).getContext('webgl2');
  export const picture: (path: string) => Promise<TexImageSource> = loadImage;

  createRenderer({ threads: 1 }).then(async (renderer) => {
    const scene: Scene = { model: 'cube', params: { skyColor: [0, 0, 1] }, width: 8, height: 8 };
    const image: Image = await renderer.render(scene);
    assertImagesMatch(image, image, { tolerance: 1 });
    // @ts-expect-error: a scene has 1 or 4 samples
    await renderer.render({ samples: 2 }).catch((error) => console.log(error.name));
  });`;

const SERVER_PROGRAM = `
  import { ShadeScope, LiveScene } from 'shadescope/elements';
  class Figure extends ShadeScope {}
  new LiveScene();
  console.log(typeof document, typeof window, Figure.observedAttributes.includes('model-url'));`;

/** Jest gets a CommonJS project, as `npm init` makes, with no configuration. */
async function assertWorksInJest(t, project) {
  const folder = scratchFolder(t, {
    'package.json': '{}',
    'realm.test.js': readFileSync(projectPath('tests/package/in-jest.cjs')),
    'plain.gltf': new Gltf().text(),
    'draco.glb': await compressedCube('draco'),
    'meshopt.glb': await compressedCube('meshopt'),
  });
  cpSync(projectPath('tests/fixtures/pictures'), folder, { recursive: true });
  symlinkSync(join(project, 'node_modules'), join(folder, 'node_modules'));
  const command = ['render', '--model', 'teapot', '--size', '96', '-o', 'expected.png'];
  succeeded(await runCli(command, { cwd: folder }));
  await runIn(folder, tool('jest'), ['--cacheDirectory', join(project, 'jest-cache')]);
}

test('the tarball, installed outside the checkout', async (t) => {
  const project = scratchFolder(t);
  await install(project, await pack(t), ['--ignore-scripts']);
  const borrow = (name) =>
    symlinkSync(projectPath(`node_modules/${name}`), join(project, 'node_modules', name));
  const installed = join(project, 'node_modules/shadescope');

  await t.test('renders and serves with no compiler', (t) => assertInstalledWorks(t, project));

  await t.test('brings no other package, and names the licences of what it bundles', () => {
    assert.deepEqual(
      readdirSync(join(project, 'node_modules')).filter((name) => name[0] !== '.'),
      ['shadescope'],
    );
    const notices = (bundle) => readFileSync(join(installed, 'dist', bundle, 'licenses.txt'), 'utf8');
    assert.match(notices('site'), /= cglm =.*= draco3dgltf =.*Apache License.*= lit-html =.*= three =/s);
    assert.match(notices('node'), /= cglm =.*= pngjs =/s);
    for (const bundle of ['site', 'node'])
      assert.match(
        notices(bundle),
        /= @jsquash\/jpeg =.*libjpeg-turbo.*= @jsquash\/png =.*= @jsquash\/webp =.*= jpeg-js =/s,
      );
  });

  await t.test('carries the manual, with all that it links to', () =>
    assert.deepEqual(brokenLinks(installed), []),
  );

  await t.test('can be imported on a server, elements and all', async () => {
    const printed = await runIn(project, process.execPath, ['--input-type=module', '--eval', SERVER_PROGRAM]);
    assert.equal(printed, 'undefined undefined true\n');
  });

  for (const name of ['lit', 'lit-html']) borrow(name); // the optional peer, for the elements' types
  // "node16" is the strictest about what CommonJS may import, and "commonjs" does not read `exports`.
  const typeScripts = [
    ['node16', ['typed.mts', 'typed.cts'], ['typed.mjs', 'typed.cjs']],
    ['commonjs', ['old.cts'], ['old.cjs']],
  ];
  for (const [module, sources, outputs] of typeScripts) {
    await t.test(`compiles and runs as TypeScript with --module ${module}`, async () => {
      for (const name of sources) writeFileSync(join(project, name), TYPED_PROGRAM);
      const flags = ['--strict', '--skipDefaultLibCheck', '--target', 'es2022', '--module', module];
      await runIn(project, tool('tsc'), [...flags, ...sources]);
      for (const name of outputs)
        assert.equal(await runIn(project, process.execPath, [name]), 'SceneError\n');
    });
  }

  const browser = await launchChromium({ webgl: false });
  t.after(() => browser.close());
  for (const bundler of Object.keys(bundlers)) {
    await t.test(`is bundled by ${bundler}, with <shade-scope>`, (t) =>
      assertAppWorks(t, browser, project, bundler),
    );
  }

  await t.test("builds a teacher's course, whose exercise can be solved", (t) =>
    assertCourseWorks(t, browser, project),
  );

  await t.test('works in Jest as it comes', (t) => assertWorksInJest(t, project));

  borrow('vitest');
  cpSync(projectPath('docs/examples/testing'), project, { recursive: true });
  const runners = [
    ['node:test', process.execPath, ['--test', 'node-test.js'], 'dusk'],
    ['Vitest', tool('vitest'), ['run', 'vitest.test'], 'toon'],
    ['Jest', tool('jest'), ['jest.test', '--cacheDirectory', 'jest-cache'], 'normals'],
  ];
  for (const [name, command, args, snapshot] of runners) {
    await t.test(`has a helper for ${name}`, async () => {
      const { status, stdout, stderr } = await runProgram(command, args, { cwd: project });
      assert.equal(status, 1);
      assert.match(stdout + stderr, /is missing/);
      await runIn(project, command, args, { SHADESCOPE_UPDATE: '1' });
      assert.ok(existsSync(join(project, `snapshots/${snapshot}.png`)));
      await runIn(project, command, args);
    });
  }

  borrow('three');
  await t.test('tests three.js scenes in Vitest and in Jest', (t) => assertThreeWorks(t, project));
});
