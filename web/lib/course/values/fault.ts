/** What a search finds. */
import type { Known } from './key.ts';
import type { Flow } from './flow.ts';
import type { Mutation } from './mutations.ts';
import type { Graft } from './repairs.ts';
import type { Trial } from './run.ts';

export interface Fault {
  /** The expression whose change shows the fault, and that change. */
  at: number;
  trial: Trial;
  /** Absent for a graft. */
  kind?: Mutation['kind'];
  /** Whether that change alone mends the answer. */
  mends: boolean;
  /** The earlier statements that the fault could be in, if it is not sure to be in this expression's. */
  suspects: number[];
  /** The account of one statement that those suspects cast doubt on. */
  doubted?: Fault;
  /** The solution's values that were put in. */
  grafted: Known[];
  /** The expression is right, but HLSL keeps only its first number or its whole part, to fit the variable. */
  isCut?: boolean;
  /** It is written to a variable whose earlier value is still needed. */
  isTooSoon?: boolean;
  /** Its statement has no effect: a result is not kept, or a test has no branch. */
  isVoid?: boolean;
  /** An expression that has the wanted value, which goes nowhere. */
  lostAt?: number;
  /** The value of an inner variable of the same name, which was meant for the outer one. */
  hiddenAt?: number;
}

/** The sites that a mended answer still uses. Their values do the work that they are used for. */
export function vouchedBy({ mends, trial }: Fault, flow: Flow): Set<number> {
  const used = new Set(mends ? [flow.output] : []);
  const cut = trial.map(({ site }) => site);
  for (const at of used) for (const input of cut.includes(at) ? [] : flow.inputs[at]) used.add(input);
  return used;
}

/** The fault that a graft shows by mending the answer. */
export const faultAt = ({ at, trial, known }: Graft): Fault => ({
  at,
  trial,
  mends: true,
  suspects: [],
  grafted: [known],
});
