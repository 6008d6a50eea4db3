#include "types/type_ref.h"

#include "types/span.h"
#include "types/type.h"

#include <string.h>

static const char PUNCTUATION[] = "<>,\"?&()";

static const char *const CONTAINERS[] = {[CY_ARRAY_OF] = "Array", [CY_SET_OF] = "Set", [CY_MAP_OF] = "Map"};

// The kinds that are spelled as Word<name>.
static const char *const WORDS[CY_KIND_NAMED + 1] = {[CY_KIND_ENUM] = "Enum",
                                                     [CY_KIND_STRUCT] = "Struct",
                                                     [CY_KIND_OBJECT] = "Object",
                                                     [CY_KIND_CLASS] = "Class"};

const cy_type_ref *cy_type_ref_of_kind(cy_kind kind) {
    const cy_type *type = cy_type_of_kind(kind);
    return type ? &type->ref : NULL;
}

static const cy_type *find_keyword(cy_span word) {
    for (int kind = 0; kind <= CY_KIND_EXEC; kind++) {
        const cy_type *type = cy_type_of_kind((cy_kind)kind);
        if (type && cy_span_is(word, type->name))
            return type;
    }
    return NULL;
}

// If the span is `word<inside>`, leaves the inside.
static bool unwrap(cy_span *span, const char *word) {
    size_t open = cy_span_find(*span, '<');
    if (open == span->length || span->chars[span->length - 1] != '>' ||
        !cy_span_is(cy_span_trim(cy_span_before(*span, open)), word))
        return false;
    *span = cy_span_trim(cy_span_from(cy_span_before(*span, span->length - 1), open + 1));
    return true;
}

static bool parse_name(cy_arena *arena, cy_span span, cy_kind kind, cy_terminal *terminal) {
    cy_text name = {.heap = arena->parent};
    bool ok = cy_text_add_unquoted(&name, span) && name.length &&
              (cy_span_is_quoted(span) || !strpbrk(name.chars, PUNCTUATION));
    *terminal = (cy_terminal){kind, ok ? cy_arena_string(arena, name.chars) : NULL};
    cy_text_free(&name);
    return terminal->name != NULL;
}

static bool parse_terminal(cy_arena *arena, cy_span span, cy_terminal *terminal) {
    const cy_type *keyword = cy_span_is(span, "?") ? cy_type_of_kind(CY_KIND_WILDCARD) : find_keyword(span);
    if (keyword) {
        *terminal = keyword->ref.item;
        return true;
    }
    if (span.length && span.chars[0] == '?')
        return parse_name(arena, cy_span_from(span, 1), CY_KIND_WILDCARD, terminal);
    for (int kind = 0; kind <= CY_KIND_NAMED; kind++)
        if (WORDS[kind] && unwrap(&span, WORDS[kind]))
            return parse_name(arena, span, (cy_kind)kind, terminal);
    return parse_name(arena, span, CY_KIND_NAMED, terminal);
}

const cy_type_ref *cy_type_ref_parse(cy_arena *arena, const char *chars, size_t length) {
    cy_span rest = cy_span_trim((cy_span){chars, length});
    cy_type_ref ref = {CY_SINGLE};
    for (int container = CY_ARRAY_OF; container <= CY_MAP_OF && !ref.container; container++)
        if (unwrap(&rest, CONTAINERS[container]))
            ref.container = (cy_container)container;
    bool ok = ref.container == CY_MAP_OF ? parse_terminal(arena, cy_span_take(&rest, ','), &ref.item) &&
                                               parse_terminal(arena, rest, &ref.value)
                                         : parse_terminal(arena, rest, &ref.item);
    bool holds_exec = ref.container && (ref.item.kind == CY_KIND_EXEC || ref.value.kind == CY_KIND_EXEC);
    cy_type_ref *made = ok && !holds_exec ? CY_NEW(arena, cy_type_ref) : NULL;
    if (made)
        *made = ref;
    return made;
}

// A wildcard with no name is T, and a reference with none is to Object.
static const char *name_of(const cy_terminal *terminal) {
    return terminal->name ? terminal->name : terminal->kind == CY_KIND_WILDCARD ? "T" : "Object";
}

static void write_terminal(cy_text *text, const cy_terminal *terminal) {
    const char *name = name_of(terminal);
    if (terminal->kind == CY_KIND_WILDCARD) {
        cy_text_add_char(text, '?');
        if (!cy_equal(name, "T"))
            cy_text_add_word(text, name, PUNCTUATION);
    } else if (terminal->kind == CY_KIND_NAMED) {
        if (find_keyword(cy_span_of(name)))
            cy_text_add_quoted(text, name, strlen(name));
        else
            cy_text_add_word(text, name, PUNCTUATION);
    } else if (WORDS[terminal->kind]) {
        cy_text_format(text, "%s<", WORDS[terminal->kind]);
        cy_text_add_word(text, name, PUNCTUATION);
        cy_text_add_char(text, '>');
    } else {
        cy_text_add(text, cy_type_of_kind(terminal->kind)->name);
    }
}

void cy_type_ref_write(cy_text *text, const cy_type_ref *ref) {
    if (ref->container)
        cy_text_format(text, "%s<", CONTAINERS[ref->container]);
    write_terminal(text, &ref->item);
    if (ref->container == CY_MAP_OF) {
        cy_text_add(text, ", ");
        write_terminal(text, &ref->value);
    }
    if (ref->container)
        cy_text_add_char(text, '>');
}

static bool may_stand_for(cy_kind bare, cy_kind kind) {
    return bare == CY_KIND_NAMED && WORDS[kind] && kind != CY_KIND_CLASS;
}

static bool terminals_equal(const cy_terminal *a, const cy_terminal *b) {
    if (a->kind != b->kind && !may_stand_for(a->kind, b->kind) && !may_stand_for(b->kind, a->kind))
        return false;
    bool has_name = WORDS[a->kind] || a->kind >= CY_KIND_WILDCARD;
    return !has_name || cy_equal_folded(name_of(a), name_of(b));
}

bool cy_type_ref_equal(const cy_type_ref *a, const cy_type_ref *b) {
    if (a == b || !a || !b)
        return a == b;
    return a->container == b->container && terminals_equal(&a->item, &b->item) &&
           (a->container != CY_MAP_OF || terminals_equal(&a->value, &b->value));
}

bool cy_type_ref_has_wildcard(const cy_type_ref *ref) {
    return ref->item.kind == CY_KIND_WILDCARD ||
           (ref->container == CY_MAP_OF && ref->value.kind == CY_KIND_WILDCARD);
}
