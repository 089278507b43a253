/** A rippled square of 2 × side² triangles, as binary PLY. */
export function ripples(side) {
  const row = side + 1;
  const positions = Float32Array.from({ length: row * row * 3 }, (_, i) => {
    const [x, y] = [Math.floor(i / 3) % row, Math.floor(i / 3 / row)];
    return [x, y, 8 * Math.sin(x / 20) * Math.cos(y / 20)][i % 3];
  });
  const faces = Buffer.alloc(side * side * 17);
  for (let face = 0; face < side * side; face++) {
    const corner = face + Math.floor(face / side);
    faces[face * 17] = 4;
    [0, 1, row + 1, row].forEach((offset, i) => faces.writeInt32LE(corner + offset, face * 17 + 1 + i * 4));
  }
  const header = `ply\nformat binary_little_endian 1.0\nelement vertex ${row * row}
property float x\nproperty float y\nproperty float z
element face ${side * side}\nproperty list uchar int vertex_indices\nend_header\n`;
  return Buffer.concat([Buffer.from(header), Buffer.from(positions.buffer), faces]);
}
