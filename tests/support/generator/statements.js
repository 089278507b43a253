// Random statements. Every loop ends. Variables are folded into the output as they go out of scope, so that
// a wrong value anywhere shows in the picture.
import { access, expression, part, stored } from './expressions.js';
import { BOOL, INT, array, randomType, randomVector } from './types.js';

const DEPTH = 2;

const indent = (lines) => lines.map((line) => `    ${line}`);
const braced = (head, lines, tail = '') => [`${head} {`.trim(), ...indent(lines), `}${tail}`];
const writable = (scope) => scope.variables.filter((variable) => variable.isWritable);
const condition = (scope) => expression(scope, BOOL, DEPTH);

/** Statements that fold a value into the globals `hash` and `sum`. */
export function absorb(scope, text, type) {
  if (type.members) return type.members.flatMap(({ name, type }) => absorb(scope, `${text}.${name}`, type));
  if (type.element) {
    const counter = scope.fresh('k');
    const body = absorb(scope, `${text}[${counter}]`, type.element);
    const length = type.isMatrix ? type.length : `${text}.length()`;
    return braced(`for (int ${counter} = 0; ${counter} < ${length}; ${counter}++)`, body);
  }
  const padding = `, ${type.scalar}(1)`.repeat(4 - type.size);
  return [`absorb(${type.scalar === 'float' ? 'vec4' : 'uvec4'}(${text}${padding}));`];
}

function declaration(scope) {
  const { dice } = scope;
  const name = scope.fresh('v');
  if (dice.chance(0.04)) {
    const type = array(randomVector(dice), dice.between(17, 70));
    const inner = { ...scope, variables: [...scope.variables, { name: 'e', type: INT, below: type.length }] };
    const fill = `for (int e = 0; e < ${type.length}; e++) ${name}[e] = ${stored(inner, type.element, DEPTH)};`;
    scope.variables.push({ name, type, isWritable: true });
    return [`${type.element.name} ${name}[${type.length}];`, fill];
  }
  const type = randomType(dice, scope.structs);
  const value = scope.isWild && dice.chance(0.1) ? '' : ` = ${stored(scope, type, DEPTH + 1)}`;
  scope.variables.push({ name, type, isWritable: true });
  return [`${type.name} ${name}${value};`];
}

function assignment(scope) {
  const { dice } = scope;
  const variable = dice.pick(writable(scope));
  if (!variable) return undefined;
  let target = { text: variable.name, type: variable.type };
  while (dice.chance(target.type.scalar ? 0.3 : 0.85) && !/\.[a-z]{2,4}$/.test(target.text))
    target = part(scope, target, DEPTH) ?? target;

  const { text, type } = target;
  const isInteger = type.scalar === 'int' || type.scalar === 'uint';
  if (isInteger && dice.chance(0.15)) return [dice.pick([`${text}++;`, `--${text};`])];
  const operators = isInteger
    ? ['+=', '-=', '*=', '^=', '|=']
    : type.scalar === 'float'
      ? ['+=', '-=']
      : ['='];
  return [`${text} ${dice.chance(0.6) ? '=' : dice.pick(operators)} ${stored(scope, type, DEPTH + 1)};`];
}

/** Each `out` argument is a different local, so the order of copying back cannot matter. */
function impureCall(scope) {
  const callee = scope.dice.pick(scope.functions.filter(({ isPure }) => !isPure));
  if (!callee || scope.isPure) return undefined;
  const lines = [];
  const taken = [];
  const values = callee.parameters.map(({ qualifier, type }) => {
    if (qualifier === 'in') return stored(scope, type, 1);
    const free = writable(scope).filter(({ name, isGlobal }) => !isGlobal && !taken.includes(name));
    const existing = access(scope, type, 0, free);
    const text = existing || scope.fresh('v');
    if (!existing) lines.push(`${type.name} ${text} = ${stored(scope, type, 1)};`);
    taken.push(/\w+/.exec(text)[0]);
    return text;
  });
  const [call, name] = [`${callee.name}(${values.join(', ')})`, scope.fresh('v')];
  const isGuarded = callee.result.name === 'bool';
  const value = isGuarded ? `${condition(scope)} ${scope.dice.pick(['&&', '||'])} ${call}` : call;
  scope.variables.push({ name, type: callee.result, isWritable: true });
  return [...lines, `${callee.result.name} ${name} = ${value};`];
}

