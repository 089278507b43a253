/** The names by which calls ask for a shader's variables. */
import { GL } from '../constants.ts';
import { fail } from '../errors.ts';
import { ShaderLimit } from '../layout.ts';
import { instanceOf, WebGLActiveInfo } from '../objects.ts';
import type { Variable } from './description.ts';
import { shaderType } from './types.ts';

/** WebGL 1, "Characters Outside the GLSL Source Character Set". */
export function checkName(name: string): void {
  if (name.length > ShaderLimit.nameLength) {
    fail(GL.INVALID_VALUE, `the name is longer than ${ShaderLimit.nameLength} characters`);
  }
  if (/[^\t-\r -~]|["$'@\\`]/.test(name)) fail(GL.INVALID_VALUE, 'the name has a character that GLSL lacks');
}

export const isReserved = (name: string): boolean => /^(gl|_?webgl)_/.test(name);

/** The variable that `name` means, and which of its elements. `a` and `a[0]` are both an array's first. */
export function findElement<T extends Variable>(
  name: string,
  find: (stem: string) => T | undefined,
): { variable: T; index: number } | undefined {
  const [, stem = name, digits] = /^(.*)\[(\d+)\]$/.exec(name) ?? ([] as (string | undefined)[]);
  const variable = find(stem);
  const index = Number(digits ?? 0);
  return variable && (digits === undefined || index < (variable.length ?? 0))
    ? { variable, index }
    : undefined;
}

/** For getActiveAttrib and its like. `suffix` follows an array's name. */
export function activeInfo(
  variables: readonly Variable[] | undefined,
  index: number,
  suffix = '[0]',
): object {
  const { name, type, length } = variables?.[index] ?? fail(GL.INVALID_VALUE, 'the index is out of range');
  const fields = { name: length ? name + suffix : name, size: length ?? 1, type: shaderType(type).code };
  return instanceOf(WebGLActiveInfo, fields);
}
