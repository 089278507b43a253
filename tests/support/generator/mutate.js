// Turns a valid shader into one that nearly is, by changing a token or two.
import { createDice } from './dice.js';

const TOKEN = /[A-Za-z_]\w*|\d[\w.]*|<<|>>|&&|\|\||\^\^|\+\+|--|[-+*/%&|^<>=!]=|\S/g;

const FAMILIES = [
  'float int uint bool vec2 vec3 vec4 ivec2 ivec3 uvec2 uvec4 bvec2 bvec3 mat2 mat3 mat2x3 mat4x2 void',
  '+ - * / % & | ^ << >> < > <= >= == != && || ^^ , = += *= %= <<=',
  '++ -- ! ~ - +',
  'in out inout const uniform flat smooth centroid invariant highp mediump struct',
  'break continue return discard',
  'if while for switch do else case default',
  '0 1 3 7 2u 1.0 1e3 1.5f 0x10 08 true 4294967296',
  'x y z w xy xx xyz rgba xg length',
  'min max abs sign dot cross mix step clamp not any equal lessThan transpose inverse dFdx isnan modf',
  'gl_Position gl_FragCoord gl_VertexID gl_FrontFacing gl_PointSize main nudge count flag',
  '( ) [ ] { } ; : ? .',
].map((family) => family.split(' '));

export function mutate(source, seed) {
  const dice = createDice(seed);
  const start = source.indexOf('\n');
  const tokens = [...source.matchAll(TOKEN)].filter(({ index }) => index > start);
  const { 0: token, index } = tokens[Math.floor(dice.next() ** 0.5 * tokens.length)];
  const names = tokens.map(([text]) => text).filter((text) => /^[a-zA-Z]\d+$/.test(text));
  const relatives = /^\d/.test(token)
    ? FAMILIES[6]
    : (FAMILIES.find((family) => family.includes(token)) ?? names);
  const replacement = dice.oneOf([
    [8, () => dice.pick(relatives)],
    [1, () => ' '],
    [1, () => `${token} ${token}`],
    [2, () => `${dice.pick(dice.pick(FAMILIES))} ${token}`],
  ]);
  return `${source.slice(0, index)} ${replacement} ${source.slice(index + token.length)}`;
}
