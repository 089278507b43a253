// The entry points of buffers, vertex arrays, the fixed stages, draws and the context itself.
export * from './parameters.ts';
