// Each floating-point built-in function: how it is called, where its arguments lie, its error bound, and its
// definition in double precision (GLSL ES 3.00, chapter 8). docs/precision.md lists the same rows.
//
// Arguments are named by type: x, y and z are floats; u, v and w are vec3s; M and N are mat4s, and A is M
// plus five times the identity, so that it is far from singular.

const dot = (u, v) => u.reduce((sum, value, index) => sum + value * v[index], 0);
const scaled = (u, factor) => u.map((value) => value * factor);
const minus = (u, v) => u.map((value, index) => value - v[index]);
const unit = (u) => scaled(u, 1 / Math.hypot(...u));
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
const roundEven = (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));
const transpose = (M) => M[0].map((_, row) => M.map((column) => column[row]));
const minor = (M, column, row) => M.toSpliced(column, 1).map((values) => values.toSpliced(row, 1));
const cofactor = (M, column, row) => (-1) ** (column + row) * determinant(minor(M, column, row));
const determinant = (M) =>
  M.length
    ? dot(
        M[0],
        M.map((_, row) => cofactor(M, 0, row)),
      )
    : 1;
const inverse = (M) => M.map((_, column) => M.map((_, row) => cofactor(M, row, column) / determinant(M)));
const corner = (M, size) => M.slice(0, size).map((column) => column.slice(0, size));

