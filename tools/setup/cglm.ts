import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { cache, run, succeeds, which } from '../system.ts';
import { aptInstall, canInstall } from './packages.ts';

const unpacked = join(cache, 'cglm');
const includeFolders = [
  '/usr/include',
  '/usr/local/include',
  '/opt/homebrew/include',
  join(unpacked, 'usr/include'),
];

const find = () => includeFolders.find((folder) => existsSync(join(folder, 'cglm/cglm.h')));

/** Anyone may download and unpack a Debian package, and only its headers are needed. */
async function unpackDebianPackage(): Promise<void> {
  console.log(`Unpacking libcglm-dev into ${unpacked}`);
  await mkdir(cache, { recursive: true });
  const folder = await mkdtemp(join(cache, 'download-'));
  if (await succeeds('apt-get', ['download', 'libcglm-dev'], { cwd: folder })) {
    await run('dpkg-deb', ['--extract', ...(await readdir(folder)), unpacked], { cwd: folder });
  }
  await rm(folder, { recursive: true });
}

/** Makes sure of cglm's headers, and returns the CMake arguments that lead to them. */
export async function ensureCglm(): Promise<string[]> {
  if (!find() && canInstall()) await aptInstall(['libcglm-dev']);
  if (!find() && which('apt-get')) await unpackDebianPackage();
  const folder = find();
  if (folder) return [`-DCGLM_INCLUDE_DIR=${folder}`];
  console.log(`CMake will keep its own copy of cglm in ${cache}`);
  return [`-DFETCHCONTENT_BASE_DIR=${join(cache, 'cmake')}`];
}
