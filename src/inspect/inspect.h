/* Looking inside a picture: one pixel in full, or every pixel briefly. It all goes through the rasterizer
 * that draws, with the same shader, so what it reports is what is on the screen. */
#pragma once

#include "base/buffer.h"
#include "glsl/glsl.h"
#include "raster/survey.h"
#include "scene/composition.h"

/* Numbers of pixels. */
typedef struct ss_pixel_counts {
    uint32_t covered, nan, negative, clipped, marked;
} ss_pixel_counts;

/* All that some passes' results depend on, as bytes. */
typedef struct ss_signature {
    ss_buffer bytes;
    size_t size; /* 0 matches nothing */
} ss_signature;

/* What looking at one pixel leaves for the next, in case the scene is the same. Start it zeroed. */
typedef struct ss_recollection {
    /* Of the passes before the last, whose targets still hold what they drew. Whoever else draws into those
     * must set its size to 0. */
    ss_signature earlier;
    /* Traces and plain programs have different vertices, and are often asked for by turns. */
    struct {
        ss_raster *raster;
        ss_signature last;
    } kept[2];
    bool is_used; /* or else there is nothing to release */
} ss_recollection;

void ss_recollection_release(ss_recollection *recollection);

/* Scratch memory comes from the arena, and any failure springs its trap. */
typedef struct ss_inspector {
    ss_raster *raster;
    const ss_composition *composition; /* what the draws' tags lead to; NULL for a pass that has no scene */
    ss_arena *arena;
    ss_recollection *recollection; /* NULL to keep nothing */
    ss_step_form steps;

    /* What ss_inspector_start fills in. */
    ss_frame frame;           /* the one pass that draws what is shown */
    const ss_target *picture; /* its target */
    uint32_t output;          /* which of that target's colours is shown */
    ss_texel_format format;   /* of that colour, or SS_DEPTH32F */
    ss_eye eye;
    const ss_draw *backdrop; /* or NULL. The frame leaves it out */
} ss_inspector;

void ss_inspector_start(ss_inspector *inspector);

/* Draws the passes before the last, which its shaders may read. Without `colors`, only if they have a say in
 * what is covered. */
void ss_inspector_draw_earlier(const ss_inspector *inspector, bool colors);

/* Where an analysis goes. All but `flags` may be NULL. */
typedef struct ss_findings {
    uint8_t *flags;
    float *values;
    /* In place of `values`. It is given them in parts and in any order, as if of a picture one pixel wide,
     * with four words a pixel. A part that is all zeros is given as NULL. */
    ss_part_fn *on_values;
    uint32_t *marks;         /* for programs lowered with `doubts`. They mean nothing if none was counted */
    ss_pixel_counts *counts; /* needed with `marks` */
} ss_findings;

/* These do the work of the functions under "Looking inside" in shadescope.h. The first needs programs that
 * were made for tracing, and its `wanted` may be NULL. */
void ss_inspector_explain(const ss_inspector *inspector, uint32_t x, uint32_t y, const ss_fragment_id *wanted,
                          ss_json *json);
void ss_inspector_history(const ss_inspector *inspector, uint32_t x, uint32_t y, ss_json *json);
int32_t ss_inspector_find(const ss_inspector *inspector, uint32_t x, uint32_t y);
void ss_inspector_analyze(const ss_inspector *inspector, const ss_findings *findings);
/* Gives how many are not 0. */
uint32_t ss_inspector_read_marks(const ss_inspector *inspector, uint32_t *marks);
void ss_inspector_overlay(const ss_inspector *inspector, uint32_t overlays, uint8_t *pixels);
/* The whole frame, earlier passes and all, with overlays. Here `to` may have both `on_part` and `bare`. */
void ss_inspector_draw(const ss_inspector *inspector, uint32_t overlays, ss_destination to);
ss_blank ss_inspector_explain_blank(const ss_inspector *inspector, uint32_t x, uint32_t y);
