import type { Context } from '../context.ts';

export function prepareProgram(_c: Context): void {}
