/* Turns strips, fans, loops and restarts into lists (OpenGL ES 3.0, sections 2.7.1 and 2.9.1). */
#include "context/recorder.h"

/* The index that restarts wraps round to 0 in `above`. There is no branch, so the loop is vectorized. */
#define SCAN(type)                                                                                           \
    {                                                                                                        \
        type lowest = (type)-1, highest = 0, above = 0;                                                      \
        for (const type *at = indices, *end = at + count; at < end; at++) {                                  \
            type next = (type)(*at + 1);                                                                     \
            lowest = *at < lowest ? *at : lowest;                                                            \
            highest = *at > highest ? *at : highest;                                                         \
            above = next > above ? next : above;                                                             \
        }                                                                                                    \
        return (ss_index_range){lowest, above ? above - 1u : 0, highest == (type)-1};                        \
    }

ss_index_range ss_scan_indices(const void *indices, uint32_t count, uint32_t size) {
    if (size == 1) SCAN(uint8_t)
    if (size == 2) SCAN(uint16_t)
    SCAN(uint32_t)
}

ss_primitive_kind ss_kind_of_mode(ss_draw_mode mode) {
    if (mode == SS_MODE_POINTS) return SS_PRIMITIVE_POINTS;
    return mode < SS_MODE_TRIANGLES ? SS_PRIMITIVE_LINES : SS_PRIMITIVE_TRIANGLES;
}

/* Takes vertices one by one. Each primitive ends with the one that provides its flat varyings (table 2.12).
 */
typedef struct assembly {
    ss_draw_mode mode;
    uint32_t *end;
    uint32_t taken; /* since the last restart */
    uint32_t first, last, before_last;
} assembly;

static void add_line(assembly *self, uint32_t a, uint32_t b) {
    *self->end++ = a;
    *self->end++ = b;
}

static void add_triangle(assembly *self, uint32_t a, uint32_t b, uint32_t c) {
    add_line(self, a, b);
    *self->end++ = c;
}

static void take(assembly *self, uint32_t vertex) {
    uint32_t taken = self->taken++;
    switch (self->mode) {
    case SS_MODE_POINTS: *self->end++ = vertex; break;
    case SS_MODE_LINES:
        if (taken % 2) add_line(self, self->last, vertex);
        break;
    case SS_MODE_LINE_LOOP:
    case SS_MODE_LINE_STRIP:
        if (taken) add_line(self, self->last, vertex);
        break;
    case SS_MODE_TRIANGLES:
        if (taken % 3 == 2) add_triangle(self, self->before_last, self->last, vertex);
        break;
    case SS_MODE_TRIANGLE_STRIP:
        if (taken >= 2 && taken % 2) add_triangle(self, self->last, self->before_last, vertex);
        if (taken >= 2 && taken % 2 == 0) add_triangle(self, self->before_last, self->last, vertex);
        break;
    case SS_MODE_TRIANGLE_FAN:
        if (taken >= 2) add_triangle(self, self->first, self->last, vertex);
        break;
    }
    if (!taken) self->first = vertex;
    self->before_last = self->last;
    self->last = vertex;
}

static void restart(assembly *self) {
    if (self->mode == SS_MODE_LINE_LOOP && self->taken >= 2) add_line(self, self->last, self->first);
    self->taken = 0;
}

static uint32_t index_at(const void *indices, uint32_t size, uint32_t place) {
    if (size == 1) return ((const uint8_t *)indices)[place];
    return size == 2 ? ((const uint16_t *)indices)[place] : ((const uint32_t *)indices)[place];
}

uint32_t ss_list_primitives(ss_draw_mode mode, const void *indices, uint32_t size, uint32_t first,
                            uint32_t count, uint32_t *list) {
    assembly self = {.mode = mode, .end = list};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = indices ? index_at(indices, size, i) : first + i;
        if (indices && vertex == UINT32_MAX >> (32 - 8 * size))
            restart(&self);
        else
            take(&self, vertex);
    }
    restart(&self);
    return (uint32_t)(self.end - list) / (3 - (uint32_t)ss_kind_of_mode(mode));
}
