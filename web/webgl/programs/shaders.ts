/** The entry points of shader objects. */
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { failEnum } from '../errors.ts';
import { ShaderLimit } from '../layout.ts';
import { instanceOf, WebGLShaderPrecisionFormat } from '../objects.ts';
import { attempt, checkExists, Shader } from './objects.ts';

/** Gives its ss_stage. */
function stageOf(type: number): number {
  return type === GL.VERTEX_SHADER ? 0 : type === GL.FRAGMENT_SHADER ? 1 : failEnum('shader type', type);
}

export function createShader(c: Context, type: number): Shader {
  stageOf(type);
  return new Shader(c, type);
}

export function deleteShader(c: Context, shader: Shader | null): void {
  if (c.mayDelete(shader)) shader.delete();
}

export const isShader = (c: Context, shader: Shader | null): boolean => c.owns(shader) && !shader?.isFreed;

export function shaderSource(c: Context, shader: Shader, source: string): void {
  checkExists(c, shader);
  shader.source = source;
}

export function getShaderSource(c: Context, shader: Shader): string {
  checkExists(c, shader);
  return shader.source;
}

export function compileShader(c: Context, shader: Shader): void {
  checkExists(c, shader);
  // WebGL 1, "Characters Outside the GLSL Source Character Set". Our compiler, which reads files, would pass over it.
  if (shader.source.startsWith('\ufeff')) {
    shader.setCompiled(0);
    shader.log =
      'ERROR: 0:1: the source starts with a byte-order mark (U+FEFF), which WebGL does not allow. Save the file without it\n';
    return;
  }
  const { core, handle } = c;
  // One character more than the limit is enough to be refused.
  const result = core.withText(shader.source.slice(0, ShaderLimit.sourceBytes + 1), (text, size) =>
    attempt(c, () => core.c.ss_compiled_create(handle, stageOf(shader.type), text, size)),
  );
  shader.setCompiled(typeof result === 'number' ? result : 0);
  // As browsers write it. three.js reads the line from it, to show the source around the fault.
  shader.log = typeof result === 'number' ? '' : `ERROR: ${result.file}:${result.line}: ${result.message}\n`;
}

export function getShaderInfoLog(c: Context, shader: Shader): string {
  checkExists(c, shader);
  return shader.log;
}

export function getShaderParameter(c: Context, shader: Shader, name: number): unknown {
  checkExists(c, shader);
  switch (name) {
    case GL.SHADER_TYPE:
      return shader.type;
    case GL.DELETE_STATUS:
      return shader.deleted;
    case GL.COMPILE_STATUS:
      return shader.compiled !== 0;
    default:
      failEnum('parameter', name);
  }
}

/** Every precision runs as highp: IEEE single floats, and 32-bit integers. */
export function getShaderPrecisionFormat(_c: Context, shaderType: number, type: number): object {
  stageOf(shaderType);
  if (type < GL.LOW_FLOAT || type > GL.HIGH_INT) failEnum('precision type', type);
  const format =
    type <= GL.HIGH_FLOAT
      ? { rangeMin: 127, rangeMax: 127, precision: 23 }
      : { rangeMin: 31, rangeMax: 30, precision: 0 };
  return instanceOf(WebGLShaderPrecisionFormat, format);
}
