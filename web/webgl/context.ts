// The state behind a WebGL2RenderingContext. Each area keeps its own part.
import { GL } from './constants.ts';
import type { Core } from './core.ts';
import type { DrawingBuffer } from './drawing-buffer.ts';
import { ErrorFlags, fail } from './errors.ts';
import { Framebuffers } from './framebuffers/state.ts';
import { Journal } from './journal.ts';
import { Ledger } from './ledger.ts';
import type { Resource } from './objects.ts';
import { Programs } from './programs/state.ts';
import { Buffers } from './state/buffer-state.ts';
import { Pipeline } from './state/pipeline-state.ts';
import { Queries } from './state/queries.ts';
import { VertexArrays } from './state/vertex-state.ts';
import { Textures } from './textures/state.ts';

export interface Area {
  /** What getParameter gives, or undefined for a name that is not this area's. */
  parameter(name: number): unknown;
  /** Gives back the memory that is not a Resource's, when the context is lost or disposed of. */
  dispose?(): void;
}

export class Context {
  readonly errors = new ErrorFlags();
  /** Those that getExtension has enabled, by name. */
  readonly extensions = new Map<string, object>();
  isLost = false;

  ledger!: Ledger;
  journal!: Journal;
  buffers!: Buffers;
  vertexArrays!: VertexArrays;
  pipeline!: Pipeline;
  textures!: Textures;
  framebuffers!: Framebuffers;
  programs!: Programs;
  queries!: Queries;
  areas: Area[] = [];

  constructor(
    readonly core: Core,
    /** The address of its ss_context. */
    public handle: number,
    readonly canvas: EventTarget,
    readonly attributes: Required<WebGLContextAttributes>,
    readonly drawingBuffer: DrawingBuffer,
  ) {
    this.start();
  }

  /** Gives every area its first state. */
  start(): void {
    this.ledger = new Ledger(this);
    this.journal = new Journal(this);
    this.areas = [
      (this.buffers = new Buffers(this)),
      (this.vertexArrays = new VertexArrays(this)),
      (this.pipeline = new Pipeline(this)),
      (this.textures = new Textures(this)),
      (this.framebuffers = new Framebuffers(this)),
      (this.programs = new Programs(this)),
    ];
    this.queries = new Queries();
    this.isLost = false;
  }

  /** Frees every object. From now on calls do nothing, until `start`. */
  lose(): void {
    if (this.isLost) return;
    this.isLost = true;
    this.ledger.close();
    for (const area of this.areas) area.dispose?.();
    this.errors.raiseOnly(GL.CONTEXT_LOST_WEBGL);
  }

  has(extension: string): boolean {
    return this.extensions.has(extension);
  }

  /** Whether the object is one of this context's, made since it was last lost. */
  owns(object: Resource | null): boolean {
    return object?.owner === this && !object.isLost;
  }

  /** For the `is…` calls: it is ours, and has not been deleted. */
  isLive<T extends Resource>(object: T | null): object is T {
    return this.owns(object) && !object?.deleted;
  }

  /** Fails for another context's object. Null passes. */
  checkOwner(object: Resource | null): void {
    if (object && !this.owns(object)) fail(GL.INVALID_OPERATION, 'the object is not of this context');
  }

  /** Fails for another context's object, or a deleted one. Null passes. */
  check(object: Resource | null): void {
    this.checkOwner(object);
    if (object?.deleted) fail(GL.INVALID_OPERATION, 'the object has been deleted');
  }

  /** For the `delete…` calls: whether there is anything to do. Fails for another context's object. */
  mayDelete<T extends Resource>(object: T | null): object is T {
    if (!object || object.isLost) return false;
    this.checkOwner(object);
    return !object.deleted;
  }
}
