/** `analyze`, each overlay, and one pixel after another, against the plain frame. */
import type { Analysis, Overlay, Renderer, Scene } from '../../../web/lib/types.ts';
import { PixelFlag } from '../../../web/lib/layout.ts';
import { plyOf, sceneOf, workloads } from '../render/workloads.ts';
import { median } from '../support/api.ts';
import { apiOf, type Builds, byTurns, columns, type Job, processorTime, ratio, rounded } from './turns.ts';

const MOST_FRAMES = 2;
const OVERLAYS: Overlay[] = ['clipped', 'normals', 'wireframe'];

/** Only this checkout, which `isOwn`, is sure to take the option `values`. */
function jobsOf(
  renderer: Renderer,
  scene: Scene & { width: number; height: number },
  isOwn: boolean,
): Record<string, Job> {
  const { width, height } = scene;
  const into = { width, height, data: new Uint8ClampedArray(4 * width * height) };
  const values = new Float32Array(4 * width * height);
  let moves = 0;
  // Along a row that crosses the model.
  const pixel = () => [width / 2 - 400 + ((37 * moves++) % 800), height / 2 + 200] as const;
  const overlay = (name: Overlay) => () => renderer.render(scene, { into, overlays: [name] });
  return {
    render: () => renderer.render(scene, { into }),
    analyze: () => renderer.analyze(scene),
    'analyze, reused': () => renderer.analyze(scene, isOwn ? { values } : {}),
    'analyze, no values': () => renderer.analyze(scene, isOwn ? { values: false } : {}),
    ...Object.fromEntries(OVERLAYS.map((name) => [name, overlay(name)])),
    inspect: () => renderer.inspect(scene, ...pixel()),
    pick: () => renderer.pick(scene, ...pixel()),
  };
}

/** The least that giving an analysis takes, with nothing drawn: writing numbers that are at hand into its arrays. */
function floorsOf({ width, height, flags }: Analysis): Record<string, Job> {
  const runs: { start: number; numbers: Float32Array }[] = [];
  const row = new Float32Array(4 * width).fill(0.5);
  for (let at = 0, start = 0; at < flags.length; start = ++at) {
    while (flags[at] & PixelFlag.covered && at - start < width - 1) at++;
    if (at > start) runs.push({ start: 4 * start, numbers: row.subarray(0, 4 * (at - start)) });
  }
  const old = new Float32Array(4 * width * height);
  return {
    'floor of new values': () => {
      const values = new Float32Array(old.length);
      for (const { start, numbers } of runs) values.set(numbers, start);
      return [values, flags.slice()];
    },
    'floor of reused values': () => [old.fill(0), flags.slice()],
  };
}

/** Where overlays cost most. Each is in plain frames of its own scene. */
async function timeHarderOverlays(
  renderer: Renderer,
  scene: Scene & { width: number; height: number },
  rounds: number,
): Promise<[string, number][]> {
  const { width, height } = scene;
  const into = { width, height, data: new Uint8ClampedArray(4 * width * height) };
  const cases: [string, Scene, Overlay[]][] = [
    ['clipped, at every pixel', { ...scene, params: { intensity: 4 } }, ['clipped']],
    ['wireframe, blended', { ...scene, blend: 'alpha' }, ['wireframe']],
    ['three overlays at once', scene, OVERLAYS],
  ];
  const jobs = cases.flatMap(([, own, overlays]) => [
    () => renderer.render(own, { into, overlays }),
    () => renderer.render(own, { into }),
  ]);
  const times = await byTurns(jobs, rounds, 3, processorTime);
  return cases.map(([name], i) => [name, ratio(times[2 * i], times[2 * i + 1])]);
}

export async function timeLooking(builds: Builds, rounds = 9): Promise<void> {
  const apis = await Promise.all(builds.map(apiOf));
  const rows = [];
  const cases = [workloads.a, workloads.b, workloads.c].flatMap((workload) =>
    ([4, 1] as const).map((samples) => ({ workload, samples })),
  );
  for (const { workload, samples } of cases) {
    const file = plyOf(workload.geometry());
    const renderers = await Promise.all(apis.map((api) => api.createRenderer({ threads: 1 })));
    const scenes = await Promise.all(
      renderers.map(async (renderer) => ({
        ...sceneOf(workload, samples),
        model: await renderer.loadModel(file),
      })),
    );
    const jobs = renderers.map((renderer, build) => jobsOf(renderer, scenes[build], build === 0));
    const time = async (calls: string[], count: number, warmUp: number) => {
      const all = calls.flatMap((call) => jobs.map((each) => each[call]));
      const times = await byTurns(all, count, warmUp, processorTime);
      return calls.map((call, i) => ({ call, own: times.slice(i * jobs.length, (i + 1) * jobs.length) }));
    };
    const pictures = await time(['render', ...OVERLAYS], rounds, 3);
    // Each by itself, since an analysis's garbage is collected during the next call.
    for (const call of ['analyze, no values', 'analyze, reused', 'analyze'])
      pictures.push(...(await time([call], rounds, 3)));
    for (const { call, own } of pictures) {
      const frames = ratio(own[0], pictures[0].own[0]);
      if (frames > MOST_FRAMES) process.exitCode = 1;
      rows.push({ model: workload.about, samples, call, frames, ...columns(own) });
    }
    for (const [call, job] of Object.entries(floorsOf(await renderers[0].analyze(scenes[0])))) {
      // The quickest round, since the others pay for collecting a heap whose size is this script's doing.
      const [times] = await byTurns([job], rounds, 3, processorTime);
      const least = Math.min(...times);
      const frames = rounded(least / median(pictures[0].own[0]));
      rows.push({ model: workload.about, samples, call, frames, ms: rounded(least) });
    }
    if (workload === workloads.a)
      for (const [call, frames] of await timeHarderOverlays(renderers[0], scenes[0], rounds)) {
        if (frames > MOST_FRAMES) process.exitCode = 1;
        rows.push({ model: workload.about, samples, call, frames });
      }
    // One after another, as a pointer asks for them, and clear of the pictures' garbage.
    for (const { call, own } of await time(['inspect', 'pick'], 3 * rounds, 20))
      rows.push({ model: workload.about, samples, call, ...columns(own) });
    for (const renderer of renderers) renderer.dispose();
  }
  console.log(`1920 × 1080, one thread, processor time. Target: at most ${MOST_FRAMES} plain frames.`);
  console.table(rows);
}
