/* The types that declarations spell out: structs, arrays and precision (sections 4.1 and 4.5). */
#include "glsl/check/checker.h"

static void check_size(const ss_checker *checker, const ss_token *at, int64_t size) {
    unsigned most = checker->unit->dialect->is_cpu_only ? SS_MAX_CPU_TYPE_SIZE : SS_MAX_TYPE_SIZE;
    if (size > most)
        ss_reject_limit(checker->unit, at, "this array or struct holds more than the limit of %u numbers",
                        most);
}

const ss_type *ss_check_array_type(const ss_checker *checker, const ss_token *at, const ss_type *element,
                                   int64_t count) {
    if (count <= 0) ss_reject(checker->unit, at, "an array must have at least one element");
    if (element->base == SS_VOID) ss_reject(checker->unit, at, "there is no array of void");
    check_size(checker, at, count * element->size);
    return ss_array_type(checker->unit, element, (uint32_t)count);
}

const ss_type *ss_check_declared_type(ss_checker *checker, const ss_type *base,
                                      const ss_declaration *declaration, const ss_declarator *declarator) {
    ss_brackets brackets = declaration->type.brackets;
    if (declarator->brackets.open) {
        if (brackets.open)
            ss_reject(checker->unit, declarator->brackets.open, "GLSL ES 3.00 has no arrays of arrays");
        brackets = declarator->brackets;
    }
    if (!brackets.open) return base;

    int64_t count;
    if (!brackets.size) {
        const ss_expression *initializer = declarator->initializer;
        if (!initializer || initializer->type->base != SS_ARRAY)
            ss_reject(checker->unit, brackets.open,
                      "this array needs a size, or an array as its initializer");
        count = initializer->type->count;
    } else if (brackets.size->type) {
        count = brackets.size->value->i; /* it was checked for an earlier name: `float[2] a, b` */
    } else {
        count = ss_check_integer(checker, brackets.size, "an array's size");
    }
    return ss_check_array_type(checker, brackets.open, base, count);
}

uint8_t *ss_default_precision(const ss_checker *checker, const ss_type *type) {
    return &checker->scope
                ->precisions[type->base == SS_SAMPLER ? 2 + (type - &ss_keyword_types[SS_FIRST_SAMPLER_TYPE])
                                                      : type->base != SS_FLOAT];
}

uint8_t ss_check_precision(const ss_checker *checker, const ss_declaration *declaration,
                           const ss_type *type) {
    const ss_token *written = declaration->qualifiers.precision;
    if (!ss_is_numeric(type) && type->base != SS_SAMPLER) {
        if (written) ss_reject(checker->unit, written, "%s cannot have a precision", type->name);
        return 0;
    }
    if (written) return written->kind;
    uint8_t precision = *ss_default_precision(checker, type);
    if (!precision && checker->unit->dialect->needs_no_precision) return SS_TOKEN_HIGHP;
    if (!precision && type->base == SS_SAMPLER)
        ss_reject(checker->unit, declaration->type.token, "%s has no default precision: write 'highp %s'",
                  type->name, type->name);
    if (!precision)
        ss_reject(
            checker->unit, declaration->type.token,
            "a fragment shader's floats have no default precision: add 'precision highp float;' after the "
            "#version line");
    return precision;
}

void ss_reject_qualifiers(const ss_checker *checker, const ss_qualifiers *qualifiers, const char *what) {
    const ss_token *const found[] = {qualifiers->invariant, qualifiers->interpolation, qualifiers->layout,
                                     qualifiers->centroid,  qualifiers->constant,      qualifiers->storage};
    for (size_t i = 0; i < SS_COUNT(found); i++)
        if (found[i])
            ss_reject(checker->unit, found[i], "'%s' cannot be used on %s", found[i]->name->text, what);
}

