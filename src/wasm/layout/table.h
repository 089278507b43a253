/* Tables of numbers by name, as the two programs here print them. */
#pragma once

#include "base/json.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct entry {
    const char *name;
    double value;
} entry;

static inline void write_table(ss_json *json, const char *name, const entry *entries) {
    ss_json_open(json, name, '{');
    for (; entries->name; entries++) ss_json_number(json, entries->name, entries->value);
    ss_json_close(json, '}');
}

#define TABLE(name, ...) write_table(json, name, (const entry[]){__VA_ARGS__, {0}})
// clang-format off
#define AT(type, member) {#member, offsetof(type, member)}
#define SIZE(type) {"size", sizeof(type)}
// clang-format on

/* Gives the program's exit status. */
static inline int print_tables(ss_json *json) {
    char *text = ss_json_finish(json, &(ss_error){0});
    bool printed = text && puts(text) >= 0;
    free(text);
    return !printed;
}
