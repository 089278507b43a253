/* Attributes and varyings. */
#include "glsl/link/link.h"

#include "glsl/check/checker.h"
#include "glsl/check/hint.h"

#include <string.h>

/* ---- For uniforms too ---- */

ss_variable *ss_find_global(const ss_unit *unit, const ss_name *name, ss_storage storage) {
    const ss_name *same = ss_find_name(unit, name->text);
    for (const ss_symbol *symbol = same ? same->symbol : NULL; symbol; symbol = symbol->hidden)
        if (symbol->variable && symbol->variable->storage == storage) return symbol->variable;
    return NULL;
}

bool ss_types_link(const ss_type *a, const ss_type *b, bool with_precision) {
    if (a->base != b->base || a->count != b->count || a->size != b->size || strcmp(a->name, b->name) != 0)
        return false;
    if (a->element) return ss_types_link(a->element, b->element, with_precision);
    for (uint32_t i = 0; i < a->count; i++) {
        const ss_member *x = &a->members[i], *y = &b->members[i];
        if (strcmp(x->name->text, y->name->text) != 0 || (with_precision && x->precision != y->precision) ||
            !ss_types_link(x->type, y->type, with_precision))
            return false;
    }
    return true;
}

static uint32_t greater(uint32_t a, uint32_t b) { return a > b ? a : b; }

static void add_rows(ss_packing *packing, const ss_type *type, uint32_t copies) {
    const ss_type *element = ss_element_type(type);
    uint32_t length = type->size / element->size;
    for (uint32_t i = 0; i < element->count; i++)
        add_rows(packing, element->members[i].type, copies * length);
    if (element->base == SS_STRUCT) return;

    /* A matrix is packed as the square one that holds it, and a mat2 takes whole rows. */
    uint32_t side = greater(element->rows, element->columns);
    uint32_t rows = length * (ss_is_matrix(element) ? side : 1), width = element->size == 4 ? 4 : side;
    if (width > 2) packing->wide_rows += copies * rows;
    if (width == 2) packing->narrow_rows += copies * rows;
    packing->scalars += copies * rows * width;
    packing->longest = greater(packing->longest, rows);
}

uint32_t ss_pack(ss_packing *packing, const ss_type *type) {
    add_rows(packing, type, 1);
    uint32_t vectors = packing->wide_rows + (packing->narrow_rows + 1) / 2;
    return greater(greater(vectors, (packing->scalars + 3) / 4), packing->longest);
}

/* ---- Attributes ---- */

static bool is_declared(const ss_variable *variable, ss_storage storage) {
    return variable->storage == storage && !variable->predefined;
}

/* Tangents take time to make, and lengthen a vertex's trace. So the default vertex shader loses its line
 * for them, and the two variables, unless the fragment shader reads the result. */
static void drop_unread_tangent(const ss_glsl *glsl) {
    const ss_unit *vertex = glsl->units[SS_STAGE_VERTEX];
    ss_variable *output = ss_find_global(vertex, &(ss_name){.text = "worldTangent"}, SS_STORAGE_OUTPUT);
    const ss_variable *input = ss_find_global(glsl->units[SS_STAGE_FRAGMENT], output->name, SS_STORAGE_INPUT);
    if (input && input->first_use) return;
    for (ss_statement *statement = vertex->main->body->body; statement; statement = statement->next)
        if (statement->first->name == output->name) statement->kind = SS_STATEMENT_EMPTY;
    output->storage = SS_STORAGE_PLAIN;
    ss_find_global(vertex, &(ss_name){.text = "tangent"}, SS_STORAGE_INPUT)->first_use = NULL;
}

static const ss_attribute_binding *binding_of(ss_glsl *glsl, const ss_variable *attribute) {
    for (uint32_t i = 0; i < glsl->attributes.count; i++)
        if (glsl->attributes.items[i].name == attribute->name->text) return glsl->attributes.items[i].binding;
    const ss_attribute_binding *own = ss_find_attribute_binding(glsl->dialect, attribute->name);
    if (own)
        SS_PUSH(&glsl->arena, glsl->attributes,
                (ss_fed_attribute){own->name, attribute->type, own->name, own});
    return own;
}

