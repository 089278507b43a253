/** Fits the picture decoders to web/lib/pictures, and keeps them from changing a user's globals. */
import type { Plugin } from 'esbuild';
import { readFileSync } from 'node:fs';
import { ToolError } from '../system.ts';

export const codecFiles = {
  'squoosh_png_bg.wasm': 'node_modules/@jsquash/png/codec/pkg/squoosh_png_bg.wasm',
  'mozjpeg_dec.wasm': 'node_modules/@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm',
  'webp_dec.wasm': 'node_modules/@jsquash/webp/codec/dec/webp_dec.wasm',
};

/**
 * In Node, jSquash would make a global `ImageData`, which other libraries take for a browser's. Where it would copy the
 * pixels out of its memory, into a new array, it lends them to `take`.
 */
const OWN_GLOBALS = `
  class ImageData {}
  const globalThis = { ImageData, Uint8ClampedArray: function (view) { options.take(view); } };
  const process = undefined, self = { location: { href: '' } };`;

/** A library's next release may word the place otherwise, and must not then be bundled as it is. */
export function patch(source: string, place: string | RegExp, replacement: string): string {
  const patched = source.replace(place, replacement);
  if (patched === source)
    throw new ToolError(`This decoder no longer holds ${place}. See tools/build/codecs.ts.`);
  return patched;
}

const withoutExports = (source: string) => patch(source, /^export (default .*|{.*}|)/gm, '');

/** Emscripten's glue would copy the file in a byte at a time. */
const fromEmscripten = (source: string) => `export default (options) => {
  ${OWN_GLOBALS}
  ${patch(withoutExports(source), 'for(var i=0;i<length;++i){HEAPU8[ptr+i]=value[i]}', 'HEAPU8.set(value,ptr)')}
  return Module(options);
};`;

/** The PNG decoder's one instance would last for ever, with its memory. This makes them as Emscripten's glue does. */
const fromRust = (source: string) => `export default (options) => new Promise((resolve) => {
  ${OWN_GLOBALS}
  ${patch(withoutExports(source), /(getClampedArrayU8FromWasm0\(arg0, arg1\))\.slice\(\)/, 'options.take($1)')}
  options.instantiateWasm(__wbg_get_imports(), (instance) => {
    __wbg_finalize_init(instance);
    resolve({ decode });
  });
});`;

/** All that the Radiance and TGA readers need of three.js, which warns if a page holds two copies. */
const THREE = `
  export class DataTextureLoader {}
  export const FloatType = 1015, HalfFloatType = 1016, DataUtils = {}, LinearFilter = 0,
    LinearMipmapLinearFilter = 0, LinearSRGBColorSpace = '';`;

/** three.js's mantissas are 255ths, where the format's are 256ths. Its `Math.pow` for each pixel is half of its time. */
const withExactScales = (source: string) => `
  const SCALES = Float64Array.from({ length: 256 }, (_, e) => Number(1n << BigInt(e)) / Number(1n << 136n));
  ${patch(source, 'Math.pow( 2.0, e - 128.0 ) / 255.0', 'SCALES[e]')}`;

export const codecs: Plugin = {
  name: 'codecs',
  setup(build) {
    build.onLoad({ filter: /@jsquash.*(_dec|_png)\.js$/ }, ({ path }) => {
      // The decoders are handed their modules, and need no address.
      const source = patch(readFileSync(path, 'utf8'), /import\.meta\.url/g, 'self.location.href');
      return { contents: (path.endsWith('_png.js') ? fromRust : fromEmscripten)(source) };
    });
    build.onLoad({ filter: /HDRLoader\.js$/ }, ({ path }) => ({
      contents: withExactScales(readFileSync(path, 'utf8')),
    }));
    build.onResolve({ filter: /^three$/ }, () => ({ path: 'three', namespace: 'codecs' }));
    build.onLoad({ filter: /^/, namespace: 'codecs' }, () => ({ contents: THREE }));
  },
};
