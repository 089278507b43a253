/** Checks an answer by its pictures alone, and names its mistake by finding a wrong shader that draws the same. */
import { ShaderError, ShadescopeError } from '../errors.ts';
import type { Image, Renderer, Scene, ShaderInfo, ShaderSource } from '../types.ts';
import { applyEdits, ExerciseError, type Exercise, type Mistake } from './exercise.ts';
import { counterpart, fitScene } from './fit.ts';
import { findingOf, refused, unchanged, unknown, wrongAlpha, type Finding, type Mark } from './mark.ts';
import { mismatch, PICTURE } from './mismatch.ts';

/** One shader in each of the exercise's scenes. A picture is drawn when it is first needed, and kept. */
class Pictures {
  readonly #images: Image[] = [];

  constructor(
    private readonly renderer: Renderer,
    readonly info: ShaderInfo,
    readonly scenes: Scene[],
  ) {}

  async image(index: number): Promise<Image> {
    const scene: Scene = { ...PICTURE, ...this.scenes[index], background: [0, 0, 0, 0] };
    return (this.#images[index] ??= await this.renderer.render(scene));
  }

  async matches(other: Pictures, channels?: number): Promise<boolean> {
    for (const index of this.scenes.keys()) {
      if (mismatch(await this.image(index), await other.image(index), channels)) return false;
    }
    return true;
  }
}

/** A wrong shader, and the mistakes that were made in it. */
interface Suspect {
  mistakes: Mistake[];
  pictures: Pictures;
}

type Draw = (shader: ShaderSource) => Promise<Pictures>;

/** Runs a step of getting an exercise ready, and says which step it was if the renderer refuses it. */
async function preparing<T>(what: string, step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw error instanceof ShadescopeError ? new ExerciseError(`${what}: ${error.message}`) : error;
  }
}

async function singleMistakes(
  { mistakes, solution }: Exercise,
  target: Pictures,
  draw: Draw,
): Promise<Suspect[]> {
  const suspects: Suspect[] = [];
  for (const mistake of mistakes) {
    await preparing(`the mistake "${mistake.name}"`, async () => {
      const before = suspects.length;
      for (const shader of [
        ...mistake.variants.map((edits) => applyEdits(solution, edits)),
        mistake.shader,
      ]) {
        const pictures = shader && (await draw(shader));
        if (pictures && !(await target.matches(pictures))) suspects.push({ mistakes: [mistake], pictures });
      }
      if (suspects.length === before) throw new ExerciseError('it passes, so add a scene that exposes it');
    });
  }
  return suspects;
}

/** Learners seldom make one mistake at a time, so every two edits that fit together are suspects too. */
async function pairsOfMistakes({ mistakes, solution }: Exercise, draw: Draw): Promise<Suspect[]> {
  const ways = mistakes.flatMap((mistake) => mistake.variants.map((edits) => ({ mistake, edits })));
  const suspects: Suspect[] = [];
  for (const [index, first] of ways.entries()) {
    const once = applyEdits(solution, first.edits);
    for (const second of ways.slice(index + 1)) {
      const twice = once && first.mistake.name !== second.mistake.name && applyEdits(once, second.edits);
      if (!twice) continue;
      try {
        suspects.push({ mistakes: [first.mistake, second.mistake], pictures: await draw(twice) });
      } catch (error) {
        // Two edits may clash, as when both declare the same uniform.
        if (!(error instanceof ShaderError)) throw error;
      }
    }
  }
  return suspects;
}

async function identify(answer: Pictures, suspects: Suspect[]): Promise<Finding[] | undefined> {
  for (const { mistakes, pictures } of suspects) {
    if (await pictures.matches(answer)) return mistakes.map(findingOf);
  }
  return undefined;
}

/** `onDrawn` is called once the answer has run for the last time. The rest of the check is the exercise's own work. */
export type Checker = (answer: ShaderSource, onDrawn?: () => void) => Promise<Mark>;

/** Throws an `ExerciseError` if the exercise's own shaders or scenes are at fault. */
export async function createChecker(renderer: Renderer, exercise: Exercise): Promise<Checker> {
  const solution = await preparing('the solution', () => renderer.describe(exercise.solution));
  const draw: Draw = async (shader) => {
    const info = await renderer.describe(shader);
    const scenes = exercise.scenes.map(({ scene }) => fitScene(scene, solution, shader, info));
    return new Pictures(renderer, info, scenes);
  };

  const target = await draw(exercise.solution);
  for (const [index, { scene }] of exercise.scenes.entries()) {
    await preparing(`scenes[${index}]`, async () => {
      // Fitting drops unknown parameters, so a misspelt one is caught here.
      await renderer.resolve({ ...scene, shader: exercise.solution });
      await target.image(index);
    });
  }
  const start = await draw(exercise.start).catch((error: unknown) => {
    // The task may be to mend a shader that does not compile.
    if (!(error instanceof ShaderError)) throw error;
  });
  if (start && (await target.matches(start))) throw new ExerciseError('the start already passes');
  const singles = await singleMistakes(exercise, target, draw);
  let pairs: Suspect[] | undefined;

  async function diagnose(answer: Pictures): Promise<Finding[]> {
    const single = await identify(answer, singles);
    if (single) return single;
    if (await target.matches(answer, 3)) return [wrongAlpha];
    const pair = await identify(answer, (pairs ??= await pairsOfMistakes(exercise, draw)));
    if (pair) return pair;
    if (await start?.matches(answer)) return [unchanged];
    const missing = solution.params.filter((param) => !counterpart(param, answer.info));
    return [unknown(missing.map(({ type, name }) => `${type} ${name}`))];
  }

  return async (shader, onDrawn) => {
    let answer: Pictures;
    const scenes = [];
    try {
      answer = await draw(shader);
      for (const [index, scene] of answer.scenes.entries()) {
        const worst = mismatch(await target.image(index), await answer.image(index));
        scenes.push({ target: target.scenes[index], answer: scene, worst });
      }
    } catch (error) {
      if (error instanceof ShaderError) return refused(error);
      throw error;
    }
    onDrawn?.();
    if (scenes.every(({ worst }) => !worst)) return { verdict: 'pass', findings: [], scenes };
    return { verdict: 'fail', findings: await diagnose(answer), scenes };
  };
}
