// What is inside inferred structs and enums.
#include "formats/unreal/values.h"
#include "project/inference.h"

enum { GUID_LENGTH = 32 };

static cy_blueprint *inferred_of(cy_inference *inference, const cy_type_ref *type, cy_kind kind) {
    return type->container == CY_SINGLE && type->item.kind == kind ? cy_infer_type(inference, &type->item)
                                                                   : NULL;
}

// A user struct's member is `Label_12_<GUID>`, and only the GUID survives a rename.
static void add_member(cy_inference *inference, cy_blueprint *type, const char *name, const cy_pin *pin) {
    if (!type || !*name || !cy_infer_shows_value(pin))
        return;
    size_t length = strlen(name), label_length = cy_member_label_length(name);
    const char *id = label_length + GUID_LENGTH < length ? name + length - GUID_LENGTH : name;
    const char *label = label_length < length ? cy_arena_chars(&inference->arena, name, label_length) : name;
    cy_declaration *member = cy_infer_find(inference, &type->variables, id, label);
    if (member) {
        cy_infer_widen(type, member, pin->type);
        return;
    }
    member = cy_infer_add(inference, type, &type->variables,
                          &(cy_declaration){id, name, pin->type, .flags = CY_FIELD_INFERRED});
    if (member && label)
        cy_infer_index(inference, &type->variables, label, member);
}

// A part is named `Parent_Member`.
static void add_parts(cy_inference *inference, const cy_pin *pin) {
    cy_blueprint *type = pin->parts.count ? inferred_of(inference, pin->type, CY_KIND_STRUCT) : NULL;
    size_t length = strlen(pin->name);
    CY_EACH (const cy_pin, part, pin->parts)
        if (cy_starts_with(part->name, pin->name) && part->name[length] == '_')
            add_member(inference, type, part->name + length + 1, part);
}

// The one pin on the other side from the members.
static cy_blueprint *struct_of(cy_inference *inference, const cy_node *node, cy_direction members) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->direction != members && !pin->parent && cy_infer_shows_value(pin))
            return inferred_of(inference, pin->type, CY_KIND_STRUCT);
    return NULL;
}

static bool is_unreal_class(const cy_node *node, const char *name) {
    const char *module = node->unreal_class ? strrchr(node->unreal_class, '.') : NULL;
    return cy_equal(module ? module + 1 : node->unreal_class, name);
}

static void add_set_members(cy_inference *inference, const cy_node *node) {
    const cy_pin *whole = cy_node_input(node, "StructRef");
    cy_blueprint *type = whole ? inferred_of(inference, whole->type, CY_KIND_STRUCT) : NULL;
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->direction == CY_INPUT && pin != whole && !pin->parent)
            add_member(inference, type, pin->name, pin);
}

void cy_infer_members(void *inference, cy_graph *graph, cy_node *node) {
    (void)graph;
    if (is_unreal_class(node, "K2Node_SetFieldsInStruct"))
        add_set_members(inference, node);
    cy_role role = node->cls->role;
    cy_direction members = role == CY_ROLE_MAKE ? CY_INPUT : CY_OUTPUT;
    cy_blueprint *type =
        role == CY_ROLE_MAKE || role == CY_ROLE_BREAK ? struct_of(inference, node, members) : NULL;
    CY_EACH (const cy_pin, pin, node->pins) {
        if (pin->direction == members && !pin->parent)
            add_member(inference, type, pin->name, pin);
        add_parts(inference, pin);
    }
}

static cy_declaration *add_enumerator(cy_inference *inference, cy_blueprint *type, const char *spelling) {
    const char *scope = strrchr(spelling, ':');
    const char *name = scope ? scope + 1 : spelling;
    if (!name[strspn(name, "0123456789")])
        return NULL;
    cy_declaration *known = cy_infer_find(inference, &type->variables, NULL, name);
    return known ? known
                 : cy_infer_add(inference, type, &type->variables,
                                &(cy_declaration){.name = name, .flags = CY_FIELD_INFERRED});
}

static const char *friendly_name(cy_inference *inference, const cy_pin *pin) {
    const char *value = cy_properties_get(&pin->properties, "PinFriendlyName");
    const char *label = value ? cy_unreal_source_text(&inference->arena, cy_span_of(value)) : NULL;
    return label && *label ? label : NULL;
}

static void add_case(cy_inference *inference, cy_blueprint *type, const cy_pin *pin) {
    cy_declaration *enumerator = add_enumerator(inference, type, pin->name);
    const char *label = enumerator && !enumerator->literal ? friendly_name(inference, pin) : NULL;
    if (label && !cy_infer_find(inference, &type->variables, NULL, label) &&
        cy_edit_set_string(type, &enumerator->literal, label))
        cy_infer_index(inference, &type->variables, label, enumerator);
}

// Select and Switch nodes have a pin for each enumerator, and list them in order.
void cy_infer_enum_order(void *user, cy_graph *graph, cy_node *node) {
    (void)graph;
    cy_inference *inference = user;
    bool is_select = is_unreal_class(node, "K2Node_Select");
    if (!is_select && !is_unreal_class(node, "K2Node_SwitchEnum"))
        return;
    const cy_pin *index = cy_node_input(node, is_select ? "Index" : "Selection");
    cy_blueprint *type = index ? inferred_of(inference, index->type, CY_KIND_ENUM) : NULL;
    if (!type)
        return;
    CY_EACH (const cy_property, property, node->properties)
        if (cy_starts_with(property->key, "EnumEntries("))
            add_enumerator(inference, type, cy_unreal_string(&inference->arena, cy_span_of(property->value)));
    CY_EACH (const cy_pin, pin, node->pins) {
        bool is_case = is_select ? pin->direction == CY_INPUT && pin != index && !pin->parent
                                 : pin->direction == CY_OUTPUT && !cy_equal(pin->name, "Default");
        if (is_case && !(pin->flags & (CY_PIN_ORPHANED | CY_PIN_PLACEHOLDER)))
            add_case(inference, type, pin);
    }
}

static void add_spelled(cy_inference *inference, const cy_terminal *terminal, cy_span spelling) {
    cy_blueprint *type = terminal->kind == CY_KIND_ENUM ? cy_infer_type(inference, terminal) : NULL;
    if (type)
        add_enumerator(inference, type, cy_unreal_string(&inference->arena, cy_span_trim(spelling)));
}

void cy_infer_enumerators_of(cy_inference *inference, const cy_type_ref *type, const char *literal) {
    if (!literal)
        return;
    if (type->container == CY_SINGLE) {
        add_spelled(inference, &type->item, cy_span_of(literal));
        return;
    }
    cy_span items = cy_unreal_items(cy_span_of(literal));
    for (cy_unreal_item item; cy_unreal_next_item(&items, &item);) {
        if (type->container != CY_MAP_OF) {
            add_spelled(inference, &type->item, item.value);
            continue;
        }
        cy_span pair = cy_unreal_items(item.value);
        add_spelled(inference, &type->item, cy_span_take(&pair, ','));
        add_spelled(inference, &type->value, pair);
    }
}

// Unreal's own default for a pin is usually the first enumerator, so it comes before the pin's value.
void cy_infer_enumerators(void *inference, cy_graph *graph, cy_node *node) {
    (void)graph;
    CY_EACH (const cy_pin, pin, node->pins) {
        if (cy_infer_shows_value(pin)) {
            cy_infer_enumerators_of(inference, pin->type, pin->default_literal);
            cy_infer_enumerators_of(inference, pin->type, pin->literal);
        }
    }
}
