// The entry points of textures.
export {};
