/** The entry points of uniform blocks, and the queries that came with them. */
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum } from '../errors.ts';
import { MAX_UNIFORM_BUFFER_BINDINGS } from '../state/limits.ts';
import type { UniformDescription } from './description.ts';
import type { Block } from './linked.ts';
import { checkName } from './names.ts';
import { checkExists, linkedOf, type Program } from './objects.ts';
import { shaderType } from './types.ts';

export function getUniformIndices(c: Context, program: Program, names: string[]): number[] {
  checkExists(c, program);
  names.forEach(checkName);
  const { linked } = program;
  return names.map((name) => {
    const stem = name.replace(/\[0\]$/, '');
    const index = linked?.uniformIndices.get(stem);
    const isFound = index !== undefined && (stem === name || linked?.description.uniforms[index].length);
    return isFound ? index : GL.INVALID_INDEX;
  });
}

const UNIFORM_PROPERTIES: Partial<Record<number, (uniform: UniformDescription) => number | boolean>> = {
  [GL.UNIFORM_TYPE]: ({ type }) => shaderType(type).code,
  [GL.UNIFORM_SIZE]: ({ length }) => length ?? 1,
  [GL.UNIFORM_BLOCK_INDEX]: ({ layout }) => layout?.block ?? -1,
  [GL.UNIFORM_OFFSET]: ({ layout }) => layout?.offset ?? -1,
  [GL.UNIFORM_ARRAY_STRIDE]: ({ layout }) => layout?.arrayStride ?? -1,
  [GL.UNIFORM_MATRIX_STRIDE]: ({ layout }) => layout?.matrixStride ?? -1,
  [GL.UNIFORM_IS_ROW_MAJOR]: ({ layout }) => layout?.isRowMajor ?? false,
};

export function getActiveUniforms(c: Context, program: Program, indices: number[], name: number): unknown[] {
  checkExists(c, program);
  const property = UNIFORM_PROPERTIES[name] ?? failEnum('parameter', name);
  return indices.map((index) =>
    property(
      program.linked?.description.uniforms[index] ?? fail(GL.INVALID_VALUE, 'an index is out of range'),
    ),
  );
}

export function getUniformBlockIndex(c: Context, program: Program, name: string): number {
  checkExists(c, program);
  checkName(name);
  const index = program.linked?.blocks.findIndex(
    (block) => block.name === name || block.name === `${name}[0]`,
  );
  return index === undefined || index < 0 ? GL.INVALID_INDEX : index;
}

function blockOf(c: Context, program: Program, index: number): Block {
  checkExists(c, program);
  return program.linked?.blocks[index] ?? fail(GL.INVALID_VALUE, 'the program has no block of that index');
}

export function getActiveUniformBlockName(c: Context, program: Program, index: number): string {
  linkedOf(c, program);
  return blockOf(c, program, index).name;
}

const BLOCK_PROPERTIES: Partial<Record<number, (block: Block) => unknown>> = {
  [GL.UNIFORM_BLOCK_BINDING]: ({ binding }) => binding,
  [GL.UNIFORM_BLOCK_DATA_SIZE]: ({ size }) => size,
  [GL.UNIFORM_BLOCK_ACTIVE_UNIFORMS]: ({ memberCount }) => memberCount,
  [GL.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES]: ({ firstMember, memberCount }) =>
    Uint32Array.from({ length: memberCount }, (_, i) => firstMember + i),
  [GL.UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER]: ({ isInVertex }) => isInVertex,
  [GL.UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER]: ({ isInFragment }) => isInFragment,
};

export function getActiveUniformBlockParameter(
  c: Context,
  program: Program,
  index: number,
  name: number,
): unknown {
  const block = blockOf(c, program, index);
  return (BLOCK_PROPERTIES[name] ?? failEnum('parameter', name))(block);
}

export function uniformBlockBinding(c: Context, program: Program, index: number, binding: number): void {
  const block = blockOf(c, program, index);
  if (binding >= MAX_UNIFORM_BUFFER_BINDINGS) fail(GL.INVALID_VALUE, 'the binding is out of range');
  block.binding = binding;
}
