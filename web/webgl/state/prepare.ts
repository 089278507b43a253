// What a draw checks of the attributes and the fixed stages, and tells C about them.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail } from '../errors.ts';
import { Comparison, CullMode } from '../layout.ts';
import type { InputLocation } from '../programs/reflection.ts';
import { COMPARISONS, EQUATIONS, FACTORS, STENCIL_OPS } from './enums.ts';
import type { Pipeline, StencilFace } from './pipeline-state.ts';
import { VERTEX_TYPES } from './vertex-state.ts';

export function prepareStreams(c: Context, inputs: readonly InputLocation[]): void {
  const { current, generic } = c.vertexArrays;
  const unbacked = current.attributes.findIndex(({ enabled, buffer }) => enabled && !buffer);
  if (unbacked >= 0) fail(GL.INVALID_OPERATION, `attribute ${unbacked} is enabled, but has no buffer`);

  const api = c.core.c;
  for (const { location, scalar } of inputs) {
    const attribute = current.attributes[location];
    const buffer = attribute.enabled ? attribute.buffer : null;
    const given = (buffer ? attribute : generic[location]).scalar;
    if (given !== scalar) {
      fail(
        GL.INVALID_OPERATION,
        `attribute ${location} is given as ${given}, but the shader takes ${scalar}`,
      );
    }
    const isInteger = +(scalar !== 'float');
    if (buffer) {
      c.buffers.checkUsable(buffer);
      const { offset, stride, size, type, normalized, divisor } = attribute;
      const { number } = VERTEX_TYPES.get(type)!;
      api.ss_context_set_stream(
        c.handle,
        location,
        buffer.store,
        offset,
        stride,
        size,
        number,
        +normalized,
        isInteger,
        divisor,
      );
    } else {
      const { bits } = generic[location];
      api.ss_context_set_constant(c.handle, location, isInteger, bits[0], bits[1], bits[2], bits[3]);
    }
  }
}

/** Stencils have 8 bits. */
const MAX_STENCIL = 0xff;

/** What the stencil test makes of a face's numbers. */
const effective = ({ reference, readMask, writeMask }: StencilFace) => [
  Math.min(Math.max(reference, 0), MAX_STENCIL),
  readMask & MAX_STENCIL,
  writeMask & MAX_STENCIL,
];

function checkStencil(c: Context): void {
  const back = effective(c.pipeline.back);
  if (
    effective(c.pipeline.front).some((value, at) => value !== back[at]) &&
    c.framebuffers.drawTarget().stencil
  ) {
    fail(GL.INVALID_OPERATION, "the front and back faces' stencil references or masks differ");
  }
}

function sendRasterization({ core, handle }: Context, p: Pipeline): void {
  const cull = p.cullFace === GL.FRONT ? CullMode.front : CullMode.back;
  const coverage = p.enabled.has(GL.SAMPLE_COVERAGE) ? p.sampleCoverage : { value: 1, invert: false };
  core.c.ss_context_set_viewport(handle, ...p.viewport);
  core.c.ss_context_set_scissor(handle, +p.enabled.has(GL.SCISSOR_TEST), ...p.scissor);
  core.c.ss_context_set_faces(
    handle,
    p.enabled.has(GL.CULL_FACE) ? cull : CullMode.none,
    +(p.frontFace === GL.CW),
  );
  core.c.ss_context_set_coverage(
    handle,
    +p.enabled.has(GL.SAMPLE_ALPHA_TO_COVERAGE),
    coverage.value,
    +coverage.invert,
  );
}

function sendTests({ core, handle }: Context, p: Pipeline): void {
  const isTested = p.enabled.has(GL.DEPTH_TEST);
  const depthTest = isTested ? COMPARISONS.get(p.depthFunc)! : Comparison.ALWAYS;
  const { factor, units } = p.enabled.has(GL.POLYGON_OFFSET_FILL) ? p.polygonOffset : { factor: 0, units: 0 };
  core.c.ss_context_set_depth(handle, depthTest, +(isTested && p.depthMask), ...p.depthRange, factor, units);

  const hasStencil = p.enabled.has(GL.STENCIL_TEST);
  core.c.ss_context_set_stencil(handle, +hasStencil, ...effective(p.front));
  if (!hasStencil) return;
  for (const face of [p.front, p.back]) {
    const ops = [face.fail, face.depthFail, face.pass].map((op) => STENCIL_OPS.get(op)!);
    core.c.ss_context_set_stencil_face(handle, +(face === p.back), COMPARISONS.get(face.test)!, ...ops);
  }
}

function sendColors({ core, handle }: Context, p: Pipeline): void {
  const { sourceColor, targetColor, sourceAlpha, targetAlpha } = p.blendFunc;
  const equations = [p.blendEquation.color, p.blendEquation.alpha].map((op) => EQUATIONS.get(op)!);
  const factors = [sourceColor, targetColor, sourceAlpha, targetAlpha].map((factor) => FACTORS.get(factor)!);
  core.c.ss_context_set_blend(handle, +p.enabled.has(GL.BLEND), ...equations, ...factors);
  core.c.ss_context_set_blend_color(handle, ...p.blendColor);
  core.c.ss_context_set_color_mask(handle, ...p.colorMask.map(Number));
}

/** Tells C the switches, if they have changed. A clear needs this for the scissor. */
export function sendPipeline(c: Context): void {
  const { pipeline } = c;
  if (!pipeline.hasChanged) return;
  sendRasterization(c, pipeline);
  sendTests(c, pipeline);
  sendColors(c, pipeline);
  pipeline.hasChanged = false;
}

export function preparePipeline(c: Context): void {
  if (c.pipeline.enabled.has(GL.STENCIL_TEST)) checkStencil(c);
  sendPipeline(c);
}
