/** Writes a shader's fault as compilers do, so that editors and terminals can link to its place. */

import type { ShaderFault } from './errors.ts';

/** A longer line, as in a minified shader, is cut to this many characters around the fault. */
const LONGEST_LINE = 160;

/** Terminals give two cells to East Asian characters and emoji. */
const WIDE = /[\u3000-\u9fff\uac00-\ud7a3\uff01-\uff60\u{1f300}-\u{1faff}]/u;

/** Control characters would be obeyed by a terminal, and the others would reorder or hide text. */
const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Cf}]/gu;

/** The blank that is as wide as `text`. */
function blankFor(text: string): string {
  return text.replace(/[^\t]/gu, (character) => (WIDE.test(character) ? '  ' : ' '));
}

/** `file:line:column: error: reason`, then the source line, then a caret under the column. */
export function formatShaderError({ line, column, reason, sourceLine }: ShaderFault, file: string): string {
  if (line < 1) return `${file}: error: ${reason}`;
  const heading = `${file}:${line}:${column}: error: ${reason}`;

  const text = (line === 1 ? sourceLine.replace(/^\ufeff/, '') : sourceLine).replace(UNPRINTABLE, '\ufffd');
  const at = Math.max(column - 1, 0);
  const start = Math.max(Math.min(at - LONGEST_LINE / 2, text.length - LONGEST_LINE), 0);
  const end = start + LONGEST_LINE;
  const before = (start > 0 ? '…' : '') + text.slice(start, at);
  const after = text.slice(at, end) + (end < text.length ? '…' : '');
  return `${heading}\n${before}${after}\n${blankFor(before)}^`;
}
