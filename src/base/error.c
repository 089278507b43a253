#include "base/error.h"

#include <stdio.h>

void ss_fail_v(ss_error *error, ss_status status, const char *format, va_list arguments) {
    *error = (ss_error){.status = status};
    vsnprintf(error->message, sizeof error->message, format, arguments);
}

bool ss_fail(ss_error *error, ss_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ss_fail_v(error, status, format, arguments);
    va_end(arguments);
    return false;
}

bool ss_fail_memory(ss_error *error) { return ss_fail(error, SS_ERROR_MEMORY, "out of memory"); }

_Noreturn void ss_trap_spring(ss_trap *trap) { longjmp(trap->jump, 1); }
