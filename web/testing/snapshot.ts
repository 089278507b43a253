/** Comparing a picture with the PNG kept for it: the part that `shadescope test` and the helper share. */
import { existsSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { compareImages, type Comparison, differenceImage } from '../lib/compare.ts';
import { ShadescopeError } from '../lib/errors.ts';
import { encodePng } from '../lib/png.ts';
import type { Image, Renderer, Scene } from '../lib/types.ts';
import { attempt, makeFolder, writeAtomically } from '../node/files.ts';
import { readPng } from '../node/read-png.ts';
import { withModelLoaded } from '../node/scene-file.ts';

export interface Tolerance {
  /** How far a channel may differ, from 0 to 255. 0 unless given. */
  tolerance?: number;
  /** How many pixels may differ by more than that. 0 unless given. */
  maxPixels?: number;
}

export interface SnapshotOptions extends Tolerance {
  /** Write the snapshot if it is missing or does not match. */
  update?: boolean;
}

export interface Picture {
  image: Image;
  /** Whether nothing can be seen in it. */
  empty: boolean;
}

export interface Verdict {
  status: 'passed' | 'written' | 'failed';
  /** Why it failed. */
  reason?: string;
  /** Whether updating the snapshot would make it pass. */
  outdated?: boolean;
  worst?: Comparison['worst'];
  /** The paths of the pictures that show the failure. */
  pictures?: { expected?: string; actual?: string; difference?: string };
}

export function describeDifference(
  { differing, pixels, max, mean, worst }: Comparison,
  tolerance = 0,
): string {
  if (!worst) return `All ${pixels} pixels are identical.`;
  const by = tolerance > 0 ? ` by more than ${tolerance}` : '';
  return (
    `${differing} of ${pixels} pixels differ${by}. The largest difference is ${max}, at ${worst.x},${worst.y}: ` +
    `(${worst.a.join(', ')}) against (${worst.b.join(', ')}). The mean is ${Number(mean.toPrecision(3))}.`
  );
}

export function findSizeMismatch(...images: [Image, Image]): string | undefined {
  const [a, b] = images.map(({ width, height }) => `${width}x${height}`);
  return a === b ? undefined : `The sizes differ: ${a} against ${b}.`;
}

/** How the pictures differ, or nothing if they match. */
export function findMismatch(
  actual: Image,
  expected: Image,
  { tolerance, maxPixels = 0 }: Tolerance,
): Pick<Verdict, 'reason' | 'worst'> | undefined {
  const reason = findSizeMismatch(actual, expected);
  if (reason) return { reason };
  const comparison = compareImages(actual, expected, { tolerance });
  if (comparison.differing <= maxPixels) return undefined;
  return { reason: describeDifference(comparison, tolerance), worst: comparison.worst };
}

/** Whether every pixel is within `slack` of one colour. */
const isAll = ({ data }: Image, color: ArrayLike<number>, slack: number) =>
  data.every((byte, i) => Math.abs(byte - color[i % 4]) <= slack);

/** Without its scene, a picture of one colour cannot be told from one in which nothing was drawn. */
export const isOneColor = (image: Image): boolean => isAll(image, image.data, 0);

export function renderForSnapshot(renderer: Renderer, scene: Scene): Promise<Picture> {
  return withModelLoaded(renderer, scene, async (loaded) => {
    const image = await renderer.render(loaded);
    const background = (await renderer.resolve(loaded)).background.map((channel) => channel * 255);
    return { image, empty: isAll(image, background, 1) };
  });
}

function readSnapshot(path: string): Image | string {
  if (!existsSync(path)) return `The snapshot ${path} is missing.`;
  try {
    return readPng(path);
  } catch (error) {
    if (error instanceof ShadescopeError) return error.message;
    throw error;
  }
}

/** A failure leaves NAME.actual.png and NAME.diff.png beside NAME.png, until the next check. */
export function checkSnapshot({ image, empty }: Picture, path: string, options: SnapshotOptions): Verdict {
  if (/\.(actual|diff)\.png$/i.test(path)) {
    throw new ShadescopeError(
      `${path} cannot be a snapshot: such names are kept for the pictures of a failure.`,
    );
  }
  const [actual, difference] = ['actual', 'diff'].map((kind) => `${path.replace(/\.png$/i, '')}.${kind}.png`);
  for (const stale of [actual, difference]) attempt(`remove ${stale}`, () => rmSync(stale, { force: true }));
  const save = (to: string, picture: Image) => {
    makeFolder(dirname(to));
    writeAtomically(to, encodePng(picture));
    return to;
  };

  if (empty) {
    const reason = 'The picture is empty: it shows only the background.';
    return { status: 'failed', reason, pictures: { actual: save(actual, image) } };
  }
  const expected = readSnapshot(path);
  const mismatch =
    typeof expected === 'string' ? { reason: expected } : findMismatch(image, expected, options);
  if (!mismatch) return { status: 'passed' };
  if (options.update) {
    save(path, image);
    return { status: 'written' };
  }

  const pictures: Verdict['pictures'] = { actual: save(actual, image) };
  if (typeof expected !== 'string') {
    pictures.expected = path;
    if ('worst' in mismatch)
      pictures.difference = save(difference, differenceImage(image, expected, options));
  }
  return { status: 'failed', ...mismatch, outdated: true, pictures };
}
