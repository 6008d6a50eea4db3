// Making sets and maps.
#include "nodes/families.h"
#include "nodes/pins.h"

// An empty one, in a temporary. NULL after an error.
static cy_term *start_collection(cy_lowerer *lowerer, const cy_node *node, cy_kind kind, const char *what) {
    const cy_pin *output = cy_first_data_pin(node, CY_OUTPUT);
    const cy_type *type = cy_lower_type(lowerer, output);
    if (type && type->kind != kind)
        cy_lower_error(lowerer, output, "type-mismatch", "this pin must be a %s, not %s", what, type->name);
    if (!type || type->kind != kind)
        return NULL;
    cy_term *collection = cy_lower_temporary(lowerer, type);
    cy_lower_assign(lowerer, collection, cy_lower_literal(lowerer, type, NULL));
    cy_lower_alias(lowerer, output, collection);
    return collection;
}

static bool is_input(const cy_pin *pin) {
    return cy_pin_is_data(pin, CY_INPUT);
}

// Set

static bool describe_set(cy_plan *plan, const cy_node *node) {
    (void)node;
    cy_plan_output(plan, "Set", "Set<?>");
    cy_plan_series(plan);
    return true;
}

static void lower_set(cy_lowerer *lowerer, cy_node *node) {
    cy_term *set = start_collection(lowerer, node, CY_KIND_SET, "set");
    if (!set || !cy_term_type(set))
        return;
    cy_pins items = cy_pins_by_name(lowerer, node, is_input);
    CY_EACH (cy_pin, item, items) {
        cy_term *arguments[] = {set, cy_lower_input(lowerer, item, cy_term_type(set)->item, NULL)};
        cy_lower_call_named(lowerer, "Set_Add", arguments, CY_COUNT(arguments));
    }
}

static const cy_node_class set_node = {
    .name = "MakeSet",
    .unreal_class = "K2Node_MakeSet",
    .description = "Builds a set from its inputs.",
    .describe = describe_set,
    .series = &cy_item_series,
    .lowering = &(const cy_lowering){.lower = lower_set},
};

// Map

static bool describe_map(cy_plan *plan, const cy_node *node) {
    (void)node;
    cy_plan_output(plan, "Map", "Map<?K, ?V>");
    cy_plan_series(plan);
    return true;
}

static cy_pin_spec describe_entry(cy_plan *plan, const cy_node *node, uint32_t index) {
    static const cy_type_ref types[] = {{.item = {CY_KIND_WILDCARD, "K"}}, {.item = {CY_KIND_WILDCARD, "V"}}};
    (void)node;
    const char *name =
        cy_arena_format(cy_plan_arena(plan), "%s %u", index % 2 ? "Value" : "Key", (unsigned)index / 2);
    return cy_series_pin(CY_INPUT, name, &types[index % 2]);
}

static bool is_key(const cy_pin *pin) {
    return is_input(pin) && cy_starts_with(pin->name, "Key");
}

static bool is_value(const cy_pin *pin) {
    return is_input(pin) && !is_key(pin);
}

static void lower_map(cy_lowerer *lowerer, cy_node *node) {
    cy_term *map = start_collection(lowerer, node, CY_KIND_MAP, "map");
    const cy_type *type = map ? cy_term_type(map) : NULL;
    if (!type)
        return;
    cy_pins keys = cy_pins_by_name(lowerer, node, is_key), values = cy_pins_by_name(lowerer, node, is_value);
    if (keys.count != values.count) {
        cy_lower_error(lowerer, NULL, "missing-pin", "each key needs a value, and each value a key");
        return;
    }
    CY_EACH (cy_pin, key, keys) {
        cy_term *arguments[3] = {map, cy_lower_input(lowerer, key, type->item, NULL)};
        arguments[2] = cy_lower_input(lowerer, values.items[key_index], type->value, NULL);
        cy_lower_call_named(lowerer, "Map_Add", arguments, CY_COUNT(arguments));
    }
}

static const cy_node_class map_node = {
    .name = "MakeMap",
    .unreal_class = "K2Node_MakeMap",
    .description = "Builds a map from its keys and values. A repeated key takes its last value.",
    .describe = describe_map,
    .series = &(const cy_pin_series){.holds = is_input, .describe = describe_entry, .step = 2, .initial = 1},
    .lowering = &(const cy_lowering){.lower = lower_map},
};

const cy_node_class *const cy_collection_nodes[] = {&set_node, &map_node, NULL};
