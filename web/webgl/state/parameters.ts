import type { Context } from '../context.ts';
import { failEnum } from '../errors.ts';

export function getParameter(c: Context, name: number): unknown {
  for (const area of c.areas) {
    const value = area.parameter(name);
    if (value !== undefined) return value;
  }
  failEnum('parameter', name);
}

export const getError = (c: Context): number => c.errors.take();
