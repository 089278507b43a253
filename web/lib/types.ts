/** The data that goes into and comes out of a renderer. All but `Model` and `Texture` survive `structuredClone`. */
import type {
  Inspection,
  InspectOptions,
  Origin,
  PixelHistory,
  TextureView,
  UndefinedResult,
} from './inspection-types.ts';
import type { Argument, EvaluateOptions, ShaderValue } from './evaluate-types.ts';
import type { FullScene, Model, Pixels, Scene, Texture, Vec3 } from './scene-types.ts';
import type { AnyShaderSource, Localized, ShaderInfo, Stage, Translation } from './shader-types.ts';

export type * from './evaluate-types.ts';
export type * from './inspection-types.ts';
export type * from './scene-types.ts';
export type * from './shader-types.ts';

export type Backend = 'cpu' | 'webgl2';

/** RGBA8, top row first, alpha not premultiplied. */
export interface Image {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

export interface LoadOptions {
  /** The file's name, for messages and to help tell the format. */
  name?: string;
  /** The files that a .gltf or an .obj refers to: by relative path, as bytes or as a way to get them; or through one function. */
  files?:
    | Readonly<Record<string, Uint8Array | (() => Promise<Uint8Array>)>>
    | ((path: string) => Promise<Uint8Array | undefined>);
  /** Called for each of them that is read. Given as `files`, these load the same model again. */
  onFile?: (path: string, bytes: Uint8Array) => void;
  /** Called with a fraction from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

export type Overlay = 'nan' | 'negative' | 'clipped' | 'wireframe' | 'normals';

/** Work that shaders may still do on the CPU. An instruction counts once for each four pixels or vertices. */
export interface Budget {
  instructions: number;
}

export interface RenderOptions {
  /** An image of the same size, whose buffer is reused. */
  into?: Image;
  /** For this picture, in place of the renderer's own. */
  backend?: Backend;
  /** Draw a variable instead of the colour, on the CPU: its name, or its index in `ShaderInfo.variables`. */
  show?: string | number;
  /** The object whose shader has that variable: 0 unless given. */
  object?: number;
  /** Draw one of the scene's `targets`, or `'shadowMap'`, instead of the picture: on the CPU, at its own size. */
  target?: string;
  overlays?: readonly Overlay[];
  /** An image of the same size, which gets the picture as it was before the overlays. */
  bare?: Image;
  /** Counted down by this picture's work. If it falls below zero, drawing stops with a `SceneError`. */
  budget?: Budget;
  /** Called during long work on the CPU with a fraction that rises, and with 1 at the end. If it throws, drawing stops. */
  onProgress?: (fraction: number) => void;
  /** Stops the drawing, which rejects with the signal's reason. A long picture then lets other tasks run now and then. */
  signal?: AbortSignal;
}

export interface AnalyzeOptions extends Pick<
  RenderOptions,
  'show' | 'object' | 'target' | 'onProgress' | 'signal'
> {
  /** False leaves out `firstNaN` and `undefined`, which take longer to find than all the rest. */
  origins?: boolean;
  /** False leaves `values` empty, and an earlier result's array is filled again, in part if the call fails. New memory can be half of the time. */
  values?: boolean | Float32Array<ArrayBuffer>;
}

/** A pixel where something was found, and the shader that it was found in. */
export interface Sighting {
  pixel: readonly [number, number];
  object: number;
  stage: Stage;
}

export interface Analysis {
  width: number;
  height: number;
  /** Numbers of pixels. */
  counts: { covered: number; nan: number; negative: number; clipped: number };
  /** One byte a pixel, of `PixelFlag` bits. */
  flags: Uint8Array<ArrayBuffer>;
  /** The shader's output before the clamp, four numbers a pixel. */
  values: Float32Array<ArrayBuffer>;
  /** The operation that made the NaN of the first pixel that has one. */
  firstNaN?: Origin & Sighting;
  /** Absent if no pixel relies on a result that the language leaves undefined. */
  undefined?: {
    count: number;
    /** One byte a pixel: 1 where it does. */
    pixels: Uint8Array<ArrayBuffer>;
    /** Those with the most pixels, up to 8. A pixel counts for one place only. */
    places: (UndefinedResult & Sighting & { count: number })[];
  };
}

/** Why a picture shows nothing. */
export interface Blank {
  cause:
    | 'nan'
    | 'transparent'
    | 'discarded'
    | 'back-faces'
    | 'inside'
    | 'edge-on'
    | 'too-small'
    | 'out-of-view'
    | 'no-position'
    | 'front-faces'
    | 'depth-test'
    | 'stencil-test'
    | 'color-mask'
    | 'targets-only'
    | 'blended'
    | 'background';
  /** A sentence or two, with what to try. */
  message: Localized;
}

export interface RendererOptions {
  /** `'cpu'` unless given. */
  backend?: Backend;
  /** Threads for the CPU back end. `'auto'` unless given. */
  threads?: number | 'auto';
  /** How the CPU runs shaders. Both give the same bytes; the default, `'compiled'`, is faster. */
  executor?: 'compiled' | 'interpreter';
}

export interface Renderer {
  readonly backend: Backend;
  readonly threads: number;
  loadModel(bytes: Uint8Array | ArrayBuffer, options?: LoadOptions): Promise<Model>;
  /** Reads a PNG, JPEG, WebP, TGA or Radiance file. */
  loadTexture(bytes: Uint8Array | ArrayBuffer, options?: Pick<LoadOptions, 'name'>): Promise<Texture>;
  render(scene?: Scene, options?: RenderOptions): Promise<Image>;
  /** Draws with WebGL2, and leaves the picture on the GPU. Null if only `render` can draw it. */
  renderBitmap(scene?: Scene): Promise<ImageBitmap | null>;
  /** What is drawn in one of the scene's `targets`, or in `'shadowMap'`, in its own kind of number. */
  readTarget(scene: Scene, target: string): Promise<Pixels>;
  /** Counts from the top left. Null on the background. */
  inspect(scene: Scene, x: number, y: number, options?: InspectOptions): Promise<Inspection | null>;
  /** Each fragment that reached the pixel, and what became of it. Every pixel has one. */
  history(
    scene: Scene,
    x: number,
    y: number,
    options?: Pick<InspectOptions, 'target'>,
  ): Promise<PixelHistory>;
  /** The number of the object that is uppermost at the pixel. Null on the background. */
  pick(scene: Scene, x: number, y: number, options?: Pick<InspectOptions, 'target'>): Promise<number | null>;
  /** The picture that a sampler reads, at one of its levels. */
  viewTexture(scene: Scene, view: TextureView): Promise<Image>;
  analyze(scene?: Scene, options?: AnalyzeOptions): Promise<Analysis>;
  /** Why the scene's picture, which `image` is, shows nothing. Null, and quick, if it shows something or is a target. */
  explainBlank(
    scene: Scene,
    image: Image,
    options?: Omit<AnalyzeOptions, 'origins' | 'values'>,
  ): Promise<Blank | null>;
  /**
   * Calls one function of a text, a source, a library shader or, in Node, a file. `name` may have the types of an
   * overload: `hash(uint)`. A function with `out` or `inout` parameters gives an object of those and its `return`.
   */
  evaluate(
    source: string | URL | AnyShaderSource,
    name: string,
    values?: readonly Argument[],
    options?: EvaluateOptions,
  ): Promise<ShaderValue | undefined>;
  /** The box around each object's transformed vertices, in world space, by the object's number. */
  bounds(scene?: Scene): Promise<{ min: Vec3; max: Vec3 }[]>;
  /** Compiles a shader, and tells what it takes, with the defaults that it has under the axes: Unity's unless given. */
  describe(shader: string | AnyShaderSource, options?: Pick<Scene, 'axes'>): Promise<ShaderInfo>;
  /** An object's passes as GLSL ES 3.00, under the keywords and the colour space that the scene gives it. */
  translate(scene?: Scene, options?: Pick<RenderOptions, 'object'>): Promise<Translation[]>;
  /** Checks one stage alone, or a Unity shader whole, and throws a `ShaderError` if it is refused. */
  check(source: string | AnyShaderSource, stage: Stage): Promise<void>;
  /** Checks a scene and spells out every value. */
  resolve(scene?: Scene): Promise<FullScene>;
  /** Whether `render` can use this back end here. */
  supports(backend: Backend): boolean;
  dispose(): void;
}
