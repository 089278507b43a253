/* Joins the two stages to each other and to the scene: attributes, varyings, uniforms and their blocks. */
#pragma once

#include "glsl/dialects/dialect.h"
#include "glsl/link/annotation.h"

/* What the page needs to know of a uniform, beyond its reflection. */
typedef struct ss_parameter {
    const ss_type *type;
    ss_annotation annotation;
    uint32_t offset;     /* its first word. A sampler has one too, which nothing reads */
    const ss_unit *unit; /* the first that uses it, or else one that declares it */
    const ss_variable *variable;
    bool is_read_by_vertices;
} ss_parameter;

/* An attribute that is in use, and what it is given. */
typedef struct ss_fed_attribute {
    const char *name;
    const ss_type *type; /* NULL if the shader's own text does not have it */
    const char *to;      /* one of our names, or NULL */
    const ss_attribute_binding *binding;
} ss_fed_attribute;

/* As `bindings` spells them, by ss_scene_uniform. */
extern const char *const ss_role_names[SS_UNIFORM_ROLE_COUNT];

/* A block, or one element of an array of them. */
typedef struct ss_block_element {
    const ss_block *block;
    uint32_t index;
} ss_block_element;

struct ss_glsl {
    ss_arena arena;
    const ss_dialect *dialect;
    ss_unit *units[2]; /* by stage */
    bool has_default_vertex;
    bool vertex_began_as_default; /* it may be a copy that has been edited since */
    bool has_written_vertex;      /* one that was made to suit the fragment shader */
    bool has_flat_positions;
    bool has_pictures_top_first; /* as its host loads them */
    SS_LIST(ss_fed_attribute) attributes;
    const char *located_varyings[SS_MAX_VARYING_VECTORS + 1]; /* the fragment shader's names for them */
    ss_interpolation interpolations[SS_MAX_VARYINGS];         /* of each scalar of the varyings */

    SS_LIST(ss_uniform) uniforms;
    SS_LIST(ss_parameter) parameters; /* one for each uniform */
    SS_LIST(ss_sampler_uniform) samplers;
    SS_LIST(ss_parameter) sampler_parameters;
    SS_LIST(ss_uniform_block) blocks;
    SS_LIST(ss_block_element) block_elements;
    ss_note_list notes; /* both units add to it */
    ss_heading heading;
    ss_reflection reflection;
    const char *gpu_texts[2][SS_TEXT_VARIANTS];
};

/* Each of these refuses what a GPU's linker would, and gives variables their offsets. */
void ss_link_attributes(ss_glsl *glsl);
void ss_link_varyings(ss_glsl *glsl, uint32_t most_vectors); /* fewer than SS_MAX_VARYINGS / 4 */
/* Adds a stage's uniforms to the list. The fragment stage, if there is one, goes first. */
void ss_link_uniforms(ss_glsl *glsl, ss_unit *unit);
void ss_link_blocks(ss_glsl *glsl, const ss_unit *unit);
/* Once both stages are in the list. */
void ss_link_shadow(ss_glsl *glsl);
/* Finds the uniforms and samplers that ask for a model's material. */
void ss_link_material(ss_glsl *glsl);

void ss_check_uniform_name(const ss_unit *unit, const ss_token *at, const char *name);
bool ss_reads_shadow_map(const ss_glsl *glsl);

/* The block of the same name in another unit, or NULL. */
const ss_block *ss_find_block(const ss_unit *unit, const ss_block *block);
/* Whether two such blocks declare the same. */
bool ss_blocks_link(const ss_block *a, const ss_block *b);

/* The global of the same name and storage in another unit, or NULL. */
ss_variable *ss_find_global(const ss_unit *unit, const ss_name *name, ss_storage storage);

/* Whether types from two units are the same. Structs must agree in their names and members. */
bool ss_types_link(const ss_type *a, const ss_type *b, bool with_precision);

/* Counts the rows of four that variables take, packed as section 11 says. Start one zeroed. */
typedef struct ss_packing {
    uint32_t wide_rows, narrow_rows; /* of three or four scalars, and of two */
    uint32_t scalars, longest;
} ss_packing;

/* Adds a variable, and returns the rows taken so far. */
uint32_t ss_pack(ss_packing *packing, const ss_type *type);
