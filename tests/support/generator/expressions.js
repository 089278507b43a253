// Random well-typed expressions, free of side effects. `scope` holds the dice, the variables, the functions
// and the structs in sight.
import { templatesFor } from './builtins.js';
import { BOOL, FLOAT, INT, SCALARS, hasFloats, isArray, matrix, randomType, vector } from './types.js';

const WILD_LITERALS = {
  float: ['0.0', '1.0', '1e30', '1e-30', '2.0', '88.5'],
  int: ['0', '2147483647', '0x80000000', '33'],
  uint: ['0u', '0xffffffffu', '32u'],
  bool: ['true'],
};

export function literal(scope, type) {
  const { dice } = scope;
  if (type.members || type.element) return aggregate(type, (part) => literal(scope, part));
  if (type.size > 1)
    return `${type.name}(${dice.times(type.size, type.size, () => literal(scope, vector(type.scalar))).join(', ')})`;
  if (scope.isWild && dice.chance(0.15)) return dice.pick(WILD_LITERALS[type.scalar]);
  if (type.scalar === 'bool') return String(dice.chance(0.5));
  if (type.scalar === 'uint') return `${dice.between(0, 20)}u`;
  const text = type.scalar === 'int' ? String(dice.between(-4, 12)) : (dice.next() * 4 - 2).toFixed(3);
  return text.startsWith('-') ? `(${text})` : text;
}

function aggregate(type, make) {
  const parts = type.members?.map((member) => member.type) ?? Array(type.length).fill(type.element);
  return `${type.name}(${parts.map(make).join(', ')})`;
}

/** A wild index may be anything, so long as it is no constant: that would be refused if out of range. */
function index(scope, length, depth) {
  if (depth <= 0 || scope.dice.chance(0.35)) return String(scope.dice.between(0, length - 1));
  const counter = scope.dice.pick(scope.variables.filter(({ below }) => below <= length));
  if (counter && scope.dice.chance(0.7)) return counter.name;
  const value = expression(scope, INT, depth - 1);
  return scope.isWild ? `${value} + count` : `(${value} & 255) % ${length}`;
}

function swizzle(dice, from, size) {
  const letters = [...dice.pick(['xyzw', 'rgba', 'stpq']).slice(0, from)];
  return dice.times(size, size, () => letters.splice(dice.between(0, letters.length - 1), 1)).join('');
}

/** One step into a value: `{ text, type }`. */
export function part(scope, { text, type }, depth) {
  const { dice } = scope;
  if (type.members) {
    const member = dice.pick(type.members);
    return { text: `${text}.${member.name}`, type: member.type };
  }
  if (type.element) return { text: `${text}[${index(scope, type.length, depth)}]`, type: type.element };
  if (type.size === 1) return undefined;
  if (dice.chance(0.2))
    return { text: `${text}[${index(scope, type.size, depth)}]`, type: vector(type.scalar) };
  const size = dice.pick([1, dice.between(1, type.size)]);
  return { text: `${text}.${swizzle(dice, type.size, size)}`, type: vector(type.scalar, size) };
}

const canHold = (type, wanted) =>
  type.name === wanted.name ||
  (Boolean(wanted.scalar) && type.scalar === wanted.scalar && type.size > wanted.size) ||
  (type.members?.map((member) => member.type) ?? (type.element ? [type.element] : [])).some((inner) =>
    canHold(inner, wanted),
  );

/** A variable, or a part of one, of the wanted type. Newer variables are likelier. */
export function access(scope, wanted, depth, variables = scope.variables) {
  const holders = variables.filter(({ type }) => canHold(type, wanted));
  const variable = holders[Math.floor(Math.sqrt(scope.dice.next()) * holders.length)];
  let at = variable && { text: variable.name, type: variable.type };
  while (at && at.type.name !== wanted.name) at = canHold(at.type, wanted) && part(scope, at, depth);
  return at?.text;
}

function builtIn(scope, type, depth) {
  const sized = (scalar) => vector(scalar, type.size);
  const types = {
    x: type,
    s: vector(type.scalar),
    f: sized('float'),
    i: sized('int'),
    u: sized('uint'),
    b: sized('bool'),
    v: vector('float', scope.dice.between(1, 4)),
    2: vector('float', 2),
    3: vector('float', 3),
  };
  const template = scope.dice.pick(templatesFor(type, scope));
  return template?.replace(/\$(.)/g, (_, letter) => expression(scope, types[letter], depth));
}

function conversion(scope, type, depth) {
  const from = vector(scope.dice.pick(SCALARS), scope.dice.pick([1, type.size, 4]));
  const value = expression(scope, from, depth);
  if (scope.isWild || from.scalar === type.scalar) return `${type.name}(${value})`;
  if (from.scalar === 'float') return type.scalar !== 'bool' && `${type.name}(4.0 * tidy(${value}) + 9.0)`;
  if (type.scalar !== 'float' || from.scalar === 'bool') return `${type.name}(${value})`;
  return `(0.25 * ${type.name}(${value} & ${from.scalar}(7)))`;
}

