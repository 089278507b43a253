// What a context's two languages accept and refuse. The verdicts are those of GLSL ES 1.00 with its Appendix A,
// of GLSL ES 3.00, and of WebGL's changes to both.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertError, contextFor, pixelAt } from '../support/webgl.js';
import { compiled, linked } from '../support/webgl-programs.js';

const ES300 = '#version 300 es\nprecision highp float;\n';
const inMain = (body, globals = '') => `precision mediump float;\n${globals}\nvoid main() { ${body} }`;

const REFUSED_IN_100 = [
  [inMain('while (gl_FragCoord.x < 0.0) {}'), /no loop but 'for'/],
  [inMain('int i; for (i = 0; i < 2; i++) {}'), /must declare one int or float/],
  [inMain('for (int i = 0; i < n; i++) {}', 'uniform int n;'), /compare 'i' with a constant/],
  [inMain('for (int i = 1; i < 9; i *= 2) {}'), /add a constant to 'i'/],
  [inMain('for (int i = 0; i < 9; i++) i++;'), /cannot change its counter/],
  [inMain('for (int i = 0; i < 9; i++) f(i);', 'void f(out int k) {}'), /cannot change its counter/],
  [inMain('gl_FragColor = a[n];', 'uniform vec4 a[2]; uniform int n;'), /only constants and the counters/],
  [inMain('float a[2], b[2]; a = b;'), /whole array/],
  [inMain('float a[2]; int n = a.length();'), /no \.length/],
  [inMain('float[2] a;'), /after a type/],
  [inMain('int n = 5 % 2;'), /no '%'/],
  [inMain('float x = 1.0f;'), /no '1.0f'/],
  [inMain('int n = max(1, 2);'), /'max' does not take int/],
  [inMain('float x = dFdx(1.0);'), /needs an extension/],
  [inMain('texture2D(sky, vec3(0));', 'uniform samplerCube sky;'), /does not take samplerCube/],
  [inMain('gl_FragDepth = 0.0;'), /no 'gl_FragDepth'/],
  [inMain('gl_FragData[1] = vec4(0);'), /index 1 is outside/],
  [inMain('gl_FragData[0] = gl_FragColor;'), /not to both/],
  [inMain('', 'varying float v; float x = v;'), /global's first value/],
  [inMain('', 'invariant v; varying float v;'), /declared above/],
  [inMain('float a__b;'), /two underscores/],
  [inMain('', 'struct S { float, a; };'), /expected a name/],
  [`${ES300}uniform B { vec4 v; } b[1]; void main() { b; }`, /a uniform block be a statement/],
  [inMain('float webgl_x;'), /'webgl_' are reserved/],
  [inMain('float a, gl_b;'), /'gl_' are reserved/],
  [inMain('', 'in float v;'), /only for parameters/],
  [inMain('', 'uniform float u = 1.0;'), /cannot have an initializer\n/],
  ['void main() { float x; }', /no default precision/],
  [`#extension GL_OES_standard_derivatives : require\n${inMain('')}`, /is not available/],
  [`#version 120\n${inMain('')}`, /and no other/],
  [`#define A\n#version 100\n${inMain('')}`, /before all else/],
  [`\n${ES300}void main() {}`, /very first line/],
];

const ACCEPTED = [
  inMain('float uint, filter, layout, round;'),
  inMain('gl_FragColor = vec4(inverse(2.0));', 'float inverse(float x) { return 1.0 / x; }'),
  inMain('const float a = (0.0, 1.0); float b[(2, 3)];'),
  inMain('', 'uniform float u; float twice = 2.0 * u;'),
  inMain('', 'invariant varying float v; invariant gl_FragColor;'),
  inMain('\n#extension GL_EXT_frag_depth : enable\n'),
  `// version 300 es\n#version 100\n${inMain('')}`,
  `${ES300}uniform int time; // @color default(nonsense\nvoid main() {}`,
];

test('GLSL ES 1.00 is held to its own rules', async (t) => {
  const gl = await contextFor(t);
  for (const [source, reason] of REFUSED_IN_100) {
    const shader = compiled(gl, gl.FRAGMENT_SHADER, source);
    assert.equal(gl.getShaderParameter(shader, gl.COMPILE_STATUS), false, source);
    assert.match(gl.getShaderInfoLog(shader), reason);
  }
  for (const source of ACCEPTED) {
    const shader = compiled(gl, gl.FRAGMENT_SHADER, source);
    assert.equal(gl.getShaderInfoLog(shader), '', source);
    assert.equal(gl.getShaderParameter(shader, gl.COMPILE_STATUS), true);
  }
});

test('a log names the line as browsers do, and the next compileShader clears it', async (t) => {
  const gl = await contextFor(t);
  const shader = compiled(gl, gl.VERTEX_SHADER, `${ES300}\r\nvoid main() {\r\n  gl_Position = lost;\r\n}`);
  assert.match(gl.getShaderInfoLog(shader), /^ERROR: 0:5: 'lost' is not declared/);
  gl.shaderSource(shader, `${ES300}void main() {}`);
  assert.equal(gl.getShaderParameter(shader, gl.COMPILE_STATUS), false);
  gl.compileShader(shader);
  assert.equal(gl.getShaderInfoLog(shader), '');

  for (const [source, place] of [
    ['#line 40\nvoid main() { lost; }', '0:40'],
    ['#define N 7\n#line 90 3\n#line N\n\n#error stop\n#line 50 4', '3:8'],
    ['\nint a = lost;\n#line 40 1\nvoid main() {}', '0:2'],
    ['#if 0\n#line 40\n#endif\nint a = lost;', '0:4'],
  ]) {
    assert.equal(gl.getShaderInfoLog(compiled(gl, gl.VERTEX_SHADER, source)).split(': ')[1], place);
  }

  gl.shaderSource(shader, `void main() {}${' '.repeat(2 ** 21)}`);
  gl.compileShader(shader);
  assert.match(gl.getShaderInfoLog(shader), /longer than the limit/);
});

test('stages that disagree do not link, and the log says why', async (t) => {
  const gl = await contextFor(t);
  const block = (layout) => `${ES300}layout(${layout}) uniform B { vec4 v; }; void main() {}`;
  for (const [vertex, fragment, reason] of [
    [inMain(''), `${ES300}void main() {}`, /same #version/],
    [inMain(''), inMain('gl_FragColor = v;', 'varying vec4 v;'), /no output 'v'/],
    [inMain('', 'invariant varying vec4 v;'), inMain('', 'varying vec4 v;'), /invariant in one stage/],
    [inMain('', 'uniform vec3 u;'), inMain('', 'uniform vec4 u;'), /another type/],
    [inMain('u;', 'uniform highp vec4 u;'), inMain('u;', 'uniform vec4 u;'), /another precision/],
    [inMain('u[0];', 'uniform vec3 u[4097];'), inMain(''), /limit of 4096 vectors/],
    [inMain('', 'varying vec4 v[32];'), inMain('v[0];', 'varying vec4 v[32];'), /limit of 31 vectors/],
    [
      inMain('texture2D(r, vec2(0));', 'uniform sampler2D r;'),
      inMain('texture2D(s[0], vec2(0));', 'uniform sampler2D s[32];'),
      /limit of 32 samplers/,
    ],
    [inMain(''), inMain('v;', '#line 70 2\nvarying vec4 v;'), /^ERROR: 2:70: /],
    [inMain(''), inMain('texture2D(s[0], vec2(0));', 'uniform sampler2D s[33];'), /limit of 32 samplers/],
    [block('std140').replace('highp', 'lowp'), block('std140'), /block 'B' is different/],
    [block('row_major'), block('std140'), /block 'B' is different/],
    [inMain(''), 'nonsense', /No compiled fragment shader/],
  ]) {
    const program = linked(gl, vertex, fragment);
    assert.equal(gl.getProgramParameter(program, gl.LINK_STATUS), false, `${reason}`);
    assert.match(gl.getProgramInfoLog(program), reason);
    assertError(gl, 'INVALID_OPERATION', () => gl.useProgram(program));
  }
});

test("a loop's counter chooses among samplers in GLSL ES 1.00, and the limits are getParameter's", async (t) => {
  const gl = await contextFor(t, 1, 1);
  const program = linked(
    gl,
    'void main() { gl_Position = vec4(0, 0, 0, 1); }',
    inMain(
      `for (int i = 0; i < 2; i++) gl_FragColor += texture2D(maps[1 - i], vec2(0)) * float(i + 1);
       gl_FragColor.a = float(gl_MaxFragmentUniformVectors / 32 + gl_MaxVaryingVectors) / 255.0;`,
      'uniform sampler2D maps[1 + 1];',
    ),
  );
  gl.useProgram(program);
  for (const [unit, texel] of [
    [10, 0, 1, 0],
    [0, 10, 2, 0],
  ].entries()) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.from(texel));
  }
  gl.uniform1iv(gl.getUniformLocation(program, 'maps'), [0, 1]);
  gl.drawArrays(gl.POINTS, 0, 1);
  const limits =
    gl.getParameter(gl.MAX_FRAGMENT_UNIFORM_VECTORS) / 32 + gl.getParameter(gl.MAX_VARYING_VECTORS);
  assert.deepEqual(pixelAt(gl), [20, 10, 4, limits]);
});
