/** Tells GLSL ES 3.00's words apart, for colouring only. Each kind has a `--shade-code-*` token. */

export type TokenKind = 'comment' | 'keyword' | 'type' | 'function' | 'number';

const KEYWORD =
  /^(break|case|centroid|const|continue|default|discard|do|else|flat|for|highp|if|in|inout|invariant|layout|lowp|mediump|out|precision|return|smooth|struct|switch|uniform|while)$/;
const TYPE = /^(void|bool|u?int|float|[biu]?vec[234]|mat[234](x[234])?|[iu]?sampler\w+)$/;
const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|#[ \t]*\w*|0x[\da-f]+u?|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?[fu]?|\w+|\s+|[^]/iy;
const CALL = /\s*\(/y;

export interface Token {
  text: string;
  start: number;
  kind?: TokenKind;
}

function kindOf(text: string, source: string, end: number): TokenKind | undefined {
  if (/^\/[/*]/.test(text)) return 'comment';
  if (text.startsWith('#') || KEYWORD.test(text)) return 'keyword';
  if (TYPE.test(text)) return 'type';
  if (/^(\.?\d|(true|false)$)/.test(text)) return 'number';
  CALL.lastIndex = end;
  return /^\w/.test(text) && CALL.test(source) ? 'function' : undefined;
}

export function tokenAt(source: string, start: number): Token {
  TOKEN.lastIndex = start;
  const text = TOKEN.exec(source)?.[0] ?? '';
  return { text, start, kind: kindOf(text, source, start + text.length) };
}

export function* tokenize(source: string): Generator<Token> {
  for (let start = 0; start < source.length;) {
    const token = tokenAt(source, start);
    yield token;
    start += token.text.length;
  }
}
