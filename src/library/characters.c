#include "library/characters.h"

int32_t cy_code_point_at(const char *chars) {
    uint32_t size = cy_character_size(chars);
    int32_t code_point = (unsigned char)*chars & (size == 1 ? 0x7F : 0x7F >> size);
    for (uint32_t i = 1; i < size; i++)
        code_point = code_point << 6 | (chars[i] & 0x3F);
    return code_point;
}

void cy_name_spell(cy_heap *heap, cy_string **to, cy_string *name) {
    if (cy_string_length(name))
        cy_string_assign(heap, to, name);
    else
        cy_string_set_span(heap, to, cy_span_of("None"));
}

void cy_string_change_case(cy_heap *heap, cy_string **to, const cy_string *from, bool upper) {
    if (!cy_string_set(heap, to, cy_string_chars(from), cy_string_length(from)))
        return;
    for (uint32_t i = 0; i < cy_string_length(*to); i++)
        (*to)->chars[i] = (upper ? cy_capital : cy_fold)((*to)->chars[i]);
}

static bool is_white_space(const char *chars) {
    int32_t c = cy_code_point_at(chars);
    return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0xA0 || c == 0x1680 ||
           (c >= 0x2000 && c <= 0x200A) || c == 0x2028 || c == 0x2029 || c == 0x202F || c == 0x205F ||
           c == 0x3000;
}

cy_span cy_span_trim_start(cy_span span) {
    while (span.length && is_white_space(span.chars))
        span = cy_span_from(span, cy_character_size(span.chars));
    return span;
}

cy_span cy_span_trim_end(cy_span span) {
    for (size_t at = span.length; at-- > 0;) {
        if (!cy_starts_code_point(span.chars[at]))
            continue;
        if (!is_white_space(span.chars + at))
            break;
        span.length = at;
    }
    return span;
}
