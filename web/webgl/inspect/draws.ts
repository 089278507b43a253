/** From a pass's JSON to its draws. */
import { decodePacked } from '../../lib/inspecting.ts';
import { Trace } from '../../lib/trace.ts';
import type { FragmentTrace, HistoryEntry, Outcome, Run, Stored, TextureRead } from '../../lib/types.ts';
import type { Context } from '../context.ts';
import type { Archive, Call, Cause, PassEvent } from './events.ts';
import type { DrawFragment, DrawProgram, PixelDraw } from './types.ts';
import { screenRead } from './uppermost.ts';

/** By GL's numbers. */
const MODES = ['POINTS', 'LINES', 'LINE_LOOP', 'LINE_STRIP', 'TRIANGLES', 'TRIANGLE_STRIP', 'TRIANGLE_FAN'];

const TOO_MANY = "the pixel's other traces took all the room. Ask for it with the option `only`.";

/** What made each level of the texture that a read was of. */
export const readCauses = new WeakMap<TextureRead, { owner: WeakRef<Context>; levels: Cause[] }>();

/** For a fragment that fills the screen from a render target, the read that it takes its colour from. */
export const effectReads = new WeakMap<DrawFragment, TextureRead>();

/** Those that fill the screen, whatever they read. */
export const screenFragments = new WeakSet<DrawFragment>();

function defined(name: string, sources: string[]): string | undefined {
  const definition = new RegExp(`^[ \\t]*#[ \\t]*define[ \\t]+${name}[ \\t]+(\\S.*)`, 'm');
  return sources.map((source) => definition.exec(source)?.[1].trim()).find(Boolean);
}

function programOf(c: Context, { address, ...sources }: PassEvent['programs'][number]): DrawProgram {
  const program = c.programs.byLinked.get(address)?.deref();
  const texts = [sources.fragmentSource, sources.vertexSource];
  const [name, type] = [defined('SHADER_NAME', texts) ?? program?.label, defined('SHADER_TYPE', texts)];
  const described = {
    ...(type && { type }),
    ...(name && { name }),
    object: program?.face ?? null,
    ...sources,
  };
  // They would bury all else in console.log.
  return Object.defineProperties(described, {
    vertexSource: { enumerable: false },
    fragmentSource: { enumerable: false },
  });
}

function unpackLazily(run: Run): void {
  if (!run.packed) return;
  decodePacked(run);
  let trace: Trace | undefined;
  let steps: Run['steps'] | undefined;
  const read = () => (trace ??= new Trace(run));
  Object.defineProperties(run, {
    steps: {
      get: () => (steps ??= Array.from({ length: read().length }, (_, number) => read().step(number))),
    },
    folds: { get: () => read().folds },
    packed: { enumerable: false },
  });
}

/** The shared writers number a scene's objects. */
function withoutObject<T extends object>(origin: T): T {
  delete (origin as Partial<HistoryEntry>).object;
  return origin;
}

function adopt(c: Context, trace: FragmentTrace, causes: Record<string, Cause[]>): FragmentTrace {
  for (const run of [trace, ...trace.vertices]) {
    unpackLazily(run);
    for (const read of run.reads)
      readCauses.set(read, { owner: new WeakRef(c), levels: causes[read.sampler] });
  }
  return withoutObject(trace);
}

const isDrawn = (read: TextureRead) =>
  readCauses.get(read)!.levels.some((cause, level) => !level && !('event' in cause && cause.isUpload));

/** Several colours of one framebuffer are the inputs of a shading, and no picture for a pass to hand on. */
function readsGBuffer({ reads }: FragmentTrace): boolean {
  const causes = reads
    .filter(({ format }) => format !== 'depth')
    .map((read) => readCauses.get(read)!.levels[0])
    .filter((cause) => 'event' in cause);
  const attachments = new Map(causes.map(({ event, attachment }) => [event, attachment]));
  return causes.some(({ event, attachment }) => attachments.get(event) !== attachment);
}

/** GL's disabled depth test is to the rasterizer one that always passes, and writes nothing. */
function withoutIdleTest(outcome: Outcome): Outcome {
  if (outcome.depth?.test === 'always' && !outcome.depth.written) delete outcome.depth;
  return outcome;
}

function fragmentsOf(
  { c, options: { only }, isSpent }: Archive,
  { entries, traces }: PassEvent,
): DrawFragment[] {
  const fragments = entries.map(({ call, fragment }): DrawFragment => {
    fragment.outcomes.forEach(withoutIdleTest);
    const { draw = call.number, instance = fragment.instance, primitive = fragment.primitive } = only ?? {};
    const isWanted =
      isSpent && draw === call.number && instance === fragment.instance && primitive === fragment.primitive;
    return { ...withoutObject(fragment), ...(isWanted && { untraced: TOO_MANY }) };
  });
  for (const [i, { fillsScreen }] of entries.entries()) if (fillsScreen) screenFragments.add(fragments[i]);
  for (const told of traces) {
    const fragment = fragments[told.entry];
    if (told.isChosen) delete fragment.untraced;
    if ('untraced' in told) {
      if (told.isChosen) fragment.untraced = told.untraced;
      continue;
    }
    const trace = adopt(c, told.trace, told.causes);
    if (told.isChosen) fragment.trace = trace;
    const read = screenFragments.has(fragment) && !readsGBuffer(trace) && screenRead(trace, isDrawn);
    if (read) effectReads.set(fragment, read);
  }
  return fragments;
}

function primitivesDraw(
  { journal }: Context,
  { number, mode, count, instances, isIndexed }: Call,
  program: DrawProgram,
): PixelDraw {
  const call = `draw${isIndexed ? 'Elements' : 'Arrays'}${instances > 1 ? 'Instanced' : ''}` as const;
  const incomplete = journal.incompleteIn(number);
  return {
    number,
    call,
    program,
    mode: MODES[mode],
    count,
    instances,
    ...(incomplete && { incomplete }),
    fragments: [],
  };
}

/** What a clear that was drawn as a rectangle left. */
const leftBy = ({ color, depth, stencil }: Outcome): Partial<Stored> => ({
  ...(color && { color: color.after }),
  ...(depth && { depth: depth.fragment }),
  ...(stencil && { stencil: stencil.after }),
});

/** One call may be in several of these: see `joined`. */
export function drawsOf(archive: Archive, pass: PassEvent): PixelDraw[] {
  const programs = new Map(pass.programs.map((each) => [each.address, programOf(archive.c, each)]));
  const fragments = fragmentsOf(archive, pass);
  const clear = (number: number, after: Partial<Stored>): PixelDraw => ({
    number,
    call: 'clear',
    fragments: [],
    after,
  });
  return [
    ...pass.clears.map(({ number, ...after }) => clear(number, after)),
    ...pass.entries.flatMap(({ call }, i) => {
      const program = programs.get(call.address);
      if (program) return { ...primitivesDraw(archive.c, call, program), fragments: [fragments[i]] };
      const after = leftBy(fragments[i].outcomes[0]);
      return Object.keys(after).length > 0 ? clear(call.number, after) : [];
    }),
  ];
}

/** In the order of their calls, with the parts of each put together. One with no number is always the first. */
export function joined(parts: PixelDraw[]): PixelDraw[] {
  const draws: PixelDraw[] = [];
  for (const part of parts.toSorted((a, b) => (a.number ?? 0) - (b.number ?? 0))) {
    const last = draws.at(-1);
    if (!last || last.number !== part.number) draws.push(part);
    else if (last.program) last.fragments.push(...part.fragments);
    else last.after = { ...part.after, ...last.after };
  }
  return draws;
}
