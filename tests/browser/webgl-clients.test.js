// three.js, twgl.js and OGL draw the same scenes on `shadescope/webgl` and in Chromium.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scratchFolder } from '../support/cli.js';
import { writeClientFiles } from '../support/client-files.js';
import { difference, drawInNode, startChromium } from '../support/client-pictures.js';
import { scenes } from '../support/clients/index.js';

/** Of 255. */
const MOST_MEAN = 1.5;
/** A missing shadow or a small object hardly moves the mean. Edges give a few. */
const MOST_STRAYS = 0.01;

const matches = ({ mean, strays }) => mean < MOST_MEAN && strays < MOST_STRAYS;

/** Wrong pictures, which the same measure must refuse. */
function spoiled({ width, height, data }) {
  const from = (source) => ({
    width,
    height,
    data: data.map((_, at) => data[4 * source(at >> 2) + (at & 3)]),
  });
  return {
    blank: from(() => 0),
    'upside down': from((pixel) => (height - 1 - Math.floor(pixel / width)) * width + (pixel % width)),
  };
}

test("real clients' pictures match Chromium's", async (t) => {
  const folder = await writeClientFiles(scratchFolder(t));
  const chromium = await startChromium(folder);
  t.after(chromium.close);
  for (const name of Object.keys(scenes)) {
    await t.test(name, async (t) => {
      const complaints = t.mock.method(console, 'error');
      const warnings = t.mock.method(console, 'warn');
      const [expected, actual] = await Promise.all([chromium.draw(name), drawInNode(name, folder)]);
      assert.deepEqual(
        [...chromium.problems.splice(0), ...complaints.mock.calls.map((call) => call.arguments)],
        [],
      );
      assert.doesNotMatch(warnings.mock.calls.map((call) => call.arguments).join('\n'), /^WebGL:/m);
      const found = difference(actual, expected);
      const text = `a mean of ${found.mean.toFixed(2)}, with ${(100 * found.strays).toFixed(2)}% of strays`;
      t.diagnostic(`${name}: ${text}`);
      assert.ok(matches(found), `They differ by ${text}.`);
      for (const [fault, image] of Object.entries(spoiled(actual)))
        assert.ok(!matches(difference(image, expected)), `It would also pass ${fault}.`);
    });
  }
});
