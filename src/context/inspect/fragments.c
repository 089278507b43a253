/* The fragments of one pass at one pixel, with the calls behind them and their traces. */
#include "context/inspect/parts.h"
#include "context/programs/linked.h"

enum {
    FEW_FRAGMENTS = 16,
    MOST_FRAGMENTS = 4096,
    EFFECT_BYTES = 8 << 20, /* beyond the budget: effects are traced unasked, for their reads */
};

typedef struct lister {
    const ss_question *question;
    const ss_recorded_pass *recorded;
    ss_inspector *inspector;
    ss_pass pass;
    ss_draw *draws;       /* the pass's, in which traced programs are put */
    const char **excuses; /* by tag: why its program cannot be traced; or NULL */
    ss_ledger ledger;
} lister;

static uint32_t line_count(const lister *self) { return ss_min(self->ledger.count, self->ledger.capacity); }

/* Of those that are kept, in order. */
static ss_ledger_line *line_at(const lister *self, uint32_t index) {
    const ss_ledger *ledger = &self->ledger;
    return ss_ledger_at(ledger,
                        index < ledger->capacity / 2 ? index : index + ledger->count - line_count(self));
}

static const ss_call_note *note_of(const lister *self, const ss_ledger_line *line) {
    return &self->recorded->notes[line->entry.source.draw->tag];
}

static const ss_pick *replay(lister *self, uint32_t capacity) {
    const ss_question *question = self->question;
    if (capacity > self->ledger.capacity)
        self->ledger = (ss_ledger){SS_NEW(question->arena, ss_ledger_line, capacity), capacity, 0};
    return ss_take_pick(self->inspector, question->x, self->recorded->height - 1 - question->y, NULL,
                        &self->ledger);
}

/* ---- Which are traced ---- */

/* Whether it is a triangle with its corners at the screen's, or beyond. */
static bool fills_screen(const ss_ledger_line *line) {
    const float corner = 0.999f; /* a projection may round it */
    if (line->entry.source.draw->primitive != SS_PRIMITIVE_TRIANGLES || !line->entry.passed_any) return false;
    for (int k = 0; k < 3; k++) {
        const ss_word *position = line->fragment.vertex_outputs[k];
        if (fminf(fabsf(position[0].f), fabsf(position[1].f)) < corner * fabsf(position[3].f)) return false;
    }
    return true;
}

static bool may_be_effect(const lister *self, const ss_ledger_line *line) {
    const ss_linked *linked = note_of(self, line)->linked;
    return linked && ss_linked_slot_count(linked) && fills_screen(line);
}

static bool fits(int64_t wanted, uint32_t value) { return wanted == SS_ANY || wanted == value; }

static bool is_chosen(const lister *self, const ss_ledger_line *line) {
    const ss_trace_choice *choice = &self->question->choice;
    const ss_provenance *source = &line->entry.source;
    const ss_call_note *note = note_of(self, line);
    return note->linked && self->question->json->size < choice->budget &&
           fits(choice->number, note->number) &&
           fits(choice->instance, source->draw->first_instance + source->instance) &&
           fits(choice->primitive, source->primitive);
}

/* Gives whether any program was changed. */
static bool use_traced_programs(lister *self) {
    bool has_changed = false;
    for (uint32_t i = 0; i < line_count(self); i++) {
        const ss_ledger_line *line = line_at(self, i);
        uint32_t tag = line->entry.source.draw->tag;
        ss_draw *draw = &self->draws[tag];
        if (!(is_chosen(self, line) || may_be_effect(self, line)) || self->excuses[tag] ||
            draw->executable->program->trace)
            continue;
        /* With no renderer it is interpreted, which for one pixel is quicker than emitting it. */
        ss_error error;
        const ss_executable *traced =
            ss_linked_executable(note_of(self, line)->linked,
                                 (ss_lower_options){.show_variable = -1, .trace = true}, NULL, &error);
        if (traced)
            draw->executable = traced;
        else
            self->excuses[tag] = ss_arena_text(self->question->arena, error.message, strlen(error.message));
        has_changed |= traced != NULL;
    }
    return has_changed;
}

/* ---- Writing ---- */

static void write_source_text(ss_json *json, const char *key, const ss_linked *linked, ss_stage stage) {
    ss_source source = ss_linked_text(linked, stage);
    ss_json_text(json, key, source.text, source.size);
}

static void write_programs(const lister *self) {
    ss_json *json = self->question->json;
    ss_json_open(json, "programs", '[');
    for (uint32_t i = 0; i < line_count(self); i++) {
        const ss_linked *linked = note_of(self, line_at(self, i))->linked;
        uint32_t first = 0;
        while (note_of(self, line_at(self, first))->linked != linked) first++;
        if (!linked || first < i) continue;
        ss_json_open(json, NULL, '{');
        ss_json_number(json, "address", (double)(uintptr_t)linked);
        write_source_text(json, "vertexSource", linked, SS_STAGE_VERTEX);
        write_source_text(json, "fragmentSource", linked, SS_STAGE_FRAGMENT);
        ss_json_close(json, '}');
    }
    ss_json_close(json, ']');
}

