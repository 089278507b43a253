/** `<canvas>` elements, each backed by a canvas, ours or another library's, from when it is first asked for a context. */
import { Canvas } from '../canvas.ts';
import type { Changes } from './changes.ts';

const METHODS = [
  'getContext',
  'toImage',
  'toBuffer',
  'toDataURL',
  'toBlob',
  'inspect',
  'follow',
  'dispose',
] as const;
const SIDES = ['width', 'height'] as const;

/** What is used of another library's canvas. */
export interface Canvas2d {
  width: number;
  height: number;
  getContext(kind: '2d'): unknown;
}

const define = (element: HTMLCanvasElement, name: string, member: PropertyDescriptor) =>
  Object.defineProperty(element, name, { ...member, configurable: true });

/** With properties of the element's own, so that it still works when the globals are taken back. */
function back(element: HTMLCanvasElement, canvas: Canvas | Canvas2d, methods: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(methods)) define(element, name, { value, writable: true });
  for (const side of SIDES)
    define(element, side, { get: () => canvas[side], set: (size: number) => (canvas[side] = size) });
}

function withWebgl(element: HTMLCanvasElement): void {
  const canvas = new Canvas(element.width, element.height, element);
  const setAttribute = element.setAttribute.bind(element);
  back(element, canvas, {
    ...Object.fromEntries(METHODS.map((name) => [name, canvas[name].bind(canvas)])),
    setAttribute(name: string, value: string) {
      setAttribute(name, value);
      if (name === 'width' || name === 'height') canvas.setAttribute(name, value);
    },
  });
  define(element, 'drawCount', { get: () => canvas.drawCount });
}

function with2d(element: HTMLCanvasElement, canvas: Canvas2d): void {
  back(element, canvas, { getContext: (kind: string) => (kind === '2d' ? canvas.getContext(kind) : null) });
}

function lacking(kind: string): null {
  const advice = kind === '2d' ? " For a 2D context, see installGlobals's option `canvas2d`." : '';
  console.warn(`getContext('${kind}') gives null: shadescope/webgl has only 'webgl2'.${advice}`);
  return null;
}

/** Nothing lays the page out, so a canvas has the size that its style gives, in pixels or of the window, or else its own. */
function shownSize(element: HTMLCanvasElement, side: (typeof SIDES)[number]): number {
  const [, amount = element[side], unit = 'px'] = /^([\d.]+)(px|%|vw|vh)$/.exec(element.style[side]) ?? [];
  const isAcross = unit === '%' ? side === 'width' : unit === 'vw';
  return Math.round(Number(amount) * (unit === 'px' ? 1 : (isAcross ? innerWidth : innerHeight) / 100));
}

export function installCanvases(
  changes: Changes,
  canvas2d?: (width: number, height: number) => Canvas2d,
): void {
  const { prototype } = HTMLCanvasElement;
  const earlier = Reflect.get(prototype, 'getContext') as ((...args: unknown[]) => unknown) | undefined;
  // jsdom's document outlasts the page, and the next page's test would find this one's picture in it.
  const earlierCanvases = new WeakSet(document.querySelectorAll('canvas'));
  const added: WeakRef<HTMLCanvasElement>[] = [];
  changes.onUndo(() => added.forEach((canvas) => canvas.deref()?.remove()));
  changes.set(prototype, {
    getContext(kind: string, attributes?: WebGLContextAttributes) {
      if (kind === 'webgl2') {
        withWebgl(this);
        if (!earlierCanvases.has(this)) added.push(new WeakRef(this));
      } else if (kind === '2d' && canvas2d) with2d(this, canvas2d(this.width, this.height));
      else return earlier?.call(this, kind, attributes) ?? lacking(kind);
      return this.getContext(kind, attributes);
    },
    get clientWidth() {
      return shownSize(this, 'width');
    },
    get clientHeight() {
      return shownSize(this, 'height');
    },
  });
}
