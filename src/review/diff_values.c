// Types and literals of two versions: whether they are the same, and how they read.
#include "base/number.h"
#include "graph/literals.h"
#include "review/diff_work.h"
#include "review/literal_parts.h"
#include "types/span.h"

static bool is_self(const cy_scope *scope, const char *name) {
    return !name || (scope->self && cy_scope_find_class(scope, name) == scope->self);
}

static const char *oldest_name(const cy_scope *scope, const char *name) {
    const cy_type *type = cy_registry_find_type(scope->registry, name);
    if (type)
        return type->former_names && type->former_names[0] ? type->former_names[0] : type->name;
    const cy_class *cls = cy_scope_find_class(scope, name);
    return cls ? cls->name : name;
}

bool cy_diff_same_name(const cy_diff_work *work, const char *before, const char *after) {
    const cy_scope *old = work->scopes[CY_BEFORE], *new = work->scopes[CY_AFTER];
    return cy_equal_folded(before, after) || (is_self(old, before) && is_self(new, after)) ||
           (before && after && cy_equal_folded(oldest_name(old, before), oldest_name(new, after)));
}

static void unify_names(const cy_diff_work *work, cy_terminal *before, const cy_terminal *after) {
    if (before->name && after->name && cy_diff_same_name(work, before->name, after->name))
        before->name = after->name;
}

bool cy_diff_same_type(const cy_diff_work *work, const cy_type_ref *before, const cy_type_ref *after) {
    cy_type_ref renamed = *before;
    unify_names(work, &renamed.item, &after->item);
    unify_names(work, &renamed.value, &after->value);
    return cy_type_ref_equal(&renamed, after);
}

// Literals of no known type

// A quoted string, a word or a mark. Empty at the end.
static cy_span take_token(cy_span *rest) {
    *rest = cy_span_trim(*rest);
    size_t length = cy_span_quoted_length(*rest);
    if (!length)
        while (length < rest->length && !strchr("(),= \t\r\n", rest->chars[length]))
            length++;
    cy_span token = cy_span_before(*rest, length || !rest->length ? length : 1);
    *rest = cy_span_from(*rest, token.length);
    return token;
}

static bool same_token(cy_span a, cy_span b) {
    int64_t whole;
    double x, y;
    if (a.length == b.length && memcmp(a.chars, b.chars, a.length) == 0)
        return true;
    if (!a.length || !b.length)
        return false;
    if (cy_span_is_folded(a, "true") || cy_span_is_folded(a, "false"))
        return a.length == b.length && cy_chars_equal_folded(a.chars, b.chars, a.length);
    // Large integers that differ may be one double.
    if (cy_read_integer(a.chars, a.length, &whole) == a.length &&
        cy_read_integer(b.chars, b.length, &whole) == b.length)
        return false;
    return cy_read_real(a.chars, a.length, &x) == a.length &&
           cy_read_real(b.chars, b.length, &y) == b.length && x == y;
}

static bool is_nothing(cy_span span) {
    return !span.length || cy_span_is(span, "None") || cy_span_is(span, "()");
}

static bool same_tokens(cy_arena *arena, cy_span a, cy_span b) {
    if (cy_span_is_quoted(a) != cy_span_is_quoted(b)) {
        a = cy_span_of(cy_literal_part_word(arena, a));
        b = cy_span_of(cy_literal_part_word(arena, b));
    }
    if (is_nothing(a) && is_nothing(b))
        return true;
    while (a.length || b.length)
        if (!same_token(take_token(&a), take_token(&b)))
            return false;
    return true;
}

// Reading a literal drops the objects in it, and what an inferred struct is not known to have.
static bool reads_whole(const cy_type *type) {
    if (type->item)
        return reads_whole(type->item) && (!type->value || reads_whole(type->value));
    return type->kind < CY_KIND_EXEC && type->kind != CY_KIND_DELEGATE && !type->holds_objects &&
           !(type->kind == CY_KIND_STRUCT && type->origin == CY_ORIGIN_INFERRED);
}

bool cy_diff_same_value(const cy_diff_work *work, int side, const cy_type_ref *type, const char *a,
                        const char *b) {
    if (cy_equal(a ? a : "", b ? b : ""))
        return true;
    const cy_scope *scope = work->scopes[side];
    const cy_type *known = type ? cy_scope_resolve(scope, type) : NULL;
    a = cy_literal_updated(scope->registry, work->arena, known, a);
    b = cy_literal_updated(scope->registry, work->arena, known, b);
    if (known && reads_whole(known) && cy_literal_fits(scope->registry, known, a, NULL))
        return cy_literals_agree(scope->registry, work->arena, known, a, b);
    return same_tokens(work->arena, cy_span_of(a), cy_span_of(b));
}

const char *cy_diff_spell_type(const cy_diff_work *work, const cy_type_ref *type) {
    cy_type_ref bare = *type;
    cy_terminal *terminals[] = {&bare.item, &bare.value};
    for (size_t i = 0; i < CY_COUNT(terminals); i++) {
        cy_kind kind = terminals[i]->kind;
        if (terminals[i]->name && (kind == CY_KIND_STRUCT || kind == CY_KIND_ENUM || kind == CY_KIND_OBJECT))
            terminals[i]->kind = CY_KIND_NAMED;
    }
    cy_text text = {.heap = &work->arena->heap};
    cy_type_ref_write(&text, &bare);
    return cy_text_string(&text);
}

const char *cy_diff_spell_value(const cy_diff_work *work, const cy_type_ref *type, const char *literal) {
    cy_kind kind = type && type->container == CY_SINGLE ? type->item.kind : CY_KIND_WILDCARD;
    if (kind >= CY_KIND_NAME && kind <= CY_KIND_TEXT) {
        cy_text text = {.heap = &work->arena->heap};
        cy_span span = cy_span_of(literal);
        cy_text_add_quoted(&text, span.chars, span.length);
        return cy_text_string(&text);
    }
    if (literal && *literal)
        return literal;
    return kind == CY_KIND_BOOL ? "false" : kind <= CY_KIND_DOUBLE ? "0" : "(none)";
}
