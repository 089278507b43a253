/** What src/context/programs/describe.c writes of a linked program. */

export interface Variable {
  /** Without an array's `[0]`. */
  name: string;
  /** As GLSL spells it, or an array's elements. */
  type: string;
  /** Only of an array. */
  length?: number;
}

export interface LocatedVariable extends Variable {
  /** −1 for gl_VertexID and gl_InstanceID. */
  location: number;
}

/** In bytes. */
export interface MemberLayout {
  block: number;
  offset: number;
  arrayStride: number;
  matrixStride: number;
  isRowMajor: boolean;
}

/** A block's member has a layout. Any other has its first word, and a sampler its first slot too. */
export interface UniformDescription extends Variable {
  layout?: MemberLayout;
  word?: number;
  slot?: number;
}

export interface BlockDescription {
  name: string;
  /** In bytes. */
  size: number;
  firstMember: number;
  memberCount: number;
  isInVertex: boolean;
  isInFragment: boolean;
}

export interface Description {
  attributes: LocatedVariable[];
  outputs: LocatedVariable[];
  uniforms: UniformDescription[];
  blocks: BlockDescription[];
  /** What transform feedback takes. */
  captures: Variable[];
  /** Each of them goes to a buffer of its own. */
  areSeparate: boolean;
  readsDepthRange: boolean;
}
