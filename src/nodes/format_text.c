// Format Text: a pattern, and an input for each of its arguments.
#include "library/pattern.h"
#include "nodes/families.h"
#include "nodes/pins.h"
#include "types/value.h"

static const char PATTERN_PIN[] = "Format";

static bool is_argument(const cy_pin *pin) {
    return cy_pin_is_data(pin, CY_INPUT) && !cy_equal(pin->name, PATTERN_PIN);
}

// Each argument has a wildcard of its own.
static cy_pin_spec argument_pin(cy_plan *plan, const char *name, uint32_t index) {
    cy_type_ref *type = CY_NEW(cy_plan_arena(plan), cy_type_ref);
    if (type)
        type->item = (cy_terminal){.kind = CY_KIND_WILDCARD,
                                   .name = cy_arena_format(cy_plan_arena(plan), "A%u", (unsigned)index)};
    return cy_series_pin(CY_INPUT, name, type);
}

static cy_pin_spec describe_added(cy_plan *plan, const cy_node *node, uint32_t index) {
    (void)node;
    return argument_pin(plan, cy_arena_format(cy_plan_arena(plan), "%u", (unsigned)index), index);
}

static void plan_arguments(cy_plan *plan, const char *pattern) {
    cy_arena *arena = cy_plan_arena(plan);
    cy_table seen = {0};
    cy_table_put(&arena->heap, &seen, cy_key_of(PATTERN_PIN), PATTERN_PIN);
    for (cy_span rest = cy_span_of(pattern); rest.length;) {
        cy_span found = cy_pattern_next(&rest, NULL);
        const char *name = found.length ? cy_arena_chars(arena, found.chars, found.length) : NULL;
        if (!name || cy_table_get(&seen, cy_key_of(name)))
            continue;
        cy_plan_add(plan, argument_pin(plan, name, (uint32_t)seen.count - 1));
        cy_table_put(&arena->heap, &seen, cy_key_of(name), name);
    }
}

static bool describe_format(cy_plan *plan, const cy_node *node) {
    cy_plan_input(plan, PATTERN_PIN, "text", NULL);
    cy_plan_output(plan, "Result", "text");
    // A file may mention the pin twice, for a wire and for a value.
    const char *pattern = NULL;
    bool is_wired = false;
    CY_EACH (cy_pin, pin, node->pins) {
        if (pin->direction == CY_INPUT && cy_equal(pin->name, PATTERN_PIN)) {
            is_wired |= cy_has_wire(pin);
            pattern = pin->literal ? pin->literal : pattern;
        }
    }
    if (is_wired)
        cy_plan_series(plan);
    else
        plan_arguments(plan, pattern);
    return true;
}

// An argument that is not wired has no type, so its literal is text.
static cy_term *lower_argument(cy_lowerer *lowerer, const cy_pin *pin) {
    const cy_type *text = cy_type_of_kind(CY_KIND_TEXT);
    bool is_open = !cy_has_wire(pin) && cy_type_ref_has_wildcard(pin->type);
    cy_term *value = cy_lower_input(lowerer, pin, is_open ? text : NULL, NULL);
    const cy_type *type = cy_term_type(value);
    if (type && (type->kind == CY_KIND_STRUCT || type->kind == CY_KIND_DELEGATE || type->item))
        cy_lower_error(lowerer, pin, "type-mismatch", "Format Text cannot show %s: convert it to text first",
                       type->name);
    return type == text ? value : cy_lower_apply(lowerer, "FormatText_Argument", value, NULL);
}

static cy_term *lower_names(cy_lowerer *lowerer, const cy_type *type, cy_pins arguments) {
    cy_heap *heap = cy_registry_heap(cy_lower_scope(lowerer)->registry);
    cy_array names = {0};
    if (cy_array_resize(heap, type->item, &names, arguments.count))
        CY_EACH (cy_pin, pin, arguments)
            cy_string_set(heap, cy_array_at(&names, type->item, (int32_t)pin_index), pin->name,
                          strlen(pin->name));
    cy_term *term = cy_lower_constant(lowerer, type, &names);
    cy_array_free(heap, type->item, &names);
    return term;
}

static cy_term *lower_values(cy_lowerer *lowerer, const cy_type *type, cy_pins arguments) {
    cy_term **operands = CY_NEW_ARRAY(cy_lower_arena(lowerer), cy_term *, arguments.count + 1);
    if (!operands)
        return NULL;
    operands[0] = cy_lower_temporary(lowerer, type);
    CY_EACH (cy_pin, pin, arguments)
        operands[pin_index + 1] = lower_argument(lowerer, pin);
    cy_lower_statement(lowerer, CY_STATEMENT_CREATE_ARRAY, operands, arguments.count + 1);
    return operands[0];
}

static void lower_format(cy_lowerer *lowerer, cy_node *node) {
    const cy_function *apply =
        cy_registry_find_function(cy_lower_scope(lowerer)->registry, "KismetTextLibrary", "FormatText_Apply");
    if (!apply) {
        cy_lower_error(lowerer, NULL, "unknown-function", "this node needs the text library");
        return;
    }
    cy_pins arguments = cy_pins_by_name(lowerer, node, is_argument);
    cy_term *terms[4];
    terms[0] = cy_read_input(lowerer, node, PATTERN_PIN, CY_KIND_TEXT);
    terms[1] = lower_names(lowerer, apply->parameters[1].type, arguments);
    terms[2] = lower_values(lowerer, apply->parameters[2].type, arguments);
    terms[3] = cy_lower_output(lowerer, cy_first_data_pin(node, CY_OUTPUT), apply->parameters[3].type);
    cy_lower_call(lowerer, &(cy_call_site){.function = apply, .arguments = terms});
}

static const cy_node_class format_node = {
    .name = "FormatText",
    .unreal_class = "K2Node_FormatText",
    .description =
        "Fills in a pattern such as `{Name} has {Count} {Count}|plural(one=cat,other=cats)`. A literal pattern "
        "gives an input for each name. With a wired one, add and name the inputs yourself.",
    .describe = describe_format,
    .series = &(const cy_pin_series){.holds = is_argument, .describe = describe_added, .keeps_names = true},
    .pins_follow_literals = true,
    .lowering = &(const cy_lowering){.lower = lower_format},
};

const cy_node_class *const cy_format_text_nodes[] = {&format_node, NULL};
