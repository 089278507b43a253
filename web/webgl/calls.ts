// Every module that has entry points: functions `(c: Context, ...args)`, exported under their WebGL names.
// Other exports of these modules are passed over.
import * as framebuffers from './framebuffers/index.ts';
import * as programs from './programs/index.ts';
import * as state from './state/index.ts';
import * as textures from './textures/index.ts';
import type { EntryPoint } from './wrapper.ts';

export const ENTRY_POINTS = { ...state, ...textures, ...framebuffers, ...programs } as unknown as Partial<
  Record<string, EntryPoint>
>;
