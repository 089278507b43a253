// The framebuffer's part in a draw.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail } from '../errors.ts';
import type { Scalar } from '../programs/reflection.ts';
import type { Format } from '../textures/formats.ts';
import { MAX_COLORS } from './objects.ts';

/** What a shader or a clear must write to a colour of this format. */
export const scalarOf = ({ componentType }: Format): Scalar =>
  componentType === GL.INT ? 'int' : componentType === GL.UNSIGNED_INT ? 'uint' : 'float';

export function prepareFramebuffer(c: Context): void {
  const { framebuffers, pipeline } = c;
  const target = framebuffers.drawTarget();
  const { outputs } = c.programs.executable!;
  let { drawn } = framebuffers.choiceOf(framebuffers.draw);
  for (let color = 0; color < MAX_COLORS; color++) {
    const surface = target.surfaces[color];
    if (!surface || !((drawn >> color) & 1) || outputs[color] === scalarOf(surface.format)) continue;
    // WebGL 2, "Draw Buffers": that is an error only if the colour would be written.
    if (pipeline.colorMask.includes(true) && !pipeline.enabled.has(GL.RASTERIZER_DISCARD)) {
      fail(
        GL.INVALID_OPERATION,
        `draw buffer ${color} needs the fragment shader to have an output of ${scalarOf(surface.format)}s there`,
      );
    }
    drawn &= ~(1 << color);
  }
  framebuffers.attach(target);
  c.core.c.ss_context_set_draw_buffers(c.handle, drawn);
}
