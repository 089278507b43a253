/** What TypeScript shares with C. The build writes this file from src/wasm/layout/context.c. */

export const ContextLimit = {
  levels: 15,
  slots: 32,
  streams: 16,
  pointSize: 1024,
  levelBytes: 1073741824,
  side: 8192,
  anisotropy: 16,
  subpixelBits: 4,
} as const;

export const ShaderLimit = {
  sourceBytes: 1048576,
  nameLength: 1024,
  uniformVectors: 4096,
  varyingVectors: 31,
  samplers: 32,
  blocks: 12,
  blockBytes: 65536,
  minTexelOffset: -8,
  maxTexelOffset: 7,
  captured: 128,
  capturedApart: 4,
} as const;

export const TexelFormat = { rgba8: 0, srgb8: 1, float: 2, int: 3, uint: 4, depth: 5 } as const;

export const Precision = { full: 0, half: 1, r11g11b10: 2, rgb10a2: 3 } as const;

export const TextureKind = { flat: 0, cube: 1, volume: 2, array: 3 } as const;

export const NumberKinds = { unorm: 0, snorm: 1, float: 2, int: 3, uint: 4, shared: 5 } as const;

export const EncodingWord = {
  sizeBits: 6,
  kindShift: 24,
  redHighest: 134217728,
  luminance: 268435456,
  srgb: 536870912,
  depth: 1073741824,
} as const;

export const Plane = { texels: 0, stencils: 1 } as const;

export const Transfer = { copy: 0, nearest: 1, linear: 2, depths: 3, stencils: 4 } as const;

export const AttachmentNumber = { depth: 4, stencil: 5, count: 6 } as const;

export const NumberType = {
  f32: 0,
  i8: 1,
  u8: 2,
  i16: 3,
  u16: 4,
  i32: 5,
  u32: 6,
  f16: 7,
  i2101010: 8,
  u2101010: 9,
} as const;

export const DrawResult = { failed: 0, recorded: 1, outOfRange: 2, padded: 3 } as const;

export const CullMode = { none: 0, back: 1, front: 2 } as const;

export const Comparison = {
  NEVER: 7,
  LESS: 1,
  EQUAL: 2,
  LEQUAL: 0,
  GREATER: 4,
  NOTEQUAL: 5,
  GEQUAL: 3,
  ALWAYS: 6,
} as const;

export const StencilOp = {
  KEEP: 0,
  ZERO: 1,
  REPLACE: 2,
  INCR: 3,
  DECR: 4,
  INVERT: 5,
  INCR_WRAP: 6,
  DECR_WRAP: 7,
} as const;

export const BlendOp = { FUNC_ADD: 0, FUNC_SUBTRACT: 1, FUNC_REVERSE_SUBTRACT: 2, MIN: 3, MAX: 4 } as const;

export const BlendFactor = {
  ZERO: 0,
  ONE: 1,
  SRC_COLOR: 2,
  ONE_MINUS_SRC_COLOR: 3,
  DST_COLOR: 4,
  ONE_MINUS_DST_COLOR: 5,
  CONSTANT_COLOR: 6,
  ONE_MINUS_CONSTANT_COLOR: 7,
  SRC_ALPHA: 8,
  ONE_MINUS_SRC_ALPHA: 9,
  DST_ALPHA: 10,
  ONE_MINUS_DST_ALPHA: 11,
  CONSTANT_ALPHA: 12,
  ONE_MINUS_CONSTANT_ALPHA: 13,
  SRC_ALPHA_SATURATE: 14,
} as const;
