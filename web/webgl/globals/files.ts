/** `fetch` and its classes, for addresses that lead to files. */
import { Blob as NodeBlob } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { fileURLToPath, pathToFileURL, URL as NodeUrl } from 'node:url';
import { runInThisContext } from 'node:vm';
import type { Changes } from './changes.ts';
import type { Loads } from './loads.ts';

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
      const address = `blob:shadescope/${randomUUID()}`;
      blobs.set(address, blob);
      return address;
    },
    revokeObjectURL: (address: string) => void blobs.delete(address),
  });
  return blobs;
}

/** Under Jest, Node's responses give buffers that fail three.js's `instanceof ArrayBuffer`. */
const withOwnBuffers = (Base: typeof Response) =>
  class Response extends Base {
    static override [Symbol.hasInstance] = (value: unknown) => Base.prototype.isPrototypeOf.call(Base.prototype, value as object);

    override async arrayBuffer() {
      return new Uint8Array(new Uint8Array(await super.arrayBuffer())).buffer;
    }
  };

export function installFiles(changes: Changes, loads: Loads, base: NodeUrl): void {
  const node = runInThisContext('globalThis') as typeof globalThis;
  const hadRequests = typeof Request !== 'undefined';
  changes.fill(globalThis, Object.fromEntries(HIDDEN.map((name) => [name, Reflect.get(node, name)])));
  if (node.ArrayBuffer !== ArrayBuffer) changes.set(globalThis, { Response: withOwnBuffers(Response) });
  const blobs = installObjectUrls(changes);
  const { fetch: fetchElsewhere, Request: Base } = globalThis;

  async function respond(address: string): Promise<Response> {
    const blob = blobs.get(address);
    const path = blob ? '' : fileURLToPath(address);
    // A pipe or a device might never end.
    const isFile = !blob && (await stat(path).catch(() => undefined))?.isFile();
    const bytes = blob ? await bytesOf(blob) : isFile ? await readFile(path) : undefined;
    const response = bytes
      ? new Response(bytes, { headers: { 'Content-Length': String(bytes.length) } })
      : new Response(null, { status: 404, statusText: 'there is no such file' });
    return Object.defineProperty(response, 'url', { value: address });
  }

  const isRequest = (input: unknown): input is Request => Object.prototype.isPrototypeOf.call(Base.prototype, input as object);
  const isServed = (address: string) => address.startsWith('file:') || blobs.has(address);

  changes.set(globalThis, {
    Request: class Request extends Base {
      static override [Symbol.hasInstance] = isRequest;

      constructor(input: RequestInfo | URL, init?: RequestInit) {
        const address = isRequest(input) ? input.url : resolve(String(input), base);
        // Node's requests refuse jsdom's signals. Reading a file is not worth stopping.
        const keepsSignal = hadRequests && /^http/.test(address);
        super(isRequest(input) ? input : address, keepsSignal ? init : { ...init, signal: undefined });
      }
    },
    fetch: (input: RequestInfo | URL, init?: RequestInit) =>
      loads.track(async () => {
        const address = isRequest(input) ? input.url : resolve(String(input), base);
        if (isServed(address)) return respond(address);
        const response = await fetchElsewhere(isRequest(input) ? input : address, init);
        return node.ArrayBuffer === ArrayBuffer ? response : (Object.setPrototypeOf(response, Response.prototype) as Response);
      }),
  });
}
