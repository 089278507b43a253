/* A canvas's pixel, one event at a time. web/webgl/inspect goes from each event to those before it, and its
 * events.ts has the types of the JSON. */
#pragma once

#include "context/history.h"
#include "inspect/parts.h"

enum { SS_ANY = -1 };

/* Which fragments of a pass get a trace. */
typedef struct ss_trace_choice {
    size_t budget;                       /* bytes of JSON, past which no more do */
    int64_t number, instance, primitive; /* of the call, and within it. Each may be SS_ANY */
} ss_trace_choice;

typedef struct ss_question {
    ss_event *event;
    uint32_t attachment;  /* as in an ss_cause */
    uint32_t x, y, layer; /* from the bottom left */
    ss_texel_format format;
    ss_trace_choice choice;
    ss_arena *arena;
    ss_json *json;
} ss_question;

/* ---- events.c ---- */

/* What the event with that serial did to a pixel of a level of that format, as JSON for ss_text_destroy. The
 * last four are an ss_trace_choice. */
SS_API char *ss_context_inspect_event(ss_context *context, double serial, uint32_t attachment,
                                      ss_texel_format format, uint32_t x, uint32_t y, uint32_t layer,
                                      uint32_t budget, double number, double instance, double primitive);
/* A level's pixel as it is now, and what made it. With `is_divided`, its colour is divided by its alpha, as a
 * canvas's picture is. */
SS_API char *ss_image_inspect_texel(ss_image *image, uint32_t level, uint32_t x, uint32_t y, uint32_t layer,
                                    bool is_divided);

/* `format` is that of the level that it made. */
void ss_write_cause(ss_json *json, const char *key, const ss_cause *cause, ss_texel_format format);
/* Four numbers, as an ss_stored has a colour's. A depth is the first. */
void ss_write_texel(ss_json *json, const char *key, ss_texel_format format, const void *texel);

/* ---- pass.c ---- */

/* Writes the members of a `PassEvent`. */
void ss_write_pass_event(const ss_question *question);

/* ---- fragments.c ---- */

/* Replays the inspector's pass at the pixel, and writes `programs`, `entries` and `traces`. */
const ss_pick *ss_write_pass_fragments(const ss_question *question, ss_inspector *inspector);
