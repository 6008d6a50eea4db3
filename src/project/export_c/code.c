// The rows for a class's code: its state, resume points, Timelines, entries, links and constants.
#include "compiler/c/source.h"
#include "project/export_c/writer.h"
#include "runtime/timelines.h"
#include "types/value.h"

#include <inttypes.h>
#include <math.h>

typedef struct writer {
    cy_exporter *exporter;
    cy_text *text;
    const cy_class_code *code;
    cy_table points;    // Their indices plus one, by entry
    cy_table functions; // By entry
    uint32_t cells;     // Of the constant in hand
} writer;

enum { CELLS_ON_A_LINE = 6 };

// Constants

static void add_cell(writer *w, uint64_t bits, const char *chars) {
    if (++w->cells % CELLS_ON_A_LINE == 0)
        cy_export_line(w->text, 4);
    cy_text_format(w->text, bits <= UINT16_MAX ? "{%" PRIu64 ", " : "{0x%" PRIx64 ", ", bits);
    if (chars)
        cy_export_chars(w->text, chars, (size_t)bits);
    else
        cy_text_add_char(w->text, '0');
    cy_export_close(w->text);
}

static uint64_t bits_of(const writer *w, const cy_type *type, const void *value) {
    if (type->kind == CY_KIND_CLASS) {
        const cy_class *cls = *(const cy_class *const *)value;
        return cls ? cy_export_class(w->exporter, cls) + UINT64_C(1) : 0;
    }
    if (type->kind == CY_KIND_DELEGATE)
        return ((const cy_delegate *)value)->function;
    return type->size == sizeof(uint8_t)    ? *(const uint8_t *)value
           : type->size == sizeof(uint32_t) ? *(const uint32_t *)value
                                            : *(const uint64_t *)value;
}

static void add_value(writer *w, const cy_type *type, const void *value) {
    if (type->kind == CY_KIND_STRUCT) {
        for (uint32_t i = 0; i < type->member_count; i++)
            add_value(w, type->members[i].type, (const char *)value + type->members[i].offset);
    } else if (cy_type_is_string(type)) {
        const cy_string *string = *(cy_string *const *)value;
        add_cell(w, cy_string_length(string), cy_string_chars(string));
    } else if (type->kind == CY_KIND_ARRAY) {
        const cy_array *array = value;
        add_cell(w, (uint64_t)array->count, NULL);
        for (int32_t i = 0; i < array->count; i++)
            add_value(w, type->item, cy_array_at(array, type->item, i));
    } else if (type->item) {
        const cy_map *map = *(cy_map *const *)value;
        add_cell(w, (uint64_t)cy_map_count(map), NULL);
        for (cy_map_cursor at = {0}; cy_map_next(type, map, &at);) {
            add_value(w, type->item, at.key);
            if (type->value)
                add_value(w, type->value, at.value);
        }
    } else {
        add_cell(w, bits_of(w, type, value), NULL);
    }
}

static void add_cells(writer *w, const cy_type *type, const void *value) {
    cy_text_add(w->text, ".cells = (const cy_program_cell[]){");
    w->cells = 0;
    add_value(w, type, value);
    if (!w->cells) // A struct may have no members, but an array of C's must have
        add_cell(w, 0, NULL);
    cy_export_close(w->text);
}

// Timelines

static void add_track(writer *w, cy_key key, const cy_array *const *curves, bool is_event) {
    cy_registry *registry = w->exporter->project->world->registry;
    const cy_type *item =
        is_event ? cy_type_of_kind(CY_KIND_FLOAT) : cy_registry_find_type(registry, "TimelineKey");
    const cy_type *type = cy_registry_container(registry, CY_ARRAY_OF, item, NULL);
    cy_export_line(w->text, 4);
    cy_text_add_char(w->text, '{');
    cy_export_key(w->text, "key", key);
    cy_export_number(w->text, "is_event", is_event);
    for (int i = 0; type && i < (is_event ? 1 : CY_MAX_TRACK_CURVES); i++) {
        if (!curves[i])
            continue;
        cy_text_format(w->text, ".curves[%d] = {", i);
        cy_export_number(w->text, "type", cy_export_type(w->exporter, type));
        add_cells(w, type, curves[i]);
        cy_export_close(w->text);
    }
    cy_export_close(w->text);
}

// In hexadecimal, which every compiler reads exactly. It is finite.
static void add_float(cy_text *text, const char *member, float value) {
    int exponent;
    float digits = ldexpf(frexpf(fabsf(value), &exponent), 24);
    cy_text_format(text, ".%s = %s0x%" PRIx32 "p%df, ", member, signbit(value) ? "-" : "", (uint32_t)digits,
                   exponent - 24);
}

