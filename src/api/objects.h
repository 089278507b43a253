/* What the public functions share. */
#pragma once

#include "api/shader.h"
#include "base/buffer.h"
#include "inspect/inspect.h"
#include "ir/trace.h"
#include "raster/raster.h"
#include "scene/unity.h"

/* What a sampler reads, as it was given. */
typedef struct ss_sampler_value {
    bool is_set;
    ss_picture **pictures; /* the list is its own */
    uint32_t count;        /* 0 for a target, or for the default picture */
    uint32_t sheet;        /* of the target; or else SS_PICTURE_SHEET */
    ss_filter filter;
    ss_wrap wrap;
} ss_sampler_value;

typedef struct ss_scene_target {
    char name[64];
    ss_texel_format format;
    uint32_t width, height; /* 0 for the picture's */
    ss_clear_color background;
} ss_scene_target;

/* One of ss_light_names, for the sake of the objects or the sky, where the scene's own shader has none. */
typedef struct ss_spare_light {
    bool is_set;
    ss_word words[3];
} ss_spare_light;

/* A scene, or an object that was added to one. */
struct ss_scene {
    ss_shader *shader;
    ss_model *model;
    ss_settings settings;
    int32_t shown_variable;
    ss_outputs outputs; /* none for the picture */

    ss_scene *root, *next; /* the scene itself, and its next object */
    bool inherits;         /* the root's parameters */

    /* The root's alone. */
    ss_scene *last;
    uint32_t object_count, target_count, shown_sheet;
    ss_scene_target *targets;
    ss_spare_light spare_lights[4];
    enum { SS_ENVIRONMENT_AUTO, SS_ENVIRONMENT_NONE, SS_ENVIRONMENT_SKY, SS_ENVIRONMENT_PICTURE } environment;
    ss_sky sky; /* the studio, unless another is chosen */
    ss_picture *panorama;
    ss_mouse_stay *stays;
    uint32_t stay_count;

    ss_word *values;        /* the uniforms, as they were given */
    bool *is_set;           /* one for each uniform */
    uint32_t sampler_count; /* its own copy, since the shader may be destroyed first */
    ss_sampler_value samplers[];
};

enum { SS_MOST_BUILTIN_PICTURES = 24 };

typedef struct ss_toy_memory ss_toy_memory;
typedef struct ss_surroundings ss_surroundings;

struct ss_renderer {
    ss_executor executor;
    ss_raster *raster;
    uint32_t gpu_calls;
    ss_scene_room room;                             /* of the frame in hand */
    ss_picture *pictures[SS_MOST_BUILTIN_PICTURES]; /* the built-in ones that samplers have had by default */
    uint32_t last_module_id;
    ss_toy_memory *toy;            /* a Shadertoy's buffers, once there has been one */
    ss_surroundings *surroundings; /* likewise for environments */
    ss_step_form step_form;
    ss_recollection recollection;
};

/* ss_analyze and ss_find_undefined in one go. */
bool ss_analyze_into(ss_renderer *renderer, const ss_scene *scene, ss_findings findings, ss_error *error);

/* A scene in the caller's own memory, which web/lib lends for the length of a call. */
SS_API size_t ss_scene_size(const ss_shader *shader);
SS_API void ss_scene_init(ss_scene *scene, ss_shader *shader, ss_model *model);
SS_API void ss_scene_release(ss_scene *scene);

static inline const ss_reflection *ss_coat_reflection(const ss_object *coat) {
    return ss_glsl_reflect(coat->build->glsl);
}

/* In bytes: the coat's textures and then its uniforms, for one eye. */
static inline size_t ss_dress_size(const ss_object *coat) {
    const ss_reflection *reflection = ss_coat_reflection(coat);
    return (reflection->sampler_count * sizeof(ss_binding) + reflection->word_count * sizeof(ss_word) + 15) &
           ~(size_t)15;
}

/* The vertex kernel that traces also keeps the attributes and the reads whose results go unused. */
static inline const ss_program *ss_fullest(const ss_program *program) {
    return program->trace ? program->trace->vertex_traced : program;
}

/* ---- params.c ---- */

/* Gives each uniform the default from its comment. */
void ss_scene_reset_params(ss_scene *scene);

/* In the order of ss_unity_light. */
extern const char *const ss_light_names[4];

const ss_uniform *ss_find_uniform(const ss_reflection *reflection, const char *name);

/* One of the table's parameters as it was given, or as the scene's own shader has it if it is inherited, or
 * else its default under the scene's axes. Gives whether it was set. With `decodes`, colours are light in the
 * linear colour space. */
bool ss_scene_read_param(const ss_scene *scene, const ss_uniform *uniform, bool decodes, ss_word *words);

/* The words that a GLSL pass's kernels read: parameters, and what the scene fills in. */
void ss_scene_fill_uniforms(const ss_composition *composition, const ss_object *object, ss_eye eye);

/* The object's `lightDirection`, or else the scene's spare one. False if there is neither. */
bool ss_scene_light_direction(const ss_scene *scene, float direction[3]);

/* ---- mouse.c ---- */

void ss_mouse_at(const ss_scene *root, uint32_t frame, float mouse[4]);

/* Of its places in the frames before `end`, however the scene spells them. */
uint64_t ss_hash_mouse(const ss_scene *root, uint32_t end);

/* ---- samplers.c ---- */

