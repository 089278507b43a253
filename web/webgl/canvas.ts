/** A canvas: as much of HTMLCanvasElement as WebGL libraries use, and the means to get its picture out. */
import { MessageChannel } from 'node:worker_threads';
import { inspect } from 'node:util';
import { Limit } from '../lib/layout.ts';
import { encodePng } from '../lib/png.ts';
import { quote } from '../lib/text.ts';
import type { Image, Texel, TextureRead } from '../lib/types.ts';
import { Context } from './context.ts';
import { loadCore, loadedCore } from './core.ts';
import { attributesFrom, DrawingBuffer } from './drawing-buffer.ts';
import { PictureLost } from './errors.ts';
import { followRead, inspectPixel } from './inspect/index.ts';
import type { CanvasInspectOptions, CanvasPixel, TraceOptions } from './inspect/types.ts';
import { createRenderingContext } from './rendering-context.ts';

/** HTML's, which also stand in for a size that is out of range. */
const DEFAULT_SIZE = { width: 300, height: 150 };
const PNG = 'image/png';

/** `Buffer`, without needing Node's types of a project that lacks them. */
type NodeBuffer = typeof globalThis extends { Buffer: { alloc(size: number): infer B } } ? B : Uint8Array;

type Side = keyof typeof DEFAULT_SIZE;

/** Frees the memory of a context that was never disposed of, once nothing can reach it. */
const abandoned = new FinalizationRegistry<number>((handle) => loadedCore().c.ss_context_destroy(handle));

function createContext(canvas: EventTarget, width: number, height: number, options: unknown): Context {
  const attributes = attributesFrom(options);
  const core = loadedCore();
  const handle = core.check(core.c.ss_context_create(core.renderer, core.error));
  try {
    core.c.ss_wasm_tell_of_work(handle);
    const drawingBuffer = new DrawingBuffer(core, handle, attributes);
    drawingBuffer.resize(width, height);
    const c = new Context(core, handle, canvas, attributes, drawingBuffer);
    abandoned.register(c, handle, c);
    return c;
  } catch (error) {
    core.c.ss_context_destroy(handle);
    throw error;
  }
}

const contexts = new WeakMap<Canvas, Context>();

/** The state behind a canvas's context, if it has one that has not been disposed of. */
export const contextOfCanvas = (canvas: Canvas): Context | undefined => contexts.get(canvas);

export class Canvas extends EventTarget {
  readonly tagName = 'CANVAS';
  /** Libraries write to it. Nothing reads it. */
  readonly style: Record<string, string> = {};
  readonly #size = { ...DEFAULT_SIZE };
  readonly #attributes = new Map<string, string>();
  readonly #element: EventTarget;
  #gl?: WebGL2RenderingContext;
  #isDisposed = false;

  /** Once `createCanvas` has been awaited. `element` is what `gl.canvas` gives, and gets the events. */
  constructor(width = DEFAULT_SIZE.width, height = DEFAULT_SIZE.height, element?: EventTarget) {
    super();
    this.#element = element ?? this;
    this.width = width;
    this.height = height;
  }

  /** Changing either side clears the picture. Unlike a 2D canvas, it keeps it if the size stays. */
  get width(): number {
    return this.#size.width;
  }

  set width(width: number) {
    this.#resize('width', width);
  }

  get height(): number {
    return this.#size.height;
  }

  set height(height: number) {
    this.#resize('height', height);
  }

  #resize(side: Side, value: number): void {
    const length = value >>> 0;
    const size = length < 2 ** 31 ? length : DEFAULT_SIZE[side];
    if (size === this.#size[side]) return;
    this.#size[side] = size;
    const c = contexts.get(this);
    c?.drawingBuffer.resize(this.width, this.height);
    c?.framebuffers.changed();
  }

  // There is no layout, so a CSS pixel is a pixel.

  get clientWidth(): number {
    return this.width;
  }

  get clientHeight(): number {
    return this.height;
  }

  getBoundingClientRect(): DOMRect {
    const { width, height } = this;
    const box = { x: 0, y: 0, left: 0, top: 0, right: width, bottom: height, width, height };
    return { ...box, toJSON: () => box };
  }

  // Where controls listen for the pointer and the keys.

  get ownerDocument(): Document {
    return globalThis.document ?? this;
  }

  getRootNode(): Node {
    return this.ownerDocument;
  }

