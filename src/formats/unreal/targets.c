// What each node is about: its function, variable, event, macro or type.
#include "formats/unreal/reader.h"

// The first of the properties that the object has. `keys` ends with NULL.
static cy_span any_property(const cy_unreal_object *object, const char *const *keys) {
    cy_span value = {0};
    while (*keys && value.length == 0)
        value = cy_unreal_property(object, *keys++);
    return value;
}

#define ANY_PROPERTY(object, ...) any_property(object, (const char *const[]){__VA_ARGS__, NULL})

static const char *optional_string(cy_unreal_reader *reader, cy_span value) {
    return cy_unreal_is_blank(value) ? NULL : cy_unreal_string(reader->arena, value);
}

static const char *class_named_by(cy_unreal_reader *reader, cy_span value) {
    return cy_unreal_class_name(reader->arena, cy_unreal_reference(reader->arena, value));
}

// A macro's path is "/Folder/Library.Library:Macro".
static cy_reference macro_of(cy_unreal_reader *reader, const cy_unreal_object *object) {
    cy_span reference = cy_unreal_property(object, "MacroGraphReference");
    cy_span graph = reference.length ? cy_unreal_field(reference, "MacroGraph")
                                     : cy_unreal_property(object, "MacroGraph");
    const char *path = cy_unreal_path(reader->arena, cy_unreal_reference(reader->arena, graph));
    const char *colon = path ? strchr(path, ':') : NULL;
    if (!colon)
        return (cy_reference){.name = path};
    return (cy_reference){.owner = class_named_by(reader, (cy_span){path, (size_t)(colon - path)}),
                          .name = colon + 1};
}

const char *cy_unreal_standard_macro(cy_unreal_reader *reader, const cy_unreal_object *object) {
    cy_reference macro = macro_of(reader, object);
    return cy_equal(macro.owner, "StandardMacros") ? macro.name : NULL;
}

bool cy_unreal_add_alias(cy_unreal_reader *reader, const char *name) {
    cy_blueprint *blueprint = reader->blueprint;
    name = cy_blueprint_string(blueprint, name);
    if (!name)
        return false;
    cy_key key = cy_key_of_name(name);
    return cy_equal_folded(name, blueprint->name) || cy_table_get(&reader->aliases, key) ||
           (cy_table_put(&reader->arena->heap, &reader->aliases, key, name) &&
            CY_EDIT_APPEND(blueprint, blueprint->aliases, name));
}

// The self pin of an inherited member names an engine class such as Actor, which is not this one.
static void note_alias(cy_unreal_reader *reader, const cy_pin *self) {
    const char *path =
        self && !reader->is_named ? cy_unreal_path(reader->arena, self->type->item.path) : NULL;
    if (path && cy_ends_with(path, "_C") && !self->type->item.category)
        cy_unreal_add_alias(reader, cy_unreal_class_name(reader->arena, path));
}

static cy_reference member_of(cy_unreal_reader *reader, const cy_node *node, cy_span reference) {
    cy_reference member = {0};
    bool is_own = false;
    cy_span items = cy_unreal_items(reference);
    for (cy_unreal_item item; cy_unreal_next_item(&items, &item);) {
        if (cy_span_is(item.key, "MemberName"))
            member.name = optional_string(reader, item.value);
        else if (cy_span_is(item.key, "MemberGuid"))
            member.id = cy_unreal_id(reader, item.value);
        else if (cy_span_is(item.key, "MemberParent") || cy_span_is(item.key, "MemberParentClass"))
            member.owner = class_named_by(reader, item.value);
        else if (cy_span_is(item.key, "MemberScope"))
            member.is_local = !cy_unreal_is_blank(item.value);
        else if (cy_span_is(item.key, "bSelfContext"))
            is_own = cy_unreal_is_true(item.value);
    }
    const cy_pin *self = cy_node_input(node, "self");
    if (is_own)
        note_alias(reader, self);
    if (is_own || member.is_local)
        member.owner = NULL;
    else if (!member.owner && self && self->type->item.kind == CY_KIND_OBJECT && self->type->item.path)
        member.owner = self->type->item.name;
    return member;
}

// An input or component event has an EventReference too, but only for its signature.
static cy_reference event_of(cy_unreal_reader *reader, const cy_node *node, const cy_unreal_object *object) {
    const char *custom = optional_string(reader, cy_unreal_property(object, "CustomFunctionName"));
    if (custom)
        return (cy_reference){.name = custom};
    cy_span reference = cy_unreal_property(object, "EventReference");
    return reference.length ? member_of(reader, node, reference) : (cy_reference){0};
}

static cy_reference target_of(cy_unreal_reader *reader, const cy_node *node, const cy_unreal_object *object) {
    cy_span value = ANY_PROPERTY(object, "FunctionReference", "VariableReference", "DelegateReference");
    cy_reference member = value.length ? member_of(reader, node, value) : (cy_reference){0};
    if (cy_unreal_is_entry(node) || cy_unreal_is_result(node)) // An override's owner is the parent class
        member.owner = NULL;
    if (member.name)
        return member;
    value = ANY_PROPERTY(object, "SelectedFunctionName", "TimelineName");
    if (value.length)
        return (cy_reference){.name = optional_string(reader, value)};
    value = cy_unreal_property(object, "TargetType");
    if (value.length)
        return (cy_reference){.name = class_named_by(reader, value)};
    value = ANY_PROPERTY(object, "StructType", "Enum");
    if (value.length)
        return (cy_reference){
            .name = cy_unreal_short_name(reader->arena, cy_unreal_reference(reader->arena, value))};
    return macro_of(reader, object);
}

bool cy_unreal_read_target(cy_unreal_reader *reader, cy_node *node, const cy_unreal_object *object) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (cy_equal(cy_properties_get(&pin->properties, "PinType.PinSubCategory"), "\"self\""))
            note_alias(reader, pin);
    cy_reference event = event_of(reader, node, object);
    cy_reference target = event.name ? event : target_of(reader, node, object);
    return cy_unreal_check_name(&reader->input, target.name, object->line) &&
           cy_unreal_check_name(&reader->input, target.owner, object->line) &&
           cy_edit_set_target(node, target) &&
           (!event.name || cy_unreal_read_parameters(reader, node, CY_OUTPUT, &node->parameters));
}
