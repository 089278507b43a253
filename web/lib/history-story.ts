/** A pixel's history in words and arithmetic. */
import { bytesText, comparison, fromBytes, numbers, operandsOf, type Row } from './story-rows.ts';
import type {
  BlendFactor,
  BlendOperation,
  BlendSum,
  BlendTerm,
  ColorWrite,
  DepthTest,
  FragmentId,
  FragmentOrigin,
  HistoryEntry,
  Localized,
  Outcome,
  PassInfo,
  PixelHistory,
  Rgba,
  StencilTest,
  Stored,
} from './types.ts';

export const RESULTS: Record<Outcome['result'], Required<Localized>> = {
  passed: { en: 'drawn', ja: '描画' },
  culled: { en: 'culled', ja: 'カリング' },
  discarded: { en: 'discarded', ja: 'discard' },
  'stencil-failed': { en: 'failed the stencil test', ja: 'ステンシルテスト不合格' },
  'depth-failed': { en: 'failed the depth test', ja: '深度テスト不合格' },
};

const text = {
  color: { en: 'Colour', ja: '色' },
  depth: { en: 'Depth', ja: '深度' },
  stencil: { en: 'Stencil', ja: 'ステンシル' },
  depthTest: { en: 'Depth test', ja: '深度テスト' },
  stencilTest: { en: 'Stencil test', ja: 'ステンシルテスト' },
  passes: { en: 'passes', ja: '合格' },
  fails: { en: 'fails', ja: '不合格' },
  unwritten: { en: 'passes, but is not written', ja: '合格（書き込みなし）' },
  hair: { en: 'they differ past the last digit', ja: '表示できる桁より下に差があります' },
  decoded: { en: 'Decoded', ja: '光の量に変換' },
  source: { en: 'Source', ja: 'ソース' },
  destination: { en: 'Destination', ja: 'デスティネーション' },
  blend: { en: 'Blend', ja: 'ブレンド' },
  alpha: { en: 'Alpha', ja: 'アルファ' },
  mask: { en: 'Colour mask', ja: 'カラーマスク' },
  noChannel: { en: 'no channel is written', ja: 'どのチャンネルにも書き込みません' },
  someChannels: { en: 'the rest keep their values', ja: '残りは元の値のままです' },
  encoded: { en: 'encoded as sRGB, × 255', ja: 'sRGB に変換して × 255' },
  scaled: { en: '× 255', ja: '× 255' },
};

const KINDS = {
  triangle: { en: 'Triangle', ja: '三角形' },
  line: { en: 'Line', ja: '線分' },
  point: { en: 'Point', ja: '点' },
};

export function primitiveName({
  kind,
  primitive,
  instance,
}: Pick<FragmentOrigin, 'kind' | 'primitive' | 'instance'>): Localized {
  const [{ en, ja }, number] = [KINDS[kind], primitive.toLocaleString('en')];
  return instance === 0
    ? { en: `${en} ${number}`, ja: `${ja} ${number}` }
    : { en: `${en} ${number} of instance ${instance}`, ja: `インスタンス ${instance} の${ja} ${number}` };
}

/** A shader that draws with one pass needs no name for it. */
export function passName(passes: readonly PassInfo[], pass?: number): Localized | undefined {
  if (pass === undefined || passes.filter(({ kind }) => kind === 'drawn').length < 2) return undefined;
  const name = passes.at(pass)?.name;
  return name ? { en: name } : { en: `Pass ${pass + 1}`, ja: `パス ${pass + 1}` };
}

export const idOf = ({ object, pass, instance, primitive }: FragmentId): FragmentId => ({
  object,
  ...(pass !== undefined && { pass }),
  instance,
  primitive,
});

export const isSame = (a: FragmentId, b: FragmentId) =>
  a.object === b.object && a.pass === b.pass && a.instance === b.instance && a.primitive === b.primitive;

/** Whether there is no more to it than one pass of one opaque object, which is seen. */
export function isPlain({ entries }: PixelHistory): boolean {
  const outcomes = entries.flatMap((entry) => entry.outcomes);
  return (
    entries.every(({ pass }) => pass === entries[0].pass) &&
    new Set(entries.map(({ object }) => object)).size === 1 &&
    outcomes.some(({ color }) => color) &&
    outcomes.every(({ stencil, color }) => !stencil && !color?.blend && !color?.mask.includes(false))
  );
}

const entryOf = ({ entries }: PixelHistory, id: FragmentId) => entries.findLast((entry) => isSame(entry, id));

/** Such a colour becomes bytes only after the blend, which the history shows. */
export const isBlended = (history: PixelHistory, id: FragmentId) =>
  entryOf(history, id)?.outcomes.some(({ color }) => color?.blend) ?? false;

