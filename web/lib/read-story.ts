/** A texture read in words and arithmetic: where it fell, which level it took and why, and the weighted sum. */
import type { Subject } from './pixel-report.ts';
import { comparison, fromBytes, numbers, operandsOf, type Row, type Swatch } from './story-rows.ts';
import type { LevelRead, Localized, Rgba, Sampler, Texel, TextureRead, Wrap } from './types.ts';

const FACES = ['+X', '−X', '+Y', '−Y', '+Z', '−Z'];

const text = {
  face: { en: 'Face', ja: '面' },
  longest: { en: 'the longest component', ja: '絶対値が最大の成分' },
  layer: { en: 'Layer', ja: 'レイヤー' },
  place: { en: 'Place', ja: '位置' },
  onFace: { en: 'on the face', ja: '面の上での位置' },
  offset: { en: 'Offset', ja: 'オフセット' },
  right: { en: '1 pixel right', ja: '1 ピクセル右' },
  up: { en: '1 pixel up', ja: '1 ピクセル上' },
  footprint: { en: 'texels a pixel', ja: 'テクセル / ピクセル' },
  asked: { en: 'as the call asks', ja: '呼び出しでの指定' },
  orVertex: {
    en: 'as the call asks, or by default in a vertex shader',
    ja: '呼び出しでの指定、または頂点シェーダーでの既定値',
  },
  biased: { en: 'with the bias', ja: 'バイアスを加算' },
  byWidth: { en: 'anisotropic: by the footprint’s width', ja: '異方性フィルター: 範囲の幅で決定' },
  sum: { en: 'Sum', ja: '合計' },
  result: { en: 'Result', ja: '結果' },
};

/** Nothing for the shadow map, which its sampler names, or for pixels that were given as numbers. */
function pictureName(
  { sampler }: TextureRead,
  { info, scene, material }: Subject,
): Required<Localized> | undefined {
  const param = info.params.find(({ name }) => name === sampler);
  if (param?.kind !== 'picture') return undefined;
  if (material && param.material && !(sampler in scene.params)) {
    const name = Object.entries(material.textures).find(
      ([map]) => sampler.toLowerCase() === `material${map}texture`.toLowerCase(),
    )?.[1];
    return name === undefined
      ? { en: `none in the material ${material.name}`, ja: `マテリアル ${material.name} には画像なし` }
      : { en: `${name}, of the material ${material.name}`, ja: `マテリアル ${material.name} の ${name}` };
  }
  const { image, target } = (scene.params[sampler] ?? param.default) as Sampler;
  if (target !== undefined) return { en: `the target ${target}`, ja: `ターゲット ${target}` };
  if (image === param.default.image) return { en: `${image} (the default)`, ja: `${image}（既定）` };
  const [first, ...more] = [image].flat();
  if (typeof first !== 'string') return undefined;
  const name = more.length > 0 ? `${first} …` : first;
  return { en: name, ja: name };
}

/** Such as `bricks, 256 × 256, srgb8`. */
export function textureSummary(read: TextureRead, subject?: Subject): Localized {
  const { kind, size, format } = read;
  const sides = size.slice(0, kind === '3d' || kind === 'array' ? 3 : 2).join(' × ');
  const shape = `${sides}${kind === '2d' ? '' : ` ${kind}`}, ${format}`;
  const name = subject && pictureName(read, subject);
  return name ? { en: `${name.en}, ${shape}`, ja: `${name.ja}, ${shape}` } : { en: shape };
}

/* ---- Where ---- */

const WRAPS: Record<Wrap, (x: number) => number> = {
  repeat: (x) => x - Math.floor(x),
  clamp: (x) => Math.min(Math.max(x, 0), 1),
  mirror: (x) => Math.abs(x - 2 * Math.round(x / 2)),
};

/** The place in the picture, from 0 to 1. */
export const wrapped = ({ kind, wraps }: TextureRead, coordinates: readonly number[]) =>
  coordinates.map((x, axis) => (kind === 'cube' || (x >= 0 && x <= 1) ? x : WRAPS[wraps[axis]](x)));

