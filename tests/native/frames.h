/* Seeded random frames, which between them use all that a frame can hold. */
#pragma once

#include "raster/raster.h"
#include "triangles.h"

/* A frame has some of these and not the others, since a frame with all would show little of each. */
enum feature {
    DEPTH_STATE = 1, /* the test, the write, the bias and the clear value */
    STENCIL = 2,
    BLENDING = 4,
    MASKS = 8,
    TEXTURES = 16,
    TARGETS = 32, /* of any format, with several colours or none, which later passes read */
    LINES_AND_POINTS = 64,
    INSTANCES = 128,
    RECORDED = 256, /* what frame.h marks as the CPU's alone. No portable frame has it */
    ALL_FEATURES = 511,
    STACKS = 512, /* with RECORDED: large draws, often costly, in the plain states that have shortcuts */
};

/* The fragment shaders. */
typedef enum body {
    PAINT,
    FACING,
    FLAT,
    COORDINATES,
    DERIVATIVES,
    DISCARD,
    LOOP,
    CENTROID,
    READ_2D,
    READ_LEVEL,
    READ_CUBE,
    READ_3D,
    READ_ARRAY,
    READ_IN_VERTEX,
    BLOCK,
    SHOW_FLOATS,
    SHOW_INTS,
    SHOW_UINTS,
    SHOW_SHADOW, /* these four read pixel for pixel */
    WRITE_DEPTH,
    POINT_COORD,
    BODY_COUNT,
} body;

/* Their outputs, by location: floats, ints, uints or none. */
typedef enum outputs { OUT_F, OUT_I, OUT_U, OUT_FF, OUT_F_IU, OUTPUTS_COUNT } outputs;

enum { PICTURE_COUNT = 8, TARGET_COUNT = 3 };

typedef struct frame_maker {
    ss_error error;
    ss_trap trap;
    ss_arena lasting, arena;                          /* the second holds the latest frame */
    ss_executable shaders[BODY_COUNT][OUTPUTS_COUNT]; /* compiled on first use */
    ss_picture *pictures[PICTURE_COUNT];
    bool is_portable; /* keeps clear of what OpenGL leaves to the driver */

    /* Of the latest frame. */
    uint64_t seed;
    uint32_t features;
    /* A difference in rounding may grow large at a few pixels: where it picks another texel or the other of
     * two crossing triangles, or blending multiplies it. */
    bool is_touchy;
    const ss_texture *drawn[TARGET_COUNT * (SS_MAX_OUTPUTS + 1)]; /* what its passes leave */
    uint32_t drawn_count;
    uint32_t slabs_taken;
    bool has_crossed;
    float bias_units;
} frame_maker;

frame_maker *frame_maker_create(void);
void frame_maker_destroy(frame_maker *self);

/* Valid until the next call. Its first pass into each target clears it. Unless it is touchy, no two triangles
 * are at nearly the same depth, where rounding would choose between them, but at exactly the same. */
ss_frame random_frame(frame_maker *self, uint64_t seed);

/* ---- Its parts ---- */

static inline double between(frame_maker *self, double low, double high) {
    return low + (high - low) * next_random(&self->seed);
}
static inline uint32_t below(frame_maker *self, uint32_t count) { return (uint32_t)between(self, 0, count); }
static inline bool one_in(frame_maker *self, uint32_t count) { return below(self, count) == 0; }

/* Slabs of depth lie this far apart in clip space, and each instance of a primitive takes the next. */
#define SLAB_SPACING 0x1p-13
enum { MAX_PRIMITIVES = 3072, MAX_INSTANCES = 4 };

typedef enum geometry_kind { ANY_SIZE, LARGE, STEEP } geometry_kind;

const ss_geometry *random_geometry(frame_maker *self, uint32_t corners, geometry_kind kind);

/* Gives the draw its shader, uniforms and textures. A body that shows a texture shows `shown`, if there is
 * one. */
void choose_shader(frame_maker *self, ss_draw *draw, body index, outputs given, const ss_texture *shown);

/* Compiles into `arena`. Destroy its `source`. */
ss_executable compile_shader(const char *vertex, const char *fragment, ss_arena *arena);
