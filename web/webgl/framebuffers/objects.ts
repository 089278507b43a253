// Framebuffers and renderbuffers themselves.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { AttachmentNumber } from '../layout.ts';
import { Resource, WebGLFramebuffer, WebGLRenderbuffer } from '../objects.ts';
import type { Format } from '../textures/formats.ts';
import type { Texture } from '../textures/texture.ts';

/** Attachment points are numbered as in C, with the colours first. */
export const { depth: DEPTH, stencil: STENCIL, count: POINT_COUNT } = AttachmentNumber;
export const MAX_COLORS = DEPTH;

/** The rasterizer takes one sample a pixel, or this many. */
export const MAX_SAMPLES = 4;

export class Renderbuffer extends Resource {
  wasBound = false;
  /** The address of its ss_image, or 0 before it has storage. */
  image = 0;
  /** As the program named it. */
  internalformat: number = GL.RGBA4;
  format: Format | null = null;
  width = 0;
  height = 0;
  /** 0 or MAX_SAMPLES. */
  samples = 0;

  constructor(c: Context) {
    super(c, WebGLRenderbuffer);
  }
}

export interface Attachment {
  readonly object: Renderbuffer | Texture;
  readonly level: number;
  /** Of a cube. Otherwise 0, as `layer` is for all but 3D and array textures. */
  readonly face: number;
  readonly layer: number;
}

export const isSameAttachment = (a: Attachment | null, b: Attachment | null): boolean =>
  a?.object === b?.object && a?.level === b?.level && a?.face === b?.face && a?.layer === b?.layer;

/** What drawBuffers and readBuffer choose. The drawing buffer's one colour is number 0. */
export class ColorChoice {
  /** A bit for each colour that is drawn into. */
  drawn = 1;
  read: number | null = 0;
}

export class Framebuffer extends Resource {
  wasBound = false;
  readonly attachments = Array<Attachment | null>(POINT_COUNT).fill(null);
  readonly choice = new ColorChoice();

  constructor(c: Context) {
    super(c, WebGLFramebuffer);
  }

  attach(point: number, attachment: Attachment | null): void {
    attachment?.object.hold();
    this.attachments[point]?.object.release();
    this.attachments[point] = attachment;
  }

  protected override free(): void {
    for (let point = 0; point < POINT_COUNT; point++) this.attach(point, null);
  }
}
