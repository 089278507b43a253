/* A context's limits on shaders, where they are not the compiler's own (glsl/tree/limits.h). */
#pragma once

/* In either stage. The CPU has no registers to run out of, so this is what desktop browsers offer. */
enum { SS_CONTEXT_UNIFORM_VECTORS = 1024 };
