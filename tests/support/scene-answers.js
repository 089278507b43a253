/** Answers and slips for the exercises on shadows, transparency, reflections and outlines: see answers.js and slips.js. */

const fragment = (declarations, body) => ({
  fragment: `#version 300 es
precision highp float;
${declarations}
out vec4 pixel;
void main() {
${body}
}
`,
});

const shell = (body) => ({
  ...fragment('uniform vec3 inkColor;', 'pixel = vec4(inkColor, 1);'),
  vertex: `#version 300 es
in vec3 position, normal;
uniform mat4 modelMatrix, viewMatrix, projectionMatrix;
uniform mat3 normalMatrix;
uniform vec3 cameraPosition;
uniform float width;
void main() {
${body}
}
`,
});

const SHADOWED = `uniform vec3 lightDirection, lightColor, baseColor, ambientColor;
uniform float bias;
uniform highp sampler2D shadowMap;
uniform mat4 shadowMatrix;
in vec3 worldPosition, worldNormal;`;

const GLASS = `uniform sampler2D wallMap;
uniform vec3 colorA, colorB;
uniform float opacityA, opacityB, push, tilt;
in vec2 uv;
vec4 disc(vec3 rgb, float opacity, float x) { return vec4(rgb, length(uv - vec2(x, 0.5)) < 0.35 ? opacity : 0.0); }`;

const DISCS = `vec4 a = disc(colorA, opacityA, 0.38), b = disc(colorB, opacityB, 0.62);
vec3 back = texture(wallMap, uv).rgb;
float gap = push + tilt * (uv.y - 0.5);`;

const GLAZED = `#include "shadescope/environment.glsl"
uniform vec3 baseColor, cameraPosition;
uniform float roughness, f0;
in vec3 worldPosition, worldNormal;`;

