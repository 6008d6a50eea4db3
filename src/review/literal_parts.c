// The type leads, so recursion goes no deeper than types nest.
#include "review/literal_parts.h"

typedef struct walker {
    cy_arena *arena;
    cy_literal_visitor *visit;
    void *user;
} walker;

static void walk(const walker *w, const cy_type *type, cy_span span);

const char *cy_literal_part_word(cy_arena *arena, cy_span span) {
    cy_text word = {.heap = &arena->heap};
    cy_text_add_unquoted(&word, span);
    return cy_text_string(&word);
}

static bool has_key(cy_span item) {
    return cy_span_find(item, '=') < item.length;
}

static void walk_member(const walker *w, const cy_type *type, cy_span item, uint32_t index) {
    bool is_named = has_key(item);
    cy_span key = is_named ? cy_span_take(&item, '=') : cy_span_before(item, 0);
    const cy_field *member = is_named ? cy_type_find_member(type, NULL, cy_literal_part_word(w->arena, key))
                             : index < type->member_count ? &type->members[index]
                                                          : NULL;
    if (!member)
        return;
    w->visit(w->user, type, member, key);
    walk(w, member->type, item);
}

static void walk_pair(const walker *w, const cy_type *type, cy_span item) {
    char separator = has_key(item) ? '=' : ',';
    if (separator == ',')
        cy_span_unwrap(&item);
    walk(w, type->item, cy_span_take(&item, separator));
    walk(w, type->value, item);
}

static void walk(const walker *w, const cy_type *type, cy_span span) {
    if (!type->item && type->kind != CY_KIND_STRUCT) {
        w->visit(w->user, type, NULL, span);
        return;
    }
    if (cy_span_fault(span) || cy_span_is_quoted(span))
        return;
    cy_span_unwrap(&span);
    for (uint32_t i = 0; span.length; i++) {
        cy_span item = cy_span_take(&span, ',');
        if (type->value)
            walk_pair(w, type, item);
        else if (type->item)
            walk(w, type->item, item);
        else
            walk_member(w, type, item, i);
    }
}

void cy_literal_visit(cy_arena *arena, const cy_type *type, const char *literal, cy_literal_visitor *visit,
                      void *user) {
    if (type && literal && *literal)
        walk(&(walker){arena, visit, user}, type, cy_span_trim(cy_span_of(literal)));
}
