/* A frame: everything that it takes to make one picture, as plain data.
 *
 *     frame = pass[]
 *     pass  = { target, clear or load, draw[] }
 *     draw  = { program, uniforms, textures, geometry, primitive, instances, viewport, scissor, state, tag }
 *
 * It has no camera, light or axes. src/scene works those out into a frame, and the two back ends and the
 * inspector only execute it. Each part is what one OpenGL ES 3 object or call holds, so GL calls can be
 * recorded as a frame too. A frame borrows all that it points at, and executing it changes nothing but its
 * targets' storage. Coordinates are OpenGL's: y is up, and a pixel's centre is at (x + 0.5, y + 0.5). */
#pragma once

#include "frame/state.h"
#include "ir/program.h"

/* ---- Geometry ---- */

typedef enum ss_number_type {
    SS_F32,
    SS_I8,
    SS_U8,
    SS_I16,
    SS_U16,
    SS_I32,
    SS_U32,
    SS_F16, /* CPU, as are those below */
    /* One word, which all four components start at. The first has its low 10 bits. */
    SS_I2_10_10_10,
    SS_U2_10_10_10,
} ss_number_type;

/* One attribute of every vertex. Each component has its own start, so they may be interleaved or lie in
 * separate arrays. */
typedef struct ss_stream {
    const void *components[4]; /* of vertex 0, at any alignment; NULL for one that is `constant` */
    float constant[4];         /* an integer's own bits, if `is_integer` */
    uint32_t stride;           /* in bytes */
    ss_number_type type;
    bool normalized; /* an integer's range becomes 0 to 1, or −1 to 1 */
    bool negated[4];
    bool is_integer;  /* CPU. The shader takes an int or a uint, so an integer is only widened */
    uint32_t divisor; /* 0 for a value a vertex; or else instance i takes value number i / divisor */
} ss_stream;

enum { SS_MAX_STREAMS = 16 };

typedef struct ss_geometry {
    ss_stream streams[SS_MAX_STREAMS]; /* by the attribute's location */
    uint32_t vertex_count;
    uint32_t instance_count; /* that the streams with a divisor have values for */
    const void *indices;     /* NULL to take a draw's vertices in order */
    uint32_t index_count;
    uint32_t index_size; /* 1, 2 or 4 bytes */
    uint64_t hash;       /* of all that the streams and indices give, so that the GPU can keep a copy */
} ss_geometry;

/* ---- Draws ---- */

/* A kernel's emitted module. An id is never reused, so each thread can cache what it compiled. */
typedef struct ss_module {
    uint32_t id;
    ss_bytes bytes;
} ss_module;

/* One shader, in the form that each back end runs. */
typedef struct ss_executable {
    const ss_program *program;
    ss_module modules[2];         /* by ss_stage; empty where the kernel is to be interpreted */
    const struct ss_glsl *source; /* for the GPU's text, and the names of the uniforms */
    uint32_t id;                  /* never reused, as its address may be; 0 until a renderer has it */
} ss_executable;

static inline const ss_kernel *ss_kernel_of(const ss_program *program, ss_stage stage) {
    return stage == SS_STAGE_VERTEX ? &program->vertex : &program->fragment;
}

typedef struct ss_rectangle {
    int32_t left, bottom;
    uint32_t width, height;
} ss_rectangle;

/* A point or a line is drawn as the two triangles of a four-sided shape around its snapped vertices, with
 * their fill rule. Its corners take their vertex's depth, w and varyings, and a `flat` varying is the last
 * vertex's (OpenGL ES 3.0, sections 3.4 and 3.5).
 *
 * A line is clipped as a triangle is, and is 1 pixel wide. With 4 samples its shape is a rectangle: the ends
 * are moved half a pixel to each side, rounded to subpixels. With one, they are moved half a pixel up and
 * down if |dx| >= |dy|, and else left and right, so that it has one pixel in each column or row.
 *
 * A point is dropped if it is beyond the near or the far plane. It is a square, whose side is gl_PointSize,
 * or 1, clamped to 1 to SS_MAX_POINT_SIZE. Half of that is rounded to subpixels. gl_PointCoord runs from
 * (0, 0) at its top left corner to (1, 1).
 *
 * A subpixel is 1/256 pixel. A draw that `is_like_swiftshader` has a coarser grid too, of 1/16:
 *
 *   - A triangle's corners are moved onto it before it is clipped, so a cut does not shift its varyings.
 *   - A line's shape is cut at each side of the viewport that one whole end is beyond, and the other is not.
 *   - A shape's corners are then rounded to it, upwards at a tie.
 *   - A line's corners take the values of the place that they are abreast of, between its rounded ends
 *     (equations 3.5 to 3.7). Past an end, w and the varyings stay the end's if w would more than double. */
