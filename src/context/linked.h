/* What recording needs of a linked program. programs/ defines it. */
#pragma once

#include "context/context.h"

void ss_linked_hold(ss_linked *linked);
/* Takes NULL. The last may come after its context is destroyed. */
SS_API void ss_linked_release(ss_linked *linked);

/* At one address for the program's life, with its `program` and `source` from the start. */
const ss_executable *ss_linked_executable(const ss_linked *linked);

/* Emits its modules, unless that is done. It is called before each pass that runs the program. */
bool ss_linked_prepare(ss_linked *linked, ss_renderer *renderer, ss_error *error);

/* As they are now, with those of its blocks: the `word_count` of its source's reflection. */
const ss_word *ss_linked_uniforms(const ss_linked *linked);
