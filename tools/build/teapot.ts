/** The Utah teapot, tessellated by three.js, as a binary PLY file. */
import { TeapotGeometry } from 'three/addons/geometries/TeapotGeometry.js';

/** Rows and columns in each of the 32 Bézier patches. */
const segments = 12;
const vertexSize = 3 * 4 + 3 * 2 + 2 * 4;
const faceSize = 1 + 3 * 2;

export function teapotPly(): Uint8Array {
  const geometry = new TeapotGeometry(1, segments);
  const { position, normal, uv } = geometry.attributes;
  // The geometry leaves spare room after its last triangle, filled with zeros.
  const indices = Array.from(geometry.index?.array ?? []);
  const faces = Array.from({ length: indices.length / 3 }, (_, i) => indices.slice(3 * i, 3 * i + 3)).filter(
    ([a, b]) => a !== b,
  );

  // Like the other built-in models, it is centred and its longest side, from handle to spout, is 1.
  geometry.center();
  const scale = 0.5 / (geometry.boundingBox?.max.x ?? 1);

  const header = [
    'ply',
    'format binary_little_endian 1.0',
    "comment Martin Newell's Utah teapot, tessellated by TeapotGeometry of three.js (MIT licence)",
    `element vertex ${position.count}`,
    ...['x', 'y', 'z'].map((name) => `property float ${name}`),
    ...['nx', 'ny', 'nz'].map((name) => `property short ${name}`),
    ...['s', 't'].map((name) => `property float ${name}`),
    `element face ${faces.length}`,
    'property list uchar ushort vertex_indices',
    'end_header\n',
  ].join('\n');

  const file = Buffer.alloc(header.length + position.count * vertexSize + faces.length * faceSize);
  let at = file.write(header);
  for (let i = 0; i < position.count; i++) {
    for (const axis of [0, 1, 2]) at = file.writeFloatLE(position.getComponent(i, axis) * scale, at);
    for (const axis of [0, 1, 2])
      at = file.writeInt16LE(Math.round(normal.getComponent(i, axis) * 32767), at);
    for (const axis of [0, 1]) at = file.writeFloatLE(uv.getComponent(i, axis), at);
  }
  for (const face of faces) {
    at = file.writeUInt8(3, at);
    for (const index of face) at = file.writeUInt16LE(index, at);
  }
  return file;
}
