// Variables, and the lines for whatever reading could not work out from the nodes.
#include "formats/conflicts.h"
#include "formats/unreal/writer.h"

#include <inttypes.h>

const char *cy_unreal_variable_guid(cy_unreal_writer *writer, const cy_declaration *variable) {
    return cy_unreal_guid(writer, cy_properties_get(&variable->properties, "VarGuid"),
                          cy_key_of(variable->id));
}

static cy_unreal_fields variable_fields(cy_unreal_writer *writer, const cy_declaration *variable) {
    cy_unreal_fields fields = {0};
    cy_unreal_add(writer, &fields, "VarName", cy_unreal_quote(writer, variable->name));
    cy_unreal_add(writer, &fields, "VarType",
                  cy_unreal_type_tuple(writer, variable->type, cy_unreal_pin_flags(variable->flags)));
    if (variable->literal && variable->literal[0])
        cy_unreal_put(
            writer, &fields, "DefaultValue",
            cy_unreal_quote(writer, cy_unreal_spell(writer, variable->type, variable->literal, false)));
    cy_unreal_add_kept(writer, &fields, &variable->properties);
    cy_unreal_put(writer, &fields, "VarGuid", cy_unreal_variable_guid(writer, variable));
    return fields;
}

void cy_unreal_add_variables(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *array,
                             const cy_declarations *list) {
    uint32_t count = 0;
    CY_EACH (const cy_declaration, variable, *list) {
        if (variable->flags & CY_FIELD_INFERRED)
            continue;
        cy_unreal_fields own = variable_fields(writer, variable);
        cy_unreal_offer(writer, &own, "PropertyFlags", "5"); // Edit and Visible
        cy_unreal_add_element(writer, fields, array, count++, cy_unreal_tuple(writer, &own));
    }
}

static const char *property_flags(cy_unreal_writer *writer, const char *kept, uint32_t flags) {
    int64_t bits = kept ? cy_unreal_integer(cy_span_of(kept)) : CY_UNREAL_EDIT | CY_UNREAL_VISIBLE;
    bits &= ~(CY_UNREAL_READ_ONLY | CY_UNREAL_EXPOSE_ON_SPAWN);
    if (flags & CY_FIELD_EDITABLE)
        bits = (bits | CY_UNREAL_EDIT) & ~CY_UNREAL_NOT_ON_INSTANCE;
    else if (bits & CY_UNREAL_EDIT)
        bits |= CY_UNREAL_NOT_ON_INSTANCE;
    bits |= (flags & CY_FIELD_READ_ONLY ? CY_UNREAL_READ_ONLY : 0) |
            (flags & CY_FIELD_EXPOSED_ON_SPAWN ? CY_UNREAL_EXPOSE_ON_SPAWN : 0);
    return cy_unreal_format(writer, "%" PRId64, bits);
}

static const char *metadata(cy_unreal_writer *writer, const char *kept, uint32_t flags) {
    cy_text entries = {.heap = &writer->arena->heap};
    cy_span items = cy_unreal_items(cy_span_of(kept));
    for (cy_unreal_item item; cy_unreal_next_item(&items, &item);)
        if (!cy_unreal_metadata_flag(item.value))
            cy_text_format(&entries, ",%.*s", (int)item.value.length, item.value.chars);
    if (flags & CY_FIELD_EXPOSED_ON_SPAWN)
        cy_text_add(&entries, ",(DataKey=\"ExposeOnSpawn\",DataValue=\"true\")");
    if (flags & CY_FIELD_PRIVATE)
        cy_text_add(&entries, ",(DataKey=\"BlueprintPrivate\",DataValue=\"true\")");
    return entries.length ? cy_unreal_format(writer, "(%s)", cy_text_string(&entries) + 1) : NULL;
}

static void write_member(cy_unreal_writer *writer, const cy_declaration *member) {
    bool is_bare = !(member->literal && member->literal[0]) && !member->properties.count;
    if (is_bare &&
        ((member->flags & CY_FIELD_INFERRED) ||
         (!member->flags && member->type && cy_unreal_is_noted(&writer->used_variables, member->name))))
        return;
    cy_declaration typed = *member;
    if (!typed.type) { // It only gives an inherited variable another default
        const cy_field *inherited =
            cy_scope_find_variable(writer->scope, &(cy_reference){.name = member->name});
        if (!inherited) {
            cy_unreal_refuse(writer, "the type of %s is not known; name the parent's file after this one",
                             member->name);
            return;
        }
        typed.type = &inherited->type->ref;
    }
    cy_unreal_fields fields = variable_fields(writer, &typed);
    cy_unreal_put(writer, &fields, "PropertyFlags",
                  property_flags(writer, cy_unreal_get(&fields, "PropertyFlags"), member->flags));
    cy_unreal_put(writer, &fields, "MetaDataArray",
                  metadata(writer, cy_unreal_get(&fields, "MetaDataArray"), member->flags));
    cy_unreal_line(writer, CY_UNREAL_VARIABLE_LINE "%s", cy_unreal_tuple(writer, &fields));
}

// Sub-objects, such as a Timeline's template, stand on their own.
static void write_line(cy_unreal_writer *writer, const char *name, const cy_unreal_fields *fields,
                       bool is_needed) {
    cy_unreal_fields objects = {0};
    for (uint32_t i = 0; i < fields->count; i++)
        if (cy_equal(fields->items[i].key, CY_UNREAL_OBJECT))
            cy_unreal_add(writer, &objects, CY_UNREAL_OBJECT, fields->items[i].value);
    if (is_needed)
        cy_unreal_line(writer, "%s%s", name, cy_unreal_tuple(writer, fields));
    cy_unreal_write_fields(writer, &objects);
}

