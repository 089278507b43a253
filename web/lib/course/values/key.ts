/** All that is known of the solution's values. It has no text of the solution, nor how its values feed each other. */
import { crc32 } from '../../crc32.ts';
import { Spot } from '../../layout.ts';
import { ABSENT, type DrawnPass, type Replays } from '../../replay.ts';
import { objectsOf } from '../../scene-files.ts';
import { mainText } from '../../shader-source.ts';
import type { AnyShaderSource, Scene, ShaderInfo } from '../../types.ts';
import type { Pictures } from '../pictures.ts';
import { withoutComments } from '../code.ts';
import type { Pixel } from '../samples.ts';
import { Unfollowable } from './budget.ts';
import { Flow } from './flow.ts';
import { Run, SPOT_ROW, type Spots } from './run.ts';
import { covers, equals, isNear, isUniform, ranAt, rowsRun, scalarAt, type Series } from './series.ts';

/** A value that the solution works out on its way. */
export interface Known extends Series {
  /** Hashes of the names of the variables that it is written to. */
  names: number[];
  /** It is a uniform, an input or a number, as it was given. */
  isPlain: boolean;
  /** It could as well be worked out at the vertices, and interpolated. */
  isLinear: boolean;
  /** It is what one of several branches left in a variable. */
  isMerged: boolean;
}

export interface PassKey {
  /** How many of the object's passes are drawn before it. */
  pass: number;
  spots: Spots;
  /** Of each row. */
  pixels: Pixel[];
  known: Known[];
}

export interface Key {
  passes: PassKey[];
  /** Of each scene, the passes that the solution draws. */
  drawn: DrawnPass[][];
  /** The start's statements that the solution keeps, as `statementKey` gives them. */
  given: string[];
}

/** By pass and then by alternative: the values of another right answer that the solution lacks. */
export type OtherValues = Known[][][];

export const statementKey = (text: string): string => withoutComments(text).replace(/\s/g, '');

const encoder = new TextEncoder();

export const hashOfName = (name: string): number =>
  crc32(encoder.encode(name.toLowerCase().replaceAll('_', '')));

/** The passes of the objects that wear the scene's own shader. */
export function ownPasses(scene: Scene, passes: DrawnPass[]): DrawnPass[] {
  const objects = objectsOf(scene);
  const isOwn = (object: number) =>
    object === 0 || (objects.at(object)?.shader ?? scene.shader) === scene.shader;
  return passes.filter(({ object }) => object < objects.length && isOwn(object));
}

/** The same spots, each moved to one corner of its triangle. */
function atCorner({ scenes, data }: Spots, corner: number): Spots {
  const moved = data.slice();
  for (let at = Spot.weights; at < moved.length; at += SPOT_ROW)
    moved.fill(0, at, at + 12).fill(1, at + 4 * corner, at + 4 * corner + 4);
  return { scenes, data: moved };
}

function isBlendOf(series: Series, corners: Series[], { data }: Spots): boolean {
  return rowsRun(series).every((row) => {
    const weights = [0, 4, 8].map((at) => data[row * SPOT_ROW + Spot.weights + at]);
    for (let index = 0; index < series.size; index++) {
      const blend = corners.reduce((sum, corner, k) => sum + weights[k] * scalarAt(corner, row, index), 0);
      if (!isNear(blend, scalarAt(series, row, index))) return false;
    }
    return true;
  });
}

/** Only coordinates keep their neighbours, which decide the level of a texture. */
const withoutNeighbours = ({ stage, size, data }: Series, hasReads: boolean) =>
  stage === 'vertex' || (size === 2 && hasReads) ? data : data.map((x, at) => (at % 4 ? ABSENT : x));

/** A uniform that is read in a branch holds outside it too. Left as it is, it would carry the branch's test along. */
function spread(series: Series, scenes: number[]): Series {
  if (!isUniform(series, scenes)) return series;
  const [rows, width] = [rowsRun(series), 4 * series.size];
  const data = series.data.slice();
  for (const [row, scene] of scenes.entries()) {
    const from = ranAt(series, row) ? undefined : rows.find((it) => scenes[it] === scene);
    if (from !== undefined) data.copyWithin(row * width, from * width, (from + 1) * width);
  }
  return { ...series, data };
}

