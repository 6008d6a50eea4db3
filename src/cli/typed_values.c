#include "cli/typed_values.h"

#include "cli/cli.h"
#include "types/span.h"

// As in 1,000, which a list would read as 1 and 0.
static bool groups_thousands(const char *comma) {
    return cy_is_digit(comma[-1]) && comma[1] == '0' && cy_is_digit(comma[2]) && cy_is_digit(comma[3]) &&
           !cy_is_digit(comma[4]);
}

// Adds the 'string' that the span starts with, and gives its length. 0 if there is none.
static size_t add_single_quoted(cy_text *text, cy_span span) {
    const char *end = span.chars[0] == '\'' ? memchr(span.chars + 1, '\'', span.length - 1) : NULL;
    if (!end)
        return 0;
    cy_text_add_quoted(text, span.chars + 1, (size_t)(end - span.chars - 1));
    return (size_t)(end - span.chars + 1);
}

// JSON's and Python's brackets and quotes become Unreal's. False if a comma is ambiguous.
static bool respell(cy_text *text, cy_span span, bool has_parts) {
    bool is_foreign = span.length && (span.chars[0] == '[' || span.chars[0] == '{'), starts_item = true;
    size_t braces = 0;
    for (size_t at = 0, taken; at < span.length; at += taken ? taken : 1) {
        cy_span rest = cy_span_from(span, at);
        char c = rest.chars[0];
        if (c == ',' && at && has_parts && groups_thousands(rest.chars))
            return false;
        braces += c == '{';
        braces -= c == '}' && braces;
        if (is_foreign)
            c = (char)(c == '[' || c == '{' ? '(' : c == ']' || c == '}' ? ')' : c);
        if (is_foreign && braces && c == ':' && rest.chars[1] != ':' && rest.chars[-1] != ':')
            c = '=';
        if ((taken = cy_span_quoted_length(rest)))
            cy_text_add_chars(text, rest.chars, taken);
        else if (!starts_item || !(taken = add_single_quoted(text, rest)))
            cy_text_add_char(text, c);
        starts_item = c == ' ' ? starts_item : strchr("(,=", c) != NULL;
    }
    return true;
}

const char *cy_cli_typed_literal(cy_arena *arena, const char *flag, const cy_field *field,
                                 const char *typed) {
    const cy_type *type = field->type;
    cy_text text = {.heap = &arena->heap};
    cy_span span = cy_span_of(typed);
    span.length -= cy_ends_with(typed, "\r"); // From a shell script with Windows line endings
    if (cy_type_is_string(type) || cy_type_find_enumerator(type, typed)) {
        cy_text_add_chars(&text, span.chars, span.length);
    } else if (!respell(&text, cy_span_trim(span), type->item || type->kind == CY_KIND_STRUCT)) {
        cy_cli_complain("%s %s: a comma in '%s' may group thousands or part two numbers: drop it, or put a "
                        "space after it",
                        flag, field->name, typed);
        return NULL;
    }
    if (arena->heap.failed)
        cy_cli_complain("out of memory");
    return arena->heap.failed ? NULL : cy_text_string(&text);
}