function smoothstep(low, high, x) {
  const t = clamp((x - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

function refract(I, N, eta) {
  const k = 1 - eta * eta * (1 - dot(N, I) ** 2);
  return k < 0 ? [0, 0, 0] : minus(scaled(I, eta), scaled(N, eta * dot(N, I) + Math.sqrt(k)));
}

function toHalf(x) {
  const step = 2 ** (Math.max(Math.floor(Math.log2(Math.abs(x))), -14) - 10);
  const rounded = roundEven(x / step) * step;
  return Math.abs(rounded) > 65504 ? rounded * Infinity : rounded;
}

const ANY = [-1e30, 1e30];
const POSITIVE = [1e-30, 1e30];
const UNIT = [-1, 1];
const WIDE = [-1e6, 1e6];

/** `[call, range, bound, definition]`. A bound with no unit is absolute. */
export const CASES = [
  ['x + y', ANY, '0.5 ulp', ({ x, y }) => x + y],
  ['x * y', WIDE, '0.5 ulp', ({ x, y }) => x * y],
  ['x / y', [1e-15, 1e15], '0.5 ulp', ({ x, y }) => x / y],
  ['sqrt(x)', POSITIVE, '0.5 ulp', ({ x }) => Math.sqrt(x)],
  ['inversesqrt(x)', POSITIVE, '1.5 ulp', ({ x }) => 1 / Math.sqrt(x)],
  ['radians(x)', ANY, '1 ulp', ({ x }) => (x * Math.PI) / 180],
  ['degrees(x)', ANY, '1 ulp', ({ x }) => (x * 180) / Math.PI],

  ['sin(x)', [-3, 3], '2.5 ulp', ({ x }) => Math.sin(x)],
  ['sin(x)', [-1e4, 1e4], '2e-7', ({ x }) => Math.sin(x)],
  ['cos(x)', [-1e4, 1e4], '2e-7', ({ x }) => Math.cos(x)],
  ['tan(x)', [-1.57, 1.57], '5 ulp', ({ x }) => Math.tan(x)],
  ['asin(x)', UNIT, '4 ulp', ({ x }) => Math.asin(x)],
  ['acos(x)', UNIT, '4 ulp', ({ x }) => Math.acos(x)],
  ['atan(x)', ANY, '2 ulp', ({ x }) => Math.atan(x)],
  ['atan(y, x)', WIDE, '3 ulp', ({ x, y }) => Math.atan2(y, x)],
  ['sinh(x)', [-5, 5], '10 ulp', ({ x }) => Math.sinh(x)],
  ['cosh(x)', [-5, 5], '10 ulp', ({ x }) => Math.cosh(x)],
  ['tanh(x)', [-100, 100], '6 ulp', ({ x }) => Math.tanh(x)],
  ['asinh(x)', ANY, '7 ulp', ({ x }) => Math.asinh(x)],
  ['acosh(x)', [1, 1e30], '7 ulp', ({ x }) => Math.acosh(x)],
  ['atanh(x)', [-0.999, 0.999], '7 ulp', ({ x }) => Math.atanh(x)],

  ['exp2(x)', [-126, 126], '3 ulp', ({ x }) => 2 ** x],
  ['exp(x)', UNIT, '4 ulp', ({ x }) => Math.exp(x)],
  ['exp(x)', [-87, 87], '70 ulp', ({ x }) => Math.exp(x)],
  ['log2(x)', POSITIVE, '4 ulp', ({ x }) => Math.log2(x)],
  ['log(x)', POSITIVE, '4 ulp', ({ x }) => Math.log(x)],
  ['pow(x, y)', [0.01, 4], '30 ulp', ({ x, y }) => x ** y],
  ['pow(x, 256.0 * y)', [0, 1], '3e-7', ({ x, y }) => x ** (256 * y)],
  ['pow(x, 5.0)', [1e-6, 1e6], '4 ulp', ({ x }) => x ** 5],
  ['pow(x, 256.0)', [0, 1], '1e-5', ({ x }) => x ** 256],

  ['abs(x)', ANY, 'exact', ({ x }) => Math.abs(x)],
  ['sign(x)', ANY, 'exact', ({ x }) => Math.sign(x)],
  ['floor(x)', WIDE, 'exact', ({ x }) => Math.floor(x)],
  ['ceil(x)', WIDE, 'exact', ({ x }) => Math.ceil(x)],
  ['trunc(x)', WIDE, 'exact', ({ x }) => Math.trunc(x)],
  ['round(x)', WIDE, 'exact', ({ x }) => roundEven(x)],
  ['roundEven(x)', WIDE, 'exact', ({ x }) => roundEven(x)],
  ['fract(x)', WIDE, '0.5 ulp', ({ x }) => x - Math.floor(x)],
  ['modf(x, z)', WIDE, 'exact', ({ x }) => x - Math.trunc(x)],
  ['(modf(x, z), z)', WIDE, 'exact', ({ x }) => Math.trunc(x)],
  ['mod(x, y)', [1, 16], '5e-7', ({ x, y }) => x % y],
  ['min(x, y)', ANY, 'exact', ({ x, y }) => Math.min(x, y)],
  ['max(x, y)', ANY, 'exact', ({ x, y }) => Math.max(x, y)],
  ['clamp(x, -0.5, abs(y))', UNIT, 'exact', ({ x, y }) => clamp(x, -0.5, Math.abs(y))],
  ['mix(x, y, z)', [0, 1], '2e-7', ({ x, y, z }) => x * (1 - z) + y * z],
  ['step(x, y)', ANY, 'exact', ({ x, y }) => Number(y >= x)],
  ['smoothstep(-0.5, 0.75, x)', UNIT, '2e-7', ({ x }) => smoothstep(-0.5, 0.75, x)],

  ['length(u)', [1e-15, 1e15], '2 ulp', ({ u }) => Math.hypot(...u)],
  ['distance(u, v)', UNIT, '4e-7', ({ u, v }) => Math.hypot(...minus(u, v))],
  ['dot(u, v)', UNIT, '3e-7', ({ u, v }) => dot(u, v)],
  [
    'cross(u, v)',
    UNIT,
    '2e-7',
    ({ u, v }) => [1, 2, 0].map((i) => u[i] * v[(i + 1) % 3] - u[(i + 1) % 3] * v[i]),
  ],
  ['normalize(u)', [1e-15, 1e15], '4 ulp', ({ u }) => unit(u)],
  ['faceforward(u, v, w)', UNIT, 'exact', ({ u, v, w }) => scaled(u, dot(v, w) < 0 ? 1 : -1)],
  ['reflect(u, v)', UNIT, '8e-7', ({ u, v }) => minus(u, scaled(v, 2 * dot(u, v)))],
  ['refract(u, v, 0.75)', UNIT, '1e-6', ({ u, v }) => refract(u, v, 0.75)],

  [
    'matrixCompMult(M, N)',
    WIDE,
    '0.5 ulp',
    ({ M, N }) => M.map((column, c) => column.map((value, r) => value * N[c][r])),
  ],
  ['outerProduct(u, v)', WIDE, '0.5 ulp', ({ u, v }) => v.map((value) => scaled(u, value))],
  ['transpose(M)', ANY, 'exact', ({ M }) => transpose(M)],
  ['M * N', UNIT, '4e-7', ({ M, N }) => N.map((column) => transpose(M).map((row) => dot(row, column)))],
  ...[2, 3, 4].flatMap((size) => [
    [`determinant(mat${size}(A))`, UNIT, '5 ulp', ({ A }) => determinant(corner(A, size))],
    [`inverse(mat${size}(A))`, UNIT, '1e-7', ({ A }) => inverse(corner(A, size))],
  ]),

  ['unpackHalf2x16(packHalf2x16(u.xy))', [-7e4, 7e4], 'exact', ({ u }) => u.slice(0, 2).map(toHalf)],
  [
    'unpackSnorm2x16(packSnorm2x16(u.xy))',
    [-2, 2],
    '1.6e-5',
    ({ u }) => u.slice(0, 2).map((x) => clamp(x, -1, 1)),
  ],
  [
    'unpackUnorm2x16(packUnorm2x16(u.xy))',
    [-2, 2],
    '8e-6',
    ({ u }) => u.slice(0, 2).map((x) => clamp(x, 0, 1)),
  ],
];
