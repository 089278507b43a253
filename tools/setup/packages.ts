/** The system's own packages: which are needed for what, and how to get those that are missing. */
import { existsSync } from 'node:fs';
import { run, succeeds, ToolError, which } from '../system.ts';

export interface SystemPackage {
  debian: string;
  /** Absent where Homebrew has none. The tests that need it then skip, saying so. */
  homebrew?: string;
  present: () => unknown;
}

const program = (debian: string, homebrew: string | undefined, ...names: string[]): SystemPackage => ({
  debian,
  homebrew,
  present: () => which(...names),
});

const library = (debian: string): SystemPackage => ({
  debian,
  present: async () => (await run('dpkg-query', ['-s', debian]).catch(() => '')).includes('ok installed'),
});

const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

export const findChromium = (): string | undefined =>
  process.env.CHROMIUM ??
  which('chromium', 'chromium-browser', 'google-chrome') ??
  [MAC_CHROME].find(existsSync);

export const buildPackages = [program('cmake', 'cmake', 'cmake'), program('make', 'make', 'make')];

export const testPackages: SystemPackage[] = [
  program('gcc', 'gcc', 'cc'),
  {
    debian: 'chromium',
    homebrew: 'google-chrome',
    present: findChromium,
  },
  program('firefox-esr', undefined, 'firefox-esr', 'firefox'),
  program('glslang-tools', 'glslang', 'glslangValidator'),
  program('assimp-utils', 'assimp', 'assimp'),
  ...['assimp-testmodels', 'libegl-dev', 'libgles-dev', 'libgl1-mesa-dri'].map(library),
];

export const lintPackages = [
  program('clang-format', 'clang-format', 'clang-format'),
  program('clang-tidy', 'llvm', 'clang-tidy'),
  library('libegl-dev'),
  library('libgles-dev'),
];

export const canInstall = (): boolean => process.getuid?.() === 0 && which('apt-get') !== undefined;

export async function aptInstall(names: string[]): Promise<void> {
  console.log(`Installing with apt-get: ${names.join(' ')}`);
  // One unreachable source fails the update, yet the packages may well be in the others.
  await succeeds('apt-get', ['update']);
  await run('apt-get', ['install', '-y', '--no-install-recommends', ...names], {
    env: { DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** Installs what is missing as root on Debian. Anyone else is told the command: set-up never runs sudo. */
export async function ensurePackages(packages: SystemPackage[]): Promise<void> {
  const present = await Promise.all(packages.map((item) => item.present()));
  const missing = packages.filter((_, index) => !present[index]);
  const hasApt = which('apt-get') !== undefined;
  const names = missing.flatMap((item) => (hasApt ? item.debian : (item.homebrew ?? [])));
  if (names.length === 0) return;
  if (canInstall()) return aptInstall(names);
  const command = hasApt ? 'sudo apt-get install' : 'brew install';
  throw new ToolError(
    `Some system packages are missing. Install them, then try again:\n\n  ${command} ${names.join(' ')}\n`,
  );
}
