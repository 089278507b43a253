/** The little of a DOM that the suite's harness needs: its text, its canvases, and somewhere to write its log. */
import { parseHTML } from 'linkedom';
import type { Canvas } from '../../web/webgl/index.ts';
import type { Lack } from './outcome.ts';

export interface Host {
  lack: Lack;
  makeCanvas(element: HTMLCanvasElement): Canvas;
}

const canvases = new WeakMap<object, Canvas>();
const hosts = new WeakMap<Document, Host>();

/** Our canvas, in place of the element that stands for it. */
export function pictureSource(value: unknown): unknown {
  const { localName, ownerDocument } = (value ?? {}) as Partial<Element>;
  if (!localName || !['canvas', 'img'].includes(localName)) return value;
  const { lack } = hosts.get(ownerDocument!)!;
  return canvases.get(value as object) ?? lack(localName === 'canvas' ? 'a 2D canvas' : `<${localName}>`);
}

/** The harness paints differences on a 2D canvas for its log. Any other use of one is part of the test. */
function logCanvas(lack: Lack): object {
  let isPainted = false;
  const blank = (width: number, height: number) => new ImageData(width, height);
  const calls = {
    createImageData: blank,
    getImageData: (_x: number, _y: number, width: number, height: number) =>
      isPainted ? lack('a 2D canvas') : blank(width, height),
    putImageData: () => void (isPainted = true),
  };
  return new Proxy(calls, { get: (_, name: keyof typeof calls) => calls[name] ?? lack('a 2D canvas') });
}

function furnishCanvas(element: Element, host: Host): void {
  const ours = () => canvases.get(element);
  const side = (name: 'width' | 'height', initial: number) => ({
    get: () => ours()?.[name] ?? Number.parseInt(element.getAttribute(name) ?? `${initial}`),
    set(value: number) {
      element.setAttribute(name, `${value >>> 0}`);
      if (ours()) ours()![name] = value;
    },
  });
  const events = new EventTarget();
  Object.defineProperties(element, { width: side('width', 300), height: side('height', 150) });
  Object.assign(element, {
    getContext(kind: string, attributes?: unknown) {
      if (kind === '2d' && !ours()) return logCanvas(host.lack);
      // The older pages know no other kind, and nearly all that they test holds for WebGL 2.
      if (/^(experimental-)?webgl$/.test(kind)) kind = 'webgl2';
      if (kind !== 'webgl2' && !ours()) host.lack(`a ${kind} context`);
      if (!ours()) canvases.set(element, host.makeCanvas(element as HTMLCanvasElement));
      return ours()!.getContext(kind, attributes);
    },
    toDataURL: () => ours()?.toDataURL() ?? 'data:,',
    addEventListener: events.addEventListener.bind(events),
    removeEventListener: events.removeEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
    captureStream: () => host.lack('<video>'),
    transferControlToOffscreen: () => host.lack('OffscreenCanvas'),
  });
}

/** The harness puts pictures in its log, and never waits for those. */
function furnishImage(element: Element, { lack }: Host): void {
  const refuse = () => lack('<img>');
  // Setting `onload` adds a listener too.
  Object.assign(element, { addEventListener: (type: string) => type === 'load' && refuse(), decode: refuse });
}

function furnish<Kind extends Element>(element: Kind, host: Host): Kind {
  if (element.localName === 'canvas') furnishCanvas(element, host);
  if (element.localName === 'img') furnishImage(element, host);
  if (['video', 'iframe'].includes(element.localName)) host.lack(`<${element.localName}>`);
  return element;
}

export function parsePage(html: string, host: Host): Document {
  // Some pages leave out these tags, as HTML allows, and the parser does not supply them.
  const whole = /<body/i.test(html)
    ? html
    : `<body>${html.replace(/<!doctype[^>]*>|<\/?html>/gi, '')}</body>`;
  const { document } = parseHTML(/<html/i.test(whole) ? whole : `<html>${whole}</html>`);
  hosts.set(document, host);
  for (const element of document.querySelectorAll('*')) furnish(element, host);
  const create = document.createElement.bind(document);
  return Object.assign(document, {
    createElement: (name: string) => furnish(create(name.toLowerCase()), host),
  });
}
