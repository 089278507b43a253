import fc from 'fast-check';
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium, openPage, serveSite } from '../support/browser.js';
import { awkwardScene, seeded } from '../support/scenes.js';
import { projectPath } from '../support/shared.js';

const browser = await launchChromium();
const site = await serveSite({ folders: { support: projectPath('tests/support') } });
after(() => browser.close().then(site.close));

test('disposed renderers leave no workers or WebGL contexts behind', async () => {
  const { page, problems } = await openPage(browser, `${site.url}blank.html`);
  const counts = await page.evaluate(async () => {
    const { createRenderer } = await import('./api.js');
    const { cycle, watchPage } = await import('./support/stress.js');
    const count = watchPage();
    for (let index = 0; index < 40; index++) {
      const renderer = await createRenderer(index % 2 ? { threads: 2 } : { backend: 'webgl2', threads: 1 });
      await cycle(renderer, index);
      renderer.dispose();
    }
    await new Promise((resolve) => setTimeout(resolve));
    return count();
  });
  assert.deepEqual(counts, { workers: 20, liveWorkers: 0, contexts: 20, liveContexts: 0 });
  assert.deepEqual(problems, []);
});

test('both back ends agree on each awkward scene, or both refuse it', async () => {
  const { page, problems } = await openPage(browser, `${site.url}blank.html`);
  // A flattened solid has both its sides at one depth, where rounding decides which of them shows.
  const depthsTie = ({ twoSided, transform }) => twoSided && [transform.scale].flat().includes(0);
  const scenes = fc.sample(awkwardScene, seeded(300)).filter((scene) => !depthsTie(scene));
  const outcomes = await page.evaluate(async (scenes) => {
    const { compareImages, createRenderer, PixelFlag } = await import('./api.js');
    const renderer = await createRenderer({ threads: 1 });
    const outcomes = [];
    for (const scene of scenes) {
      const draw = (backend) => renderer.render(scene, { backend }).catch(String);
      const [cpu, gpu] = [await draw('cpu'), await draw('webgl2')];
      if (!cpu.data || !gpu.data) {
        outcomes.push({ refusals: [cpu, gpu] });
      } else {
        const { flags, counts } = await renderer.analyze(scene);
        const { shading, edge } = compareImages(cpu, gpu, { tolerance: 8, edges: flags });
        const edges = flags.filter((flag) => flag & PixelFlag.edge).length;
        outcomes.push({ shading, edge, edges, covered: counts.covered });
      }
    }
    return outcomes;
  }, scenes);

  // SwiftShader snaps vertices to 1/16 of a pixel, which moves some samples across an edge or a crease.
  for (const [index, outcome] of outcomes.entries()) {
    const { refusals, shading, covered, edge, edges } = outcome;
    const details = JSON.stringify([outcome, scenes[index]]);
    if (refusals) assert.equal(refusals[0], refusals[1], details);
    else assert.ok(shading <= 8 + covered / 200 && edge <= 4 + edges / 2, details);
  }
  assert.ok(outcomes.filter(({ covered }) => covered > 0).length > 100);
  assert.deepEqual(problems, []);
});
