#include "review/words.h"

#include <string.h>

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

// `at` is not the name's first character.
static bool starts_word(const char *at) {
    if (is_lower(at[-1]))
        return is_upper(*at) || cy_is_digit(*at);
    bool ends_plural = at[1] == 's' && !is_lower(at[2]); // NPCs
    return (is_upper(at[-1]) || cy_is_digit(at[-1])) && is_upper(*at) && is_lower(at[1]) && !ends_plural;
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
        cy_text_add_char(&text, (char)(is_new_word && is_lower(name[i]) ? name[i] - 'a' + 'A' : name[i]));
        is_new_word = false;
    }
    return cy_text_string(&text);
}

const char *cy_friendly_variable(cy_arena *arena, const char *name, const cy_type_ref *type) {
    bool has_prefix = name && type && type->item.kind == CY_KIND_BOOL && name[0] == 'b' && is_upper(name[1]);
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

// In hundredths of the font's size. The first byte of a longer character has all of its width.
static int32_t byte_width(uint8_t byte) {
    // From the space to the tilde.
    static const uint8_t widths[] = {
        28,  28, 36, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, // space to /
        56,  56, 56, 56, 56, 56, 56, 56, 56, 56, 28, 28, 58, 58, 58, 56, // 0 to ?
        102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78, // @ to O
        67,  78, 72, 67, 61, 72, 67, 94, 67, 67, 61, 28, 28, 28, 47, 56, // P to _
        33,  56, 56, 50, 56, 56, 28, 56, 56, 22, 22, 50, 22, 83, 56, 56, // ` to o
        56,  56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58};    // p to ~
    enum { ALPHABETIC = 68, IDEOGRAPHIC = 100 };
    if (byte >= ' ' && byte <= '~')
        return widths[byte - ' '];
    if (byte < ' ') // A picture shows a sign in its place
        return IDEOGRAPHIC;
    return byte >= 0xE3 ? IDEOGRAPHIC : byte >= 0xC0 ? ALPHABETIC : 0;
}

static int64_t in_pixels(int64_t hundredths) {
    return (hundredths * 27 + 199) / 200;
}

int32_t cy_text_width(const char *text) {
    enum { LIMIT = 20000 };
    int32_t total = 0;
    for (const char *at = text; at && *at && total < LIMIT; at++)
        total += byte_width((uint8_t)*at);
    return (int32_t)in_pixels(total);
}

size_t cy_text_fitting(const char *text, int64_t width) {
    size_t length = 0;
    for (int64_t total = 0; text[length]; length++) {
        total += byte_width((uint8_t)text[length]);
        if (in_pixels(total) > width)
            break;
    }
    return length;
}

void cy_list_word(cy_text *list, const char *item) {
    cy_text_format(list, "%s%s", list->length ? ", " : "", item);
}