typedef enum ss_primitive_kind {
    SS_PRIMITIVE_TRIANGLES,
    SS_PRIMITIVE_LINES,
    SS_PRIMITIVE_POINTS
} ss_primitive_kind;

enum { SS_MAX_POINT_SIZE = 1024, SS_COARSE_BITS = 4 };

typedef struct ss_draw {
    const ss_executable *executable;
    const ss_word *uniforms;
    const ss_binding *textures; /* by slot; none is a surface of the pass's own target */
    const ss_geometry *geometry;
    ss_primitive_kind primitive;
    /* Primitive p has the indices from p × ss_draw_corners on. Without indices, the first primitive starts at
     * `first_vertex`. */
    uint32_t first_primitive, primitive_count;
    uint32_t first_vertex, vertex_count; /* the primitives use no others */
    uint32_t instance_count;             /* 0 is 1 */
    uint32_t first_instance;             /* CPU. For gl_InstanceID and the streams */
    ss_rectangle viewport;               /* where clip space lands; at most SS_MAX_IMAGE_SIDE each way */
    ss_rectangle scissor;                /* nothing is drawn outside it, or outside the viewport */
    ss_state state;
    /* These are not used in drawing. They lead an error, or the inspector, back to an object, to a pass of
     * its shader, and to what src/scene knows of the two. */
    uint32_t tag, coat;
    uint32_t material; /* among its model's, from 1; or 0 */
    int32_t pass;      /* −1 where the shader is just one */
    bool is_ghost;     /* the inspector's own, to find the faces that the next draw culls */
} ss_draw;

/* Vertices a primitive. */
static inline uint32_t ss_draw_corners(const ss_draw *draw) { return 3 - (uint32_t)draw->primitive; }

static inline uint32_t ss_draw_instances(const ss_draw *draw) { return ss_max(draw->instance_count, 1); }

/* ---- Passes ---- */

/* One of a target's colours, or its depths. Both pointers may be NULL. */
typedef struct ss_surface {
    ss_texel_format format; /* of a colour: any but SS_DEPTH32F, and no integers if there are 4 samples */
    /* Where the CPU keeps the samples for a later pass to load, in this frame or another: bottom row first,
     * with a pixel's samples together. Each is a texel of the format. A depth is a float in a form of the
     * rasterizer's own, which it loads without loss: see raster/depths.h. */
    void *samples;
    /* Each pass leaves its result here, for later ones to read: a 2D texture of one level, with the target's
     * size, the surface's format and an id of 0. The GPU knows it by its address, and leaves its texels
     * alone. 4 samples are averaged, each channel by itself (as light, if sRGB). Depths are window depths,
     * from 0 to 1, as SS_DEPTH32F, and are each pixel's first sample's. With one sample, a colour's `samples`
     * may be these very texels. */
    const ss_texture *texture;
    /* Later frames read the texture too, so the GPU keeps it until it is told to forget. It may have more
     * levels, which the GPU fills and the CPU leaves to its caller. It may be a cube, whose faces are then
     * the target's rows, in their order. */
    bool lasts;
    /* CPU. The channels that its format in GL lacks, with bits as in `kept_channels`. No draw changes them,
     * so they must be 0, or 1 for alpha, in the clear colour and in what is loaded. */
    uint8_t missing_channels;
    ss_precision precision; /* CPU. Of SS_RGBA32F: what is drawn or averaged is rounded to it */
} ss_surface;

/* Every target has depths and 8-bit stencils while a pass draws into it. The GPU knows it by its address. */
typedef struct ss_target {
    uint32_t width, height, samples; /* 1 or 4 samples a pixel */
    uint32_t color_count;            /* 0 for depths alone */
    /* By the output's location. One that a shader has no output for is left as it is. The output's type must
     * suit the format: int, uint, or else float. */
    ss_surface colors[SS_MAX_OUTPUTS];
    ss_surface depth;
    uint8_t *stencils; /* as a surface's `samples` */
} ss_target;

