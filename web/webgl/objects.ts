// Each object has two sides. Programs get an empty WebGLBuffer, to which they often add properties of their
// own. The entry points get and return the state behind it: the wrapper of each call exchanges the two.
import type { Context } from './context.ts';
import type { Holdings, Ledger, Release } from './ledger.ts';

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

/**
 * An object that is created and deleted. It outlives its deletion while another object holds it. One that neither
 * the program nor a binding can reach is freed with the garbage, as in a browser.
 */
export abstract class Resource extends Opaque {
  deleted = false;
  private holds = 0;
  private readonly ledger: Ledger;
  private holdings?: Holdings;

  constructor(
    readonly owner: Context,
    interfaceClass: InterfaceClass,
  ) {
    super(interfaceClass);
    this.ledger = owner.ledger;
  }

  /** Made before the context was lost, or while it was. Its addresses are then no good. */
  get isLost(): boolean {
    return this.ledger.isClosed;
  }

  /** Deleted and held by nothing, or lost. */
  get isFreed(): boolean {
    return this.isLost || (this.deleted && this.holds === 0);
  }

  /** Takes charge of something in C's memory, until `giveBack` or its own end. */
  keep(address: number, release: Release): number {
    (this.holdings ??= this.ledger.open(this)).set(address, release);
    return address;
  }

  /** Takes 0. */
  giveBack(address: number): void {
    this.holdings?.get(address)?.(address);
    this.holdings?.delete(address);
  }

  hold(): this {
    this.holds++;
    return this;
  }

  release(): void {
    this.holds--;
    this.freeIfUnused();
  }

  delete(): void {
    this.deleted = true;
    this.freeIfUnused();
  }

  private freeIfUnused(): void {
    if (!this.isFreed) return;
    this.free?.();
    if (this.holdings) this.ledger.settle(this.holdings);
  }

  /** Releases the objects that it holds, once it is deleted and unused. Garbage need not, nor a lost object. */
  protected free?(): void;
}

/** For `slot = rebind(slot, next)`, where the slot holds its object. */
export function rebind<T extends Resource | null>(previous: Resource | null, next: T): T {
  next?.hold();
  previous?.release();
  return next;
}
