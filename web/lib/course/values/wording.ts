/** What is said of an answer's values, in English and Japanese. Code stands between backticks. */
import type { Localized } from '../../types.ts';

export interface Difference {
  line: number;
  /** Set where the answer has a vertex shader of its own, and the line is in that. */
  inVertexShader: boolean;
  /** A variable's name or a test's text. Absent for what is returned. */
  subject?: string;
  own: number[];
  wanted: number[];
  isTest: boolean;
  scene: Localized;
  /** Absent at a vertex. */
  pixel?: readonly number[];
  /** The lines that the fault could be on, if there is a doubt. */
  lines?: number[];
  /** Of `own` to `wanted`, where it is the same everywhere. */
  factor?: number;
  step?: string;
  /** A part of the statement, if changing that alone mends the answer. */
  part?: string;
}

const code = (text: string) => `\`${text.replace(/\s+/g, ' ').replaceAll('`', "'")}\``;

const listOf = (items: (string | number)[], word: string) =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`;

export const joined = (...parts: (Localized | undefined)[]): Localized => ({
  en: parts.flatMap((part) => part?.en ?? []).join(' '),
  ja: parts.flatMap((part) => part?.ja ?? []).join(''),
});

function written(value: number[], digits: number, isTest: boolean): string {
  const numbers = value.map((x) =>
    isTest
      ? String(x !== 0)
      : String(Math.abs(x) < 1e-7 ? 0 : Number(x.toPrecision(digits))).replace('-', '−'),
  );
  return numbers.length === 1 ? numbers[0] : `(${numbers.join(', ')})`;
}

/** With as many digits as it takes to tell them apart. */
function both({ own, wanted, isTest }: Difference): string[] {
  const digits = [3, 4, 5].find((it) => written(own, it, isTest) !== written(wanted, it, isTest)) ?? 6;
  return [own, wanted].map((value) => written(value, digits, isTest));
}

export function rightSoFar(names: string[]): Localized | undefined {
  if (names.length === 0) return undefined;
  return {
    en: `Your ${listOf(names.map(code), 'and')} ${names.length > 1 ? 'are' : 'is'} right.`,
    ja: `${names.map(code).join('、')} は合っています。`,
  };
}

function clue({ step, factor, part, lines }: Difference): Localized | undefined {
  if (lines)
    return {
      en: lines.length > 1 ? `Look at lines ${listOf(lines, 'and')}.` : `The fault is on line ${lines[0]}.`,
      ja:
        lines.length > 1
          ? `${lines.join('、')} 行目を見直してください。`
          : `原因は ${lines[0]} 行目にあります。`,
    };
  if (step === 'normalize')
    return {
      en: 'It points the right way, but its length is not 1.',
      ja: '向きは合っていますが、長さが 1 ではありません。',
    };
  if (step === 'clamp')
    return { en: 'It is right wherever it needs no clamp.', ja: 'クランプの要らない場所では合っています。' };
  if (step === 'negate') return { en: 'Only its sign is wrong.', ja: '符号だけが違います。' };
  if (factor) {
    const times = written([factor], 3, false);
    return {
      en: `Everywhere it is ${times} times what it should be.`,
      ja: `どこでも正しい値の ${times} 倍になっています。`,
    };
  }
  return part
    ? { en: `A change to ${code(part)} would mend it.`, ja: `${code(part)} のところを変えれば直ります。` }
    : undefined;
}

export function goesWrong(difference: Difference): Localized {
  const { line, inVertexShader, subject, scene, pixel, lines } = difference;
  const [own, wanted] = both(difference);
  const start = {
    en: `${lines ? 'By' : 'On'} line ${line}${inVertexShader ? ' of the vertex shader' : ''}`,
    ja: `${inVertexShader ? '頂点シェーダーの ' : ''}${line} 行目の`,
  };
  const what = subject ? { en: code(subject), ja: ` ${code(subject)} ` } : { en: 'the result', ja: '結果' };
  const place = pixel
    ? { en: `pixel ${pixel.join(',')}`, ja: `ピクセル ${pixel.join(',')} ` }
    : { en: 'one vertex', ja: 'ある頂点' };
  const sentence = {
    en: `${start.en}, ${what.en} is ${own} at ${place.en} of “${scene.en}”, and should be ${wanted}.`,
    ja: `${start.ja}${what.ja}は、「${scene.ja ?? scene.en}」の${place.ja}で ${own} ですが、正しくは ${wanted} です。`,
  };
  return joined(sentence, clue(difference));
}

/** `line` is that of the command, or if `isMissing`, that of the pass which lacks it. */
export function wrongState(command: string, line: number | undefined, isMissing: boolean): Localized {
  const name = code(command);
  const right = {
    en: 'The shader works out the right values.',
    ja: 'シェーダーが計算する値は合っています。',
  };
  if (!isMissing)
    return joined(right, {
      en: `On line ${line}, ${name} is wrong.`,
      ja: `${line} 行目の ${name} が違います。`,
    });
  return joined(right, {
    en: `${line ? `The pass on line ${line}` : 'It'} needs a ${name} line.`,
    ja: `${line ? `${line} 行目のパスに、` : ''}${name} の行が必要です。`,
  });
}

export const cutShort = (line: number, name: string): Localized => ({
  en: `On line ${line}, a right value is written to ${code(name)}, whose type holds only a part of it.`,
  ja: `${line} 行目の値は合っていますが、${code(name)} の型にはその一部しか入りません。`,
});

export const tooSoon = (line: number, name: string): Localized => ({
  en: `Line ${line} overwrites ${code(name)}, but its earlier value is still needed.`,
  ja: `${line} 行目で ${code(name)} を上書きしていますが、その前の値がまだ必要です。`,
});

export const goesNowhere = (line: number): Localized => ({
  en: `Line ${line} works out the right value, but it never reaches the output.`,
  ja: `${line} 行目で正しい値を計算していますが、出力まで届いていません。`,
});

export const hidesOuter = (line: number, name: string): Localized => ({
  en: `Line ${line} declares a second ${code(name)}, which leaves the first as it was.`,
  ja: `${line} 行目で別の ${code(name)} を宣言しているため、元の変数は変わりません。`,
});

export const notKept = (line: number): Localized => ({
  en: `Line ${line} has no effect, because its result is not assigned to anything.`,
  ja: `${line} 行目は、結果をどこにも代入していないので、何の効果もありません。`,
});

export const emptyBranch = (line: number): Localized => ({
  en: `The \`;\` after the test on line ${line} ends the \`if\`, so what follows always runs.`,
  ja: `${line} 行目の条件の直後の \`;\` で \`if\` が終わるため、その後の処理は常に実行されます。`,
});
