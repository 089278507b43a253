/** The entry points of program objects. */
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum } from '../errors.ts';
import { MAX_VERTEX_ATTRIBS } from '../state/limits.ts';
import { Linked } from './linked.ts';
import { activeInfo, checkName, findElement, isReserved } from './names.ts';
import { attempt, checkExists, linkedOf, Program, type Shader } from './objects.ts';

const STAGE_NAMES = ['vertex', 'fragment'];

export const createProgram = (c: Context): Program => new Program(c);

export function deleteProgram(c: Context, program: Program | null): void {
  if (c.mayDelete(program)) program.delete();
}

export const isProgram = (c: Context, program: Program | null): boolean =>
  c.owns(program) && !program?.isFreed;

export function attachShader(c: Context, program: Program, shader: Shader): void {
  checkExists(c, program);
  checkExists(c, shader);
  if (program.shaders.has(shader.type))
    fail(GL.INVALID_OPERATION, 'a shader of this type is attached already');
  program.shaders.set(shader.type, shader.hold());
}

export function detachShader(c: Context, program: Program, shader: Shader): void {
  checkExists(c, program);
  checkExists(c, shader);
  if (program.shaders.get(shader.type) !== shader) fail(GL.INVALID_OPERATION, 'the shader is not attached');
  program.shaders.delete(shader.type);
  shader.release();
}

export function getAttachedShaders(c: Context, program: Program): Shader[] {
  checkExists(c, program);
  return [...program.shaders.values()];
}

export function bindAttribLocation(c: Context, program: Program, location: number, name: string): void {
  checkExists(c, program);
  checkName(name);
  if (isReserved(name)) fail(GL.INVALID_OPERATION, 'the name is reserved');
  if (location >= MAX_VERTEX_ATTRIBS) fail(GL.INVALID_VALUE, 'the location is out of range');
  // No attribute can have any other name.
  if (/^\w+$/.test(name)) program.bindings.set(name, location);
}

/** Gives the log's text if it fails. */
function link(c: Context, program: Program): Linked | string {
  const stages = [GL.VERTEX_SHADER, GL.FRAGMENT_SHADER].map(
    (type) => program.shaders.get(type)?.compiled ?? 0,
  );
  if (stages.includes(0)) return `No compiled ${STAGE_NAMES[stages.indexOf(0)]} shader is attached.\n`;

  const { core, handle } = c;
  const bindings = Array.from(program.bindings, ([name, location]) => `${location} ${name} `).join('');
  const { names, areSeparate } = program.captures;
  const odd = names.find((name) => !/^\w+(\[\d+\])?$/.test(name));
  if (odd !== undefined) return `The vertex shader has no output '${odd}' to capture.\n`;

  const result = core.withText(bindings, (bound) =>
    core.withText(names.map((name) => `${name} `).join(''), (captured) =>
      attempt(c, () => core.c.ss_linked_create(handle, ...stages, bound, captured, +areSeparate)),
    ),
  );
  if (typeof result !== 'number') {
    return `ERROR: ${result.file}:${result.line}: ${result.message} (in the ${STAGE_NAMES[result.stage]} shader)\n`;
  }
  try {
    return new Linked(core, result);
  } catch (error) {
    core.c.ss_linked_release(result);
    throw error;
  }
}

export function linkProgram(c: Context, program: Program): void {
  checkExists(c, program);
  if ([...c.programs.activeFeedbacks].some((feedback) => feedback.run?.program === program)) {
    fail(GL.INVALID_OPERATION, 'transform feedback is using the program');
  }
  const result = link(c, program);
  program.setLinked(typeof result === 'string' ? null : result);
  program.log = typeof result === 'string' ? result : '';
  program.isValidated = false;
  if (program === c.programs.current) c.programs.use(program);
}

export function useProgram(c: Context, program: Program | null): void {
  c.check(program);
  if (program) linkedOf(c, program);
  if (c.programs.feedback.isCapturing) fail(GL.INVALID_OPERATION, 'transform feedback is active');
  c.programs.use(program);
}

export function validateProgram(c: Context, program: Program): void {
  checkExists(c, program);
  const unit = program.linked?.findContestedUnit();
  program.isValidated = program.linked !== null && unit === undefined;
  if (program.linked) program.log = program.isValidated ? '' : `Samplers of two types read unit ${unit}.\n`;
}

export function getProgramInfoLog(c: Context, program: Program): string {
  checkExists(c, program);
  return program.log;
}

export function getProgramParameter(c: Context, program: Program, name: number): unknown {
  checkExists(c, program);
  const description = program.linked?.description;
  switch (name) {
    case GL.DELETE_STATUS:
      return program.deleted;
    case GL.LINK_STATUS:
      return program.linked !== null;
    case GL.VALIDATE_STATUS:
      return program.isValidated;
    case GL.ATTACHED_SHADERS:
      return program.shaders.size;
    case GL.ACTIVE_ATTRIBUTES:
      return description?.attributes.length ?? 0;
    case GL.ACTIVE_UNIFORMS:
      return description?.uniforms.length ?? 0;
    case GL.ACTIVE_UNIFORM_BLOCKS:
      return description?.blocks.length ?? 0;
    case GL.TRANSFORM_FEEDBACK_BUFFER_MODE:
      return description?.areSeparate ? GL.SEPARATE_ATTRIBS : GL.INTERLEAVED_ATTRIBS;
    case GL.TRANSFORM_FEEDBACK_VARYINGS:
      return description?.captures.length ?? 0;
    default:
      failEnum('parameter', name);
  }
}

export function getActiveAttrib(c: Context, program: Program, index: number): object {
  checkExists(c, program);
  return activeInfo(program.linked?.description.attributes, index);
}

export function getAttribLocation(c: Context, program: Program, name: string): number {
  const { attributes } = linkedOf(c, program).description;
  checkName(name);
  return attributes.find((attribute) => attribute.name === name)?.location ?? -1;
}

export function getFragDataLocation(c: Context, program: Program, name: string): number {
  const { outputs } = linkedOf(c, program).description;
  checkName(name);
  const found = findElement(name, (stem) => outputs.find((output) => output.name === stem));
  return found && !isReserved(name) ? found.variable.location + found.index : -1;
}
