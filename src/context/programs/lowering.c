/* The forms that a linked program is lowered to. A scene of three.js has dozens of programs, and lowering one
 * takes megabytes, so the form that draws is made in an arena that is then given back. */
#include "context/programs/linker.h"
#include "ir/copy.h"

static void complete(ss_variant *kept, const ss_glsl *glsl, ss_renderer *renderer, ss_arena *scratch) {
    ss_variant made = {.options.show_variable = -1, .executable = kept->executable};
    ss_variant_complete(&made, glsl, renderer, scratch);

    ss_executable *executable = &made.executable;
    if (!kept->executable.program) executable->program = ss_program_copy(executable->program, &kept->arena);
    for (ss_stage stage = SS_STAGE_VERTEX; stage <= SS_STAGE_FRAGMENT; stage++)
        if (!kept->executable.modules[stage].id)
            executable->modules[stage].bytes = ss_bytes_copy(executable->modules[stage].bytes, &kept->arena);
    kept->executable = *executable;
}

static bool try_to_complete(ss_variant *kept, const ss_glsl *glsl, ss_renderer *renderer, ss_arena *scratch,
                            ss_error *error) {
    ss_trap trap = {.error = error};
    scratch->trap = kept->arena.trap = &trap;
    bool succeeded = false;
    if (setjmp(trap.jump) == 0) {
        complete(kept, glsl, renderer, scratch);
        succeeded = true;
    }
    scratch->trap = kept->arena.trap = NULL;
    return succeeded;
}

static const ss_executable *completed(ss_linked *linked, ss_variant *kept, ss_renderer *renderer,
                                      ss_error *error) {
    if (renderer ? kept->executable.id != 0 : kept->executable.program != NULL) return &kept->executable;
    ss_place_variables(linked);
    ss_arena scratch = {0};
    bool succeeded = try_to_complete(kept, linked->build.glsl, renderer, &scratch, error);
    ss_arena_release(&scratch);
    return succeeded ? &kept->executable : NULL;
}

const ss_executable *ss_linked_executable(ss_linked *linked, ss_lower_options options, ss_renderer *renderer,
                                          ss_error *error) {
    if (!options.trace && !options.doubts && options.show_variable < 0)
        return completed(linked, &linked->build.plain, renderer, error);
    ss_place_variables(linked);
    const ss_variant *variant = ss_build_variant(&linked->build, options, renderer, error);
    return variant ? &variant->executable : NULL;
}

const ss_executable *ss_linked_capturer(ss_linked *linked, ss_renderer *renderer, ss_error *error) {
    return completed(linked, &linked->capturing, renderer, error);
}
