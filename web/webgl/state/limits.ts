// The limits of buffers, attributes and the fixed stages.
import { ContextLimit } from '../layout.ts';

export const MAX_VERTEX_ATTRIBS = ContextLimit.streams;
export const MAX_VIEWPORT_SIDE = ContextLimit.side;
export const MAX_UNIFORM_BUFFER_BINDINGS = 24;
export const UNIFORM_BUFFER_OFFSET_ALIGNMENT = 16;
export const MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS = 4;
/** Of a buffer's size and of an offset into it, in bytes, as in browsers. */
export const MAX_OFFSET = 2 ** 31 - 1;
/** In nanoseconds. */
export const MAX_CLIENT_WAIT_TIMEOUT = 0;
