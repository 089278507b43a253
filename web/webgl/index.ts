/** `shadescope/webgl`: a canvas whose WebGL2 context draws on the CPU back end. */
export { loadCore } from './core.ts';
