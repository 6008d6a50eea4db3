#include "review/svg/pen.h"

#include "review/words.h"
#include "review/xml.h"

#include <string.h>

#define ELLIPSIS "…"
#define REPLACEMENT "\xEF\xBF\xBD"

enum { MEASURED_SIZE = 13 }; // Of the text that words.h measures

void cy_pen_cover(cy_pen *pen, cy_rect rect) {
    pen->covered = pen->has_covered ? cy_rect_around(pen->covered, rect) : rect;
    pen->has_covered = true;
}

static void add_point(cy_pen *pen, int64_t x, int64_t y) {
    if (x)
        cy_text_format(pen->svg, " x=\"%" PRId64 "\"", x);
    if (y)
        cy_text_format(pen->svg, " y=\"%" PRId64 "\"", y);
}

static void open_rect(cy_pen *pen, const char *element, cy_rect rect) {
    cy_text_format(pen->svg, "<%s", element);
    add_point(pen, rect.x, rect.y);
    cy_text_format(pen->svg, " width=\"%" PRId64 "\" height=\"%" PRId64 "\"", rect.width, rect.height);
}

void cy_pen_box(cy_pen *pen, cy_rect rect, int radius, const char *attributes, ...) {
    open_rect(pen, "rect", rect);
    if (radius)
        cy_text_format(pen->svg, " rx=\"%d\"", radius);
    cy_text_add_char(pen->svg, ' ');
    va_list arguments;
    va_start(arguments, attributes);
    cy_text_vformat(pen->svg, attributes, arguments);
    va_end(arguments);
    cy_text_add(pen->svg, "/>");
}

void cy_pen_open_clip(cy_pen *pen, cy_rect rect) {
    open_rect(pen, "svg", rect);
    cy_text_add_char(pen->svg, '>');
}

void cy_pen_close_clip(cy_pen *pen) {
    cy_text_add(pen->svg, "</svg>");
}

// Text

// XML can hold neither control characters, nor U+FFFE and U+FFFF, nor what is not UTF-8.
static const char *legible(cy_pen *pen, const char *text, const char *line_break) {
    cy_text clean = {.heap = &pen->arena->heap};
    for (const char *end = text + strlen(text); text < end;) {
        size_t length =
            cy_utf8_valid_length(text, (size_t)cy_least((int64_t)cy_character_size(text), end - text));
        if (*text == '\n')
            cy_text_add(&clean, line_break);
        else if (*text == '\t')
            cy_text_add_char(&clean, ' ');
        else if (length && cy_xml_legal_length(text, length) && *text != '\r')
            cy_text_add_chars(&clean, text, length);
        else if (!cy_starts_with(text, "\r\n"))
            cy_text_add(&clean, REPLACEMENT);
        text += length ? length : 1;
    }
    return cy_text_string(&clean);
}

static const char *as_one_line(cy_pen *pen, const char *text) {
    return legible(pen, text, "¶");
}

// In tenths of a pixel.
static int64_t scale_of(cy_font font) {
    return (int64_t)font.size * (font.is_bold ? 11 : 10);
}

static size_t fitting(cy_font font, int64_t room, const char *text) {
    int64_t unit = (int64_t)MEASURED_SIZE * 10;
    return cy_text_fitting(text, (room * unit + scale_of(font) - 1) / scale_of(font));
}

int64_t cy_pen_measure(cy_pen *pen, cy_font font, const char *text) {
    return cy_text_width(as_one_line(pen, text)) * scale_of(font) / ((int64_t)MEASURED_SIZE * 10) + 1;
}

void cy_pen_write(cy_pen *pen, cy_font font, int64_t x, int64_t y, int64_t room, const char *text) {
    if (!*text)
        return;
    const char *line = as_one_line(pen, text);
    size_t length = fitting(font, room, line);
    bool is_cut = line[length];
    if (is_cut)
        length = fitting(font, room - font.size, line);
    cy_text_add(pen->svg, "<text");
    add_point(pen, x, y + (font.size * 35 + 50) / 100);
    if (font.style)
        cy_text_format(pen->svg, " class=\"%s\"", font.style);
    cy_text_add_char(pen->svg, '>');
    cy_xml_add_escaped(pen->svg, line, length, CY_XML_CONTENT);
    cy_text_add(pen->svg, is_cut ? ELLIPSIS "</text>" : "</text>");
}

// At a line break or after a word if it can, and after one character at least.
static size_t line_length(cy_font font, int64_t room, const char *text) {
    size_t length = fitting(font, room, text);
    const char *line_break = memchr(text, '\n', length);
    if (line_break)
        return (size_t)(line_break - text);
    for (size_t end = length; text[length] && end; end--)
        if (text[end] == ' ')
            return end;
    return length ? length : cy_character_size(text);
}

cy_names cy_pen_wrap(cy_pen *pen, cy_font font, int64_t room, int64_t most, const char *text) {
    cy_names lines = {0};
    for (const char *at = legible(pen, text, "\n"); *at;) {
        size_t length = lines.count + 1 < most ? line_length(font, room, at) : strlen(at);
        const char *line = cy_arena_chars(pen->arena, at, length);
        if (!line || !CY_PUSH(&pen->arena->heap, lines, line))
            break;
        at += length + (at[length] == ' ' || at[length] == '\n');
    }
    return lines;
}
