// GLSL types. Two are the same if their names are.

const PREFIXES = { float: '', int: 'i', uint: 'u', bool: 'b' };

export const SCALARS = Object.keys(PREFIXES);

export const vector = (scalar, size = 1) => ({
  name: size === 1 ? scalar : `${PREFIXES[scalar]}vec${size}`,
  scalar,
  size,
});

export const [FLOAT, INT, UINT, BOOL] = SCALARS.map((scalar) => vector(scalar));

export const matrix = (columns, rows) => ({
  name: columns === rows ? `mat${rows}` : `mat${columns}x${rows}`,
  element: vector('float', rows),
  length: columns,
  isMatrix: true,
});

export const array = (element, length) => ({ name: `${element.name}[${length}]`, element, length });

export const isArray = (type) => Boolean(type.element) && !type.isMatrix;

/** Whether `test` holds for the type or for any part of it. */
export const contains = (type, test) =>
  test(type) ||
  (type.members ?? []).some((member) => contains(member.type, test)) ||
  (Boolean(type.element) && contains(type.element, test));

export const hasFloats = (type) => contains(type, ({ scalar }) => scalar === 'float');

export const randomVector = ({ pick }, scalars = ['float', 'float', 'int', 'int', 'uint', 'bool']) =>
  vector(pick(scalars), pick([1, 1, 1, 2, 3, 4]));

export function randomType(dice, structs, { arrays = true } = {}) {
  return dice.oneOf([
    [12, () => randomVector(dice)],
    [1, () => matrix(dice.between(2, 4), dice.between(2, 4))],
    [2, () => dice.pick(structs)],
    [arrays ? 3 : 0, () => array(randomType(dice, structs, { arrays: false }), dice.between(1, 5))],
  ]);
}
