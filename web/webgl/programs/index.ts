// The entry points of shaders, programs and uniforms.
export * from './blocks.ts';
export * from './feedback.ts';
export * from './programs.ts';
export * from './shaders.ts';
export * from './uniforms.ts';
