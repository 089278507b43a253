/** Gives three.js's glTF parser its buffers and pictures, which it would fetch with a browser's globals. */
import { ModelError, TextureError } from '../../lib/errors.ts';
import { readModelFile } from '../../lib/models/folder.ts';
import { Accessors, DRACO, loadMeshopt } from '../../lib/models/gltf/accessors.ts';
import {
  bufferReader,
  item,
  openContainer,
  type BufferReader,
  type Container,
} from '../../lib/models/gltf/container.ts';
import { readImages } from '../../lib/models/gltf/images.ts';
import { Report } from '../../lib/models/materials/report.ts';
import { once } from '../../lib/models/once.ts';
import { naming } from '../../lib/models/refusals.ts';
import { decodeText } from '../../lib/text.ts';
import type { Image, LoadOptions } from '../../lib/types.ts';
import type { GltfLoader, Three } from './gltf.ts';
import { decodeImage } from './image.ts';

/** The parts of `GLTFParser` that are replaced. */
interface Parser {
  options: { meshoptDecoder?: unknown };
  loadBuffer(index: number): Promise<ArrayBuffer>;
  loadImageSource(index: number): Promise<unknown>;
}

/** three.js decodes Draco in a Web Worker. This rewrites the JSON as if it had never been packed, with more buffers. */
async function unpackDraco(container: Container, readBuffer: BufferReader): Promise<BufferReader> {
  const { json } = container;
  if (!json.extensionsUsed?.includes(DRACO)) return readBuffer;
  const primitives = (json.meshes ?? [])
    .flatMap((mesh) => mesh.primitives)
    .filter(({ extensions }) => extensions?.[DRACO]);
  const accessors = new Accessors(container);
  for (const primitive of primitives) accessors.wantCompressed(primitive);
  await accessors.decode(readBuffer);

  const unpacked = new Map<number, Uint8Array>();
  for (const { attributes, indices, extensions = {} } of primitives) {
    const packed = (extensions[DRACO] as { attributes: object }).attributes;
    for (const index of [indices!, ...Object.keys(packed).flatMap((name) => attributes[name] ?? [])]) {
      const numbers = accessors.numbers(index);
      const { byteLength } = numbers;
      const buffer = json.buffers!.push({ byteLength }) - 1;
      unpacked.set(buffer, new Uint8Array(numbers.buffer, numbers.byteOffset, byteLength));
      const bufferView = json.bufferViews!.push({ buffer, byteLength }) - 1;
      const accessor = item(json.accessors, index, 'accessor');
      Object.assign(accessor, { bufferView, byteOffset: 0, count: accessors.count(index) });
      // Draco chooses the width of its indices.
      if (index === indices) accessor.componentType = numbers.BYTES_PER_ELEMENT === 2 ? 5123 : 5125;
    }
    delete extensions[DRACO];
  }
  json.extensionsUsed = json.extensionsUsed.filter((name) => name !== DRACO);
  return async (index) => unpacked.get(index) ?? readBuffer(index);
}

/** Each picture is decoded once, and only if a material uses it. */
async function imageReader({ json }: Container, readBuffer: BufferReader, options: LoadOptions) {
  const report = new Report();
  const recipes = await readImages(json, [...(json.images ?? []).keys()], readBuffer, report, options);
  const images = new Map<unknown, Promise<Image>>();
  return async (index: number) => {
    const { name, bytes } = recipes.get(index)?.file ?? { name: `#${index}` };
    if (!bytes) throw new TextureError(report.notes.join(' ') || `its picture ${name} does not exist`);
    return once(images, bytes, () => decodeImage(bytes, name));
  };
}

async function parse<Model>(
  bytes: Uint8Array,
  options: LoadOptions,
  loader: GltfLoader<Model>,
  three: Three,
) {
  if (decodeText(bytes.subarray(0, 64)).startsWith('version https://git-lfs'))
    throw new ModelError('it is a Git LFS pointer, not the model; run "git lfs pull"');
  const container = openContainer(bytes);
  const { json } = container;
  const readBuffer = await unpackDraco(container, bufferReader(container, options));
  const readImage = await imageReader(container, readBuffer, options);
  const meshopt = json.extensionsUsed?.some((name) => name.includes('meshopt')) && (await loadMeshopt());

  // three.js leaves out a texture that fails, and would draw a plausible wrong picture.
  let fault: Error | undefined;
  const textures = new Map<number, Promise<{ clone(): unknown }>>();
  async function makeTexture(index: number) {
    const texture = new three.Texture(
      await readImage(index).catch((error: Error) => Promise.reject((fault ??= error))),
    );
    const { mimeType, extras } = item(json.images, index, 'image');
    Object.assign(texture.userData, typeof extras === 'object' && extras, { mimeType });
    texture.needsUpdate = true;
    return texture;
  }
  const plugin = (given: unknown) => {
    const parser = given as Parser;
    parser.options.meshoptDecoder ||= meshopt;
    parser.loadBuffer = async (index) => new Uint8Array(await readBuffer(index)).buffer;
    // Each sampler needs a texture of its own. Clones share one upload.
    parser.loadImageSource = async (index) => (await once(textures, index, () => makeTexture(index))).clone();
    return { name: 'shadescope' };
  };
  loader.register(plugin);
  // It takes its plug-ins at once, so one loader can serve several files at a time.
  const parsing = loader.parseAsync(json as never, '');
  loader.unregister(plugin);
  const model = await parsing;
  if (fault) throw fault;
  return model;
}

export async function parseFile<Model>(
  path: string,
  loader: GltfLoader<Model>,
  three: Three,
): Promise<Model> {
  const file = await readModelFile(path);
  if (!file) throw new ModelError(`${path}: there is no such model`);
  return naming(path, () => parse(file.bytes, file.options, loader, three));
}