export function placeRows(read: TextureRead): Row[] {
  const { kind, mode, given, coordinates, offset, wraps, layer } = read;
  const offsetRows = offset.some(Boolean) ? [{ label: text.offset, text: numbers(...offset) }] : [];
  if (mode === 'fetch') return [{ label: text.place, text: numbers(...given) }, ...offsetRows];
  const [before, after] = [coordinates, wrapped(read, coordinates)].map((place) => numbers(...place));
  if (kind === 'cube') {
    return [
      { label: text.face, text: `${numbers(...given)} → ${FACES[layer]}`, note: text.longest },
      { label: text.place, text: before, note: text.onFace },
    ];
  }
  return [
    before === after
      ? { label: text.place, text: before }
      : { label: text.place, text: `${before} → ${after}`, note: { en: [...new Set(wraps)].join(', ') } },
    ...(kind === 'array' ? [{ label: text.layer, text: `${numbers(given[2])} → ${layer}` }] : []),
    ...offsetRows,
  ];
}

/* ---- Which level ---- */

/** A texture with one level, or a filter with no mipmaps, has no level to choose. */
const choosesLevel = ({ mode, mipmaps, levelCount }: TextureRead) =>
  mode !== 'fetch' && mipmaps !== 'none' && levelCount > 1;

export function levelRows(read: TextureRead): Row[] {
  const { footprint, anisotropy, bias, lambda } = read;
  if (!choosesLevel(read)) return [];
  if (!footprint)
    return [{ label: { en: 'λ' }, text: numbers(lambda), note: lambda === 0 ? text.orVertex : text.asked }];
  const { dx, dy, rho } = footprint;
  const [across, up] = [dx, dy].map((step) => numbers(Math.hypot(...step)));
  const operand = operandsOf([lambda], (read) => [
    Math.log2(read(rho) / read(anisotropy?.ratio ?? 1)) + read(bias),
  ]);
  const over = anisotropy ? ` / ${operand(anisotropy.ratio)}` : '';
  const plus = bias === 0 ? '' : ` ${bias < 0 ? '−' : '+'} ${operand(Math.abs(bias))}`;
  const stepRow = (label: Localized, step: readonly number[], length: string) => ({
    label,
    text: numbers(...step),
    note: { en: `${length} texels`, ja: `${length} テクセル` },
  });
  return [
    stepRow(text.right, dx, across),
    stepRow(text.up, dy, up),
    { label: { en: 'ρ' }, text: `max(${across}, ${up}) = ${numbers(rho)}`, note: text.footprint },
    {
      label: { en: 'λ' },
      text: `log2(${operand(rho)}${over})${plus} = ${numbers(lambda)}`,
      note: anisotropy ? text.byWidth : bias === 0 ? undefined : text.biased,
    },
  ];
}

export function levelReason(read: TextureRead): Localized {
  const { mode, levels, lambda, levelCount, mipmaps } = read;
  const [first, second] = levels.map(({ level }) => level);
  if (levels.length === 0) {
    return {
      en: 'There is no such texel, so the result is 0.',
      ja: 'そのようなテクセルはないため、結果は 0 です。',
    };
  }
  if (mode === 'fetch')
    return {
      en: 'A fetch takes one texel, unfiltered.',
      ja: 'フィルターを通さず、1 つのテクセルを読みます。',
    };
  if (!choosesLevel(read))
    return {
      en: 'No mipmaps are in use, so level 0 is read.',
      ja: 'ミップマップを使わないため、レベル 0 を読みます。',
    };
  if (!(lambda > 0)) {
    return {
      en: 'λ is not above 0, so the picture is magnified, and level 0 is read.',
      ja: 'λ が 0 以下なので画像は拡大されており、レベル 0 を読みます。',
    };
  }
  if (lambda > levelCount - 1) {
    return {
      en: `λ is past the last level, so it is clamped to ${first}.`,
      ja: `λ が最後のレベルを超えているため、${first} に制限します。`,
    };
  }
  if (levels.length === 1 || mipmaps === 'nearest')
    return { en: `Level ${first} is the nearest to λ.`, ja: `λ に最も近いのはレベル ${first} です。` };
  const share = `λ − ${first} = ${numbers(levels[1].weight)}`;
  return {
    en: `Each level halves the size, so that at level λ a texel is as wide as a pixel. λ lies between ${first} and ${second}, so both are read, and level ${second} weighs ${share}.`,
    ja: `レベルごとに大きさが半分になり、レベル λ で 1 テクセルが 1 ピクセルの幅になります。λ は ${first} と ${second} の間にあるため、両方を読み、レベル ${second} の重みを ${share} として混ぜます。`,
  };
}

