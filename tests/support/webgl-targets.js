// Framebuffers for the tests of the WebGL2 context.

/** A vertex shader whose three vertices cover the viewport. */
export const COVER =
  'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }';

/** A new renderbuffer, attached to the bound framebuffer. */
export function attachRenderbuffer(gl, point, format, width, height = width, samples = 0) {
  const renderbuffer = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
  gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, renderbuffer);
  return renderbuffer;
}

export function newFramebuffer(gl) {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  return framebuffer;
}

/** A new framebuffer with one colour, left bound and with the viewport on it. */
export function targetOf(gl, format, width = 1, height = width, samples = 0) {
  const framebuffer = newFramebuffer(gl);
  attachRenderbuffer(gl, gl.COLOR_ATTACHMENT0, format, width, height, samples);
  gl.viewport(0, 0, width, height);
  return framebuffer;
}

/** The same on a texture, with these bytes as its reds. Green is 255 less, blue is 0 and alpha 255. */
export function targetOfReds(gl, rows, format = gl.RGBA8) {
  const texture = gl.createTexture();
  const bytes = Uint8Array.from(rows.flat().flatMap((red) => [red, 255 - red, 0, 255]));
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, format, rows[0].length, rows.length, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  const framebuffer = newFramebuffer(gl);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  return framebuffer;
}

/** The read buffer's reds as bytes, bottom row first. */
export function redsOf(gl, width, height = 1) {
  const bytes = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  const reds = [...bytes].filter((_, at) => at % 4 === 0);
  return Array.from({ length: height }, (_, y) => reds.slice(y * width, (y + 1) * width));
}

/** The first pixel, as `length` values of a typed array. */
export function readAs(gl, format, type, ArrayType, length = 4) {
  const values = new ArrayType(length);
  gl.readPixels(0, 0, 1, 1, format, type, values);
  return [...values];
}
