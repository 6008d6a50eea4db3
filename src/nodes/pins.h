// Describing, finding and reading pins: what the node classes share.
#ifndef CY_NODES_PINS_H
#define CY_NODES_PINS_H

#include "compiler/lowering.h"

// Describing

// One pin of a class whose nodes all have the same ones.
typedef struct cy_pin_row {
    cy_direction direction;
    const char *name, *type;
    const char *literal;
    const char *id; // NULL: the name
    uint32_t flags;
} cy_pin_row;

// clang-format off
#define CY_IN(pin, pin_type, ...) {.direction = CY_INPUT, .name = pin, .type = pin_type, __VA_ARGS__}
#define CY_OUT(pin, pin_type) {.direction = CY_OUTPUT, .name = pin, .type = pin_type}
#define CY_EXEC_IN(pin) {.direction = CY_INPUT, .name = pin, .type = "exec"}
#define CY_EXEC_OUT(pin) CY_OUT(pin, "exec")
// clang-format on

void cy_plan_row(cy_plan *plan, cy_pin_row row);
// Reports each wired pin that no row accounts for.
void cy_check_rows(cy_lowerer *lowerer, const cy_node *node, const cy_pin_row *rows, size_t count);

// Defines describe_<name> and check_<name> from the rows.
#define CY_FIXED_PINS(name, ...)                                          \
    static const cy_pin_row name##_pins[] = {__VA_ARGS__};                \
    static bool describe_##name(cy_plan *plan, const cy_node *node) {     \
        (void)node;                                                       \
        for (size_t i = 0; i < CY_COUNT(name##_pins); i++)                \
            cy_plan_row(plan, name##_pins[i]);                            \
        return true;                                                      \
    }                                                                     \
    static void check_##name(cy_lowerer *lowerer, cy_node *node) {        \
        cy_check_rows(lowerer, node, name##_pins, CY_COUNT(name##_pins)); \
    }

// Part of the initialiser of a standard macro's class.
#define CY_STANDARD_MACRO(macro) .unreal_class = "K2Node_MacroInstance", .unreal_macro = macro

// `execute` and `then`.
void cy_plan_execution(cy_plan *plan);
void cy_plan_fields(cy_plan *plan, cy_direction direction, const cy_field *fields, uint32_t count);
// For a series. A name that there was no memory for is left empty.
cy_pin_spec cy_series_pin(cy_direction direction, const char *name, const cy_type_ref *type);

// Wildcard inputs named [0], [1]...
extern const cy_pin_series cy_item_series;

// Settings

// Without Unreal's quotes. NULL if the node lacks it, or out of memory.
const char *cy_node_setting(cy_arena *arena, const cy_node *node, const char *key);
// Whether all of the text, which may be NULL, is an int.
bool cy_text_is_int(const char *text, int32_t *value);
// The struct that is the node's target, or NULL.
const cy_type *cy_target_struct(const cy_scope *scope, const cy_node *node);

// Finding. Orphans and the parts of split pins are left out.

bool cy_pin_is_data(const cy_pin *pin, cy_direction direction);
bool cy_pin_is_flow(const cy_pin *pin, cy_direction direction);
cy_pin *cy_first_data_pin(const cy_node *node, cy_direction direction);
cy_pin *cy_first_flow_pin(const cy_node *node, cy_direction direction);

// Whether the node came without pins and got none, because nobody declares its target. No wire reaches such a
// node, so it is never lowered, and its class's `check` must say what is wrong.
static inline bool cy_lacks_pins(const cy_node *node) {
    return node->pins.count == 0;
}

// False for a missing pin.
static inline bool cy_has_wire(const cy_pin *pin) {
    return pin && pin->links.count > 0;
}

// The pins that pass the test, shorter names first: `[9]` comes before `[10]`, and `Z` before `AA`.
cy_pins cy_pins_by_name(cy_lowerer *lowerer, const cy_node *node, bool (*test)(const cy_pin *pin));

// For each field, the data pin with its id or name, or NULL. A wired pin that is left over is reported as
// one that `owner` lacks, unless it is part of Unreal's plumbing. NULL when out of memory.
cy_pin **cy_match_pins(cy_lowerer *lowerer, const cy_node *node, cy_direction direction,
                       const cy_field *fields, uint32_t count, const char *owner);

// Lowering

// The input of that name, as a bool, int or the like.
cy_term *cy_read_input(cy_lowerer *lowerer, const cy_node *node, const char *name, cy_kind kind);
// The same for a node that schedules itself, after running the pure nodes behind it.
cy_term *cy_evaluate_input(cy_lowerer *lowerer, const cy_node *node, const char *name, cy_kind kind);
// An input that the node writes, which must be wired, and not to a read-only variable. NULL after an error.
cy_term *cy_input_to_write(cy_lowerer *lowerer, const cy_pin *pin, const char *name);
// False, with an error unless the type is NULL, for anything but an array.
bool cy_require_array(cy_lowerer *lowerer, const cy_pin *pin, const cy_type *type);
// An array input, in place. NULL after an error.
cy_term *cy_input_array(cy_lowerer *lowerer, const cy_pin *pin);

// For a node that schedules itself. False if nothing is wired to the input, which then needs no statements.
bool cy_enter_if_wired(cy_lowerer *lowerer, const cy_node *node, const char *input);
// Goes on from one of two outputs.
void cy_fire_either(cy_lowerer *lowerer, const cy_node *node, cy_term *condition, const char *if_true,
                    const char *if_false);
// The node's first data output is this term.
void cy_give_result(cy_lowerer *lowerer, const cy_node *node, cy_term *result);
// Whether the reference is to a live object or a class.
cy_term *cy_test_reference(cy_lowerer *lowerer, cy_term *reference);

#endif
