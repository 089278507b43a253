/** Answers and slips for the exercises that read a picture, in the forms that answers.js and slips.js describe. */

const fragment = (declarations, body) => ({
  fragment: `#version 300 es
precision highp float;
in vec2 uv;
out vec4 pixel;
${declarations}
void main() {
${body}
}
`,
});

const PLACED = `uniform sampler2D picture; uniform vec2 tiling, offset;
vec3 at(ivec2 p) { return texelFetch(picture, p & (textureSize(picture, 0) - 1), 0).rgb; }`;
const LEVELS = `uniform sampler2D picture; uniform vec2 tiling;
vec3 tinted(vec2 at, int n) {
  vec3 tints[4] = vec3[](vec3(1), vec3(1, 0.5, 0.4), vec3(0.5, 1, 0.5), vec3(0.4, 0.6, 1));
  return n < 0 ? vec3(0) : textureLod(picture, at, float(n)).rgb * tints[n & 3];
}`;
const BUMPY = `uniform sampler2D normalMap; uniform vec2 tiling; uniform float bumpiness;
uniform vec3 lightDirection, baseColor; in vec3 worldNormal; in vec4 worldTangent;`;

export const textureAnswers = {
  'texture-filtering': {
    write: (slip) =>
      fragment(
        PLACED,
        `vec2 st = tiling * uv;
         ${slip('picture-not-placed', '', `st += offset ${slip('offset-scaled', '* tiling')};`)}
         vec2 p = st * vec2(textureSize(picture, 0)) ${slip('half-texel', '', '- vec2(0.5)')};
         ivec2 i = ivec2(${slip('rounded-towards-zero', 'p', 'floor(p)')});
         vec2 f = (p - vec2(i)).${slip('axes-swapped', 'yx', 'xy')};
         ${slip('blend-reversed', 'f = 1.0 - f;')} ${slip('equal-shares', 'f = vec2(0.5);')}
         ${slip('one-row-only', 'f.y = 0.0;')}
         vec2 g = 1.0 - f;
         pixel = vec4(g.x * g.y * at(i) + f.x * g.y * at(i + ivec2(1, 0)) + g.x * f.y * at(i + ivec2(0, 1))
           + f.x * f.y * at(i + 1), 1);`,
      ),
    another: fragment(
      PLACED,
      `vec2 p = fract(offset + tiling * uv) * vec2(textureSize(picture, 0));
       pixel = vec4(0, 0, 0, 1);
       for (int k = 0; k < 9; k++) {
         ivec2 near = ivec2(p) + ivec2(k % 3, k / 3) - 1;
         vec2 tent = max(1.0 - abs(vec2(near) + 0.5 - p), 0.0);
         pixel.rgb += tent.x * tent.y * at(near);
       }`,
    ),
  },

  mipmaps: {
    write: (slip) =>
      fragment(
        LEVELS,
        `vec2 scale = ${slip('not-in-texels', 'vec2(1)', 'vec2(textureSize(picture, 0))')} ${slip('tiling-ignored', '', '* tiling')};
         vec2 a = scale * dFdx(uv), b = scale * ${slip('one-step-only', 'dFdx', 'dFdy')}(uv);
         float lod = ${slip('wrong-logarithm', '', '0.5 *')} log2(${slip('steps-combined', 'min', 'max')}(dot(a, a), dot(b, b)));
         ${slip('negative-level', '', 'if (lod < 0.0) lod = 0.0;')}
         int n = int(floor(lod));
         float t = ${slip('levels-not-blended', '0.0', 'lod - float(n)')};
         ${slip('blend-reversed', 't = 1.0 - t;')}
         vec2 at = uv * ${slip('read-in-texels', 'scale', 'tiling')};
         pixel = vec4((1.0 - t) * tinted(at, n) + t * tinted(at, n + 1), 1);`,
      ),
    another: fragment(
      LEVELS,
      `vec2 p = uv * tiling * vec2(textureSize(picture, 0));
       float lod = log(max(1.0, max(length(dFdy(p)), length(dFdx(p))))) / log(2.0);
       pixel = vec4(mix(tinted(tiling * uv, int(ceil(lod))), tinted(tiling * uv, int(lod)), ceil(lod) - lod), 1);`,
    ),
  },

  'normal-map': {
    write: (slip) =>
      fragment(
        BUMPY,
        `vec3 n = normalize(worldNormal), t = normalize(worldTangent.xyz);
         vec3 b = ${slip('handedness-ignored', '', 'worldTangent.w *')} cross(n, t);
         vec3 m = texture(normalMap, tiling * uv).xyz;
         ${slip('scaled-before-unpacking', 'm.xy *= bumpiness;')}
         ${slip('not-unpacked', '', 'm = m * 2.0 - vec3(1);')}
         ${slip('scaled-before-unpacking', '', `m${slip('bumpiness-lost', '', '.xy')} *= bumpiness;`)}
         ${slip('green-flipped', 'm.g = -m.g;')}
         mat3 frame = mat3(${slip('axes-swapped', 'b, t', 't, b')}, n);
         ${slip('left-in-tangent-space', '', `m = ${slip('matrix-transposed', 'transpose(frame)', 'frame')} * m;`)}
         ${slip('normal-counted-twice', 'm += n;')}
         ${slip('bumped-not-normalised', '', 'm /= length(m);')}
         pixel = vec4(mix(0.15, 1.0, max(0.0, dot(normalize(lightDirection), m))) * baseColor, 1);`,
      ),
    // It squares the axes up, as many tutorials do, and takes the light into tangent space.
    another: fragment(
      BUMPY,
      `vec3 n = normalize(worldNormal), t = normalize(worldTangent.xyz - n * dot(n, worldTangent.xyz));
       vec3 light = normalize(lightDirection * mat3(t, normalize(cross(n, t)) * sign(worldTangent.w), n));
       vec3 m = normalize((texture(normalMap, uv * tiling).rgb - 0.5) * vec3(bumpiness, bumpiness, 1));
       pixel = vec4(baseColor * (0.15 + 0.85 * clamp(dot(m, light), 0.0, 1.0)), 1);`,
    ),
  },
};