/** For a fragment that was asked for, though no sample took it. */
export function unseenNote(history: PixelHistory, id: FragmentId): Localized | undefined {
  const outcomes = entryOf(history, id)?.outcomes;
  if (!outcomes || outcomes.some(({ result }) => result === 'passed')) return undefined;
  const { en, ja } = RESULTS[outcomes[0].result];
  return {
    en: `This fragment is not in the picture (${en}). Here is what its shader makes of it.`,
    ja: `このフラグメントは画像に現れません（${ja}）。以下は、そのシェーダーを実行した場合の計算です。`,
  };
}

export function omittedNote(count: number): Localized {
  const number = count.toLocaleString('en');
  return {
    en: count === 1 ? '1 fragment is not listed here.' : `${number} fragments are not listed here.`,
    ja: `この間の ${number} 個のフラグメントは省略しています。`,
  };
}

/** Clipping leaves no fragment to tell of, so it is named wherever nothing but culled faces reached a pixel. */
export function clippingNote({ entries }: PixelHistory): Localized | undefined {
  if (entries.some(({ outcomes }) => outcomes[0].result !== 'culled')) return undefined;
  return {
    en: 'What lies before the near plane or beyond the far one is clipped first, and makes no fragment. If a surface is missing here, move the camera back, or check that the clip position’s z is between −w and w.',
    ja: 'ニアクリップ面より手前やファークリップ面より奥の部分は先にクリップされ、フラグメントになりません。ここにあるはずの面がない場合は、カメラを離すか、クリップ座標の z が −w と w の間にあるか確かめてください。',
  };
}

export const PREMULTIPLIED_NOTE = {
  en: 'Colours are stored multiplied by their alpha, so that they blend rightly, and are divided by it for the picture.',
  ja: '正しくブレンドできるよう、色はアルファを掛けて保存し、画像にするときにアルファで割ります。',
};

/* ---- What a sample holds ---- */

type Format = PixelHistory['format'];
type Fated = Pick<HistoryEntry, 'outcomes'>;

export const holdsBytes = (format: Format) => format === 'rgba8' || format === 'srgb8';

const stored = (color: Rgba, format: Format) => (holdsBytes(format) ? bytesText(color) : numbers(...color));

const colorRow = (color: Rgba, format: Format): Row => ({
  label: text.color,
  text: stored(color, format),
  color: holdsBytes(format) ? fromBytes(color) : undefined,
});

/** The stencil is left out of a history in which nothing uses it. */
export function storedRows(
  { color, depth, stencil }: Partial<Stored>,
  { format, entries }: { format: Format; entries: Fated[] },
): Row[] {
  const hasStencil = entries.some(({ outcomes }) => outcomes.some((outcome) => outcome.stencil));
  return [
    ...(color ? [colorRow(color, format)] : []),
    ...(depth === undefined ? [] : [{ label: text.depth, text: String(Number(depth.toFixed(6))) }]),
    ...(hasStencil && stencil !== undefined ? [{ label: text.stencil, text: String(stencil) }] : []),
  ];
}

/* ---- Tests ---- */

function stencilRows(stencil: StencilTest): Row[] {
  const { test, reference, readMask, writeMask, before, passed, operation, after } = stencil;
  const through = (what: string, mask: number) => (mask === 255 ? '' : `, ${what} ${mask}`);
  return [
    {
      label: text.stencilTest,
      text: comparison(reference & readMask, test, before & readMask) + through('readMask', readMask),
      note: passed ? text.passes : text.fails,
    },
    ...(operation === 'keep'
      ? []
      : [
          {
            label: text.stencil,
            text: `${before} → ${after}`,
            note: { en: operation + through('writeMask', writeMask) },
          },
        ]),
  ];
}

/** Depths are compared before they become window depths, which can round two of them to one. */
function depthRow({ test, fragment, stored, passed, written }: DepthTest): Row {
  const { en, ja } = passed ? (written ? text.passes : text.unwritten) : text.fails;
  const tiePasses = ['less-equal', 'equal', 'greater-equal', 'always'].includes(test);
  return {
    label: text.depthTest,
    text: comparison(fragment, test, stored),
    note:
      fragment === stored && passed !== tiePasses
        ? { en: `${en}: ${text.hair.en}`, ja: `${ja}：${text.hair.ja}` }
        : { en, ja },
  };
}

/* ---- The blend ---- */

const FACTOR_WORDS: Record<string, Required<Localized>> = {
  source: { en: 'source ', ja: 'ソースの' },
  destination: { en: 'destination ', ja: 'デスティネーションの' },
  constant: { en: 'constant ', ja: '定数の' },
  color: { en: 'colour', ja: '色' },
  alpha: { en: 'alpha', ja: 'アルファ' },
  one: { en: '1', ja: '1' },
  minus: { en: ' − ', ja: ' − ' },
  saturate: { en: ', saturated', ja: '（飽和）' },
};

function factorName(factor: BlendFactor): Localized | undefined {
  if (factor === 'zero' || factor === 'one') return undefined;
  const inWords = (language: 'en' | 'ja') =>
    factor
      .split('-')
      .map((word) => FACTOR_WORDS[word][language])
      .join('');
  return { en: inWords('en'), ja: inWords('ja') };
}

