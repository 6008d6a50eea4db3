// The lines of nodes. Jansson keeps none, but it keeps the order of keys, so the n-th object of a walk
// through what it has parsed starts at the n-th opening brace outside a string.
#include "formats/json/reader.h"

typedef struct scan {
    cy_json_reader *reader;
    const char *at, *end;
    uint32_t line;
} scan;

static void pass_brace(scan *s) {
    for (bool is_quoted = false; s->at < s->end;) {
        char c = *s->at++;
        if (c == '{' && !is_quoted)
            return;
        s->at += c == '\\';
        s->line += c == '\n';
        is_quoted ^= c == '"';
    }
}

// Jansson has bounded the depth.
static void walk(scan *s, json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++)
        walk(s, json_array_get(value, i));
    if (!json_is_object(value))
        return;
    pass_brace(s);
    uint32_t *line = json_object_get(value, "node") ? CY_NEW(&s->reader->scratch, uint32_t) : NULL;
    if (line && cy_table_put(&s->reader->scratch.heap, &s->reader->lines, cy_key_of_pointer(value), line))
        *line = s->line;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        walk(s, json_object_iter_value(at));
}

void cy_json_find_lines(cy_json_reader *reader, json_t *root, const char *chars, size_t length) {
    walk(&(scan){reader, chars, chars + length, 1}, root);
}

uint32_t cy_json_line_of(const cy_json_reader *reader, const json_t *node) {
    const uint32_t *line = cy_table_get(&reader->lines, cy_key_of_pointer(node));
    return line ? *line : 0;
}
