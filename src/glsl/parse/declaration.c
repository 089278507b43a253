#include "glsl/check/hint.h"
#include "glsl/parse/parser.h"
#include "glsl/preprocess/lexer.h"

static bool is_qualifier(const ss_token *token) {
    return token->kind >= SS_TOKEN_INVARIANT && token->kind <= SS_TOKEN_HIGHP;
}

/* The token after the `]` that matches a `[` at `next`; `next` itself if there is no `[`. */
static const ss_token *skip_brackets(const ss_token *next) {
    if (next->kind != '[') return next;
    for (int depth = 0; next->kind != SS_TOKEN_END; next++) {
        depth += (next->kind == '[') - (next->kind == ']');
        if (depth == 0) return next + 1;
    }
    return next;
}

bool ss_starts_declaration(const ss_token *next) {
    switch (next->kind) {
    case SS_TOKEN_STRUCT: return true;
    case SS_TOKEN_TYPE: return skip_brackets(next + 1)->kind != '(';
    case SS_TOKEN_IDENTIFIER: {
        unsigned after = skip_brackets(next + 1)->kind;
        return after == SS_TOKEN_IDENTIFIER || after == SS_TOKEN_RESERVED;
    }
    default: return is_qualifier(next);
    }
}

/* ---- Qualifiers ---- */

static void parse_layout(ss_parser *parser, ss_qualifiers *qualifiers) {
    ss_expect(parser, '(');
    do {
        const ss_token *name = ss_expect(parser, SS_TOKEN_IDENTIFIER);
        bool is_packing = ss_spells(name, "std140") || ss_spells(name, "shared") || ss_spells(name, "packed");
        if (is_packing && !(qualifiers->packing && ss_spells(name, "std140"))) qualifiers->packing = name;
        if (is_packing || ss_spells(name, "row_major") || ss_spells(name, "column_major")) {
            qualifiers->block_layout = name;
            continue;
        }
        if (!ss_spells(name, "location"))
            ss_reject(
                parser->unit, name, "'%s' is not a layout qualifier of GLSL ES 3.00%s", name->name->text,
                ss_spells(name, "binding") ? ": leave it out, since the scene finds uniforms by name" : "");
        qualifiers->location_name = name;
        ss_expect(parser, '=');
        ss_word value;
        const ss_token *number = parser->next++;
        if (number->kind != SS_TOKEN_NUMBER || !ss_is_integer(ss_number_value(parser->unit, number, &value)))
            ss_reject_token(parser->unit, number, "a whole number");
        qualifiers->location = value.u;
    } while (ss_accept(parser, ','));
    ss_expect(parser, ')');
}

/* GLSL ES 3.00 fixes their order (section 4.7), so each is looked for once. */
static ss_qualifiers parse_qualifiers(ss_parser *parser) {
    ss_qualifiers qualifiers = {.first = parser->next};
    qualifiers.invariant = ss_accept(parser, SS_TOKEN_INVARIANT);
    if (parser->next->kind == SS_TOKEN_SMOOTH || parser->next->kind == SS_TOKEN_FLAT)
        qualifiers.interpolation = parser->next++;
    if ((qualifiers.layout = ss_accept(parser, SS_TOKEN_LAYOUT))) parse_layout(parser, &qualifiers);
    qualifiers.centroid = ss_accept(parser, SS_TOKEN_CENTROID);
    qualifiers.constant = ss_accept(parser, SS_TOKEN_CONST);
    if (parser->next->kind >= SS_TOKEN_UNIFORM && parser->next->kind <= SS_TOKEN_INOUT)
        qualifiers.storage = parser->next++;
    if (parser->next->kind >= SS_TOKEN_LOWP && parser->next->kind <= SS_TOKEN_HIGHP)
        qualifiers.precision = parser->next++;
    if (is_qualifier(parser->next))
        ss_reject(parser->unit, parser->next,
                  "'%s' cannot follow '%s': the order is invariant, flat or smooth, layout, centroid, const, "
                  "in or out or uniform, precision, and each stands once",
                  parser->next->name->text, parser->next[-1].name->text);
    return qualifiers;
}

/* ---- Types and declarators ---- */

static void parse_members(ss_parser *parser, ss_type_syntax *type) {
    ss_expect(parser, '{');
    ss_descend(parser);
    do {
        ss_declaration *member = ss_parse_declaration_head(parser);
        if (parser->next->kind == ';' || parser->next->kind == ',')
            ss_reject_token(parser->unit, parser->next, "a name");
        ss_parse_declarators(parser, member);
        SS_PUSH(parser->unit->arena, type->members, member);
    } while (!ss_accept(parser, '}'));
    parser->depth--;
}

