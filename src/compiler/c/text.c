#include "compiler/c/text.h"

#include <string.h>

enum { MAX_COMMENT_LENGTH = 100, MAX_IDENTIFIER_LENGTH = 32 };

static bool is_printable(char c) {
    return c >= ' ' && c <= '~';
}

void cy_c_add_string(cy_text *text, const char *chars, size_t length) {
    cy_text_add_char(text, '"');
    for (size_t i = 0; i < length; i++) {
        if (!is_printable(chars[i]))
            cy_text_format(text, "\\%03o", (unsigned char)chars[i]);
        else if (strchr("\"\\?", chars[i])) // Two question marks would start a trigraph
            cy_text_format(text, "\\%c", chars[i]);
        else
            cy_text_add_char(text, chars[i]);
    }
    cy_text_add_char(text, '"');
}

static bool must_be_parted(char a, char b) {
    return (a == '*' && b == '/') || (a == '/' && b == '*') || (a == '?' && b == '?');
}

void cy_c_add_comment(cy_text *text, const char *words) {
    cy_text_add(text, "/* ");
    for (size_t i = 0; words[i] && i < MAX_COMMENT_LENGTH; i++) {
        if (is_printable(words[i]) && words[i] != '\\')
            cy_text_add_char(text, words[i]);
        else if (cy_starts_code_point(words[i]))
            cy_text_add_char(text, '_');
        if (must_be_parted(words[i], words[i + 1]))
            cy_text_add_char(text, ' ');
    }
    cy_text_add(text, " */");
}

void cy_c_add_identifier(cy_text *text, const char *name) {
    size_t length = 0;
    bool is_parted = false;
    for (; name && *name && length + is_parted < MAX_IDENTIFIER_LENGTH; name++) {
        if (!cy_is_letter(*name) && !cy_is_digit(*name)) {
            is_parted = length > 0;
            continue;
        }
        if (is_parted)
            cy_text_add_char(text, '_');
        cy_text_add_char(text, *name);
        length += 1 + is_parted;
        is_parted = false;
    }
}
