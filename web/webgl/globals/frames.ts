/** `requestAnimationFrame` and `performance.now`, on one clock that moves by a sixtieth of a second for each frame. */
import { clearTimeout, setTimeout } from 'node:timers';
import { showFrame } from '../drawing-buffer.ts';
import type { Changes } from './changes.ts';

const FRAME_MS = 1000 / 60;

/** `frame` runs one frame. If `animates`, a timer calls it too. */
export function installFrames(changes: Changes, animates: boolean) {
  const waiting = new Map<number, FrameRequestCallback>();
  let [lastId, now] = [0, 0];
  let hasRun = false;
  let timer: NodeJS.Timeout | undefined;

  function stopTimer() {
    clearTimeout(timer);
    timer = undefined;
  }

  function frame(time = now + FRAME_MS) {
    stopTimer();
    now = time;
    hasRun = true;
    // One callback may cancel another. Those that it requests wait for the next frame.
    for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(time);
    showFrame();
  }

  // The real one is left as it is, for test runners and others who hold it already.
  function get(real: Performance, name: string | symbol): unknown {
    const member: unknown = name === 'now' ? () => now : Reflect.get(real, name);
    return typeof member === 'function' ? member.bind(real) : member;
  }

  changes.set(globalThis, {
    performance: new Proxy(performance, { get }),
    requestAnimationFrame(callback: FrameRequestCallback) {
      waiting.set(++lastId, callback);
      if (animates) timer ??= setTimeout(frame, FRAME_MS);
      return lastId;
    },
    cancelAnimationFrame: (id: number) => void waiting.delete(id),
  });
  changes.onUndo(() => {
    stopTimer();
    waiting.clear();
  });
  return { frame, awaitsFirst: () => !hasRun && waiting.size > 0 };
}
