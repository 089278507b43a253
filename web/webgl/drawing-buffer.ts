/** The default framebuffer's images, and the context attributes that decide their form. */
import { Limit } from '../lib/layout.ts';
import type { Image } from '../lib/types.ts';
import type { Core } from './core.ts';
import { Precision, TexelFormat } from './layout.ts';

export type Attributes = Required<WebGLContextAttributes>;

const SWITCHES = {
  alpha: true,
  antialias: true,
  depth: true,
  desynchronized: false,
  failIfMajorPerformanceCaveat: false,
  premultipliedAlpha: true,
  preserveDrawingBuffer: false,
  stencil: false,
  xrCompatible: false,
};

const POWER_PREFERENCES = ['default', 'low-power', 'high-performance'];
const MISSING_ALPHA = 1 << 3;
/** A band of the picture that stays in the cache between C's copy and ours. */
const BAND_BYTES = 128 * 1024;

/** As Web IDL reads the dictionary. */
export function attributesFrom(options: unknown): Attributes {
  const given = (typeof options === 'object' ? (options ?? {}) : {}) as Record<string, unknown>;
  const { powerPreference = 'default' } = given as { powerPreference?: string };
  if (!POWER_PREFERENCES.includes(`${powerPreference}`)) {
    throw new TypeError(`getContext: powerPreference must be one of ${POWER_PREFERENCES.join(', ')}`);
  }
  const switches = Object.entries(SWITCHES).map(([name, usual]) => [
    name,
    given[name] === undefined ? usual : Boolean(given[name]),
  ]);
  return { ...Object.fromEntries(switches), powerPreference: `${powerPreference}` } as Attributes;
}

let framesShown = 0;

/** Ends an animation frame of `installGlobals`, at which a browser would composite its canvases. */
export const showFrame = (): void => void framesShown++;

/** It keeps its pixels until it is drawn into again, whatever `preserveDrawingBuffer` says. */
export class DrawingBuffer {
  width = 1;
  height = 1;
  readonly samples: number;
  /** The addresses of its ss_images, which the context frees. The second is 0 if it has neither. */
  readonly color: number;
  readonly depthStencil: number;
  /** How often it has started afresh. */
  resets = 0;
  private lastFrame = framesShown;

  constructor(
    private readonly core: Core,
    handle: number,
    private readonly attributes: Attributes,
  ) {
    const create = () => core.check(core.c.ss_image_create(handle));
    this.samples = attributes.antialias ? 4 : 1;
    this.color = create();
    this.depthStencil = attributes.depth || attributes.stencil ? create() : 0;
  }

  /** As in a browser, it has at least one pixel, and no more than it can hold, whatever the canvas's size. */
  resize(width: number, height: number): void {
    [this.width, this.height] = [width, height].map((side) => Math.min(Math.max(side, 1), Limit.imageSide));
    this.reset();
  }

  /** Gives it the values that it starts with. */
  reset(): void {
    const { core, width, height, samples } = this;
    this.resets++;
    const define = (image: number, format: number, missing: number) =>
      core.check(
        core.c.ss_image_define(image, 0, format, width, height, 1, samples, missing, Precision.full),
      );
    define(this.color, TexelFormat.rgba8, this.attributes.alpha ? 0 : MISSING_ALPHA);
    if (this.depthStencil) define(this.depthStencil, TexelFormat.depth, 0);
  }

  /** Before each write. Programs that never clear count on each frame's starting afresh (WebGL 1, §2.2). */
  startFrame(): void {
    if (this.lastFrame === framesShown) return;
    this.lastFrame = framesShown;
    if (!this.attributes.preserveDrawingBuffer) this.reset();
  }

  /** Top row first, with straight alpha. */
  toImage(): Image {
    const { core, width, height } = this;
    const rowBytes = 4 * width;
    const rows = Math.ceil(BAND_BYTES / rowBytes);
    const premultiplied = Number(this.attributes.alpha && this.attributes.premultipliedAlpha);
    const data = new Uint8ClampedArray(rowBytes * height);
    const bytes = new Uint8Array(data.buffer);
    core.withMemory(rows * rowBytes, (band) => {
      for (let top = 0; top < height; top += rows) {
        const count = Math.min(rows, height - top);
        core.check(core.c.ss_image_picture_rows(this.color, premultiplied, top, count, band));
        bytes.set(core.bytes(band, count * rowBytes), top * rowBytes);
      }
    });
    return { width, height, data };
  }
}
