/* All that happened to one pixel: the `PixelHistory` of web/lib/history-types.ts. */
#include "inspect/parts.h"

/* ---- Culled faces ----
 *
 * They make no fragments. So before each draw that culls comes a ghost of it, which culls the other side and
 * passes no test. The real draws stay as they are, down to their rounding. */

/* A blended solid is drawn one side after the other. */
static bool are_two_sides(const ss_draw *a, const ss_draw *b) {
    return a->coat == b->coat && a->first_primitive == b->first_primitive;
}

static ss_pass with_ghosts(const ss_pass *pass, ss_arena *arena) {
    /* Ghosts double a pass's time and memory, which a very large one cannot spare. */
    enum { MOST_PRIMITIVES = 4000000 };
    double primitives = 0;
    for (uint32_t i = 0; i < pass->draw_count; i++)
        primitives += (double)ss_draw_instances(&pass->draws[i]) * pass->draws[i].primitive_count;
    if (primitives > MOST_PRIMITIVES) return *pass;

    ss_draw *draws = SS_NEW(arena, ss_draw, 2 * (size_t)pass->draw_count), *next = draws;
    for (const ss_draw *draw = pass->draws, *end = draw + pass->draw_count; draw < end; draw++) {
        bool has_other_side = (draw > pass->draws && are_two_sides(draw, draw - 1)) ||
                              (draw + 1 < end && are_two_sides(draw, draw + 1));
        if (draw->primitive == SS_PRIMITIVE_TRIANGLES && draw->state.cull != SS_CULL_NONE &&
            !has_other_side) {
            *next = *draw;
            next->is_ghost = true;
            next++->state =
                (ss_state){.cull = draw->state.cull == SS_CULL_BACK ? SS_CULL_FRONT : SS_CULL_BACK,
                           .clockwise = draw->state.clockwise,
                           .depth_test = SS_NEVER};
        }
        *next++ = *draw;
    }
    ss_pass haunted = *pass;
    haunted.draws = draws;
    haunted.draw_count = (uint32_t)(next - draws);
    return haunted;
}

ss_pick *ss_take_pick(const ss_inspector *inspector, uint32_t x, uint32_t y, const ss_fragment_id *wanted,
                      ss_ledger *ledger) {
    ss_trap *trap = inspector->arena->trap;
    ss_pass pass = with_ghosts(inspector->frame.passes, inspector->arena);
    ss_frame frame = inspector->frame;
    frame.passes = &pass;
    ss_pick *pick = SS_NEW(inspector->arena, ss_pick, 1);
    if (inspector->backdrop) {
        /* The pixel starts from the backdrop's colour there. */
        ss_pass behind = pass;
        behind.draws = inspector->backdrop;
        behind.draw_count = 1;
        if (!ss_raster_pick(inspector->raster, &(ss_frame){&behind, 1, false}, (ss_probe){x, y, 0, NULL},
                            pick, trap->error))
            ss_trap_spring(trap);
        memcpy(pass.clear_colors->bytes, pick->color, sizeof pick->color);
    }
    if (!ss_raster_pick_all(ss_raster_for_pixel(inspector, &pass), &frame,
                            (ss_probe){x, y, inspector->output, wanted}, pick, ledger, trap->error))
        ss_trap_spring(trap);
    return pick;
}

int32_t ss_inspector_find(const ss_inspector *inspector, uint32_t x, uint32_t y) {
    ss_trap *trap = inspector->arena->trap;
    int32_t tag;
    if (!ss_raster_find(ss_raster_for_pixel(inspector, inspector->frame.passes), &inspector->frame, x, y,
                        &tag, trap->error))
        ss_trap_spring(trap);
    return tag;
}

/* ---- One sample ---- */