type Combine<T> = (source: T, destination: T) => T;

const SUMS: Record<BlendOperation, { write: Combine<string>; work: Combine<number> }> = {
  add: { write: (s, d) => `${s} + ${d}`, work: (s, d) => s + d },
  subtract: { write: (s, d) => `${s} − ${d}`, work: (s, d) => s - d },
  'reverse-subtract': { write: (s, d) => `${d} − ${s}`, work: (s, d) => d - s },
  min: { write: (s, d) => `min(${s}, ${d})`, work: Math.min },
  max: { write: (s, d) => `max(${s}, ${d})`, work: Math.max },
};

const takesFactors = (operation: BlendOperation) => operation !== 'min' && operation !== 'max';

const rgb = (color: readonly number[]) => numbers(...color.slice(0, 3));

function colorSum({ source, destination, operations: [operation], result }: BlendSum): string {
  const { write, work } = SUMS[operation];
  const [s, d] = [source, destination].map(({ value, factor }) =>
    [0, 1, 2].map((i) => value[i] * (takesFactors(operation) ? factor[i] : 1)),
  );
  const operand = operandsOf(result, (read) => s.map((_, i) => work(read(s[i]), read(d[i]))));
  return `${write(operand(...s), operand(...d))} = ${rgb(result)}`;
}

function alphaSum({ source, destination, operations: [, operation], result }: BlendSum): string {
  const { write, work } = SUMS[operation];
  const [s, d] = [source, destination].map(({ value, factor }) =>
    takesFactors(operation) ? [value[3], factor[3]] : [value[3]],
  );
  const product = (term: number[]) => term.reduce((a, b) => a * b);
  const operand = operandsOf([result[3]], (read) => [work(product(s.map(read)), product(d.map(read)))]);
  const times = (term: number[]) => term.map((x) => operand(x)).join(' × ');
  return `${write(times(s), times(d))} = ${numbers(result[3])}`;
}

function blendRows(before: Rgba, blend: BlendSum, format: Format): Row[] {
  const { source, destination, operations } = blend;
  const space = format === 'srgb8' ? 'linear' : 'gamma';
  const termRow = (label: Localized, { value, factor, factorNames }: BlendTerm): Row => {
    const color = { channels: value, space } as const;
    if (!takesFactors(operations[0])) return { label, text: rgb(value), color };
    const times = new Set(factor.slice(0, 3)).size === 1 ? numbers(factor[0]) : rgb(factor);
    return { label, text: `${rgb(value)} × ${times}`, note: factorName(factorNames[0]), color };
  };
  const decoded = {
    label: text.decoded,
    text: `${before.slice(0, 3).join(', ')} → ${rgb(destination.value)}`,
  };
  return [
    ...(format === 'srgb8' ? [decoded] : []),
    termRow(text.source, source),
    termRow(text.destination, destination),
    { label: text.blend, text: colorSum(blend) },
    { label: text.alpha, text: alphaSum(blend) },
  ];
}

function colorRows({ before, blend, mask, after }: ColorWrite, format: Format): Row[] {
  const channels = ['R', 'G', 'B', 'A'].filter((_, i) => mask[i]);
  if (channels.length === 0) return [{ label: text.mask, text: '', note: text.noChannel }];
  const conversion = format === 'srgb8' ? text.encoded : text.scaled;
  return [
    ...(blend ? blendRows(before, blend, format) : []),
    ...(channels.length < 4
      ? [{ label: text.mask, text: channels.join(', '), note: text.someChannels }]
      : []),
    {
      ...colorRow(after, format),
      text: `${stored(before, format)} → ${stored(after, format)}`,
      note: blend && holdsBytes(format) ? conversion : undefined,
    },
  ];
}

/* ---- A fragment ---- */

/** What became of a fragment at some of its samples. */
export interface Fate {
  result: Outcome['result'];
  /** Which samples, unless it is all of them. */
  where?: Localized;
  rows: Row[];
}

/** Samples that fared alike are told of together. Each has a depth of its own, and the first one's is shown. */
export function fatesOf(
  { outcomes }: Fated,
  { format, samples }: { format: Format; samples: unknown[] },
): Fate[] {
  const alike = new Map<string, Outcome[]>();
  for (const outcome of outcomes) {
    const key = JSON.stringify([outcome.result, outcome.stencil, outcome.color]);
    alike.set(key, [...(alike.get(key) ?? []), outcome]);
  }
  return [...alike.values()].map((group) => {
    const [{ result, stencil, depth, color }] = group;
    const list = group.map(({ sample }) => sample).join(', ');
    const where = { en: `${group.length > 1 ? 'samples' : 'sample'} ${list}`, ja: `サンプル ${list}` };
    const rows = [
      ...(stencil ? stencilRows(stencil) : []),
      ...(depth ? [depthRow(depth)] : []),
      ...(color ? colorRows(color, format) : []),
    ];
    return { result, where: group.length < samples.length ? where : undefined, rows };
  });
}
