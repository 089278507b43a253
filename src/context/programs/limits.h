/* A context's limits on shaders, where they are not the compiler's own (glsl/tree/limits.h). */
#pragma once

/* The CPU has no registers to run out of, so these are Chromium's with SwiftShader. */
enum {
    SS_CONTEXT_UNIFORM_VECTORS = 4096, /* in either stage */
    SS_CONTEXT_VARYING_VECTORS = 31,
    SS_CONTEXT_BLOCK_BYTES = 65536,
};

/* Of transform feedback: the least that OpenGL ES 3.0 promises. All together they may be SS_MAX_VARYINGS. */
enum { SS_MAX_CAPTURE_BUFFERS = 4, SS_MAX_SEPARATE_CAPTURE = 4 /* numbers */ };
