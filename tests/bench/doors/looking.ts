/** `analyze`, each overlay, and one pixel after another, against the plain frame. */
import type { Overlay, Renderer, Scene } from '../../../web/lib/types.ts';
import { plyOf, sceneOf, workloads } from '../render/workloads.ts';
import { median } from '../support/api.ts';
import { analysesOf, floorsOf } from './analyses.ts';
import { apiOf, type Builds, byTurns, columns, type Job, processorTime, ratio } from './turns.ts';

const MOST_FRAMES = 2;
/** Each result takes 35 MB. V8 collects the heap for every second one, so an odd number of calls shares that out. */
const WHERE_KEPT = { rounds: 3, warmUp: 1, calls: 3 };
const OVERLAYS: Overlay[] = ['clipped', 'normals', 'wireframe'];

function jobsOf(renderer: Renderer, scene: Scene & { width: number; height: number }): Record<string, Job> {
  const { width, height } = scene;
  const into = { width, height, data: new Uint8ClampedArray(4 * width * height) };
  let moves = 0;
  // Along a row that crosses the model.
  const pixel = () => [width / 2 - 400 + ((37 * moves++) % 800), height / 2 + 200] as const;
  const overlay = (name: Overlay) => () => renderer.render(scene, { into, overlays: [name] });
  return {
    render: () => renderer.render(scene, { into }),
    ...Object.fromEntries(OVERLAYS.map((name) => [name, overlay(name)])),
    inspect: () => renderer.inspect(scene, ...pixel()),
    pick: () => renderer.pick(scene, ...pixel()),
  };
}

/** Each round's mean of some calls in a row, which then pay for collecting their own garbage. */
async function inLoops(jobs: Job[], { rounds, warmUp, calls }: typeof WHERE_KEPT): Promise<number[][]> {
  const loops = jobs.map((job) => async () => {
    for (let call = 0; call < calls; call++) await job();
  });
  const times = await byTurns(loops, rounds, warmUp, processorTime);
  return times.map((own) => own.map((time) => time / calls));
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
    const jobs = renderers.map((renderer, build) => jobsOf(renderer, scenes[build]));
    const time = async (calls: string[], count: number, warmUp: number) => {
      const all = calls.flatMap((call) => jobs.map((each) => each[call]));
      const times = await byTurns(all, count, warmUp, processorTime);
      return calls.map((call, i) => ({ call, own: times.slice(i * jobs.length, (i + 1) * jobs.length) }));
    };
    const pictures = await time(['render', ...OVERLAYS], rounds, 3);
    for (const { call, own } of pictures) {
      const frames = ratio(own[0], pictures[0].own[0]);
      if (frames > MOST_FRAMES) process.exitCode = 1;
      rows.push({ model: workload.about, samples, call, frames, ...columns(own) });
    }
    const sample = await renderers[0].analyze(scenes[0]);
    const analyses = renderers.map((renderer, build) =>
      analysesOf(renderer, scenes[build], sample.values, build === 0),
    );
    const floors = floorsOf(sample);
    for (const call of Object.keys(analyses[0])) {
      const all = [...analyses.map((each) => each[call]()), floors[call]?.() ?? []].flat();
      const loop = call === 'analyze, all kept' ? WHERE_KEPT : { rounds, warmUp: 3, calls: 5 };
      // A frame that took turns with new values would pay for some of their collection.
      const takesTurns = call === 'analyze, no values' || call === 'analyze, reused';
      const own = await inLoops(takesTurns ? [...all, jobs[0].render] : all, loop);
      const frames = (takesTurns && own.pop()) || own[0].map(() => median(pictures[0].own[0]));
      const least = own.splice(builds.length).at(0);
      const cost = {
        frames: ratio(own[0], frames),
        ...columns(own),
        ...(least && { floor: ratio(least, frames) }),
      };
      if (cost.frames > MOST_FRAMES) process.exitCode = 1;
      rows.push({ model: workload.about, samples, call, ...cost });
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