void ss_add_member(const ss_checker *checker, ss_type *record, ss_member_list *members,
                   const ss_declarator *declarator, ss_member member) {
    const ss_token *name = declarator->name;
    ss_check_new_name(checker, name);
    if (member.type->base == SS_VOID) ss_reject(checker->unit, name, "a member cannot be void");
    if (declarator->initializer) ss_reject(checker->unit, name, "a member cannot have an initializer");
    if (record->is_block && member.type->samplers)
        ss_reject(checker->unit, name, "a uniform block cannot hold a sampler: declare it outside the block");
    if (members->count == SS_MAX_MEMBERS)
        ss_reject_limit(checker->unit, name, "this struct or block has more than the limit of %u members",
                        SS_MAX_MEMBERS);
    if (member.type->nesting >= SS_MAX_STRUCT_NESTING)
        ss_reject_limit(checker->unit, name, "structs are nested past WebGL2's limit of %u levels",
                        SS_MAX_STRUCT_NESTING);
    for (uint32_t i = 0; i < members->count; i++)
        if (members->items[i].name == member.name)
            ss_reject(checker->unit, name, "'%s' already has a member '%s'", record->name, member.name->text);

    member.gpu_name = ss_rename(checker, name);
    SS_PUSH(checker->unit->arena, *members, member);
    record->size += member.type->size;
    record->samplers += member.type->samplers;
    record->has_array |= member.type->has_array;
    if (member.type->nesting >= record->nesting) record->nesting = member.type->nesting + 1;
    check_size(checker, name, record->size);
}

const ss_type *ss_check_members(ss_checker *checker, const ss_type_syntax *syntax, bool is_block) {
    ss_type *record = SS_NEW(checker->unit->arena, ss_type, 1);
    record->name = (syntax->struct_name ? syntax->struct_name : syntax->token)->name->text;
    if (syntax->struct_name) record->gpu_name = ss_rename(checker, syntax->struct_name);
    record->is_block = is_block;
    record->base = SS_STRUCT;

    ss_member_list members = {0};
    for (uint32_t i = 0; i < syntax->members.count; i++) {
        ss_declaration *declaration = syntax->members.items[i];
        if (is_block)
            ss_check_block_member(checker, &declaration->qualifiers);
        else
            ss_reject_qualifiers(checker, &declaration->qualifiers, "a struct's member");
        if (declaration->type.token->kind == SS_TOKEN_STRUCT)
            ss_reject(checker->unit, declaration->type.token,
                      "a struct cannot be defined inside another, or inside a block");
        const ss_type *base = ss_check_base_type(checker, declaration);
        uint8_t precision = ss_check_precision(checker, declaration, base);
        for (uint32_t k = 0; k < declaration->declarators.count; k++) {
            ss_declarator declarator = declaration->declarators.items[k];
            const ss_declarator bare = {.brackets = declarator.brackets};
            const ss_type *type = ss_check_declared_type(checker, base, declaration, &bare);
            ss_add_member(checker, record, &members, &declarator,
                          (ss_member){.name = declarator.name->name,
                                      .type = type,
                                      .offset = record->size,
                                      .precision = precision,
                                      .token = declarator.name,
                                      .declaration = declaration});
        }
    }
    record->members = members.items;
    record->count = members.count;
    if (syntax->struct_name) ss_declare(checker, syntax->struct_name)->type = record;
    return record;
}

static const ss_type *find_type(ss_checker *checker, const ss_type_syntax *syntax) {
    const ss_token *token = syntax->token;
    if (token->kind == SS_TOKEN_STRUCT) return ss_check_members(checker, syntax, false);
    if (token->kind == SS_TOKEN_TYPE) return token->name->type;
    if (!token->name->symbol || !token->name->symbol->type) ss_reject_name(checker, token, "a type");
    return token->name->symbol->type;
}

const ss_type *ss_check_base_type(ss_checker *checker, ss_declaration *declaration) {
    return declaration->base = find_type(checker, &declaration->type);
}
