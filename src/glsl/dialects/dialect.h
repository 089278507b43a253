/* A dialect: what sets one language apart from another that goes through the same passes. */
#pragma once

#include "glsl/dialects/expression_rules.h"
#include "glsl/dialects/rules.h"
#include "glsl/glsl.h"
#include "glsl/tree/type.h"

typedef struct ss_keyword {
    ss_token_kind kind;
    const char *spellings; /* with spaces between */
} ss_keyword;

/* Where a value meets a type that is not its own. */
typedef enum ss_conversion_place {
    SS_IN_CONSTRUCTOR, /* of a scalar, a vector or a matrix */
    SS_IN_ASSIGNMENT,  /* and wherever else one type is wanted: an initializer, a member, a result */
    SS_IN_OPERATOR,    /* an operand, to the other one's base type */
    SS_IN_CALL,        /* an argument that is only read, where no overload takes it as it is */
} ss_conversion_place;

/* A name by which a vertex shader asks the mesh for something. */
typedef struct ss_attribute_binding {
    const char *name;
    enum ss_attribute_location location;
} ss_attribute_binding;

/* A name by which a shader asks the scene for something. */
typedef struct ss_uniform_binding {
    const char *name;
    ss_scene_uniform role;
    const char *type, *wider_type; /* it may be declared as either. The second may be NULL */
} ss_uniform_binding;

/* What the lexer and the preprocessor take beyond GLSL ES 3.00. */
typedef enum ss_allowance {
    SS_ALLOWS_INCLUDE = 1 << 0,          /* with strings, and `#pragma once` */
    SS_ALLOWS_PASTING = 1 << 1,          /* `##` and `#` in macros */
    SS_ALLOWS_LOOSE_ARGUMENTS = 1 << 2,  /* `...` in macros, and uses that leave out the last arguments */
    SS_ALLOWS_UNDEFINED_NAMES = 1 << 3,  /* as 0, in `#if` */
    SS_ALLOWS_C_CONDITIONS = 1 << 4,     /* `?:`, `true`, and a `defined` that a macro wrote */
    SS_ALLOWS_REDEFINITION = 1 << 5,     /* of any macro, even a reserved one */
    SS_ALLOWS_LOOSE_DIRECTIVES = 1 << 6, /* any `#pragma`, `#line` and `#warning`; spare words at the end */
    SS_ALLOWS_LOOSE_SPACES = 1 << 7,     /* blanks after a line's last backslash, and Unicode's spaces */
    SS_ALLOWS_C_NUMBERS = 1 << 8,        /* 1f, 1h, 1.0lf, 1L, 1.#INF */
    SS_ALLOWS_ALL = (1 << 9) - 1,
} ss_allowance;

struct ss_unit;

/* The program that a shader in GLSL was written for. Those past WebGL2 declare things for it. */
typedef enum ss_host {
    SS_HOST_NONE,
    SS_HOST_WEBGL2,
    SS_HOST_WEBGL1,
    SS_HOST_SHADERTOY,
    SS_HOST_THREE,
    SS_HOST_DESKTOP,
} ss_host;

typedef struct ss_dialect {
    const char *name; /* as a scene gives it */
    ss_host host;     /* with any, it goes through dialects/glsl, and takes the usual names */
    bool needs_no_precision;

    const ss_keyword *keywords; /* the last has no spellings */
    bool has_version_line[2];   /* by stage: the source must start with `#version 300 es` */

    const ss_rules *rules; /* NULL for GLSL */
    unsigned allows;       /* bits of ss_allowance */

    /* May be NULL. It is offered `#version`, `#extension` and `#pragma` first, and says whether it has dealt
     * with the line. `name` is the word after the `#`, and the tokens run on to a newline or the end. */
    bool (*directive)(struct ss_unit *unit, const ss_token *name);

    bool frees_names;    /* a shader may use any name, even a built-in function's. A GPU gets another */
    bool starts_globals; /* a global's first value need not be a constant */
    bool keeps_normals;  /* a back face does not get them turned round */
    bool is_cpu_only;    /* a variable may have SS_MAX_CPU_TYPE_SIZE */
    bool is_es100;       /* a sampler's index need not be a constant, and `,` may give one */

    /* Whether the checker puts in a conversion, rather than refuse the value. */
    bool (*converts)(ss_conversion_place place, const ss_type *from, const ss_type *to);
    const ss_expression_rules *expressions; /* NULL for GLSL's */

    /* By stage: text that is read before the source, and after it. A wrapper is a `main` that calls the
     * dialect's own entry point. It is NULL where shaders write `main` themselves. */
    const char *preludes[2], *wrappers[2];
    const char *functions; /* follows either prelude. May be NULL */

    const ss_attribute_binding *attributes;
    const ss_uniform_binding *uniforms;
    uint32_t attribute_count, uniform_count;
} ss_dialect;

extern const ss_dialect ss_es300, ss_hlsl, ss_webgl2, ss_webgl1, ss_three, ss_desktop;
extern const ss_dialect ss_shadertoy, ss_shadertoy_buffer, ss_shadertoy_cube; /* the first is opaque */

/* The parts of es300 that the other rows for GLSL share. The attributes are by location. */
extern const ss_keyword ss_es300_keywords[];
extern const char ss_es300_vertex_prelude[], ss_es300_fragment_prelude[];
extern const ss_attribute_binding ss_es300_attributes[SS_LOCATION_TEXCOORD1 + 1];
extern const ss_uniform_binding ss_es300_uniforms[16];

/* One of GLSL's, or NULL. */
const ss_dialect *ss_dialect_named(const char *name);

/* What the scene's `bindings` give to a name, or NULL. */
const char *ss_given_binding(const ss_glsl_input *input, const char *name);

/* How a GPU's text spells a name. NULL if it can stay as it is. */
const char *ss_gpu_spelling(const ss_unit *unit, const ss_token *name);

/* Each is NULL if the dialect binds no such name. */
const ss_attribute_binding *ss_find_attribute_binding(const ss_dialect *dialect, const ss_name *name);
const ss_uniform_binding *ss_find_uniform_binding(const ss_dialect *dialect, const ss_name *name);

/* As ss_glsl_compile. */
ss_glsl *ss_glsl_compile_dialect(const ss_dialect *dialect, ss_source vertex, ss_source fragment,
                                 ss_error *error);
