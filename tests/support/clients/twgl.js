// twgl.js looks for WebGL's classes among the globals, so Node needs `installGlobals` for these.
import twgl from 'twgl.js';
import { texels, tiles } from './stage.js';

const { m4, primitives } = twgl;

function start(canvas, attributes) {
  const gl = canvas.getContext('webgl2', attributes);
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.CULL_FACE);
  gl.clearColor(0.1, 0.15, 0.25, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  const lens = m4.perspective(0.7, canvas.width / canvas.height, 0.5, 30);
  return { gl, camera: m4.multiply(lens, m4.inverse(m4.lookAt([2, 3, 6], [0, 0, 0], [0, 1, 0]))) };
}

/** In WebGL 1's GLSL. */
export async function twglTextures(canvas) {
  const { gl, camera } = start(canvas);
  const program = twgl.createProgramInfo(gl, [
    `uniform mat4 camera, world;
     attribute vec4 position;
     attribute vec3 normal;
     attribute vec2 texcoord;
     varying vec3 facing;
     varying vec2 at;
     void main() {
       facing = (world * vec4(normal, 0)).xyz;
       at = texcoord;
       gl_Position = camera * world * position;
     }`,
    `precision mediump float;
     uniform sampler2D map;
     varying vec3 facing;
     varying vec2 at;
     void main() { gl_FragColor = vec4(texture2D(map, at).rgb * (0.7 + 0.3 * normalize(facing).y), 1); }`,
  ]);
  const sources = {
    file: { src: 'baseline.jpg', flipY: true },
    bytes: { src: texels(16, tiles), mag: gl.NEAREST },
    grey: { src: [60, 255, 160, 110], format: gl.LUMINANCE, width: 2 },
  };
  const textures = await new Promise((resolve, reject) =>
    twgl.createTextures(gl, sources, (errors, made) => (errors ? reject(new Error(errors)) : resolve(made))),
  );
  const shapes = [
    primitives.createCubeBufferInfo(gl, 1.7),
    primitives.createSphereBufferInfo(gl, 1, 24, 16),
    primitives.createTorusBufferInfo(gl, 0.7, 0.35, 24, 12),
  ];
  gl.useProgram(program.program);
  Object.values(textures).forEach((map, i) => {
    twgl.setBuffersAndAttributes(gl, program, shapes[i]);
    twgl.setUniforms(program, {
      camera,
      map,
      world: m4.rotateX(m4.translation([2.1 * i - 2.1, 0, 0]), i / 3),
    });
    twgl.drawBufferInfo(gl, shapes[i]);
  });
}

/** Uniform blocks, instances, a vertex array, a sampler, and a multisampled framebuffer with its blit. */
export function twglBlocks(canvas) {
  const { gl, camera } = start(canvas, { antialias: false });
  const program = twgl.createProgramInfo(gl, [
    `#version 300 es
     uniform View { mat4 camera; vec3 tints[3]; float spacing; };
     in vec4 position;
     in vec2 texcoord;
     in ivec2 cell;
     flat out vec3 tint;
     out vec2 at;
     void main() {
       tint = tints[gl_InstanceID % 3];
       at = 2.0 * texcoord;
       gl_Position = camera * (position + vec4(cell.x, 0, cell.y, 0) * spacing);
     }`,
    `#version 300 es
     precision highp float;
     uniform sampler2D map;
     flat in vec3 tint;
     in vec2 at;
     out vec4 color;
     void main() { color = vec4(tint * texture(map, at).rgb, 1); }`,
  ]);
  const cells = Int32Array.from({ length: 18 }, (_, i) => (i % 2 ? Math.floor(i / 6) : (i / 2) % 3) - 1);
  const arrays = { ...primitives.createCubeVertices(1), cell: { data: cells, numComponents: 2, divisor: 1 } };
  const cubes = twgl.createVertexArrayInfo(gl, program, twgl.createBufferInfoFromArrays(gl, arrays));
  const view = twgl.createUniformBlockInfo(gl, program, 'View');
  twgl.setBlockUniforms(view, { camera, spacing: 1.5, tints: [1, 0.5, 0.5, 0.5, 1, 0.5, 0.6, 0.6, 1] });
  const texture = twgl.createTexture(gl, { src: texels(16, tiles) });
  const sampler = twgl.createSampler(gl, { minMag: gl.LINEAR, wrap: gl.MIRRORED_REPEAT });
  const smooth = twgl.createFramebufferInfo(
    gl,
    [gl.RGBA8, gl.DEPTH_COMPONENT24].map((format) => ({ format, samples: 4 })),
  );
  twgl.bindFramebufferInfo(gl, smooth);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.useProgram(program.program);
  twgl.setUniformBlock(gl, program, view);
  twgl.setUniforms(program, { map: { texture, sampler } });
  twgl.setBuffersAndAttributes(gl, program, cubes);
  twgl.drawBufferInfo(gl, cubes, gl.TRIANGLES, cubes.numElements, 0, 9);
  const whole = [0, 0, canvas.width, canvas.height];
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
  gl.blitFramebuffer(...whole, ...whole, gl.COLOR_BUFFER_BIT, gl.NEAREST);
}
