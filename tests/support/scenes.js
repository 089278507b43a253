// Scenes for tests: one with every value spelled out, and seeded generators of awkward ones.
import fc from 'fast-check';

/** fast-check's options, so that a run is the same every time. */
export const seeded = (numRuns) => ({ seed: 20180923, numRuns });

export const fullScene = {
  version: 1,
  shader: 'hemisphere',
  params: { skyColor: [0.2, 0.4, 1], intensity: 0.75 },
  model: 'torus',
  normals: 'file',
  up: 'y',
  twoSided: false,
  transform: { position: [0, 0, 0], rotation: [30, -40, 0], scale: [1, 1.5, 1] },
  camera: { position: [0, 0.5, -3], target: [0, 0, 0], fov: 30 },
  axes: 'unity',
  colorSpace: 'gamma',
  background: [0.125, 0.25, 0.5, 1],
  width: 48,
  height: 32,
  samples: 4,
  time: 0,
};

export const solidShader = (color, declarations = '') => ({
  fragment: `#version 300 es
precision highp float;
${declarations}
out vec4 fragColor;
void main() {
  fragColor = ${color};
}
`,
});

const triple = (number) => fc.tuple(number, number, number);
const record = (members, options) => fc.record(members, { noNullPrototype: true, ...options });

/** JSON has no −0, and adding 0 removes it. */
const anyFloat = fc.double({ min: -3e38, max: 3e38, noNaN: true }).map((value) => value + 0);
const anyText = fc.string({ unit: 'binary', maxLength: 200 });
const anyScalar = fc.oneof(anyFloat, fc.boolean());

const choices = {
  normals: fc.constantFrom('file', 'smooth', 'flat'),
  up: fc.constantFrom('y', 'z'),
  twoSided: fc.boolean(),
  axes: fc.constantFrom('unity', 'opengl'),
  colorSpace: fc.constantFrom('gamma', 'linear'),
  samples: fc.constantFrom(1, 4),
};

/** Anything that a scene file may hold, whether or not it can be drawn. */
export const anyFullScene = record({
  ...choices,
  version: fc.constant(1),
  shader: fc.oneof(anyText, record({ fragment: anyText, vertex: anyText }, { requiredKeys: ['fragment'] })),
  params: fc.dictionary(fc.string(), fc.oneof(anyScalar, fc.array(anyScalar)), { noNullPrototype: true }),
  model: anyText.filter((name) => /^[^/\\]+$/.test(name)),
  transform: record({ position: triple(anyFloat), rotation: triple(anyFloat), scale: triple(anyFloat) }),
  camera: record({
    position: triple(anyFloat),
    target: triple(anyFloat),
    fov: fc.double({ min: 0.001, max: 179.999, noNaN: true }),
  }),
  background: fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 4, maxLength: 4 }),
  width: fc.integer({ min: 1, max: 8192 }),
  height: fc.integer({ min: 1, max: 8192 }),
  time: anyFloat,
});

const hundredths = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);
const mostly = (usual, ...rare) => fc.oneof({ arbitrary: usual, weight: 5 }, fc.constantFrom(...rare));
const side = mostly(fc.integer({ min: 2, max: 97 }), 1);

/** Scenes to draw, of which many have a value at an edge: NaN, a zero, or a camera with no "up". */
export const awkwardScene = record({
  ...choices,
  shader: fc.constantFrom('hemisphere', 'lambert', 'lambert-corrected'),
  params: record({ lightDirection: mostly(triple(hundredths(-1, 1)), [0, 0, 0], [0, 0, 0], [NaN, 1, 0]) }),
  model: fc.constantFrom('sphere', 'cube', 'plane', 'torus', 'coarse-sphere'),
  transform: record({
    position: triple(hundredths(-0.3, 0.3)),
    rotation: mostly(triple(hundredths(-360, 360)), [0, 0, 0], [90, 0, 0], [0, NaN, 0]),
    scale: mostly(triple(hundredths(0.3, 2)), 0, [1, 0, 1], [0, 0, 1], [-1, 1, 1], -1),
  }),
  camera: mostly(
    record({ position: triple(hundredths(-3, 3)), fov: hundredths(10, 120) }, { requiredKeys: [] }),
    { position: [0, 0, 0], target: [0, 0, 0] },
    { position: [0, 3, 0], target: [0, 0, 0] },
    { position: [0, -3, 0], target: [0, 0, 0] },
    { position: [0.1, 0, 0], target: [0, 0, 1] },
  ),
  background: fc.array(hundredths(0, 1), { minLength: 4, maxLength: 4 }),
  width: side,
  height: side,
});

/** An OBJ file. Its edges are 2√2 long, so its area is 8√3 and its volume 8/3. */
export const TETRAHEDRON = 'v 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n';
