// The entry points of textures.
export * from './binding.ts';
export * from './storage.ts';
export * from './uploads.ts';
