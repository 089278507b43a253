// Questions about the context as a whole.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { failEnum } from '../errors.ts';
import { ContextLimit } from '../layout.ts';
import { DEBUG_RENDERER_INFO } from './extensions.ts';
import { MAX_CLIENT_WAIT_TIMEOUT, MAX_OFFSET, MAX_VIEWPORT_SIDE } from './limits.ts';

const VENDOR = 'Shadescope';
const RENDERER = 'Shadescope CPU rasterizer';

function constant(c: Context, name: number): unknown {
  switch (name) {
    case GL.VENDOR:
      return VENDOR;
    case GL.RENDERER:
      return RENDERER;
    case DEBUG_RENDERER_INFO.UNMASKED_VENDOR_WEBGL:
      return c.has('WEBGL_debug_renderer_info') ? VENDOR : undefined;
    case DEBUG_RENDERER_INFO.UNMASKED_RENDERER_WEBGL:
      return c.has('WEBGL_debug_renderer_info') ? RENDERER : undefined;
    case GL.VERSION:
      return `WebGL 2.0 (${VENDOR})`;
    case GL.SHADING_LANGUAGE_VERSION:
      return `WebGL GLSL ES 3.00 (${VENDOR})`;
    case GL.ALIASED_LINE_WIDTH_RANGE:
      return Float32Array.of(1, 1);
    case GL.ALIASED_POINT_SIZE_RANGE:
      return Float32Array.of(1, ContextLimit.pointSize);
    case GL.MAX_VIEWPORT_DIMS:
      return Int32Array.of(MAX_VIEWPORT_SIDE, MAX_VIEWPORT_SIDE);
    case GL.SUBPIXEL_BITS:
      return ContextLimit.subpixelBits;
    case GL.MAX_ELEMENT_INDEX:
    case GL.MAX_ELEMENTS_INDICES:
    case GL.MAX_ELEMENTS_VERTICES:
      return MAX_OFFSET;
    case GL.MAX_CLIENT_WAIT_TIMEOUT_WEBGL:
      return MAX_CLIENT_WAIT_TIMEOUT;
    case GL.MAX_SERVER_WAIT_TIMEOUT:
      return 0;
    default:
      return undefined;
  }
}

export function getParameter(c: Context, name: number): unknown {
  for (const area of c.areas) {
    const value = area.parameter(name);
    if (value !== undefined) return value;
  }
  return constant(c, name) ?? failEnum('parameter', name);
}

export const getError = (c: Context): number => c.errors.take();

export const getContextAttributes = (c: Context): WebGLContextAttributes => ({ ...c.attributes });
