#include "formats/lines.h"

cy_span cy_take_line(cy_span *rest) {
    const char *end = rest->length ? memchr(rest->chars, '\n', rest->length) : NULL;
    cy_span line = cy_span_before(*rest, end ? (size_t)(end - rest->chars) : rest->length);
    *rest = cy_span_from(*rest, line.length + 1);
    line.length -= line.length && line.chars[line.length - 1] == '\r';
    return line;
}

uint32_t cy_line_at(cy_span text, size_t offset) {
    uint32_t line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text.chars[i] == '\n' || (text.chars[i] == '\r' && i + 1 < text.length &&
                                          text.chars[i + 1] != '\r' && text.chars[i + 1] != '\n');
    return line;
}

bool cy_span_holds(cy_span text, const char *word) {
    size_t length = strlen(word);
    for (size_t at = 0; at + length <= text.length; at++)
        if (text.chars[at] == word[0] && memcmp(text.chars + at, word, length) == 0)
            return true;
    return false;
}
