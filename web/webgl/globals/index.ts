/** The one place that changes globals, for code that was written for a page. */
import { existsSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { quote } from '../../lib/text.ts';
import { PAGE_NOTES, pageHost } from '../../node/page-notes.ts';
import { loadCore } from '../core.ts';
import * as interfaces from '../interfaces.ts';
import { pathOf } from '../loaders/image.ts';
import { installCanvases, type Canvas2d } from './canvases.ts';
import { Changes } from './changes.ts';
import { installDocument } from './document.ts';
import { installFiles } from './files.ts';
import { installFrames } from './frames.ts';
import { installImages } from './images.ts';
import { Loads } from './loads.ts';

export interface GlobalsOptions {
  /** The folder that relative addresses start from, and those that begin with "/". The current one unless given. */
  root?: string | URL;
  /** Other folders whose files may be fetched. No file outside these and `root` is read. */
  folders?: readonly (string | URL)[];
  /** Makes the canvas behind each element that is asked for a 2D context: `createCanvas` of `@napi-rs/canvas`, say. */
  canvas2d?: (width: number, height: number) => Canvas2d;
  /** With `false`, animation frames run only when `frame` is called. */
  animate?: boolean;
  /** As for `createCanvas`. */
  threads?: number | 'auto';
}

export interface Globals {
  /** Resolves when no file or picture is on its way. */
  idle(): Promise<void>;
  /** Runs the callbacks of `requestAnimationFrame`. `time` is in ms: 1/60 s after the last frame unless given. */
  frame(time?: number): void;
  /** Puts every global back as it was, drops the frames that are waiting, and detaches the page's canvases. */
  uninstall(): void;
}

let isInstalled = false;

/**
 * Lets a page's code run unchanged: it adds canvases and pictures that work, `fetch` for files, animation frames and
 * WebGL's classes. A `document` that exists, such as jsdom's, is kept.
 */
export async function installGlobals(options: GlobalsOptions = {}): Promise<Globals> {
  const { root = '.', folders = [], canvas2d, animate = true, threads, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown)
    throw new TypeError(
      `installGlobals: there is no option ${quote(unknown)}. They are root, folders, canvas2d, animate and threads`,
    );
  const readable = [root, folders].flat().map((folder) => resolve(pathOf(folder)));
  const missing = readable.find((folder) => !existsSync(folder));
  if (missing) throw new Error(`installGlobals: there is no folder ${missing}`);
  const base = pathToFileURL(join(readable[0], sep));
  await loadCore(threads);
  if (isInstalled) throw new Error('installGlobals: they are installed already; call uninstall() first');
  const [changes, loads] = [new Changes(), new Loads()];
  isInstalled = true;
  changes.onUndo(() => (isInstalled = false));
  try {
    installDocument(changes, base);
    installFiles(changes, loads, base, readable);
    installImages(changes, loads);
    installCanvases(changes, canvas2d);
    changes.set(globalThis, { ...interfaces });
    const { frame, awaitsFirst } = installFrames(changes, animate);
    pageHost[PAGE_NOTES] = () => [
      ...(loads.isBusy ? ['Files were still loading: await page.idle(), and then draw.'] : []),
      ...(awaitsFirst() ? ['The page was waiting for its first animation frame: call page.frame().'] : []),
    ];
    changes.onUndo(() => delete pageHost[PAGE_NOTES]);
    return { idle: () => loads.idle(), frame, uninstall: () => changes.undo() };
  } catch (error) {
    changes.undo();
    throw error;
  }
}
