// <shade-scope> and its companions in other people's pages.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { serveSite } from '../support/browser.js';
import { TETRAHEDRON } from '../support/scenes.js';
import {
  assertShows,
  centerOf,
  control,
  FULL_BROWSER,
  inBrowsers,
  picture,
  PLAIN_BROWSER,
  readCanvas,
  ready,
  reference,
  sameBytes,
  type,
} from '../support/studio.js';

const pageOf = (body, script = 'shadescope.js') => `<!doctype html><html lang="en"><title>Figures</title>
  <link rel="icon" href="data:,"><script type="module" src="${script}"></script><main><h1>Figures</h1>${body}</main>`;

const numbered = (i) => ({ width: 64, height: 48, model: 'cube', params: { intensity: i / 40 } });
const twenty = Array.from(
  { length: 20 },
  (_, i) => `<shade-scope backend="webgl2" scene='${JSON.stringify(numbered(i))}'></shade-scope>`,
);

const pages = {
  'one.html': pageOf(
    `<shade-scope scene='{"model": "cube"}' alt="A cube" controls="skyColor scale(0.5, 2) shader(hemisphere,toon)" studio>A caption</shade-scope>`,
  ),
  'twenty.html': pageOf(twenty.join('')),
  'everything.html':
    pageOf(`<shade-scope scene='{"width": 16, "height": 12}' controls="params overlays backend" pixelated
    compare='{"samples": 1}' labels="Four|One" pixel="7,5" inspect plot editor lang="ja"></shade-scope>`),
  'wrong.html': pageOf(`<shade-scope scene='{"modle": "cube"}'></shade-scope>`),
  'model.html': pageOf(`<shade-scope model-url="mine.obj"></shade-scope>`),
  'mine.obj': TETRAHEDRON,
};

inBrowsers(
  [FULL_BROWSER, PLAIN_BROWSER],
  (site) => {
    test('a figure has its picture, its alt text, only the chosen controls, and a link to the studio', async (t) => {
      const page = await site.open(t, 'one.html');
      await assertShows(page, { model: 'cube' });
      assert.ok(await control(page, 'img', 'A cube').isVisible());
      assert.deepEqual(await page.getByRole('option').allInnerTexts(), ['Hemisphere lighting', 'Toon']);
      assert.equal(await control(page, 'slider', 'Scale').getAttribute('max'), '2');
      assert.equal(await page.getByLabel('Light colour').count(), 0);

      await page.locator('shade-scope').evaluate((scope) => {
        for (const type of ['scene-change', 'render'])
          scope.addEventListener(type, () => (document.title += ` ${type}`));
      });
      await type(page, 'Sky colour R', 0);
      const color = centerOf(await picture(page));
      assert.deepEqual(color, [179, 211, 211], 'the red of the sky was 0.5 × 0.5 × 0.5 of the pixel');
      assert.equal(await page.title(), 'Figures scene-change render');

      await control(page, 'link', 'Open in the studio').click();
      await page.locator('shade-studio').waitFor();
      await ready(page);
      assert.deepEqual(centerOf(await picture(page)), color);
    });

    test('twenty figures share one worker, and each draws only once it is near the screen', async (t) => {
      const page = await site.open(t, 'twenty.html');
      const figures = await page.locator('shade-scope').all();
      assert.equal(await figures[19].locator('canvas').count(), 0);
      for (const [i, figure] of figures.entries()) {
        await figure.scrollIntoViewIfNeeded();
        const backend = await figure.evaluate((scope) =>
          scope.settled().then(() => scope.live.frame.main.backend),
        );
        assert.equal(backend, site.webgl ? 'webgl2' : 'cpu');
        assert.deepEqual(
          centerOf(await readCanvas(figure.locator('canvas'))),
          centerOf(await reference.render(numbered(i))),
        );
      }
      assert.equal(page.workers().filter((worker) => worker.url().endsWith('engine-worker.js')).length, 1);
    });

    test('a figure with every part works, in its own language, and axe-core finds nothing', async (t) => {
      const page = await site.open(t, 'everything.html');
      const scene = { width: 16, height: 12 };
      await assertShows(page, scene);
      assert.ok(sameBytes(await picture(page, 1), await reference.render({ ...scene, samples: 1 })));
      assert.equal(await control(page, 'spinbutton', 'ピクセル X').inputValue(), '7');
      await control(page, 'textbox', 'フラグメントシェーダーのソース').waitFor();
      await page.evaluate(axe.source);
      assert.deepEqual(
        (await page.evaluate(() => window.axe.run())).violations.map(({ id }) => id),
        [],
      );
    });

    test('a wrong scene is explained in place and in an event, and a right one replaces it', async (t) => {
      const page = await site.open(t, 'wrong.html');
      assert.match(await page.getByRole('alert').innerText(), /"modle".*"model"/);
      const scope = page.locator('shade-scope');
      const error = await scope.evaluate(async (scope) => {
        scope.scene = { shader: { fragment: '#version 300 es\nwrong' } };
        const { error } = await new Promise((resolve) => scope.addEventListener('error', resolve));
        const { ShaderError } = await import('./shadescope.js');
        return [error instanceof ShaderError, error.line];
      });
      assert.deepEqual(error, [true, 2]);
      await scope.evaluate((scope) => scope.setAttribute('scene', '{"model": "torus"}'));
      await assertShows(page, { model: 'torus' });
      assert.equal(await page.getByRole('alert').count(), 0);
    });

    test('model-url shows a file from the page’s own site', async (t) => {
      const page = await site.open(t, 'model.html');
      await assertShows(page, { model: await reference.loadModel(Buffer.from(TETRAHEDRON)) });
    });
  },
  { pages },
);

inBrowsers([{ ...FULL_BROWSER, name: 'from another origin' }], (site) => {
  test('the script works from a host that allows it', async (t) => {
    const host = await serveSite({
      csp: false,
      pages: { 'far.html': pageOf('<shade-scope></shade-scope>', `${site.url}shadescope.js`) },
    });
    const page = await site.browser.newPage();
    t.after(() => page.close().then(host.close));
    await page.context().route(`${site.url}**`, async (route) => {
      const response = await route.fetch();
      await route.fulfill({
        response,
        headers: { ...response.headers(), 'access-control-allow-origin': '*' },
      });
    });
    await page.goto(`${host.url}far.html`);
    await ready(page);
    await assertShows(page, {});
  });
});
