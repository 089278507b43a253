/** What TypeScript shares with C. The build writes this file from src/wasm/layout/print.c. */

export const Limit = {
  imageSide: 8192,
  threads: 16,
  objects: 4096,
  targets: 16,
  outputs: 4,
  pictureSide: 16384,
  pictureBytes: 1073741824,
} as const;

export const PixelType = { u8: 0, f32: 1, i32: 2, u32: 3 } as const;

export const FilterNumber = { nearest: 2, linear: 1, trilinear: 0 } as const;

export const WrapNumber = { repeat: 0, clamp: 1, mirror: 2 } as const;

export const MipMode = { none: 0, nearest: 1, linear: 2 } as const;

export const MapKind = { baseColor: 0, metallicRoughness: 1, normal: 2, occlusion: 3, emissive: 4 } as const;

export const AlphaMode = { opaque: 0, mask: 1, blend: 2 } as const;

export const TargetFormat = { rgba8: 0, srgb8: 1, float: 2, int: 3, uint: 4 } as const;

export const Status = {
  memory: 1,
  scene: 2,
  shader: 3,
  shaderUnsupported: 4,
  shaderLimit: 5,
  model: 6,
  modelLimit: 7,
  texture: 9,
  textureLimit: 10,
  stopped: 11,
} as const;

export const PartKind = {
  vertex: 0,
  fragment: 1,
  shaderlab: 2,
  dialect: 3,
  include: 4,
  library: 5,
  binding: 6,
  common: 7,
  buffer: 8,
  channel: 9,
} as const;

export const StepForm = { listed: 0, packed: 1, none: 2 } as const;

export const Spot = { object: 0, pass: 1, weights: 12, size: 24 } as const;

export const Outcome = { positions: 4, size: 16 } as const;

export const PatchOp = {
  set: 0,
  normalize: 1,
  add: 2,
  subtract: 3,
  multiply: 4,
  divide: 5,
  min: 6,
  max: 7,
  power: 8,
} as const;

export const TermKind = { number: 0, axis: 1, site: 2, fragment: 3, vertex: 4, swizzle: 5 } as const;

export const StageNumber = { vertex: 0, fragment: 1 } as const;

export const PixelFlag = { covered: 1, edge: 2, nan: 4, negative: 8, clipped: 16 } as const;

export const OverlayBit = { nan: 1, negative: 2, clipped: 4, wireframe: 8, normals: 16 } as const;

export const BlankCause = {
  nan: 1,
  transparent: 2,
  discarded: 3,
  'back-faces': 4,
  inside: 5,
  'edge-on': 6,
  'too-small': 7,
  'out-of-view': 8,
  'no-position': 9,
  blended: 10,
  'front-faces': 11,
  'depth-test': 12,
  'stencil-test': 13,
  'color-mask': 14,
  'targets-only': 15,
} as const;

export const ErrorLayout = {
  size: 660,
  status: 0,
  stage: 4,
  line: 8,
  column: 12,
  message: 16,
  file: 528,
  object: 656,
} as const;

export const ShaderPartLayout = { size: 16, kind: 0, name: 4, text: 8, length: 12 } as const;

export const ReplayJobLayout = {
  size: 36,
  pass: 0,
  site_count: 4,
  rows: 8,
  row_count: 12,
  row_size: 16,
  trials: 20,
  trial_count: 24,
  results: 28,
  width: 32,
} as const;

export const ModelInfoLayout = {
  size: 72,
  area: 0,
  volume: 8,
  min: 16,
  max: 40,
  triangles: 64,
  vertices: 68,
} as const;

export const PartLayout = {
  size: 80,
  name: 0,
  topology: 4,
  double_sided: 8,
  vertex_count: 16,
  positions: 20,
  normals: 24,
  tangents: 28,
  texcoords: 32,
  texcoords1: 36,
  material: 12,
  colors: 40,
  color_size: 44,
  index_count: 48,
  indices: 52,
  matrix_count: 56,
  matrices: 60,
  joints_per_vertex: 68,
  tints: 64,
  joints: 72,
  weights: 76,
} as const;

export const MaterialLayout = {
  size: 304,
  base_color: 0,
  emissive: 16,
  is_srgb: 28,
  metallic: 32,
  roughness: 36,
  emissive_strength: 40,
  normal_scale: 44,
  occlusion_strength: 48,
  alpha_cutoff: 52,
  alpha_mode: 56,
  unlit: 60,
  maps: 64,
} as const;

