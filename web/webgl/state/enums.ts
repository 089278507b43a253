// GL's enums, with the engine's numbers for them. Each map is also the list of what a call accepts.
import { GL } from '../constants.ts';
import { BlendFactor, BlendOp, Comparison, StencilOp } from '../layout.ts';

const byEnum = (table: Partial<Record<keyof typeof GL, number>>): ReadonlyMap<number, number> =>
  new Map(Object.entries(table).map(([name, number]) => [GL[name as keyof typeof GL], number]));

export const COMPARISONS = byEnum(Comparison);
export const STENCIL_OPS = byEnum(StencilOp);
export const EQUATIONS = byEnum(BlendOp);
export const FACTORS = byEnum(BlendFactor);
