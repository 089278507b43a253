/**
 * Decodes the arrays that a model's shape needs, through glTF Transform. The library trusts the file's offsets
 * and counts, so it is given a smaller file of only those arrays, whose every range has been checked.
 */
import { type Accessor, type GLTF, Logger, MathUtils, WebIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { ModelError } from '../../errors.ts';
import { quote } from '../../text.ts';
import { once } from '../once.ts';
import { checkSize } from '../refusals.ts';
import { type BufferReader, type Container, item } from './container.ts';

export const DRACO = 'KHR_draco_mesh_compression';
const MESHOPT = 'EXT_meshopt_compression';

const componentSizes: Partial<Record<number, number>> = {
  5120: 1,
  5121: 1,
  5122: 2,
  5123: 2,
  5125: 4,
  5126: 4,
};
const componentCounts: Partial<Record<string, number>> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

/** Far above what meshopt's codecs can reach. */
const MAX_MESHOPT_RATIO = 4096;

interface Range {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}
interface MeshoptView extends Range {
  count: number;
  byteStride: number;
}
interface DracoPrimitive {
  bufferView: number;
  attributes: Record<string, number>;
}

function checkWhole(what: string, ...numbers: number[]): void {
  if (!numbers.every((number) => Number.isSafeInteger(number) && number >= 0)) {
    throw new ModelError(`${what} has a type, count, offset or length that is not valid`);
  }
}

const numbersOf = (accessor: Accessor) => accessor.getArray() as ArrayLike<number>;

async function loadDraco(): Promise<unknown> {
  const { default: create } = await import('draco3dgltf/draco_decoder_gltf_nodejs.js');
  return create({ locateFile: () => new URL('./draco_decoder_gltf.wasm', import.meta.url).href });
}

export async function loadMeshopt(): Promise<unknown> {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
}

/** Say which accessors are wanted, then decode them all at once. */
export class Accessors {
  /** The smaller file. Each of its views has a buffer to itself, which is that range of the real file. */
  private readonly accessors: GLTF.IAccessor[] = [];
  private readonly views: GLTF.IBufferView[] = [];
  private readonly ranges: Range[] = [];
  private readonly dracoPrimitives: GLTF.IMeshPrimitive[] = [];

  /** From the real file's indices to the smaller one's. */
  private readonly accessorIndices = new Map<number, number>();
  private readonly viewIndices = new Map<number, number>();
  private decodedSize = 0;

  private decoded: Accessor[] = [];
  private readonly floatArrays = new Map<number, Float32Array>();
  private readonly indexArrays = new Map<number, Uint32Array>();

  constructor(private readonly container: Container) {}

  want(index: number): number {
    return once(this.accessorIndices, index, () => this.accessors.push(this.checkAccessor(index)) - 1);
  }

  /** Wants the arrays that Draco has packed for a primitive, if it has. */
  wantCompressed(primitive: GLTF.IMeshPrimitive): void {
    const draco = primitive.extensions?.[DRACO] as DracoPrimitive | undefined;
    if (!draco) return;
    const packed = Object.entries(draco.attributes).filter(([name]) => name in primitive.attributes);
    this.dracoPrimitives.push({
      attributes: Object.fromEntries(packed.map(([name]) => [name, this.want(primitive.attributes[name])])),
      indices: this.want(primitive.indices as number),
      extensions: {
        [DRACO]: { bufferView: this.wantView(draco.bufferView), attributes: Object.fromEntries(packed) },
      },
    });
  }

  async decode(readBuffer: BufferReader): Promise<void> {
    const resources = await this.readRanges(readBuffer);
    // readJSON never fetches.
    const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
    const extensionsUsed = [];
    if (this.dracoPrimitives.length > 0) {
      extensionsUsed.push(DRACO);
      io.registerExtensions([KHRDracoMeshCompression]).registerDependencies({
        'draco3d.decoder': await loadDraco(),
      });
    }
    if (this.views.some((view) => view.extensions)) {
      extensionsUsed.push(MESHOPT);
      io.registerExtensions([EXTMeshoptCompression]).registerDependencies({
        'meshopt.decoder': await loadMeshopt(),
      });
    }
    const json = {
      asset: { version: '2.0' },
      extensionsUsed,
      buffers: this.ranges.map(({ byteLength }, index) => ({ byteLength, uri: String(index) })),
      bufferViews: this.views,
      accessors: this.accessors,
      meshes: [{ primitives: this.dracoPrimitives }],
    };
    this.decoded = (await io.readJSON({ json, resources })).getRoot().listAccessors();
  }

  count(index: number): number {
    return this.decoded[this.want(index)].getCount();
  }

  /** In its own type. */
  numbers(index: number) {
    return this.decoded[this.want(index)].getArray() as ArrayBufferView & { BYTES_PER_ELEMENT: number };
  }

  /** `sizes` are the numbers of components that it may have. Integers that stand for fractions become them. */
  floats(index: number, what: string, sizes: number[]): Float32Array {
    const accessor = this.decoded[this.want(index)];
    if (!sizes.includes(accessor.getElementSize()))
      throw new ModelError(`${what} cannot be ${accessor.getType()}`);
    return once(this.floatArrays, index, () => {
      const array = numbersOf(accessor);
      if (array instanceof Float32Array) return array;
      const [floats, type] = [new Float32Array(array), accessor.getComponentType()];
      return accessor.getNormalized()
        ? floats.map((value) => MathUtils.decodeNormalizedInt(value, type))
        : floats;
    });
  }

  indices(index: number, what: string): Uint32Array {
    const accessor = this.decoded[this.want(index)];
    const array = numbersOf(accessor);
    if (accessor.getType() !== 'SCALAR' || array instanceof Float32Array)
      throw new ModelError(`${what} must be single integers`);
    return once(this.indexArrays, index, () =>
      array instanceof Uint32Array ? array : new Uint32Array(array),
    );
  }

  /** Counts bytes against the limit, before they are allocated. */
  spend(bytes: number): void {
    checkSize((this.decodedSize += bytes), 'the unpacked model');
  }

  private async readRanges(readBuffer: BufferReader): Promise<Record<string, Uint8Array<ArrayBuffer>>> {
    const resources: Record<string, Uint8Array<ArrayBuffer>> = {};
    for (const [index, { buffer, byteOffset = 0, byteLength }] of this.ranges.entries()) {
      const bytes = await readBuffer(buffer);
      const end = byteOffset + byteLength;
      if (end > bytes.length) {
        const { uri = 'data:' } = item(this.container.json.buffers, buffer, 'buffer');
        const name = uri.startsWith('data:') ? buffer : quote(uri);
        throw new ModelError(
          `buffer ${name} is truncated: it holds ${bytes.length} bytes, but ${end} are needed`,
        );
      }
      resources[index] = bytes.subarray(byteOffset, end) as Uint8Array<ArrayBuffer>;
    }
    return resources;
  }

  private wantView(index: number): number {
    return once(this.viewIndices, index, () => {
      const view = item(this.container.json.bufferViews, index, 'buffer view');
      const what = `buffer view ${index}`;
      // The later KHR extension is the same but for new codecs, which the decoder knows.
      const packed = (view.extensions?.[MESHOPT] ?? view.extensions?.KHR_meshopt_compression) as
        MeshoptView | undefined;
      const range = packed ?? view;
      checkWhole(what, range.byteOffset ?? 0, range.byteLength, view.byteStride ?? 0);
      const buffer = this.ranges.push(range) - 1;
      // Some exporters write a stride of 0 for none, as glTF 1 did.
      const own = {
        buffer,
        byteLength: view.byteLength,
        byteStride: view.byteStride === 0 ? undefined : view.byteStride,
      };
      if (!packed) return this.views.push(own) - 1;

      checkWhole(what, packed.count, packed.byteStride);
      const byteLength = packed.count * packed.byteStride;
      if (byteLength > MAX_MESHOPT_RATIO * packed.byteLength)
        throw new ModelError(`${what} claims more than the file holds`);
      this.spend(byteLength);
      return (
        this.views.push({
          ...own,
          byteLength,
          extensions: { [MESHOPT]: { ...packed, buffer, byteOffset: 0 } },
        }) - 1
      );
    });
  }

  /** Checks that `count` items of `size` bytes lie inside their view, and tells where they now are. */
  private locate(
    what: string,
    at: { bufferView?: number; byteOffset?: number },
    count: number,
    size: number,
  ) {
    const { byteOffset = 0 } = at;
    checkWhole(what, byteOffset, count, size);
    const bufferView = this.wantView(at.bufferView as number);
    const { byteStride = size, byteLength } = this.views[bufferView];
    const end = byteOffset + (count - 1) * byteStride + size;
    if (byteStride < size) throw new ModelError(`${what} has items that overlap`);
    if (end > byteLength) {
      throw new ModelError(
        `${what} claims more than the file holds: ${end} bytes, in a view of ${byteLength}`,
      );
    }
    return { bufferView, byteOffset };
  }

  private checkAccessor(index: number): GLTF.IAccessor {
    const accessor = item(this.container.json.accessors, index, 'accessor');
    const { type, componentType, normalized, count, sparse } = accessor;
    const what = `accessor ${index}`;
    const size = (componentCounts[type] ?? NaN) * (componentSizes[componentType] ?? NaN);
    checkWhole(what, count, size);
    const place = accessor.bufferView === undefined ? {} : this.locate(what, accessor, count, size);
    this.spend(4 * count * (componentCounts[type] ?? 0));
    if (!sparse) return { type, componentType, normalized, count, ...place };

    const indexType = sparse.indices.componentType;
    const indices = this.locate(what, sparse.indices, sparse.count, componentSizes[indexType] ?? NaN);
    const values = this.locate(what, sparse.values, sparse.count, size);
    if (sparse.count > count) throw new ModelError(`${what} replaces more items than it has`);
    const changes = { count: sparse.count, indices: { ...indices, componentType: indexType }, values };
    return { type, componentType, normalized, count, ...place, sparse: changes };
  }
}
