/** Serves the race's scenes and three.js to Chromium. */
import { serveSite } from '../../support/browser.js';
import { projectPath } from '../../support/shared.js';

export interface Job {
  name: string;
  width: number;
  height: number;
}

const imports = { three: '/three/build/three.module.js', 'three/addons/': '/three/examples/jsm/' };
const page = `<!doctype html><link rel="icon" href="data:,">
<script type="importmap">${JSON.stringify({ imports })}</script>`;

export async function serveScenes(): Promise<{ url: string; close: () => void }> {
  const { url, close } = await serveSite({
    root: projectPath('tests/bench/webgl'),
    csp: false,
    folders: { three: projectPath('node_modules/three') },
    pages: { 'race.html': page },
  });
  return { url: `${url}race.html`, close };
}
