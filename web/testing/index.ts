/** `shadescope/testing`: assertions that throw Node's `AssertionError`, and so work under any test runner. */
import { AssertionError } from 'node:assert';
import { fileURLToPath } from 'node:url';
import { createRenderer } from '../lib/renderer.ts';
import { checkScene } from '../lib/scene.ts';
import type { Image, Renderer, Scene } from '../lib/types.ts';
import { FileGuard } from '../node/file-guard.ts';
import { protectFiles } from '../node/model-references.ts';
import { PAGE_NOTES, pageHost } from '../node/page-notes.ts';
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

/** Nothing, bytes, a renderer of three.js, a context, or a canvas that has no WebGL2 context of ours. */
const isMistaken = (subject?: object) =>
  !subject ||
  ArrayBuffer.isView(subject) ||
  (!isCanvas(subject) && ('getContext' in subject || 'drawingBufferWidth' in subject));

const middleOf = ({ width, height }: Image) => [width >> 1, height >> 1];

/**
 * As with a scene, one colour is empty only if it is the background: it is not where a primitive is seen at each
 * corner and in the middle. Black always is, since that is what no light and a missing texture give.
 */
async function pictureOf(canvas: SnapshotCanvas): Promise<Picture> {
  const picture = imageForSnapshot(canvas.toImage());
  const { image } = picture;
  const [red, green, blue, alpha] = image.data;
  if (!picture.blank || !alpha || !(red || green || blue)) return picture;
  const [right, bottom] = [image.width - 1, image.height - 1];
  const corners = [0, right].flatMap((x) => [0, bottom].map((y) => [x, y]));
  const pixels = await Promise.all(
    [middleOf(image), ...corners].map(([x, y]) => canvas.inspect(x, y, { traces: false })),
  );
  return pixels.every(({ main }) => main?.fragment) ? { image } : picture;
}

/** What drew the worst pixel or, in an empty picture, the middle one. */
async function blame(
  canvas: SnapshotCanvas,
  { image, blank }: Picture,
  { worst }: Verdict,
): Promise<string[]> {
  const place = blank ? middleOf(image) : worst && [worst.x, worst.y];
  if (!place) return [];
  const [x, y] = place;
  try {
    const pixel = await canvas.inspect(x, y, { traces: false });
    return [pixel.summary(), `For its trace, print (await canvas.inspect(${x}, ${y})).text().`];
  } catch (error) {
    // The snapshot's failure matters more.
    return [`Pixel ${x},${y} could not be inspected: ${(error as Error).message}`];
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
  if (isMistaken(subject))
    throw new TypeError(
      'assertSnapshot takes a scene, an image, or a canvas on which shadescope/webgl has drawn. For a context, its pixels or its PNG, give gl.canvas.',
    );
  const path = typeof snapshot === 'string' ? snapshot : fileURLToPath(snapshot);
  const { update = process.env.SHADESCOPE_UPDATE === '1' } = options;
  const guard = new FileGuard();
  if (!isCanvas(subject) && !('data' in subject)) protectFiles(guard, [checkScene(subject)], update);
  const claimed = claimSnapshot(guard, path, update);
  const unfinished = isCanvas(subject) ? (pageHost[PAGE_NOTES]?.() ?? []) : [];
  // No timer or animation frame can run between the reading of a canvas and its inspection.
  const picture = await (isCanvas(subject) ? pictureOf(subject) : draw(subject, options.renderer));
  const verdict = checkSnapshot(guard, picture, claimed, options);
  const { status, reason, outdated, pictures = [], notes = [] } = verdict;
  if (status !== 'failed') return;
  const files = pictures.filter((file) => file.path).map((file) => `${file.kind}: ${file.path}`);
  const lines = [
    reason,
    ...unfinished,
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
