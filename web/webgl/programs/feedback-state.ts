/** A transform feedback object. */
import type { Context } from '../context.ts';
import { Resource, WebGLTransformFeedback } from '../objects.ts';
import type { BufferRange } from '../state/buffer-state.ts';
import type { Program } from './objects.ts';

/** What lasts from beginTransformFeedback to endTransformFeedback. */
export interface FeedbackRun {
  readonly mode: number;
  /** Held. */
  readonly program: Program;
  /** The bytes that a vertex takes in each buffer. */
  readonly strides: readonly number[];
  isPaused: boolean;
  /** How many have been written. */
  vertices: number;
}

export class Feedback extends Resource {
  wasBound = false;
  run: FeedbackRun | null = null;

  constructor(
    c: Context,
    readonly ranges: BufferRange[],
  ) {
    super(c, WebGLTransformFeedback);
  }

  get isCapturing(): boolean {
    return this.run?.isPaused === false;
  }

  protected override free(): void {
    for (const { buffer } of this.ranges) buffer?.release();
  }
}
