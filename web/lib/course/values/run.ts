/** One pass of one shader, run at the sampled spots of every scene: as it is, and with patches. */
import { Outcome, PatchOp, Spot, TermKind } from '../../layout.ts';
import type { Replayed, Replays, Site } from '../../replay.ts';
import type { Scene } from '../../types.ts';
import { Budget, Unfollowable } from './budget.ts';
import type { Series } from './series.ts';

/**
 * A number, a direction along axis ±1, ±2 or ±3, the latest value of one of the run's sites or some components of it, or
 * one of its table's series.
 */
export type Term = number | { axis: number } | { site: number; swizzle?: number[] } | Series;

export interface Patch {
  site: number;
  op: keyof typeof PatchOp;
  terms: [Term, Term?];
}

/** Patches that are tried together. */
export type Trial = Patch[];

export interface Spots {
  /** The scene of each row. Those of one scene are together. */
  scenes: number[];
  /** For each row, a spot and then the outcome that is wanted there. */
  data: Float32Array;
}

export const SPOT_ROW = Spot.size + Outcome.size;

/** What a shader did, with or without patches. */
export interface Values {
  /** By site. A site with no value has a series of size 0. */
  series: Series[];
  /** By row. */
  isRight: boolean[];
  outcomes: Float32Array[];
}

/** What it takes to make a trial, and to set up a site for a call, as so many of a shader's operations. */
const [TRIAL_WORK, SITE_WORK] = [200, 100];
/** In one call's results. */
const MOST_FLOATS = 8e6;
/** Of one scene's rows, a trial is put to so many that are wrong, and so many that are right. */
const TRIED_ROWS = [14, 12];

const GLANCED_ROWS = 4;

