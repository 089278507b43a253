/** What TypeScript shares with C. The build writes this file from src/wasm/layout/context.c. */

export const ContextLimit = {
  levels: 15,
  slots: 32,
  streams: 16,
  pointSize: 1024,
  levelBytes: 1073741824,
} as const;

export const TexelFormat = { rgba8: 0, srgb8: 1, float: 2, int: 3, uint: 4, depth: 5 } as const;

export const Precision = { full: 0, half: 1, r11g11b10: 2, rgb10a2: 3 } as const;

export const TextureKind = { flat: 0, cube: 1, volume: 2, array: 3 } as const;

export const Plane = { texels: 0, stencils: 1 } as const;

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

export const DrawResult = { failed: 0, recorded: 1, outOfRange: 2 } as const;
