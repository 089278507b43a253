/** A steady frame, on our canvas and on SwiftShader. */
import type { Browser } from 'playwright-core';
import { median } from '../support/api.ts';
import { timerOf } from './scenes.js';
import type { Job } from './site.ts';

type Timer = (count: number) => number[] | Promise<number[]>;

const WARM_UP_MILLISECONDS = 700;
const TURN_MILLISECONDS = 200;

/** As built, like the rest of what is timed. */
const built = 'shadescope/webgl';
const { createCanvas } = (await import(built)) as typeof import('../../../web/webgl/index.ts');

/** Gives a function that takes a turn, and gives its median. */
async function warmedUp(timer: Timer): Promise<() => Promise<number>> {
  await timer(1); // which compiles the shaders
  let last = 0;
  for (let spent = 0; spent < WARM_UP_MILLISECONDS; spent += last) [last] = await timer(1);
  return async () => median(await timer(Math.ceil(TURN_MILLISECONDS / last)));
}

export async function raceFrames(job: Job, url: string, browser: Browser, count: number) {
  const [canvas, page] = [await createCanvas(job.width, job.height), await browser.newPage()];
  try {
    await page.goto(url);
    // One pixel is enough to wait for its picture, and spares it passing the rest between processes.
    const theirTimer = await page.evaluateHandle<Timer>(`import('./scenes.js').then(({ timerOf }) => {
      const { name, width, height } = ${JSON.stringify(job)};
      return timerOf(name, Object.assign(document.createElement('canvas'), { width, height }), [1, 1]);
    })`);
    const theirs = await warmedUp((frames) => theirTimer.evaluate((timer, n) => timer(n), frames));
    const ours = await warmedUp((await timerOf(job.name, canvas, [job.width, job.height])) as Timer);
    const rounds: number[][] = [];
    while (rounds.length < count)
      rounds.push(
        rounds.length % 2 ? [await theirs(), await ours()].reverse() : [await ours(), await theirs()],
      );
    return {
      milliseconds: median(rounds.map(([own]) => own)),
      theirMilliseconds: median(rounds.map(([, peer]) => peer)),
      timesAsFast: median(rounds.map(([own, peer]) => peer / own)),
    };
  } finally {
    canvas.dispose();
    await page.close();
  }
}
