/** The site's shadescope.js: the API, and in a page the elements too. */
export * from '../lib/index.ts';

if (typeof document !== 'undefined') await import('./index.ts');
