import { ShadescopeError } from '../../lib/errors.ts';
import { shaderLibrary } from '../../lib/library.ts';
import { quote } from '../../lib/text.ts';
import type { Scene, ShaderSource } from '../../lib/types.ts';

export interface Submission {
  name: string;
  /** Where it came from: a file, or a row of the sheet. */
  source: string;
  /** Throws a `ShadescopeError` if this one cannot be read. */
  read(): ShaderSource;
}

/** Only a scene's shader is marked. The exercise brings its own scenes. */
export function shaderOf({ shader }: Scene): ShaderSource {
  if (shader === undefined) throw new ShadescopeError('The scene has no shader.');
  if (typeof shader !== 'string') return shader;
  if (Object.hasOwn(shaderLibrary, shader)) return shaderLibrary[shader];
  throw new ShadescopeError(`The scene names an unknown shader, ${quote(shader)}.`);
}
