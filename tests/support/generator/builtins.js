// Calls of built-in functions, as templates. In one, $x is an expression of the wanted type, $s a scalar
// of its kind, $b booleans of its size, and $f, $i and $u floats, ints and uints of its size. $v is a float
// vector of some size, and $2 and $3 are a vec2 and a vec3.
//
// A tame template stays inside its function's domain, and adds `nudge` before every jump, so that a test
// can find the pixels that rounding could flip. A wild one does neither.

const tame = {
  float: [
    ...['sin', 'cos', 'atan', 'asinh', 'abs', 'radians'].map((name) => `${name}($x)`),
    ...['floor', 'ceil', 'trunc', 'round', 'roundEven', 'fract', 'sign'].map((name) => `${name}($x + nudge)`),
    ...['exp', 'exp2', 'sinh', 'cosh', 'tanh'].map((name) => `${name}(tidy($x))`),
    ...['asin', 'acos', 'atanh', 'tan'].map((name) => `${name}(0.4 * tidy($x))`),
    ...['log', 'log2', 'sqrt', 'inversesqrt', 'normalize'].map((name) => `${name}(abs($x) + 0.5)`),
    'acosh(abs($x) + 1.5)',
    'degrees(0.01 * $x)',
    'pow(abs(tidy($x)) + 0.5, tidy($x))',
    'atan($x + nudge, abs($x) + 0.5)', // adding 0 clears a -0, whose angle SwiftShader gets wrong
    'atan(abs($x) + 0.5, $x)',
    'mod($x + nudge, 0.75)',
    'min($x, $s)',
    'max($x, $x)',
    'clamp($x, -0.5, 1.25)',
    'mix($x, $x, tidy($s))',
    'mix($x, $x, $b)',
    'step($s + nudge, $x)',
    'smoothstep(-1.5, 1.0, $x)',
    'reflect(tidy($x), tidy($x))',
    'refract(normalize(abs($x) + 0.5), normalize(abs($x) + 0.5), 0.75)',
    '($x / (abs($x) + 0.5))',
  ],
  int: [
    'abs($x >> 1)',
    'sign($x)',
    'min($x, $s)',
    'max($x, $x)',
    'clamp($x, -3, 9)',
    '(($x >> 1) / (($x & 7) + 1))',
    '(($x & 1023) % (($s & 15) + 1))',
    '($x << ($i & 15))',
    '($x >> ($u & 31u))',
  ],
  uint: ['min($x, $x)', 'max($x, $s)', '($x / ($x | 1u))', '($x % 7u)', '($x << 3)', '($x >> ($i & 31))'],
  bool: [],
  scalar: ['dot($v, $v)', 'length($v)', 'distance($v, $v)', 'determinant(mat2(tidy($2), tidy($2)))'],
};

const UNARY = 'tan asin acos sinh cosh tanh acosh atanh exp log exp2 log2 sqrt inversesqrt normalize';
const wild = {
  float: [
    ...UNARY.split(' ').map((name) => `${name}($x)`),
    ...['pow', 'atan', 'mod'].map((name) => `${name}($x, $x)`),
    ...['smoothstep', 'clamp', 'faceforward'].map((name) => `${name}($x, $x, $x)`),
    'pow($x, $x * 0.0 + 3.0)',
    'refract($x, $x, $s)',
    'intBitsToFloat($i)',
    'uintBitsToFloat($u)',
    '($x / $x)',
  ],
  int: ['floatBitsToInt($f)', '($x / $x)', '($x % $x)', '($x << $i)', '($x >> $u)', 'abs($x)'],
  uint: ['floatBitsToUint($f)', '($x / $x)', '($x % $s)', '($x << $u)', '($x >> $i)'],
  bool: ['isnan($f)', 'isinf($f)'],
};

const PACKINGS = ['Half2x16', 'Snorm2x16', 'Unorm2x16'];

export function templatesFor({ name, scalar }, { isWild, stage }) {
  const some = (condition, templates) => (condition ? templates : []);
  return [
    ...tame[scalar],
    ...some(name === 'float', tame.scalar),
    ...some(name === 'vec3', [
      'cross($3, $3)',
      '(inverse(mat3(4.0) + 0.2 * outerProduct(tidy($3), tidy($3))) * $3)',
    ]),
    ...some(isWild, wild[scalar]),
    ...some(
      isWild && name === 'uint',
      PACKINGS.map((form) => `pack${form}($2)`),
    ),
    ...some(
      isWild && name === 'vec2',
      PACKINGS.map((form) => `unpack${form}($u.x)`),
    ),
    ...some(isWild && scalar === 'float' && stage === 'fragment', ['dFdx($x)', 'dFdy($x)', 'fwidth($x)']),
  ];
}