export const sceneAnswers = {
  'shadow-map': {
    write: (slip) =>
      fragment(
        SHADOWED,
        `vec3 l = lightDirection ${slip('light-not-normalised', '', '/ length(lightDirection)')};
         float k = dot(l, normalize(worldNormal));
         ${slip('no-clamp', '', 'if (k < 0.0) k = 0.0;')}
         vec4 seen = shadowMatrix * vec4(worldPosition, 1);
         ${slip('remapped-twice', 'seen = 0.5 * (seen + 1.0);')}
         float mine = ${slip('camera-depth', 'gl_FragCoord.z', 'seen.z')};
         ${slip('no-bias', '', `mine ${slip('bias-reversed', '+=', '-=')} bias;`)}
         bool hidden = mine ${slip('shadow-inverted', '<=', '>')} texture(shadowMap, seen.${slip('map-misread', 'sp', 'st')}).x;
         vec3 rgb = ${slip('ambient-shadowed', 'hidden ? vec3(0) :')} baseColor * ambientColor;
         ${slip('shadow-leaks', 'k *= 1.0 - float(hidden) / 2.0;', 'if (!hidden)')} rgb += k * baseColor * lightColor;
         pixel = vec4(rgb, 1);`,
      ),
    another: fragment(
      SHADOWED,
      `vec4 clip = shadowMatrix * vec4(worldPosition, 1.0);
       vec3 at = clip.xyz / clip.w;
       ivec2 size = textureSize(shadowMap, 0);
       bool inside = all(greaterThanEqual(at.xy, vec2(0))) && all(lessThan(at.xy, vec2(1)));
       float gap = inside ? at.z - texelFetch(shadowMap, ivec2(at.xy * vec2(size)), 0).r : 0.0;
       float k = clamp(dot(normalize(worldNormal), normalize(lightDirection)), 0.0, step(gap, bias));
       pixel = vec4(baseColor * (k * lightColor + ambientColor), 1);`,
    ),
  },

  transparency: {
    write: (slip) =>
      fragment(
        `${GLASS}
         vec3 over(vec4 top, vec3 under) {
           float share = ${slip('alpha-inverted', '1.0 -')} top.a;
           return top.rgb ${slip('glass-not-weighted', '', '* share')} ${slip('weighted-twice', '* top.a')} + under ${slip('behind-not-dimmed', '', '* (1.0 - share)')};
         }`,
        `${DISCS}
         ${slip('glass-everywhere', 'a = vec4(colorA, opacityA); b = vec4(colorB, opacityB);')}
         ${slip('blended-by-depth', 'a.a = 0.5; b.a = 0.5 + gap;')}
         ${slip('not-sorted', '', `if (gap ${slip('near-first', '<', '>')} 0.0) { vec4 kept = a; a = b; b = kept; }`)}
         ${slip('half-sorted', 'if (gap > 0.0) { float kept = a.a; a.a = b.a; b.a = kept; }')}
         vec3 rgb = over(a, back);
         if (${slip('far-glass-lost', 'b.a > 0.0', 'true')}) rgb = over(b, ${slip('far-glass-lost', 'back', 'rgb')});
         ${slip('glasses-mixed-first', 'rgb = over(vec4(over(b, a.rgb), max(a.a, b.a)), back);')}
         pixel = vec4(rgb, 1);`,
      ),
    // From the front, keeping count of the light that still gets through.
    another: fragment(
      GLASS,
      `${DISCS}
       vec4 layers[3] = vec4[](gap > 0.0 ? a : b, gap > 0.0 ? b : a, vec4(back, 1));
       float through = 1.0;
       pixel = vec4(0, 0, 0, 1);
       for (int i = 0; i < 3; i++) {
         pixel.rgb += through * layers[i].a * layers[i].rgb;
         through *= 1.0 - layers[i].a;
       }`,
    ),
  },

  reflections: {
    write: (slip) =>
      fragment(
        GLAZED,
        `vec3 n = worldNormal / length(worldNormal);
         vec3 v = ${slip('fixed-view', 'cameraPosition', '-worldPosition + cameraPosition')};
         ${slip('view-not-normalised', '', 'v /= length(v);')}
         ${slip('reversed-view', 'v = -v;')}
         vec3 r = ${slip('reflection-reversed', '-')}(2.0 * dot(n, v) * n - v);
         ${slip('reflect-swapped', 'r = n - 2.0 * dot(n, v) * v;')}
         vec3 sky = environmentSpecular(${slip('read-along-normal', 'n', 'r')}, ${slip('blur-reversed', '1.0 -')} ${slip('roughness-ignored', '0.0', 'roughness')});
         float x = ${slip('fresnel-reversed', '', '1.0 -')} min(max(dot(v, n), 0.0), 1.0);
         float f = ${slip('no-fresnel', 'f0', `mix(f0, 1.0, x * x * x * x ${slip('wrong-power', '', '* x')})`)};
         ${slip('fresnel-overshoots', 'f = f0 + pow(x, 5.0);')} ${slip('shares-swapped', 'f = 1.0 - f;')}
         pixel = vec4(f * sky + ${slip('matt-not-dimmed', '', '(1.0 - f) *')} ${slip('matt-not-lit', '', 'environmentDiffuse(n) *')} baseColor, 1);`,
      ),
    another: fragment(
      GLAZED,
      `vec3 n = normalize(worldNormal), ray = worldPosition - cameraPosition;
       float entering = (1.0 - f0) * (1.0 - pow(1.0 - max(-dot(n, normalize(ray)), 0.0), 5.0));
       pixel = vec4(mix(environmentSpecular(reflect(ray, n), roughness), baseColor * environmentDiffuse(n), entering), 1);`,
    ),
  },

  outline: {
    write: (slip) =>
      shell(
        `vec4 p = modelMatrix * vec4(position, 1);
         vec3 n = ${slip('normal-not-moved', '', `${slip('wrong-normal-matrix', 'mat3(modelMatrix)', slip('pushed-before-scaling', 'mat3(modelMatrix)', 'transpose(inverse(mat3(modelMatrix)))'))} *`)} normal;
         ${slip('push-not-normalised', '', slip('pushed-before-scaling', '', 'n /= length(n);'))}
         float reach = width ${slip('distance-ignored', '', `* length(${slip('wrong-distance', 'position', 'p.xyz')} - cameraPosition)`)};
         p.xyz ${slip('pushed-inwards', '-=', '+=')} ${slip('push-of-length-one', 'normalize')}(n * reach);
         ${slip('moved-twice', 'p = modelMatrix * p;')}
         gl_Position = projectionMatrix * (viewMatrix * p);`,
      ),
    // In view space, where the camera is at the origin.
    another: shell(
      `vec3 p = (viewMatrix * modelMatrix * vec4(position, 1)).xyz;
       gl_Position = projectionMatrix * vec4(p + normalize(mat3(viewMatrix) * normalMatrix * normal) * length(p) * width, 1);`,
    ),
  },
};

