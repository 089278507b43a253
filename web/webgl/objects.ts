// Each object has two sides. Programs get an empty WebGLBuffer, to which they often add properties of their
// own. The entry points get and return the state behind it: the wrapper of each call exchanges the two.
import type { Context } from './context.ts';

const behind = new WeakMap<object, Opaque>();

/** What only the context may make. */
class Interface {
  constructor() {
    throw new TypeError('Illegal constructor');
  }

  get [Symbol.toStringTag](): string {
    return this.constructor.name;
  }
}

export class WebGLObject extends Interface {
  get label(): string {
    return behind.get(this)?.label ?? '';
  }

  set label(text: string) {
    const state = behind.get(this);
    if (state) state.label = `${text}`;
  }
}

export class WebGLBuffer extends WebGLObject {}
export class WebGLFramebuffer extends WebGLObject {}
export class WebGLProgram extends WebGLObject {}
export class WebGLQuery extends WebGLObject {}
export class WebGLRenderbuffer extends WebGLObject {}
export class WebGLSampler extends WebGLObject {}
export class WebGLShader extends WebGLObject {}
export class WebGLSync extends WebGLObject {}
export class WebGLTexture extends WebGLObject {}
export class WebGLTransformFeedback extends WebGLObject {}
export class WebGLVertexArrayObject extends WebGLObject {}
export class WebGLUniformLocation extends Interface {}
export class WebGLActiveInfo extends Interface {}
export class WebGLShaderPrecisionFormat extends Interface {}

export type InterfaceClass = typeof Interface;

/** An instance whose only properties are these, and read-only: a WebGLActiveInfo, for one. */
export function instanceOf<Fields extends object>(type: InterfaceClass, fields: Fields): Readonly<Fields> {
  const instance = Object.create(type.prototype) as Fields;
  for (const [name, value] of Object.entries(fields)) {
    Object.defineProperty(instance, name, { value, enumerable: true });
  }
  return instance;
}

/** The state behind an object that a program holds. A uniform's location is no more than this. */
export class Opaque {
  /** What the program holds. */
  readonly face: object;
  label = '';

  constructor(readonly interfaceClass: InterfaceClass) {
    this.face = Object.create(interfaceClass.prototype) as object;
    behind.set(this.face, this);
  }
}

export const stateBehind = (face: unknown): Opaque | undefined => behind.get(face as object);

/** An object that is created and deleted. It outlives its deletion while another object holds it. */
export abstract class Resource extends Opaque {
  deleted = false;
  /** Made before the context was lost, or while it was. */
  isLost = false;
  private holds = 0;

  constructor(
    readonly owner: Context,
    interfaceClass: InterfaceClass,
  ) {
    super(interfaceClass);
    owner.resources.add(this);
  }

  /** Deleted and held by nothing, or lost. */
  get isFreed(): boolean {
    return !this.owner.resources.has(this);
  }

  hold(): this {
    this.holds++;
    return this;
  }

  release(): void {
    if (--this.holds === 0 && this.deleted) this.freeOnce();
  }

  delete(): void {
    this.deleted = true;
    if (this.holds === 0) this.freeOnce();
  }

  lose(): void {
    this.isLost = true;
    this.freeOnce();
  }

  private freeOnce(): void {
    if (this.owner.resources.delete(this)) this.free();
  }

  /** Gives back its memory, and releases the objects that it holds. Called once. */
  protected abstract free(): void;
}

/** For `slot = rebind(slot, next)`, where the slot holds its object. */
export function rebind<T extends Resource | null>(previous: Resource | null, next: T): T {
  next?.hold();
  previous?.release();
  return next;
}
