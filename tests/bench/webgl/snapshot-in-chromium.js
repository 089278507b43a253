// `node snapshot-in-chromium.js SCENE WIDTH HEIGHT FILE URL OPTIONS`: the same as snapshot.js, in a fresh browser.
// It prints the milliseconds from before the browser starts until the file is written.
import { writeFileSync } from 'node:fs';
import { chromium } from 'playwright-core';

const [name, width, height, file, url, options] = process.argv.slice(2);
const start = performance.now();
const browser = await chromium.launch(JSON.parse(options));
try {
  const page = await browser.newPage();
  await page.goto(url);
  const picture = await page.evaluate(
    async ([name, width, height]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      (await (await import('./scenes.js')).scenes[name](canvas))(0);
      return canvas.toDataURL();
    },
    [name, width, height],
  );
  writeFileSync(file, picture.split(',')[1], 'base64');
  console.log(performance.now() - start);
} finally {
  await browser.close();
}
