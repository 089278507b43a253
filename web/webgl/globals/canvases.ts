/** `<canvas>` elements, each backed by one of our canvases from when it is first asked for WebGL2. */
import { Canvas } from '../canvas.ts';
import type { Changes } from './changes.ts';

const METHODS = ['getContext', 'toImage', 'toBuffer', 'toDataURL', 'inspect', 'follow', 'dispose'] as const;
const SIDES = ['width', 'height'] as const;

/** With properties of the element's own, so that it still works when the globals are taken back. */
function back(element: HTMLCanvasElement): Canvas {
  const canvas = new Canvas(element.width, element.height, element);
  const define = (name: string, member: PropertyDescriptor) =>
    Object.defineProperty(element, name, { ...member, configurable: true });
  for (const name of METHODS) define(name, { value: canvas[name].bind(canvas), writable: true });
  define('drawCount', { get: () => canvas.drawCount });
  for (const side of SIDES)
    define(side, { get: () => canvas[side], set: (size: number) => (canvas[side] = size) });
  const setAttribute = element.setAttribute.bind(element);
  define('setAttribute', {
    writable: true,
    value(name: string, value: string) {
      setAttribute(name, value);
      if (name === 'width' || name === 'height') canvas.setAttribute(name, value);
    },
  });
  return canvas;
}

/** Nothing lays the page out, so a canvas has the size that its style gives in pixels, or else its own. */
const shownSize = (element: HTMLCanvasElement, side: (typeof SIDES)[number]) =>
  Math.round(Number(/^(.+)px$/.exec(element.style[side])?.[1] ?? element[side]));

export function installCanvases(changes: Changes): void {
  const { prototype } = HTMLCanvasElement;
  const earlier = Reflect.get(prototype, 'getContext') as ((...args: unknown[]) => unknown) | undefined;
  changes.set(prototype, {
    getContext(kind: string, attributes?: WebGLContextAttributes) {
      if (kind === 'webgl2') return back(this).getContext(kind, attributes);
      if (earlier) return earlier.call(this, kind, attributes);
      console.warn(`getContext('${kind}') gives null: shadescope/webgl has only 'webgl2'.`);
      return null;
    },
    get clientWidth() {
      return shownSize(this, 'width');
    },
    get clientHeight() {
      return shownSize(this, 'height');
    },
  });
}
