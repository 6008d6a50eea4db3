#include "review/xml.h"

#include <string.h>

size_t cy_xml_legal_length(const char *chars, size_t left) {
    uint8_t first = (uint8_t)*chars;
    size_t length = first < 0x80 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    bool is_legal = length <= left && cy_utf8_valid_length(chars, length) == length &&
                    (first >= ' ' || strchr("\t\n\r", first)) && !cy_starts_with(chars, "\xEF\xBF\xBE") &&
                    !cy_starts_with(chars, "\xEF\xBF\xBF");
    return is_legal ? length : 0;
}

void cy_xml_add_escaped(cy_text *xml, const char *chars, size_t length, cy_xml_place place) {
    const char *numbered = place == CY_XML_ATTRIBUTE ? "\"\t\n\r" : "\r";
    for (const char *end = chars + length; chars < end;) {
        size_t size = cy_xml_legal_length(chars, (size_t)(end - chars));
        if (!size)
            cy_text_format(xml, "\\x%02X", (uint8_t)*chars);
        else if (strchr("<>&", *chars))
            cy_text_add(xml, *chars == '<' ? "&lt;" : *chars == '>' ? "&gt;" : "&amp;");
        else if (strchr(numbered, *chars))
            cy_text_format(xml, "&#%d;", *chars);
        else
            cy_text_add_chars(xml, chars, size);
        chars += size ? size : 1;
    }
}
