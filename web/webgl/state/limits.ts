// The limits that more than one area needs.

/** SS_MAX_STREAMS. */
export const MAX_VERTEX_ATTRIBS = 16;
export const MAX_UNIFORM_BUFFER_BINDINGS = 24;
export const UNIFORM_BUFFER_OFFSET_ALIGNMENT = 16;
export const MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS = 4;
