/** A process that runs each page that its parent names, and answers with the outcome. */
import { pathToFileURL } from 'node:url';
import { runInContext } from 'node:vm';
import { parsePage, pictureSource } from './elements.ts';
import type { Lack, Outcome } from './outcome.ts';
import { listsMembers, needsExtension } from './pages.ts';
import { createWindow, type Globals, type Place, readText } from './window.ts';

type Api = typeof import('../../web/webgl/index.ts');
type Call = (...given: unknown[]) => unknown;

/** Not written in the import, since its types are there only after a build. */
const PACKAGE = 'shadescope/webgl';
const MAX_REASONS = 8;
const IS_SCRIPT = /^$|^(text|application)\/javascript$/;

const api = (await import(PACKAGE)) as Api;
const suite = pathToFileURL(`${process.argv[2]}/`);
/** Its frames clear the canvases whose pictures are not preserved, as a browser's do. */
const globals = await api.installGlobals({ animate: false });
const frame = () => globals.frame();
const calls = api.WebGL2RenderingContext.prototype as unknown as Record<string, Call>;
const classes = Object.entries(api).filter(([name]) => name.startsWith('WebGL'));

/** The page in hand. */
let current: { crash(error: unknown): void; called(name: string, result: unknown): unknown };

for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(calls))) {
  if (typeof value !== 'function' || name === 'constructor') continue;
  const takesPictures = /^tex(Sub)?Image/.test(name);
  calls[name] = function (this: unknown, ...given: unknown[]) {
    const result = (value as Call).apply(this, takesPictures ? given.map(pictureSource) : given);
    return current.called(name, result);
  };
}

function runScripts(place: Place, document: Document, window: Globals): void {
  const run = (script: HTMLScriptElement) => {
    const language = script.getAttribute('language'); // HTML's older way to give the type
    if (!IS_SCRIPT.test(script.type || (language ? `text/${language.toLowerCase()}` : ''))) return;
    const text = script.src ? readText(place, script.src) : script.text;
    runInContext(text, window, { filename: script.src || place.page.pathname });
  };
  const later = window.setTimeout as typeof setTimeout;
  const append = document.body.appendChild.bind(document.body);
  document.body.appendChild = (node) => {
    if (node.nodeName === 'SCRIPT') later(() => run(node as Node as HTMLScriptElement));
    return append(node);
  };
  for (const element of document.querySelectorAll('[id]')) window[element.id] ??= element;
  for (const script of document.querySelectorAll('script')) run(script);
  later(() => {
    (window.dispatchEvent as Call)(new Event('load'));
    (window.onload as Call | undefined)?.();
    runInContext(document.body.getAttribute('onload') ?? '', window);
  });
}

function runPage(page: string, answer: (outcome: Outcome) => void): void {
  const place = { suite, page: new URL(`${page}?webglVersion=2&quiet=1`, suite) };
  const outcome: Outcome = { verdict: 'passed', reasons: [], checks: 0, failures: 0 };
  const stop = new AbortController();
  const canvases: { dispose(): void }[] = [];
  let hasCalled = false;
  /** The first that the page asks for. */
  let hasExtension: boolean | undefined;

  const report = (passed: boolean, message: string) => {
    if (stop.signal.aborted) return;
    outcome.checks++;
    if (!passed && outcome.failures++ < MAX_REASONS) outcome.reasons.push(message);
  };
  const end = (lacking?: string) => {
    if (stop.signal.aborted) return;
    stop.abort();
    if (outcome.failures > 0) outcome.verdict = 'failed';
    else if (lacking) Object.assign(outcome, { verdict: 'left out', reasons: [lacking] });
    setTimeout(() => {
      for (const canvas of canvases) canvas.dispose();
      answer(outcome);
    });
  };
  const lack: Lack = (what) => {
    end(what);
    throw new Error(`The page needs ${what}`);
  };
  // A page passes wherever it finds nothing to test, which says nothing of us.
  const finish = () => {
    if (needsExtension(page) && hasExtension === false) end('an extension that is not offered');
    else end(hasCalled || (listsMembers(page) && canvases.length > 0) ? undefined : 'no call of the context');
  };
  current = {
    called(name, result) {
      if (name === 'getExtension') hasExtension ??= result !== null;
      else hasCalled = true;
      // Pages add methods to their own realm's arrays.
      return Array.isArray(result) ? (window.Array as ArrayConstructor).from(result) : result;
    },
    crash(error) {
      report(
        false,
        String((error as Error | undefined)?.stack ?? error)
          .split('\n', 7)
          .join('\n'),
      );
      end();
    },
  };

  const makeCanvas = (element: HTMLCanvasElement) => {
    const canvas = new api.Canvas(element.width, element.height, element);
    canvases.push(canvas);
    return canvas;
  };
  const document = parsePage(readText(place, ''), { lack, makeCanvas });
  const window: Globals = Object.assign(
    createWindow(place, document, { lack, frame, signal: stop.signal }),
    Object.fromEntries(classes),
    {
      // The harness looks up the names of constants in it.
      WebGLRenderingContext: class extends api.WebGL2RenderingContext {},
      webglTestHarness: {
        reportResults: (_path: string, passed: boolean, message: string, isSkipped?: boolean) =>
          report(passed || !!isSkipped, message),
        notifyFinished: finish,
      },
    },
  );
  // These try it as well as our canvas, where there is one.
  if (page.includes('/webgl_canvas/')) delete window.OffscreenCanvas;
  runScripts(place, document, window);
  // Without its extension, this one never says that it has finished.
  if (page.endsWith('/oes-draw-buffers-indexed.html') && hasExtension === false) finish();
}

console.warn = () => {};
process.on('uncaughtException', (error) => current.crash(error));
// Node delivers an early message a second time if its listener throws, and pages throw.
process.on('message', (page: string) => setImmediate(runPage, page, (outcome) => process.send!(outcome)));
process.on('disconnect', () => process.exit());
