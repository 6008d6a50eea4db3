// Bytes to UTF-8.
#include "base/limits.h"
#include "formats/unreal/syntax.h"

#include <errno.h>
#include <iconv.h>

static uint32_t line_at(const char *chars, size_t offset) {
    uint32_t line = 1;
    for (size_t i = 0; i < offset; i++)
        line += chars[i] == '\n';
    return line;
}

static bool convert_utf16(const cy_unreal_input *input, cy_span *text) {
    size_t capacity = text->length / 2 * 3, room = capacity, left = text->length;
    char *start = CY_NEW_ARRAY(input->arena, char, capacity), *to = start, *from = (char *)text->chars;
    if (!start)
        return false;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return cy_unreal_fail(input, "encoding", 1, "this system's iconv cannot read UTF-16");
    int fault = iconv(converter, &from, &left, &to, &room) == (size_t)-1 ? errno : 0;
    iconv_close(converter);
    *text = (cy_span){start, capacity - room};
    return !fault || cy_unreal_fail(input, "encoding", line_at(start, text->length), "the UTF-16 text %s",
                                    fault == EINVAL ? "ends in the middle of a character"
                                                    : "has half of a surrogate pair");
}

bool cy_unreal_decode(const cy_unreal_input *input, cy_span *text) {
    *text = (cy_span){input->source->bytes, input->source->size};
    if (text->length > CY_MAX_FILE_SIZE)
        return cy_unreal_fail(input, "limit", 0, "the file is larger than the limit of %d MiB",
                              CY_MAX_FILE_SIZE >> 20);
    cy_span probe = *text;
    if ((cy_span_skip(&probe, "\xFF\xFE") || cy_span_skip(&probe, "\xFE\xFF")) && !convert_utf16(input, text))
        return false;
    if (text->length == 0)
        return true;
    size_t valid = cy_utf8_valid_length(text->chars, text->length);
    const char *zero = memchr(text->chars, 0, valid);
    if (zero)
        valid = (size_t)(zero - text->chars);
    return valid == text->length ||
           cy_unreal_fail(input, "encoding", line_at(text->chars, valid),
                          "byte 0x%02X is not UTF-8 text; save the file as UTF-8, or as UTF-16 with a "
                          "byte-order mark",
                          (unsigned char)text->chars[valid]);
}
