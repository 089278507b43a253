/** The decoder alone. The package's main module would bring the encoder too. */
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function createDecoder(options: { locateFile: () => string }): Promise<unknown>;
}
