/* Assertions for the native tests. Each test file is one program, which stops at its first failure. */
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                                                     \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);                          \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)

#define CHECK_NEAR(actual, expected, tolerance)                                                              \
    do {                                                                                                     \
        double got = (actual), wanted = (expected);                                                          \
        if (!(fabs(got - wanted) <= (tolerance))) {                                                          \
            fprintf(stderr, "%s:%d: %s is %.9g, not %.9g\n", __FILE__, __LINE__, #actual, got, wanted);      \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)
