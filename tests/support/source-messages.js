// Finds the English that errors are made of, by reading the source as gettext's xgettext does.
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { listFiles } from '../../tools/system.ts';
import { HOLE } from '../../web/lib/messages/catalogue.ts';
import { projectPath } from './shared.js';

/** The names of functions and classes that raise an error. Even one word in their arguments is a message. */
const RAISES = /fail(?!ure)|reject|refuse|Error$/;

const C_STRING = String.raw`"(?:\\.|[^"\\\n])*"`;
const C_TOKEN = new RegExp(
  String.raw`/\*[^]*?\*/|//.*|#include.*|#define (\w+)[\s\\]+((?:${C_STRING}[\s\\]*?)+)$|${C_STRING}|'(?:\\.|[^'\\])+'|\w+|\S`,
  'gm',
);

const unquote = (literals) =>
  literals
    .match(new RegExp(C_STRING, 'g'))
    .map((literal) => literal.slice(1, -1).replace(/\\(["'\\n])/g, (_, c) => (c === 'n' ? '\n' : c)))
    .join('');

/** The strings of a C file, with neighbours joined and macros expanded, each with the call that it is in. */
export function stringsInC(source) {
  const macros = new Map();
  const strings = [];
  const calls = [];
  let previous = '';
  let open;
  for (const [token, macro, definition] of source.matchAll(C_TOKEN)) {
    if (macro) macros.set(macro, unquote(definition));
    if (macro || /^(\/[*/]|#include)/.test(token)) continue;
    const text = token[0] === '"' ? unquote(token) : macros.get(token);
    if (text === undefined) open = undefined;
    else if (open) open.text += text;
    else strings.push((open = { text, call: calls.at(-1) ?? '' }));
    if (token === '(') calls.push(previous);
    if (token === ')') calls.pop();
    previous = token;
  }
  return strings.filter(({ call }) => !/assert|Pragma|volatile/.test(call));
}

/** The same for TypeScript, with `%s` for each `${…}`. Markup, and text given in both languages, is left out. */
export function stringsInTypeScript(source) {
  const textOf = (node) => {
    if (ts.isStringLiteralLike(node)) return node.text;
    if (ts.isTemplateExpression(node)) {
      return [node.head, ...node.templateSpans.map(({ literal }) => literal)]
        .map(({ text }) => text)
        .join('%s');
    }
    if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.PlusToken) return undefined;
    const sides = [node.left, node.right].map(textOf);
    return sides.includes(undefined) ? undefined : sides.join('');
  };
  const hasJapanese = (node) =>
    ts.isObjectLiteralExpression(node) && node.properties.some(({ name }) => name?.text === 'ja');

  const strings = [];
  function visit(node, call) {
    if (ts.isTaggedTemplateExpression(node) || ts.isTypeNode(node) || hasJapanese(node)) return;
    const text = textOf(node);
    if (text !== undefined && textOf(node.parent) === undefined) strings.push({ text, call });
    const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
    // Only the branches of a choice reach the call, and not what its condition compares.
    const passesOn = !ts.isBinaryExpression(node) || !/[=!]=/.test(node.operatorToken.getText());
    ts.forEachChild(node, (child) => {
      visit(
        child,
        isCall
          ? (node.expression.name ?? node.expression).getText()
          : passesOn && !ts.isFunctionLike(node)
            ? call
            : '',
      );
    });
  }
  visit(ts.createSourceFile('source.ts', source, ts.ScriptTarget.Latest, true), '');
  return strings;
}

/** Strings of several words that are not English. */
const CODE = [
  /\$\w|\n|^void main|^import |[;{}] $/, // GLSL and JavaScript
  /^'?#pragma [\w ]+'?$|^(?:Fallback ")?Universal Render Pipeline\//, // lines of ShaderLab
  /\b(?:inout|out) \S+ (?:o|color)$|^, float facing|^, texel/, // parameters in HLSL
  /#\d|^, ivec\d\(|^\{ int |^; for \(|^return %s\($/, // formulas that HLSL is printed with
  /^(?:(?:[fiubn][gmvwpqt1-4])+ ?)+$|^(?:\w+\([\w, ]*\)(?:; )?)+$/, // signatures of built-in functions
  /^(?=.*(?:_|[a-z]\d|[a-z]\.[a-z]|[a-z][A-Z]))[\w. ]+$/, // lists of names
  /^[-+\w <>=!&|^*/%]{150,}$/, // lists of keywords
  /^ [\w ]+ $/, // lists that are searched for " name "
  /var\(--|^(?:\.[a-z]|@layer|linear-gradient|color\(|grid[:-]|\([\w-]+: )|(?:px|\drem)\b/, // CSS
];

/** Words that are read from files or compared with, or are the same in every language. */
const NOT_MESSAGES = new Set([
  'SV_Target',
  ...['kaydara fbx', 'version https://git-lfs', '<!doctype html', '[object Object]'],
  ...['texcoord texcoords', 'vertex vertices', 'face faces', 'flat', 'smooth', 'scenes', 'GLSL ES 3.00'],
  ...['Buffer A', 'Buffer B', 'Buffer C', 'Buffer D', 'Pass %u', '%.250s: tiling and offset'],
  ...['Light direction', 'Light colour', 'Ambient sky colour', 'Ambient ground colour'],
  ...['%.100s with %.100s', 'cbuffer tbuffer', 'struct %s', 'tex2Dlod(picture, float4(uv, 0, 0))'],
  '%s.a = 1.0; // the pass is not blended, so it covers the pixel',
  ...['Texture2D<float4>', 'vector<float, 3>', 'matrix<float, 3, 4>', 'SV_Target%u'],
  ...['#pragma vertex vert', '#pragma fragment frag', 'Input IN, inout SurfaceOutput o'],
  ...['SurfaceOutput s, half3 viewDir, UnityGI gi', 'SurfaceOutput s, UnityGIInput data, inout UnityGI gi'],
  'SurfaceOutput s, half3 lightDir, half3 viewDir, half atten',
  ...[
    'Shader',
    'SubShader',
    'CGPROGRAM HLSLPROGRAM',
    'Legacy Shaders/',
    "' is not declared",
    "' is not a type",
    '<vertex prelude>',
  ],
  ...['ShaderLab', 'Buffer %s', 'Cube A', 'Blue Noise'],
  ...['RGBA Noise Medium', 'RGBA Noise Small', 'Gray Noise Medium', 'Gray Noise Small'],
]);

/** The dialects of GLSL, and the editor's colouring, keep their words and tokens in lists with spaces between. */
const isWordList = (text, file = '') =>
  (file.startsWith('src/glsl/dialects/glsl/') || file.endsWith('lib/glsl-tokens.ts')) &&
  /^([a-z\d %;]+|[A-Z ]+)$/.test(text);

export function isMessage({ text, call, file }) {
  if (NOT_MESSAGES.has(text) || isWordList(text, file)) return false;
  const words = text.replace(HOLE, '0');
  // One word in quotes, or a path into JSON, is code.
  if (RAISES.test(call)) return /[a-z]{2}/.test(words) && !/^(['"])\w+\1$|^0\.\S+$/.test(words);
  const isProse = /[a-z]{2}[,:.]? +[a-z]|\b[aA] [a-z]|[a-z]{3} ["'(]?0|^[:,.] [a-z]/i.test(words);
  return isProse && !CODE.some((pattern) => pattern.test(text));
}

/** Every string under these folders, as `{ text, call, file }`. */
export const stringsIn = (...folders) =>
  folders
    .flatMap((folder) => listFiles(folder, /\.(c|h|ts)$/))
    .filter((file) => !file.startsWith('web/lib/messages/'))
    // The WebGL2 context's messages are a browser's kind, which are English.
    .filter((file) => !/^(src\/context|web\/webgl)\//.test(file))
    .flatMap((file) => {
      const read = file.endsWith('.ts') ? stringsInTypeScript : stringsInC;
      return read(readFileSync(projectPath(file), 'utf8')).map((string) => ({ ...string, file }));
    });
