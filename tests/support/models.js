// Small model files made in memory. Most hold the unit cube, whose area is 6 and whose volume is 1.
import assert from 'node:assert/strict';

export const cube = {
  vertices: [
    [0, 0, 0],
    [1, 0, 0],
    [1, 1, 0],
    [0, 1, 0],
    [0, 0, 1],
    [1, 0, 1],
    [1, 1, 1],
    [0, 1, 1],
  ],
  quads: [
    [3, 2, 1, 0],
    [4, 5, 6, 7],
    [0, 1, 5, 4],
    [1, 2, 6, 5],
    [2, 3, 7, 6],
    [3, 0, 4, 7],
  ],
  get triangles() {
    return this.quads.flatMap(([a, b, c, d]) => [
      [a, b, c],
      [a, c, d],
    ]);
  },
};

export function assertMeasures({ area, volume }, expected = { area: 6, volume: 1 }, tolerance = 1e-6) {
  const near = (actual, wanted) => Math.abs(actual - wanted) <= tolerance * Math.max(Math.abs(wanted), 1e-3);
  assert.ok(near(area, expected.area), `the area is ${area}, not ${expected.area}`);
  assert.ok(near(volume, expected.volume), `the volume is ${volume}, not ${expected.volume}`);
}

/** Asserts a ModelError of one line that starts with the file's name. */
export function assertModelError(loading, name, pattern) {
  return assert.rejects(loading, (error) => {
    assert.equal(error.name, 'ModelError', error.stack);
    assert.ok(error.message.startsWith(`${name}: `) && !error.message.includes('\n'), error.message);
    assert.match(error.message, pattern);
    return true;
  });
}

const componentTypes = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};

/** A glTF file to alter. It starts as one node that shows the cube. */
export class Gltf {
  json = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: {} }] }],
    accessors: [],
    bufferViews: [],
  };
  binary = Buffer.alloc(0);
  primitive = this.json.meshes[0].primitives[0];

  constructor({ vertices, triangles } = cube) {
    this.primitive.attributes.POSITION = this.accessor('VEC3', Float32Array.from(vertices.flat()));
    this.primitive.indices = this.accessor('SCALAR', Uint16Array.from(triangles.flat()));
  }

  view(array) {
    const bytes = Buffer.from(array.buffer);
    this.json.bufferViews.push({ buffer: 0, byteOffset: this.binary.length, byteLength: bytes.length });
    this.binary = Buffer.concat([this.binary, bytes, Buffer.alloc(-bytes.length & 3)]);
    return this.json.bufferViews.length - 1;
  }

  accessor(type, array, more = {}) {
    const count = array.length / { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 }[type];
    const componentType = componentTypes[array.constructor.name];
    return (
      this.json.accessors.push({ bufferView: this.view(array), type, componentType, count, ...more }) - 1
    );
  }

  text(uri = `data:application/octet-stream;base64,${this.binary.toString('base64')}`) {
    return Buffer.from(JSON.stringify({ buffers: [{ uri, byteLength: this.binary.length }], ...this.json }));
  }

  glb() {
    const text = JSON.stringify({ buffers: [{ byteLength: this.binary.length }], ...this.json });
    const json = Buffer.from(text + ' '.repeat(-Buffer.byteLength(text) & 3));
    const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
    const start = words(0x46546c67, 2, 28 + json.length + this.binary.length, json.length, 0x4e4f534a);
    return Buffer.concat([start, json, words(this.binary.length, 0x004e4942), this.binary]);
  }
}

/** The cube as a GLB file, packed by the reference encoder of `'draco'` or of `'meshopt'`. */
export async function compressedCube(method) {
  const { NodeIO } = await import('@gltf-transform/core');
  const { EXTMeshoptCompression, KHRDracoMeshCompression } = await import('@gltf-transform/extensions');
  const extension = method === 'draco' ? KHRDracoMeshCompression : EXTMeshoptCompression;
  const { MeshoptEncoder } = await import('meshoptimizer/encoder');
  await MeshoptEncoder.ready;
  const io = new NodeIO().registerExtensions([extension]).registerDependencies({
    'draco3d.encoder': await (await import('draco3dgltf')).default.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
  const document = await io.readBinary(new Gltf().glb());
  document.createExtension(extension).setRequired(true);
  return io.writeBinary(document);
}
