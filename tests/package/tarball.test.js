import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createRenderer } from 'shadescope';
import { launchChromium, openPage, serveSite } from '../support/browser.js';
import { runProgram, scratchFolder } from '../support/cli.js';
import { assertInstalledWorks, install, runIn } from '../support/install.js';
import { projectPath } from '../support/shared.js';

const tool = (name) => projectPath(`node_modules/.bin/${name}`);

/** Packs what is built now. npm 10 would run `prepare` even when told not to, so the copy has no scripts. */
async function pack(t) {
  const manifest = JSON.parse(readFileSync(projectPath('package.json')));
  const folder = scratchFolder(t, { 'package.json': JSON.stringify({ ...manifest, scripts: {} }) });
  for (const name of manifest.files) cpSync(projectPath(name), join(folder, name), { recursive: true });
  const printed = await runIn(folder, 'npm', ['pack', '--silent']);
  return join(folder, printed.trim());
}

const TYPED_PROGRAM = `
  import { createRenderer, type Image, type Scene, ShaderError } from 'shadescope';
  import { assertSnapshot } from 'shadescope/testing';
  import 'shadescope/elements';

  const scene: Scene = { model: 'teapot', params: { skyColor: [0, 0, 1] } };
  const renderer = await createRenderer({ backend: 'cpu' });
  const image: Image = await renderer.render(scene);
  await assertSnapshot(image, 'a.png', { tolerance: 1 });
  export const lineOf = (error: ShaderError): number => error.line;
  export const shown: Image | undefined = document.querySelector('shade-scope')?.image;
  // @ts-expect-error: a scene has 1 or 4 samples
  await renderer.render({ samples: 2 });`;

async function assertViteAppWorks(t, project) {
  cpSync(projectPath('examples/vite'), project, { recursive: true });
  await runIn(project, tool('vite'), ['build', '--base', './']);
  const browser = await launchChromium();
  t.after(() => browser.close());
  const site = await serveSite({ root: join(project, 'dist'), base: '/app/' });
  t.after(site.close);

  const { page, problems } = await openPage(browser, site.url);
  await page.waitForFunction(
    () => document.querySelector('#knot').getContext('2d').getImageData(0, 0, 1, 1).data[3],
  );
  const figure = await page.locator('shade-scope').evaluate(async (element) => {
    await element.settled();
    const { width, height, data } = element.image;
    const digest = Array.from(new Uint8Array(await crypto.subtle.digest('SHA-256', data)));
    return { scene: { ...element.live.scene, width, height }, digest };
  });
  assert.deepEqual(problems, []);
  assert.equal(figure.scene.model, 'teapot');
  const renderer = await createRenderer({ threads: 1 });
  const { data } = await renderer.render(figure.scene);
  assert.deepEqual(figure.digest, [...createHash('sha256').update(data).digest()]);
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
  });

  await t.test('has type declarations', async () => {
    for (const name of ['lit', 'lit-html']) borrow(name); // the optional peer
    writeFileSync(join(project, 'typed.ts'), TYPED_PROGRAM);
    const flags = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext'];
    await runIn(project, tool('tsc'), [...flags, 'typed.ts']);
  });

  await t.test('is bundled by Vite, with <shade-scope>', (t) => assertViteAppWorks(t, project));

  borrow('vitest');
  cpSync(projectPath('examples/testing'), project, { recursive: true });
  const runners = [
    ['node:test', process.execPath, ['--test', 'node-test.js'], 'dusk'],
    ['Vitest', tool('vitest'), ['run'], 'toon'],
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
});
