// A texture object: its levels, and whether they make a whole (OpenGL ES 3.0, §3.8.13).
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { Resource, WebGLTexture } from '../objects.ts';
import type { Format } from './formats.ts';
import { Sampling } from './sampling.ts';

/** Of one level, or of one face of a cube's. `depth` counts slices or layers, and is otherwise 1. */
export interface Shape {
  readonly format: Format;
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  /** It was asked for as RGB or RGBA, so later uploads may have any type that those take. */
  readonly isUnsized?: boolean;
}

export const FACES = 6;

export const isEmpty = ({ width, height, depth }: Shape): boolean => width * height * depth === 0;

export const isSameShape = (a: Shape | undefined, b: Shape | undefined): boolean =>
  a !== undefined &&
  a.format === b?.format &&
  a.width === b.width &&
  a.height === b.height &&
  a.depth === b.depth;

/** The shape so many levels further on. Only a 3D texture's depth shrinks. */
export function shrink(target: number, shape: Shape, levels: number): Shape {
  const half = (size: number) => Math.max(size >> levels, 1);
  const depth = target === GL.TEXTURE_3D ? half(shape.depth) : shape.depth;
  return { ...shape, width: half(shape.width), height: half(shape.height), depth };
}

/** How many levels there are from this shape down to one texel. */
export const fullLevelCount = (target: number, { width, height, depth }: Shape): number =>
  32 - Math.clz32(Math.max(width, height, target === GL.TEXTURE_3D ? depth : 1));

interface Face {
  shape: Shape;
  /**
   * In C a cube's level is one block of six equal faces. A face that is unlike those in the block waits in an
   * ss_image of its own, until the others have come to match it.
   */
  stray: number;
}

export class Texture extends Resource {
  /** Settled when it is first bound, and 0 until then. */
  target = 0;
  /** The address of its ss_image, or 0 while it has no levels. */
  image = 0;
  /** 0 unless texStorage has defined it. */
  immutableLevels = 0;
  /** Goes up whenever its levels' shapes or their range change. */
  version = 0;
  readonly sampling = new Sampling();
  /** TEXTURE_BASE_LEVEL and TEXTURE_MAX_LEVEL, as they were set. */
  readonly range = { base: 0, max: 1000 };
  /** By level, and then by face. */
  private readonly levels: ((Face | undefined)[] | undefined)[] = [];

  constructor(c: Context) {
    super(c, WebGLTexture);
  }

  level(level: number, face = 0): Shape | undefined {
    return this.levels[level]?.[face]?.shape;
  }

  /** The ss_image that has a face's texels, at the same level, and its first layer there. */
  place(level: number, face = 0): { image: number; layer: number } {
    const stray = this.levels[level]?.[face]?.stray;
    return stray ? { image: stray, layer: 0 } : { image: this.image, layer: face };
  }

  /** An immutable texture's range is clamped to its levels (§3.8.10). */
  get baseLevel(): number {
    return this.immutableLevels ? Math.min(this.range.base, this.immutableLevels - 1) : this.range.base;
  }

  get maxLevel(): number {
    if (!this.immutableLevels) return this.range.max;
    return Math.min(Math.max(this.range.max, this.baseLevel), this.immutableLevels - 1);
  }

  /** The last level that mipmapping reads: the specification's q. */
  get lastLevel(): number {
    const base = this.level(this.baseLevel);
    return Math.min(this.baseLevel + (base ? fullLevelCount(this.target, base) - 1 : 0), this.maxLevel);
  }

  /** How many levels from the base on have the shapes that it implies, on every face. */
  get matchingLevels(): number {
    const { baseLevel, target } = this;
    const base = this.level(baseLevel);
    if (!base || isEmpty(base)) return 0;
    const most = Math.max(this.lastLevel - baseLevel + 1, 1);
    let count = 0;
    while (count < most && this.hasLevel(baseLevel + count, shrink(target, base, count))) count++;
    return count;
  }

  /** Its base level has texels, and in a cube the same shape on every face. */
  get isCubeComplete(): boolean {
    return this.matchingLevels > 0;
  }

  get isMipmapComplete(): boolean {
    const count = this.matchingLevels;
    return count > 0 && count === this.lastLevel - this.baseLevel + 1;
  }

  hasLevel(level: number, shape: Shape): boolean {
    for (let face = 0; face < this.faceCount; face++)
      if (!isSameShape(this.level(level, face), shape)) return false;
    return true;
  }

  /** Replaces one face of a level by one that reads as zeros. */
  define(level: number, face: number, shape: Shape): void {
    const faces = (this.levels[level] ??= []);
    const neighbour = faces.find((other, at) => at !== face && other?.stray === 0);
    const before = faces[face];
    let stray = 0;
    if (!neighbour) this.allocate(level, shape);
    // A layer of the block is blank until a face has had it. After that, a new stray brings the zeros.
    else if (before || !isSameShape(neighbour.shape, shape)) stray = this.createStray(level, shape);
    this.releaseStrays([before]);
    faces[face] = { shape, stray };
    this.changed();
    this.adoptStrays(level, faces, neighbour?.shape ?? shape);
  }

  /** The same for all of a level's faces. */
  defineAll(level: number, shape: Shape): void {
    this.allocate(level, shape);
    this.releaseStrays(this.levels[level]);
    this.levels[level] = Array.from({ length: this.faceCount }, () => ({ shape, stray: 0 }));
    this.changed();
  }

  /** Forgets any levels after the first `count`. */
  makeImmutable(count: number): void {
    for (const faces of this.levels.splice(count)) this.releaseStrays(faces);
    this.immutableLevels = count;
    this.changed();
  }

  changed(): void {
    this.version++;
    this.owner.framebuffers.changed();
  }

  private get faceCount(): number {
    return this.target === GL.TEXTURE_CUBE_MAP ? FACES : 1;
  }

  private createImage(): number {
    const { core, handle } = this.owner;
    return this.keep(core.check(core.c.ss_image_create(handle)), core.c.ss_image_release);
  }

  private allocate(level: number, { format, width, height, depth }: Shape): void {
    const { core } = this.owner;
    this.image ||= this.createImage();
    core.check(
      core.c.ss_image_define_as(this.image, level, format.encoding, width, height, depth * this.faceCount, 1),
    );
  }

  private createStray(level: number, { format, width, height }: Shape): number {
    const { core } = this.owner;
    const image = this.createImage();
    const isDefined = core.c.ss_image_define_as(image, level, format.encoding, width, height, 1, 1);
    if (!isDefined) this.giveBack(image);
    core.check(isDefined);
    return image;
  }

  private adoptStrays(level: number, faces: (Face | undefined)[], shape: Shape): void {
    const { core } = this.owner;
    for (const [layer, face] of faces.entries()) {
      if (!face?.stray || !isSameShape(face.shape, shape)) continue;
      if (!isEmpty(shape)) core.check(core.c.ss_image_copy_face(face.stray, this.image, level, layer));
      this.giveBack(face.stray);
      face.stray = 0;
    }
  }

  private releaseStrays(faces: (Face | undefined)[] = []): void {
    for (const face of faces) this.giveBack(face?.stray ?? 0);
  }

  protected override free(): void {
    if (!this.image) return;
    this.owner.textures.leaveSlots(this);
    this.image = this.levels.length = 0;
  }
}
