/** What the recording in C cannot tell an inspection: the draws that left no mark, and the textures that were incomplete. */
import { GL } from './constants.ts';
import type { Context } from './context.ts';

/** At least so many of the latest draws are kept. */
const KEPT = 4096;
const MOST_FATES = 6;

/** By sampler, why it reads black. */
export type Incomplete = Record<string, string>;

interface Entry {
  /** The context's count of draws after it, which one that drew nothing leaves as it was. */
  number: number;
  /** The drawing buffer's, at the time. */
  resets: number;
  /** Why it drew nothing anywhere. */
  excuse?: string;
  isOnCanvas: boolean;
  hasDrawBuffer: boolean;
  viewport: readonly number[];
  scissor?: readonly number[];
}

export const several = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

const isOutside = ([x, y]: readonly number[], [left, bottom, width, height]: readonly number[]) =>
  x < left || x >= left + width || y < bottom || y >= bottom + height;

function fateOf({ excuse, isOnCanvas, hasDrawBuffer, viewport, scissor }: Entry, place?: readonly number[]) {
  if (excuse) return excuse;
  if (!place) return isOnCanvas ? 'went to the canvas' : undefined;
  if (!isOnCanvas) return 'went to another framebuffer';
  if (!hasDrawBuffer) return 'had NONE for drawBuffers';
  if (isOutside(place, viewport)) return `had it outside the viewport (${viewport.join(', ')})`;
  if (scissor && isOutside(place, scissor)) return `had it outside the scissor box (${scissor.join(', ')})`;
  return 'had no primitive that covers it';
}

export class Journal {
  private readonly entries: Entry[] = [];
  /** By the draw's number. */
  private readonly incomplete = new Map<number, Incomplete>();
  private hasForgotten = false;

  constructor(private readonly c: Context) {}

  /** After each call that draws primitives, or was meant to. */
  note(excuse?: string, incomplete?: Incomplete): void {
    const { core, handle, drawingBuffer, framebuffers, pipeline } = this.c;
    if (this.entries.length === 2 * KEPT) {
      this.entries.splice(0, KEPT);
      this.hasForgotten = true;
      for (const old of this.incomplete.keys()) if (old < this.entries[0].number) this.incomplete.delete(old);
    }
    const number = core.c.ss_context_draw_count(handle) >>> 0;
    if (incomplete) this.incomplete.set(number, incomplete);
    this.entries.push({
      number,
      resets: drawingBuffer.resets,
      excuse,
      isOnCanvas: !framebuffers.draw,
      hasDrawBuffer: framebuffers.choiceOf(null).drawn !== 0,
      viewport: pipeline.viewport,
      scissor: pipeline.enabled.has(GL.SCISSOR_TEST) ? pipeline.scissor : undefined,
    });
  }

  incompleteIn(number: number): Incomplete | undefined {
    return this.incomplete.get(number);
  }

  /** What became of the draws after call `since`. `place` is a column and a row of the canvas, if that is meant. */
  missed(since: number, place?: readonly number[]): string[] {
    const { resets } = this.c.drawingBuffer;
    const later = this.entries.filter(
      (entry) => entry.number >= since && (!place || entry.resets === resets),
    );
    const counts = new Map<string, number>();
    for (const fate of later.map((entry) => fateOf(entry, place)))
      if (fate) counts.set(fate, (counts.get(fate) ?? 0) + 1);
    const least = this.hasForgotten && later.length === this.entries.length ? 'At least ' : '';
    const told = [...counts].map(([fate, count]) => `${least}${several(count, 'draw')} ${fate}.`);
    return told.length > MOST_FATES ? [...told.slice(0, MOST_FATES), 'And so on.'] : told;
  }
}
