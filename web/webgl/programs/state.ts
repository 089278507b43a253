/** The program in use, and the limits on shaders. */
import { GL } from '../constants.ts';
import type { Area, Context } from '../context.ts';
import { ShaderLimit } from '../layout.ts';
import { rebind } from '../objects.ts';
import type { Linked } from './linked.ts';
import type { Program } from './objects.ts';

const { uniformVectors, varyingVectors, blocks, blockBytes } = ShaderLimit;
const combinedComponents = 4 * uniformVectors + (blocks * blockBytes) / 4;

const LIMITS: Partial<Record<number, number>> = {
  [GL.MAX_VERTEX_UNIFORM_VECTORS]: uniformVectors,
  [GL.MAX_FRAGMENT_UNIFORM_VECTORS]: uniformVectors,
  [GL.MAX_VERTEX_UNIFORM_COMPONENTS]: 4 * uniformVectors,
  [GL.MAX_FRAGMENT_UNIFORM_COMPONENTS]: 4 * uniformVectors,
  [GL.MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS]: combinedComponents,
  [GL.MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS]: combinedComponents,
  [GL.MAX_VERTEX_UNIFORM_BLOCKS]: blocks,
  [GL.MAX_FRAGMENT_UNIFORM_BLOCKS]: blocks,
  [GL.MAX_COMBINED_UNIFORM_BLOCKS]: 2 * blocks,
  [GL.MAX_UNIFORM_BLOCK_SIZE]: blockBytes,
  [GL.MAX_VARYING_VECTORS]: varyingVectors,
  [GL.MAX_VARYING_COMPONENTS]: 4 * varyingVectors,
  [GL.MAX_FRAGMENT_INPUT_COMPONENTS]: 4 * varyingVectors,
  [GL.MAX_VERTEX_OUTPUT_COMPONENTS]: 4 * (varyingVectors + 1),
  [GL.MAX_TEXTURE_IMAGE_UNITS]: ShaderLimit.samplers,
  [GL.MAX_VERTEX_TEXTURE_IMAGE_UNITS]: ShaderLimit.samplers,
  [GL.MIN_PROGRAM_TEXEL_OFFSET]: ShaderLimit.minTexelOffset,
  [GL.MAX_PROGRAM_TEXEL_OFFSET]: ShaderLimit.maxTexelOffset,
};

export class Programs implements Area {
  current: Program | null = null;
  /** Null too once a link of the program in use has failed. */
  executable: Linked | null = null;

  constructor(private readonly c: Context) {}

  use(program: Program | null): void {
    this.executable = program?.linked ?? null;
    this.c.core.c.ss_context_set_program(this.c.handle, this.executable?.handle ?? 0);
    this.current = rebind(this.current, program);
  }

  parameter(name: number): unknown {
    return name === GL.CURRENT_PROGRAM ? this.current : LIMITS[name];
  }
}
