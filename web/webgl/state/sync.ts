// Sync objects. Every read runs the draws that it depends on, so a fence has nothing to wait for.
import { setImmediate } from 'node:timers';
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum } from '../errors.ts';
import { Resource, WebGLSync } from '../objects.ts';
import { MAX_CLIENT_WAIT_TIMEOUT } from './limits.ts';

class Sync extends Resource {
  isSignaled = false;

  constructor(c: Context) {
    super(c, WebGLSync);
    // WebGL forbids a signal before control returns to the event loop, so a program that spins on one would
    // hang in a browser.
    setImmediate(() => (this.isSignaled = true));
  }
}

export function fenceSync(c: Context, condition: number, flags: number): Sync {
  if (condition !== GL.SYNC_GPU_COMMANDS_COMPLETE) failEnum('condition', condition);
  if (flags) fail(GL.INVALID_VALUE, 'the flags are not 0');
  return new Sync(c);
}

export const isSync = (c: Context, sync: Sync | null): boolean => c.isLive(sync);

export function deleteSync(c: Context, sync: Sync | null): void {
  if (c.mayDelete(sync)) sync.delete();
}

export function clientWaitSync(c: Context, sync: Sync, flags: number, timeout: number): number {
  c.check(sync);
  if (flags & ~GL.SYNC_FLUSH_COMMANDS_BIT)
    fail(GL.INVALID_OPERATION, 'a flag is not SYNC_FLUSH_COMMANDS_BIT');
  if (timeout > MAX_CLIENT_WAIT_TIMEOUT)
    fail(GL.INVALID_OPERATION, 'the timeout is over MAX_CLIENT_WAIT_TIMEOUT_WEBGL');
  return sync.isSignaled ? GL.ALREADY_SIGNALED : GL.TIMEOUT_EXPIRED;
}

export function waitSync(c: Context, sync: Sync, flags: number, timeout: number): void {
  c.check(sync);
  if (flags) fail(GL.INVALID_VALUE, 'the flags are not 0');
  if (timeout !== GL.TIMEOUT_IGNORED) fail(GL.INVALID_VALUE, 'the timeout is not TIMEOUT_IGNORED');
}

export function getSyncParameter(c: Context, sync: Sync, name: number): number {
  c.check(sync);
  switch (name) {
    case GL.OBJECT_TYPE:
      return GL.SYNC_FENCE;
    case GL.SYNC_STATUS:
      return sync.isSignaled ? GL.SIGNALED : GL.UNSIGNALED;
    case GL.SYNC_CONDITION:
      return GL.SYNC_GPU_COMMANDS_COMPLETE;
    case GL.SYNC_FLAGS:
      return 0;
    default:
      failEnum('parameter', name);
  }
}
