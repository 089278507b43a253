// How a call ends early: with an error of the specification's, or because we lack what it asks for.
import { GL } from './constants.ts';

/** The wrapper of each call turns it into what `getError` gives. */
export class WrongCall extends Error {
  declare readonly code: number;
}

/** Ends the call with one of the specification's errors. Nothing may have been changed yet. */
export function fail(code: number, why = ''): never {
  // Error's constructor would record the stack, which takes many times as long as the rest of the call.
  throw Object.assign(Object.create(WrongCall.prototype) as WrongCall, { code, message: why });
}

/** OUT_OF_MEMORY in a call of the context. A canvas has no `getError`, so its methods throw this. */
export class OutOfMemory extends WrongCall {
  override readonly code = GL.OUT_OF_MEMORY;
}

/** The wrapper of each call puts the call's name in front. */
export class NotImplemented extends Error {}

/** Ends a right call that we cannot carry out. `what` is the argument or the state, as a noun. */
export function unsupported(what: string): never {
  throw new NotImplemented(what);
}

/** A canvas has no picture while its context is lost. */
export class PictureLost extends Error {}

/** The small numbers have many meanings. Of two names for a larger one, the first is the more general. */
const NAMES = new Map<number, string>(
  Object.entries(GL)
    .filter(([, code]) => code > 0xff)
    .map(([name, code]) => [code, name] as const)
    .reverse(),
);

/** An enum's name, for a message. */
export const nameOf = (code: number): string => NAMES.get(code) ?? `0x${code.toString(16)}`;

/** Fails with INVALID_ENUM, saying which argument it was. */
export function failEnum(argument: string, code: number): never {
  fail(GL.INVALID_ENUM, `invalid ${argument} ${nameOf(code)}`);
}

/** A program that errs in every frame would otherwise bury its own output. */
const MAX_WARNINGS = 8;

/** The errors that `getError` has yet to give: each at most once, the earliest first. */
export class ErrorFlags {
  private readonly raised = new Set<number>();
  private warnings = 0;
  private readonly said = new Set<string>();

  raise(code: number, call: string, why: string): void {
    this.raised.add(code);
    if (this.warnings >= MAX_WARNINGS) return;
    console.warn(`WebGL: ${nameOf(code)}: ${call}${why && `: ${why}`}`);
    if (++this.warnings === MAX_WARNINGS) {
      console.warn('WebGL: no more errors of this context will be shown. getError() still gives them.');
    }
  }

  /** For what is no error, but is likely a mistake. Only the first few are shown. */
  warnOnce(what: string): void {
    if (this.said.has(what) || this.said.size === MAX_WARNINGS) return;
    console.warn(`WebGL: ${what}`);
    this.said.add(what);
  }

  /** Forgets the others. */
  raiseOnly(code?: number): void {
    this.raised.clear();
    if (code !== undefined) this.raised.add(code);
  }

  take(): number {
    const [first = GL.NO_ERROR] = this.raised;
    this.raised.delete(first);
    return first;
  }
}
