// What people get wrong in JSON, in plain words. Jansson says where it stopped, and the tokens there say why.
#include "formats/json/reader.h"
#include "formats/lines.h"

enum { LONGEST_EXCERPT = 40 };

// A string, which a line's end cuts short; a sign; or a run of anything else.
static cy_span token_at(cy_span text) {
    size_t length = 1;
    if (text.chars[0] == '"') {
        while (length < text.length && !strchr("\"\n", text.chars[length]))
            length += text.chars[length] == '\\' && length + 1 < text.length ? 2 : 1;
        length += length < text.length && text.chars[length] == '"';
    } else if (!strchr("{}[],:", text.chars[0])) {
        while (length < text.length && !strchr("{}[],:\" \t\r\n", text.chars[length]))
            length++;
    }
    return cy_span_before(text, length);
}

static bool has_curly_quote(cy_span span) {
    return cy_span_holds(span, "“") || cy_span_holds(span, "”") || cy_span_holds(span, "‘") ||
           cy_span_holds(span, "’") || cy_span_holds(span, "„");
}

static const char *fault_in_string(cy_span token, const char *said) {
    if (cy_starts_with(said, "invalid escape") || cy_starts_with(said, "invalid Unicode"))
        return "a backslash in a string must be doubled: write \\\\";
    if (cy_span_is_quoted(token))
        return cy_starts_with(said, "control character")
                   ? "a string cannot hold a tab or control character: write \\t for a tab"
                   : NULL;
    return has_curly_quote(token)
               ? "this string ends in a curly quote: use a straight one, \""
               : "this string has no closing quote on its line; write \\n for a line break";
}

static const char *fault_in_word(cy_span token, cy_span previous, const char *said) {
    char c = token.chars[0];
    if (c == '#' || cy_span_holds(token, "//") || cy_span_holds(token, "/*"))
        return "JSON has no comments: remove this one, or use a node's \"comment\"";
    if (c == '\'')
        return "JSON has no single quotes: use double ones";
    if (has_curly_quote(token))
        return "these are curly quotes: use straight ones, \"";
    if (cy_is_digit(c) && cy_span_is(previous, ",") && cy_starts_with(said, "string or"))
        return "a number cannot hold a comma: write 1.5 or 1000";
    if (!cy_starts_with(said, "invalid token") && !cy_starts_with(said, "string or") &&
        !(cy_is_letter(c) && cy_span_is(previous, ":")))
        return NULL;
    if (cy_span_is_folded(token, "true") || cy_span_is_folded(token, "false") || cy_span_is(token, "None"))
        return "JSON spells these true, false and null, in lower case";
    return cy_is_word_character(c) && !cy_is_digit(c)
               ? "a key or a word needs double quotes around it"
               : "this is not a number as JSON writes them: 3, -0.5, 1e3";
}

// NULL where Jansson's own words must do. `place` starts as the token.
static const char *cause_of(const json_error_t *error, cy_span previous, cy_span *place) {
    cy_span token = *place;
    char c = token.chars[0];
    switch (json_error_code(error)) {
    case json_error_premature_end_of_input:
        return "the file ends too soon: it has been cut short, or a closing bracket is missing";
    case json_error_duplicate_key: return "this key is already in the same object";
    case json_error_null_character: return "a string cannot hold the character \\u0000";
    case json_error_numeric_overflow: return "this number is too large";
    case json_error_invalid_syntax: break;
    default: return NULL;
    }
    bool is_closing = c == '}' || c == ']';
    if (is_closing && cy_span_is(previous, ",")) {
        *place = previous;
        return "JSON allows no comma before a closing bracket";
    }
    const char *fault = c == '"'              ? fault_in_string(token, error->text)
                        : strchr("{}[],:", c) ? NULL
                                              : fault_in_word(token, previous, error->text);
    if (fault || !previous.length)
        return fault;
    if (cy_starts_with(error->text, "':' expected"))
        return "a colon is missing before this";
    if (strchr(is_closing ? ":" : "{[,:", previous.chars[0]))
        return NULL;
    return is_closing ? "this bracket does not match the one that is open"
           : c == ':' ? "a key cannot be in a list: a ] or a { may be missing before it"
                      : "a comma is missing before this";
}

// In characters, from 1.
static uint32_t column_at(cy_span text, const char *at) {
    uint32_t column = 1;
    for (; at > text.chars && at[-1] != '\n'; at--)
        column += cy_starts_code_point(at[-1]);
    return column;
}

void cy_json_explain(cy_json_reader *reader, cy_span text, const json_error_t *error) {
    cy_span rest = cy_span_trim(text), previous = {0}, token = {0};
    if (!rest.length) {
        cy_json_error(reader, "the file is empty");
        return;
    }
    do {
        previous = token;
        token = token_at(rest);
        rest = cy_span_trim(cy_span_from(rest, token.length));
    } while (rest.length && rest.chars - text.chars < error->position);
    const char *cause = cy_span_holds(text, "Begin Object Class=") && !previous.length
                            ? "this is Unreal text, so its name must not end in .json"
                            : cause_of(error, previous, &token);
    reader->place.line = cy_line_at(text, (size_t)(token.chars - text.chars));
    uint32_t column = column_at(text, token.chars);
    token = cy_span_trim(token);
    size_t shown =
        cy_utf8_valid_length(token.chars, token.length < LONGEST_EXCERPT ? token.length : LONGEST_EXCERPT);
    if (cause)
        cy_json_error(reader, "column %u, at `%.*s`: %s", column, (int)shown, token.chars, cause);
    else
        cy_json_error(reader, "column %u: %s", column, error->text);
}
