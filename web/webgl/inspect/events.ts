/** Asks C what one event did to one pixel. src/context/inspect writes these shapes. */
import { errorOf } from '../../lib/faults.ts';
import type { FragmentTrace, HistoryEntry, PixelHistory, Rgba, Stored } from '../../lib/types.ts';
import type { Context } from '../context.ts';
import { TexelFormat } from '../layout.ts';
import type { PixelDraw, TraceOptions } from './types.ts';

/** What made a level: an event, or a clear to one value, whose number is 0 for a level that is new. */
export type Cause =
  { event: number; attachment: number; isUpload: boolean } | { number: number; value: Rgba };

/** A pixel of a level at one time. Rows count from the bottom. */
export interface Place extends Pick<PixelHistory, 'x' | 'format'> {
  row: number;
  layer: number;
  width: number;
  height: number;
  sampleCount: number;
  cause: Cause;
}

export interface Call {
  number: number;
  /** Of its ss_linked, or 0 for a clear that is scissored or masked. */
  address: number;
  mode: number;
  count: number;
  instances: number;
  isIndexed: boolean;
}

export interface PassEvent {
  kind: 'pass';
  clears: (Partial<Stored> & { number: number })[];
  programs: { address: number; vertexSource: string; fragmentSource: string }[];
  entries: { call: Call; fillsScreen: boolean; fragment: HistoryEntry }[];
  /** `causes` has each sampler's levels. One that is not chosen is there for its reads alone. */
  traces: ({ entry: number; isChosen: boolean } & (
    { untraced: string } | { trace: FragmentTrace; causes: Record<string, Cause[]> }
  ))[];
  start: Stored;
  samples: Stored[];
  color: Rgba;
  /** Absent if the pass starts from a clear. */
  earlier?: Cause;
}

export type PixelEvent =
  | PassEvent
  | { kind: 'write'; call: PixelDraw['call']; number?: number; source?: Place }
  | { kind: 'elsewhere'; earlier: Cause }
  | { kind: 'forgotten' };

/** Of JSON, for all of one inspection's traces. */
const TRACE_BYTES = 32 << 20;
const ANY = -1;

export class Archive {
  private budget: number;
  /** That have been asked about. */
  eventCount = 0;

  constructor(
    readonly c: Context,
    readonly options: TraceOptions,
  ) {
    this.budget = options.traces === false ? 0 : TRACE_BYTES;
  }

  /** Whether traces that were asked for have had to be left out. */
  get isSpent(): boolean {
    return this.options.traces !== false && this.budget === 0;
  }

  /** A level's pixel as it is now. `color` is `stored`, divided by its alpha if that is asked for. */
  texel(image: number, level: number, x: number, row: number, layer: number, isDivided: boolean) {
    const { core } = this.c;
    const json = core.call(
      () => core.c.ss_image_inspect_texel(image, level, x, row, layer, +isDivided),
      errorOf,
    );
    return { x, row, layer, ...(core.takeJson(json) as object) } as Place & { color: Rgba; stored: Rgba };
  }

  event(cause: Extract<Cause, { event: number }>, { format, x, row, layer }: Place): PixelEvent {
    const { core, handle } = this.c;
    const { draw = ANY, instance = ANY, primitive = ANY } = this.options.only ?? {};
    const pixel = [cause.event, cause.attachment, TexelFormat[format], x, row, layer];
    const json = core.call(
      () => core.c.ss_context_inspect_event(handle, ...pixel, this.budget, draw, instance, primitive),
      errorOf,
    );
    this.eventCount++;
    const size = core.heap.u8.indexOf(0, json) - json;
    const event = core.takeJson(json) as PixelEvent;
    if (event.kind === 'pass' && event.traces.length > 0) this.budget = Math.max(this.budget - size, 0);
    return event;
  }
}
