/** A .gltf or .glb file's JSON, and the buffers that it refers to. */
import { BufferUtils, type GLTF } from '@gltf-transform/core';
import { ModelError } from '../../errors.ts';
import { parseJson } from '../../json.ts';
import { decodeText, quote } from '../../text.ts';
import type { LoadOptions } from '../../types.ts';

export interface Container {
  json: GLTF.IGLTF;
  /** A .glb file's own buffer. */
  binary?: Uint8Array;
}

const GLB = { json: 0x4e4f534a, binary: 0x004e4942 };
const EXPORT_AGAIN = 'which Shadescope does not read; export the model as glTF 2.0';

/** Required extensions that change only how a model looks or moves, and those of its shape that are read. */
const HARMLESS = /material|texture|light|technique|animation|audio|xmp|metadata|features|physics|CESIUM_RTC/;
const UNDERSTOOD =
  /^(KHR|EXT)_(draco_mesh_compression|meshopt_compression|mesh_quantization|mesh_gpu_instancing|node_visibility)$/;

/** The item that an index in the file refers to. */
export function item<T>(list: readonly T[] | undefined, index: unknown, kind: string): T {
  const found = Array.isArray(list) && Number.isInteger(index) ? (list[index as number] as T) : undefined;
  if (typeof found === 'object' && found !== null) return found;
  throw new ModelError(`it refers to ${kind} ${JSON.stringify(index)?.slice(0, 20)}, which does not exist`);
}

function parse(bytes: Uint8Array): GLTF.IGLTF {
  const text = decodeText(bytes).replaceAll('\0', ' ');
  try {
    return JSON.parse(text) as GLTF.IGLTF;
  } catch {
    if (text.split('{').length > text.split('}').length)
      throw new ModelError(`byte ${bytes.length}: its JSON is truncated, or lacks a closing }`);
    // The slower parser tells the line at fault, which not every engine's does.
    return parseJson(text) as GLTF.IGLTF;
  }
}

function openGlb(bytes: Uint8Array): Container {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const need = (size: number) => {
    if (size <= bytes.length) return;
    throw new ModelError(`byte ${bytes.length}: the file is truncated: it claims at least ${size} bytes`);
  };
  need(20);
  const version = view.getUint32(4, true);
  if (version !== 2) throw new ModelError(`this is version ${version} of GLB, ${EXPORT_AGAIN}`);
  const end = view.getUint32(8, true);
  need(end);

  const chunks = new Map<number, Uint8Array>();
  for (let at = 12; at + 8 <= end && chunks.size < 2;) {
    const type = view.getUint32(at + 4, true);
    const next = at + 8 + view.getUint32(at, true);
    need(next);
    if (type === GLB.json || type === GLB.binary) chunks.set(type, bytes.subarray(at + 8, next));
    at = next;
  }
  const json = chunks.get(GLB.json);
  if (!json) throw new ModelError('byte 12: the file has no JSON chunk');
  return { json: parse(json), binary: chunks.get(GLB.binary) };
}

export function openContainer(bytes: Uint8Array): Container {
  const container = decodeText(bytes.subarray(0, 4)) === 'glTF' ? openGlb(bytes) : { json: parse(bytes) };
  const { asset, extensionsRequired = [] } = container.json as Partial<GLTF.IGLTF>;
  if (!asset) throw new ModelError('this is JSON, but not a glTF model: it has no "asset"');
  const version = String(asset.version);
  if (!/^2\b/.test(version))
    throw new ModelError(`this is version ${quote(version)} of glTF, ${EXPORT_AGAIN}`);
  const unknown = extensionsRequired.find((name) => !HARMLESS.test(name) && !UNDERSTOOD.test(name));
  if (unknown) throw new ModelError(`it needs the extension ${quote(unknown)}, which is not supported`);
  return container;
}

/** A URI as a path that cannot leave the model's folder. */
function relativePath(uri: string): string {
  // Exporters should escape a % in a file's name, but not all do.
  const path = uri.replace(/(%[\da-f]{2})+/gi, (bytes) => decodeURIComponent(bytes)).replaceAll('\\', '/');
  const refuse = (what: string) =>
    new ModelError(`its buffer ${quote(uri)} is ${what}; only files in the model's own folder are read`);
  if (/^([a-z][a-z\d+.-]*:|\/)|\0/i.test(path)) throw refuse('a URL or an absolute path');
  const steps: string[] = [];
  for (const step of path.split('/')) {
    if (step !== '..') steps.push(...(step === '' || step === '.' ? [] : [step]));
    else if (steps.pop() === undefined) throw refuse('outside its folder');
  }
  return steps.join('/');
}

/** Files that were dropped on a page have lost their folders, and macOS and Windows respell names. */
function findFile(files: Readonly<Record<string, Uint8Array>>, path: string): Uint8Array | undefined {
  if (Object.hasOwn(files, path)) return files[path];
  const plain = (name: string) => name.replace(/^.*\//, '').normalize().toLowerCase();
  const matches = Object.keys(files).filter((name) => plain(name) === plain(path));
  return matches.length === 1 ? files[matches[0]] : undefined;
}

export async function readBuffer(
  { json, binary }: Container,
  index: number,
  files: LoadOptions['files'] = {},
): Promise<Uint8Array> {
  const { uri } = item(json.buffers, index, 'buffer');
  if (uri === undefined) {
    if (binary && index === 0) return binary;
    throw new ModelError(`buffer ${index} has no data`);
  }
  if (/^data:/i.test(uri)) return BufferUtils.createBufferFromDataURI(uri);
  const path = relativePath(uri);
  const bytes = typeof files === 'function' ? await files(path) : findFile(files, path);
  if (bytes) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  throw new ModelError(
    `it needs the file ${JSON.stringify(path.slice(-200))}, which is missing; keep the two together`,
  );
}
