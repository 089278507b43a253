/** What `inspect` gives: one pixel, explained. */
import type { FragmentId, FragmentOrigin, PixelHistory } from './history-types.ts';
import type { TextureRead } from './read-types.ts';
import type { RenderOptions, Rgba, SourceRange, Vec3 } from './types.ts';

export type * from './history-types.ts';
export type * from './read-types.ts';

export interface InspectOptions extends Pick<RenderOptions, 'onProgress' | 'signal'> {
  /** A pixel of one of the scene's `targets`, or of `'shadowMap'`, instead of the picture's. */
  target?: string;
  /** The fragment to put first, even if it left no trace in the pixel: an entry of the pixel's history. */
  fragment?: FragmentId;
  /** `'packed'` keeps many more, for a `Trace` to read, in the first fragment alone. `'listed'` unless given. */
  steps?: 'listed' | 'packed' | 'none';
}

/** A value, flattened: GLSL's matrices by column, HLSL's by row, and structs by member. */
export interface Value {
  /** As it was declared: `vec3`, `half3`. What an operator works out in HLSL is `float`. */
  type: string;
  values: (number | boolean)[];
}

/** The type of a scalar, a vector or a matrix. A vector has one column. */
export interface Shape {
  scalar: 'float' | 'int' | 'uint' | 'bool';
  rows: number;
  columns: number;
  /** For HLSL's matrices. */
  byRow?: boolean;
}

export interface Expression {
  kind: 'variable' | 'literal' | 'operator' | 'call' | 'constructor' | 'access';
  range: SourceRange;
  value: Value;
  /** Absent for a struct or an array. */
  shape?: Shape;
  /** As GLSL spells it, with `?:`. For `+=` it is `+`, and for an increment that gives the old value, `x++`. */
  operator?: string;
  /** Of a variable, or of a called function. A use of a macro has none. */
  name?: string;
  /** Whether the function is the language's own. */
  builtIn?: boolean;
  /** Whether it is a sampler or a texture, whose number means nothing to the shader's author. */
  sampler?: boolean;
  /** For a variable, a part of one or a call: the `number` of the step that last wrote it, or that returned it. */
  madeBy?: number;
  /** Where each operand is written, if some may be left out of `operands`. */
  places?: SourceRange[];
  /** In source order. Those that did not run, such as one side of `?:`, are left out. */
  operands: Expression[];
  /** For a variable: its index in `ShaderInfo.variables`, if it is there. */
  variable?: number;
  /** Which of the run's `reads` it made: one for a texture function, and any number for a use of a macro. */
  readIndices?: number[];
}

/** One statement that ran. A called function's steps come before the step of the statement that called it. */
export interface Step {
  /** Its place in the run, from 0. */
  number: number;
  kind:
    'declaration' | 'assignment' | 'expression' | 'condition' | 'return' | 'break' | 'continue' | 'discard';
  range: SourceRange;
  text: string;
  function: string;
  /** How many calls deep: 0 in `main`. */
  depth: number;
  /** What was written, as the source spells it: `t`, `color.rgb`. */
  name?: string;
  /** The written variable's index in `ShaderInfo.variables`. */
  variable?: number;
  /** What was written, returned or tested. */
  value?: Value;
  shape?: Shape;
  /** How it was worked out. */
  expression?: Expression;
  /** Whether its text is Shadescope's own, such as one of Unity's helpers. */
  library?: boolean;
  /** The steps of the library's functions that it called. A run's `steps` do not list them again. */
  inside?: Step[];
}

/** A call, a loop or one of a loop's turns: the steps whose numbers run from `first` up to `end`. */
export interface Fold {
  kind: 'call' | 'loop' | 'turn';
  /** The function's, or else `for`, `while` or `do`. */
  name: string;
  /** Of the function's name where it is defined, or of the loop. */
  range: SourceRange;
  library?: boolean;
  first: number;
  end: number;
  /** The fold around it, as an index into `folds`. */
  parent?: number;
  /** Of a loop: how many it took. */
  turns?: number;
  /** Of a turn: which it is, from 1. */
  turn?: number;
}

/** The operation that made a NaN, or an undefined result. */
export interface Origin {
  range: SourceRange;
  /** The `number` of its step, and that step's place and text. */
  step?: number;
  statement?: Pick<Step, 'range' | 'text'>;
  /** If it is in the library: the user's statement that led there. */
  caller?: SourceRange;
  /** With its operands, but not theirs. */
  expression?: Expression;
}

