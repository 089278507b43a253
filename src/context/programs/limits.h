/* A context's limits on shaders, where they are not the compiler's own (glsl/tree/limits.h). */
#pragma once

/* In either stage. The CPU has no registers to run out of, so this is what desktop browsers offer. */
enum { SS_CONTEXT_UNIFORM_VECTORS = 1024 };

/* Of transform feedback: the least that OpenGL ES 3.0 promises. All together they may be SS_MAX_VARYINGS. */
enum { SS_MAX_CAPTURE_BUFFERS = 4, SS_MAX_SEPARATE_CAPTURE = 4 /* numbers */ };