static void write_stencil(ss_json *json, const ss_stencil_face *face, const ss_outcome *outcome) {
    ss_stencil_op operation = outcome->result == SS_FAILED_STENCIL ? face->fail
                              : outcome->result == SS_FAILED_DEPTH ? face->depth_fail
                                                                   : face->pass;
    ss_json_open(json, "stencil", '{');
    ss_write_test(json, face->test);
    ss_json_number(json, "reference", face->reference);
    ss_json_number(json, "readMask", face->read_mask);
    ss_json_number(json, "writeMask", face->write_mask);
    ss_json_number(json, "before", outcome->before.stencil);
    ss_json_bool(json, "passed", outcome->result != SS_FAILED_STENCIL);
    ss_write_choice(json, "operation", SS_KEY(stencil.pass), operation);
    ss_json_number(json, "after", outcome->after.stencil);
    ss_json_close(json, '}');
}

static void write_depth(ss_json *json, const ss_state *state, const ss_outcome *outcome) {
    ss_json_open(json, "depth", '{');
    ss_write_test(json, state->depth_test);
    ss_json_float(json, "fragment", outcome->depth);
    ss_json_float(json, "stored", outcome->before.depth);
    ss_json_bool(json, "passed", outcome->result == SS_PASSED);
    ss_json_bool(json, "written", outcome->result == SS_PASSED && !state->keeps_depth);
    ss_json_close(json, '}');
}

static void write_pair(ss_json *json, const char *key, const char *first, const char *second) {
    ss_json_open(json, key, '[');
    ss_json_string(json, NULL, first);
    ss_json_string(json, NULL, second);
    ss_json_close(json, ']');
}

static void write_term(ss_json *json, const char *key, const ss_blend_term *term, ss_blend_factor for_color,
                       ss_blend_factor for_alpha) {
    static const char *const NAMES[] = {
        [SS_FACTOR_ZERO] = "zero",
        "one",
        [SS_FACTOR_SOURCE_COLOR] = "source-color",
        "one-minus-source-color",
        [SS_FACTOR_TARGET_COLOR] = "destination-color",
        "one-minus-destination-color",
        [SS_FACTOR_CONSTANT_COLOR] = "constant-color",
        "one-minus-constant-color",
        [SS_FACTOR_SOURCE_ALPHA] = "source-alpha",
        "one-minus-source-alpha",
        [SS_FACTOR_TARGET_ALPHA] = "destination-alpha",
        "one-minus-destination-alpha",
        [SS_FACTOR_CONSTANT_ALPHA] = "constant-alpha",
        "one-minus-constant-alpha",
        [SS_FACTOR_SOURCE_ALPHA_SATURATE] = "source-alpha-saturate",
    };
    ss_json_open(json, key, '{');
    ss_json_floats(json, "value", term->value, 4);
    write_pair(json, "factorNames", NAMES[for_color], NAMES[for_alpha]);
    ss_json_floats(json, "factor", term->factor, 4);
    ss_json_close(json, '}');
}

static void write_color(ss_json *json, ss_texel_format format, const ss_state *state,
                        const ss_outcome *outcome) {
    static const char *const OPERATIONS[] = {[SS_EQUATION_ADD] = "add",
                                             [SS_EQUATION_SUBTRACT] = "subtract",
                                             [SS_EQUATION_REVERSE_SUBTRACT] = "reverse-subtract",
                                             [SS_EQUATION_MIN] = "min",
                                             [SS_EQUATION_MAX] = "max"};
    const ss_blend_state *blend = &state->blend;
    ss_json_open(json, "color", '{');
    ss_write_words(json, "before", ss_format_letter(format), outcome->before.color, 4);
    if (outcome->is_blended) {
        ss_json_open(json, "blend", '{');
        write_term(json, "source", &outcome->source, blend->source_color, blend->source_alpha);
        write_term(json, "destination", &outcome->target, blend->target_color, blend->target_alpha);
        write_pair(json, "operations", OPERATIONS[blend->color_op], OPERATIONS[blend->alpha_op]);
        ss_json_floats(json, "result", outcome->sum, 4);
        ss_json_close(json, '}');
    }
    ss_word mask[4];
    for (int channel = 0; channel < 4; channel++) mask[channel].u = ~state->kept_channels >> channel & 1;
    ss_write_words(json, "mask", 'b', mask, 4);
    ss_write_words(json, "after", ss_format_letter(format), outcome->after.color, 4);
    ss_json_close(json, '}');
}

/* ---- The pixel ---- */

