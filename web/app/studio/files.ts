/** Sorts and reads the files that people open. */
import { SceneError } from '../../lib/errors.ts';
import { checkSceneLength, parseScene } from '../../lib/scene.ts';
import { decodeText } from '../../lib/text.ts';
import type { Scene, ShaderSource } from '../../lib/types.ts';

export interface SortedFiles {
  models: File[];
  /** What a .gltf may refer to. */
  companions: Record<string, File>;
  scene?: File;
  fragment?: File;
  vertex?: File;
}

const KINDS = {
  model: /\.(obj|stl|ply|gltf|glb)$/i,
  scene: /\.json$/i,
  fragment: /\.(frag|fs|glsl)$/i,
  vertex: /\.(vert|vs)$/i,
};

export function sortFiles(files: File[]): SortedFiles {
  const all = (kind: RegExp) => files.filter(({ name }) => kind.test(name));
  const others = files.filter(({ name }) => !Object.values(KINDS).some((kind) => kind.test(name)));
  const [scene, fragment, vertex] = [KINDS.scene, KINDS.fragment, KINDS.vertex].map((kind) =>
    all(kind).at(0),
  );
  // A file of no known kind goes to the model readers, which know formats by content and say what to export.
  const models = others.length === files.length ? files.slice(0, 1) : all(KINDS.model);
  const companions = Object.fromEntries(others.map((file) => [file.name, file]));
  return { models, companions: all(/\.gltf$|\.glb$/i).length > 0 ? companions : {}, scene, fragment, vertex };
}

async function readText(file: File): Promise<string> {
  // A character takes at most three bytes for each of its UTF-16 units.
  checkSceneLength(file.size / 3);
  return decodeText(await file.arrayBuffer());
}

export async function readScene(file: File): Promise<Scene> {
  try {
    return parseScene(await readText(file));
  } catch (error) {
    throw new SceneError(`${file.name}: ${(error as Error).message}`);
  }
}

/** A vertex shader alone goes with the fragment shader in use. */
export async function readShader({ fragment, vertex }: SortedFiles, current: string): Promise<ShaderSource> {
  return {
    fragment: fragment ? await readText(fragment) : current,
    ...(vertex && { vertex: await readText(vertex) }),
  };
}
