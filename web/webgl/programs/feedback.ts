/** The entry points of transform feedback (OpenGL ES 3.0, section 2.15). */
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum } from '../errors.ts';
import { unboundRanges } from '../state/buffer-state.ts';
import { MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS } from '../state/limits.ts';
import type { Description } from './description.ts';
import { Feedback, type FeedbackRun } from './feedback-state.ts';
import { activeInfo, checkName } from './names.ts';
import { checkExists, type Program } from './objects.ts';
import { shaderType } from './types.ts';

export function transformFeedbackVaryings(c: Context, program: Program, names: string[], mode: number): void {
  checkExists(c, program);
  const areSeparate = mode === GL.SEPARATE_ATTRIBS;
  if (!areSeparate && mode !== GL.INTERLEAVED_ATTRIBS) failEnum('mode', mode);
  if (areSeparate && names.length > MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS) {
    fail(GL.INVALID_VALUE, 'there are more varyings than buffers');
  }
  names.forEach(checkName);
  program.captures = { names, areSeparate };
}

export function getTransformFeedbackVarying(c: Context, program: Program, index: number): object {
  checkExists(c, program);
  return activeInfo(program.linked?.description.captures, index, '');
}

export const createTransformFeedback = (c: Context): Feedback =>
  new Feedback(c, unboundRanges(MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS));

export const isTransformFeedback = (c: Context, feedback: Feedback | null): boolean =>
  c.isLive(feedback) && feedback.wasBound;

function bind(c: Context, feedback: Feedback): void {
  feedback.wasBound = true;
  c.programs.feedback = feedback;
  c.buffers.feedbackRanges = feedback.ranges;
}

export function bindTransformFeedback(c: Context, target: number, feedback: Feedback | null): void {
  c.check(feedback);
  if (target !== GL.TRANSFORM_FEEDBACK) failEnum('target', target);
  if (c.programs.feedback.isCapturing) fail(GL.INVALID_OPERATION, 'transform feedback is active');
  bind(c, feedback ?? c.programs.defaultFeedback);
}

export function deleteTransformFeedback(c: Context, feedback: Feedback | null): void {
  if (!c.mayDelete(feedback)) return;
  if (feedback.run) fail(GL.INVALID_OPERATION, 'the transform feedback is active');
  if (feedback === c.programs.feedback) bind(c, c.programs.defaultFeedback);
  feedback.delete();
}

function stridesOf({ captures, areSeparate }: Description): number[] {
  const sizes = captures.map(
    ({ type, length = 1 }) => 4 * shaderType(type).rows * shaderType(type).columns * length,
  );
  return areSeparate ? sizes : [sizes.reduce((sum, size) => sum + size)];
}

export function beginTransformFeedback(c: Context, mode: number): void {
  if (mode !== GL.POINTS && mode !== GL.LINES && mode !== GL.TRIANGLES) failEnum('mode', mode);
  const { feedback, current, executable } = c.programs;
  if (feedback.run) fail(GL.INVALID_OPERATION, 'transform feedback is active already');
  if (!current || !executable?.description.captures.length) {
    fail(GL.INVALID_OPERATION, 'no program with varyings to capture is in use');
  }
  const strides = stridesOf(executable.description);
  const buffers = feedback.ranges.slice(0, strides.length).map(({ buffer }) => buffer);
  if (buffers.includes(null)) fail(GL.INVALID_OPERATION, `no buffer is bound at ${buffers.indexOf(null)}`);
  const bound = feedback.ranges.flatMap(({ buffer }) => buffer ?? []);
  if (new Set(bound).size < bound.length) fail(GL.INVALID_OPERATION, 'one buffer is bound twice');
  feedback.run = { mode, program: current.hold(), strides, isPaused: false, vertices: 0 };
  c.programs.activeFeedbacks.add(feedback);
}

const runOf = (c: Context): FeedbackRun =>
  c.programs.feedback.run ?? fail(GL.INVALID_OPERATION, 'transform feedback is not active');

export function endTransformFeedback(c: Context): void {
  runOf(c).program.release();
  c.programs.feedback.run = null;
  c.programs.activeFeedbacks.delete(c.programs.feedback);
}

export function pauseTransformFeedback(c: Context): void {
  const run = runOf(c);
  if (run.isPaused) fail(GL.INVALID_OPERATION, 'transform feedback is paused already');
  run.isPaused = true;
}

export function resumeTransformFeedback(c: Context): void {
  const run = runOf(c);
  if (!run.isPaused) fail(GL.INVALID_OPERATION, 'transform feedback is not paused');
  if (run.program !== c.programs.current) fail(GL.INVALID_OPERATION, 'it began with another program');
  run.isPaused = false;
}
