#include "graph/wording.h"

// `at` is not the name's first character.
static bool starts_word(const char *at) {
    if (cy_is_lower(at[-1]))
        return cy_is_upper(*at) || cy_is_digit(*at);
    bool ends_plural = at[1] == 's' && !cy_is_lower(at[2]); // NPCs
    return (cy_is_upper(at[-1]) || cy_is_digit(at[-1])) && cy_is_upper(*at) && cy_is_lower(at[1]) &&
           !ends_plural;
}

const char *cy_friendly_name(cy_arena *arena, const char *name) {
    cy_text text = {.heap = &arena->heap};
    bool is_new_word = true;
    for (size_t i = 0, length = name ? cy_member_label_length(name) : 0; i < length; i++) {
        if (name[i] == '_' || name[i] == ' ') {
            is_new_word = true;
            continue;
        }
        is_new_word = is_new_word || starts_word(name + i);
        if (is_new_word && text.length)
            cy_text_add_char(&text, ' ');
        cy_text_add_char(&text, (char)(is_new_word ? cy_capital(name[i]) : name[i]));
        is_new_word = false;
    }
    return cy_text_string(&text);
}

const char *cy_friendly_variable(cy_arena *arena, const char *name, const cy_type_ref *type) {
    bool has_prefix =
        name && type && type->item.kind == CY_KIND_BOOL && name[0] == 'b' && cy_is_upper(name[1]);
    return cy_friendly_name(arena, has_prefix ? name + 1 : name);
}

const char *cy_phrase(cy_arena *arena, const char *format, ...) {
    cy_text text = {.heap = &arena->heap};
    va_list arguments;
    va_start(arguments, format);
    cy_text_vformat(&text, format, arguments);
    va_end(arguments);
    return cy_text_string(&text);
}
