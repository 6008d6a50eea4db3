// The unreal section: what a pasted node needs only to go back to Unreal as it came.
#include "formats/json/writer.h"

#include <string.h>

// Unreal's spelling of the node's identity and target, and the state of its editor.
static const char *const LEFTOVERS[] = {
    "AdvancedPinDisplay",
    "bCanRenameNode",
    "bCommentBubble",
    "bDefaultsToPureFunc",
    "bHasCompilerMessage",
    "bIsConstFunc",
    "bIsEditable",
    "bIsPureFunc",
    "bMadeAfterOverridePinRemoval",
    "bOverrideFunction",
    "bUserSetEnabledState",
    "CustomFunctionName",
    "CustomGeneratedFunctionName",
    "DelegateReference",
    "EnumFriendlyNames",
    "ErrorMsg",
    "ErrorType",
    "EventReference",
    "EventSignature",
    "ExportPath",
    "ExtraFlags",
    "FunctionReference",
    "MacroGraph",
    "MetaData",
    "NodeGuid",
    "NodeHeight",
    "NodeWidth",
    "PinNames",
    "SelfContextInfo",
    "Signature",
    "StructType",
    "TargetType",
    "VariableReference",
};

bool cy_json_is_setting(const cy_node *node, const cy_property *property) {
    if (!node->unreal_class)
        return true;
    for (size_t i = 0; i < CY_COUNT(LEFTOVERS); i++)
        if (cy_starts_with(property->key, LEFTOVERS[i]))
            return false;
    return !strchr(property->key, ' '); // Sub-objects and CustomProperties lines
}

// A key that comes again gets a list.
void cy_json_put_property(cy_json_writer *writer, json_t *object, const cy_property *property) {
    json_t *earlier = json_object_get(object, property->key), *value = json_string(property->value);
    if (json_is_array(earlier))
        cy_json_append(writer, earlier, value);
    else
        cy_json_put(writer, object, property->key, earlier ? json_pack("[Oo]", earlier, value) : value);
}

void cy_json_put_properties(cy_json_writer *writer, json_t *object, const cy_properties *properties) {
    json_t *all = json_object();
    CY_EACH (const cy_property, property, *properties)
        cy_json_put_property(writer, all, property);
    cy_json_put_filled(writer, object, "raw", all);
}

void cy_json_put_paths(cy_json_writer *writer, json_t *object, const cy_type_ref *type) {
    for (int i = 0; i <= (type->container == CY_MAP_OF); i++) {
        const cy_terminal *terminal = i ? &type->value : &type->item;
        cy_json_put_string(writer, object, cy_json_path_keys[i], terminal->path, NULL);
        cy_json_put_string(writer, object, cy_json_category_keys[i], terminal->category, NULL);
    }
}

// Most pins have nothing of their own but their GUID.
static json_t *json_of_pasted_pin(cy_json_writer *writer, const cy_pasted_pin *pin) {
    if (pin->presence == CY_ONLY_DESCRIBED)
        return json_null();
    json_t *object = json_object();
    if (pin->presence == CY_ONLY_PASTED)
        cy_json_put(writer, object, "extra", json_true());
    cy_json_put_string(writer, object, "name", pin->name, NULL);
    if (pin->type) {
        cy_json_put(writer, object, "type", cy_json_of_type(writer, pin->type));
        cy_json_put_paths(writer, object, pin->type);
    }
    if (pin->has_flags)
        cy_json_put(writer, object, "flags", cy_json_of_flags(writer, pin->flags, cy_json_pin_flags));
    cy_json_put_string(writer, object, "default", pin->default_literal, NULL);
    cy_json_put_string(writer, object, "value", pin->literal, NULL);
    const char *guid = cy_properties_get(&pin->properties, "PinId");
    if (guid && pin->properties.count == 1 && !json_object_size(object)) {
        json_decref(object);
        return json_string(guid);
    }
    cy_json_put_properties(writer, object, &pin->properties);
    return object;
}

