/* Which bytes of earlier versions are worth keeping. Any that a pass made can be made again, from the nearest
 * that are still there. */
#include "context/recorder.h"

/* A level that is never cleared is copied after so many passes, so that its history outlasts the oldest. */
enum { PASSES_A_CHECKPOINT = 32 };

static bool has_room(const ss_context *context) {
    return context->kept_bytes < ss_context_budget(context) / 2;
}

/* The inspector goes back through n passes, one by one. On the way to each, the versions are kept at those
 * ranks that are its own with low bits cleared. That takes log n copies, and n log n runs in all. */
static bool is_on_the_way_back(const ss_version *input, const ss_event *event) {
    const ss_context *context = event->context;
    if (!context->recalled || !input->made_by || context->kept_bytes > ss_context_budget(context) / 2 * 3)
        return false;
    uint32_t goal = context->recalled->pass.rank;
    return __builtin_clz((goal ^ input->made_by->pass.rank) | 1) !=
           __builtin_clz((goal ^ event->pass.rank) | 1);
}

bool ss_is_checkpoint(const ss_version *input, const ss_event *event) {
    return is_on_the_way_back(input, event) ||
           (input->distance >= PASSES_A_CHECKPOINT && has_room(event->context));
}

static void shed(ss_version *input, const ss_event *event) {
    if (input && !input->is_current && !input->pins && ss_version_can_return(input) &&
        !has_room(event->context) && !is_on_the_way_back(input, event))
        ss_version_drop_bytes(input);
}

void ss_pass_shed_inputs(const ss_event *event) {
    for (uint32_t i = 0; i < SS_ATTACHMENT_COUNT; i++) shed(event->pass.parts[i].before, event);
    for (const ss_view *view = event->pass.views; view; view = view->next)
        for (uint32_t i = 0; i < view->texture.level_count; i++) shed(view->levels[i], event);
}

void ss_context_shed(ss_context *context, const ss_event *last) {
    for (const ss_event *event = context->newest; event != last && !has_room(context); event = event->older)
        if (event->kind == SS_EVENT_PASS) ss_pass_shed_inputs(event);
}
