/** Everything that a view shows at one moment, drawn in one trip to the worker. */
import { compareImages, differenceImage, type Comparison } from '../../lib/compare.ts';
import type { Backend, FullScene, Image, Overlay, Renderer, Scene, ShaderInfo } from '../../lib/types.ts';
import { colorSpaceFor, sharedParams } from '../state/scene-edits.ts';
import { TOLERANCE } from './protocol.ts';

/** How the right side of a comparison differs from the left. */
export interface Variant extends Omit<Scene, 'model' | 'width' | 'height'> {
  model?: string;
  backend?: Backend;
}

export interface FrameRequest {
  backend: Backend;
  /** An index into the shader's variables. */
  show?: number;
  overlays: readonly Overlay[];
  compare?: Variant;
  difference: boolean;
  /** The images' size over the scene's: below 1 for a quick picture while something moves. */
  quality: number;
}

export interface Picture {
  scene: FullScene;
  info: ShaderInfo;
  show?: number;
  backend: Backend;
  image: Image;
  milliseconds: number;
}

export interface Frame {
  main: Picture;
  other?: Picture;
  comparison?: Comparison;
  difference?: Image;
  quality: number;
  /** For the whole frame. */
  milliseconds: number;
}

type Side = Pick<Picture, 'scene' | 'info' | 'show' | 'backend'> & { model: Scene['model'] };

function reduced({ scene, model }: Side, quality: number): Scene {
  const reduce = (length: number) => Math.max(1, Math.round(length * quality));
  return { ...scene, model, width: reduce(scene.width), height: reduce(scene.height) };
}

async function draw(renderer: Renderer, side: Side, { overlays, quality }: FrameRequest): Promise<Picture> {
  const { scene, info, show } = side;
  const backend = show === undefined && renderer.supports(side.backend) ? side.backend : 'cpu';
  const start = performance.now();
  const image = await renderer.render(reduced(side, quality), { backend, show, overlays });
  return { scene, info, show, backend, image, milliseconds: performance.now() - start };
}

/** The variant keeps the camera, and every parameter that its shader shares. */
async function otherSide(renderer: Renderer, main: Side, { backend, ...variant }: Variant): Promise<Side> {
  const { scene } = main;
  const info = variant.shader ? await renderer.describe(variant.shader) : main.info;
  const model = variant.model ?? main.model;
  const resolved = await renderer.resolve({
    ...scene,
    colorSpace: colorSpaceFor(scene, main.info, info),
    ...variant,
    model,
    params: { ...sharedParams(scene, main.info, info), ...variant.params },
    transform: { ...scene.transform, ...variant.transform },
    camera: { ...scene.camera, ...variant.camera },
    width: scene.width,
    height: scene.height,
  });
  let { show } = main;
  if (show !== undefined && variant.shader) {
    const { name } = main.info.variables[show];
    const index = info.variables.findIndex((variable) => variable.name === name);
    show = index < 0 ? undefined : index;
  }
  return { scene: resolved, info, show, model, backend: backend ?? main.backend };
}

/** An edge of either picture is an edge of the comparison. */
async function edgesOf(renderer: Renderer, left: Side, right: Side, quality: number): Promise<Uint8Array> {
  const { flags } = await renderer.analyze(reduced(left, quality));
  const others = (await renderer.analyze(reduced(right, quality))).flags;
  for (let i = 0; i < flags.length; i++) flags[i] |= others[i];
  return flags;
}

export async function drawFrame(renderer: Renderer, scene: Scene, request: FrameRequest): Promise<Frame> {
  const start = performance.now();
  const { backend, show, compare, quality } = request;
  const resolved = await renderer.resolve(scene);
  const info = await renderer.describe(resolved.shader);
  const left: Side = { scene: resolved, info, show, backend, model: scene.model };
  const frame: Frame = { main: await draw(renderer, left, request), quality, milliseconds: 0 };

  if (compare) {
    const right = await otherSide(renderer, left, compare);
    frame.other = await draw(renderer, right, request);
    const images = [frame.main.image, frame.other.image] as const;
    const options = { tolerance: TOLERANCE, edges: await edgesOf(renderer, left, right, quality) };
    frame.comparison = compareImages(...images, options);
    if (request.difference) frame.difference = differenceImage(...images, options);
  }
  return { ...frame, milliseconds: performance.now() - start };
}