static void put_pasted_pin(cy_json_writer *writer, json_t *pins, const cy_pasted_pin *pin) {
    cy_json_put(writer, pins,
                cy_arena_format(&writer->arena, "%c%s", CY_JSON_DIRECTION_MARKS[pin->direction], pin->id),
                json_of_pasted_pin(writer, pin));
}

static bool has_same_paths(const cy_terminal *a, const cy_terminal *b) {
    return cy_equal(a->path, b->path) && cy_equal(a->category, b->category);
}

// `read` is the pin as the rest of the file gives it.
static cy_pasted_pin difference(const cy_json_writer *writer, const cy_pin *pin, const cy_pin *read) {
    const cy_type_ref *type = pin->type;
    bool is_same_type = read->type && cy_type_ref_equal(type, read->type) &&
                        has_same_paths(&type->item, &read->type->item) &&
                        has_same_paths(&type->value, &read->type->value);
    bool is_value_implied =
        pin->direction == CY_INPUT && !cy_pin_is_exec(pin) &&
        (cy_json_shows_value(writer, pin) || cy_json_same_literal(pin->literal, pin->default_literal));
    return (cy_pasted_pin){
        .id = pin->id,
        .direction = pin->direction,
        .presence = read->type ? CY_IN_BOTH : CY_ONLY_PASTED,
        .name = cy_equal(pin->name, read->name) ? NULL : pin->name,
        .type = is_same_type ? NULL : type,
        .literal = is_value_implied ? NULL : pin->literal,
        .default_literal = read->default_literal ? NULL : pin->default_literal,
        .has_flags = ((pin->flags ^ read->flags) & CY_PASTED_FLAGS) != 0,
        .flags = pin->flags,
        .properties = pin->properties,
    };
}

static void put_difference(cy_json_writer *writer, json_t *pins, const cy_pin *pin) {
    cy_pin read = {.name = pin->id};
    cy_type_ref spelled = *pin->type;
    spelled.item.path = spelled.item.category = spelled.value.path = spelled.value.category = NULL;
    const cy_pin *twin = cy_json_twin_of(writer, pin);
    if (cy_json_lists_pins(writer, pin->node)) {
        read = *pin;
        read.type = &spelled;
    } else if (twin) {
        read = *twin;
    }
    cy_pasted_pin pasted = difference(writer, pin, &read);
    put_pasted_pin(writer, pins, &pasted);
}

static json_t *json_of_pasted_pins(cy_json_writer *writer, const cy_node *node) {
    json_t *pins = json_object();
    CY_EACH (const cy_pasted_pin, pasted, node->pasted)
        put_pasted_pin(writer, pins, pasted);
    if (node->pasted.count)
        return pins;
    CY_EACH (const cy_pin, pin, node->pins)
        if (!cy_json_is_mention(pin))
            put_difference(writer, pins, pin);
    const cy_node *twin = cy_json_twin_of(writer, node);
    if (twin && !cy_json_lists_pins(writer, node))
        CY_EACH (const cy_pin, pin, twin->pins)
            if (cy_table_get(&writer->extras, cy_key_of_pointer(pin)))
                put_pasted_pin(writer, pins, &(cy_pasted_pin){pin->id, pin->direction, CY_ONLY_DESCRIBED});
    return pins;
}

void cy_json_put_pasted_node(cy_json_writer *writer, json_t *object, const cy_node *node) {
    if (!node->unreal_class)
        return;
    cy_json_put_string(writer, object, "name", node->name, NULL);
    if (node->cls->unreal_class)
        cy_json_put_string(writer, object, "class", node->unreal_class,
                           cy_json_usual_class(&writer->arena, node->cls));
    if (!writer->is_draft)
        cy_json_put_filled(writer, object, "pins", json_of_pasted_pins(writer, node));
}