static void add_timeline(writer *w, const cy_timeline *timeline) {
    cy_text *text = w->text;
    cy_export_key(text, "component", timeline->component);
    cy_export_key(text, "direction", timeline->direction);
    cy_export_key(text, "update", timeline->update);
    cy_export_line(text, 4);
    cy_export_key(text, "finished", timeline->finished);
    add_float(text, "length", timeline->length);
    add_float(text, "play_rate", timeline->play_rate);
    cy_export_number(text, "is_looping", timeline->is_looping);
    cy_export_number(text, "plays_at_start", timeline->plays_at_start);
    if (!cy_export_open_list(text, "track", "tracks", "cy_program_track",
                             timeline->values.count + timeline->events.count))
        return;
    for (uint32_t i = 0; i < timeline->values.count; i++)
        add_track(w, timeline->values.items[i].variable, timeline->values.items[i].curves, false);
    for (uint32_t i = 0; i < timeline->events.count; i++)
        add_track(w, timeline->events.items[i].event, &timeline->events.items[i].times, true);
    cy_export_close(text);
}

// The rows of the lists

static void add_target(const writer *w, const char *target, uint32_t index) {
    cy_text_format(w->text, ".target = CY_TO_%s, .index = %" PRIu32 ", ", target, index);
}

static void add_point(const writer *w, const cy_entry *entry) {
    add_target(w, "RESUME_POINT",
               (uint32_t)(uintptr_t)cy_table_get(&w->points, cy_key_of_pointer(entry)) - 1);
}

static void write_state(writer *w, uint32_t index) {
    const cy_field *state = w->code->state.items[index];
    cy_export_string(w->text, "name", state->name);
    cy_export_number(w->text, "type", cy_export_type(w->exporter, state->type));
    cy_export_key(w->text, "key", state->key);
}

static void write_resume_point(writer *w, uint32_t index) {
    const cy_resume_point *point = w->code->resume_points.items[index];
    cy_table_put(w->exporter->heap, &w->points, cy_key_of_pointer(&point->entry),
                 (void *)((uintptr_t)index + 1));
    cy_export_key(w->text, "key", point->key);
    cy_export_number(w->text, "site", cy_export_site(w->exporter, point->site));
}

static void write_timeline(writer *w, uint32_t index) {
    add_timeline(w, w->code->timelines.items[index]);
}

static void write_entry(writer *w, uint32_t index) {
    const cy_entry *entry = w->code->c_source->entries.items[index];
    const cy_function *function = cy_table_get(&w->functions, cy_key_of_pointer(entry));
    if (function)
        add_target(w, "FUNCTION", function->slot);
    else
        add_point(w, entry);
}

static void write_link(writer *w, uint32_t index) {
    cy_exporter *exporter = w->exporter;
    const cy_link *link = &w->code->c_source->links.items[index];
    switch (link->kind) {
    case CY_LINK_TYPE: add_target(w, "TYPE", cy_export_type(exporter, link->target)); break;
    case CY_LINK_CLASS: add_target(w, "CLASS", cy_export_class(exporter, link->target)); break;
    case CY_LINK_FUNCTION: add_target(w, "FUNCTION", cy_export_function(exporter, link->target)); break;
    case CY_LINK_SITE: add_target(w, "SITE", cy_export_site(exporter, link->target)); break;
    case CY_LINK_RESUME_POINT: add_point(w, &((const cy_resume_point *)link->target)->entry); break;
    case CY_LINK_VARIABLE: {
        const cy_field *variable = cy_class_variable_of(link->owner, ((const cy_field *)link->target)->key);
        add_target(w, "VARIABLE", (uint32_t)(variable - link->owner->shape.variables));
        cy_export_number(w->text, "owner", cy_export_class(exporter, link->owner));
        break;
    }
    case CY_LINK_CONSTANT:
        add_target(w, "CONSTANT", cy_export_type(exporter, link->type));
        add_cells(w, link->type, link->target);
        break;
    }
}

static void add_list(writer *w, const char *noun, const char *member, const char *type, uint32_t count,
                     void (*write_row)(writer *, uint32_t)) {
    if (!count)
        return;
    cy_export_line(w->text, 2);
    cy_export_open_list(w->text, noun, member, type, count);
    for (uint32_t i = 0; i < count; i++) {
        cy_export_line(w->text, 3);
        cy_text_format(w->text, "[%" PRIu32 "] = {", i);
        write_row(w, i);
        cy_export_close(w->text);
    }
    cy_export_close(w->text);
}

void cy_export_code(cy_exporter *exporter, cy_text *text, const cy_class_code *code) {
    writer w = {exporter, text, code};
    const cy_c_source *source = code->c_source;
    CY_EACH (const cy_compiled_function, compiled, code->functions)
        cy_table_put(exporter->heap, &w.functions, cy_key_of_pointer(&compiled->entry), compiled->function);
    cy_export_line(text, 2);
    cy_text_format(text, ".code = &%s, ", source->symbol);
    cy_export_number(text, "state_size", code->state_size);
    add_list(&w, "state", "state", "cy_program_field", code->state.count, write_state);
    add_list(&w, "resume_point", "resume_points", "cy_program_resume_point", code->resume_points.count,
             write_resume_point);
    add_list(&w, "timeline", "timelines", "cy_program_timeline", code->timelines.count, write_timeline);
    add_list(&w, "entry", "entries", "cy_program_link", source->entries.count, write_entry);
    add_list(&w, "link", "links", "cy_program_link", source->links.count, write_link);
    cy_table_free(exporter->heap, &w.points);
    cy_table_free(exporter->heap, &w.functions);
}
