/* The varyings that transform feedback takes from a linked program. */
#pragma once

#include "context/context.h"
#include "context/programs/limits.h"
#include "context/programs/linked.h"

enum { SS_NO_ROW = UINT8_MAX };

/* A varying, or one element of it. */
typedef struct ss_capture {
    const char *name;
    const struct ss_type *type;
    uint32_t size; /* in words */
    uint32_t row;  /* its first, among the outputs of the capturer; SS_NO_ROW if it is all zeros */
} ss_capture;

typedef struct ss_captures {
    SS_LIST(ss_capture) list;
    bool are_separate; /* each goes to a buffer of its own */
} ss_captures;

const ss_captures *ss_linked_captures(const ss_linked *linked);

/* Of a program that has any. Its vertex kernel gives them, read by a fragment or not. NULL on failure. */
const ss_executable *ss_linked_capturer(ss_linked *linked, ss_renderer *renderer, ss_error *error);

/* ---- feedback.c ---- */

/* Where the next vertex goes in a buffer. */
typedef struct ss_outlet {
    uint8_t *next;
    uint32_t room; /* in bytes */
} ss_outlet;

/* Writes the captures of `count` vertices of each instance. There are SS_MAX_CAPTURE_BUFFERS outlets. */
SS_API ss_draw_result ss_context_capture(ss_context *context, uint32_t first, uint32_t count,
                                         uint32_t instances, ss_outlet *outlets);
