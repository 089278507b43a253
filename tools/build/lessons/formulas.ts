/** TeX between dollar signs, typeset as MathML. */
import type { MarkdownIt } from 'markdown-it';
import temml from 'temml';
import { ShadescopeError } from '../../../web/lib/errors.ts';

/** As in Pandoc, an inline formula has no space inside its dollars and no digit after them, so "$5 or $6" is text. */
const FORMULA = /\$\$([^$]+)\$\$|\$(?!\s)([^$]+)(?<!\s)\$(?!\d)/y;

function typeset(tex: string, displayMode: boolean): string {
  try {
    return temml.renderToString(tex, { displayMode, throwOnError: true });
  } catch (error) {
    throw new ShadescopeError(`The formula ${tex} cannot be typeset: ${(error as Error).message}`);
  }
}

export function formulas(markdown: MarkdownIt): void {
  markdown.inline.ruler.before('escape', 'formula', (state, silent) => {
    FORMULA.lastIndex = state.pos;
    const match = FORMULA.exec(state.src);
    if (!match || FORMULA.lastIndex > state.posMax) return false;
    if (!silent) state.push('formula', '', 0).content = match[0];
    state.pos += match[0].length;
    return true;
  });
  markdown.renderer.rules.formula = (tokens, index) => {
    const { content } = tokens[index];
    if (!content.startsWith('$$')) return typeset(content.slice(1, -1), false);
    // On a narrow screen, formulas that a \qquad separates go on separate lines.
    const parts = content.includes('\\begin')
      ? [content.slice(2, -2)]
      : content.slice(2, -2).split('\\qquad');
    return `<span class="formula" tabindex="0">${parts.map((part) => typeset(part, true)).join('')}</span>`;
  };
}
