/* What the front end refuses as too large. docs/glsl.md gives the same figures. */
#pragma once

enum {
    SS_MAX_SOURCE_BYTES = 1024 * 1024,
    SS_MAX_TOKEN_LENGTH = 1024, /* WebGL2's limit */
    SS_MAX_MACRO_TOKENS = 500000,

    /* A stage with all that it includes. A file counts each time that it is read. */
    SS_MAX_READ_TOKENS = 1100000,
    SS_MAX_INCLUDED_BYTES = 16 * SS_MAX_SOURCE_BYTES,
    SS_MAX_INCLUSIONS = 10000,
    SS_MAX_INCLUDE_DEPTH = 64,
    SS_MAX_FILES = 4096,

    SS_MAX_NOTES = 100, /* later ones are dropped */

    /* Statements and operators inside one another. Chromium refuses a syntax tree deeper than 256, and the
     * GPU text adds a few levels. This also bounds the recursion of the parser and the checker. */
    SS_MAX_NESTING = 240,

    /* These keep searches through lists short. */
    SS_MAX_PARAMETERS = 255, /* of a function or a macro; Chromium's limit */
    SS_MAX_OVERLOADS = 255,
    SS_MAX_MEMBERS = 1024,
    SS_MAX_CASES = 1024,

    SS_MAX_STRUCT_NESTING = 4, /* WebGL2's limit */

    /* One variable, in scalars. Chromium refuses one of 64 KiB. */
    SS_MAX_TYPE_SIZE = 16000,
    SS_MAX_CPU_TYPE_SIZE = 16384, /* where no GPU will be given the shader */

    /* Scalars that are declared, used or not: in all the uniforms, and in a stage's inputs and outputs. */
    SS_MAX_INTERFACE_SIZE = 16384,
    SS_MAX_HLSL_UNIFORM_VECTORS = 4096, /* Direct3D 11's, for one constant buffer. A GPU may refuse so many */
    SS_MAX_UNIFORM_NAME = 256,          /* with its members: `lights[0].color` */

    SS_MAX_COMMENT_READING = 4 * SS_MAX_SOURCE_BYTES,

    /* Every call is inlined. These bound the result's depth, and its size in scalar values. */
    SS_MAX_CALL_DEPTH = 100,
    SS_MAX_INLINED_NESTING = 600,
    SS_MAX_INLINED_SIZE = 1000000,

    /* The least that OpenGL ES 3.0 promises (table 6.31 and on), so that any GPU takes what we accept. */
    SS_MAX_VERTEX_ATTRIBUTES = 16,
    SS_MAX_VERTEX_UNIFORM_VECTORS = 256,
    SS_MAX_FRAGMENT_UNIFORM_VECTORS = 224,
    SS_MAX_VARYING_VECTORS = 15,
    SS_MAX_STAGE_SAMPLERS = 16,
    SS_MAX_STAGE_BLOCKS = 12,
    SS_MAX_BLOCK_BYTES = 16384,
    SS_MIN_TEXEL_OFFSET = -8,
    SS_MAX_TEXEL_OFFSET = 7,
};
