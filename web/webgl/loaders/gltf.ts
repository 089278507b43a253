/** `loadGltf`, apart from its work, which loads the readers of glTF. */
import type { Image } from '../../lib/types.ts';
import { pathOf } from './image.ts';

/** What is used of three.js's `GLTFLoader`. */
export interface GltfLoader<Model> {
  register(plugin: (parser: unknown) => { name: string }): unknown;
  unregister(plugin: (parser: unknown) => { name: string }): unknown;
  parseAsync(data: never, path: string): Promise<Model>;
}

/** What is used of three.js itself. */
export interface Three {
  Texture: new (image: Image) => {
    needsUpdate: boolean;
    userData: Record<string, unknown>;
    clone(): unknown;
  };
}

/**
 * Reads a .glb or .gltf file with its buffers and pictures, and gives what three.js's `GLTFLoader` makes of it:
 * `await loadGltf('helmet.glb', new GLTFLoader(), THREE)`. A picture that cannot be read fails the load.
 */
export async function loadGltf<Model>(
  file: string | URL,
  loader: GltfLoader<Model>,
  three: Three,
): Promise<Model> {
  if (typeof loader?.parseAsync !== 'function' || typeof three?.Texture !== 'function')
    throw new TypeError('loadGltf needs the loader and three.js: loadGltf(file, new GLTFLoader(), THREE)');
  const path = pathOf(file);
  return (await import('./gltf-parser.ts')).parseFile(path, loader, three);
}