static bool has_settings(const cy_properties *properties) {
    CY_EACH (const cy_property, property, *properties)
        if (!cy_equal(property->key, CY_UNREAL_OBJECT))
            return true;
    return false;
}

static bool has_role(const cy_graph *graph, cy_role role) {
    CY_EACH (const cy_node, node, graph->nodes)
        if (node->cls->role == role)
            return true;
    return false;
}

static bool is_told_by_nodes(const cy_graph *graph) {
    if (graph->kind == CY_EVENT_GRAPH)
        return cy_equal(graph->name, "EventGraph") &&
               (has_role(graph, CY_ROLE_EVENT) ||
                (graph->nodes.count && graph->blueprint->graphs.count == 1));
    return graph->kind != CY_DISPATCHER_GRAPH && has_role(graph, CY_ROLE_ENTRY) &&
           (!graph->outputs.count || has_role(graph, CY_ROLE_RESULT));
}

static void write_signature(cy_unreal_writer *writer, const cy_graph *graph, bool has_pages) {
    writer->place.graph = graph->name;
    cy_unreal_fields fields = {0};
    cy_unreal_add(writer, &fields, "GraphName", cy_unreal_quote(writer, graph->name));
    cy_unreal_add(writer, &fields, "GraphType", cy_unreal_graph_type(graph->kind));
    bool is_told = is_told_by_nodes(graph) && !(has_pages && graph->kind == CY_EVENT_GRAPH);
    if (!is_told) {
        cy_unreal_add(writer, &fields, "bIsPure", graph->is_pure ? "True" : NULL);
        cy_unreal_add_variables(writer, &fields, "Inputs", &graph->inputs);
        cy_unreal_add_variables(writer, &fields, "Outputs", &graph->outputs);
        cy_unreal_add_variables(writer, &fields, "LocalVariables", &graph->locals);
    }
    cy_unreal_add_kept(writer, &fields, &graph->properties);
    write_line(writer, CY_UNREAL_SIGNATURE_LINE, &fields, !is_told || has_settings(&graph->properties));
}

// Whether the nodes use a name of the Blueprint that none of their self pins shows to be one.
static bool hides_a_name(const cy_unreal_writer *writer) {
    CY_EACH (const char, alias, writer->blueprint->aliases)
        if (!cy_unreal_is_noted(&writer->shown_classes, alias))
            return true;
    return cy_unreal_is_noted(&writer->mentioned_classes, writer->own_name) &&
           !cy_unreal_is_noted(&writer->shown_classes, writer->own_name);
}

static void write_class(cy_unreal_writer *writer) {
    const cy_blueprint *blueprint = writer->blueprint;
    bool is_actor =
        blueprint->kind == CY_BLUEPRINT_CLASS && (!blueprint->parent || cy_equal(blueprint->parent, "Actor"));
    // Plug-ins' nodes alone could be those of any of Unreal's editors.
    bool looks_foreign = writer->has_other_node && !writer->has_k2_node;
    bool is_needed = !is_actor || looks_foreign || blueprint->interfaces.count || !blueprint->graphs.count ||
                     has_settings(&blueprint->properties) || hides_a_name(writer);
    cy_unreal_fields fields = {0};
    cy_unreal_add(writer, &fields, "Name", cy_unreal_quote(writer, writer->own_name));
    if (blueprint->kind != CY_BLUEPRINT_CLASS)
        cy_unreal_add(writer, &fields, "BlueprintType",
                      blueprint->kind == CY_BLUEPRINT_INTERFACE ? "BPTYPE_Interface"
                                                                : "BPTYPE_FunctionLibrary");
    else if (!is_actor)
        cy_unreal_add(writer, &fields, "ParentClass", cy_unreal_class_reference(writer, blueprint->parent));
    CY_EACH (const char, name, blueprint->interfaces)
        cy_unreal_add_element(
            writer, &fields, "ImplementedInterfaces", name_index,
            cy_unreal_format(writer, "(Interface=%s)", cy_unreal_class_reference(writer, name)));
    CY_EACH (const char, alias, blueprint->aliases)
        cy_unreal_add_element(writer, &fields, "Aliases", alias_index, cy_unreal_quote(writer, alias));
    cy_unreal_add_kept(writer, &fields, &blueprint->properties);
    const char *conflicts = cy_properties_get(&blueprint->foreign_keys, CY_CONFLICTS_KEY);
    if (conflicts)
        cy_unreal_add(writer, &fields, CY_CONFLICTS_FIELD, cy_unreal_quote(writer, conflicts));
    write_line(writer, CY_UNREAL_CLASS_LINE, &fields, is_needed || conflicts);
}

void cy_unreal_write_declarations(cy_unreal_writer *writer) {
    const cy_blueprint *blueprint = writer->blueprint;
    writer->place = (cy_place){.file = blueprint->file};
    CY_EACH (const cy_declaration, member, blueprint->variables)
        write_member(writer, member);
    uint32_t pages = 0;
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        pages += graph->kind == CY_EVENT_GRAPH;
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        write_signature(writer, graph, pages > 1);
    writer->place.graph = NULL;
    write_class(writer);
}

void cy_unreal_write_used_declarations(cy_unreal_writer *writer) {
    CY_EACH (const cy_declaration, member, writer->blueprint->variables)
        if (cy_unreal_is_noted(&writer->used_variables, member->name))
            write_member(writer, member);
    CY_EACH (const cy_graph, graph, writer->blueprint->graphs)
        if (graph->kind == CY_DISPATCHER_GRAPH && cy_unreal_is_noted(&writer->used_variables, graph->name))
            write_signature(writer, graph, false);
}
