/** What `canvas.inspect` gives: all that happened to one pixel. */
import type { FragmentTrace, HistoryEntry, PixelHistory, Rgba, Stored } from '../../lib/types.ts';

export interface TraceOptions {
  /** With false, it is quicker, and gives the draws and their fragments' outcomes alone. */
  traces?: boolean;
  /** Traces only this draw's fragments, or this one of them: for a pixel with too many to trace them all. */
  only?: { draw: number; instance?: number; primitive?: number };
}

export interface CanvasInspectOptions extends TraceOptions {
  /** A WebGLFramebuffer, WebGLTexture or WebGLRenderbuffer, whose pixel is meant in place of the canvas's. */
  target?: object | null;
  /** Of a framebuffer: the number of a colour attachment. Unless given, 0, or the depths if it has no colour. */
  attachment?: number | 'depth';
  /** Of a texture. 0 unless given. */
  level?: number;
  /** Of a texture: a layer, a slice, or a face in the order +X, −X, +Y, −Y, +Z, −Z. 0 unless given. */
  layer?: number;
}

export interface DrawProgram {
  /** The WebGLProgram, or null if it has since been deleted or linked again. */
  object: object | null;
  /** Its shaders' `SHADER_NAME`, which in three.js is the material's name; or else the object's `label`. */
  name?: string;
  /** Its shaders' `SHADER_TYPE`, such as `MeshStandardMaterial`. */
  type?: string;
  /** The ranges of a trace are in these. */
  vertexSource: string;
  fragmentSource: string;
}

/** One primitive's part in the pixel. */
export interface DrawFragment extends Omit<HistoryEntry, 'object' | 'objectName' | 'pass' | 'material'> {
  /** Its steps are packed, and `steps` and `folds` unpack them when they are first read. */
  trace?: FragmentTrace;
  /** Why there is no trace, where one was asked for. */
  untraced?: string;
}

export interface PixelDraw {
  /** As the canvas's `drawCount` was after it. Absent for an upload or a copy. */
  number?: number;
  /** Kindred calls go by one name: `texSubImage3D` is `texImage`, and one instance is not `Instanced`. */
  call:
    | 'drawArrays'
    | 'drawElements'
    | 'drawArraysInstanced'
    | 'drawElementsInstanced'
    | 'clear'
    | 'blitFramebuffer'
    | 'copyTexImage'
    | 'texImage'
    | 'generateMipmap';
  /** These four are those of a call that draws primitives. `mode` is the enum's name, such as `TRIANGLES`. */
  program?: DrawProgram;
  mode?: string;
  count?: number;
  instances?: number;
  /** By sampler, why it had no complete texture and so read black. Absent if all had one. */
  incomplete?: Record<string, string>;
  /** In the order of drawing. Empty for any other call. */
  fragments: DrawFragment[];
  /** For any other call: what the first sample held afterwards, where that is known. */
  after?: Partial<Stored>;
  /** The pixel that it took its colour from: for a copy, and for a draw that fills the screen from a render target. */
  from?: CanvasPixel;
}

export interface TextOptions {
  /** The draw whose fragment is traced, or its number, or the fragment. Unless given, `writer` and `main`. */
  draw?: PixelDraw | number;
  fragment?: DrawFragment;
  /** Lists the steps from the first to the last of these alone. They count from 1, as in the text. */
  steps?: readonly [number, number];
  /** Lists the steps that have these words alone, as `Trace.search` finds them. */
  find?: string;
  /** Adds the vertex shader's steps. */
  vertices?: boolean;
  /** Adds the uniforms. */
  uniforms?: boolean;
}

/** A draw, with the pixel that it touched and its fragment there. */
export interface Sighting {
  pixel: CanvasPixel;
  draw: PixelDraw;
  fragment?: DrawFragment;
}

export interface CanvasPixel extends Pick<PixelHistory, 'x' | 'y' | 'format' | 'premultiplied'> {
  /** Whose pixel it is, and the size of that. */
  of: 'canvas' | 'target';
  width: number;
  height: number;
  layer: number;
  /** The bytes of `toImage`. Of a target, its own numbers, with the samples averaged; a depth is the first. */
  color: Rgba;
  /** What each sample holds at the end, as far as that is known. */
  samples: Partial<Stored>[];
  /** Each call that touched the pixel, in order, from the last that cleared all of its picture or wrote over it. */
  draws: PixelDraw[];
  /** Whether there were calls before those, which are no longer kept. */
  forgotten: boolean;
  /** Where no primitive touched it: what became of the draws since it was cleared, in sentences. */
  missed?: string[];
  /** The last call that wrote this very pixel. */
  readonly writer: Sighting | undefined;
  /** What is seen there, looking through any copies and screen effects. Without those, the `writer`. */
  readonly main: Sighting | undefined;
  /** A line for each draw. */
  summary(): string;
  /** What became of each fragment, and the folded traces of `writer` and `main`. */
  text(options?: TextOptions): string;
}
