// Reads textures as a shader sees them.
import { contextFor, useShaders } from './webgl.js';

const SCALARS = {
  float: { prefix: '', target: 'RGBA32F', format: 'RGBA', type: 'FLOAT', array: Float32Array },
  int: { prefix: 'i', target: 'RGBA32I', format: 'RGBA_INTEGER', type: 'INT', array: Int32Array },
  uint: { prefix: 'u', target: 'RGBA32UI', format: 'RGBA_INTEGER', type: 'UNSIGNED_INT', array: Uint32Array },
};

/** A context that can draw floats, and that takes rows with no padding. */
export async function textureContextFor(t) {
  const gl = await contextFor(t);
  gl.getExtension('EXT_color_buffer_float');
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  return gl;
}

/** A new texture, left bound, that is complete with one level of any format. */
export function textureOf(gl, target = gl.TEXTURE_2D) {
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}

const programs = new WeakMap();

function useCached(gl, fragment) {
  const known = programs.get(gl) ?? programs.set(gl, new Map()).get(gl);
  const vertex =
    'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }';
  if (!known.has(fragment)) known.set(fragment, useShaders(gl, vertex, fragment));
  gl.useProgram(known.get(fragment));
}

/**
 * Draws `lookup` at each pixel `p`, with unit 0's texture as `t`. Gives a function that reads the results, four
 * numbers a pixel and row by row, so a test can change things between the two.
 */
export function drawLookup(
  gl,
  lookup,
  { width = 1, height = 1, scalar = 'float', sampler = 'sampler2D' } = {},
) {
  const { prefix, target, format, type, array } = SCALARS[scalar];
  useCached(
    gl,
    `uniform highp ${prefix}${sampler} t; out highp ${prefix}vec4 result;
     void main() { ivec2 p = ivec2(gl_FragCoord.xy); result = ${prefix}vec4(${lookup}); }`,
  );
  const framebuffer = gl.createFramebuffer();
  const renderbuffer = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl[target], width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, renderbuffer);
  gl.viewport(0, 0, width, height);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  return () => {
    const numbers = new array(4 * width * height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.readPixels(0, 0, width, height, gl[format], gl[type], numbers);
    return [...numbers];
  };
}

export const lookUp = (gl, lookup, options) => drawLookup(gl, lookup, options)();

/** Of the bound 2D texture's base level. */
export const texelsOf = (gl, width = 1, height = 1, scalar = 'float') =>
  lookUp(gl, 'texelFetch(t, p, 0)', { width, height, scalar });

export const asBytes = (numbers) => numbers.map((number) => Math.round(255 * number));
export const reds = (numbers) => numbers.filter((_, at) => at % 4 === 0);
