// The one table of internal formats: OpenGL ES 3.0, tables 3.2, 3.3, 3.13 and 3.14.
import { GL } from '../constants.ts';
import { DEPTH, encode, LUMINANCE, SRGB, type Encoding, type NumberKind } from './encodings.ts';

export interface Format {
  /** The sized internal format. LUMINANCE, ALPHA and LUMINANCE_ALPHA have none, and keep their own names. */
  readonly name: number;
  /** The `format` and the `type`s with which texImage2D takes it. */
  readonly format: number;
  readonly types: readonly number[];
  /** In bits. Luminance counts as red. */
  readonly red: number;
  readonly green: number;
  readonly blue: number;
  readonly alpha: number;
  readonly depth: number;
  readonly stencil: number;
  /** UNSIGNED_NORMALIZED, SIGNED_NORMALIZED, FLOAT, INT or UNSIGNED_INT. */
  readonly componentType: number;
  readonly isInteger: boolean;
  readonly isSrgb: boolean;
  readonly isSized: boolean;
  /** Always, never, or with any of these extensions. */
  readonly colorRenderable: boolean | readonly string[];
  readonly encoding: Encoding;
}

interface Extensions {
  has(extension: string): boolean;
}

const componentTypes: Record<NumberKind, number> = {
  unorm: GL.UNSIGNED_NORMALIZED,
  snorm: GL.SIGNED_NORMALIZED,
  float: GL.FLOAT,
  shared: GL.FLOAT,
  int: GL.INT,
  uint: GL.UNSIGNED_INT,
};

const table = new Map<number, Format>();

function add(
  name: number,
  format: number,
  types: number[],
  kind: NumberKind,
  bits: number[],
  colorRenderable: Format['colorRenderable'],
  flags = 0,
): void {
  const [red = 0, green = 0, blue = 0, alpha = 0] = flags & DEPTH ? [] : bits;
  const [depth = 0, stencil = 0] = flags & DEPTH ? bits : [];
  table.set(name, {
    name,
    format,
    types,
    red,
    green,
    blue,
    alpha: kind === 'shared' ? 0 : alpha,
    depth,
    stencil,
    componentType: componentTypes[kind],
    isInteger: kind === 'int' || kind === 'uint',
    isSrgb: (flags & SRGB) !== 0,
    isSized: name !== format,
    colorRenderable,
    encoding: encode(kind, bits, flags),
  });
}

const floats = ['EXT_color_buffer_float'];
const halves = [...floats, 'EXT_color_buffer_half_float'];

/** R, RG, RGB and RGBA of one size. Of those with three channels, only RGB8 can be drawn into. */
function addFamily(
  suffix: '8' | '8_SNORM' | `${16 | 32}F` | `${8 | 16 | 32}${'I' | 'UI'}`,
  types: number[],
  kind: NumberKind,
  renderable: Format['colorRenderable'],
): void {
  const channels = [
    ['R', 'RED'],
    ['RG', 'RG'],
    ['RGB', 'RGB'],
    ['RGBA', 'RGBA'],
  ] as const;
  for (const [prefix, base] of channels) {
    const format = kind === 'int' || kind === 'uint' ? GL[`${base}_INTEGER`] : GL[base];
    const bits = Array<number>(prefix.length).fill(parseInt(suffix));
    add(
      GL[`${prefix}${suffix}`],
      format,
      types,
      kind,
      bits,
      (prefix !== 'RGB' || suffix === '8') && renderable,
    );
  }
}

const byte = GL.UNSIGNED_BYTE;
const tens = GL.UNSIGNED_INT_2_10_10_10_REV;
const anyFloat = [GL.HALF_FLOAT, GL.FLOAT];

