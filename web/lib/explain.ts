/** Writes out a traced step with its numbers put in, such as `max(0.577, 0) = 0.577`. */

import type { Expression, Step, Value } from './types.ts';

/** One operation of a step. */
export interface Explanation {
  /** The operation, with each operand's value in its place. */
  text: string;
  value: Value;
  expression: Expression;
}

const LONGEST_LIST = 16;

/** Three decimal places, which is finer than a byte of colour, or three digits of a smaller number. */
function formatScalar(scalar: number | boolean): string {
  if (typeof scalar === 'boolean' || !Number.isFinite(scalar)) return String(scalar);
  const size = Math.abs(scalar);
  if (size !== 0 && (size < 1e-4 || size >= 1e10)) return scalar.toExponential(2).replace(/\.?0+e/, 'e');
  return String(Number(size < 0.1 ? scalar.toPrecision(3) : scalar.toFixed(3)));
}

/** `0.577` for a scalar and `(0.5, 0.75, 1)` for a vector. Anything else is led by its type. */
export function formatValue({ type, values }: Value): string {
  const shown = values.slice(0, LONGEST_LIST).map(formatScalar);
  if (values.length > LONGEST_LIST) shown.push('…');
  const list = shown.join(', ');
  if (/^(float|u?int|bool)$/.test(type)) return list;
  return /^[iub]?vec\d$/.test(type) ? `(${list})` : `${type}(${list})`;
}

/** Source on one line, without its comments. */
function oneLine(text: string): string {
  return text.replace(/\/\/.*|\/\*[^]*?\*\//g, ' ').replace(/\s+/g, ' ');
}

/** Undefined where a macro wrote the operation, so that its operands have no places of their own. */
function substitute({ kind, range, operands }: Expression, source: string): string | undefined {
  let text = '';
  let at = range.start;
  for (const operand of operands) {
    const { start, end } = operand.range;
    if (start < at || end > range.end || end - start === range.end - range.start) return undefined;
    text += oneLine(source.slice(at, start));
    at = end;

    const grouped = kind === 'operator' && text.endsWith('(') && source[at] === ')';
    if (grouped) [text, at] = [text.slice(0, -1), at + 1];
    const value = formatValue(operand.value);
    const followsSign = kind === 'operator' && !['', '++', '--'].includes(text);
    text += followsSign && value.startsWith('-') ? `(${value})` : value;
  }
  return (text + oneLine(source.slice(at, range.end))).replace(/\( /g, '(').replace(/ \)/g, ')');
}

/** Spaced evenly, and with `+=` or `++` shown as the sum that it stands for. */
function tidy(text: string): string {
  return text
    .replace(/,(?! )/g, ', ')
    .replace(/ ?(<<|>>|[-+*/%&|^])= ?/, ' $1 ')
    .replace(/^(\+\+|--)(.*)/, '$2$1')
    .replace(/([-+])\1$/, ' $1 1');
}

/** Whether it only passes a value on: `b = 2.0` inside another expression, or the old value of `i++`. */
function passesOn({ kind, range, operands, value }: Expression, source: string): boolean {
  if (kind !== 'operator' || operands.length === 0) return false;
  const [{ range: first, value: before }] = operands;
  const isAssigned = /[\w\]) ]=[\s(]*$/.test(source.slice(range.start, first.start));
  const isPostfix = operands.length === 1 && /\+\+|--/.test(source.slice(first.end, range.end));
  return isAssigned || (isPostfix && formatValue(before) === formatValue(value));
}

/** Whether it only spells out a constant, as `-1.0` and `vec3(0.0)` do. */
function isSpelledOut({ kind, operands }: Expression): boolean {
  const spells = kind === 'constructor' || (kind === 'operator' && operands.length === 1);
  return kind === 'literal' || (spells && operands.every(isSpelledOut));
}

/** Each operation that the step worked out, in the order that they ran. `source` is the fragment shader. */
export function explainStep(step: Step, source: string): Explanation[] {
  const explanations: Explanation[] = [];
  const visit = (expression: Expression): void => {
    const { kind, range, value, operands } = expression;
    operands.forEach(visit);
    if (kind === 'variable' || kind === 'access' || value.type === 'void') return;
    if (isSpelledOut(expression) || passesOn(expression, source)) return;
    const text = tidy(substitute(expression, source) ?? oneLine(source.slice(range.start, range.end)));
    if (text !== formatValue(value)) explanations.push({ text, value, expression });
  };
  if (step.expression) visit(step.expression);
  return explanations;
}
