/** What a linked program tells the other areas of the context. */

/** What a shader reads from an attribute or a texture, or writes to an output. */
export type Scalar = 'float' | 'int' | 'uint';

/** One location that the vertex shader reads. A matrix has one for each column. */
export interface InputLocation {
  readonly location: number;
  readonly scalar: Scalar;
}

/** An active sampler, or one element of an array of them. */
export interface SamplerSlot {
  /** With its index, in an array. */
  readonly name: string;
  /** Its type as getActiveUniform gives it, such as `SAMPLER_2D_SHADOW`. */
  readonly type: number;
  /** `TEXTURE_2D`, `TEXTURE_CUBE_MAP`, `TEXTURE_3D` or `TEXTURE_2D_ARRAY`. */
  readonly target: number;
  readonly scalar: Scalar;
  readonly isShadow: boolean;
  /** The texture unit that its uniform holds now. */
  unit: number;
}

/** What `prepareProgram` gives for a draw. */
export interface Executable {
  /** The `ss_linked`. */
  readonly handle: number;
  readonly inputs: readonly InputLocation[];
  /** The index is the slot of the draw's textures. */
  readonly samplers: readonly SamplerSlot[];
  /** By location; undefined where the fragment shader has no output. */
  readonly outputs: readonly (Scalar | undefined)[];
}
