import type { Context } from '../context.ts';

export function prepareTextures(_c: Context): void {}
