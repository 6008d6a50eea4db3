#include "formats/as_saved.h"

#include "formats/json/reader.h"
#include "formats/lines.h"
#include "formats/unreal/syntax.h"

// A look at bytes whose faults are for their reader to report.
typedef struct glance {
    cy_source source;
    cy_arena arena;
    cy_diagnostics ignored;
    cy_file_input input;
    cy_span text;
} glance;

// False if they are not text. It must be ended either way.
static bool begin_glance(glance *g, cy_heap *heap, cy_span bytes) {
    g->source = (cy_source){.bytes = bytes.chars, .size = bytes.length};
    cy_arena_init(&g->arena, heap);
    cy_diagnostics_init(&g->ignored, heap);
    g->input = (cy_file_input){&g->source, &g->ignored, &g->arena};
    return cy_file_decode(&g->input, &g->text);
}

static void end_glance(glance *g) {
    cy_diagnostics_free(&g->ignored);
    cy_arena_free(&g->arena);
}

// No line of JSON starts as an object of Unreal's does, so one such line decides.
static cy_format format_of_text(cy_span text) {
    bool has_brace = false, is_first = true;
    for (cy_span rest = text; rest.length;) {
        cy_span line = cy_span_trim(cy_take_line(&rest));
        if (cy_span_skip(&line, "Begin Object "))
            return CY_FORMAT_UNREAL;
        if (is_first && cy_span_skip(&line, "{") && (!line.length || line.chars[0] == '"'))
            has_brace = true;
        is_first &= !line.length;
    }
    if (cy_span_holds(text, "\"cyanotype\""))
        return CY_FORMAT_JSON;
    if (cy_span_holds(text, "\"cyanotype-host\""))
        return CY_FORMAT_HOST;
    return has_brace || cy_span_holds(text, "'cyanotype'") ? CY_FORMAT_JSON : CY_FORMAT_UNREAL;
}

cy_format cy_format_of(cy_heap *heap, cy_span bytes) {
    glance g;
    cy_format format = begin_glance(&g, heap, bytes) ? format_of_text(g.text) : CY_FORMAT_UNREAL;
    end_glance(&g);
    return format;
}

static void add_lines(cy_text *text, cy_span lines) {
    while (lines.length) {
        cy_span line = cy_take_line(&lines);
        cy_text_add_chars(text, line.chars, line.length);
        cy_text_add_char(text, '\n');
    }
}

static bool find_notes(const glance *g, cy_text *before, cy_text *after) {
    if (format_of_text(g->text) == CY_FORMAT_UNREAL)
        return cy_unreal_find_notes(&g->input, g->text, before, after);
    size_t start = cy_json_start(g->text), end = cy_json_end(g->text, start);
    cy_span rest = cy_span_from(g->text, end), same_line = cy_take_line(&rest);
    add_lines(before, cy_span_before(g->text, start));
    add_lines(after, cy_span_trim(same_line));
    add_lines(after, rest);
    return end != 0;
}

static bool is_blank(const cy_text *text) {
    return !cy_span_trim(cy_span_of_text(text)).length;
}

// A text that has come back by undoing has its notes already.
static bool has_notes(cy_heap *heap, cy_span bytes, cy_text *before, cy_text *after) {
    glance g;
    bool has = begin_glance(&g, heap, bytes) && find_notes(&g, before, after) &&
               !(is_blank(before) && is_blank(after));
    before->heap->failed |= g.arena.heap.failed;
    end_glance(&g);
    return has;
}

bool cy_keep_surroundings(cy_text *document, cy_span old) {
    cy_arena arena;
    cy_arena_init(&arena, document->heap);
    cy_text whole = {.heap = &arena.heap}, after = whole, own = whole;
    if (document->length && has_notes(document->heap, old, &whole, &after) &&
        !has_notes(document->heap, cy_span_of_text(document), &own, &own)) {
        cy_text_add_chars(&whole, document->chars, document->length);
        cy_text_add(&whole, cy_text_string(&after));
        cy_text_truncate(document, 0);
        cy_text_add_chars(document, cy_text_string(&whole), whole.length);
        arena.heap.failed |= document->length != whole.length;
    }
    bool is_kept = !arena.heap.failed;
    cy_arena_free(&arena);
    return is_kept;
}
