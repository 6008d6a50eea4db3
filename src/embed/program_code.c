// One class's code, as the compiler would have left it, with generated C in place of bytecode.
#include "embed/program_loader.h"
#include "runtime/aot.h"
#include "runtime/timelines.h"
#include "types/value.h"

#include <string.h>

_Static_assert(sizeof(cy_program_site) == sizeof(cy_site) &&
                   offsetof(cy_program_site, line) == offsetof(cy_site, place.line) &&
                   offsetof(cy_program_site, key) == offsetof(cy_site, key),
               "sites are used in place");
_Static_assert(CY_COUNT(((cy_program_track *)0)->curves) == CY_MAX_TRACK_CURVES, "a track has every curve");

typedef struct installer {
    cy_program_loader *loader;
    const cy_program_definition *definition;
    cy_class_code *code;
    cy_heap *heap;
    cy_resume_point *points; // In the table's order
    const cy_program_cell *next;
} installer;

// Constants. Each function replaces a valid value.

static bool read_value(installer *in, const cy_type *type, void *value);

static bool read_items(installer *in, const cy_type *item, cy_array *array, int32_t count) {
    bool ok = cy_array_resize(in->heap, item, array, count);
    for (int32_t i = 0; ok && i < count; i++)
        ok = read_value(in, item, cy_array_at(array, item, i));
    return ok;
}

static bool read_entries(installer *in, const cy_type *type, cy_map **map, int32_t count) {
    cy_value_destroy(in->heap, type, (void *)map);
    bool ok = !count || (*map = cy_map_create(in->heap, type, count)) != NULL;
    for (int32_t i = 0; ok && i < count; i++) {
        cy_map_cursor at = cy_map_start_entry(*map);
        ok = read_value(in, type->item, at.key) && (!type->value || read_value(in, type->value, at.value));
        if (!ok || !cy_map_finish_entry(type, *map))
            cy_map_abandon_entry(in->heap, type, *map);
    }
    return ok;
}

static bool read_value(installer *in, const cy_type *type, void *value) {
    if (type->kind == CY_KIND_STRUCT) {
        for (uint32_t i = 0; i < type->member_count; i++)
            if (!read_value(in, type->members[i].type, (char *)value + type->members[i].offset))
                return false;
        return true;
    }
    const cy_program_cell *cell = in->next++;
    if (cy_type_is_string(type))
        return cy_string_set(in->heap, value, cell->chars, (size_t)cell->bits);
    if (type->kind == CY_KIND_ARRAY)
        return read_items(in, type->item, value, (int32_t)cell->bits);
    if (type->item)
        return read_entries(in, type, value, (int32_t)cell->bits);
    if (type->kind == CY_KIND_CLASS)
        *(const cy_class **)value = cell->bits ? in->loader->classes[cell->bits - 1] : NULL;
    else if (type->kind == CY_KIND_DELEGATE)
        *(cy_delegate *)value = (cy_delegate){0, cell->bits};
    else if (type->size == sizeof(uint8_t))
        *(uint8_t *)value = (uint8_t)cell->bits;
    else if (type->size == sizeof(uint32_t))
        memcpy(value, &(uint32_t){(uint32_t)cell->bits}, sizeof(uint32_t));
    else
        memcpy(value, &cell->bits, sizeof cell->bits);
    return true;
}

// Out of memory, the heap says so.
static const void *add_constant(installer *in, uint32_t type_index, const cy_program_cell *cells) {
    const cy_type *type = in->loader->types[type_index];
    void *value = cells ? cy_class_code_add_constant(in->code, type) : NULL;
    in->next = cells;
    return value && read_value(in, type, value) ? value : NULL;
}

// What the runtime reads

static bool add_track(installer *in, cy_timeline *timeline, const cy_program_track *row) {
    cy_value_track track = {row->key};
    for (int i = 0; i < CY_MAX_TRACK_CURVES; i++)
        track.curves[i] = add_constant(in, row->curves[i].type, row->curves[i].cells);
    cy_heap *heap = &in->code->arena.heap;
    return row->is_event ? CY_PUSH(heap, timeline->events, (cy_event_track){row->key, track.curves[0]})
                         : CY_PUSH(heap, timeline->values, track);
}

