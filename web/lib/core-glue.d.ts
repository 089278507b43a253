// The JavaScript that Emscripten writes: see `imports` in package.json.

declare module '#core' {
  const glue: import('./core.ts').Glue;
  export default glue;
}

declare module '#core-threads' {
  export { default } from '#core';
}

declare module '#context' {
  export { default } from '#core';
}
