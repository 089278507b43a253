/* Blocks of varyings, which ES 3.00 lacks. Stages match them by the block's name, so each member becomes a
 * varying of its own: `fs_in.Normal`, of the block VS_OUT, is `VS_OUT_Normal`. */
#include "glsl/dialects/glsl/hosts.h"

typedef struct block {
    const ss_token *name, *instance; /* the second may be NULL */
    const ss_token *first_member, *close;
} block;

typedef SS_LIST(block) block_list;

static bool read_block(const ss_unit *unit, const ss_token *first, const ss_token *end, block *found) {
    const ss_token *open = ss_find_token(first, end, '{');
    if (!open || open - first < 2 || open[-1].kind != SS_TOKEN_IDENTIFIER ||
        (open[-2].kind != SS_TOKEN_IN && open[-2].kind != SS_TOKEN_OUT))
        return false;
    const ss_token *after = ss_skip_brackets(open);
    *found = (block){open - 1, after->kind == SS_TOKEN_IDENTIFIER ? after : NULL, open + 1, after - 1};
    if (found->instance && after[1].kind == '[')
        ss_reject_unsupported(unit, after + 1, "an array of blocks is not supported: declare each by itself");
    if (after + (found->instance != NULL) != end - 1 || end[-1].kind != ';')
        ss_reject(unit, found->name, "this block does not end with '};' or '} name;'");
    return true;
}

static ss_token flat_name(ss_unit *unit, const block *owner, ss_token member) {
    member.name =
        ss_intern_text(unit, ss_format(unit->arena, "%.64s_%s", owner->name->name->text, member.name->text));
    member.name->marks |= SS_MARK_DECLARED | SS_MARK_GLOBAL;
    return member;
}

static void write_members(ss_rewriter *rewriter, const ss_token *first, const block *found) {
    const ss_token *storage = found->name - 1;
    for (const ss_token *member = found->first_member, *end; member < found->close; member = end) {
        end = ss_item_end(member);
        if (end > found->close) ss_reject(rewriter->unit, found->close, "expected ';' after the last member");
        for (const ss_token *token = first; token < storage; token = ss_skip_brackets(token))
            if (token->kind == SS_TOKEN_FLAT || token->kind == SS_TOKEN_CENTROID)
                ss_copy_tokens(rewriter, token, token + 1);
        if (!ss_find_token(member, end, storage->kind)) ss_copy_tokens(rewriter, storage, storage + 1);
        const ss_token *name = ss_declared_name(member, end);
        for (const ss_token *token = member; token < end; token++) {
            bool is_name = name && (token == name || (token > name && token[-1].kind == ','));
            ss_token renamed = is_name && found->instance ? flat_name(rewriter->unit, found, *token) : *token;
            ss_copy_tokens(rewriter, &renamed, &renamed + 1);
        }
    }
}

static const block *owner_of(const block_list *blocks, const ss_token *use) {
    if (use->kind != SS_TOKEN_IDENTIFIER || use[1].kind != '.' || use[2].kind != SS_TOKEN_IDENTIFIER)
        return NULL;
    for (uint32_t i = 0; i < blocks->count; i++)
        if (blocks->items[i].instance->name == use->name) return &blocks->items[i];
    return NULL;
}

static void write_uses(ss_rewriter *rewriter, const block_list *blocks, const ss_token *first,
                       const ss_token *end) {
    const ss_name *hidden = NULL; /* by a local, for the rest of the function */
    for (const ss_token *token = first; token < end; token++) {
        if (token > first && token[-1].kind == SS_TOKEN_TYPE && token[1].kind != '(')
            for (uint32_t i = 0; i < blocks->count; i++)
                if (blocks->items[i].instance->name == token->name) hidden = token->name;
        const block *owner = token > first && token[-1].kind == '.' ? NULL : owner_of(blocks, token);
        ss_token written = *token;
        if (owner && token->name != hidden) {
            ss_token member = token[2];
            written.name =
                ss_intern_text(rewriter->unit, ss_format(rewriter->unit->arena, "%.64s_%s",
                                                         owner->name->name->text, member.name->text));
            if (!(written.name->marks & SS_MARK_GLOBAL))
                ss_reject(rewriter->unit, &member, "'%s' has no member '%s'%s", token->name->text,
                          member.name->text, "");
            written.end = ss_tokens_end(token, &member);
            token += 2;
        }
        ss_copy_tokens(rewriter, &written, &written + 1);
    }
}

void ss_flatten_blocks(ss_unit *unit) {
    ss_rewriter rewriter = {.unit = unit};
    block_list blocks = {0};
    for (const ss_token *first = unit->tokens.items, *end; first->kind != SS_TOKEN_END; first = end) {
        end = ss_item_end(first);
        block found;
        if (!read_block(unit, first, end, &found)) {
            write_uses(&rewriter, &blocks, first, end);
            continue;
        }
        /* It only lists the built-in outputs that the shader writes. */
        if (ss_spells(found.name, "gl_PerVertex")) continue;
        if (blocks.count == 4 * (SS_MAX_VARYING_VECTORS + 1))
            ss_reject_limit(unit, found.name, "the inputs pass the limit of %u vectors",
                            SS_MAX_VARYING_VECTORS);
        write_members(&rewriter, first, &found);
        if (found.instance) SS_PUSH(unit->arena, blocks, found);
    }
    ss_finish_rewriting(&rewriter);
}
