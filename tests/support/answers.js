/**
 * Answers to the exercises as learners might write them, sharing no text with the stored solutions.
 *
 * `write(slip)` gives a right answer, or one with mistakes: `slip(name, wrong, right)` picks each piece of
 * text. `another` is a second right answer. None has a uniform comment, unless the comment is misleading.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { parseExercise } from '../../web/lib/course/exercise.ts';
import { projectPath } from './shared.js';
import { sceneAnswers } from './scene-answers.js';
import { textureAnswers } from './texture-answers.js';

export const exerciseNames = readdirSync(projectPath('web/course/exercises')).filter(
  (name) => !name.includes('.'),
);

export function readExercise(name) {
  const read = (file) => readFileSync(projectPath(`web/course/exercises/${name}/${file}`), 'utf8');
  return parseExercise(read('exercise.json'), read, read('../mistakes.json'));
}

/** The answer to an exercise with the named mistakes in it. */
export const answer = (exercise, ...mistakes) =>
  answers[exercise].write((name, wrong, right = '') => (mistakes.includes(name) ? wrong : right));

const fragment = (declarations, body) => ({
  fragment: `#version 300 es
precision highp float;
uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
in vec3 worldNormal;
out vec4 pixel;
${declarations}
void main() {
${body}
}
`,
});

const MATT = 'uniform vec3 lightDirection, lightColor, baseColor, ambientColor;';
const SKY = 'uniform vec3 lightDirection, lightColor, skyColor, groundColor; uniform float intensity;';
const GLOSSY = `${MATT} uniform float shininess; in vec3 worldPosition;`;
const CEL =
  'uniform vec3 lightDirection, litColor, middleColor, shadowColor, inkColor; in vec3 worldPosition;';
const TRIANGLE = 'uniform vec2 a, b, c; in vec2 uv;';
const SRGB = `
float toLight(float x) { if (x < 0.04045) return x / 12.92; return exp(2.4 * log((x + 0.055) / 1.055)); }
float toScreen(float x) { if (x < 0.0031308) return 12.92 * x; return 1.055 * exp(log(x) / 2.4) - 0.055; }
vec3 toLight(vec3 c) { return vec3(toLight(c.r), toLight(c.g), toLight(c.b)); }
vec3 toScreen(vec3 c) { return vec3(toScreen(c.r), toScreen(c.g), toScreen(c.b)); }`;

/** Declares the normal `n`, the light `l` and their clamped cosine `k`. */
const cosine = (slip) => `
  vec3 n = worldNormal ${slip('no-renormalising', '', '/ length(worldNormal)')};
  ${slip('mixed-spaces', 'n = (viewMatrix * vec4(n, 0.0)).xyz;')}
  vec3 l = lightDirection ${slip('light-not-normalised', '', '* inversesqrt(dot(lightDirection, lightDirection))')};
  ${slip('reversed-light', 'l *= -1.0;')}
  float k = n.x * l.x + n.y * l.y + n.z * l.z;
  ${slip('no-clamp', '', 'if (k < 0.0) k = 0.0;')}`;

/** Declares `v`, towards the eye. */
const view = (slip) => `
  vec3 v = ${slip('fixed-view', 'cameraPosition', '-worldPosition + cameraPosition')};
  ${slip('view-not-normalised', '', 'v /= length(v);')}
  ${slip('reversed-view', 'v = -v;')}`;

/** Writes `rgb` out. */
const output = (slip) => `
  ${slip('gamma-doubled', 'rgb = pow(rgb, vec3(0.4545));')}
  pixel.rgb = rgb;
  pixel.a = 1.0;`;

const vertex = (normal, more = '', last = '') => `#version 300 es
in vec3 position, normal;
uniform mat4 modelMatrix, viewMatrix, projectionMatrix;
out vec3 worldNormal;
${more}
void main() {
  mat3 m = mat3(modelMatrix);
  worldNormal = ${normal};
  gl_Position = projectionMatrix * (viewMatrix * (modelMatrix * vec4(position, 1)));
  ${last}
}
`;

const INVERSE_TRANSPOSE = 'transpose(inverse(m)) * normal';
const COFACTORS = 'mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal';
const BY_ANGLE =
  'cos(min(acos(clamp(dot(normalize(worldNormal), normalize(lightDirection)), -1.0, 1.0)), 1.5707963))';

