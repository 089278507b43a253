// Emitted code joins the lanes of triangles that share a quad. The interpreter shades each triangle's whole quad.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { createRenderer } from 'shadescope';
import { HEADER } from '../support/fill.js';
import { bufferOf, contextFor, pixelAt, useShaders } from '../support/webgl.js';

const LIGHT = `vec3 light(vec3 c) {
  vec3 n = normalize(worldNormal), h = normalize(n + vec3(0.3, 0.5, 0.8));
  return c * (0.3 + 0.7 * max(n.y, 0.0)) + 0.2 * pow(max(h.z, 0.0), 9.0) + 0.1 * sin(9.0 * n);
}`;

/** The body of `main`. */
const SHADERS = {
  'a read that is the colour': 'color = texture(a, 3.0 * uv);',
  'a read whose channels change places': 'color = texture(a, uv).bgra;',
  'two reads, and then lighting': 'color = vec4(light(texture(a, uv).rgb * texture(b, 2.0 * uv).rgb), 1);',
  'a read at a place that another gave': 'color = texture(b, texture(a, uv).xy);',
  'a read at a place that one at a given level gave':
    'color = texture(b, textureLod(a, texture(a, uv).xy, 1.0).xy);',
  'the derivative of a read': 'color = vec4(light(9.0 * fwidth(texture(a, uv).rgb)), 1);',
  'a derivative after a read that it does not need':
    'vec3 c = texture(a, uv).rgb; color = vec4(light(c + 9.0 * fwidth(uv.x)), 1);',
  'outputs that are known before the last read':
    'color.rg = 0.5 * normalize(worldNormal).xy + 0.5; color.ba = vec2(texture(a, uv).b, 1);',
  'a read at a given level after the last derivative':
    'color = textureLod(a, uv + 9.0 * dFdx(uv), 1.5) * vec4(light(vec3(1)), 1);',
  'a read with a bias that differs by pixel': 'color = texture(a, uv, 3.0 * uv.x);',
  'a read in a branch on a uniform':
    'color = vec4(uv, 0, 1); if (on > 0.5) color.rgb = light(texture(a, uv).rgb); color.rgb = light(color.rgb);',
  'a read in a branch on another':
    'color = texture(a, uv); if (color.r > 0.5) color.rgb = light(texture(b, 2.0 * uv).rgb); color.rgb = light(color.rgb);',
  'a branch after the last read':
    'color = texture(a, uv); if (color.g > 0.5) color.rgb = light(light(color.rgb));',
  'cells of a noise on both sides of a read': `vec2 cell = floor(9.0 * uv);
    float h = fract(437.5 * sin(dot(cell, vec2(12.9, 78.2))) + cos(cell.x));
    color = vec4(light(texture(a, uv + h).rgb) * fract(91.7 * sin(h + cell.y)), 1);`,
  'reads in a loop':
    'color = vec4(0); for (float i = 0.0; i < 3.0 + uv.x; i++) color += 0.25 * texture(a, i * uv);',
  'a read beside an array that is indexed':
    'float k[3]; k[int(2.9 * uv.x)] = texture(a, uv).r; color = vec4(9.0 * fwidth(k[1]), k[0], k[2], 1);',
};

const [compiled, interpreted] = await Promise.all(
  [{ threads: 1 }, { threads: 1, executor: 'interpreter' }].map(createRenderer),
);
after(() => [compiled, interpreted].forEach((renderer) => renderer.dispose()));

for (const [name, body] of Object.entries(SHADERS)) {
  test(name, async () => {
    const fragment = `${HEADER}uniform sampler2D a, b; uniform float on;
      in vec2 uv; in vec3 worldNormal; out vec4 color;\n${LIGHT}\nvoid main() { ${body} }`;
    // Triangles of about one pixel, and of several. An odd side leaves quads hanging over the edge.
    for (const [width, height] of [
      [41, 37],
      [150, 170],
    ]) {
      const scene = {
        shader: { fragment },
        model: 'teapot',
        params: {
          a: 'uv-grid',
          ...(/\(b,/.test(body) && { b: 'noise' }),
          ...(/\(on /.test(body) && { on: 1 }),
        },
        width,
        height,
        samples: 1,
      };
      const [actual, expected] = [await compiled.render(scene), await interpreted.render(scene)];
      assert.ok(Buffer.from(actual.data).equals(Buffer.from(expected.data)), `${width} × ${height}`);
      assert.ok(new Set(new Uint32Array(expected.data.buffer)).size > 20, 'the picture is nearly flat');
    }
  });
}

test('a WebGL program joins quads when buffers are filled between its link and its first draw', async (t) => {
  const gl = await contextFor(t, 8, 2);
  // Each instance fills one column with a red of its own, so every quad is shared.
  const vertex = `flat out float red; out vec2 uv;
    void main() {
      uv = vec2(gl_InstanceID + gl_VertexID % 2, gl_VertexID / 2) / vec2(8, 1);
      red = float(10 + 30 * gl_InstanceID) / 255.0;
      gl_Position = vec4(2.0 * uv - 1.0, 0, 1);
    }`;
  // The derivative is 0, and calls for quads. With no texture, alpha is 1.
  useShaders(
    gl,
    vertex,
    `uniform sampler2D map; flat in float red; in vec2 uv; out vec4 color;
     void main() { color = vec4((red + dFdx(uv.y)) * texture(map, uv).a, 0, 0, 1); }`,
  );
  // Code is emitted at the first draw. By then, these have taken the memory that linking gave back.
  for (let i = 0; i < 256; i++) bufferOf(gl, new Uint8Array(4096).fill(255));
  // Only an opaque draw is joined.
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.LEQUAL);
  gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, 8);
  for (let x = 0; x < 8; x++) assert.deepEqual(pixelAt(gl, x, 1), [10 + 30 * x, 0, 0, 255]);
});
