// The rows for types, classes, functions and sites.
#include "project/export_c/writer.h"
#include "project/platform.h"
#include "runtime/delegates.h"
#include "types/offers.h"

static void add_other_name(cy_text *text, const char *member, const char *other, const char *name) {
    cy_export_string(text, member, cy_equal(other, name) ? NULL : other);
}

void cy_export_field(cy_exporter *exporter, cy_text *text, int depth, const cy_field *field) {
    cy_export_line(text, depth);
    cy_text_add_char(text, '{');
    cy_export_string(text, "name", field->name);
    add_other_name(text, "id", field->id, field->name);
    cy_export_number(text, "type", cy_export_type(exporter, field->type));
    cy_export_number(text, "flags", field->flags);
    cy_export_string(text, "literal", field->literal);
    cy_export_names(text, "former_names", field->former_names);
    cy_export_close(text);
}

static void add_fields(cy_exporter *exporter, cy_text *text, int depth, const cy_field *fields,
                       uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        cy_export_field(exporter, text, depth, &fields[i]);
    cy_export_close(text);
}

// Types

static void add_enumerators(cy_text *text, const cy_type *type) {
    for (uint32_t i = 0; i < type->enumerator_count; i++) {
        const cy_enumerator *enumerator = &type->enumerators[i];
        cy_export_line(text, 2);
        cy_text_add_char(text, '{');
        cy_export_string(text, "name", enumerator->name);
        add_other_name(text, "label", enumerator->label, enumerator->name);
        add_other_name(text, "id", enumerator->id, enumerator->name);
        cy_export_number(text, "value", enumerator->value);
        cy_export_names(text, "former_names", enumerator->former_names);
        cy_export_close(text);
    }
    cy_export_close(text);
}

static void define_type(cy_exporter *exporter, cy_text *text, const cy_type *type) {
    cy_export_key(text, "layout", cy_layout_of_type(type));
    if (type->origin == CY_ORIGIN_NATIVE)
        return;
    cy_export_number(text, "origin", type->origin);
    cy_export_string(text, "path", type->ref.item.path);
    cy_export_names(text, "former_names", type->former_names);
    if (cy_export_open_list(text, "member", "members", "cy_program_field", type->member_count))
        add_fields(exporter, text, 2, type->members, type->member_count);
    if (cy_export_open_list(text, "enumerator", "enumerators", "cy_program_enumerator",
                            type->enumerator_count))
        add_enumerators(text, type);
}

uint32_t cy_export_type(cy_exporter *exporter, const cy_type *type) {
    uint32_t index;
    if (cy_export_find(&exporter->types, type, &index))
        return index;
    uint32_t item = type->item ? cy_export_type(exporter, type->item) : 0;
    uint32_t value = type->value ? cy_export_type(exporter, type->value) : 0;
    for (uint32_t i = 0; i < type->member_count; i++)
        cy_export_type(exporter, type->members[i].type);
    index = cy_export_add(&exporter->types, type);
    cy_text *text = &exporter->types.rows;
    cy_export_string(text, "name", type->name);
    cy_export_number(text, "kind", type->kind);
    cy_export_number(text, "item", item);
    cy_export_number(text, "value", value);
    cy_export_number(text, "cls", type->cls ? cy_export_class(exporter, type->cls) : 0);
    if (type->kind == CY_KIND_STRUCT || type->kind == CY_KIND_ENUM)
        define_type(exporter, text, type);
    cy_export_close(text);
    return index;
}

// Classes

static void add_aliases(const cy_exporter *exporter, cy_text *text, const cy_asset *asset) {
    cy_names own = {0};
    CY_EACH (const char, alias, asset->blueprint->aliases)
        if (cy_registry_find_class(exporter->project->world->registry, alias) == asset->cls)
            (void)CY_PUSH(exporter->heap, own, alias);
    if (CY_PUSH(exporter->heap, own, NULL))
        cy_export_names(text, "aliases", (const char *const *)own.items);
    CY_LIST_FREE(exporter->heap, own);
}

uint32_t cy_export_class(cy_exporter *exporter, const cy_class *cls) {
    uint32_t index;
    if (cy_export_find(&exporter->classes, cls, &index))
        return index;
    index = cy_export_add(&exporter->classes, cls);
    (void)CY_PUSH(exporter->heap, exporter->mentioned, cls);
    cy_text *text = &exporter->classes.rows;
    const cy_asset *asset = cy_project_asset_of(exporter->project, cls);
    cy_export_string(text, "name", cls->name);
    cy_export_number(text, "origin", cls->shape.origin);
    if (cls->shape.arena)
        cy_export_key(text, "layout", cy_layout_of_class(cls));
    cy_export_string(text, "path", cls->object_type.ref.item.path);
    if (asset)
        add_aliases(exporter, text, asset);
    cy_export_close(text);
    return index;
}

// Functions

static void add_signature(cy_exporter *exporter, cy_text *text, int depth, const char *role,
                          const cy_function *function) {
    cy_export_string(text, "name", function->name);
    add_other_name(text, "id", function->id, function->name);
    cy_text_format(text, ".role = CY_PROGRAM_%s, ", role);
    cy_export_number(text, "flags", function->flags);
    cy_export_number(text, "input_count", function->input_count);
    if (cy_export_open_list(text, "parameter", "parameters", "cy_program_field", function->parameter_count))
        add_fields(exporter, text, depth + 1, function->parameters, function->parameter_count);
}

void cy_export_own_function(cy_exporter *exporter, cy_text *text, const cy_function *function) {
    const char *role = cy_function_is_dispatcher(function) ? "DISPATCHER"
                       : function->native                  ? "SCRIPT"
                                                           : "GRAPH";
    cy_export_line(text, 3);
    cy_text_add_char(text, '{');
    add_signature(exporter, text, 3, role, function);
    cy_export_close(text);
}

uint32_t cy_export_function(cy_exporter *exporter, const cy_function *function) {
    uint32_t index;
    if (cy_export_find(&exporter->functions, function, &index))
        return index;
    index = cy_export_add(&exporter->functions, function);
    cy_text *text = &exporter->functions.rows;
    cy_export_string(text, "owner", function->owner);
    if (function->def) {
        add_signature(exporter, text, 1, "LIBRARY", function);
    } else if (function->cls) {
        cy_export_string(text, "name", function->name);
        cy_text_add(text, ".role = CY_PROGRAM_METHOD, ");
        cy_export_number(text, "cls", cy_export_class(exporter, function->cls));
        cy_export_number(text, "slot", function->slot);
    } else {
        const cy_offer *offer = function->user;
        cy_export_string(text, "declaration", offer ? offer->declaration : NULL);
        add_signature(exporter, text, 1, offer ? "DECLARED" : "EXTERNAL", function);
    }
    cy_export_close(text);
    return index;
}

uint32_t cy_export_site(cy_exporter *exporter, const cy_site *site) {
    uint32_t index;
    if (cy_export_find(&exporter->sites, site, &index))
        return index;
    index = cy_export_add(&exporter->sites, site);
    cy_text *text = &exporter->sites.rows;
    const cy_place *place = &site->place;
    cy_export_string(text, "file", place->file ? cy_platform_file_name(place->file) : NULL);
    cy_export_number(text, "line", place->line);
    cy_export_string(text, "graph", place->graph);
    cy_export_string(text, "node", place->node);
    cy_export_string(text, "pin", place->pin);
    cy_export_string(text, "node_id", place->node_id);
    cy_export_key(text, "key", site->key);
    cy_export_close(text);
    return index;
}