static bool add_timeline(installer *in, const cy_program_timeline *row) {
    cy_class_code *code = in->code;
    cy_timeline *timeline = CY_NEW(&code->arena, cy_timeline);
    if (!timeline)
        return false;
    *timeline = (cy_timeline){row->component, row->direction, row->update,     row->finished,
                              row->length,    row->play_rate, row->is_looping, row->plays_at_start};
    for (uint32_t i = 0; i < row->track_count; i++)
        if (!add_track(in, timeline, &row->tracks[i]))
            return false;
    return CY_PUSH(&code->arena.heap, code->timelines, timeline) &&
           cy_table_put(&code->arena.heap, &code->timelines_by_key, row->component, timeline);
}

static const cy_site *site_at(const installer *in, uint32_t index) {
    return (const cy_site *)(const void *)&in->loader->program->sites[index];
}

static bool fill_code(installer *in) {
    const cy_program_definition *row = in->definition;
    cy_class_code *code = in->code;
    in->points = CY_NEW_ARRAY(&code->arena, cy_resume_point, row->resume_point_count);
    bool ok = in->points != NULL;
    for (uint32_t i = 0; ok && i < row->resume_point_count; i++) {
        in->points[i] = (cy_resume_point){row->resume_points[i].key, site_at(in, row->resume_points[i].site)};
        ok = CY_PUSH(&code->arena.heap, code->resume_points, &in->points[i]);
    }
    for (uint32_t i = 0; ok && i < row->state_count; i++)
        ok = cy_class_code_add_state(code, row->state[i].key, row->state[i].name,
                                     in->loader->types[row->state[i].type]) != NULL;
    for (uint32_t i = 0; ok && i < row->timeline_count; i++)
        ok = add_timeline(in, &row->timelines[i]);
    return ok &&
           (code->state_size == row->state_size ||
            cy_program_refuse(in->loader, "wrong-layout",
                              "the state of %s is not as it was when the program was built: " CY_BUILD_AGAIN,
                              code->cls->name));
}

// What the generated C reads

static cy_entry *add_entry(const installer *in, const cy_program_link *row) {
    cy_class_code *code = in->code;
    if (row->target == CY_TO_RESUME_POINT)
        return &in->points[row->index].entry;
    cy_compiled_function *compiled = CY_NEW(&code->arena, cy_compiled_function);
    if (!compiled || !CY_PUSH(&code->arena.heap, code->functions, compiled))
        return NULL;
    compiled->function = code->cls->shape.methods[row->index];
    return &compiled->entry;
}

static const void *follow(installer *in, const cy_program_link *link) {
    const cy_program_loader *loader = in->loader;
    switch (link->target) {
    case CY_TO_TYPE: return loader->types[link->index];
    case CY_TO_CLASS: return loader->classes[link->index];
    case CY_TO_FUNCTION: return loader->functions[link->index];
    case CY_TO_VARIABLE: return &loader->classes[link->owner]->shape.variables[link->index];
    case CY_TO_SITE: return site_at(in, link->index);
    case CY_TO_RESUME_POINT: return &in->points[link->index];
    default: return add_constant(in, link->index, link->cells);
    }
}

bool cy_program_install(cy_program_loader *loader, const cy_program_definition *definition) {
    cy_heap *heap = &loader->world->heap;
    cy_class *cls = loader->classes[definition->cls];
    installer in = {loader, definition, cy_class_code_create(heap, cls), heap};
    cy_entry **entries = CY_NEW_ARRAY(&loader->scratch, cy_entry *, definition->entry_count);
    const void **links = CY_NEW_ARRAY(&loader->scratch, const void *, definition->link_count);
    bool ok = in.code && entries && links && fill_code(&in);
    for (uint32_t i = 0; ok && i < definition->entry_count; i++)
        entries[i] = add_entry(&in, &definition->entries[i]);
    for (uint32_t i = 0; ok && i < definition->link_count; i++)
        links[i] = follow(&in, &definition->links[i]);
    if (!ok || heap->failed || !CY_PUSH(&loader->scratch.heap, loader->installed, (cy_replaced_code){cls})) {
        cy_class_code_destroy(in.code);
        return false;
    }
    cy_class_code_install(in.code);
    return cy_aot_attach(in.code, definition->code, entries, links);
}
