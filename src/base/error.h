/* Reporting errors: by return value, or by a jump out of deep recursion. */
#pragma once

#include "shadescope.h"

#include <setjmp.h>
#include <stdarg.h>

#define SS_PRINTF(format_index, first_argument) __attribute__((format(printf, format_index, first_argument)))
#define SS_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Fills in `error`, with no position. Always returns false, for `return ss_fail(...)`. */
SS_PRINTF(3, 4) bool ss_fail(ss_error *error, ss_status status, const char *format, ...);
SS_PRINTF(3, 0) void ss_fail_v(ss_error *error, ss_status status, const char *format, va_list arguments);
bool ss_fail_memory(ss_error *error);

/* Where a failure lands. The entry point calls setjmp on `jump`, and keeps all it allocates in arenas,
 * so that the code in between needs no error paths. */
typedef struct ss_trap {
    jmp_buf jump;
    ss_error *error;
} ss_trap;

/* Jumps to the trap, whose error the caller has filled in. */
_Noreturn void ss_trap_spring(ss_trap *trap);
