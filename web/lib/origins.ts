/** Follows a fragment's NaN, and its undefined results, into the stage that made them. */
import type { FragmentTrace, Origin, Run, Stage, UndefinedResult } from './types.ts';

export interface Staged<T extends Origin> {
  origin: T;
  stage: Stage;
  run: Run;
  /** In the vertex stage: which of the fragment's `vertices`. */
  corner?: number;
}

const vertexRuns = ({ vertices }: FragmentTrace) =>
  vertices.flatMap((vertex, corner) =>
    [vertex.reversed ?? [], vertex].flat().map((run: Run) => ({ stage: 'vertex' as const, run, corner })),
  );

export function nanOf(fragment: FragmentTrace): Staged<Origin> | undefined {
  const origin = fragment.firstNaN;
  if (!origin) return undefined;
  const kind = origin.expression?.kind;
  for (const vertex of kind === 'variable' || kind === 'access' ? vertexRuns(fragment) : [])
    if (vertex.run.firstNaN) return { ...vertex, origin: vertex.run.firstNaN };
  return { origin, stage: 'fragment', run: fragment };
}

/** One for each place. */
export function undefinedOf(fragment: FragmentTrace): Staged<UndefinedResult>[] {
  const all = [{ stage: 'fragment' as const, run: fragment }, ...vertexRuns(fragment)].flatMap(
    (staged) => staged.run.undefined?.map((origin) => ({ ...staged, origin })) ?? [],
  );
  return all.filter(
    ({ stage, origin }, i) =>
      i === all.findIndex((other) => other.stage === stage && other.origin.mark === origin.mark),
  );
}
