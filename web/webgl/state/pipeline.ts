// The calls that set the switches of the fixed stages.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum } from '../errors.ts';
import { COMPARISONS, EQUATIONS, FACTORS, STENCIL_OPS } from './enums.ts';
import { MAX_VIEWPORT_SIDE } from './limits.ts';
import { CAPABILITIES, type Pipeline, type StencilFace } from './pipeline-state.ts';

const FACES = new Set<number>([GL.FRONT, GL.BACK, GL.FRONT_AND_BACK]);
const WINDINGS = new Set<number>([GL.CW, GL.CCW]);
const HINTS = new Set<number>([GL.FASTEST, GL.NICEST, GL.DONT_CARE]);
const CONSTANT_COLORS = new Set<number>([GL.CONSTANT_COLOR, GL.ONE_MINUS_CONSTANT_COLOR]);
const CONSTANT_ALPHAS = new Set<number>([GL.CONSTANT_ALPHA, GL.ONE_MINUS_CONSTANT_ALPHA]);

function checkAmong(allowed: { has(code: number): boolean }, argument: string, ...codes: number[]): void {
  for (const code of codes) if (!allowed.has(code)) failEnum(argument, code);
}

/** The pipeline, to be changed. */
function changing({ pipeline }: Context): Pipeline {
  pipeline.hasChanged = true;
  return pipeline;
}

/** NaN becomes 0. */
const clampToUnit = (value: number) => (value > 0 ? Math.min(value, 1) : 0);

export function enable(c: Context, capability: number): void {
  if (!isEnabled(c, capability)) changing(c).enabled.add(capability);
}

export function disable(c: Context, capability: number): void {
  if (isEnabled(c, capability)) changing(c).enabled.delete(capability);
}

export function isEnabled(c: Context, capability: number): boolean {
  if (!CAPABILITIES.has(capability)) failEnum('capability', capability);
  return c.pipeline.enabled.has(capability);
}

export function hint(c: Context, target: number, mode: number): void {
  if (!c.pipeline.hints.has(target)) failEnum('target', target);
  checkAmong(HINTS, 'mode', mode);
  c.pipeline.hints.set(target, mode);
}

/* ---- Rasterization ---- */

function checkSize(width: number, height: number): void {
  if (width < 0 || height < 0) fail(GL.INVALID_VALUE, 'the size is negative');
}

export function viewport(c: Context, x: number, y: number, width: number, height: number): void {
  checkSize(width, height);
  changing(c).viewport = [x, y, Math.min(width, MAX_VIEWPORT_SIDE), Math.min(height, MAX_VIEWPORT_SIDE)];
}

export function scissor(c: Context, x: number, y: number, width: number, height: number): void {
  checkSize(width, height);
  changing(c).scissor = [x, y, width, height];
}

export function depthRange(c: Context, near: number, far: number): void {
  if (near > far) fail(GL.INVALID_OPERATION, 'zNear is greater than zFar');
  changing(c).depthRange = [clampToUnit(near), clampToUnit(far)];
}

/** Lines are drawn 1 pixel wide whatever this is, as ALIASED_LINE_WIDTH_RANGE says. */
export function lineWidth(c: Context, width: number): void {
  if (!(width > 0)) fail(GL.INVALID_VALUE, 'the width is not above 0');
  c.pipeline.lineWidth = width;
}

export function cullFace(c: Context, face: number): void {
  checkAmong(FACES, 'face', face);
  changing(c).cullFace = face;
}

export function frontFace(c: Context, winding: number): void {
  checkAmong(WINDINGS, 'mode', winding);
  changing(c).frontFace = winding;
}

export function polygonOffset(c: Context, factor: number, units: number): void {
  changing(c).polygonOffset = { factor, units };
}

export function sampleCoverage(c: Context, value: number, invert: boolean): void {
  changing(c).sampleCoverage = { value: clampToUnit(value), invert };
}

/* ---- The stencil and the depth ---- */

function setStencil(c: Context, face: number, fields: Partial<StencilFace>): void {
  checkAmong(FACES, 'face', face);
  const { front, back } = changing(c);
  if (face !== GL.BACK) Object.assign(front, fields);
  if (face !== GL.FRONT) Object.assign(back, fields);
}

export function stencilFuncSeparate(
  c: Context,
  face: number,
  test: number,
  reference: number,
  readMask: number,
): void {
  checkAmong(COMPARISONS, 'function', test);
  setStencil(c, face, { test, reference, readMask });
}

export function stencilOpSeparate(
  c: Context,
  face: number,
  fail: number,
  depthFail: number,
  pass: number,
): void {
  checkAmong(STENCIL_OPS, 'operation', fail, depthFail, pass);
  setStencil(c, face, { fail, depthFail, pass });
}

export function stencilMaskSeparate(c: Context, face: number, writeMask: number): void {
  setStencil(c, face, { writeMask });
}

export function stencilFunc(c: Context, test: number, reference: number, readMask: number): void {
  stencilFuncSeparate(c, GL.FRONT_AND_BACK, test, reference, readMask);
}

export function stencilOp(c: Context, fail: number, depthFail: number, pass: number): void {
  stencilOpSeparate(c, GL.FRONT_AND_BACK, fail, depthFail, pass);
}

export function stencilMask(c: Context, writeMask: number): void {
  stencilMaskSeparate(c, GL.FRONT_AND_BACK, writeMask);
}

export function depthFunc(c: Context, test: number): void {
  checkAmong(COMPARISONS, 'function', test);
  changing(c).depthFunc = test;
}

export function depthMask(c: Context, writes: boolean): void {
  changing(c).depthMask = writes;
}

/* ---- Colours ---- */

/** It is clamped only when it is blended into an 8-bit target. */
export function blendColor(c: Context, red: number, green: number, blue: number, alpha: number): void {
  changing(c).blendColor = [red, green, blue, alpha];
}

export function blendEquationSeparate(c: Context, color: number, alpha: number): void {
  checkAmong(EQUATIONS, 'equation', color, alpha);
  changing(c).blendEquation = { color, alpha };
}

export function blendFuncSeparate(
  c: Context,
  sourceColor: number,
  targetColor: number,
  sourceAlpha: number,
  targetAlpha: number,
): void {
  checkAmong(FACTORS, 'factor', sourceColor, targetColor, sourceAlpha, targetAlpha);
  const uses = (factors: Set<number>) => factors.has(sourceColor) || factors.has(targetColor);
  if (uses(CONSTANT_COLORS) && uses(CONSTANT_ALPHAS)) {
    fail(GL.INVALID_OPERATION, 'the constant colour and the constant alpha cannot both be factors');
  }
  changing(c).blendFunc = { sourceColor, targetColor, sourceAlpha, targetAlpha };
}

export function blendEquation(c: Context, equation: number): void {
  blendEquationSeparate(c, equation, equation);
}

export function blendFunc(c: Context, source: number, target: number): void {
  blendFuncSeparate(c, source, target, source, target);
}

export function colorMask(c: Context, red: boolean, green: boolean, blue: boolean, alpha: boolean): void {
  changing(c).colorMask = [red, green, blue, alpha];
}
