// The arguments and results of every call of WebGL 2.
import { GL } from './constants.ts';
import {
  bool,
  bufferSource,
  type Conversion,
  float,
  floatList,
  int,
  int64,
  intList,
  object,
  offsetOrView,
  optional,
  orNull,
  picture,
  pixelSource,
  sequence,
  sizeOrData,
  text,
  uint,
  uint64,
  uintList,
  view,
} from './idl.ts';
import * as objects from './objects.ts';

export interface Signature {
  /** The overloads. The first that takes as many arguments as were given is the one. */
  forms: Conversion[][];
  /** The result of a wrong call. */
  failed?: unknown;
  /** The result while the context is lost. */
  lost?: unknown;
}

const buffer = object(objects.WebGLBuffer);
const framebuffer = object(objects.WebGLFramebuffer);
const program = object(objects.WebGLProgram);
const query = object(objects.WebGLQuery);
const renderbuffer = object(objects.WebGLRenderbuffer);
const sampler = object(objects.WebGLSampler);
const shader = object(objects.WebGLShader);
const sync = object(objects.WebGLSync);
const texture = object(objects.WebGLTexture);
const feedback = object(objects.WebGLTransformFeedback);
const location = object(objects.WebGLUniformLocation);
const vertexArray = object(objects.WebGLVertexArrayObject);
const offset = optional(uint64);
const length = optional(uint);

type Table = Record<string, Conversion[]>;