const TEST = 'place.z > nearest + bias';
const [FAR, NEAR] = ['mix(wall, farColor, farAlpha)', 'mix(farOverWall, nearColor, nearAlpha)'];
const SCHLICK = 'f0 + (1.0 - f0) * pow(1.0 - NdotV, 5.0)';

export const sceneSlips = {
  'shadow-map': [
    ['!no-bias', TEST, 'nearest < place.z'],
    ['!bias-reversed', TEST, 'place.z + bias > nearest'],
    ['!shadow-inverted', TEST, 'place.z - bias < nearest'],
    ['!ambient-shadowed', 'baseColor * light;', 'baseColor * light * visibility;'],
    ['', TEST, 'place.z > nearest + 0.005'],
    ['', TEST, 'place.y > nearest + bias'],
    ['', 'vec4(worldPosition, 1.0)', 'vec4(worldPosition, 0.0)'],
    ['', 'shadowMatrix * vec4(worldPosition, 1.0)', 'vec4(worldPosition, 1.0) * shadowMatrix'],
    ['!map-misread', 'place.xy)', 'place.xz)'],
    ['!shadow-leaks', '? 0.0 : 1.0', '? 0.5 : 1.0'],
  ],
  transparency: [
    ['!near-first', 'depthA < depthB', 'depthB <= depthA'],
    ['!not-sorted', 'depthA < depthB', 'depthA < 1.0'],
    ['!far-glass-lost', 'mix(farOverWall, ', 'mix(wall, '],
    ['not-sorted', 'depthA < depthB', 'alphaA < alphaB'],
    ['alpha-inverted', NEAR, 'mix(nearColor, farOverWall, nearAlpha)'],
    ['behind-not-dimmed', FAR, 'wall + farAlpha * farColor'],
    ['', 'aIsNearer ? alphaB : alphaA', 'alphaB'],
    ['', NEAR, '0.5 * (farOverWall + mix(wall, nearColor, nearAlpha))'],
    ['wrong-alpha', 'vec4(color, 1.0)', 'vec4(color, 0.5)'],
  ],
  reflections: [
    ['!reflection-reversed', 'reflect(-V, N)', 'V - 2.0 * dot(N, V) * N'],
    ['!matt-not-dimmed', 'mix(matt, mirrored, F)', 'mirrored * F + matt'],
    ['!no-fresnel', 'mix(matt, mirrored, F)', 'mix(matt, mirrored, f0)'],
    ['!reflect-swapped', 'reflect(-V, N)', 'reflect(N, -V)'],
    ['', '(R, roughness)', '(R, roughness * roughness)'],
    ['!fresnel-overshoots', SCHLICK, 'f0 + pow(1.0 - NdotV, 5.0)'],
    ['!wrong-power', SCHLICK, 'f0 + (1.0 - f0) * pow(1.0 - NdotV, 2.0)'],
    ['', 'mix(matt, mirrored, F)', 'mix(matt, baseColor * mirrored, F)'],
  ],
  outline: [
    ['!pushed-inwards', 'width * cameraDistance', '-width * cameraDistance'],
    ['!distance-ignored', 'width * cameraDistance * N', 'N * width'],
    [
      'wrong-distance',
      'distance(cameraPosition, worldPosition)',
      'distance(cameraPosition, modelMatrix[3].xyz)',
    ],
    ['', 'width * cameraDistance', 'width / cameraDistance'],
    ['', 'width * cameraDistance', '0.015 * cameraDistance'],
    ['', 'worldPosition + offset', 'worldPosition * (1.0 + width * cameraDistance)'],
    ['', 'worldPosition + offset', 'position + offset'],
  ],
};