void ss_link_attributes(ss_glsl *glsl) {
    const ss_unit *vertex = glsl->units[SS_STAGE_VERTEX];
    if (glsl->has_default_vertex) drop_unread_tangent(glsl);
    for (uint32_t id = 0; id < vertex->variables.count; id++) {
        ss_variable *variable = vertex->variables.items[id];
        if (!is_declared(variable, SS_STORAGE_INPUT) || !variable->first_use || variable->linked) continue;

        variable->attribute = binding_of(glsl, variable);
        if (!variable->attribute)
            ss_reject(vertex, variable->token,
                      "models have no attribute '%s': they have position, normal, texCoord, texCoord1, color "
                      "and tangent",
                      variable->name->text);
        if (variable->type->base != SS_FLOAT || ss_is_matrix(variable->type))
            ss_reject(vertex, variable->token, "the attribute '%s' is %s, not %s", variable->name->text,
                      ss_vector_type(SS_FLOAT, ss_channel_count(variable->attribute->location))->name,
                      variable->type->name);
        variable->offset = 4 * variable->attribute->location;
        variable->linked = true;
    }
}

/* ---- Varyings ---- */

static _Noreturn void refuse_unfed(const ss_glsl *glsl, const ss_variable *input) {
    const ss_unit *vertex = glsl->units[SS_STAGE_VERTEX], *fragment = glsl->units[SS_STAGE_FRAGMENT];
    if (glsl->has_default_vertex)
        ss_reject(
            fragment, input->token,
            "the default vertex shader has no output '%s': it gives vec3 worldPosition, vec3 worldNormal, "
            "vec2 uv, vec4 vertexColor and vec4 worldTangent",
            input->name->text);
    ss_nearest nearest = {.wanted = input->name->text};
    for (uint32_t id = 0; id < vertex->variables.count; id++)
        if (is_declared(vertex->variables.items[id], SS_STORAGE_OUTPUT))
            ss_offer_name(&nearest, vertex->variables.items[id]->name->text);
    ss_reject(fragment, input->token, "the vertex shader has no output '%s'%s", input->name->text,
              ss_nearest_hint(fragment, &nearest));
}

static void check_varying_matches(const ss_glsl *glsl, const ss_variable *input, const ss_variable *output) {
    const ss_unit *fragment = glsl->units[SS_STAGE_FRAGMENT];
    const char *which = glsl->has_default_vertex ? "default vertex" : "vertex";
    if (!ss_types_link(input->type, output->type, false))
        ss_reject(fragment, input->token, "'%s' is %s here, but %s%s in the %s shader", input->name->text,
                  input->type->name, strcmp(input->type->name, output->type->name) == 0 ? "a different " : "",
                  output->type->name, which);
    bool is_flat = input->interpolation == SS_FLAT;
    if (is_flat != (output->interpolation == SS_FLAT))
        ss_reject(fragment, input->token, "'%s' is %s here, but %s in the %s shader: the two must agree",
                  input->name->text, is_flat ? "flat" : "smooth", is_flat ? "smooth" : "flat", which);
}

/* Gives a vertex output the next scalars, if there is room. The fragment input of that name shares them. */
static void place_varying(ss_glsl *glsl, ss_variable *output, uint32_t *used, uint32_t room) {
    if (output->linked || output->type->size > room - *used) return;
    output->linked = true;
    output->offset = *used;
    for (uint32_t i = 0; i < output->type->size; i++) glsl->interpolations[(*used)++] = output->interpolation;

    ss_variable *input = ss_find_global(glsl->units[SS_STAGE_FRAGMENT], output->name, SS_STORAGE_INPUT);
    if (!input) return;
    input->linked = true;
    input->offset = output->offset;
}

void ss_link_varyings(ss_glsl *glsl, uint32_t most_vectors) {
    const ss_unit *vertex = glsl->units[SS_STAGE_VERTEX], *fragment = glsl->units[SS_STAGE_FRAGMENT];
    ss_packing packing = {0};
    uint32_t used = 0, room = 4 * (most_vectors + 1);
    for (uint32_t id = 0; id < fragment->variables.count; id++) {
        const ss_variable *input = fragment->variables.items[id];
        if (!is_declared(input, SS_STORAGE_INPUT)) continue;
        ss_variable *output = ss_find_global(vertex, input->name, SS_STORAGE_OUTPUT);
        if (output) {
            check_varying_matches(glsl, input, output);
            /* The stages need not agree on `centroid`, and it is the fragment that interpolates. */
            output->interpolation = input->interpolation;
        }
        if (!input->first_use) continue;
        if (!output) refuse_unfed(glsl, input);
        if (ss_pack(&packing, input->type) > most_vectors)
            ss_reject_limit(fragment, input->token, "the inputs pass the limit of %u vectors", most_vectors);
        place_varying(glsl, output, &used, room);
    }
    /* Outputs that nothing reads are still of use to the inspector. */
    for (uint32_t id = 0; id < vertex->variables.count; id++)
        if (is_declared(vertex->variables.items[id], SS_STORAGE_OUTPUT))
            place_varying(glsl, vertex->variables.items[id], &used, room);
}