addFamily('8', [byte], 'unorm', true);
addFamily('8_SNORM', [GL.BYTE], 'snorm', false);
addFamily('16F', anyFloat, 'float', halves);
addFamily('32F', [GL.FLOAT], 'float', floats);
addFamily('8UI', [byte], 'uint', true);
addFamily('8I', [GL.BYTE], 'int', true);
addFamily('16UI', [GL.UNSIGNED_SHORT], 'uint', true);
addFamily('16I', [GL.SHORT], 'int', true);
addFamily('32UI', [GL.UNSIGNED_INT], 'uint', true);
addFamily('32I', [GL.INT], 'int', true);
add(GL.SRGB8, GL.RGB, [byte], 'unorm', [8, 8, 8], false, SRGB);
add(GL.SRGB8_ALPHA8, GL.RGBA, [byte], 'unorm', [8, 8, 8, 8], true, SRGB);
add(GL.RGB565, GL.RGB, [byte, GL.UNSIGNED_SHORT_5_6_5], 'unorm', [5, 6, 5], true);
add(GL.RGBA4, GL.RGBA, [byte, GL.UNSIGNED_SHORT_4_4_4_4], 'unorm', [4, 4, 4, 4], true);
add(GL.RGB5_A1, GL.RGBA, [byte, GL.UNSIGNED_SHORT_5_5_5_1, tens], 'unorm', [5, 5, 5, 1], true);
add(GL.RGB10_A2, GL.RGBA, [tens], 'unorm', [10, 10, 10, 2], true);
add(GL.RGB10_A2UI, GL.RGBA_INTEGER, [tens], 'uint', [10, 10, 10, 2], true);
add(GL.R11F_G11F_B10F, GL.RGB, [GL.UNSIGNED_INT_10F_11F_11F_REV, ...anyFloat], 'float', [11, 11, 10], floats);
add(GL.RGB9_E5, GL.RGB, [GL.UNSIGNED_INT_5_9_9_9_REV, ...anyFloat], 'shared', [9, 9, 9, 5], false);
add(GL.ALPHA, GL.ALPHA, [byte], 'unorm', [0, 0, 0, 8], false);
add(GL.LUMINANCE, GL.LUMINANCE, [byte], 'unorm', [8], false, LUMINANCE);
add(GL.LUMINANCE_ALPHA, GL.LUMINANCE_ALPHA, [byte], 'unorm', [8, 0, 0, 8], false, LUMINANCE);
add(
  GL.DEPTH_COMPONENT16,
  GL.DEPTH_COMPONENT,
  [GL.UNSIGNED_SHORT, GL.UNSIGNED_INT],
  'unorm',
  [16],
  false,
  DEPTH,
);
add(GL.DEPTH_COMPONENT24, GL.DEPTH_COMPONENT, [GL.UNSIGNED_INT], 'unorm', [24], false, DEPTH);
add(GL.DEPTH_COMPONENT32F, GL.DEPTH_COMPONENT, [GL.FLOAT], 'float', [32], false, DEPTH);
add(GL.DEPTH24_STENCIL8, GL.DEPTH_STENCIL, [GL.UNSIGNED_INT_24_8], 'unorm', [24, 8], false, DEPTH);
add(
  GL.DEPTH32F_STENCIL8,
  GL.DEPTH_STENCIL,
  [GL.FLOAT_32_UNSIGNED_INT_24_8_REV],
  'float',
  [32, 8],
  false,
  DEPTH,
);
// Only a renderbuffer can have it, so no type goes with it.
add(GL.STENCIL_INDEX8, GL.NONE, [], 'unorm', [0, 8], false, DEPTH);

/** By `name`. RGB and RGBA are not here: see `effectiveFormat`. */
export const formats: ReadonlyMap<number, Format> = table;

/** What RGB and RGBA stand for, by the type of their first pixels (table 3.12). */
const unsized = new Map<number, Record<number, number | undefined>>([
  [GL.RGB, { [byte]: GL.RGB8, [GL.UNSIGNED_SHORT_5_6_5]: GL.RGB565 }],
  [
    GL.RGBA,
    { [byte]: GL.RGBA8, [GL.UNSIGNED_SHORT_4_4_4_4]: GL.RGBA4, [GL.UNSIGNED_SHORT_5_5_5_1]: GL.RGB5_A1 },
  ],
]);

/** The format that an `internalformat` gives with pixels of this type. Undefined if it gives none. */
export function effectiveFormat(internalformat: number, type: number): Format | undefined {
  return table.get(unsized.get(internalformat)?.[type] ?? internalformat);
}

export function isColorRenderable(c: Extensions, { colorRenderable }: Format): boolean {
  return typeof colorRenderable === 'boolean' ? colorRenderable : colorRenderable.some((name) => c.has(name));
}

/** Depths are not, though they may be filtered when they are compared. */
export function isFilterable(c: Extensions, format: Format): boolean {
  if (format.isInteger || format.depth > 0) return false;
  return format.red < 32 || c.has('OES_texture_float_linear');
}