ss_declaration *ss_parse_declaration_head(ss_parser *parser) {
    ss_declaration *declaration = SS_NEW(parser->unit->arena, ss_declaration, 1);
    declaration->first = parser->next;
    declaration->qualifiers = parse_qualifiers(parser);

    const ss_token *token = declaration->type.token = parser->next++;
    const ss_token *storage = declaration->qualifiers.storage;
    switch (token->kind) {
    case SS_TOKEN_TYPE: break;
    case SS_TOKEN_STRUCT:
        if (parser->next->kind != '{') declaration->type.struct_name = ss_expect(parser, SS_TOKEN_IDENTIFIER);
        parse_members(parser, &declaration->type);
        break;
    case SS_TOKEN_IDENTIFIER:
        if (!storage || parser->next->kind != '{') break;
        if (storage->kind == SS_TOKEN_UNIFORM)
            ss_reject(parser->unit, storage,
                      "a uniform block must stand outside any function, struct or block");
        ss_reject(parser->unit, storage, "GLSL ES 3.00 has no '%s' blocks: declare each variable by itself",
                  storage->name->text);
    default: ss_reject_token(parser->unit, token, "a type");
    }
    declaration->type.brackets = ss_parse_brackets(parser);
    declaration->last = parser->next - 1;
    return declaration;
}

static ss_declarator parse_name(ss_parser *parser) {
    ss_declarator declarator = {.name = ss_expect(parser, SS_TOKEN_IDENTIFIER)};
    declarator.brackets = ss_parse_brackets(parser);
    declarator.last = parser->next - 1;
    return declarator;
}

void ss_parse_declarators(ss_parser *parser, ss_declaration *declaration) {
    /* The grammar lets the first name be left out, even before a comma. */
    bool more = parser->next->kind != ';';
    if (more) ss_accept(parser, ',');
    for (; more; more = ss_accept(parser, ',')) {
        ss_declarator declarator = parse_name(parser);
        if (parser->next->kind == '(')
            ss_reject(parser->unit, declarator.name,
                      "a function cannot be declared here: is a '}' missing above, or an '=' after '%s'?",
                      declarator.name->name->text);
        if (ss_accept(parser, '=')) declarator.initializer = ss_parse_assignment(parser);
        declarator.last = parser->next - 1;
        SS_PUSH(parser->unit->arena, declaration->declarators, declarator);
    }
    declaration->last = ss_expect(parser, ';');
}

ss_declaration *ss_parse_uniform_block(ss_parser *parser) {
    ss_parser trial = *parser;
    ss_qualifiers qualifiers = parse_qualifiers(&trial);
    bool has_members = trial.next->kind == SS_TOKEN_IDENTIFIER && trial.next[1].kind == '{';
    if (!qualifiers.storage || qualifiers.storage->kind != SS_TOKEN_UNIFORM ||
        !(has_members || (qualifiers.layout && trial.next->kind == ';')))
        return NULL;

    *parser = trial;
    ss_declaration *block = SS_NEW(parser->unit->arena, ss_declaration, 1);
    *block = (ss_declaration){.first = qualifiers.first, .qualifiers = qualifiers};
    if (has_members) {
        block->type.token = parser->next++;
        parse_members(parser, &block->type);
        if (parser->next->kind != ';') SS_PUSH(parser->unit->arena, block->declarators, parse_name(parser));
    }
    block->last = ss_expect(parser, ';');
    return block;
}

ss_declaration *ss_parse_precision(ss_parser *parser) {
    ss_declaration *declaration = SS_NEW(parser->unit->arena, ss_declaration, 1);
    if (parser->next->kind < SS_TOKEN_LOWP || parser->next->kind > SS_TOKEN_HIGHP)
        ss_reject_token(parser->unit, parser->next, "'highp', 'mediump' or 'lowp'");
    declaration->qualifiers.precision = parser->next++;

    const ss_token *type = declaration->type.token = parser->next++;
    bool is_sampler = type->name->type && type->name->type->base == SS_SAMPLER;
    if (!is_sampler && !ss_spells(type, "float") && !ss_spells(type, "int"))
        ss_reject(parser->unit, type,
                  "a default precision is for a sampler type, or for 'float' or 'int' with their vectors");
    ss_expect(parser, ';');
    return declaration;
}

static ss_declaration *parse_parameter(ss_parser *parser) {
    ss_declaration *parameter = ss_parse_declaration_head(parser);
    bool unnamed = parser->next->kind == ',' || parser->next->kind == ')';
    ss_declarator declarator = unnamed ? (ss_declarator){0} : parse_name(parser);
    SS_PUSH(parser->unit->arena, parameter->declarators, declarator);
    if (parser->next->kind == '=') ss_reject(parser->unit, parser->next, "GLSL has no default arguments");
    return parameter;
}

void ss_parse_signature(ss_parser *parser, ss_statement *function) {
    ss_arena *arena = parser->unit->arena;
    SS_PUSH(arena, function->declaration->declarators, (ss_declarator){.name = parser->next++});
    ss_expect(parser, '(');
    if (parser->next->name->type == ss_void_type() && parser->next[1].kind == ')') parser->next++;
    if (parser->next->kind != ')') {
        do {
            if (function->parameters.count == SS_MAX_PARAMETERS)
                ss_reject_limit(parser->unit, parser->next,
                                "this function has more than the limit of %u parameters", SS_MAX_PARAMETERS);
            SS_PUSH(arena, function->parameters, parse_parameter(parser));
        } while (ss_accept(parser, ','));
    }
    ss_expect(parser, ')');
}
