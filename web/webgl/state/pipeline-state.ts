// The switches of the fixed stages: from the viewport to blending.
import { GL } from '../constants.ts';
import type { Area, Context } from '../context.ts';

export type Box = readonly [x: number, y: number, width: number, height: number];

export class StencilFace {
  test: number = GL.ALWAYS;
  reference = 0;
  readMask = 0xffffffff;
  writeMask = 0xffffffff;
  fail: number = GL.KEEP;
  depthFail: number = GL.KEEP;
  pass: number = GL.KEEP;
}

export const CAPABILITIES: ReadonlySet<number> = new Set([
  GL.BLEND,
  GL.CULL_FACE,
  GL.DEPTH_TEST,
  GL.DITHER,
  GL.POLYGON_OFFSET_FILL,
  GL.RASTERIZER_DISCARD,
  GL.SAMPLE_ALPHA_TO_COVERAGE,
  GL.SAMPLE_COVERAGE,
  GL.SCISSOR_TEST,
  GL.STENCIL_TEST,
]);

const PARAMETERS: Partial<Record<number, (p: Pipeline) => unknown>> = {
  [GL.VIEWPORT]: (p) => Int32Array.from(p.viewport),
  [GL.SCISSOR_BOX]: (p) => Int32Array.from(p.scissor),
  [GL.DEPTH_RANGE]: (p) => Float32Array.from(p.depthRange),
  [GL.LINE_WIDTH]: (p) => p.lineWidth,
  [GL.CULL_FACE_MODE]: (p) => p.cullFace,
  [GL.FRONT_FACE]: (p) => p.frontFace,
  [GL.POLYGON_OFFSET_FACTOR]: (p) => p.polygonOffset.factor,
  [GL.POLYGON_OFFSET_UNITS]: (p) => p.polygonOffset.units,
  [GL.SAMPLE_COVERAGE_VALUE]: (p) => p.sampleCoverage.value,
  [GL.SAMPLE_COVERAGE_INVERT]: (p) => p.sampleCoverage.invert,
  [GL.STENCIL_FUNC]: (p) => p.front.test,
  [GL.STENCIL_REF]: (p) => p.front.reference,
  [GL.STENCIL_VALUE_MASK]: (p) => p.front.readMask,
  [GL.STENCIL_WRITEMASK]: (p) => p.front.writeMask,
  [GL.STENCIL_FAIL]: (p) => p.front.fail,
  [GL.STENCIL_PASS_DEPTH_FAIL]: (p) => p.front.depthFail,
  [GL.STENCIL_PASS_DEPTH_PASS]: (p) => p.front.pass,
  [GL.STENCIL_BACK_FUNC]: (p) => p.back.test,
  [GL.STENCIL_BACK_REF]: (p) => p.back.reference,
  [GL.STENCIL_BACK_VALUE_MASK]: (p) => p.back.readMask,
  [GL.STENCIL_BACK_WRITEMASK]: (p) => p.back.writeMask,
  [GL.STENCIL_BACK_FAIL]: (p) => p.back.fail,
  [GL.STENCIL_BACK_PASS_DEPTH_FAIL]: (p) => p.back.depthFail,
  [GL.STENCIL_BACK_PASS_DEPTH_PASS]: (p) => p.back.pass,
  [GL.DEPTH_FUNC]: (p) => p.depthFunc,
  [GL.DEPTH_WRITEMASK]: (p) => p.depthMask,
  [GL.BLEND_COLOR]: (p) => Float32Array.from(p.blendColor),
  [GL.BLEND_EQUATION_RGB]: (p) => p.blendEquation.color,
  [GL.BLEND_EQUATION_ALPHA]: (p) => p.blendEquation.alpha,
  [GL.BLEND_SRC_RGB]: (p) => p.blendFunc.sourceColor,
  [GL.BLEND_DST_RGB]: (p) => p.blendFunc.targetColor,
  [GL.BLEND_SRC_ALPHA]: (p) => p.blendFunc.sourceAlpha,
  [GL.BLEND_DST_ALPHA]: (p) => p.blendFunc.targetAlpha,
  [GL.COLOR_WRITEMASK]: (p) => [...p.colorMask],
};

export class Pipeline implements Area {
  /** The capabilities that are on. */
  readonly enabled = new Set<number>([GL.DITHER]);
  viewport: Box;
  scissor: Box;
  depthRange: readonly [near: number, far: number] = [0, 1];
  lineWidth = 1;
  cullFace: number = GL.BACK;
  frontFace: number = GL.CCW;
  polygonOffset = { factor: 0, units: 0 };
  sampleCoverage = { value: 1, invert: false };
  readonly front = new StencilFace();
  readonly back = new StencilFace();
  depthFunc: number = GL.LESS;
  depthMask = true;
  blendColor: readonly number[] = [0, 0, 0, 0];
  blendEquation: Record<'color' | 'alpha', number> = { color: GL.FUNC_ADD, alpha: GL.FUNC_ADD };
  blendFunc: Record<`${'source' | 'target'}${'Color' | 'Alpha'}`, number> = {
    sourceColor: GL.ONE,
    targetColor: GL.ZERO,
    sourceAlpha: GL.ONE,
    targetAlpha: GL.ZERO,
  };
  colorMask: readonly boolean[] = [true, true, true, true];
  /** None of them changes what we draw. */
  readonly hints = new Map<number, number>([
    [GL.GENERATE_MIPMAP_HINT, GL.DONT_CARE],
    [GL.FRAGMENT_SHADER_DERIVATIVE_HINT, GL.DONT_CARE],
  ]);
  /** Since C was last told. */
  hasChanged = true;

  constructor(c: Context) {
    this.viewport = this.scissor = [0, 0, c.drawingBuffer.width, c.drawingBuffer.height];
  }

  parameter(name: number): unknown {
    if (CAPABILITIES.has(name)) return this.enabled.has(name);
    return PARAMETERS[name]?.(this) ?? this.hints.get(name);
  }
}