export type UndefinedReason =
  | 'domain'
  | 'negative-base'
  | 'zero-base'
  | 'zero-vector'
  | 'division'
  | 'remainder'
  | 'shift'
  | 'conversion'
  | 'bounds'
  | 'edges'
  | 'nan-argument'
  | 'index'
  | 'unset';

export interface UndefinedResult extends Origin {
  reason: UndefinedReason;
  /** The same for each time that this place in the stage's text ran. */
  mark: number;
}

/** What is the same each time that a step, an expression or a fold runs. `scalars` has a letter for each: f, i, u or b. */
export type PackedSite = object & { type?: string; scalars: string };

/** For a `Trace` to read. src/inspect/record.h gives the layout of the three arrays. */
export interface PackedSteps {
  sites: (PackedSite | null)[];
  words: Uint32Array;
  starts: Uint32Array;
  folds: Uint32Array;
}

/** One run of a shader, for one vertex or one fragment. Ranges are in the source of its object and stage. */
export interface Run {
  steps: Step[];
  /** Steps that ran past the limit on a trace's length, and are not listed. */
  omittedSteps: number;
  /** Each comes after those inside it. */
  folds: Fold[];
  /** In place of `steps` and `folds`, if the steps were asked for so. */
  packed?: PackedSteps;
  /** What made a NaN that is among the outputs. It is a variable if the NaN came from outside the stage. */
  firstNaN?: Origin;
  /** The undefined results that the outputs were worked out from, or that decided a branch. Absent if none. */
  undefined?: UndefinedResult[];
  reads: TextureRead[];
  /** Reads past the limit on their number. Their steps still have their results. */
  omittedReads: number;
}

export interface InspectedVertex extends Run {
  index: number;
  /** In pixels from the top left; null behind the camera. */
  screen: readonly [number, number] | null;
  /** By name, with `gl_Position` or, for HLSL, `SV_POSITION`. */
  outputs: Record<string, Value>;
  /** A back face's second run, with the normal reversed. It gives what the named outputs take from the normal. */
  reversed?: Run & { outputs: string[] };
}

/** One primitive's way to a pixel, from its vertices to its colour. */
export interface FragmentTrace
  extends Run, Pick<FragmentOrigin, 'instance' | 'primitive' | 'kind' | 'frontFacing'> {
  /** Three for a triangle, two for a line and one for a point. */
  vertices: readonly InspectedVertex[];
  /** The vertices' perspective-correct weights, with 0 for those that a line or a point lacks. */
  barycentrics: Vec3;
  /** Window depth, from 0 to 1. */
  depth: number;
  /** As the shader got them: colours are decoded in linear space. */
  uniforms: Record<string, Value>;
  inputs: Record<string, Value>;
  /** With several samples, the inputs that are taken at the mean of the covered ones, and not at `barycentrics`. */
  centroidInputs?: string[];
  /** By location, with null where the shader has none. */
  outputs: (Value | null)[];
  /** `gl_FragDepth` or `SV_Depth`, if the shader writes it. */
  writtenDepth?: number;
  /** From the shader's output to bytes, before any blend. `encoded` equals `clamped` in gamma space. */
  output: { raw: Rgba; clamped: Rgba; encoded: Rgba; bytes: Rgba };
}

/** One primitive's part in a scene's pixel. */
export interface Fragment extends FragmentOrigin, FragmentTrace {
  /** The same as `primitive`. */
  triangle: number;
  /** The mesh at this pixel, in world space, with a unit normal. */
  surface: { position: Vec3; normal: Vec3 };
}

export interface Sample {
  /** Within the pixel, from its top left corner. */
  position: readonly [number, number];
  /** The last of `fragments` that was drawn there, as an index, or null on the background. */
  fragment: number | null;
  /** As it is averaged, and so never premultiplied. */
  color: Rgba;
}

/** A pixel explained. Its own `Fragment` members are those of the first of `fragments`. */
export interface Inspection extends Fragment {
  x: number;
  y: number;
  /** The bytes in the picture. */
  color: Rgba;
  samples: Sample[];
  /** Those that are uppermost in some sample. The one that was asked for, or else the largest, is first. */
  fragments: Fragment[];
  history: PixelHistory;
  /** World to clip space, by column, for drawing on the picture. */
  viewProjection: readonly number[];
}
