/** `fetch` and its classes, for addresses that lead to files. */
import { Blob as NodeBlob } from 'node:buffer';
import { existsSync } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, sep } from 'node:path';
import { fileURLToPath, pathToFileURL, URL as NodeUrl } from 'node:url';
import { runInThisContext } from 'node:vm';
import type { Changes } from './changes.ts';
import type { Loads } from './loads.ts';

let blobsMade = 0;

/** Jest's jsdom hides these, and three.js's loaders use them. */
const HIDDEN = ['fetch', 'Request', 'Response', 'Headers', 'ReadableStream', 'TextDecoder', 'TextEncoder'];

const isOnDisk = (url: NodeUrl) => url.host === '' && !/%2f/i.test(url.pathname) && existsSync(url);

/** A page's "/a.png" is in its root. If there is none there, it is a path from the disk's. */
function resolve(address: string, base: NodeUrl): string {
  const { origin } = globalThis.location;
  const isOwn = /^http/.test(origin) && address.startsWith(`${origin}/`);
  const path = isOwn ? address.slice(origin.length) : address;
  const fromRoot = /^\/(?!\/)/.test(path) && new NodeUrl(`.${path}`, base);
  if (fromRoot && isOnDisk(fromRoot)) return fromRoot.href;
  // A file's name may hold a # or a %, and on Windows its drive looks like a scheme.
  if (!isOwn && isAbsolute(path) && existsSync(path)) return pathToFileURL(path).href;
  return fromRoot && !isOwn ? fromRoot.href : new NodeUrl(address, base).href;
}

/** The file's bytes, or the refusal. A model's own addresses come this way, and might name any file. */
async function readWithin(folders: string[], path: string): Promise<Uint8Array<ArrayBuffer> | ResponseInit> {
  const [file, ...places] = await Promise.all(
    [path, ...folders].map((each) => realpath(each).catch(() => '')),
  );
  // A pipe or a device might never end.
  if (!file || !(await stat(file)).isFile()) return { status: 404, statusText: 'there is no such file' };
  if (places.some((place) => place && file.startsWith(join(place, sep)))) return readFile(file);
  // Loaders keep a response's status to themselves.
  console.warn(`${file} is not read. To allow it, give installGlobals its folder in \`folders\`.`);
  return { status: 403, statusText: 'it is outside the root' };
}

/** jsdom's blobs give their bytes only to a FileReader. */
export async function bytesOf(blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  if (typeof blob.arrayBuffer === 'function') return new Uint8Array(await blob.arrayBuffer());
  const reader = new FileReader();
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsArrayBuffer(blob));
  return new Uint8Array(reader.result as ArrayBuffer);
}

/** Node's own `createObjectURL` takes only Node's blobs, and jsdom has none. */
function installObjectUrls(changes: Changes): Map<string, Blob> {
  const blobs = new Map<string, Blob>();
  if (URL === NodeUrl && Blob === (NodeBlob as unknown)) return blobs;
  changes.set(URL, {
    createObjectURL(blob: Blob) {
      const address = `blob:shadescope/${++blobsMade}`;
      blobs.set(address, blob);
      return address;
    },
    revokeObjectURL: (address: string) => void blobs.delete(address),
  });
  return blobs;
}

/** Under Jest, Node's responses give buffers that fail three.js's `instanceof ArrayBuffer`. */
function withOwnBuffers(response: Response): Response {
  const read = response.arrayBuffer.bind(response);
  return Object.assign(response, { arrayBuffer: async () => new Uint8Array(await read()).slice().buffer });
}

/** Files are read only from `folders` and below. */
export function installFiles(changes: Changes, loads: Loads, base: NodeUrl, folders: string[]): void {
  const node = runInThisContext('globalThis') as typeof globalThis;
  const hadRequests = typeof Request !== 'undefined';
  changes.fill(globalThis, Object.fromEntries(HIDDEN.map((name) => [name, Reflect.get(node, name)])));
  const isInSandbox = node.ArrayBuffer !== ArrayBuffer;
  if (isInSandbox) {
    const construct = (Base: typeof Response, args: unknown[], target: typeof Response) =>
      withOwnBuffers(Reflect.construct(Base, args, target) as Response);
    changes.set(globalThis, { Response: new Proxy(Response, { construct }) });
  }
  const blobs = installObjectUrls(changes);
  const fetchElsewhere = globalThis.fetch;

  async function respond(address: string): Promise<Response> {
    const blob = blobs.get(address);
    const found = await (blob ? bytesOf(blob) : readWithin(folders, fileURLToPath(address)));
    const response = ArrayBuffer.isView(found)
      ? new Response(found, { headers: { 'Content-Length': String(found.length) } })
      : new Response(null, found);
    return Object.defineProperty(response, 'url', { value: address });
  }

  const resolved = (input: RequestInfo | URL) =>
    input instanceof Request ? input : resolve(String(input), base);
  const addressOf = (input: RequestInfo) => (typeof input === 'string' ? input : input.url);

  changes.set(globalThis, {
    Request: new Proxy(Request, {
      construct(Base, [given, init]: [RequestInfo | URL, RequestInit?], target) {
        const input = resolved(given);
        // Node's requests refuse jsdom's signals. Reading a file is not worth stopping.
        const keepsSignal = hadRequests && addressOf(input).startsWith('http');
        return Reflect.construct(
          Base,
          [input, keepsSignal ? init : { ...init, signal: undefined }],
          target,
        ) as Request;
      },
    }),
    fetch: (given: RequestInfo | URL, init?: RequestInit) =>
      loads.track(async () => {
        const input = resolved(given);
        const address = addressOf(input);
        if (address.startsWith('file:') || blobs.has(address)) return respond(address);
        const response = await fetchElsewhere(input, init);
        return isInSandbox ? withOwnBuffers(response) : response;
      }),
  });
}