function evenly<T>(items: T[], count: number): T[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

const seriesIn = (trials: Trial[]) =>
  new Set(trials.flat().flatMap(({ terms }) => terms.filter((it) => typeof it === 'object' && 'data' in it)));

/** `results` has the series' value at the start of each `width` floats, for each of the rows. */
function gather({ size, data }: Series, rows: number[], results: Float32Array, width: number): void {
  for (let index = 0; index < rows.length; index++)
    for (let i = 0, to = 4 * size * rows[index]; i < 4 * size; i++) data[to + i] = results[index * width + i];
}

const packed = (swizzle: number[]) => swizzle.reduceRight((bits, index) => 4 * bits + index, 0);

export class Run {
  /** By site, and last for the outputs. */
  readonly sources: Set<number>[];
  /** The sites that ran more than once at some spot. Their series hold their last values. */
  readonly repeating = new Set<number>();
  /** Of one row's results, and where each site's value starts in them. */
  readonly #width: number;
  readonly #starts = [1 + Outcome.size];
  readonly #tableAt = new Map<Series, number>();
  #tableSize = 0;
  #last?: { trial: Trial; series: Series[] };
  /** Each scene's rows, laid out for trials, with the scenes that are most often wrong first. */
  #tried?: { scene: number; rows: Float32Array; count: number }[];

  private constructor(
    private readonly replays: Replays,
    private readonly scenes: Scene[],
    private readonly pass: number,
    readonly spots: Spots,
    readonly sites: Site[],
    table: Series[],
    readonly budget: Budget,
  ) {
    this.sources = Array.from({ length: sites.length + 1 }, () => new Set());
    for (const { size } of sites) this.#starts.push(this.#starts.at(-1)! + 4 * size);
    this.#width = this.#starts.at(-1)!;
    for (const series of table) {
      this.#tableAt.set(series, this.#tableSize);
      this.#tableSize += 4 * series.size;
    }
  }

  /** `table` has the series that patches may use. */
  static async start(
    replays: Replays,
    scenes: Scene[],
    pass: number,
    spots: Spots,
    table: Series[] = [],
    budget = new Budget(),
  ) {
    const none = new Float32Array();
    const job = { siteCount: 0, rows: none, rowCount: 0, trials: none, trialCount: 0, width: 0 };
    const listed = await replays.run(scenes[spots.scenes[0]], {
      ...job,
      object: spots.data[Spot.object],
      pass,
    });
    if (!listed?.sites) throw new Unfollowable();
    return new Run(replays, scenes, pass, spots, listed.sites, table, budget);
  }

  /** The same shader with another table, and with what has been learnt of its flow. */
  withTable(table: Series[]): Run {
    const run = new Run(this.replays, this.scenes, this.pass, this.spots, this.sites, table, this.budget);
    run.#noteFlow({ sources: this.sources.map((it) => [...it]), repeating: [...this.repeating] });
    return run;
  }

  #rowsByScene(): [scene: number, rows: number[]][] {
    const rows = [...this.spots.scenes.keys()];
    return [...new Set(this.spots.scenes)].map((scene) => [
      scene,
      rows.filter((row) => this.spots.scenes[row] === scene),
    ]);
  }

  /** Of the table, it fills in the series that are `used`. */
  #layOut(rows: number[], used: Iterable<Series>): Float32Array {
    const size = SPOT_ROW + this.#tableSize;
    const floats = new Float32Array(rows.length * size);
    const copy = (data: Float32Array, width: number, at: number) => {
      for (let index = 0; index < rows.length; index++) {
        const from = rows[index] * width;
        for (let i = 0; i < width; i++) floats[index * size + at + i] = data[from + i];
      }
    };
    copy(this.spots.data, SPOT_ROW, 0);
    for (const series of used) copy(series.data, 4 * series.size, SPOT_ROW + this.#tableAt.get(series)!);
    return floats;
  }

  #encode(trials: Trial[]): Float32Array {
    const floats: number[] = [];
    const add = (term: Term = 0) => {
      if (typeof term === 'number') floats.push(TermKind.number, term, 1);
      else if ('axis' in term) floats.push(TermKind.axis, term.axis, 3);
      else if ('data' in term) floats.push(TermKind[term.stage], this.#tableAt.get(term)!, term.size);
      else if (term.swizzle) floats.push(TermKind.swizzle, term.site, packed(term.swizzle));
      else floats.push(TermKind.site, term.site, this.sites[term.site].size);
    };
    for (const trial of trials) {
      floats.push(trial.length);
      for (const { site, op, terms } of trial) {
        floats.push(site, PatchOp[op]);
        add(terms[0]);
        add(terms[1]);
      }
    }
    return Float32Array.from(floats);
  }

  async #replay(scene: number, rows: Float32Array, rowCount: number, trials: Trial[], width: number) {
    const floats = trials.length * rowCount * width;
    if (floats > MOST_FLOATS) throw new Unfollowable();
    this.budget.spend(floats + rows.length + TRIAL_WORK * trials.length + SITE_WORK * this.sites.length);
    const replayed = await this.replays.run(this.scenes[scene], {
      ...{ object: rows[Spot.object], pass: this.pass, siteCount: this.sites.length },
      ...{ rows, rowCount, trials: this.#encode(trials), trialCount: trials.length, width },
    });
    if (!replayed) throw new Unfollowable();
    this.budget.spend(replayed.work);
    return replayed;
  }

  #noteFlow({ sources = [], repeating = [] }: Pick<Replayed, 'sources' | 'repeating'>): void {
    for (const [site, list] of sources.entries()) for (const source of list) this.sources[site].add(source);
    for (const site of repeating) this.repeating.add(site);
  }

  /** With no patches, it also fills in `sources` and `repeating`. `wanted` picks the sites to read. */
  async values(trial: Trial = [], wanted: (site: number) => boolean = () => true): Promise<Values> {
    // The trial may have been found with another table.
    const used = [...seriesIn([trial])];
    if (used.some((it) => !this.#tableAt.has(it))) return this.withTable(used).values(trial, wanted);
    const count = this.spots.scenes.length;
    const sizes = this.sites.map(({ size }, site) => (wanted(site) ? size : 0));
    const floats = new Float32Array(4 * count * sizes.reduce((sum, size) => sum + size, 0));
    let end = 0;
    const series = sizes.map((size, site): Series => ({
      stage: this.sites[site].stage,
      size,
      data: floats.subarray(end, (end += 4 * size * count)),
    }));
    const read = [...sizes.keys()].filter((site) => sizes[site] > 0);
    const values: Values = { series, isRight: [], outcomes: [] };
    for (const [scene, rows] of this.#rowsByScene()) {
      const laidOut = this.#layOut(rows, used);
      const replayed = await this.#replay(scene, laidOut, rows.length, [trial], this.#width);
      if (trial.length === 0) this.#noteFlow(replayed);
      const { results } = replayed;
      for (const [index, row] of rows.entries()) {
        const at = index * this.#width;
        values.isRight[row] = results[at] !== 0;
        values.outcomes[row] = results.subarray(at + 1, at + 1 + Outcome.size);
      }
      for (const site of read) gather(series[site], rows, results.subarray(this.#starts[site]), this.#width);
    }
    return values;
  }

  /** Every site's values in a trial. The last are kept, since a fault is first challenged and then described. */
  async after(trial: Trial): Promise<Series[]> {
    if (this.#last?.trial !== trial) this.#last = { trial, series: (await this.values(trial)).series };
    return this.#last.series;
  }

  /** The sites' values in each of many trials, at a few spots of one scene. `valueOf` takes an index into `rows`. */
  async glance(trials: Trial[]) {
    const [scene, all] = this.#rowsByScene().at(-1)!;
    const rows = evenly(all, GLANCED_ROWS);
    const { results } = await this.#replay(
      scene,
      this.#layOut(rows, seriesIn(trials)),
      rows.length,
      trials,
      this.#width,
    );
    const valueOf = (trial: number, row: number, site: number, index: number) =>
      results[(trial * rows.length + row) * this.#width + this.#starts[site] + 4 * index];
    return { rows, valueOf };
  }

  /** Those of the attempts with which the shader gives the wanted outcomes. `isRight` is as `values` gave it. */
  async mending<T extends { trial: Trial }>(attempts: T[], isRight: boolean[]): Promise<T[]> {
    this.#tried ??= this.#rowsByScene()
      .map(([scene, all]) => ({
        scene,
        parts: [false, true].map((it) => all.filter((row) => isRight[row] === it)),
      }))
      .sort((a, b) => b.parts[0].length - a.parts[0].length)
      .map(({ scene, parts }) => {
        const rows = parts.flatMap((part, index) => evenly(part, TRIED_ROWS[index]));
        return { scene, rows: this.#layOut(rows, this.#tableAt.keys()), count: rows.length };
      });
    let left = attempts;
    for (const { scene, rows, count } of this.#tried) {
      if (left.length === 0) break;
      const trials = left.map(({ trial }) => trial);
      const { results } = await this.#replay(scene, rows, count, trials, 0);
      left = left.filter((_, index) => results[index] !== 0);
    }
    return left;
  }
}
