/* A linked program of a WebGL2 context: what a draw needs of it. */
#pragma once

#include "frame/frame.h"
#include "glsl/glsl.h"

typedef struct ss_linked ss_linked;

/* It is counted, so that a recorded draw can outlive deleteProgram or another link. Both take NULL. */
ss_linked *ss_linked_hold(ss_linked *linked);
SS_API void ss_linked_release(ss_linked *linked);

/* The uniforms as they are now, with the members of uniform blocks. A recorded draw copies them. */
SS_API ss_word *ss_linked_words(const ss_linked *linked);
uint32_t ss_linked_word_count(const ss_linked *linked);

/* A bit for each location of the active attributes. */
uint32_t ss_linked_locations(const ss_linked *linked);

/* The active samplers have the slots from 0 up to this. */
uint32_t ss_linked_slot_count(const ss_linked *linked);

/* The program lowered in one way, which is done on first use: `{.show_variable = -1}` is the way to draw it.
 * It has modules if there is a renderer that can link them. It lasts as long as the program does, but for one
 * that shows a variable, which lasts until another is shown. NULL on failure. */
const ss_executable *ss_linked_executable(ss_linked *linked, ss_lower_options options, ss_renderer *renderer,
                                          ss_error *error);

/* The text that a stage was compiled from. */
ss_source ss_linked_text(const ss_linked *linked, ss_stage stage);
