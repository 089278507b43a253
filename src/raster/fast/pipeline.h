/* The fast rasterizer's stages. ../reference says what they must give.
 *
 *   trip.c         runs the stages for all of a pass's draws, each stage across all threads
 *   jobs.c           first shares out the memory that they work in
 *   vertices.c     runs the vertex shader, and snaps each vertex to a grid of 1/256 pixel
 *   coarse.c         or of 1/16, for a WebGL context
 *   bin.c          lists triangles under the tiles they touch
 *   cull.c           first drops those that cannot be seen
 *   clip.c           cuts the few that reach behind the camera, or far off screen
 *   shapes.c         makes two triangles of each point or line
 *   tiles.c        takes a tile through the draws that touch it, in order
 *   layers.c         keeps its samples, if there is more to it than one opaque draw
 *   storage.c        clears or loads its samples first, and stores them after
 *
 * An opaque draw is covered first and shaded after, so what is hidden costs no shading:
 *
 *   cover.c        finds, for each sample of a tile, the nearest triangle that covers it, by edges.h
 *   scan.c           tests the samples of any triangle, which setup.c has made ready
 *   specks.c         or of very small triangles
 *   spans.c          or of large ones that do not overlap
 *   discard.c        asks the fragment shader first, if it can discard
 *   shade.c        runs the fragment shader once for each visible pixel
 *   groups.c         four pixels in a row at a time, where it can
 *   quads.c          or two by two, if it takes derivatives
 *   joined.c           and once for all the triangles that share a quad, as far as it can
 *   interpolate.c    blends the three vertices' outputs into the shader's inputs, by weights.h
 *   facets.c         more quickly, where triangles are large
 *   quad_inputs.c    or for quads and groups that have one triangle
 *   other_inputs.c   and fills those that are flat or built in
 *   centroid.c       off the pixel's centre, where a varying asks for that
 *   encode.h         turns the shader's floats into bytes, and averages the samples
 *
 * Any other draw is ordered. scan.c finds its samples too, and then:
 *
 *   ordered.c      queues them, has them shaded, and tests their stencils and depths
 *   panes.c          or queues large triangles that need no test
 *   blend.c        blends their colours into the tile
 *   words.c          or their floats and integers, with more_samples.c
 *
 *   picture.c      hands the picture over, and survey*.c, probe.c and pick.c report on it instead
 *
 * What they hand to each other is in grid.h, triangles.h, trip.h, spots.h and worker.h. */
#pragma once

#include "raster/fast/worker.h"

/* trip.c: runs the stages up to binning for the draws of some passes, then `finish` for each tile that
 * `pixels` reaches. The passes run from `start` to `last`, less those with another target. */
typedef void ss_tile_fn(ss_worker *worker, void *context);
typedef struct ss_itinerary {
    const ss_pass *start, *last;
    ss_box pixels;
    bool replays, premultiplied, only_stores;
    ss_tile_fn *finish;
    void *context;
    bool takes_strips; /* `finish` keeps to the worker's rows */
    bool is_resumable; /* all that its shading does is to give outputs, so a memo can stand in for it */
} ss_itinerary;
bool ss_raster_run(ss_raster *raster, const ss_itinerary *plan, ss_error *error);

SS_INLINE ss_box ss_all_pixels(const ss_target *target) {
    return (ss_box){0, 0, (int32_t)target->width - 1, (int32_t)target->height - 1};
}

/* The one that a primitive belongs to. */
const ss_job *ss_job_of(const ss_trip *trip, uint32_t source);
void ss_take_job(ss_worker *worker, const ss_job *job);

/* run.c. Runs one stage's kernel on the worker's rows. */
void ss_run_kernel(ss_worker *worker, ss_stage stage, uint32_t lanes);

/* survey_colors.c: after `lanes` have been shaded, for a worker that has `sought_faults`. */
void ss_seek_faults(ss_worker *worker, uint32_t lanes);

/* watch.c, for an executor that has a watcher. */
void ss_watch_resumable_trip(ss_trip *trip);
void ss_watch_tile(ss_worker *worker);
/* `lanes` of the tile have been shaded, in so many instructions. */
void ss_count_progress(ss_worker *worker, uint32_t lanes, uint64_t work);
void ss_report_progress(ss_trip *trip);
/* Puts the outputs of the tile's next batch in the rows, if the memo has them. */
bool ss_recall_batch(ss_worker *worker, uint32_t lanes);
void ss_remember_batch(ss_worker *worker, uint32_t lanes);