/* ---- The texels ---- */

export function levelName({ level, size: [width, height] }: LevelRead): Localized {
  return { en: `Level ${level}, ${width} × ${height}`, ja: `レベル ${level}（${width} × ${height}）` };
}

/** The higher texels' share along each axis. It is how far the place is towards them, but 0 past a clamped edge. */
export const fractions = ({ position, texels }: LevelRead) =>
  position.map((_, axis) => texels.reduce((sum, { weight }, i) => sum + ((i >> axis) & 1) * weight, 0));

const AXES = [
  { en: 'the columns', ja: '列' },
  { en: 'the rows', ja: '行' },
  { en: 'the slices', ja: 'スライス' },
];

function nearness(level: LevelRead): Required<Localized> {
  const at = numbers(...level.position);
  if (level.texels.length === 1)
    return {
      en: `In texels the place is ${at}, and it takes the one that it is in.`,
      ja: `テクセル単位での位置は ${at} で、そこにあるテクセルを使います。`,
    };
  if (level.texels.length === 3) {
    return {
      en: `In texels the place is ${at}, at a corner of the cube. Only three texels meet there, and they share the fourth’s weight.`,
      ja: `テクセル単位での位置は ${at} で、立方体の角にあたります。ここで接するテクセルは 3 つだけなので、4 つ目の重みを分け合います。`,
    };
  }
  const shares = fractions(level).map((part) => [numbers(1 - part), numbers(part)]);
  const en = shares.map((pair, axis) => `${AXES[axis].en} ${pair.join(' and ')}`).join(', ');
  const ja = shares.map((pair, axis) => `${AXES[axis].ja}は ${pair.join(' と ')}`).join('、');
  return {
    en: `In texels the place is ${at}. The nearer a centre, the more it weighs: ${en}. A texel’s weight is their product.`,
    ja: `テクセル単位での位置は ${at} です。中心が近いほど重みは大きく、${ja} です。その積が各テクセルの重みです。`,
  };
}

/** Why a texel's column or row is not the one that the place would have. */
function pastTheEdge({ kind, wraps }: TextureRead, { position, size, texels }: LevelRead) {
  const reach = texels.length > 1 ? 0.5 : 0;
  const axis = position.findIndex((x, i) => x - reach < 0 || x + reach >= size[i]);
  if (axis < 0 || texels.length === 3 || (kind === 'cube' && !reach)) return { en: '', ja: '' };
  if (kind === 'cube')
    return {
      en: ' Past the edge, texels come from the next face.',
      ja: '端を越えたテクセルは、隣の面から読みます。',
    };
  return {
    en: ` Past the edge, the wrap (${wraps[axis]}) says which texel is read.`,
    ja: `端を越えた所では、ラップ（${wraps[axis]}）に従ってテクセルを選びます。`,
  };
}

export function weightsReason(read: TextureRead, level: LevelRead): Localized | undefined {
  if (read.mode === 'fetch') return undefined;
  const [why, edge] = [nearness(level), pastTheEdge(read, level)];
  return { en: why.en + edge.en, ja: why.ja + edge.ja };
}

