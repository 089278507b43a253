// The entry points of framebuffers.
export {};
