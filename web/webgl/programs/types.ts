/** GLSL's types, by the names that the compiler gives them. */
import { GL } from '../constants.ts';
import type { Scalar } from './reflection.ts';

export interface ShaderType {
  /** As getActiveUniform gives it. */
  readonly code: number;
  /** For a sampler, what it reads. */
  readonly scalar: Scalar | 'bool';
  readonly rows: number;
  readonly columns: number;
  readonly sampler?: { readonly target: number; readonly isShadow: boolean };
}

const types = new Map<string, ShaderType>();
const codeOf = (name: string) => GL[name as keyof typeof GL];

const SCALARS = [
  ['float', '', 'FLOAT'],
  ['int', 'i', 'INT'],
  ['uint', 'u', 'UNSIGNED_INT'],
  ['bool', 'b', 'BOOL'],
] as const;

const SAMPLERS = [
  ['2D', '2D', GL.TEXTURE_2D],
  ['Cube', 'CUBE', GL.TEXTURE_CUBE_MAP],
  ['3D', '3D', GL.TEXTURE_3D],
  ['2DArray', '2D_ARRAY', GL.TEXTURE_2D_ARRAY],
] as const;

for (const [scalar, letter, word] of SCALARS) {
  types.set(scalar, { code: codeOf(word), scalar, rows: 1, columns: 1 });
  for (const rows of [2, 3, 4]) {
    types.set(`${letter}vec${rows}`, { code: codeOf(`${word}_VEC${rows}`), scalar, rows, columns: 1 });
  }
  for (const [kind, suffix, target] of scalar === 'bool' ? [] : SAMPLERS) {
    const add = (name: string, code: string, isShadow: boolean) =>
      types.set(name, { code: codeOf(code), scalar, rows: 1, columns: 1, sampler: { target, isShadow } });
    add(`${letter}sampler${kind}`, `${letter && `${word}_`}SAMPLER_${suffix}`, false);
    if (scalar === 'float' && kind !== '3D') add(`sampler${kind}Shadow`, `SAMPLER_${suffix}_SHADOW`, true);
  }
}

for (const columns of [2, 3, 4]) {
  for (const rows of [2, 3, 4]) {
    const shape = rows === columns ? `${rows}` : `${columns}x${rows}`;
    types.set(`mat${shape}`, { code: codeOf(`FLOAT_MAT${shape}`), scalar: 'float', rows, columns });
  }
}

export const shaderType = (name: string): ShaderType => types.get(name)!;
