// From bytes to Jansson's tree, past any title, notes or code fence around the object.
#include "formats/input.h"
#include "formats/json/reader.h"
#include "formats/json/strings.h"
#include "formats/lines.h"

// Anything else is part of the JSON, so leaving it out would hide a mistake.
static bool is_note(cy_span line) {
    line = cy_span_trim(line);
    bool has_key = cy_span_holds(line, "\":") || cy_span_holds(line, "\" :");
    if (has_key && (line.chars[0] == '"' || cy_span_holds(line, "\"cyanotype")))
        return false;
    bool is_tag =
        line.length > 1 && line.chars[0] == '[' && (cy_is_letter(line.chars[1]) || line.chars[1] == '/');
    return !line.length || is_tag || !strchr("{}[],", line.chars[0]);
}

size_t cy_json_start(cy_span text) {
    for (cy_span rest = text; rest.length;) {
        cy_span line = cy_take_line(&rest);
        if (!is_note(line))
            return (size_t)(line.chars - text.chars);
    }
    return 0;
}

size_t cy_json_end(cy_span text, size_t start) {
    for (size_t at = start, depth = 0; at < text.length; at++) {
        size_t quoted = cy_span_quoted_length(cy_span_from(text, at));
        char c = text.chars[at];
        if (c == '"' && !quoted)
            return 0;
        at += quoted ? quoted - 1 : 0;
        depth += c == '{';
        if (c == '}' && depth-- <= 1)
            return at + 1;
    }
    return 0;
}

// The title gives way to spaces, so that lines and offsets are still the file's.
static bool blank_title(cy_json_reader *reader, cy_span *text) {
    size_t start = cy_json_start(*text);
    char *copy = start ? CY_NEW_ARRAY(&reader->scratch, char, text->length) : NULL;
    if (!copy)
        return !start;
    memcpy(copy, text->chars, text->length);
    for (size_t i = 0; i < start; i++)
        copy[i] = copy[i] == '\n' ? '\n' : ' ';
    text->chars = copy;
    return true;
}

static bool ends_in_notes(cy_json_reader *reader, cy_span text, size_t end) {
    for (cy_span rest = cy_span_from(text, end); rest.length;) {
        cy_span line = cy_take_line(&rest);
        if (is_note(line))
            continue;
        reader->place.line = cy_line_at(text, (size_t)(line.chars - text.chars));
        cy_json_error(reader, "there is more JSON after the outermost bracket, which closes on line %u",
                      cy_line_at(text, end));
        return false;
    }
    return true;
}

json_t *cy_json_parse(cy_json_reader *reader, const cy_source *source) {
    cy_span text;
    if (!cy_file_decode(&(cy_file_input){source, reader->diagnostics, &reader->scratch}, &text) ||
        !blank_title(reader, &text)) {
        if (reader->scratch.heap.failed)
            cy_report_out_of_memory(reader->diagnostics, reader->place);
        return NULL;
    }
    if (!cy_json_has_room(reader->scratch.parent, text.chars, text.length)) {
        cy_report_out_of_memory(reader->diagnostics, reader->place);
        return NULL;
    }
    // With no check for the end, `position` says how much was read.
    json_error_t error;
    json_t *root = cy_json_load(&reader->scratch.heap, text.length ? text.chars : "", text.length,
                                JSON_REJECT_DUPLICATES | JSON_DISABLE_EOF_CHECK, &error);
    if (!root && reader->scratch.heap.failed) {
        cy_report_out_of_memory(reader->diagnostics, reader->place);
    } else if (!root) {
        cy_json_explain(reader, text, &error);
    } else if (ends_in_notes(reader, text, (size_t)error.position)) {
        cy_json_find_lines(reader, root, text.chars, text.length);
        return root;
    }
    json_decref(root);
    return NULL;
}
