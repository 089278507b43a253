// A seeded generator of well-typed shaders.
//
// A tame shader does only what GLSL defines, so any two renderers should agree on it wherever its `nudge`
// uniform, a stand-in for rounding, makes no difference. A wild one also divides by zero, makes NaNs, indexes
// out of range and takes derivatives in branches: only our own executors can be held to the same answer.
import { createDice } from './dice.js';
import { literal } from './expressions.js';
import { absorb, block, functionDefinition } from './statements.js';
import { BOOL, FLOAT, INT, array, matrix, randomType, vector } from './types.js';

/** `count` seeds, or the range in the environment, such as `SEEDS=1000-5999`. */
export function seeds(count) {
  const [first, last = first] = process.env.SEEDS?.split('-').map(Number) ?? [1, count];
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

const SIZES = [2, 3, 4];
const MATRICES = SIZES.flatMap((columns) => SIZES.map((rows) => matrix(columns, rows)));
const UNIFORMS = [
  { name: 'count', type: INT },
  { name: 'flag', type: BOOL },
  { name: 'tint', type: vector('float', 4) },
  { name: 'weights', type: array(FLOAT, 5) },
];

/** Globals that `main` makes different in each lane. */
const SOURCES = [
  { name: 'odd', type: vector('bool', 4) },
  { name: 'bits', type: vector('uint', 4) },
  { name: 'cell', type: vector('int', 4) },
  { name: 'seed', type: INT },
  { name: 'spot', type: vector('float', 4) },
];

const TIDY = [
  ...[1, ...SIZES].map((size) => {
    const { name } = vector('float', size);
    return `${name} tidy(${name} x) { return 2.0 * x / (1.0 + abs(x)) + nudge; }`;
  }),
  ...MATRICES.map(
    ({ name, length }) =>
      `${name} tidy(${name} m) { for (int i = 0; i < ${length}; i++) m[i] = tidy(m[i]); return m; }`,
  ),
];

const preamble = (isWild) => [
  '#version 300 es',
  'precision highp float;',
  'precision highp int;',
  'uniform float nudge;',
  ...UNIFORMS.map(({ name, type }) => `uniform ${type.name} ${name};`),
  'uint hash = 1u;',
  'vec2 sum = vec2(0.0);',
  ...SOURCES.map(({ name, type }) => `${type.name} ${name};`),
  'void sow(int n) {',
  '    seed = n;',
  '    bits = uint(n) * uvec4(2654435761u, 40503u, 7u, 1u);',
  '    cell = ivec4(bits >> uvec4(28, 12, 2, 0) & 15u) - 3;',
  '    odd = equal(cell & 1, ivec4(1));',
  '}',
  ...TIDY,
  'void absorb(uvec4 x) { hash = (hash ^ (hash >> 13)) * 2654435761u + x.x + 3u * x.y + 5u * x.z + 7u * x.w; }',
  isWild
    ? 'void absorb(vec4 x) { absorb(floatBitsToUint(x)); }'
    : 'void absorb(vec4 x) { sum = sum.yx + 0.3 * x.xy - 0.2 * x.zw; }',
];

function struct(scope) {
  const members = scope.dice.times(1, 3, () => ({
    name: scope.fresh('m'),
    type: randomType(scope.dice, scope.structs.slice(0, 1)),
  }));
  const name = scope.fresh('S');
  scope.structs.push({ name, members });
  return `struct ${name} { ${members.map((member) => `${member.type.name} ${member.name};`).join(' ')} };`;
}

function global(scope) {
  const variable = { name: scope.fresh('g'), type: randomType(scope.dice, scope.structs), isGlobal: true };
  variable.isWritable = scope.dice.chance(0.6);
  scope.variables.push(variable);
  return `${variable.isWritable ? '' : 'const '}${variable.type.name} ${variable.name} = ${literal(scope, variable.type)};`;
}

/** Defines `work()`, which reads the sources and changes `hash` and `sum`. */
function workSource(dice, stage, isWild, size) {
  let names = 0;
  const scope = {
    dice,
    stage,
    isWild,
    mayDiscard: stage === 'fragment' && dice.chance(0.25),
    fresh: (prefix) => `${prefix}${names++}`,
    structs: [],
    functions: [],
    variables: [...UNIFORMS],
    nesting: 4,
  };
  const lines = [
    ...preamble(isWild),
    ...dice.times(0, 2, () => struct(scope)),
    ...dice.times(0, 3, () => global(scope)),
  ];
  const globals = scope.variables.filter(({ isGlobal }) => isGlobal);
  scope.variables.push(...SOURCES);
  return [
    ...lines,
    ...dice.times(0, Math.ceil(size / 2), () => functionDefinition(scope)).flat(),
    'void work() {',
    ...[
      ...block(scope, [size, 2 * size]),
      ...globals.flatMap(({ name, type }) => absorb(scope, name, type)),
    ].map((line) => `    ${line}`),
    '}\n',
  ].join('\n');
}

const VERTEX_MAIN = `in vec3 position;
flat out int label;
out vec2 blend;
out vec2 place;
void main() {
    sow(gl_VertexID * 37);
    spot = position.xyxy * vec4(3.0, 2.1, -1.3, 0.7) + 0.1;
    work();
    label = int(hash >> 20);
    blend = 0.1 * sum;
    place = position.xy;
    gl_Position = vec4(2.0 * position.xy, position.z, 1.0);
}
`;

const fragmentMain = (isWild) => `flat in int label;
in vec2 blend;
in vec2 place;
out vec4 fragColor;
void main() {
    sow(label + int(gl_FragCoord.x) + 5 * int(gl_FragCoord.y));
    spot = vec4(3.7 * place, 1.9 * (place + place.yx * vec2(1.0, -1.0)));
    ${isWild ? 'absorb(blend.xyxy);' : 'sum = blend;'}
    work();
    ${
      isWild
        ? 'fragColor = vec4(uvec4(hash) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;'
        : 'fragColor = vec4(abs(2.0 * fract(0.25 * sum) - 1.0), float(hash >> 26) / 63.0, 1.0);'
    }
}
`;

/** A scene whose shaders are made from the seed. The plane fills it, and no pixel's centre is on an edge. */
export function generateScene(seed, { isWild = false, size = 5 } = {}) {
  const dice = createDice(2 * seed + Number(isWild));
  const numbers = (count) => dice.times(count, count, () => dice.next() * 4 - 2);
  return {
    shader: {
      vertex: workSource(dice, 'vertex', isWild, Math.ceil(size / 2)) + VERTEX_MAIN,
      fragment: workSource(dice, 'fragment', isWild, size) + fragmentMain(isWild),
    },
    params: {
      nudge: 0,
      count: dice.between(0, 5),
      flag: dice.chance(0.5),
      tint: numbers(4),
      weights: numbers(5),
    },
    model: 'plane',
    twoSided: true,
    background: [0, 0, 0, 0],
    width: 32,
    height: 23,
    samples: 1,
  };
}
