#include "review/words.h"

#include <string.h>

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

const char *cy_abridged(cy_arena *arena, const char *text) {
    enum { LONGEST = 1024 };
    size_t length = 0;
    while (text && text[length] && length < LONGEST)
        length++;
    return text && text[length] ? cy_phrase(arena, "%.*s...", (int)cy_utf8_valid_length(text, length), text)
                                : text;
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

bool cy_explain(cy_text *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!problem->length)
        cy_text_vformat(problem, format, arguments);
    va_end(arguments);
    return false;
}

bool cy_contains_folded(const char *text, const char *part) {
    size_t length = strlen(part), available = text ? strlen(text) : 0;
    for (size_t i = 0; available && i + length <= available; i++)
        if (cy_chars_equal_folded(text + i, part, length))
            return true;
    return false;
}
