/** What the engine offers. It is asked once, after a first picture, so as not to hold that up. */
import type { Localized } from '../../lib/types.ts';
import { callEngine, engine } from '../engine/engine.ts';
import type { LiveScene } from '../state/live-scene.ts';

export interface Catalog {
  shaders: { name: string; title?: Localized }[];
  webgl2: boolean;
}

let asking: Promise<void> | undefined;
let catalog: Catalog | undefined;
const waiting = new WeakSet<LiveScene>();

async function ask(): Promise<void> {
  catalog = { shaders: await callEngine('listShaders'), webgl2: await engine.supports('webgl2') };
}

/** The catalog, if it has come. If not, `live` announces a change when it does. */
export function catalogFor(live: LiveScene): Catalog | undefined {
  if (catalog || waiting.has(live) || !(live.frame ?? live.error)) return catalog;
  waiting.add(live);
  void live.inTurn(() => (asking ??= ask()));
  return undefined;
}
