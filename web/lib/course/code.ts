/** What can be read off a shader's text without compiling it. */
import { mainText } from '../shader-source.ts';
import type { AnyShaderSource } from '../types.ts';

/** The same length as the source, so that offsets carry over. */
export const withoutComments = (source: string): string =>
  source.replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, (comment) => ' '.repeat(comment.length));

const bothStages = (shader: AnyShaderSource) =>
  `${withoutComments(mainText(shader))}\n${withoutComments(shader.vertex ?? '')}`;

export function sameCode(a: AnyShaderSource, b: AnyShaderSource): boolean {
  const [first, second] = [a, b].map((shader) => bothStages(shader).replace(/\s/g, ''));
  return first === second;
}

/** A uniform's declaration, a colour's default in ShaderLab, `==` for `=`, and a variable that is declared last in its block. */
const IDLE =
  /\buniform\b[^;]*|\b[Cc]olor ?\) ?= ?\([^()]*\)|==[\w\s.]*;|\b\w+\s+(?<!\belse\s+)\w+\s*=[\w\s.]*;\s*\}/g;

/** Whether each of these names or numbers occurs where it can have an effect. `.6` is `0.60`. */
export function mentionsAll(shader: AnyShaderSource, words: string[]): boolean {
  const plain = (word: string) => (/^[\d.]/.test(word) ? String(parseFloat(word)) : word);
  const code = bothStages(shader).replace(/\s+/g, ' ').replace(IDLE, ' ');
  const found = new Set(code.match(/\d*\.?\d+(e[-+]?\d+)?|\w+/gi)?.map(plain));
  return words.every((word) => found.has(plain(word)));
}

/** The variables in a piece of code: names that are not members, and that no bracket or other name follows. */
export const variablesIn = (code: string): Set<string> =>
  new Set(withoutComments(code).match(/(?<![\w.])(?!true\b|false\b)[a-z_]\w*\b(?!\s*[(\w])/gi));
