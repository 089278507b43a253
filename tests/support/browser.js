import { chromium } from 'playwright-core';
import { findChromium } from '../../tools/setup/packages.ts';
import {
  CONTENT_SECURITY_POLICY,
  CROSS_ORIGIN_ISOLATION,
  listen,
  serveFolder,
} from '../../web/cli/site-server.ts';
import { projectPath } from './shared.js';

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];
/** Pages are painted without SwiftShader, which is left to WebGL, and windows get no renderers for their address bar. */
const LIGHT = [
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
  `--disable-features=${[
    ...[
      'WebUIOmniboxPopup',
      'WebUIOmniboxAimPopup',
      'WebUIOmniboxFullPopup',
      'SpareRendererForSitePerProcess',
    ],
    // This list replaces Playwright's, so it repeats what keeps the browser steady and off the network.
    ...[
      'PaintHolding',
      'DestroyProfileOnBrowserClose',
      'AvoidUnnecessaryBeforeUnloadCheckSync',
      'HttpsUpgrades',
      'HttpsFirstBalancedModeAutoEnable',
      'ThirdPartyStoragePartitioning',
      'AvoidCorsURLLoaderRestartOnRedirect',
    ],
    ...[
      'MediaRouter',
      'OptimizationHints',
      'NetworkTimeServiceQuerying',
      'PreconnectToSearch',
      'AimEnabled',
      'LensOverlay',
      'SkipListAccountsWithoutGaiaCookies',
    ],
  ]}`,
];
const SOFTWARE_WEBGL = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // SwiftShader crashes now and then under load. The renderer recovers, unless Chromium gives up on WebGL.
  '--disable-gpu-process-crash-limit',
  '--disable-domain-blocking-for-3d-apis',
];
const NO_WEBGL = ['--disable-3d-apis', '--disable-gpu', '--disable-software-rasterizer'];

export const chromiumOptions = ({ webgl = true, backForwardCache = false, args = [] } = {}) => ({
  executablePath: findChromium(),
  ignoreDefaultArgs: backForwardCache ? ['--disable-back-forward-cache'] : [],
  args: [...OFFLINE, ...LIGHT, ...(webgl ? SOFTWARE_WEBGL : NO_WEBGL), ...args],
});

/** Playwright's `Browser`. Its WebGL2 is SwiftShader, or is missing in pages and workers alike. */
export const launchChromium = (options = {}) => chromium.launch(chromiumOptions(options));

const BLANK_PAGE = '<!doctype html><html lang="en"><title>Test</title><link rel="icon" href="data:,">';

/**
 * Serves the built site on loopback, and returns `{ url, close }`. `url` ends in a slash.
 * `${url}blank.html` is an empty page, from which a test can `import('./shadescope.js')`.
 *
 * - `isolated`: send the headers that allow threads. `csp`: send the policy that `shadescope serve` sends.
 * - `base`: the path under which the site lies, such as '/a/b/'.
 * - `pages`: more HTML or JavaScript, by file name. `folders`: more folders, such as `{ three: path }`.
 */
export async function serveSite(options = {}) {
  const { isolated = true, csp = true, base = '/', root = projectPath('dist/site'), folders = {} } = options;
  const pages = { 'blank.html': BLANK_PAGE, ...options.pages };
  const headers = { ...(isolated && CROSS_ORIGIN_ISOLATION), ...(csp && CONTENT_SECURITY_POLICY) };
  const mounts = [...Object.entries(folders).map(([name, path]) => [`${base}${name}/`, path]), [base, root]];

  const { server, url } = await listen((request, response) => {
    const [prefix, folder] = mounts.find(([start]) => request.url.startsWith(start)) ?? [];
    if (!folder) return response.writeHead(404).end();
    const name = request.url.slice(base.length).split('?')[0];
    if (Object.hasOwn(pages, name)) {
      const type = name.endsWith('.js') ? 'text/javascript' : 'text/html';
      return response
        .writeHead(200, { ...headers, 'Content-Type': `${type}; charset=utf-8` })
        .end(pages[name]);
    }
    request.url = request.url.slice(prefix.length - 1);
    serveFolder(folder, headers)(request, response);
  }, 0);
  return { url: new URL(base, url).href, close: () => server.close().closeAllConnections() };
}

/**
 * Opens a page in a context of its own, and returns `{ page, problems }`. `problems` gathers uncaught
 * errors and console errors, which include failed loads and breaches of the policy.
 */
export async function openPage(browser, url, contextOptions = {}) {
  const page = await browser.newPage(contextOptions);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.goto(url);
  return { page, problems };
}
