import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { which } from '../../tools/system.ts';

export const firefox = which('firefox-esr', 'firefox');

/** Pages may print, and the browser looks up no host: the test's server has a numeric address. */
const PREFERENCES = {
  'browser.dom.window.dump.enabled': true,
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'browser.shell.checkDefaultBrowser': false,
};

/** Opens the page headless, and gives the JSON that it prints with `dump('RESULT ' + json + '\n')`. */
export async function resultInFirefox(url) {
  const profile = await mkdtemp(join(tmpdir(), 'shadescope-firefox-'));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  await writeFile(join(profile, 'user.js'), lines.join(''));
  const browser = spawn(firefox, ['--headless', '--no-remote', '--profile', profile, url], {
    env: { ...process.env, HOME: profile },
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 180_000,
  });
  const exited = once(browser, 'exit');
  try {
    for await (const line of createInterface(browser.stdout)) {
      if (line.startsWith('RESULT ')) return JSON.parse(line.slice('RESULT '.length));
    }
    throw new Error('Firefox stopped without a result');
  } finally {
    browser.kill();
    await exited;
    await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