function comparison(scope, type, depth) {
  const { dice } = scope;
  const operands = vector(dice.pick(['float', 'int', 'int', 'uint']), type.size);
  const [a, b] = dice.times(2, 2, () => expression(scope, operands, depth));
  const isExact = scope.isWild || operands.scalar !== 'float';
  const which = dice.between(0, isExact ? 5 : 3);
  const left = isExact ? a : `${a} + nudge`;
  if (type.size === 1) return `(${left} ${['<', '>', '<=', '>=', '==', '!='][which]} ${b})`;
  const names = ['lessThan', 'greaterThan', 'lessThanEqual', 'greaterThanEqual', 'equal', 'notEqual'];
  return `${names[which]}(${left}, ${b})`;
}

function booleanOptions(scope, type, depth) {
  const { dice } = scope;
  const of = (inner) => expression(scope, inner, depth);
  const equality = () => {
    const compared = randomType(dice, scope.structs);
    return (
      (scope.isWild || !hasFloats(compared)) && `(${of(compared)} ${dice.pick(['==', '!='])} ${of(compared)})`
    );
  };
  const isScalar = type.size === 1;
  return [
    [14, () => comparison(scope, type, depth)],
    [2, () => (isScalar ? `(!${of(type)})` : `not(${of(type)})`)],
    [isScalar ? 4 : 0, () => `(${of(BOOL)} ${dice.pick(['&&', '||', '^^'])} ${of(BOOL)})`],
    [isScalar ? 4 : 0, () => `((${of(INT)} & ${dice.pick([1, 2, 3])}) == 0)`],
    [isScalar, () => `${dice.pick(['any', 'all'])}(${of(vector('bool', dice.between(2, 4)))})`],
    [isScalar, equality],
  ];
}

function numberOptions(scope, type, depth) {
  const { dice } = scope;
  const of = (inner) => expression(scope, inner, depth);
  const isFloat = type.scalar === 'float';
  const operators = isFloat ? ['+', '-', '*'] : ['+', '+', '-', '*', '&', '|', '^'];
  const product = () => {
    const inner = dice.between(2, 4);
    return dice.chance(0.5)
      ? `(${of(matrix(inner, type.size))} * ${of(vector('float', inner))})`
      : `(${of(vector('float', inner))} * ${of(matrix(type.size, inner))})`;
  };
  return [
    [8, () => `(${of(type)} ${dice.pick(operators)} ${of(dice.pick([type, vector(type.scalar)]))})`],
    [1, () => `(${dice.pick(isFloat ? ['-', '+'] : ['-', '~'])}${of(type)})`],
    [isFloat && type.size > 1, product],
  ];
}

function vectorOptions(scope, type, depth) {
  const split = () => {
    const first = scope.dice.between(1, type.size - 1);
    const parts = [first, type.size - first].map((size) =>
      expression(scope, vector(type.scalar, size), depth),
    );
    return `${type.name}(${parts.join(', ')})`;
  };
  return [
    [6, () => builtIn(scope, type, depth)],
    [2, () => conversion(scope, type, depth)],
    [type.size > 1 ? 3 : 0, split],
    ...(type.scalar === 'bool' ? booleanOptions : numberOptions)(scope, type, depth),
  ];
}

function matrixOptions(scope, type, depth) {
  const of = (inner) => expression(scope, inner, depth);
  const [columns, rows, inner] = [type.length, type.element.size, scope.dice.between(2, 4)];
  return [
    [1, () => `${type.name}(${of(scope.dice.pick([FLOAT, matrix(inner, inner)]))})`],
    [1, () => `(${of(matrix(inner, rows))} * ${of(matrix(columns, inner))})`],
    [1, () => `(${of(type)} ${scope.dice.pick(['+', '-'])} ${of(scope.dice.pick([type, FLOAT]))})`],
    [1, () => `transpose(${of(matrix(rows, columns))})`],
    [1, () => `matrixCompMult(${of(type)}, ${of(type)})`],
    [1, () => `outerProduct(${of(type.element)}, ${of(vector('float', columns))})`],
  ];
}

function pureCall(scope, type, depth) {
  const callee = scope.dice.pick(
    scope.functions.filter(({ isPure, result }) => isPure && result.name === type.name),
  );
  return (
    callee &&
    `${callee.name}(${callee.parameters.map((parameter) => stored(scope, parameter.type, depth)).join(', ')})`
  );
}

export function expression(scope, type, depth) {
  const leaves = [
    [depth > 0 ? 6 : 12, () => access(scope, type, depth)],
    [1, () => literal(scope, type)],
  ];
  if (depth <= 0) return scope.dice.oneOf(leaves);
  const of = (inner) => expression(scope, inner, depth - 1);
  return scope.dice.oneOf([
    ...leaves,
    [4, () => pureCall(scope, type, depth - 1)],
    /* WebGL2 has no ?: on arrays or structs. */
    [type.members || isArray(type) ? 0 : 2, () => `(${of(BOOL)} ? ${of(type)} : ${of(type)})`],
    [type.scalar ? 0 : 3, () => aggregate(type, (inner) => stored(scope, inner, depth - 1))],
    ...(type.scalar ? vectorOptions(scope, type, depth - 1) : []),
    ...(type.isMatrix ? matrixOptions(scope, type, depth - 1) : []),
  ]);
}

/** An expression to keep in a variable. A tame shader keeps its floats within ±2, however often it loops. */
export function stored(scope, type, depth) {
  const value = expression(scope, type, depth);
  return !scope.isWild && (type.scalar === 'float' || type.isMatrix) ? `tidy(${value})` : value;
}
