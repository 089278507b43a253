#include "context/programs/compiled.h"

#include "glsl/check/checker.h"
#include "glsl/preprocess/preprocess.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void compile(ss_compiled *compiled, ss_stage stage, ss_source source) {
    ss_piece *piece = SS_NEW(&compiled->arena, ss_piece, 1);
    piece->source = source;
    compiled->dialect = ss_context_es300;
    compiled->input.dialect = &compiled->dialect;
    compiled->input.stages[stage] = (ss_stage_input){.pieces = piece, .count = 1};
    compiled->unit = ss_unit_create(&compiled->arena, &compiled->input, stage, &compiled->notes);

    ss_choose_version(compiled);
    ss_preprocess(compiled->unit);
    ss_settle_tokens(compiled);
    ss_check_unit(compiled->unit);
    if (compiled->dialect.is_es100) ss_check_es100(compiled);
    ss_find_activity(compiled);
}

/* A few of the compiler's hints tell what to do in a scene, which a context has none of. */
static void drop_scene_hint(char *message) {
    char *hint = strrchr(message, ':');
    if (hint && !ss_starts_with(message, "#error") &&
        (strstr(hint, " the scene") || strstr(hint, " in a comment")))
        *hint = 0;
}

void ss_renumber_error(const ss_compiled *compiled, ss_error *error) {
    const ss_unit *unit = compiled->unit;
    ss_renumbering last = {0};
    for (uint32_t i = 0; unit && !*error->file && i < unit->renumberings.count; i++)
        if (unit->renumberings.items[i].first_line <= error->line) last = unit->renumberings.items[i];
    error->line += last.shift;
    snprintf(error->file, sizeof error->file, "%u", last.file);
}

static bool try_to_compile(ss_compiled *compiled, ss_stage stage, ss_source source, ss_error *error) {
    ss_trap trap = {.error = error};
    if (setjmp(trap.jump)) return false;
    compiled->arena.trap = &trap;
    compile(compiled, stage, source);
    compiled->arena.trap = NULL;
    return true;
}

static void destroy(ss_belonging *belonging) {
    ss_compiled *compiled = (ss_compiled *)belonging;
    ss_belonging_leave(belonging);
    ss_arena_release(&compiled->arena);
    free(compiled);
}

ss_compiled *ss_compiled_create(ss_context *context, ss_stage stage, const char *text, size_t size) {
    ss_error *error = ss_context_error(context);
    ss_compiled *compiled = calloc(1, sizeof *compiled);
    if (!compiled) {
        ss_fail_memory(error);
        return NULL;
    }
    compiled->holders = 1;
    ss_context_adopt(context, &compiled->belonging, destroy);
    if (try_to_compile(compiled, stage, (ss_source){size ? text : "", size}, error)) return compiled;
    drop_scene_hint(error->message);
    ss_renumber_error(compiled, error);
    ss_compiled_release(compiled);
    return NULL;
}

void ss_compiled_release(ss_compiled *compiled) {
    if (compiled && --compiled->holders == 0) destroy(&compiled->belonging);
}