/* A texel, as it is stored. */
typedef union ss_clear_color {
    ss_word words[4];
    uint8_t bytes[4]; /* for the 8-bit formats */
} ss_clear_color;

/* A set of a target's parts. Colour i is bit i. */
enum { SS_PART_DEPTHS = 1 << SS_MAX_OUTPUTS, SS_PART_STENCILS = 2 << SS_MAX_OUTPUTS };

typedef struct ss_pass {
    const ss_target *target;
    /* Start from what the target holds, and not from the clear values. On the CPU, each part of it that has
     * no storage starts from its clear value even so. */
    bool load;
    uint8_t cleared_parts; /* CPU. These start from their clear values, whatever `load` says */
    ss_clear_color clear_colors[SS_MAX_OUTPUTS];
    bool has_clear_depth; /* or else it is 1 */
    float clear_depth;    /* a window depth */
    uint8_t clear_stencil;
    const ss_draw *draws;
    uint32_t draw_count;
} ss_pass;

/* Whether a part of its target starts from what is in `storage`. */
static inline bool ss_pass_loads(const ss_pass *pass, uint32_t part, const void *storage) {
    return pass->load && storage && !(pass->cleared_parts & part);
}

/* The picture is what the last pass leaves in its target's first colour, which is 8-bit, with each pixel's
 * samples averaged. Each sample counts for as much as it is opaque. */
typedef struct ss_frame {
    const ss_pass *passes;
    uint32_t pass_count; /* at least 1 */
    /* That colour's samples are multiplied by alpha (as light, if sRGB), as blending leaves them. For the
     * picture, each is first divided by its alpha, unless that is 0, and clamped and rounded to bytes. */
    bool premultiplied;
} ss_frame;

/* What a back end's lasting textures hold, by hashes. src/api/toy_play.c says of what. */
typedef struct ss_buffer_progress {
    uint64_t shapes;
    uint64_t inputs; /* 0 if they hold nothing to go on from */
    uint64_t mouse_before, mouse_through;
    uint32_t frame;
    bool is_unfinished; /* that frame was stopped part way, and the one before is whole */
} ss_buffer_progress;

static inline bool ss_is_srgb(const ss_target *target) { return target->colors[0].format == SS_SRGB8_ALPHA8; }

static inline const ss_pass *ss_last_pass(const ss_frame *frame) {
    return &frame->passes[frame->pass_count - 1];
}

/* The pixels that a draw may change: those of its target, viewport and scissor. The size is 0 if there are
 * none. */
ss_rectangle ss_draw_bounds(const ss_draw *draw, const ss_target *target);

ss_rectangle ss_rectangle_overlap(ss_rectangle a, ss_rectangle b);

/* Whether the draw shows back faces, and shades them differently. */
bool ss_draw_turns_normals(const ss_draw *draw);

/* ---- Reading geometry ---- */

/* One component of `count` vertices, as the vertex shader sees it. */
void ss_stream_read(const ss_stream *stream, uint32_t component, uint32_t first, uint32_t count, float *to);

/* The vertices of `count` of the draw's primitives, from the geometry's `first` on: ss_draw_corners for each.
 * Gives the geometry's own memory if it can, and otherwise fills `room`. */
const uint32_t *ss_draw_indices(const ss_draw *draw, uint32_t first, uint32_t count, uint32_t *room);

/* Fills `count` lanes of the vertex kernel's input rows, from `lane` on, with an instance's vertices from
 * `first` on. */
void ss_draw_fetch(const ss_draw *draw, uint32_t instance, uint32_t first, uint32_t count, ss_row *rows,
                   uint32_t lane);

/* The same from lane 0. Kernels run whole vectors, so the last vertex is repeated to fill one. Gives the
 * lanes. */
uint32_t ss_draw_fetch_batch(const ss_draw *draw, uint32_t instance, uint32_t first, uint32_t count,
                             ss_row *rows);

/* Negates the normals among those rows, for a second run that gives a back face's varyings. */
void ss_turn_normals(const ss_program *program, ss_row *rows, uint32_t lanes);
