/** The result of one successful linkProgram, with the values of its uniforms. */
import type { Core } from '../core.ts';
import type { BufferObject } from '../state/buffer-state.ts';
import type { BlockDescription, Description, UniformDescription } from './description.ts';
import type { Executable, InputLocation, SamplerSlot, Scalar } from './reflection.ts';
import { shaderType } from './types.ts';

export interface Block extends BlockDescription {
  binding: number;
  /** What its members were last read from. */
  source?: { buffer: BufferObject; version: number; offset: number };
}

const scalarOf = (type: string) => shaderType(type).scalar as Scalar;

export class Linked implements Executable {
  readonly description: Description;
  readonly inputs: InputLocation[] = [];
  readonly samplers: SamplerSlot[] = [];
  readonly outputs: (Scalar | undefined)[] = [];
  readonly blocks: Block[];
  /** Where its uniforms start in the heap's views of 32 bits. */
  readonly firstWord: number;
  /** The index of each uniform, by its name without `[0]`. */
  readonly uniformIndices: ReadonlyMap<string, number>;
  /** No two types of sampler shared a unit at the last draw, and none has changed since. */
  hasSoundUnits = false;

  constructor(
    core: Core,
    readonly handle: number,
  ) {
    const json = core.check(core.c.ss_linked_describe(handle, core.error));
    const { attributes, outputs, uniforms, blocks } = (this.description = core.takeJson(json) as Description);
    this.firstWord = core.c.ss_linked_words(handle) >>> 2;
    this.uniformIndices = new Map(uniforms.map(({ name }, index) => [name, index]));
    this.blocks = blocks.map((block) => ({ ...block, binding: 0 }));
    for (const { type, location } of attributes) {
      for (let column = 0; location >= 0 && column < shaderType(type).columns; column++) {
        this.inputs.push({ location: location + column, scalar: scalarOf(type) });
      }
    }
    for (const { type, location, length = 1 } of outputs) {
      for (let i = 0; i < length; i++) this.outputs[location + i] = scalarOf(type);
    }
    for (const uniform of uniforms) this.addSlots(uniform);
  }

  private addSlots({ name, type, length }: UniformDescription): void {
    const { code, sampler } = shaderType(type);
    for (let i = 0; sampler && i < (length ?? 1); i++) {
      this.samplers.push({
        name: length ? `${name}[${i}]` : name,
        type: code,
        scalar: scalarOf(type),
        ...sampler,
        unit: 0,
      });
    }
  }

  /** A texture unit that samplers of two types would read, which no draw allows. */
  findContestedUnit(): number | undefined {
    return this.samplers.find((a) => this.samplers.some((b) => a.unit === b.unit && a.type !== b.type))?.unit;
  }
}
