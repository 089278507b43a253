/* The locations of attributes (OpenGL ES 3.0, section 2.12.5). */
#include "context/programs/linker.h"

#include <stdlib.h>
#include <string.h>

/* From its layout, or else from bindAttribLocation; or −1. */
static int32_t given_location(const ss_variable *attribute, const char *bindings) {
    const ss_qualifiers *qualifiers = &attribute->declaration->qualifiers;
    if (qualifiers->layout) return (int32_t)qualifiers->location;
    size_t size = strlen(attribute->name->text);
    while (*bindings) {
        char *name;
        unsigned long location = strtoul(bindings, &name, 10);
        name += *name == ' ';
        size_t length = strcspn(name, " ");
        if (length == size && memcmp(name, attribute->name->text, size) == 0)
            return location < SS_MAX_VERTEX_ATTRIBUTES ? (int32_t)location : SS_MAX_VERTEX_ATTRIBUTES;
        bindings = name + length + (name[length] == ' ');
    }
    return -1;
}

/* A bit for each location. A matrix has one for each column. */
static uint32_t span(const ss_variable *attribute, uint32_t location) {
    return ((1u << attribute->type->columns) - 1) << location;
}

static void locate(const ss_unit *unit, ss_variable *attribute, uint32_t location, uint32_t *taken) {
    if (span(attribute, location) >> SS_MAX_VERTEX_ATTRIBUTES)
        ss_reject_limit(unit, attribute->token, "this attribute does not fit in the limit of %u locations",
                        SS_MAX_VERTEX_ATTRIBUTES);
    if (span(attribute, location) & *taken)
        ss_reject(unit, attribute->token, "the attribute '%s', at location %u, overlaps another",
                  attribute->name->text, location);
    *taken |= span(attribute, location);
    attribute->offset = 4 * location;
    attribute->linked = true;
}

uint32_t ss_locate_attributes(const ss_compiled *vertex, const char *bindings) {
    const ss_unit *unit = vertex->unit;
    uint32_t taken = 0, active = 0;
    /* In ES 3.00 even attributes that are not active may not overlap (its section 12.46). */
    for (uint32_t id = 0; id < unit->variables.count; id++) {
        ss_variable *variable = unit->variables.items[id];
        if (!ss_is_declared_as(variable, SS_STORAGE_INPUT)) continue;
        int32_t location =
            variable->first_use || !unit->dialect->is_es100 ? given_location(variable, bindings) : -1;
        if (location >= 0) locate(unit, variable, (uint32_t)location, &taken);
    }
    for (uint32_t id = 0; id < unit->variables.count; id++) {
        ss_variable *variable = unit->variables.items[id];
        if (!ss_is_declared_as(variable, SS_STORAGE_INPUT) || !variable->first_use) continue;
        uint32_t location = 0;
        while (span(variable, location) & taken) location++;
        if (!variable->linked) locate(unit, variable, location, &taken);
        active |= span(variable, variable->offset / 4);
    }
    return active;
}
