/* What one recorded pass did to a pixel. */
#include "api/objects.h"
#include "context/inspect/parts.h"
#include "context/recorder.h"
#include "raster/resolve.h"

/* The attachment that has the question's layer, or SS_ATTACHMENT_COUNT. */
static uint32_t find_attachment(const ss_question *question) {
    const ss_pass_part *parts = question->event->pass.parts;
    uint32_t i = 0;
    while (i < SS_ATTACHMENT_COUNT &&
           !(parts[i].is_used && parts[i].owner == question->attachment && parts[i].layer == question->layer))
        i++;
    return i;
}

/* Those of the pixel's own attachment, and of the depths and the stencils. */
static void write_clears(ss_json *json, const ss_recorded_pass *pass, uint32_t attachment) {
    ss_json_open(json, "clears", '[');
    for (uint32_t i = 0; i < SS_ATTACHMENT_COUNT; i++) {
        const ss_pass_part *part = &pass->parts[i];
        if (!part->is_cleared || !part->clear_number || (i != attachment && i < SS_ATTACHMENT_DEPTH))
            continue;
        ss_json_open(json, NULL, '{');
        ss_json_number(json, "number", part->clear_number);
        if (i == SS_ATTACHMENT_STENCIL)
            ss_json_number(json, "stencil", part->value.bytes[0]);
        else if (i == SS_ATTACHMENT_DEPTH)
            ss_json_float(json, "depth", part->value.words->f);
        else
            ss_write_texel(json, "color", part->shape.format, &part->value);
        ss_json_close(json, '}');
    }
    ss_json_close(json, ']');
}

/* The samples, and their average as a shader would read it. */
static void write_result(ss_json *json, const ss_image_shape *shape, const ss_pick *pick) {
    uint32_t samples[4 * 4], texel[4];
    ss_json_open(json, "samples", '[');
    for (size_t s = 0; s < shape->samples; s++) {
        const ss_stored *stored = &pick->samples[s];
        ss_write_stored(json, NULL, shape->format, stored);
        if (shape->format == SS_DEPTH32F)
            memcpy(samples + s, &stored->depth, sizeof stored->depth);
        else if (ss_holds_bytes(shape->format))
            for (size_t i = 0; i < 4; i++) ((uint8_t *)samples)[4 * s + i] = (uint8_t)stored->color[i].u;
        else
            memcpy(samples + 4 * s, stored->color, sizeof stored->color);
    }
    ss_json_close(json, ']');
    if (shape->samples > 1) ss_resolve_samples(shape->format, shape->precision, samples, 1, texel);
    ss_write_texel(json, "color", shape->format, shape->samples > 1 ? texel : samples);
}

static void write_earlier(ss_json *json, const ss_pass_part *owner) {
    ss_cause cause = ss_cause_of(owner->before);
    ss_write_cause(json, "earlier", &cause, owner->shape.format);
}

void ss_write_pass_event(const ss_question *question) {
    const ss_recorded_pass *pass = &question->event->pass;
    ss_json *json = question->json;
    ss_trap *trap = question->arena->trap;
    const ss_pass_part *owner = &pass->parts[ss_min(question->attachment, SS_ATTACHMENT_DEPTH)];
    uint32_t attachment = find_attachment(question);
    if (question->x >= pass->width || question->y >= pass->height ||
        (attachment == SS_ATTACHMENT_COUNT && !owner->before)) {
        ss_fail(trap->error, SS_ERROR_SCENE, "The pass has no such pixel.");
        ss_trap_spring(trap);
    }
    if (attachment == SS_ATTACHMENT_COUNT) {
        ss_json_string(json, "kind", "elsewhere");
        write_earlier(json, owner);
        return;
    }

    const ss_pass_part *part = &pass->parts[attachment];
    ss_staged_pass *staged = SS_NEW(question->arena, ss_staged_pass, 1);
    if (!ss_event_recall(question->event, staged)) ss_trap_spring(trap);
    ss_inspector inspector = {.raster = question->event->context->renderer->raster,
                              .arena = question->arena,
                              .steps = SS_STEPS_PACKED,
                              .frame = staged->frame,
                              .picture = &staged->target,
                              .output = attachment < SS_ATTACHMENT_DEPTH ? attachment : 0,
                              .format = part->shape.format};
    ss_json_string(json, "kind", "pass");
    write_clears(json, pass, attachment);
    const ss_pick *pick = ss_write_pass_fragments(question, &inspector);
    ss_write_stored(json, "start", inspector.format, &pick->start);
    write_result(json, &part->shape, pick);
    if (!part->is_cleared && owner->before) write_earlier(json, owner);
}
