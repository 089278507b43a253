/** Shaders and programs. One that is deleted lives on, and answers queries, while it is attached or in use. */
import { Status } from '../../lib/layout.ts';
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import type { Fault } from '../core.ts';
import { fail } from '../errors.ts';
import { Resource, WebGLProgram, WebGLShader } from '../objects.ts';
import type { Linked } from './linked.ts';

export class Shader extends Resource {
  source = '';
  log = '';
  /** The address of its ss_compiled, or 0 unless its last compileShader succeeded. */
  compiled = 0;

  constructor(
    c: Context,
    readonly type: number,
  ) {
    super(c, WebGLShader);
  }

  setCompiled(compiled: number): void {
    this.giveBack(this.compiled);
    this.compiled = compiled && this.keep(compiled, this.owner.core.c.ss_compiled_release);
  }

  protected override free(): void {
    this.setCompiled(0);
    this.source = '';
  }
}

export class Program extends Resource {
  /** By type, in the order that they were attached. */
  readonly shaders = new Map<number, Shader>();
  /** What bindAttribLocation has asked of the next link. */
  readonly bindings = new Map<string, number>();
  /** What transformFeedbackVaryings has asked of it. */
  captures = { names: [] as string[], areSeparate: false };
  log = '';
  isValidated = false;
  /** Null unless its last linkProgram succeeded. */
  linked: Linked | null = null;

  constructor(c: Context) {
    super(c, WebGLProgram);
  }

  setLinked(linked: Linked | null): void {
    const { programs } = this.owner;
    this.giveBack(this.linked?.handle ?? 0);
    this.linked = linked;
    if (linked) programs.byLinked.set(this.keep(linked.handle, programs.releaseLinked), new WeakRef(this));
  }

  protected override free(): void {
    this.setLinked(null);
    for (const shader of this.shaders.values()) shader.release();
    this.shaders.clear();
  }
}

/** Fails for another context's, or for one that is gone. */
export function checkExists(c: Context, object: Shader | Program): void {
  c.checkOwner(object);
  if (object.isFreed) fail(GL.INVALID_VALUE, 'the object has been deleted');
}

/** Fails for a program that is not linked, too. */
export function linkedOf(c: Context, program: Program): Linked {
  checkExists(c, program);
  return program.linked ?? fail(GL.INVALID_OPERATION, 'the program is not linked');
}

class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** Compiles or links. Gives the address of the result, or why there is none. */
export function attempt(c: Context, run: () => number): number | Fault {
  try {
    return c.core.call(run, (fault) => new Refusal(fault));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.fault.status === Status.memory ? fail(GL.OUT_OF_MEMORY, error.message) : error.fault;
  }
}
