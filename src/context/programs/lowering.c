/* The forms that a linked program is lowered to. A scene of three.js has dozens of programs, and lowering one
 * takes megabytes, so the form that draws is made in an arena that is then given back. */
#include "context/programs/linker.h"
#include "ir/copy.h"

static void complete_plain(ss_linked *linked, ss_renderer *renderer, ss_arena *scratch) {
    ss_variant *plain = &linked->build.plain;
    ss_variant made = {.options.show_variable = -1, .executable = plain->executable};
    ss_variant_complete(&made, linked->build.glsl, renderer, scratch);

    ss_executable *executable = &made.executable;
    if (!plain->executable.program) executable->program = ss_program_copy(executable->program, &plain->arena);
    for (ss_stage stage = SS_STAGE_VERTEX; stage <= SS_STAGE_FRAGMENT; stage++)
        if (!plain->executable.modules[stage].id)
            executable->modules[stage].bytes = ss_bytes_copy(executable->modules[stage].bytes, &plain->arena);
    plain->executable = *executable;
}

static bool try_to_complete(ss_linked *linked, ss_renderer *renderer, ss_arena *scratch, ss_error *error) {
    ss_trap trap = {.error = error};
    scratch->trap = linked->build.plain.arena.trap = &trap;
    bool succeeded = false;
    if (setjmp(trap.jump) == 0) {
        complete_plain(linked, renderer, scratch);
        succeeded = true;
    }
    scratch->trap = linked->build.plain.arena.trap = NULL;
    return succeeded;
}

const ss_executable *ss_linked_executable(ss_linked *linked, ss_lower_options options, ss_renderer *renderer,
                                          ss_error *error) {
    const ss_executable *plain = &linked->build.plain.executable;
    bool is_plain = !options.trace && !options.doubts && options.show_variable < 0;
    if (is_plain && (renderer ? plain->id != 0 : plain->program != NULL)) return plain;

    ss_place_variables(linked);
    if (!is_plain) {
        const ss_variant *variant = ss_build_variant(&linked->build, options, renderer, error);
        return variant ? &variant->executable : NULL;
    }
    ss_arena scratch = {0};
    bool succeeded = try_to_complete(linked, renderer, &scratch, error);
    ss_arena_release(&scratch);
    return succeeded ? plain : NULL;
}