export const MapLayout = {
  size: 48,
  picture: 0,
  texcoord: 4,
  offset: 8,
  rotation: 16,
  scale: 20,
  linear_magnify: 28,
  linear_minify: 32,
  mips: 36,
  wraps: 40,
} as const;

export const SceneKeys = {
  normals: {
    index: 0,
    defaults: [0],
    ofObject: true,
    choices: [
      ['file', 0],
      ['smooth', 1],
      ['flat', 2],
    ],
  },
  up: {
    index: 1,
    defaults: [0],
    ofObject: true,
    choices: [
      ['y', 0],
      ['z', 1],
    ],
  },
  twoSided: {
    index: 2,
    defaults: [2],
    ofObject: true,
    choices: [
      [true, 1],
      [false, 0],
      ['file', 2],
    ],
  },
  'transform.position': {
    index: 3,
    defaults: [0, 0, 0],
    ofObject: true,
    wanted: 'three finite numbers, as [x, y, z]',
  },
  'transform.rotation': {
    index: 4,
    defaults: [0, 0, 0],
    ofObject: true,
    wanted: 'three finite numbers, as [x, y, z]',
  },
  'transform.scale': {
    index: 5,
    defaults: [1, 1, 1],
    ofObject: true,
    wanted: 'one finite number or three',
    spreads: true,
  },
  primitive: {
    index: 6,
    defaults: [0],
    ofObject: true,
    choices: [
      ['triangles', 0],
      ['lines', 1],
      ['points', 2],
    ],
  },
  instances: {
    index: 7,
    defaults: [1],
    ofObject: true,
    wanted: 'a whole number from 1 to 1000000',
    range: [1, 1000000],
    isWhole: true,
  },
  castShadow: {
    index: 8,
    defaults: [255],
    ofObject: true,
    choices: [
      [true, 1],
      [false, 0],
      ['auto', 255],
    ],
  },
  order: { index: 9, defaults: [0], ofObject: true, wanted: 'a finite number' },
  blend: {
    index: 10,
    defaults: [255],
    ofObject: true,
    choices: [
      ['shader', 255],
      ['none', 0],
      ['alpha', 1],
      ['add', 2],
      ['multiply', 3],
      ['premultiplied', 4],
    ],
  },
  cull: {
    index: 11,
    defaults: [255],
    ofObject: true,
    choices: [
      ['auto', 255],
      ['back', 1],
      ['front', 2],
      ['none', 0],
    ],
  },
  colorMask: {
    index: 12,
    defaults: [1, 1, 1, 1],
    ofObject: true,
    wanted: 'four of 0 or 1, as [r, g, b, a]',
    range: [0, 1],
    isWhole: true,
  },
  'depth.test': {
    index: 13,
    defaults: [0],
    ofObject: true,
    choices: [
      ['never', 7],
      ['less', 1],
      ['less-equal', 0],
      ['equal', 2],
      ['greater-equal', 3],
      ['greater', 4],
      ['not-equal', 5],
      ['always', 6],
    ],
  },
  'depth.write': {
    index: 14,
    defaults: [255],
    ofObject: true,
    choices: [
      [true, 1],
      [false, 0],
      ['auto', 255],
    ],
  },
  'depth.bias': {
    index: 15,
    defaults: [0, 0],
    ofObject: true,
    wanted: 'two finite numbers, as [factor, units]',
  },
  'stencil.test': {
    index: 16,
    defaults: [6],
    ofObject: true,
    choices: [
      ['never', 7],
      ['less', 1],
      ['less-equal', 0],
      ['equal', 2],
      ['greater-equal', 3],
      ['greater', 4],
      ['not-equal', 5],
      ['always', 6],
    ],
  },
  'stencil.reference': {
    index: 17,
    defaults: [0],
    ofObject: true,
    wanted: 'a whole number from 0 to 255',
    range: [0, 255],
    isWhole: true,
  },
  'stencil.readMask': {
    index: 18,
    defaults: [255],
    ofObject: true,
    wanted: 'a whole number from 0 to 255',
    range: [0, 255],
    isWhole: true,
  },
  'stencil.writeMask': {
    index: 19,
    defaults: [255],
    ofObject: true,
    wanted: 'a whole number from 0 to 255',
    range: [0, 255],
    isWhole: true,
  },
  'stencil.pass': {
    index: 20,
    defaults: [0],
    ofObject: true,
    choices: [
      ['keep', 0],
      ['zero', 1],
      ['replace', 2],
      ['increment', 3],
      ['decrement', 4],
      ['invert', 5],
      ['increment-wrap', 6],
      ['decrement-wrap', 7],
    ],
  },
  'stencil.fail': {
    index: 21,
    defaults: [0],
    ofObject: true,
    choices: [
      ['keep', 0],
      ['zero', 1],
      ['replace', 2],
      ['increment', 3],
      ['decrement', 4],
      ['invert', 5],
      ['increment-wrap', 6],
      ['decrement-wrap', 7],
    ],
  },
  'stencil.depthFail': {
    index: 22,
    defaults: [0],
    ofObject: true,
    choices: [
      ['keep', 0],
      ['zero', 1],
      ['replace', 2],
      ['increment', 3],
      ['decrement', 4],
      ['invert', 5],
      ['increment-wrap', 6],
      ['decrement-wrap', 7],
    ],
  },
  'camera.position': { index: 23, defaults: [0, 0, 0], wanted: 'three finite numbers, as [x, y, z]' },
  'camera.target': { index: 24, defaults: [0, 0, 0], wanted: 'three finite numbers, as [x, y, z]' },
  'camera.orbit': {
    index: 25,
    defaults: [0, 0],
    wanted: 'two finite numbers of degrees, as [azimuth, elevation]',
  },
  'camera.fov': {
    index: 26,
    defaults: [30],
    wanted: 'above 0 and below 180 degrees',
    range: [0, 180],
    excludesEnds: true,
  },
  'camera.near': {
    index: 27,
    defaults: [0],
    wanted: 'a distance above 0',
    range: [0, 1e30],
    excludesEnds: true,
  },
  'camera.far': {
    index: 28,
    defaults: [0],
    wanted: 'a distance above 0',
    range: [0, 1e30],
    excludesEnds: true,
  },
  axes: {
    index: 29,
    defaults: [0],
    choices: [
      ['unity', 0],
      ['opengl', 1],
    ],
  },
  colorSpace: {
    index: 30,
    defaults: [0],
    choices: [
      ['gamma', 0],
      ['linear', 1],
    ],
  },
  background: {
    index: 31,
    defaults: [0.125, 0.137, 0.161, 1],
    wanted: 'four numbers from 0 to 1, as [r, g, b, a]',
    range: [0, 1],
  },
  width: {
    index: 32,
    defaults: [512],
    wanted: 'a whole number from 1 to 8192',
    range: [1, 8192],
    isWhole: true,
  },
  height: {
    index: 33,
    defaults: [512],
    wanted: 'a whole number from 1 to 8192',
    range: [1, 8192],
    isWhole: true,
  },
  samples: {
    index: 34,
    defaults: [4],
    choices: [
      [1, 1],
      [4, 4],
    ],
  },
  time: { index: 35, defaults: [0], wanted: 'a finite number of seconds' },
  frame: {
    index: 36,
    defaults: [0],
    wanted: 'a whole number from 0 to 10000000',
    range: [0, 10000000],
    isWhole: true,
  },
  mouse: { index: 37, defaults: [0, 0, 0, 0], wanted: 'four finite numbers, as [x, y, clickX, clickY]' },
  shadows: {
    index: 38,
    defaults: [0],
    choices: [
      [true, 1],
      [false, 0],
    ],
  },
  shadowSize: {
    index: 39,
    defaults: [1024],
    wanted: 'a whole number from 1 to 8192',
    range: [1, 8192],
    isWhole: true,
  },
  shadowOffset: { index: 40, defaults: [1], wanted: 'a number from 0 to 1000000', range: [0, 1000000] },
  environmentIntensity: {
    index: 41,
    defaults: [1],
    wanted: 'a number from 0 to 1000000',
    range: [0, 1000000],
  },
  environmentRotation: { index: 42, defaults: [0], wanted: 'a finite number' },
  backdrop: {
    index: 43,
    defaults: [0],
    choices: [
      [true, 1],
      [false, 0],
    ],
  },
  backdropBlur: { index: 44, defaults: [0], wanted: 'a number from 0 to 1', range: [0, 1] },
  exposure: { index: 45, defaults: [1], wanted: 'a number from 0 to 1000000', range: [0, 1000000] },
  toneMapping: {
    index: 46,
    defaults: [1],
    choices: [
      ['neutral', 1],
      ['aces', 2],
      ['reinhard', 3],
      ['none', 0],
    ],
  },
} as const;
