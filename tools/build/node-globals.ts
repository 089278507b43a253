/** Jest's jsdom environment hides these globals, so the bundles for Node import them wherever they are named. */
export { TextDecoder, TextEncoder } from 'node:util';