/** The channels that are worth showing: a depth is one number, and an alpha that is 1 throughout is left out. */
function channelsOf({ format, comparison, levels }: TextureRead): number {
  if (format === 'depth' || comparison) return 1;
  return levels.every(({ texels }) => texels.every(({ value }) => value[3] === 1)) ? 3 : 4;
}

/** A texel as it looks in the picture of its texture. */
export function colorOfTexel({ format }: TextureRead, { stored }: Texel): Swatch {
  if (format === 'depth') return { channels: [stored[0], stored[0], stored[0]], space: 'gamma' };
  return format === 'float' ? { channels: stored, space: 'gamma' } : fromBytes(stored);
}

function valueRow(read: TextureRead, label: Localized, value: Rgba | number[], before = ''): Row {
  const channels = channelsOf(read);
  const isColor = channels > 1 && read.format !== 'int' && read.format !== 'uint';
  return {
    label,
    text: before + numbers(...value.slice(0, channels)),
    color: isColor ? { channels: value, space: read.format === 'srgb8' ? 'linear' : 'gamma' } : undefined,
  };
}

const sumOf = ({ texels }: LevelRead) =>
  [0, 1, 2, 3].map((i) => texels.reduce((sum, { weight, value }) => sum + weight * value[i], 0));

/** One for each texel, and their sum if there is a second level to mix it with. */
export function texelRows(read: TextureRead, level: LevelRead): Row[] {
  const { kind, format, comparison: compared } = read;
  const channels = channelsOf(read);
  const row = (texel: Texel): Row => {
    const { place, stored, value, weight } = texel;
    const face = kind === 'cube' && place[2] !== read.layer ? `${FACES[place[2]]} ` : '';
    const times = level.texels.length > 1 ? `${numbers(weight)} × ` : '';
    const bytes = stored.slice(0, channels).join(', ');
    return {
      label: { en: face + place.slice(0, kind === '3d' ? 3 : 2).join(', ') },
      text: times + numbers(...value.slice(0, channels)),
      note: compared
        ? { en: comparison(compared.reference, compared.test, stored[0]) }
        : format === 'srgb8'
          ? { en: `from ${bytes}`, ja: `${bytes} から` }
          : undefined,
      color: compared ? undefined : colorOfTexel(read, texel),
    };
  };
  return [
    ...level.texels.map(row),
    ...(read.levels.length > 1 ? [valueRow(read, text.sum, sumOf(level))] : []),
  ];
}

export function resultRow(read: TextureRead): Row {
  const channels = channelsOf(read);
  const { levels, result, anisotropy: { reads } = { reads: 1 } } = read;
  if (reads > 1) {
    const note = {
      en: `the mean of ${reads} such reads along the longer step`,
      ja: `長い方の向きに沿って同様に読んだ ${reads} 回の平均`,
    };
    return { ...valueRow(read, text.result, result), note };
  }
  const sums = levels.map((level) => sumOf(level).slice(0, channels));
  const operand = operandsOf(result, (shown) =>
    result
      .slice(0, channels)
      .map((_, i) => levels.reduce((all, { weight }, k) => all + shown(weight) * shown(sums[k][i]), 0)),
  );
  const terms = levels.map(({ weight }, k) => `${operand(weight)} × ${operand(...sums[k])}`);
  return valueRow(read, text.result, result, terms.length > 1 ? `${terms.join(' + ')} = ` : '');
}

/** What is done to each texel before it is weighed. */
export function texelNote({ format, comparison }: TextureRead): Localized | undefined {
  if (comparison) {
    return {
      en: 'The reference is compared with each texel’s depth, which gives 1 if that holds and 0 if not. In a shadow map, 1 is lit.',
      ja: '参照値を各テクセルの深度と比較し、成り立てば 1、そうでなければ 0 とします。シャドウマップでは 1 が光の当たる所です。',
    };
  }
  if (format !== 'srgb8') return undefined;
  return {
    en: 'Each texel’s bytes are decoded from sRGB to light before they are weighed.',
    ja: '各テクセルのバイト値は、重みを掛ける前に sRGB から光の量に変換します。',
  };
}
