// What stands between a program and an entry point: arguments, errors, a lost context and the result.
import type { Context } from './context.ts';
import { nameOf, NotImplemented, WrongCall } from './errors.ts';
import { type Conversion, WrongType } from './idl.ts';
import { Opaque } from './objects.ts';
import type { Signature } from './signatures.ts';

export type EntryPoint = (c: Context, ...args: never[]) => unknown;

/** The calls that a lost context still carries out. What they create is lost from the start. */
const WORKS_WHILE_LOST = /^(getError|isContextLost|create.*|loseContext|restoreContext)$/;
const DRAWS = /^draw(Arrays|Elements|RangeElements)/;

const requiredBy = (form: Conversion[]) => form.filter((convert) => !convert.isOptional).length;

/** For each number of arguments up to the greatest, its overload, if it has one. */
function formsByCount(forms: Conversion[][]): (Conversion[] | undefined)[] {
  const most = Math.max(...forms.map((form) => form.length));
  return Array.from({ length: most + 1 }, (_, count) =>
    forms.find((form) => requiredBy(form) <= count && count <= form.length),
  );
}

function faceOf(result: unknown): unknown {
  if (result instanceof Opaque) return result.face;
  return Array.isArray(result) ? result.map(faceOf) : result;
}

/** The method that programs call. `contextOf` finds the state behind its `this`. */
export function wrap(
  name: string,
  { forms, failed, lost }: Signature,
  entryPoint: EntryPoint | undefined,
  contextOf: (self: unknown) => Context,
): (...args: unknown[]) => unknown {
  const byCount = formsByCount(forms);
  const worksWhileLost = WORKS_WHILE_LOST.test(name);

  function convert(args: unknown[]): void {
    const form = byCount[Math.min(args.length, byCount.length - 1)];
    if (!form) throw new TypeError(`${name}: no form of it takes ${args.length} arguments`);
    if (args.length > form.length) args.length = form.length;
    let at = 0;
    try {
      for (; at < form.length; at++) args[at] = form[at](args[at]);
    } catch (error) {
      if (!(error instanceof WrongType)) throw error;
      throw new TypeError(`${name}: argument ${at + 1} is not of type ${error.message}`);
    }
  }

  function method(this: unknown, ...args: unknown[]): unknown {
    const c = contextOf(this);
    convert(args);
    if (c.isLost && !worksWhileLost) return lost;
    try {
      if (!entryPoint) throw new NotImplemented();
      const result = entryPoint(c, ...(args as never[]));
      return result === undefined ? undefined : faceOf(result);
    } catch (error) {
      if (error instanceof NotImplemented) {
        const what = error.message ? `${name}: ${error.message}` : name;
        throw new Error(`${what} is not implemented by shadescope/webgl`);
      }
      if (error instanceof WrongType)
        throw new TypeError(`${name}: an argument is not of type ${error.message}`);
      if (!(error instanceof WrongCall)) throw error;
      c.errors.raise(error.code, name, error.message);
      if (DRAWS.test(name)) c.journal.note(`failed with ${nameOf(error.code)}: ${error.message}`);
      return failed;
    }
  }

  return Object.defineProperties(method, {
    name: { value: name },
    length: { value: Math.min(...forms.map(requiredBy)) },
  });
}