const GIVING_NOTHING: Table = {
  activeTexture: [uint],
  attachShader: [program, shader],
  beginQuery: [uint, query],
  beginTransformFeedback: [uint],
  bindAttribLocation: [program, uint, text],
  bindBuffer: [uint, orNull(buffer)],
  bindBufferBase: [uint, uint, orNull(buffer)],
  bindBufferRange: [uint, uint, orNull(buffer), int64, int64],
  bindFramebuffer: [uint, orNull(framebuffer)],
  bindRenderbuffer: [uint, orNull(renderbuffer)],
  bindSampler: [uint, orNull(sampler)],
  bindTexture: [uint, orNull(texture)],
  bindTransformFeedback: [uint, orNull(feedback)],
  bindVertexArray: [orNull(vertexArray)],
  blendColor: [float, float, float, float],
  blendEquation: [uint],
  blendEquationSeparate: [uint, uint],
  blendFunc: [uint, uint],
  blendFuncSeparate: [uint, uint, uint, uint],
  blitFramebuffer: [int, int, int, int, int, int, int, int, uint, uint],
  clear: [uint],
  clearBufferfi: [uint, int, float, int],
  clearBufferfv: [uint, int, floatList, offset],
  clearBufferiv: [uint, int, intList, offset],
  clearBufferuiv: [uint, int, uintList, offset],
  clearColor: [float, float, float, float],
  clearDepth: [float],
  clearStencil: [int],
  colorMask: [bool, bool, bool, bool],
  compileShader: [shader],
  copyBufferSubData: [uint, uint, int64, int64, int64],
  copyTexImage2D: [uint, int, uint, int, int, int, int, int],
  copyTexSubImage2D: [uint, int, int, int, int, int, int, int],
  copyTexSubImage3D: [uint, int, int, int, int, int, int, int, int],
  cullFace: [uint],
  deleteBuffer: [orNull(buffer)],
  deleteFramebuffer: [orNull(framebuffer)],
  deleteProgram: [orNull(program)],
  deleteQuery: [orNull(query)],
  deleteRenderbuffer: [orNull(renderbuffer)],
  deleteSampler: [orNull(sampler)],
  deleteShader: [orNull(shader)],
  deleteSync: [orNull(sync)],
  deleteTexture: [orNull(texture)],
  deleteTransformFeedback: [orNull(feedback)],
  deleteVertexArray: [orNull(vertexArray)],
  depthFunc: [uint],
  depthMask: [bool],
  depthRange: [float, float],
  detachShader: [program, shader],
  disable: [uint],
  disableVertexAttribArray: [uint],
  drawArrays: [uint, int, int],
  drawArraysInstanced: [uint, int, int, int],
  drawBuffers: [sequence(uint)],
  drawElements: [uint, int, uint, int64],
  drawElementsInstanced: [uint, int, uint, int64, int],
  drawRangeElements: [uint, uint, uint, int, uint, int64],
  drawingBufferStorage: [uint, uint, uint],
  enable: [uint],
  enableVertexAttribArray: [uint],
  endQuery: [uint],
  endTransformFeedback: [],
  finish: [],
  flush: [],
  framebufferRenderbuffer: [uint, uint, uint, orNull(renderbuffer)],
  framebufferTexture2D: [uint, uint, uint, orNull(texture), int],
  framebufferTextureLayer: [uint, uint, orNull(texture), int, int],
  frontFace: [uint],
  generateMipmap: [uint],
  getBufferSubData: [uint, int64, view, offset, length],
  hint: [uint, uint],
  invalidateFramebuffer: [uint, sequence(uint)],
  invalidateSubFramebuffer: [uint, sequence(uint), int, int, int, int],
  lineWidth: [float],
  linkProgram: [program],
  makeXRCompatible: [],
  pauseTransformFeedback: [],
  pixelStorei: [uint, int],
  polygonOffset: [float, float],
  readBuffer: [uint],
  renderbufferStorage: [uint, uint, int, int],
  renderbufferStorageMultisample: [uint, int, uint, int, int],
  resumeTransformFeedback: [],
  sampleCoverage: [float, bool],
  samplerParameterf: [sampler, uint, float],
  samplerParameteri: [sampler, uint, int],
  scissor: [int, int, int, int],
  shaderSource: [shader, text],
  stencilFunc: [uint, int, uint],
  stencilFuncSeparate: [uint, uint, int, uint],
  stencilMask: [uint],
  stencilMaskSeparate: [uint, uint],
  stencilOp: [uint, uint, uint],
  stencilOpSeparate: [uint, uint, uint, uint],
  texParameterf: [uint, uint, float],
  texParameteri: [uint, uint, int],
  texStorage2D: [uint, int, uint, int, int],
  texStorage3D: [uint, int, uint, int, int, int],
  transformFeedbackVaryings: [program, sequence(text), uint],
  uniform1f: [orNull(location), float],
  uniform1fv: [orNull(location), floatList, offset, length],
  uniform1i: [orNull(location), int],
  uniform1iv: [orNull(location), intList, offset, length],
  uniform1ui: [orNull(location), uint],
  uniform1uiv: [orNull(location), uintList, offset, length],
  uniform2f: [orNull(location), float, float],
  uniform2fv: [orNull(location), floatList, offset, length],
  uniform2i: [orNull(location), int, int],
  uniform2iv: [orNull(location), intList, offset, length],
  uniform2ui: [orNull(location), uint, uint],
  uniform2uiv: [orNull(location), uintList, offset, length],
  uniform3f: [orNull(location), float, float, float],
  uniform3fv: [orNull(location), floatList, offset, length],
  uniform3i: [orNull(location), int, int, int],
  uniform3iv: [orNull(location), intList, offset, length],
  uniform3ui: [orNull(location), uint, uint, uint],
  uniform3uiv: [orNull(location), uintList, offset, length],
  uniform4f: [orNull(location), float, float, float, float],
  uniform4fv: [orNull(location), floatList, offset, length],
  uniform4i: [orNull(location), int, int, int, int],
  uniform4iv: [orNull(location), intList, offset, length],
  uniform4ui: [orNull(location), uint, uint, uint, uint],
  uniform4uiv: [orNull(location), uintList, offset, length],
  uniformBlockBinding: [program, uint, uint],
  uniformMatrix2fv: [orNull(location), bool, floatList, offset, length],
  uniformMatrix2x3fv: [orNull(location), bool, floatList, offset, length],
  uniformMatrix2x4fv: [orNull(location), bool, floatList, offset, length],
  uniformMatrix3fv: [orNull(location), bool, floatList, offset, length],
  uniformMatrix3x2fv: [orNull(location), bool, floatList, offset, length],
  uniformMatrix3x4fv: [orNull(location), bool, floatList, offset, length],
  uniformMatrix4fv: [orNull(location), bool, floatList, offset, length],
  uniformMatrix4x2fv: [orNull(location), bool, floatList, offset, length],
  uniformMatrix4x3fv: [orNull(location), bool, floatList, offset, length],
  useProgram: [orNull(program)],
  validateProgram: [program],
  vertexAttrib1f: [uint, float],
  vertexAttrib1fv: [uint, floatList],
  vertexAttrib2f: [uint, float, float],
  vertexAttrib2fv: [uint, floatList],
  vertexAttrib3f: [uint, float, float, float],
  vertexAttrib3fv: [uint, floatList],
  vertexAttrib4f: [uint, float, float, float, float],
  vertexAttrib4fv: [uint, floatList],
  vertexAttribDivisor: [uint, uint],
  vertexAttribI4i: [uint, int, int, int, int],
  vertexAttribI4iv: [uint, intList],
  vertexAttribI4ui: [uint, uint, uint, uint, uint],
  vertexAttribI4uiv: [uint, uintList],
  vertexAttribIPointer: [uint, int, uint, int, int64],
  vertexAttribPointer: [uint, int, uint, bool, int, int64],
  viewport: [int, int, int, int],
  waitSync: [sync, uint, int64],
};