export const answers = {
  ...textureAnswers,
  ...sceneAnswers,

  barycentrics: {
    write: (slip) =>
      fragment(
        `${TRIANGLE} float edge(vec2 p, vec2 q) { return determinant(mat2(p - uv, q - uv)) / 2.0; }`,
        `vec3 w = vec3(edge(b, c), ${slip('wrong-sign', 'edge(a, c)', 'edge(c, a)')}, edge(a, b));
         float sum = edge(b, c) + edge(c, a) + edge(a, b);
         w /= ${slip('not-divided', 'vec3(sum, 1, 1)', 'sum')};
         ${slip('no-coverage-test', '', 'if (any(lessThan(w, vec3(0)))) w *= 0.0;')}
         pixel = vec4(w.${slip('weights-swapped', 'xzy', 'xyz')}, 1);`,
      ),
    another: fragment(
      TRIANGLE,
      `vec3 w = inverse(mat3(a, 1, b, 1, c, 1)) * vec3(uv, 1);
       pixel = vec4(w * step(0.0, min(w.x, min(w.y, w.z))), 1);`,
    ),
  },

  'cosine-law': {
    write: (slip) =>
      fragment(
        MATT,
        `${cosine(slip)} ${slip('factor-of-pi', 'k *= 0.3183;')}
         vec3 rgb = baseColor * lightColor * k + ambientColor * baseColor; ${output(slip)}`,
      ),
    another: fragment(MATT, `pixel = vec4(baseColor * (ambientColor + ${BY_ANGLE} * lightColor), 1);`),
  },

  hemisphere: {
    write: (slip) =>
      fragment(
        SKY,
        `${cosine(slip)}
         float up = ${slip('blend-not-remapped', 'n.y', '(1.0 + dot(n, vec3(0, 1, 0))) / 2.0')};
         ${slip('wrong-axis', 'up = (n.z + 1.0) / 2.0;')}
         ${slip('sky-follows-light', 'up = (dot(n, normalize(lightDirection)) + 1.0) / 2.0;')}
         ${slip('sky-not-blended', 'up = up < 0.5 ? 0.0 : 1.0;')}
         ${slip('sky-and-ground-swapped', 'up = 1.0 - up;')}
         vec3 rgb = (skyColor * up + groundColor * (1.0 - up)) ${slip('no-intensity', '', '* intensity')};
         ${slip('grey-left-in', 'rgb += 0.25;')}
         rgb += k * lightColor ${slip('direct-light-scaled', '* intensity')}; ${slip('factor-of-pi', 'rgb /= radians(180.0);')} ${output(slip)}`,
      ),
    another: fragment(
      SKY,
      `vec3 sky = (skyColor + groundColor + normalize(worldNormal).y * (skyColor - groundColor)) * 0.5;
       pixel = vec4(${BY_ANGLE} * lightColor + intensity * sky, 1);`,
    ),
  },

  'normal-matrix': {
    write: (slip) => ({
      ...fragment(
        'uniform vec3 lightDirection, lightColor;',
        `${cosine(slip)} vec3 rgb = lightColor * k; ${output(slip)}`,
      ),
      vertex: vertex(
        slip(
          'wrong-normal-matrix',
          '(modelMatrix * vec4(normal, 0)).xyz',
          slip('normal-as-point', 'm * normal + modelMatrix[3].xyz', INVERSE_TRANSPOSE),
        ),
      ),
    }),
    another: {
      ...fragment('uniform vec3 lightDirection, lightColor;', `pixel = vec4(lightColor * ${BY_ANGLE}, 1);`),
      vertex: vertex(COFACTORS),
    },
  },

  'per-pixel': {
    write: (slip) => ({
      ...fragment(
        `${MATT} in float lit;`,
        `${cosine(slip)} vec3 rgb = (${slip('lit-per-vertex', 'lit', 'k')} * lightColor + ambientColor) * baseColor; ${output(slip)}`,
      ),
      vertex: vertex(
        `normalize(${slip('wrong-normal-matrix', 'm * normal', COFACTORS)})`,
        'uniform vec3 lightDirection; out float lit;',
        `lit = ${BY_ANGLE};`,
      ),
    }),
    another: fragment(MATT, `pixel = vec4(baseColor * (ambientColor + ${BY_ANGLE} * lightColor), 1);`),
  },

  gamma: {
    write: (slip) =>
      fragment(
        `${MATT} ${SRGB}
         #define IN(c) ${slip('gamma-reversed', 'toScreen(c)', slip('gamma-approximate', 'exp2(2.2 * log2(c))', slip('gamma-squared', '(c * c)', 'toLight(c)')))}
         #define OUT(c) ${slip('gamma-reversed', 'toLight(c)', slip('gamma-approximate', 'exp2(log2(c) / 2.2)', slip('gamma-squared', 'sqrt(c)', 'toScreen(c)')))}`,
        `${cosine(slip)}
         vec3 rgb = ${slip('decoded-too-late', 'IN(k * lightColor + ambientColor)', 'k * IN(lightColor) + IN(ambientColor)')};
         rgb *= IN(baseColor);
         ${slip('gamma-missing', '', 'rgb = OUT(rgb);')}
         ${slip('encoded-too-early', 'rgb = OUT(IN(baseColor) * IN(ambientColor)); rgb += OUT(k * IN(baseColor) * IN(lightColor));')}
         ${output(slip)}`,
      ),
    another: fragment(
      `// @colorSpace linear\n${MATT} ${SRGB}`,
      `vec3 albedo = toLight(baseColor);
       pixel = vec4(toScreen(albedo * toLight(ambientColor) + albedo * toLight(lightColor) * ${BY_ANGLE}), 1);`,
    ),
  },

  'blinn-phong': {
    write: (slip) =>
      fragment(
        GLOSSY,
        `${cosine(slip)} ${view(slip)}
         vec3 h = (v + l) / ${slip('half-vector-not-normalised', '2.0', 'length(v + l)')};
         float close = ${slip('phong-not-blinn', 'dot(2.0 * dot(n, l) * n - l, v)', 'dot(h, n)')};
         float shine = close > 0.0 ? exp(shininess * log(close)) : 0.0;
         vec3 rgb = baseColor * (ambientColor + k * lightColor) + shine * k * lightColor / 2.0; ${output(slip)}`,
      ),
    // All in view space, which is as good as world space if nothing is left out.
    another: fragment(
      GLOSSY,
      `vec3 n = normalize(mat3(viewMatrix) * worldNormal), l = normalize(mat3(viewMatrix) * lightDirection);
       vec3 h = normalize(l - normalize((viewMatrix * vec4(worldPosition, 1)).xyz));
       vec3 surface = baseColor + 0.5 * pow(clamp(dot(n, h), 0.0, 1.0), shininess);
       pixel = vec4(baseColor * ambientColor + surface * clamp(dot(n, l), 0.0, 1.0) * lightColor, 1);`,
    ),
  },

  microfacets: {
    write: (slip) =>
      fragment(
        `${MATT} uniform float roughness; in vec3 worldPosition;`,
        `${cosine(slip)} ${view(slip)}
         float a = pow(roughness, 2.0), nv = max(dot(n, v), 0.0), nh = max(dot(n, normalize(l + v)), 0.0);
         float width = ${slip('roughness-not-squared', 'roughness', 'a')};
         float c2 = ${slip('cosine-not-squared', 'nh', 'pow(nh, 2.0)')};
         float bracket = 1.0 ${slip('difference-reversed', '+', '-')} (c2 - c2 * width * width);
         float d = width * width / ${slip('bracket-not-squared', 'bracket', 'pow(bracket, 2.0)')} ${slip('factor-of-pi', '* 3.1416')};
         vec3 rgb = baseColor * (ambientColor + lightColor * k * d / mix(4.0 * k * nv, 2.0 * (k + nv) + 0.0002, a));
         ${output(slip)}`,
      ),
    another: fragment(
      `uniform vec3 lightDirection; // @color default(1, 0, 0)
       uniform vec3 lightColor; // @direction
       uniform vec3 baseColor; // @number default(0, 1, 0)
       uniform vec3 ambientColor; // @color
       uniform float roughness; // @number default(0.1)
       uniform float mine; // @number default(0.5)
       in vec3 worldPosition;`,
      `vec3 n = normalize(worldNormal), l = normalize(lightDirection), v = normalize(cameraPosition - worldPosition);
       float a = roughness * roughness, nl = max(dot(n, l), 0.0), nv = max(dot(n, v), 0.0);
       float angle = acos(min(dot(n, normalize(l + v)), 1.0));
       float d = pow(a / (a * a + pow(abs(tan(angle)), 2.0)), 2.0) / pow(abs(cos(angle)), 4.0);
       pixel = vec4(baseColor * (ambientColor + lightColor * nl * d * mine / mix(2.0 * nl * nv, nl + nv + 1e-4, a)), 1);`,
    ),
  },

  toon: {
    write: (slip) =>
      fragment(
        CEL,
        `${cosine(slip)} ${view(slip)}
         vec3 rgb = ${slip('tones-out-of-order', 'k > 0.1 ? middleColor :')} k > 0.6 ? litColor : k > 0.1 ? middleColor : shadowColor;
         ${slip('tones-added', 'rgb = shadowColor + step(0.1, k) * middleColor + step(0.6, k) * litColor;')}
         ${slip('no-outline', '', `${slip('ink-only-in-shade', 'if (rgb == shadowColor)')} rgb = dot(v, n) ${slip('ink-inverted', '<', '>=')} 0.35 ? rgb : inkColor;`)} ${output(slip)}`,
      ),
    another: fragment(
      CEL,
      `vec3 tones[3] = vec3[](shadowColor, middleColor, litColor);
       float k = ${BY_ANGLE};
       float ink = step(dot(normalize(worldNormal), normalize(cameraPosition - worldPosition)), 0.35);
       pixel = vec4(mix(tones[int(step(0.1, k) + step(0.6, k))], inkColor, ink), 1);`,
    ),
  },
};

const anyShader = (body) => fragment('', body);

export const constant = anyShader('pixel = vec4(0.5, 0.3, 0.2, 1);');
export const broken = anyShader('pixel = lerp(0.0, 1.0, 0.5);');
export const endless = anyShader('float x = worldNormal.x; while (x < 2.0) x = fract(x); pixel = vec4(x);');

/** Within every limit of the compiler, but several times too slow for the time limit. */
export const crawling = anyShader(
  'float x = worldNormal.x; for (int i = 0; i < 90000; i++) x = sin(sin(sqrt(x + 1.0))); pixel = vec4(x);',
);
