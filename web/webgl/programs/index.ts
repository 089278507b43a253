// The entry points of programs.
export {};