const GIVING_NULL: Table = {
  createBuffer: [],
  createFramebuffer: [],
  createProgram: [],
  createQuery: [],
  createRenderbuffer: [],
  createSampler: [],
  createShader: [uint],
  createTexture: [],
  createTransformFeedback: [],
  createVertexArray: [],
  fenceSync: [uint, uint],
  getActiveAttrib: [program, uint],
  getActiveUniform: [program, uint],
  getActiveUniformBlockName: [program, uint],
  getActiveUniformBlockParameter: [program, uint, uint],
  getActiveUniforms: [program, sequence(uint), uint],
  getAttachedShaders: [program],
  getBufferParameter: [uint, uint],
  getContextAttributes: [],
  getExtension: [text],
  getFramebufferAttachmentParameter: [uint, uint, uint],
  getIndexedParameter: [uint, uint],
  getInternalformatParameter: [uint, uint, uint],
  getParameter: [uint],
  getProgramInfoLog: [program],
  getProgramParameter: [program, uint],
  getQuery: [uint, uint],
  getQueryParameter: [query, uint],
  getRenderbufferParameter: [uint, uint],
  getSamplerParameter: [sampler, uint],
  getShaderInfoLog: [shader],
  getShaderParameter: [shader, uint],
  getShaderPrecisionFormat: [uint, uint],
  getShaderSource: [shader],
  getSupportedExtensions: [],
  getSyncParameter: [sync, uint],
  getTexParameter: [uint, uint],
  getTransformFeedbackVarying: [program, uint],
  getUniform: [program, location],
  getUniformIndices: [program, sequence(text)],
  getUniformLocation: [program, text],
  getVertexAttrib: [uint, uint],
};

const GIVING_FALSE: Table = {
  isBuffer: [orNull(buffer)],
  isContextLost: [],
  isEnabled: [uint],
  isFramebuffer: [orNull(framebuffer)],
  isProgram: [orNull(program)],
  isQuery: [orNull(query)],
  isRenderbuffer: [orNull(renderbuffer)],
  isSampler: [orNull(sampler)],
  isShader: [orNull(shader)],
  isSync: [orNull(sync)],
  isTexture: [orNull(texture)],
  isTransformFeedback: [orNull(feedback)],
  isVertexArray: [orNull(vertexArray)],
};

const ints = (count: number): Conversion[] => Array.from({ length: count }, () => int);

/** The target, then the level and so many more numbers, then the format and the type. */
const texels = (numbers: number) => [uint, ...ints(numbers), uint, uint];
const compressedImage = (sides: number) => [uint, int, uint, ...ints(sides + 1)];
const compressedPart = (sides: number) => [uint, ...ints(1 + 2 * sides), uint];
/** After these come a view, an offset and a length; or a size and an offset into the unpack buffer. */
const compressed = (start: Conversion[]) => ({
  forms: [
    [...start, view],
    [...start, offsetOrView, int64],
    [...start, view, uint64, uint],
  ],
});
const uploads = (start: Conversion[]) => [
  [...start, pixelSource],
  [...start, view, uint64],
];
const rectangle = [...ints(4), uint, uint];

const OTHERS: Record<string, Signature> = {
  bufferData: {
    forms: [
      [uint, sizeOrData, uint],
      [uint, view, uint, uint64, length],
    ],
  },
  bufferSubData: {
    forms: [
      [uint, int64, bufferSource],
      [uint, int64, view, uint64, length],
    ],
  },
  compressedTexImage2D: compressed(compressedImage(2)),
  compressedTexImage3D: compressed(compressedImage(3)),
  compressedTexSubImage2D: compressed(compressedPart(2)),
  compressedTexSubImage3D: compressed(compressedPart(3)),
  readPixels: {
    forms: [
      [...rectangle, offsetOrView],
      [...rectangle, view, uint64],
    ],
  },
  texImage2D: { forms: [[...texels(2), picture], ...uploads(texels(5))] },
  texImage3D: { forms: uploads(texels(6)) },
  texSubImage2D: { forms: [[...texels(3), picture], ...uploads(texels(5))] },
  texSubImage3D: {
    forms: [
      [...texels(7), pixelSource],
      [...texels(7), orNull(view), uint64],
    ],
  },

  checkFramebufferStatus: { forms: [[uint]], failed: 0, lost: GL.FRAMEBUFFER_UNSUPPORTED },
  clientWaitSync: { forms: [[sync, uint, uint64]], failed: GL.WAIT_FAILED, lost: GL.WAIT_FAILED },
  getAttribLocation: { forms: [[program, text]], failed: -1, lost: -1 },
  getError: { forms: [[]] },
  getFragDataLocation: { forms: [[program, text]], failed: -1, lost: -1 },
  getUniformBlockIndex: { forms: [[program, text]], failed: GL.INVALID_INDEX, lost: 0 },
  getVertexAttribOffset: { forms: [[uint, uint]], failed: 0, lost: 0 },
};

const giving = (result: unknown, table: Table) =>
  Object.entries(table).map(([name, form]): [string, Signature] => [
    name,
    { forms: [form], failed: result, lost: result },
  ]);

export const SIGNATURES: ReadonlyMap<string, Signature> = new Map([
  ...giving(undefined, GIVING_NOTHING),
  ...giving(null, GIVING_NULL),
  ...giving(false, GIVING_FALSE),
  ...Object.entries(OTHERS),
]);
