#include "formats/unreal/values.h"

#include "base/limits.h"
#include "base/number.h"

const char *cy_span_copy(cy_arena *arena, cy_span span) {
    const char *copy = span.length ? cy_arena_chars(arena, span.chars, span.length) : NULL;
    return copy ? copy : "";
}

static cy_span inside(cy_span span, char open, char close, cy_span otherwise) {
    if (span.length < 2 || span.chars[0] != open || span.chars[span.length - 1] != close)
        return otherwise;
    return (cy_span){span.chars + 1, span.length - 2};
}

cy_span cy_unreal_items(cy_span tuple) {
    return inside(tuple, '(', ')', cy_span_of(""));
}

cy_span cy_unreal_unquoted(cy_span value) {
    return inside(value, '"', '"', value);
}

bool cy_unreal_next_item(cy_span *items, cy_unreal_item *item) {
    cy_span whole = {0};
    while (whole.length == 0) {
        if (items->length == 0)
            return false;
        whole = cy_span_take(items, ',');
    }
    *item = (cy_unreal_item){.value = whole};
    const char *equals = memchr(whole.chars, '=', whole.length);
    if (equals && whole.chars[0] != '(') {
        cy_span key =
            cy_unreal_unquoted(cy_span_trim((cy_span){whole.chars, (size_t)(equals - whole.chars)}));
        if (!memchr(key.chars ? key.chars : "", '"', key.length)) // Else the sign is inside a string
            *item =
                (cy_unreal_item){key, cy_span_trim(cy_span_from(whole, (size_t)(equals - whole.chars) + 1))};
    }
    return true;
}

cy_span cy_unreal_field(cy_span tuple, const char *key) {
    cy_span items = cy_unreal_items(tuple), wanted = cy_span_of(key);
    for (cy_unreal_item item; cy_unreal_next_item(&items, &item);)
        if (cy_span_equal(item.key, wanted))
            return item.value;
    return (cy_span){0};
}

bool cy_unreal_is_true(cy_span value) {
    value = cy_unreal_unquoted(value);
    return cy_span_is(value, "1") || cy_span_is_folded(value, "true");
}

bool cy_unreal_is_blank(cy_span value) {
    return value.length == 0 || cy_span_is(value, "False") || cy_span_is(value, "None") ||
           cy_span_is(value, "()") || cy_span_is(value, "\"\"") ||
           cy_span_is(value, "00000000000000000000000000000000");
}

int64_t cy_unreal_integer(cy_span value) {
    int64_t number = 0;
    value = cy_unreal_unquoted(value);
    return value.length && cy_read_integer(value.chars, value.length, &number) ? number : 0;
}

const char *cy_unreal_string(cy_arena *arena, cy_span value) {
    if (value.length == 0 || !memchr(value.chars, '\\', value.length))
        return cy_span_copy(arena, cy_unreal_unquoted(value));
    cy_text string = {.heap = &arena->heap};
    cy_text_add_unquoted(&string, value);
    return cy_text_string(&string);
}

// The argument that holds a text call's words. A string table's entry has only its key to show.
static bool take_source_argument(cy_span *value) {
    static const struct {
        const char *name;
        int argument;
    } CALLS[] = {{"NSLOCTEXT", 2},
                 {"LOCTEXT", 1},
                 {"LOCTABLE", 1},
                 {"INVTEXT", 0},
                 {"LOCGEN_TOLOWER", 0},
                 {"LOCGEN_TOUPPER", 0},
                 {"LOCGEN_FORMAT_NAMED", 0},
                 {"LOCGEN_FORMAT_ORDERED", 0}};
    for (size_t i = 0; i < CY_COUNT(CALLS); i++) {
        cy_span arguments = *value;
        if (!cy_span_skip(&arguments, CALLS[i].name) || cy_unreal_items(arguments).length == 0)
            continue;
        arguments = cy_unreal_items(arguments);
        for (int argument = 0; argument <= CALLS[i].argument; argument++)
            *value = cy_span_take(&arguments, ',');
        return true;
    }
    return false;
}

const char *cy_unreal_source_text(cy_arena *arena, cy_span value) {
    int depth = 0;
    while (depth < CY_MAX_NESTING && take_source_argument(&value))
        depth++;
    return cy_unreal_string(arena, value);
}

const char *cy_unreal_reference(cy_arena *arena, cy_span value) {
    if (cy_unreal_is_blank(cy_unreal_unquoted(value)))
        return NULL;
    const char *reference = cy_unreal_string(arena, value), *open = strstr(reference, "'\"");
    if (!open || !cy_ends_with(open + 2, "\"'"))
        return reference;
    const char *path = cy_unreal_string(arena, (cy_span){open + 1, strlen(open) - 2});
    return cy_arena_format(arena, "%.*s'%s'", (int)(open - reference), reference, path);
}

const char *cy_unreal_path(cy_arena *arena, const char *reference) {
    const char *quote = reference ? strchr(reference, '\'') : NULL;
    return quote ? cy_span_copy(arena, inside(cy_span_of(quote), '\'', '\'', cy_span_of(reference)))
                 : reference;
}

const char *cy_unreal_short_name(cy_arena *arena, const char *reference) {
    const char *path = cy_unreal_path(arena, reference);
    for (const char *separator = ":./"; path && *separator; separator++) {
        const char *last = strrchr(path, *separator);
        if (last && last[1])
            return last + 1;
    }
    return path && !path[0] ? reference : path; // No type or owner may be left without a name
}

const char *cy_unreal_class_name(cy_arena *arena, const char *reference) {
    const char *name = cy_unreal_short_name(arena, reference);
    if (!name || !cy_ends_with(name, "_C"))
        return name;
    cy_span span = {name, strlen(name) - 2};
    cy_span_skip(&span, "SKEL_");
    return span.length ? cy_span_copy(arena, span) : name;
}
