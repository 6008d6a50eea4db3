// Searching the tree of objects, and writing part of it back as text.
#include "formats/unreal/syntax.h"

cy_span cy_unreal_property(const cy_unreal_object *object, const char *key) {
    cy_span wanted = cy_span_of(key);
    for (const cy_unreal_statement *statement = object->statements; statement; statement = statement->next)
        if (cy_span_equal(statement->key, wanted))
            return statement->value;
    return (cy_span){0};
}

cy_table cy_unreal_index_children(cy_arena *arena, const cy_unreal_object *object) {
    cy_table children = {0};
    CY_EACH (const cy_unreal_object, child, object->children)
        cy_table_put(&arena->heap, &children, cy_key_of(child->name), child);
    return children;
}

cy_unreal_object *cy_unreal_referent(cy_arena *arena, const cy_table *children, cy_span reference) {
    const char *path = cy_unreal_path(arena, cy_unreal_reference(arena, reference));
    if (!path)
        return NULL;
    cy_unreal_object *child = cy_table_get(children, cy_key_of(path));
    for (const char *separator = ":."; !child && *separator; separator++) {
        const char *last = strrchr(path, *separator);
        child = last ? cy_table_get(children, cy_key_of(last + 1)) : NULL;
    }
    return child;
}

cy_unreal_object *cy_unreal_take_referent(cy_arena *arena, cy_table *children, cy_span reference) {
    cy_unreal_object *child = cy_unreal_referent(arena, children, reference);
    if (child)
        cy_table_remove(children, cy_key_of(child->name));
    return child;
}

static void add_span(cy_text *text, cy_span span) {
    if (span.length)
        cy_text_add_chars(text, span.chars, span.length);
}

void cy_unreal_object_write(cy_text *text, const cy_unreal_object *object) {
    cy_text_add(text, "Begin Object ");
    add_span(text, object->header);
    cy_text_add_char(text, '\n');
    CY_EACH (const cy_unreal_object, child, object->children) {
        cy_unreal_object_write(text, child);
        cy_text_add_char(text, '\n');
    }
    for (const cy_unreal_statement *statement = object->statements; statement; statement = statement->next) {
        add_span(text, statement->key);
        cy_text_add_char(text, cy_unreal_is_custom(statement->key) ? ' ' : '=');
        add_span(text, statement->value);
        cy_text_add_char(text, '\n');
    }
    cy_text_add(text, "End Object");
}
