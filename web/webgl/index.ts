/** `shadescope/webgl`: a canvas whose WebGL2 context draws on the CPU back end. */
export { Canvas, createCanvas, type CanvasOptions } from './canvas.ts';
export * from './interfaces.ts';
export type * from './inspect/types.ts';
export { installGlobals, type Globals, type GlobalsOptions } from './globals/index.ts';
export { loadGltf } from './loaders/gltf.ts';
export { loadImage, type LoadedImage } from './loaders/image.ts';
