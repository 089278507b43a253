/** `shadescope/testing`: assertions that throw Node's `AssertionError`, and so work under any test runner. */
import { AssertionError } from 'node:assert';
import { fileURLToPath } from 'node:url';
import { createRenderer } from '../lib/renderer.ts';
import { checkScene } from '../lib/scene.ts';
import type { Image, Renderer, Scene } from '../lib/types.ts';
import { FileGuard } from '../node/file-guard.ts';
import { protectFiles } from '../node/model-references.ts';
import { printable } from '../node/standard-streams.ts';
import type { SnapshotCanvas, SnapshotOptions, Tolerance } from './options.ts';
import {
  checkSnapshot,
  claimSnapshot,
  findMismatch,
  imageForSnapshot,
  type Picture,
  renderForSnapshot,
  type Verdict,
} from './snapshot.ts';

export { decodePng, readPng } from '../node/read-png.ts';
export { readShader, type ShaderFileOptions } from '../lib/shader-disk.ts';
export { readScene } from '../node/scene-file.ts';
export type { SnapshotCanvas, SnapshotOptions, Tolerance };

/** As `assert.fail` makes it. With any other operator, Jest adds a comparison of two values that it does not have. */
const failure = (message: string | undefined, stackStartFn: (...values: never[]) => unknown) =>
  new AssertionError({ message, operator: 'fail', stackStartFn });

async function draw(subject: Scene | Image, shared?: Renderer) {
  if ('data' in subject) return imageForSnapshot(subject);
  // Test runners already spread their files over the cores.
  const renderer = shared ?? (await createRenderer({ threads: 1 }));
  try {
    return await renderForSnapshot(renderer, subject);
  } finally {
    if (!shared) renderer.dispose();
  }
}

const isCanvas = (subject: object): subject is SnapshotCanvas => 'toImage' in subject;

/** What drew the worst pixel or, in an empty picture, the middle one. */
async function blame(
  canvas: SnapshotCanvas,
  { image, blank }: Picture,
  { worst }: Verdict,
): Promise<string[]> {
  const place = blank ? { x: image.width >> 1, y: image.height >> 1 } : worst;
  if (!place) return [];
  try {
    const pixel = await canvas.inspect(place.x, place.y, { traces: false });
    return [pixel.summary(), `For its trace, print (await canvas.inspect(${place.x}, ${place.y})).text().`];
  } catch (error) {
    // The snapshot's failure matters more.
    return [`Pixel ${place.x},${place.y} could not be inspected: ${(error as Error).message}`];
  }
}

/**
 * Asserts that a scene's picture, a canvas of `shadescope/webgl` or an image matches a PNG file. A missing snapshot and an empty picture
 * both fail. `update` defaults to whether SHADESCOPE_UPDATE=1 is in the environment. A scene with a loaded
 * model needs the `renderer` that loaded it.
 */
export async function assertSnapshot(
  subject: Scene | SnapshotCanvas | Image,
  snapshot: string | URL,
  options: SnapshotOptions & { renderer?: Renderer } = {},
): Promise<void> {
  const path = typeof snapshot === 'string' ? snapshot : fileURLToPath(snapshot);
  const { update = process.env.SHADESCOPE_UPDATE === '1' } = options;
  const guard = new FileGuard();
  if (!isCanvas(subject) && !('data' in subject)) protectFiles(guard, [checkScene(subject)], update);
  const claimed = claimSnapshot(guard, path, update);
  // A canvas is read and inspected with no await between, in which it might be drawn into.
  const picture = isCanvas(subject)
    ? imageForSnapshot(subject.toImage())
    : await draw(subject, options.renderer);
  const verdict = checkSnapshot(guard, picture, claimed, options);
  const { status, reason, outdated, pictures = [], notes = [] } = verdict;
  if (status !== 'failed') return;
  const files = pictures.filter((file) => file.path).map((file) => `${file.kind}: ${file.path}`);
  const lines = [
    reason,
    ...(isCanvas(subject) ? await blame(subject, picture, verdict) : []),
    ...files,
    ...notes,
  ];
  if (outdated) lines.push('If the new picture is right, run again with SHADESCOPE_UPDATE=1.');
  throw failure(printable(lines.join('\n')), assertSnapshot);
}

/** Asserts that two images match, exactly unless a tolerance is given. */
export function assertImagesMatch(actual: Image, expected: Image, options: Tolerance = {}): void {
  const mismatch = findMismatch(actual, expected, options);
  if (mismatch) throw failure(mismatch.reason, assertImagesMatch);
}