const holds = (known: Series, own: Series) =>
  known.size === own.size && equals(own, known) && covers(known, own);

/** In the order in which the solution works them out. It fills in the spots' outcomes. */
async function findKnown(replays: Replays, scenes: Scene[], pass: number, spots: Spots, hasReads: boolean) {
  const run = await Run.start(replays, scenes, pass, spots);
  const { series, outcomes } = await run.values();
  for (const [row, outcome] of outcomes.entries()) spots.data.set(outcome, row * SPOT_ROW + Spot.size);
  const corners: Series[][] = [];
  for (const corner of [0, 1, 2]) {
    const moved = await Run.start(replays, scenes, pass, atCorner(spots, corner));
    corners.push((await moved.values()).series);
  }

  const flow = new Flow(run, series);
  const known: Known[] = [];
  for (const at of flow.live) {
    if (rowsRun(series[at]).length === 0) continue;
    const own = spread(series[at], flow.isFixed(at) ? spots.scenes.map(() => 0) : spots.scenes);
    let entry = known.find((it) => holds(it, own));
    if (!entry) {
      const atCorners = corners.map((each) => each[at]);
      const isLinear = own.stage === 'fragment' && isBlendOf(own, atCorners, spots);
      entry = {
        ...own,
        data: withoutNeighbours(own, hasReads),
        names: [],
        isPlain: flow.isPlain(at),
        isMerged: flow.chooses(at) && flow.isRead(at),
        isLinear,
      };
      known.push(entry);
    }
    const name = flow.nameOf(at);
    if (name !== undefined) entry.names.push(hashOfName(name));
  }
  return { known, statements: run.sites.flatMap(({ text }) => (text ? statementKey(text) : [])) };
}

const readsPictures = ({ params }: ShaderInfo) => params.some(({ kind }) => kind === 'picture');

export async function otherValues(replays: Replays, key: Key, alternatives: Pictures[]) {
  const others: OtherValues = key.passes.map(() => []);
  for (const [index, { pass, spots, known }] of key.passes.entries()) {
    for (const { drawn, info } of alternatives) {
      // The wanted outcomes stay the solution's.
      const copy = { ...spots, data: spots.data.slice() };
      try {
        const found = await findKnown(replays, drawn, pass, copy, readsPictures(info));
        others[index].push(found.known.filter((own) => !known.some((it) => holds(it, own))));
      } catch (error) {
        if (!(error instanceof Unfollowable)) throw error;
      }
    }
  }
  return others;
}

/** `pixels` are those to sample in each of the solution's scenes. */
export async function makeKey(
  replays: Replays,
  { drawn: scenes, info }: Pictures,
  pixels: Pixel[][],
  start: AnyShaderSource,
) {
  const key: Key = { passes: [], drawn: [], given: [] };
  const hasReads = readsPictures(info);
  const texts = [mainText(start), start.vertex ?? '', ...Object.values(start.includes ?? {})];
  const started = texts.map(statementKey).join();
  const found: { scene: number; pixel: Pixel; spot: Float32Array }[] = [];
  for (const [scene, chosen] of pixels.entries()) {
    const { spots, passes } = await replays.spots(scenes[scene], chosen.flat());
    const own = (key.drawn[scene] = ownPasses(scenes[scene], passes));
    for (const [index, pixel] of chosen.entries()) {
      const spot = spots.subarray(index * Spot.size, (index + 1) * Spot.size);
      if (own.some(({ object }) => object === spot[Spot.object])) found.push({ scene, pixel, spot });
    }
  }
  for (const pass of [...new Set(found.map(({ spot }) => spot[Spot.pass]))].sort()) {
    const rows = found.filter(({ spot }) => spot[Spot.pass] === pass);
    const spots = { scenes: rows.map(({ scene }) => scene), data: new Float32Array(rows.length * SPOT_ROW) };
    for (const [row, { spot }] of rows.entries()) spots.data.set(spot, row * SPOT_ROW);
    try {
      const { known, statements } = await findKnown(replays, scenes, pass, spots, hasReads);
      key.given.push(...new Set(statements.filter((text) => started.includes(text))));
      key.passes.push({ pass, spots, pixels: rows.map(({ pixel }) => pixel), known });
    } catch (error) {
      if (!(error instanceof Unfollowable)) throw error;
    }
  }
  return key;
}
