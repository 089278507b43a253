// WEBGL_lose_context, which is the only way that a context is lost before its canvas is disposed of.
import { setImmediate } from 'node:timers';
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail } from '../errors.ts';

export class WebGLContextEvent extends Event {
  readonly statusMessage: string;

  constructor(type: string, init: WebGLContextEventInit = {}) {
    super(type, init);
    this.statusMessage = init.statusMessage ?? '';
  }
}

/** The lost contexts whose listeners have called preventDefault. */
const restorable = new WeakSet<Context>();

/** Gives whether a listener called preventDefault. */
const fire = (c: Context, type: string): boolean =>
  !c.canvas.dispatchEvent(new WebGLContextEvent(type, { cancelable: true }));

export const isContextLost = (c: Context): boolean => c.isLost;

export function loseContext(c: Context): void {
  if (c.isLost) fail(GL.INVALID_OPERATION, 'the context is already lost');
  c.lose();
  for (const name of c.extensions.keys()) if (name !== 'WEBGL_lose_context') c.extensions.delete(name);
  setImmediate(() => {
    if (c.handle && fire(c, 'webglcontextlost')) restorable.add(c);
  });
}

export function restoreContext(c: Context): void {
  if (!restorable.has(c)) {
    fail(GL.INVALID_OPERATION, 'the context is not lost, or no listener to its loss called preventDefault');
  }
  setImmediate(() => {
    if (!restorable.delete(c) || !c.handle) return;
    c.errors.raiseOnly();
    c.drawingBuffer.reset();
    c.start();
    fire(c, 'webglcontextrestored');
  });
}
