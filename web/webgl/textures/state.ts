import type { Area, Context } from '../context.ts';

export class Textures implements Area {
  constructor(private readonly c: Context) {}

  parameter(_name: number): unknown {
    return undefined;
  }
}