static inline bool ss_kernel_reads(const ss_kernel *kernel, uint32_t slot) {
    return kernel->slots >> slot & 1;
}

/* Whether either of the coat's stages reads the slot. */
bool ss_coat_reads(const ss_object *coat, uint32_t slot);

/* What one of the table's samplers was given, or else its default. */
ss_sampler_value ss_scene_sampler(const ss_scene *scene, uint32_t index);

const ss_texture *ss_value_texture(ss_renderer *renderer, const ss_composition *composition,
                                   const ss_object *coat, const ss_sampler_uniform *uniform,
                                   ss_sampler_value value, ss_error *error);

/* Each fills in one of the coat's textures for the camera, and notes the sheet that it then reads. */
bool ss_bind_value(ss_renderer *renderer, const ss_composition *composition, ss_object *coat, uint32_t slot,
                   const ss_sampler_uniform *uniform, ss_sampler_value value, ss_error *error);
void ss_bind_sheet(const ss_composition *composition, ss_object *coat, uint32_t slot, uint32_t sheet,
                   ss_sampler sampler);
void ss_bind_shadow_map(const ss_composition *composition, ss_object *coat, uint32_t slot);

/* All of them, for a pass whose samplers are its shader's table. */
bool ss_scene_bind_textures(ss_renderer *renderer, const ss_composition *composition, ss_object *coat,
                            ss_error *error);

ss_scalar ss_format_scalar(ss_texel_format format);

/* ---- targets.c ---- */

extern const char *const ss_buffer_names[SS_MAX_BUFFERS];

/* Gives SS_PICTURE_SHEET, and fails, if the scene has no such target. */
uint32_t ss_scene_find_target(const ss_scene *scene, const char *name, ss_error *error);
ss_sheet ss_scene_sheet(const ss_scene *scene, uint32_t sheet);

/* SS_PICTURE_SHEET if it is no sheet's. */
uint32_t ss_sheet_of_texture(const ss_composition *composition, const ss_texture *texture);

/* ---- coats.c ---- */

/* Gives each of the scene's objects its coats. `shows` heeds the variables that are to be shown. */
bool ss_make_coats(const ss_scene *scene, ss_wardrobe *wardrobe, bool shows, ss_buffer *room);

/* Gives the coat its program, which shows the pass's variable `shown` unless that is −1, and a mesh to suit.
 */
bool ss_wear(const ss_wardrobe *wardrobe, ss_object *coat, ss_build *build, int32_t shown);

/* A further coat, which starts as a copy of `like` that casts no shadow. */
ss_object *ss_add_coat(const ss_wardrobe *wardrobe, const ss_object *like);

/* Names the coat's object in the error. Always false. */
bool ss_blame(const ss_object *coat, ss_error *error);

/* ---- materials.c ---- */

/* Blends the object, or adds a coat for the parts of it that blend, as `materialAlphaMode` will say. */
void ss_heed_alpha_modes(const ss_wardrobe *wardrobe, ss_object *object);

/* Gives each coat that has materials its `dresses`, once its own uniforms and textures are complete. */
bool ss_dress_in_materials(ss_composition *composition, ss_buffer *room, ss_error *error);

/* ---- compose.c ---- */

typedef enum ss_purpose { SS_TO_SHOW, SS_TO_TRACE, SS_TO_COLOR } ss_purpose;

/* Checks the scene and works it out into a frame, which is valid until the renderer, the shader or the model
 * is next used. Only SS_TO_SHOW heeds the variables that are shown, and SS_TO_COLOR no target. That is for a
 * GPU, and leaves it to the caller to play any buffers. */
bool ss_scene_compose(const ss_scene *scene, ss_renderer *renderer, ss_purpose purpose,
                      ss_composition *composition, ss_error *error);

/* ---- inspect.c ---- */

/* As ss_view_texture, for the parts of the object that have one of its model's materials, or with −1, none.
 */
SS_API bool ss_view_material_texture(ss_renderer *renderer, const ss_scene *scene, uint32_t object,
                                     int32_t material, const char *sampler, uint32_t level, uint32_t layer,
                                     uint32_t max_side, uint32_t size[2], uint8_t *pixels, ss_error *error);

/* ---- toy_play.c ---- */

/* A back end other than the CPU, which keeps the buffers itself. */
typedef struct ss_buffer_runner {
    bool (*run)(void *context, const ss_pass *pass, ss_error *error);
    void (*forget)(void *context);
    void *context;
    ss_buffer_progress *progress;
} ss_buffer_runner;

/* Brings the buffers to the composition's frame, and hands them to its coats. `runner` may be NULL. */
bool ss_play_buffers(ss_renderer *renderer, ss_composition *composition, const ss_buffer_runner *runner,
                     ss_error *error);
void ss_toy_memory_destroy(ss_toy_memory *memory);

/* ---- renderer.c ---- */

/* As ss_render, with an `on_part` as ss_raster_draw takes it. */
bool ss_render_in_parts(ss_renderer *renderer, const ss_scene *scene, uint8_t *pixels, ss_part_fn *on_part,
                        ss_error *error);
/* The same for ss_render_with_overlays. */
bool ss_render_overlaid_parts(ss_renderer *renderer, const ss_scene *scene, uint32_t overlays,
                              uint8_t *pixels, uint8_t *bare, ss_part_fn *on_part, ss_error *error);