static void write_call(ss_json *json, const ss_call_note *note) {
    ss_json_open(json, "call", '{');
    ss_json_number(json, "number", note->number);
    ss_json_number(json, "address", (double)(uintptr_t)note->linked);
    ss_json_number(json, "mode", note->mode);
    ss_json_number(json, "count", note->count);
    ss_json_number(json, "instances", note->instances);
    ss_json_bool(json, "isIndexed", note->index_size);
    ss_json_close(json, '}');
}

static void write_entries(const lister *self) {
    ss_json *json = self->question->json;
    ss_json_open(json, "entries", '[');
    for (uint32_t i = 0; i < line_count(self); i++) {
        ss_ledger_line *line = line_at(self, i);
        if (i == self->ledger.capacity / 2)
            line->entry.omitted_before = self->ledger.count - line_count(self);
        ss_json_open(json, NULL, '{');
        write_call(json, note_of(self, line));
        ss_json_bool(json, "fillsScreen", note_of(self, line)->linked && fills_screen(line));
        ss_write_entry(json, "fragment", self->inspector, &line->entry);
        ss_json_close(json, '}');
    }
    ss_json_close(json, ']');
}

/* For each sampler, what made each of the levels that it reads. */
static void write_causes(ss_json *json, const ss_draw *draw) {
    const ss_reflection *reflection = ss_glsl_reflect(draw->executable->source);
    ss_json_open(json, "causes", '{');
    for (uint32_t slot = 0; slot < reflection->sampler_count; slot++) {
        const ss_view *view = ss_view_of(&draw->textures[slot]);
        if (!view) continue;
        ss_json_open(json, reflection->samplers[slot].name, '[');
        for (uint32_t i = 0; i < view->texture.level_count; i++) {
            ss_cause cause = ss_cause_of(view->levels[i]);
            ss_write_cause(json, NULL, &cause, view->texture.format);
        }
        ss_json_close(json, ']');
    }
    ss_json_close(json, '}');
}

static void write_trace(const lister *self, uint32_t index) {
    const ss_ledger_line *line = line_at(self, index);
    const ss_draw *draw = line->entry.source.draw;
    ss_json *json = self->question->json;
    bool chosen = is_chosen(self, line);
    if (!chosen && !(may_be_effect(self, line) && json->size < self->question->choice.budget + EFFECT_BYTES))
        return;

    const char *excuse =
        line->fragment.endless_loop ? "one of its loops may never end" : self->excuses[draw->tag];
    ss_json_open(json, NULL, '{');
    ss_json_number(json, "entry", index);
    ss_json_bool(json, "isChosen", chosen);
    if (excuse) {
        ss_json_string(json, "untraced", excuse);
    } else {
        write_causes(json, draw);
        ss_write_fragment(json, "trace", self->inspector, &line->fragment);
    }
    ss_json_close(json, '}');
}

/* The budget goes first to those that passed, and of those to the latest. */
static void write_traces(const lister *self) {
    ss_json_open(self->question->json, "traces", '[');
    for (int passed = 1; passed >= 0; passed--)
        for (uint32_t i = line_count(self); i-- > 0;)
            if (line_at(self, i)->entry.passed_any == passed) write_trace(self, i);
    ss_json_close(self->question->json, ']');
}

const ss_pick *ss_write_pass_fragments(const ss_question *question, ss_inspector *inspector) {
    const ss_pass *pass = inspector->frame.passes;
    lister self = {.question = question,
                   .recorded = &question->event->pass,
                   .inspector = inspector,
                   .pass = *pass,
                   .draws = SS_NEW(question->arena, ss_draw, pass->draw_count),
                   .excuses = SS_NEW(question->arena, const char *, pass->draw_count)};
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        self.draws[i] = pass->draws[i];
        self.draws[i].coat = i; /* or neighbours would be taken for the two sides of one object */
    }
    self.pass.draws = self.draws;
    inspector->frame.passes = &self.pass;

    const ss_pick *pick = replay(&self, FEW_FRAGMENTS);
    if (self.ledger.count > FEW_FRAGMENTS)
        pick = replay(&self, ss_min((self.ledger.count + 1) & ~1u, MOST_FRAGMENTS));
    if (use_traced_programs(&self)) pick = replay(&self, 0);
    write_traces(&self);
    write_programs(&self);
    write_entries(&self);
    inspector->frame.passes = pass;
    return pick;
}
