// Every release must open these files and links, whole, and draw the pictures beside them. Never edit them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createRenderer, decodeLink } from 'shadescope';
import { assertImagesMatch, readPng, readScene } from 'shadescope/testing';
import { projectPath } from '../support/shared.js';

const renderer = await createRenderer({ threads: 1 });

/** Room for a change in rounding, or in how finely a shape is divided. A change of meaning needs far more. */
const ROUNDING = { tolerance: 2, maxPixels: 20 };

for (const name of ['default', 'every-key', 'own-shader']) {
  const path = (extension) => projectPath(`tests/fixtures/version-1/${name}.${extension}`);
  const saved = JSON.parse(readFileSync(path('scene.json'), 'utf8'));

  test(`the version 1 file and link "${name}" open whole`, async () => {
    for (const scene of [readScene(path('scene.json')), decodeLink(readFileSync(path('link.txt'), 'utf8'))]) {
      assert.deepEqual(scene, saved);
      assertImagesMatch(await renderer.render(scene), readPng(path('png')), ROUNDING);
    }
  });
}
