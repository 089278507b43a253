/* Events, and the budget for them. */
#include "context/recorder.h"

enum {
    BASE_BUDGET = 64 << 20, /* bytes */
    MAX_PASSES = 1024,
};

ss_event *ss_event_create(ss_context *context, bool is_pass) {
    ss_event *event = ss_context_alloc(context, sizeof *event);
    if (!event) return NULL;
    memset(event, 0, sizeof *event);
    event->context = context;
    event->holds = 1;
    event->serial = ++context->last_serial;
    event->kind = is_pass ? SS_EVENT_PASS : SS_EVENT_WRITE;
    event->older = context->newest;
    *(event->older ? &event->older->newer : &context->oldest) = event;
    context->newest = event;
    context->pass_count += is_pass;
    context->unrun_count += is_pass;
    return event;
}

static void forget(ss_event *event) {
    ss_context *context = event->context;
    if (event->kind == SS_EVENT_PASS) {
        context->pass_count--;
        context->unrun_count -= !event->pass.has_run;
        ss_pass_empty(event);
    } else if (event->kind == SS_EVENT_WRITE) {
        ss_event_release(event->write.earlier.event);
        ss_event_release(event->write.source.event);
    }
    event->kind = SS_EVENT_FORGOTTEN;
    if (context->open == event) context->open = NULL;
}

void ss_event_release(ss_event *event) {
    if (!event || --event->holds) return;
    ss_context *context = event->context;
    *(event->older ? &event->older->newer : &context->oldest) = event->newer;
    *(event->newer ? &event->newer->older : &context->newest) = event->older;

    /* Freeing one frees those before it, which is too long a chain for the stack. So they queue. */
    event->older = context->dying;
    context->dying = event;
    if (context->is_freeing) return;
    context->is_freeing = true;
    while (context->dying) {
        event = context->dying;
        context->dying = event->older;
        forget(event);
        free(event);
    }
    context->is_freeing = false;
}

ss_cause ss_cause_of(const ss_version *version) {
    ss_cause cause = {version->made_by, 0, version->value, version->number};
    for (uint32_t i = 0; cause.event && cause.event->kind == SS_EVENT_PASS && i < SS_ATTACHMENT_COUNT; i++)
        if (cause.event->pass.parts[i].after == version) cause.attachment = i;
    return cause;
}

ss_event *ss_context_find_event(const ss_context *context, uint64_t serial) {
    ss_event *event = context->newest;
    while (event && event->serial != serial) event = event->older;
    return event;
}

bool ss_context_each_pass(ss_context *context, bool (*visit)(ss_event *event)) {
    ss_event *event = context->oldest;
    if (event) event->holds++;
    while (event) {
        bool goes_on = event->kind != SS_EVENT_PASS || visit(event);
        ss_event *next = goes_on ? event->newer : NULL;
        if (next) next->holds++;
        ss_event_release(event);
        if (!goes_on) return false;
        event = next;
    }
    return true;
}

/* ---- The budget ---- */

/* A frame's history is about as large as the targets and buffers that the frame rewrites. */
uint64_t ss_context_budget(const ss_context *context) { return BASE_BUDGET + context->live_bytes; }

static bool can_be_had(ss_version *version, ss_form form) {
    return ss_version_can_return(version) || ss_version_is_ready(version, form);
}

/* A pass goes too if what it read has gone for good. So any pass that is left can be run again. */
static bool forget_if_due(ss_event *event) {
    const ss_context *context = event->context;
    if (context->kept_bytes > ss_context_budget(context) / 2 || context->pass_count > MAX_PASSES / 2 ||
        ss_pass_each_input(event, can_be_had))
        forget(event);
    return true;
}

bool ss_context_keep_within_budget(ss_context *context) {
    if (context->pass_count < MAX_PASSES) {
        if (context->kept_bytes <= ss_context_budget(context)) return true;
        ss_context_shed(context, NULL);
        if (context->kept_bytes <= ss_context_budget(context) / 2) return true;
    }
    return ss_context_settle(context) && ss_context_each_pass(context, forget_if_due);
}
