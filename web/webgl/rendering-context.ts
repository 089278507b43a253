// The object that `canvas.getContext('webgl2')` gives. As in a browser, all of its members are enumerable
// properties of its prototype, which is where wrappers and debugging tools look for them.
import { ENTRY_POINTS } from './calls.ts';
import { GL } from './constants.ts';
import type { Context } from './context.ts';
import { SIGNATURES } from './signatures.ts';
import { wrap } from './wrapper.ts';

const states = new WeakMap<object, Context>();

/** The state behind a context. */
export function contextOf(gl: unknown): Context {
  const c = states.get(gl as object);
  if (!c) throw new TypeError('Illegal invocation');
  return c;
}

function setColorSpace(attribute: string, space: unknown): void {
  // Web IDL ignores a value that is not of the attribute's enumeration.
  if (space === 'display-p3')
    throw new Error(`${attribute}: display-p3 is not implemented by shadescope/webgl`);
}

class Members {
  constructor() {
    throw new TypeError('Illegal constructor');
  }

  get canvas() {
    return contextOf(this).canvas;
  }

  get drawingBufferWidth() {
    const c = contextOf(this);
    return c.isLost ? 0 : c.drawingBuffer.width;
  }

  get drawingBufferHeight() {
    const c = contextOf(this);
    return c.isLost ? 0 : c.drawingBuffer.height;
  }

  get drawingBufferFormat() {
    return contextOf(this).attributes.alpha ? GL.RGBA8 : GL.RGB8;
  }

  get drawingBufferColorSpace() {
    return 'srgb';
  }

  set drawingBufferColorSpace(space) {
    setColorSpace('drawingBufferColorSpace', space);
  }

  get unpackColorSpace() {
    return 'srgb';
  }

  set unpackColorSpace(space) {
    setColorSpace('unpackColorSpace', space);
  }
}

const NAME = 'WebGL2RenderingContext';
const { prototype } = Members;

for (const name of Object.getOwnPropertyNames(prototype)) {
  if (name !== 'constructor') Object.defineProperty(prototype, name, { enumerable: true });
}
for (const [name, value] of Object.entries(GL)) {
  for (const holder of [Members, prototype]) Object.defineProperty(holder, name, { value, enumerable: true });
}
for (const [name, signature] of SIGNATURES) {
  Object.assign(prototype, { [name]: wrap(name, signature, ENTRY_POINTS[name], contextOf) });
}
Object.defineProperty(prototype, Symbol.toStringTag, { value: NAME, configurable: true });
// Libraries tell the two versions of WebGL apart by this name, which must outlast a minifier.
Object.defineProperty(Members, 'name', { value: NAME });

export const WebGL2RenderingContext = Members as unknown as typeof globalThis.WebGL2RenderingContext;

/** The public face of a context's state. */
export function createRenderingContext(c: Context): WebGL2RenderingContext {
  const gl = Object.create(prototype) as WebGL2RenderingContext;
  states.set(gl, c);
  return gl;
}
