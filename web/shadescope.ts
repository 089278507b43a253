/** The site's shadescope.js: the API and, in a page, the elements. A worker has no DOM to load them into. */
export * from './lib/index.ts';

if ('customElements' in globalThis) await import('./elements/index.ts');
