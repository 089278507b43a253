/** A page's globals. Each page has a realm of its own, and reaches no file outside the suite's folder. */
import { readFileSync } from 'node:fs';
import { performance } from 'node:perf_hooks';
import { fileURLToPath } from 'node:url';
import { constants, createContext } from 'node:vm';
import type { Lack } from './outcome.ts';

export type Globals = Record<string, unknown>;

/** The context makes its results in our realm, and pages test them with `instanceof`. */
const SHARED = `ArrayBuffer SharedArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array
  Uint16Array Int32Array Uint32Array Float32Array Float64Array TypeError RangeError WebAssembly URL
  URLSearchParams Event EventTarget DOMException TextDecoder TextEncoder atob btoa queueMicrotask ImageData`;

const LACKING =
  'Worker OffscreenCanvas createImageBitmap ImageBitmap ImageDecoder VideoFrame Blob fetch getComputedStyle';

export interface Place {
  /** The suite's folder, ending in a slash. */
  suite: URL;
  page: URL;
}

export function readText({ suite, page }: Place, address: string): string {
  const url = new URL(address, page);
  if (!url.href.startsWith(suite.href)) throw new Error(`${address} is outside the suite`);
  return readFileSync(fileURLToPath(url), 'utf8');
}

function requestClass(place: Place, later: (work: () => void) => unknown) {
  return class {
    readyState = 0;
    status = 0;
    responseText = '';
    onreadystatechange?: () => void;
    onload?: () => void;
    #address = '';
    #waits = true;
    overrideMimeType(): void {}
    open(_method: string, address: string, waits = true): void {
      [this.#address, this.#waits] = [address, waits];
    }
    send(): void {
      Object.assign(this, { responseText: readText(place, this.#address), readyState: 4, status: 200 });
      if (!this.#waits) return;
      later(() => {
        this.onreadystatechange?.();
        this.onload?.();
      });
    }
  };
}

export interface Life {
  lack: Lack;
  /** Ends an animation frame. */
  frame: () => void;
  /** Once it is aborted, none of the page's timers fires. */
  signal: AbortSignal;
}

export function createWindow(place: Place, document: Document, { lack, frame, signal }: Life): Globals {
  const window: Globals = createContext(constants.DONT_CONTEXTIFY);
  const events = new EventTarget();
  const timer =
    (start: typeof setTimeout | typeof setInterval) =>
    (work: (...given: unknown[]) => void, delay?: number, ...given: unknown[]) => {
      const id = start(() => (signal.aborted ? clearTimeout(id) : work(...given)), delay);
      return Number(id);
    };
  const later = timer(setTimeout);
  const nothing = () => {};
  for (const name of SHARED.split(/\s+/)) window[name] = (globalThis as Globals)[name];
  for (const name of LACKING.split(' '))
    window[name] = function () {
      lack(name);
    };
  Object.assign(window, {
    window,
    self: window,
    parent: window,
    document,
    location: place.page,
    navigator: { userAgent: 'Shadescope/1', platform: '' },
    devicePixelRatio: 1,
    performance, // installGlobals stops the global one between frames
    screen: { width: 1920, height: 1080 },
    console: { log: nothing, info: nothing, warn: nothing, error: nothing, assert: nothing },
    HTMLElement: document.defaultView!.HTMLElement,
    HTMLCanvasElement: document.defaultView!.HTMLCanvasElement,
    HTMLImageElement: document.defaultView!.HTMLImageElement,
    HTMLVideoElement: document.defaultView!.HTMLVideoElement,
    Image: function () {
      return document.createElement('img');
    },
    XMLHttpRequest: requestClass(place, later),
    setTimeout: later,
    setInterval: timer(setInterval),
    clearTimeout,
    clearInterval,
    requestAnimationFrame: (work: (time: number) => void) =>
      later(() => {
        work(performance.now());
        // After the promises that it settles.
        later(frame);
      }),
    cancelAnimationFrame: clearTimeout,
    addEventListener: events.addEventListener.bind(events),
    removeEventListener: events.removeEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
    postMessage: (data: unknown) =>
      later(() => events.dispatchEvent(Object.assign(new Event('message'), { data, source: window }))),
  });
  return window;
}
