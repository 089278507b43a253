import type { Context } from '../context.ts';

export function prepareFramebuffer(_c: Context): void {}