void ss_write_entry(ss_json *json, const char *key, const ss_inspector *inspector, const ss_entry *entry) {
    static const char *const RESULTS[] = {[SS_DISCARDED] = "discarded",
                                          [SS_FAILED_STENCIL] = "stencil-failed",
                                          [SS_FAILED_DEPTH] = "depth-failed",
                                          [SS_PASSED] = "passed"};
    const ss_draw *draw = entry->source.draw;
    bool has_output =
        inspector->format != SS_DEPTH32F &&
        (draw->executable->program->output_mask & ~draw->state.kept_outputs) >> inspector->output & 1;
    ss_json_open(json, key, '{');
    ss_write_origin(json, &entry->source);
    ss_json_number(json, "omittedBefore", entry->omitted_before);
    ss_json_open(json, "outcomes", '[');
    for (uint32_t left = entry->sample_mask; left; left &= left - 1) {
        const ss_outcome *outcome = &entry->outcomes[__builtin_ctz(left)];
        bool is_tested = !draw->is_ghost && outcome->result != SS_DISCARDED;
        ss_json_open(json, NULL, '{');
        ss_json_number(json, "sample", __builtin_ctz(left));
        ss_json_string(json, "result", draw->is_ghost ? "culled" : RESULTS[outcome->result]);
        if (is_tested && draw->state.has_stencil)
            write_stencil(json, &draw->state.stencil[!entry->source.front_facing], outcome);
        if (is_tested && outcome->result != SS_FAILED_STENCIL) write_depth(json, &draw->state, outcome);
        if (has_output && outcome->result == SS_PASSED)
            write_color(json, inspector->format, &draw->state, outcome);
        ss_json_close(json, '}');
    }
    ss_json_close(json, ']');
    ss_json_close(json, '}');
}

void ss_write_stored(ss_json *json, const char *key, ss_texel_format format, const ss_stored *stored) {
    ss_json_open(json, key, '{');
    if (format != SS_DEPTH32F) ss_write_words(json, "color", ss_format_letter(format), stored->color, 4);
    ss_json_float(json, "depth", stored->depth);
    ss_json_number(json, "stencil", stored->stencil);
    ss_json_close(json, '}');
}

void ss_write_as_shown(ss_json *json, ss_texel_format format, const ss_stored *stored) {
    ss_word texel[4] = {{.f = stored->depth}};
    if (format != SS_DEPTH32F) memcpy(texel, stored->color, sizeof texel);
    /* Bytes are held as integers here, and integers are shown as bytes. */
    ss_texture one = {.format = ss_holds_bytes(format) ? SS_RGBA32UI : format,
                      .level_count = 1,
                      .levels = {{1, 1, 1, texel, NULL}}};
    uint8_t bytes[4];
    ss_texture_preview(&one, 0, 0, 1, bytes);
    ss_write_bytes(json, "color", bytes);
}

void ss_write_history(ss_json *json, const char *key, const ss_inspector *inspector, const ss_pick *pick) {
    ss_json_open(json, key, '{');
    ss_json_number(json, "x", pick->probe.x);
    ss_json_number(json, "y", pick->probe.y);
    ss_write_format(json, inspector->format);
    ss_json_bool(json, "premultiplied", inspector->frame.premultiplied);
    ss_write_stored(json, "clear", inspector->format, &pick->start);
    ss_json_open(json, "entries", '[');
    for (uint32_t i = 0; i < pick->entry_count; i++)
        ss_write_entry(json, NULL, inspector, &pick->entries[pick->order[i]]);
    ss_json_close(json, ']');
    ss_json_open(json, "samples", '[');
    for (uint32_t i = 0; i < inspector->picture->samples; i++)
        ss_write_stored(json, NULL, inspector->format, &pick->samples[i]);
    ss_json_close(json, ']');
    if (inspector->composition->shown == SS_PICTURE_SHEET)
        ss_write_bytes(json, "color", pick->color);
    else
        ss_write_as_shown(json, inspector->format, pick->samples);
    ss_json_close(json, '}');
}

void ss_inspector_history(const ss_inspector *inspector, uint32_t x, uint32_t y, ss_json *json) {
    ss_write_history(json, NULL, inspector, ss_take_pick(inspector, x, y, NULL, NULL));
}
