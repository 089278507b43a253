// What is bound for drawing and for reading, and the values that `clear` writes.
import { GL } from '../constants.ts';
import type { Area, Context } from '../context.ts';
import { fail, failEnum } from '../errors.ts';
import type { Texture } from '../textures/texture.ts';
import { ColorChoice, type Framebuffer, POINT_COUNT, type Renderbuffer } from './objects.ts';
import { framebufferParameter } from './parameters.ts';
import { drawingBufferTarget, examine, type Flaw, type Surface, type Target } from './target.ts';

export class Framebuffers implements Area {
  /** Null stands for the drawing buffer. */
  draw: Framebuffer | null = null;
  read: Framebuffer | null = null;
  renderbuffer: Renderbuffer | null = null;
  clearColor: readonly number[] = [0, 0, 0, 0];
  clearDepth = 1;
  clearStencil = 0;
  private readonly drawingBufferChoice = new ColorChoice();
  /** What `draw` stood for when it was last found complete. An extension never makes that untrue. */
  private target: Target | null = null;
  /** What C was last told. */
  private attached: Target | null = null;

  constructor(private readonly c: Context) {}

  /** For whatever changes the bindings, an attachment, or the levels of an image that may be attached. */
  changed(): void {
    this.target = null;
  }

  /** Fails for what is not a target. */
  bound(target: number): Framebuffer | null {
    if (target === GL.READ_FRAMEBUFFER) return this.read;
    return target === GL.FRAMEBUFFER || target === GL.DRAW_FRAMEBUFFER
      ? this.draw
      : failEnum('target', target);
  }

  choiceOf(framebuffer: Framebuffer | null): ColorChoice {
    return framebuffer?.choice ?? this.drawingBufferChoice;
  }

  examine(framebuffer: Framebuffer | null): Target | Flaw {
    return framebuffer ? examine(this.c, framebuffer.attachments) : drawingBufferTarget(this.c);
  }

  private complete(framebuffer: Framebuffer | null): Target {
    const found = this.examine(framebuffer);
    if ('why' in found) fail(GL.INVALID_FRAMEBUFFER_OPERATION, `the framebuffer is incomplete: ${found.why}`);
    return found;
  }

  /** Fails if the framebuffer is incomplete, as does `readTarget`. */
  drawTarget(): Target {
    if (!this.draw) this.c.drawingBuffer.startFrame();
    return (this.target ??= this.complete(this.draw));
  }

  readTarget(): Target {
    return this.complete(this.read);
  }

  /** The read buffer, if it has an image. */
  readColor(target: Target): Surface | null {
    const { read } = this.choiceOf(this.read);
    return read === null ? null : target.surfaces[read];
  }

  /** What readPixels and the copies read. Only the drawing buffer has its samples averaged for them. */
  source(): Surface {
    const target = this.readTarget();
    if (this.read && target.samples)
      fail(GL.INVALID_OPERATION, 'the framebuffer is multisampled: blit it first');
    return this.readColor(target) ?? fail(GL.INVALID_OPERATION, 'the read buffer has no image');
  }

  /** Tells C where the next draw or clear goes. With null it lets go of the images. */
  attach(target: Target | null): void {
    if (target === this.attached) return;
    const { core, handle } = this.c;
    for (let point = 0; point < POINT_COUNT; point++) {
      const { image = 0, level = 0, layer = 0 } = target?.surfaces[point] ?? {};
      core.c.ss_context_set_attachment(handle, point, image, level, layer);
    }
    this.attached = target;
  }

  /** For an object that is being deleted. Framebuffers that are not bound keep it. */
  detach(object: Texture | Renderbuffer): void {
    for (const framebuffer of [this.draw, this.read]) {
      framebuffer?.attachments.forEach((attachment, point) => {
        if (attachment?.object === object) framebuffer.attach(point, null);
      });
    }
    this.changed();
    if (this.attached?.surfaces.some((surface) => surface?.image === object.image)) this.attach(null);
  }

  /** Fails if a draw that samples these levels of the texture has one of them attached. */
  checkFeedback(texture: Texture, firstLevel: number, lastLevel: number): void {
    if (!this.draw) return;
    for (const attachment of this.draw.attachments) {
      if (attachment?.object === texture && attachment.level >= firstLevel && attachment.level <= lastLevel) {
        fail(GL.INVALID_OPERATION, 'feedback loop: a texture that is sampled is attached to the framebuffer');
      }
    }
  }

  parameter(name: number): unknown {
    return framebufferParameter(this, name);
  }

  dispose(): void {
    this.attach(null);
  }
}
