/** What happens to a pixel's colour outside the shader, for the page's inspector and the command line's. */
import type { Subject } from './pixel-report.ts';
import type { Fragment, FragmentTrace, FullScene, Inspection, Localized, Numbers, Value } from './types.ts';

export interface DecodedColor {
  name: string;
  /** As the scene gives it, in sRGB. */
  given: Value;
  /** As the shader gets it. */
  decoded: Value;
}

/** The uniforms that are decoded from sRGB before the shader runs: in gamma space, none. */
export function decodedColors({ scene, info }: Subject, { uniforms }: Fragment): DecodedColor[] {
  if (scene.colorSpace !== 'linear') return [];
  return info.params
    .filter(({ kind, name }) => kind === 'color' && Object.hasOwn(uniforms, name) && name in scene.params)
    .map(({ name }) => {
      const decoded = uniforms[name];
      return { name, given: { type: decoded.type, values: [scene.params[name] as Numbers].flat() }, decoded };
    });
}

/** What the fragment's language calls its `writtenDepth`. */
export const depthName = ({ vertices }: FragmentTrace): string =>
  'SV_POSITION' in vertices[0].outputs ? 'SV_Depth' : 'gl_FragDepth';

const AVERAGING = {
  linear: {
    en: 'The samples are averaged as light, and then encoded as sRGB, so where they differ the pixel is brighter than the average of their bytes.',
    ja: 'サンプルは光の量として平均してから sRGB に変換します。そのため、サンプルの色が異なる場合は、バイト値の平均よりも明るくなります。',
  },
  gamma: {
    en: 'In gamma space the samples are averaged as they stand, not as light.',
    ja: 'ガンマ空間では、サンプルを光の量に直さず、そのまま平均します。',
  },
};

const BY_ALPHA = {
  en: ' Each counts in proportion to its alpha.',
  ja: '各サンプルにはアルファに応じた重みが付きます。',
};

/** How a pixel's samples become its colour. */
export function averaging({ colorSpace }: FullScene, { samples }: Inspection): Localized {
  const { en, ja } = AVERAGING[colorSpace];
  const weighted = samples.some(({ color }) => color[3] !== samples[0].color[3]);
  return weighted ? { en: en + BY_ALPHA.en, ja: ja + BY_ALPHA.ja } : { en, ja };
}

/** Why these inputs may not follow from the corners' weights. */
export function centroidNote(inputs: string[]): Localized {
  const names = inputs.join(', ');
  return {
    en: `Centroid inputs (${names}) are taken at the mean of the samples that the triangle covers. At its edge they do not follow from the weights, which are those of the pixel's centre.`,
    ja: `centroid の入力（${names}）は、三角形が覆うサンプルの平均の位置で補間されます。重みはピクセル中心での値なので、エッジ上では一致しません。`,
  };
}

/** What a back face's second run of the vertex shader is for. */
export function reversedRunNote(outputs: string[]): Localized {
  const names = outputs.join(', ');
  return {
    en: `For a back face the shader runs again, with the normal reversed. What comes from the normal in ${names} is taken from this second run, and all else from the first.`,
    ja: `裏面では、法線を反転してシェーダーをもう一度実行します。${names} のうち法線から求める値にはこの 2 回目の結果を、それ以外には 1 回目の結果を使います。`,
  };
}