const FOOTPRINT = 'max(length(stepAcross), length(stepUp))';

export const textureSlips = {
  'texture-filtering': [
    ['!half-texel', 'coordinate * size - 0.5', 'size * coordinate'],
    ['half-texel', 'coordinate * size - 0.5', '(coordinate - 0.5) * size'],
    [
      '!axes-swapped',
      'bottomLeft, bottomRight',
      'bottomLeft, topLeft',
      'topLeft, topRight',
      'bottomRight, topRight',
    ],
    ['!half-texel offset-scaled', ' - 0.5', '', 'uv * tiling + offset', 'tiling * (offset + uv)'],
    ['', '+ offset', '- offset'],
    ['', 'coordinate * size', 'coordinate * size.x'],
    ['', 'fract(position)', 'fract(coordinate)'],
    ['', 'floor(position)', 'round(position)'],
    ['', 'vec2(1.0, 1.0)', 'vec2(1.0, 0.0)'],
    ['', 'top, fraction.y', 'top, fraction.x'],
  ],
  mipmaps: [
    ['!one-step-only', 'dFdy', 'dFdx'],
    ['!levels-not-blended', 'wholeLevel + 1.0', 'wholeLevel'],
    ['!wrong-logarithm', FOOTPRINT, 'max(dot(stepAcross, stepAcross), dot(stepUp, stepUp))'],
    ['steps-combined', FOOTPRINT, 'length(max(stepAcross, stepUp))'],
    ['not-in-texels', 'coordinate * size', 'coordinate / size'],
    ['', 'coordinate * size', 'coordinate * size.x'],
    ['', 'fract(level)', 'level'],
    ['', 'unclampedLevel, 0.0', 'unclampedLevel, 1.0'],
    ['', FOOTPRINT, '1.0'],
    ['', 'max(unclampedLevel', 'min(unclampedLevel'],
  ],
  'normal-map': [
    ['!green-flipped', '+ mapped.y', '- mapped.y'],
    ['!bumpiness-lost', 'unpacked.z', 'bumpiness * unpacked.z'],
    ['!handedness-ignored', 'cross(N, T) * worldTangent.w', 'cross(T, N)'],
    ['not-unpacked', '2.0 * stored - 1.0', '2.0 * stored'],
    ['', 'mapped.x * T', '-mapped.x * T'],
    ['', 'mapped.y * B', 'mapped.y * T'],
    ['', ' + mapped.z * N', ''],
    ['', 'cross(N, T)', 'N * T'],
  ],
};
