/** The program in use, and the limits on shaders. */
import { GL } from '../constants.ts';
import type { Area, Context } from '../context.ts';
import { ShaderLimit } from '../layout.ts';
import { rebind } from '../objects.ts';
import { Feedback } from './feedback-state.ts';
import type { Linked } from './linked.ts';
import type { Program } from './objects.ts';

const { uniformVectors, varyingVectors, blocks, blockBytes } = ShaderLimit;
const combinedComponents = 4 * uniformVectors + (blocks * blockBytes) / 4;

const LIMITS: Partial<Record<number, number>> = {
  [GL.MAX_VERTEX_UNIFORM_VECTORS]: uniformVectors,
  [GL.MAX_FRAGMENT_UNIFORM_VECTORS]: uniformVectors,
  [GL.MAX_VERTEX_UNIFORM_COMPONENTS]: 4 * uniformVectors,
  [GL.MAX_FRAGMENT_UNIFORM_COMPONENTS]: 4 * uniformVectors,
  [GL.MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS]: combinedComponents,
  [GL.MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS]: combinedComponents,
  [GL.MAX_VERTEX_UNIFORM_BLOCKS]: blocks,
  [GL.MAX_FRAGMENT_UNIFORM_BLOCKS]: blocks,
  [GL.MAX_COMBINED_UNIFORM_BLOCKS]: 2 * blocks,
  [GL.MAX_UNIFORM_BLOCK_SIZE]: blockBytes,
  [GL.MAX_VARYING_VECTORS]: varyingVectors,
  [GL.MAX_VARYING_COMPONENTS]: 4 * varyingVectors,
  [GL.MAX_FRAGMENT_INPUT_COMPONENTS]: 4 * varyingVectors,
  [GL.MAX_VERTEX_OUTPUT_COMPONENTS]: 4 * (varyingVectors + 1),
  [GL.MAX_TEXTURE_IMAGE_UNITS]: ShaderLimit.samplers,
  [GL.MAX_VERTEX_TEXTURE_IMAGE_UNITS]: ShaderLimit.samplers,
  [GL.MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS]: ShaderLimit.captured,
  [GL.MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS]: ShaderLimit.capturedApart,
  [GL.MIN_PROGRAM_TEXEL_OFFSET]: ShaderLimit.minTexelOffset,
  [GL.MAX_PROGRAM_TEXEL_OFFSET]: ShaderLimit.maxTexelOffset,
};

export class Programs implements Area {
  current: Program | null = null;
  /** Null too once a link of the program in use has failed. */
  executable: Linked | null = null;

  readonly defaultFeedback: Feedback;
  feedback: Feedback;
  /** Those that have begun and not ended, bound or not. */
  readonly activeFeedbacks = new Set<Feedback>();

  /** By the address of an ss_linked, which is all that a recorded draw knows of its program. */
  readonly byLinked = new Map<number, WeakRef<Program>>();
  readonly releaseLinked = (address: number): void => {
    this.byLinked.delete(address);
    this.c.core.c.ss_linked_release(address);
  };

  constructor(private readonly c: Context) {
    this.feedback = this.defaultFeedback = new Feedback(c, c.buffers.feedbackRanges);
  }

  use(program: Program | null): void {
    this.executable = program?.linked ?? null;
    this.c.core.c.ss_context_set_program(this.c.handle, this.executable?.handle ?? 0);
    this.current = rebind(this.current, program);
  }

  parameter(name: number): unknown {
    switch (name) {
      case GL.CURRENT_PROGRAM:
        return this.current;
      case GL.TRANSFORM_FEEDBACK_BINDING:
        return this.feedback === this.defaultFeedback ? null : this.feedback;
      case GL.TRANSFORM_FEEDBACK_ACTIVE:
        return this.feedback.run !== null;
      case GL.TRANSFORM_FEEDBACK_PAUSED:
        return this.feedback.run?.isPaused ?? false;
      default:
        return LIMITS[name];
    }
  }
}
