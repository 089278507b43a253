// Draws the scenes of ./clients in Node and in Chromium.
import { compareImages } from 'shadescope';
import { decodePng } from 'shadescope/testing';
import { launchChromium, openPage, serveSite } from './browser.js';
import { HEIGHT, needingGlobals, scenes, WIDTH } from './clients/index.js';
import { projectPath } from './shared.js';

const IMPORTS = {
  three: '/modules/three/build/three.module.js',
  'three/addons/': '/modules/three/examples/jsm/',
  ogl: '/modules/ogl/src/index.js',
  'twgl.js': '/twgl.js',
};

const pages = {
  'scenes.html': `<!doctype html><link rel="icon" href="data:,">
    <script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`,
  // In Node it is CommonJS, whose exports are the default.
  'twgl.js': `export * as default from '/modules/twgl.js/dist/7.x/twgl-full.module.js';`,
};

/** Gives `draw(name)`, `problems` and `close`. `folder` has the files that the scenes load. */
export async function startChromium(folder) {
  const folders = { modules: projectPath('node_modules'), clients: projectPath('tests/support/clients') };
  const site = await serveSite({ root: folder, csp: false, folders, pages });
  const browser = await launchChromium();
  const { page, problems } = await openPage(browser, `${site.url}scenes.html`);
  async function draw(name) {
    const url = await page.evaluate(async (name) => {
      const { scenes, WIDTH, HEIGHT } = await import('/clients/index.js');
      const given = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
      const canvas = (await scenes[name](given)) ?? given;
      const [url, gl] = [canvas.toDataURL(), canvas.getContext('webgl2')];
      if (gl.getError()) throw new Error(`${name} made a wrong call.`);
      gl.getExtension('WEBGL_lose_context').loseContext();
      return url;
    }, name);
    return decodePng(Buffer.from(url.split(',')[1], 'base64'));
  }
  return { draw, problems, close: () => browser.close().finally(site.close) };
}

export async function drawInNode(name, folder) {
  const { createCanvas, installGlobals } = await import('shadescope/webgl');
  const given = await createCanvas(WIDTH, HEIGHT);
  const globals = name in needingGlobals ? await installGlobals({ root: folder }) : undefined;
  try {
    const canvas = (await scenes[name](given)) ?? given;
    if (canvas.getContext('webgl2').getError()) throw new Error(`${name} made a wrong call.`);
    return canvas.toImage();
  } finally {
    globals?.uninstall();
    given.dispose();
  }
}

const STRAY = 32;

/** `mean` is of red, green and blue, or of alpha if that is worse. `strays` is the share of pixels that are far off. */
export function difference(a, b) {
  const { differing, pixels } = compareImages(a, b, { tolerance: STRAY });
  const sums = [0, 0, 0, 0];
  a.data.forEach((byte, at) => (sums[at & 3] += Math.abs(byte - b.data[at])));
  return { mean: Math.max((sums[0] + sums[1] + sums[2]) / 3, sums[3]) / pixels, strays: differing / pixels };
}