function branch(scope) {
  const lines = braced(`if (${condition(scope)})`, block(scope));
  return scope.dice.chance(0.5) ? [...lines, ...braced('else', block(scope))] : lines;
}

function loop(scope) {
  const { dice } = scope;
  const name = scope.fresh('n');
  const turns = dice.between(1, 5);
  const bound = dice.pick([
    String(turns),
    String(turns),
    `min(count, ${turns})`,
    `(${expression(scope, INT, 1)} & 255) % ${turns + 1}`,
  ]);
  const body = (below) =>
    block({ ...scope, variables: [...scope.variables, { name, type: INT, below }], inLoop: true });
  return dice.oneOf([
    [4, () => braced(`for (int ${name} = 0; ${name} < ${bound}; ${name}++)`, body(turns))],
    [1, () => [`int ${name} = -1;`, ...braced(`while (++${name} < ${bound})`, body(turns))]],
    [1, () => [`int ${name} = 0;`, ...braced('do', body(turns), ` while (++${name} < ${bound});`)]],
    [
      1,
      () => braced(`for (int ${name} = 0; ; ${name}++)`, [`if (${name} >= ${bound}) break;`, ...body(turns)]),
    ],
  ]);
}

function switchStatement(scope) {
  const { dice } = scope;
  const labels = ['default', 'case 0', 'case 1', 'case 2', 'case 3'];
  const cases = dice.times(1, 4, () => {
    const [label] = labels.splice(dice.between(0, labels.length - 1), 1);
    return [
      ...braced(`${label}:`, block({ ...scope, inSwitch: true })),
      ...(dice.chance(0.6) ? ['break;'] : []),
    ];
  });
  return braced(`switch (${expression(scope, INT, 1)} & 3)`, [...cases.flat(), 'break;']);
}

function jump(scope) {
  const jumps = [
    (scope.inLoop || scope.inSwitch) && 'break;',
    scope.inLoop && 'continue;',
    scope.result && `return ${stored(scope, scope.result, 1)};`,
    scope.mayDiscard && !scope.isPure && `if (${condition(scope)} && (seed & 3) == 0) discard;`,
  ];
  const chosen = scope.dice.pick(jumps.filter(Boolean));
  return chosen && (scope.dice.chance(0.93) ? braced(`if (${condition(scope)})`, [chosen]) : [chosen]);
}

/** The statements of a new scope. */
export function block(outer, [fewest, most] = [1, 3]) {
  const scope = { ...outer, variables: [...outer.variables], nesting: outer.nesting - 1 };
  const nests = Number(scope.nesting > 0);
  const statement = () =>
    scope.dice.oneOf([
      [4, () => declaration(scope)],
      [6, () => assignment(scope)],
      [2, () => impureCall(scope)],
      [2, () => jump(scope)],
      [3 * nests, () => branch(scope)],
      [3 * nests, () => loop(scope)],
      [nests, () => switchStatement(scope)],
    ]);
  const lines = scope.dice.times(fewest, most, statement).flat();
  const declared = scope.isPure ? [] : scope.variables.slice(outer.variables.length);
  return [...lines, ...declared.flatMap(({ name, type }) => absorb(scope, name, type))];
}

/** Defines a function, and adds it to the scope. A pure one writes only its own variables. */
export function functionDefinition(outer) {
  const { dice, structs } = outer;
  const isPure = dice.chance(0.5);
  const result = dice.chance(0.2) ? BOOL : randomType(dice, structs);
  const parameters = dice.times(0, 3, () => ({
    name: outer.fresh('p'),
    type: randomType(dice, structs),
    qualifier: isPure ? 'in' : dice.pick(['in', 'out', 'inout']),
    isWritable: true,
  }));
  const globals = outer.variables.map((variable) => ({
    ...variable,
    isWritable: variable.isWritable && !isPure,
  }));
  const outs = parameters.filter(({ qualifier }) => qualifier === 'out');
  const start = outs.map(({ name, type }) => `${name} = ${stored(outer, type, 1)};`);
  const scope = { ...outer, variables: [...globals, ...parameters], isPure, result, nesting: isPure ? 2 : 3 };
  const body = [...start, ...block(scope, [1, 4]), `return ${stored(scope, result, DEPTH)};`];

  const name = outer.fresh('f');
  outer.functions.push({ name, result, parameters, isPure });
  const list = parameters.map(({ qualifier, type, name }) => `${qualifier} ${type.name} ${name}`);
  return braced(`${result.name} ${name}(${list.join(', ')})`, body);
}
