// The entry points of framebuffers, and of all that clears, reads or copies their pixels.
export * from './attachments.ts';
export * from './blit.ts';
export * from './clear.ts';
export * from './copy.ts';
export * from './framebuffers.ts';
export * from './parameters.ts';
export * from './read-pixels.ts';
export * from './renderbuffers.ts';
