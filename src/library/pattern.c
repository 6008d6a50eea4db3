#include "library/pattern.h"

#include "base/limits.h"
#include "library/characters.h"

// Up to this many names are quicker to scan than to index.
enum { FEW_NAMES = 16 };
// A longer argument is no number, and must not be scanned again for each modifier.
enum { LONGEST_NUMBER = 1024 };

typedef struct formatter {
    cy_text *text;
    const cy_array *names, *values;
    cy_table index; // Items of `values`, by name
} formatter;

static bool is_escape(cy_span rest) {
    return rest.length > 1 && rest.chars[0] == '`' && rest.chars[1] && strchr("{}`|", rest.chars[1]);
}

// Of the `{name}` that `rest` starts with, or 0.
static size_t name_length(cy_span rest) {
    if (rest.chars[0] != '{')
        return 0;
    for (size_t at = 1; at < rest.length && rest.chars[at] != '{'; at++)
        if (rest.chars[at] == '}')
            return at - 1;
    return 0;
}

cy_span cy_pattern_next(cy_span *rest, cy_text *text) {
    cy_span name = {"", 0};
    while (rest->length && !name.length) {
        name = (cy_span){rest->chars + 1, name_length(*rest)};
        size_t taken = name.length ? name.length + 2 : is_escape(*rest) ? 2 : cy_character_size(rest->chars);
        if (text && !name.length)
            cy_text_add_span(text, cy_span_from(cy_span_before(*rest, taken), is_escape(*rest)));
        *rest = cy_span_from(*rest, taken);
    }
    return name;
}

// Modifiers. They go by an argument as it is shown, so 1.0001, which shows as 1, is singular.

static const char *cardinal_category(cy_span value) {
    return cy_span_is(value, "1") || cy_span_is(value, "-1") ? "one" : "other";
}

static const char *ordinal_category(cy_span value) {
    if (!value.length || value.length > LONGEST_NUMBER || strspn(value.chars, "-,0123456789") != value.length)
        return "other";
    char units = value.chars[value.length - 1];
    if (value.length > 1 && value.chars[value.length - 2] == '1')
        return "other";
    return units == '1' ? "one" : units == '2' ? "two" : units == '3' ? "few" : "other";
}

static cy_span form_for_category(cy_span forms, const char *category) {
    cy_span other = {"", 0};
    while (forms.length) {
        cy_span form = cy_span_take(&forms, ','), key = cy_span_take(&form, '=');
        if (cy_span_is_folded(key, category))
            return form;
        if (cy_span_is_folded(key, "other"))
            other = form;
    }
    return other;
}

static cy_span plural_form(cy_span forms, cy_span value) {
    return form_for_category(forms, cardinal_category(value));
}

static cy_span ordinal_form(cy_span forms, cy_span value) {
    return form_for_category(forms, ordinal_category(value));
}

static cy_span gender_form(cy_span forms, cy_span value) {
    cy_span masculine = cy_span_take(&forms, ','), feminine = cy_span_take(&forms, ',');
    if (cy_span_is_folded(value, "Masculine"))
        return masculine;
    return cy_span_is_folded(value, "Feminine") ? feminine : cy_span_take(&forms, ',');
}

typedef struct modifier {
    const char *opening;
    cy_span (*choose)(cy_span forms, cy_span value);
} modifier;

static const modifier *modifier_at(cy_span rest) {
    static const modifier modifiers[] = {
        {"|plural(", plural_form}, {"|ordinal(", ordinal_form}, {"|gender(", gender_form}};
    for (size_t i = 0; i < CY_COUNT(modifiers); i++) {
        size_t length = strlen(modifiers[i].opening);
        if (length <= rest.length && cy_chars_equal_folded(rest.chars, modifiers[i].opening, length))
            return &modifiers[i];
    }
    return NULL;
}

// Formatting

static bool find_value(const formatter *work, cy_span name, cy_span *value) {
    cy_string *const *values = work->values->items, *const *found = NULL;
    if (work->names->count > FEW_NAMES)
        found = cy_table_get(&work->index, cy_key_of_bytes(name.chars, name.length));
    else
        for (int32_t i = work->names->count; !found && i-- > 0;)
            found = cy_span_is(name, cy_string_item(work->names, i).chars) ? &values[i] : NULL;
    if (found)
        *value = cy_string_span(*found);
    return found != NULL;
}

static void format(const formatter *work, cy_span rest, unsigned depth);

static void format_form(const formatter *work, cy_span form, unsigned depth) {
    cy_text unquoted = {.heap = work->text->heap};
    if (cy_text_add_unquoted(&unquoted, form))
        format(work, (cy_span){cy_text_string(&unquoted), unquoted.length}, depth);
    cy_text_free(&unquoted);
}

static void format(const formatter *work, cy_span rest, unsigned depth) {
    // After one modifier that is not closed the others are plain text, or each would search to the end.
    bool has_modifiers = depth < CY_MAX_NESTING;
    while (rest.length && !work->text->heap->failed) {
        cy_span name = cy_pattern_next(&rest, work->text), value;
        if (!name.length)
            return;
        if (!find_value(work, name, &value)) {
            cy_text_add_chars(work->text, name.chars - 1, name.length + 2);
            continue;
        }
        const modifier *found = has_modifiers ? modifier_at(rest) : NULL;
        if (found) {
            cy_span forms = cy_span_from(rest, strlen(found->opening));
            size_t end = cy_span_find(forms, ')');
            has_modifiers = end < forms.length;
            if (has_modifiers) {
                format_form(work, found->choose(cy_span_before(forms, end), value), depth + 1);
                rest = cy_span_from(forms, end + 1);
                continue;
            }
        }
        cy_text_add_span(work->text, value);
    }
}

void cy_pattern_format(cy_text *text, cy_span pattern, const cy_array *names, const cy_array *values) {
    formatter work = {text, names, values};
    for (int32_t i = 0; names->count > FEW_NAMES && i < names->count; i++) {
        cy_span name = cy_string_item(names, i);
        cy_table_put(text->heap, &work.index, cy_key_of_bytes(name.chars, name.length),
                     cy_array_at(values, cy_type_of_kind(CY_KIND_TEXT), i));
    }
    format(&work, pattern, 0);
    cy_table_free(text->heap, &work.index);
}
