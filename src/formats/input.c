#include "formats/input.h"

#include "base/limits.h"
#include "formats/lines.h"

#include <errno.h>
#include <iconv.h>

bool cy_file_fail(const cy_file_input *input, const char *code, uint32_t line, const char *format, ...) {
    if (input->arena->heap.failed) // What looks wrong may only be missing
        return false;
    va_list arguments;
    va_start(arguments, format);
    cy_vreport(input->diagnostics, CY_ERROR, code, (cy_place){.file = input->source->file, .line = line},
               format, arguments);
    va_end(arguments);
    return false;
}

static bool convert_utf16(const cy_file_input *input, cy_span *text) {
    size_t capacity = text->length / 2 * 3, room = capacity, left = text->length;
    char *start = CY_NEW_ARRAY(input->arena, char, capacity), *to = start, *from = (char *)text->chars;
    if (!start)
        return false;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return cy_file_fail(input, "encoding", 1, "this system's iconv cannot read UTF-16");
    int fault = iconv(converter, &from, &left, &to, &room) == (size_t)-1 ? errno : 0;
    iconv_close(converter);
    *text = (cy_span){start, capacity - room};
    return !fault || cy_file_fail(input, "encoding", cy_line_at(*text, text->length), "the UTF-16 text %s",
                                  fault == EINVAL ? "ends in the middle of a character"
                                                  : "has half of a surrogate pair");
}

// Both sides' lines would otherwise be read as one text.
static bool check_markers(const cy_file_input *input, cy_span text) {
    uint32_t number = 1;
    for (cy_span rest = text; rest.length; number++) {
        cy_span line = cy_take_line(&rest);
        if (cy_span_skip(&line, "<<<<<<< "))
            return cy_file_fail(input, "conflict-markers", number,
                                "git has left conflict markers here: keep one side, or merge again after "
                                "`cyano setup-git`");
    }
    return true;
}

static bool is_lone_return(cy_span text, size_t at) {
    return text.chars[at] == '\r' && (at + 1 == text.length || !strchr("\r\n", text.chars[at + 1]));
}

static bool is_no_break_space(cy_span text, size_t at) {
    return text.chars[at] == '\xC2' && text.chars[at + 1] == '\xA0'; // It is valid, so has a second byte
}

static bool has_any(cy_span text, char first, bool (*is_one)(cy_span, size_t)) {
    const char *end = text.chars + text.length;
    for (const char *at = text.chars; (at = memchr(at, first, (size_t)(end - at))); at++)
        if (is_one(text, (size_t)(at - text.chars)))
            return true;
    return false;
}

// Web pages give no-break spaces for spaces, and old Macs end lines with CR.
static bool make_spaces_plain(const cy_file_input *input, cy_span *text) {
    if (!has_any(*text, '\r', is_lone_return) && !has_any(*text, '\xC2', is_no_break_space))
        return true;
    char *copy = CY_NEW_ARRAY(input->arena, char, text->length), *to = copy;
    if (!copy)
        return false;
    bool has_feeds = memchr(text->chars, '\n', text->length - 1), is_quoted = false, is_escaped = false;
    for (size_t at = 0; at < text->length; at++) {
        char c = text->chars[at];
        if (has_feeds ? !is_quoted && is_lone_return(*text, at) : c == '\r') {
            c = '\n';
        } else if (!is_quoted && is_no_break_space(*text, at)) {
            c = ' ';
            at++;
        }
        is_quoted = c != '\n' && is_quoted != (c == '"' && !is_escaped);
        is_escaped = c == '\\' && !is_escaped;
        *to++ = c;
    }
    *text = (cy_span){copy, (size_t)(to - copy)};
    return true;
}

bool cy_file_decode(const cy_file_input *input, cy_span *text) {
    *text = (cy_span){input->source->bytes, input->source->size};
    if (text->length > CY_MAX_FILE_SIZE)
        return cy_file_fail(input, "limit", 0, "the file is larger than the limit of %d MiB",
                            CY_MAX_FILE_SIZE >> 20);
    cy_span probe = *text;
    if ((cy_span_skip(&probe, "\xFF\xFE") || cy_span_skip(&probe, "\xFE\xFF")) && !convert_utf16(input, text))
        return false;
    cy_span_skip(text, "\xEF\xBB\xBF");
    if (text->length == 0)
        return true;
    size_t valid = cy_utf8_valid_length(text->chars, text->length);
    const char *zero = memchr(text->chars, 0, valid);
    if (zero)
        valid = (size_t)(zero - text->chars);
    if (valid == text->length)
        return make_spaces_plain(input, text) && check_markers(input, *text);
    return cy_file_fail(input, "encoding", cy_line_at(*text, valid),
                        "byte 0x%02X is not UTF-8 text; save the file as UTF-8, or as UTF-16 with a "
                        "byte-order mark",
                        (unsigned char)text->chars[valid]);
}
