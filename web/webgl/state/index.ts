// The entry points of buffers, vertex arrays, the fixed stages, draws and the context itself.
export * from './buffers.ts';
export * from './draws.ts';
export { getExtension, getSupportedExtensions } from './extensions.ts';
export { isContextLost } from './loss.ts';
export * from './parameters.ts';
export * from './pipeline.ts';
export * from './queries.ts';
export * from './sync.ts';
export * from './vertices.ts';