/* vertices.c. `first` and `end` count through the job's instances, from 0. */
void ss_shade_vertices(ss_worker *worker, uint32_t first, uint32_t end);
/* Runs the vertex shader again for a primitive's vertices. Gives its output rows, with them in lanes 0-2.
 * The last of a line's or a point's is repeated. */
const ss_row *ss_shade_corners(ss_worker *worker, ss_origin origin);
/* Straight after either, gives the rows that back faces take in place of those. */
const ss_row *ss_shade_backs(ss_worker *worker, uint32_t lanes);
/* Divides a clip position by w, and snaps it. */
void ss_project(const ss_draw *draw, const double position[4], ss_vertex *vertex);

/* depths.c: for vertices that have been projected, and lie `size` bytes apart. */
void ss_move_into_depth_range(const ss_draw *draw, ss_vertex *first, uint32_t count, uint32_t size);

/* coarse.c: for vertices that have been stored, for a triangle's corner that is to be clipped, and for a
 * shape. */
void ss_snap_coarsely(const ss_job *job, const ss_row *positions, ss_vertex *first, uint32_t count);
void ss_move_onto_coarse_grid(const ss_draw *draw, double position[4]);
void ss_snap_shape_coarsely(const ss_job *job, ss_vertex *const corners[4]);

/* bin.c */
void ss_bin_slice(ss_worker *worker, uint32_t slice);

/* clip.c: gives the vertices of the convex polygon that is left, or 0 if nothing is. */
enum { SS_MAX_POLYGON = 3 + SS_CLIP_PLANES };
uint32_t ss_clip_triangle(ss_worker *worker, ss_origin origin, const ss_vertex *corners[SS_MAX_POLYGON]);
/* Fills in the ends of what is left of a line, and their weights. False if nothing is. */
bool ss_clip_line(ss_worker *worker, ss_origin origin, ss_vertex *const ends[2]);

/* shapes.c: gives the corners around a point or a line, or false if it cannot be seen. */
bool ss_make_shape(ss_worker *worker, uint32_t source, const ss_vertex *shape[4]);

/* Covering a triangle again costs about as much as this many instructions do on its pixels. */
enum { SS_COSTLY_SHADER = 200 };

/* tiles.c */
void ss_take_tile(ss_worker *worker, uint32_t tile);
/* Whether strips would repay their cost: each covers the whole tile again, and shades only its own rows. */
bool ss_suits_strips(const ss_trip *trip);
/* Takes the next draw that touches the tile, and fills in the owners that it wins: for an ordered draw, the
 * last fragment to pass at each sample. It writes depths and stencils, but no colour. False if there is none.
 */
bool ss_cover_next(ss_worker *worker);
/* Draws the tile, or its strip. Each row lies `stride` pixels before the one below it. `bottom_left` may be
 * NULL if the trip only stores. */
void ss_draw_tile(ss_worker *worker, uint32_t *bottom_left, uint32_t stride);

/* layers.c: ss_cover_tile, for an opaque draw that may change only part of the tile. */
void ss_cover_within_fence(ss_worker *worker);

/* storage.c */
/* Whether the trip would only store what it loaded, so that a tile which has just been taken needs no work.
 */
bool ss_leaves_tile_alone(const ss_worker *worker);
/* Clears or loads a layered tile's depths and stencils. */
void ss_start_depths(ss_worker *worker);
/* The same for its colours, before the first draw. It makes any tile layered. */
void ss_start_colors(ss_worker *worker);
/* A pixel of one of those colours: its samples if they are 8-bit, and else its four channels. */
uint32_t *ss_color_at(ss_worker *worker, uint32_t output, uint32_t x, uint32_t y);
/* These two spoil the tile's samples. The first writes to all of the target's storage and textures. */
void ss_store_tile(ss_worker *worker);
/* Makes a row of the first colour into the picture's pixels. */
void ss_finish_row(ss_worker *worker, uint32_t y, uint32_t *pixels);

