#include "base/diagnostics.h"

void cy_diagnostics_init(cy_diagnostics *diagnostics, cy_heap *heap) {
    *diagnostics = (cy_diagnostics){0};
    cy_arena_init(&diagnostics->arena, heap);
}

void cy_diagnostics_free(cy_diagnostics *diagnostics) {
    cy_arena_free(&diagnostics->arena);
    cy_diagnostics_init(diagnostics, diagnostics->arena.parent);
}

static cy_key identity_of(const cy_diagnostic *diagnostic) {
    const cy_place *place = &diagnostic->place;
    const char *parts[] = {diagnostic->code, diagnostic->message, place->file,   place->graph,
                           place->node,      place->pin,          place->node_id};
    cy_key key = cy_key_join(diagnostic->severity, place->line);
    for (size_t i = 0; i < CY_COUNT(parts); i++)
        key = cy_key_join(key, parts[i] ? cy_key_of(parts[i]) : 0);
    return key;
}

// Thousands of messages may name one place.
static const char *shared_copy(cy_diagnostics *diagnostics, const char *string) {
    if (!string)
        return NULL;
    cy_key key = cy_key_of(string);
    const char *copy = cy_table_get(&diagnostics->seen, key);
    if (!cy_equal(copy, string) && (copy = cy_arena_string(&diagnostics->arena, string)))
        cy_table_put(&diagnostics->arena.heap, &diagnostics->seen, key, copy);
    return copy;
}

static void keep(cy_diagnostics *diagnostics, const cy_diagnostic *diagnostic) {
    cy_arena *arena = &diagnostics->arena;
    cy_key identity = identity_of(diagnostic);
    bool is_wanted = !arena->heap.failed && !cy_table_get(&diagnostics->seen, identity);
    cy_diagnostic *copy = is_wanted ? CY_NEW(arena, cy_diagnostic) : NULL;
    if (!copy)
        return;
    *copy = *diagnostic;
    const char **strings[] = {&copy->code,       &copy->message,   &copy->place.file,   &copy->place.graph,
                              &copy->place.node, &copy->place.pin, &copy->place.node_id};
    for (size_t i = 0; i < CY_COUNT(strings); i++)
        *strings[i] = shared_copy(diagnostics, *strings[i]);
    if (copy->code && copy->message && CY_PUSH(&arena->heap, diagnostics->list, copy))
        cy_table_put(&arena->heap, &diagnostics->seen, identity, copy);
}

void cy_vreport(cy_diagnostics *diagnostics, cy_severity severity, const char *code, cy_place place,
                const char *format, va_list arguments) {
    cy_text message = {.heap = diagnostics->arena.parent};
    cy_text_vformat(&message, format, arguments);
    if (message.length)
        keep(diagnostics, &(cy_diagnostic){severity, code, message.chars, place});
    else
        diagnostics->arena.heap.failed |= message.heap->failed;
    // A warning that is lost must not pass for no warning.
    diagnostics->errors += severity == CY_ERROR || diagnostics->arena.heap.failed;
    cy_text_free(&message);
}

void cy_report(cy_diagnostics *diagnostics, cy_severity severity, const char *code, cy_place place,
               const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cy_vreport(diagnostics, severity, code, place, format, arguments);
    va_end(arguments);
}

// Any other message, before or after, may be a mere effect of it, so this one stands alone.
void cy_report_out_of_memory(cy_diagnostics *diagnostics, cy_place place) {
    bool is_said = diagnostics->list.count && cy_equal(diagnostics->list.items[0]->code, "out-of-memory");
    diagnostics->errors++;
    diagnostics->list.count = is_said;
    diagnostics->arena.heap.failed = is_said;
    keep(diagnostics, &(cy_diagnostic){CY_ERROR, "out-of-memory", "out of memory", place});
    diagnostics->arena.heap.failed = true;
}

const char *cy_severity_name(cy_severity severity) {
    return severity == CY_ERROR ? "error" : severity == CY_WARNING ? "warning" : "note";
}

// Names come from strangers' graphs, and must not break the line or command a terminal.
static void add_start(cy_text *text, const char *string, size_t most, const char *after) {
    for (size_t length = 0; *string && (length < most || !cy_starts_code_point(*string));
         string++, length++) {
        if ((uint8_t)*string < ' ' || *string == 0x7f)
            cy_text_format(text, "\\x%02x", (unsigned)*string);
        else
            cy_text_add_char(text, *string);
    }
    cy_text_add(text, *string ? "..." : "");
    cy_text_add(text, after);
}

static void add_visibly(cy_text *text, const char *string, const char *after) {
    add_start(text, string, SIZE_MAX, after);
}

static void add_name(cy_text *text, const char *name, const char *after) {
    enum { LONGEST_SHOWN = 256 };
    add_start(text, name, LONGEST_SHOWN, after);
}

void cy_diagnostic_write(cy_text *text, const cy_diagnostic *diagnostic) {
    const cy_place *place = &diagnostic->place;
    if (place->file) {
        add_visibly(text, place->file, place->line ? ":" : ": ");
        if (place->line)
            cy_text_format(text, "%lu: ", (unsigned long)place->line);
    }
    add_visibly(text, cy_severity_name(diagnostic->severity), ": ");
    if (place->graph)
        add_name(text, place->graph, ": ");
    bool has_pin = place->pin && *place->pin;
    if (place->node)
        add_name(text, place->node, has_pin ? "." : ": ");
    if (has_pin)
        add_name(text, place->pin, ": ");
    add_visibly(text, diagnostic->message, " [");
    add_visibly(text, diagnostic->code, "]");
}