  getAttribute(name: string): string | null {
    return name === 'width' || name === 'height' ? `${this[name]}` : (this.#attributes.get(name) ?? null);
  }

  setAttribute(name: string, value: string): void {
    if (name !== 'width' && name !== 'height') this.#attributes.set(name, `${value}`);
    else this[name] = /^\s*\+?\d/.test(value) ? parseInt(value, 10) : DEFAULT_SIZE[name];
  }

  /** Later calls give the same context. Any other type gives null, as does a browser that lacks it. */
  getContext(type: 'webgl2', attributes?: WebGLContextAttributes): WebGL2RenderingContext;
  getContext(type: string, attributes?: unknown): WebGL2RenderingContext | null;
  getContext(type: string, attributes?: unknown): WebGL2RenderingContext | null {
    if (`${type}` !== 'webgl2') return null;
    if (!this.#gl) {
      this.#refuseIfDisposed('getContext');
      const c = createContext(this.#element, this.width, this.height, attributes);
      contexts.set(this, c);
      this.#gl = createRenderingContext(c);
    }
    return this.#gl;
  }

  /** Draws what is pending, and gives a copy of the picture: RGBA, top row first, with straight alpha. */
  toImage(): Image {
    this.#refuseIfDisposed('toImage');
    const c = contexts.get(this);
    if (c?.isLost) throw new PictureLost('toImage: the context has been lost');
    if (c) return c.drawingBuffer.toImage();
    const [width, height] = [this.width, this.height].map((side) =>
      Math.min(Math.max(side, 1), Limit.imageSide),
    );
    return { width, height, data: new Uint8ClampedArray(4 * width * height) };
  }

  /** The picture as a PNG file. */
  toBuffer(type: 'image/png' = PNG): NodeBuffer {
    if (type !== PNG) throw new Error(`toBuffer: ${String(type)} is not implemented by shadescope/webgl`);
    const file = encodePng(this.toImage());
    return Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  }

  /** Always a PNG file, which is what HTML has a canvas give for any type that it lacks. */
  toDataURL(): string {
    return this.width && this.height ? `data:${PNG};base64,${this.toBuffer().toString('base64')}` : 'data:,';
  }

  /** The picture as it is now, as a PNG file. As in HTML, the callback comes later, with null for no pixels. */
  toBlob(callback: BlobCallback): void {
    const blob = this.width && this.height ? new Blob([encodePng(this.toImage())], { type: PNG }) : null;
    void nextTurn().then(() => callback(blob));
  }

  /** Every draw that touched a pixel, counted from the top left, with the trace of each. It changes nothing. */
  inspect(x: number, y: number, options: CanvasInspectOptions = {}): Promise<CanvasPixel> {
    return new Promise((resolve) => resolve(inspectPixel(this.#contextFor('inspect'), x, y, options)));
  }

  /** The same for the texel that a trace's read took most from, or another of its texels, as it was then. */
  follow(read: TextureRead, options: TraceOptions & { texel?: Texel } = {}): Promise<CanvasPixel> {
    return new Promise((resolve) => resolve(followRead(this.#contextFor('follow'), read, options)));
  }

  /** How many draws, clears and copies its context has made. It is the latest one's `number`. */
  get drawCount(): number {
    const c = contexts.get(this);
    return c ? c.core.c.ss_context_draw_count(c.handle) >>> 0 : 0;
  }

  #contextFor(call: string): Context {
    this.#refuseIfDisposed(call);
    const c = contexts.get(this);
    if (!c) throw new Error(`${call}: the canvas has no context, so nothing has been drawn`);
    if (c.isLost) throw new Error(`${call}: the context has been lost`);
    return c;
  }

  /** Frees all of its memory. The context is then lost, and sends no event. */
  dispose(): void {
    this.#isDisposed = true;
    const c = contexts.get(this);
    if (!c) return;
    contexts.delete(this);
    abandoned.unregister(c);
    c.lose();
    c.core.c.ss_context_destroy(c.handle);
    c.handle = 0;
  }

  #refuseIfDisposed(call: string): void {
    if (this.#isDisposed) throw new Error(`${call}: the canvas has been disposed of`);
  }
}

export interface CanvasOptions {
  /**
   * How many threads draw, the caller's included. All of a process's canvases share them, so the first canvas
   * decides. With "auto" they start as the work grows, up to one a core. The pixels never depend on it.
   */
  threads?: number | 'auto';
}

/**
 * Finalizers run, and WeakRefs let go, only between turns of the event loop, which a loop that awaits nothing but
 * `createCanvas` would never reach. A test's fake timers may hold back `setImmediate`, but not a message.
 */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(0);
  return new Promise((done) => port2.once('message', () => done(port2.close())));
}

/** Its type is also HTMLCanvasElement, since that is what libraries ask for. */
export async function createCanvas(
  width = DEFAULT_SIZE.width,
  height = DEFAULT_SIZE.height,
  { threads = 'auto', ...others }: CanvasOptions = {},
): Promise<Canvas & HTMLCanvasElement> {
  const [unknown] = Object.keys(others);
  if (unknown)
    throw new TypeError(
      `createCanvas: there is no option ${quote(unknown)}, only threads. Give a context's attributes to getContext('webgl2', attributes)`,
    );
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= Limit.imageSide)) {
    throw new RangeError(
      `createCanvas: the width and the height must be whole numbers from 1 to ${Limit.imageSide}, ` +
        `not ${[width, height].map((side) => inspect(side, { depth: 0 })).join(' and ')}`,
    );
  }
  const core = await loadCore(threads);
  await nextTurn();
  if (threads !== 'auto') await core.workers.ready();
  return new Canvas(width, height) as Canvas & HTMLCanvasElement;
}