/* picture.c: draws the passes from `first` up to `end`, for later ones to load or to read. */
bool ss_store_passes(ss_raster *raster, const ss_pass *first, const ss_pass *end, ss_error *error);
/* As ss_raster_draw. A painter, if there is one, is called in place of ss_draw_tile, and must leave a blank
 * tile as that does. */
typedef struct ss_painter {
    void (*paint)(ss_worker *worker, uint32_t *bottom_left, void *context);
    void *context;
} ss_painter;
bool ss_draw_picture(ss_raster *raster, const ss_frame *frame, uint8_t *pixels, ss_part_fn *on_part,
                     const ss_painter *painter, ss_error *error);

/* cover.c */
/* Moves `walk` on to the tile's next triangle, and gives its job. NULL if there is none. */
const ss_job *ss_find_job(ss_worker *worker);
/* Moves it past the triangles of the draw in hand, and gives their number. */
uint32_t ss_skip_job(ss_worker *worker);
/* Whether the tile has triangles of a later job. */
bool ss_has_more_than(const ss_worker *worker, const ss_job *job);
/* Sets the depths just outside the tile nearer than anything, so that no triangle takes those samples. */
void ss_guard_depths(ss_worker *worker);
/* That too, with the tile's own further than anything. */
void ss_clear_depths(ss_worker *worker);
/* Takes the draw in hand through its triangles, and leaves `walk` after them. Unless the tile is layered, it
 * starts from clear depths. */
void ss_cover_tile(ss_worker *worker);

/* discard.c */
void ss_propose_samples(ss_worker *worker, uint32_t triangle, uint32_t sample, ss_f4 depths, ss_i4 mask);
void ss_settle_candidates(ss_worker *worker);

/* facets.c */
size_t ss_facets_size(const ss_program *program);
void ss_make_facets(ss_worker *worker, uint32_t count);
/* These fill the smooth varyings' rows: one lane for each of the padded spots, or one vector for each group.
 */
void ss_blend_facets(ss_worker *worker, const ss_spot *spots, uint32_t count);
void ss_blend_facet_runs(ss_worker *worker, const ss_run *runs, uint32_t count);

/* interpolate.c: each fills the input rows and runs the fragment kernel. */
/* Up to a batch of padded spots, one lane each. */
void ss_shade_singles(ss_worker *worker, const ss_spot *spots, uint32_t count);
/* Runs with as many `groups` in all. Only for a tile that ss_can_shade_runs. */
void ss_shade_runs(ss_worker *worker, const ss_run *runs, uint32_t count, uint32_t groups);
SS_INLINE bool ss_can_shade_runs(const ss_worker *worker) { return worker->has_facets; }
/* As singles, or as quads if the shader takes derivatives. Shades as many of the spots as fit in a batch,
 * gives that number, and writes the lane of each. It pads the list itself. */
uint32_t ss_shade_any(ss_worker *worker, ss_spot *spots, uint32_t count, uint8_t lanes[SS_BATCH]);

/* quad_inputs.c: the same for up to a quarter as many quads, each given by its bottom left pixel. */
void ss_shade_quads(ss_worker *worker, const ss_spot *quads, uint32_t count);
/* It does not look for quads that follow one another. */
void ss_shade_lone_quads(ss_worker *worker, const ss_spot *quads, uint32_t count);
/* The same for uniform groups, each given by its left pixel. */
void ss_shade_lone_groups(ss_worker *worker, const ss_spot *groups, uint32_t count);
/* Each of a run's `groups` is a quad. */
void ss_shade_quad_runs(ss_worker *worker, const ss_run *runs, uint32_t count, uint32_t quads);

/* other_inputs.c */
typedef struct ss_weights {
    float corners[3]; /* perspective-correct */
    float depth, inverse_w;
} ss_weights;
ss_weights ss_weigh_spot(const ss_worker *worker, ss_spot spot);

SS_INLINE ss_row *ss_fragment_outputs(const ss_worker *worker) {
    return worker->rows + worker->program->fragment.input_count;
}

/* centroid.c: after the smooth varyings' rows are filled, moves those that are `centroid`. */
void ss_move_to_centroids(ss_worker *worker, const ss_spot *spots, uint32_t count);
