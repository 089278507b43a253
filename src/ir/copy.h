/* Copies that outlive the arena of their originals. */
#pragma once

#include "ir/program.h"

/* The program is not for tracing, and its loops are all in its stages' own sources. */
const ss_program *ss_program_copy(const ss_program *old, ss_arena *arena);

ss_bytes ss_bytes_copy(ss_bytes bytes, ss_arena *arena);
