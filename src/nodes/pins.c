#include "nodes/pins.h"

#include "base/number.h"
#include "nodes/families.h"
#include "types/span.h"

#include <stdlib.h>
#include <string.h>

void cy_plan_row(cy_plan *plan, cy_pin_row row) {
    const cy_type_ref *type = cy_type_ref_parse(cy_plan_arena(plan), row.type, strlen(row.type));
    if (type)
        cy_plan_add(plan, (cy_pin_spec){row.direction, row.name, row.id, type, row.literal, row.flags});
}

void cy_plan_execution(cy_plan *plan) {
    cy_plan_input(plan, "execute", "exec", NULL);
    cy_plan_output(plan, "then", "exec");
}

void cy_plan_fields(cy_plan *plan, cy_direction direction, const cy_field *fields, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        cy_plan_field(plan, direction, &fields[i]);
}

cy_pin_spec cy_series_pin(cy_direction direction, const char *name, const cy_type_ref *type) {
    return (cy_pin_spec){.direction = direction, .name = name ? name : "", .type = type};
}

static bool is_item(const cy_pin *pin) {
    return cy_pin_is_data(pin, CY_INPUT);
}

static cy_pin_spec describe_item(cy_plan *plan, const cy_node *node, uint32_t index) {
    (void)node;
    return cy_series_pin(CY_INPUT, cy_arena_format(cy_plan_arena(plan), "[%u]", (unsigned)index),
                         cy_type_ref_of_kind(CY_KIND_WILDCARD));
}

const cy_pin_series cy_item_series = {.holds = is_item, .describe = describe_item, .initial = 1};

const char *cy_node_setting(cy_arena *arena, const cy_node *node, const char *key) {
    const char *value = cy_properties_get(&node->properties, key);
    cy_text text = {.heap = &arena->heap};
    return value && cy_text_add_unquoted(&text, cy_span_of(value)) ? cy_text_string(&text) : NULL;
}

bool cy_text_is_int(const char *text, int32_t *value) {
    int64_t wide = 0;
    size_t length = text ? strlen(text) : 0;
    if (!length || cy_read_integer(text, length, &wide) != length || wide < INT32_MIN || wide > INT32_MAX)
        return false;
    *value = (int32_t)wide;
    return true;
}

const cy_type *cy_target_struct(const cy_scope *scope, const cy_node *node) {
    const cy_type *type =
        node->target.name ? cy_registry_find_type(scope->registry, node->target.name) : NULL;
    return type && type->kind == CY_KIND_STRUCT ? type : NULL;
}

bool cy_pin_is_data(const cy_pin *pin, cy_direction direction) {
    return pin->direction == direction && cy_pin_is_top_level(pin) && !cy_pin_is_exec(pin);
}

bool cy_pin_is_flow(const cy_pin *pin, cy_direction direction) {
    return pin->direction == direction && cy_pin_is_top_level(pin) && cy_pin_is_exec(pin);
}

cy_pin *cy_first_data_pin(const cy_node *node, cy_direction direction) {
    CY_EACH (cy_pin, pin, node->pins)
        if (cy_pin_is_data(pin, direction))
            return pin;
    return NULL;
}

cy_pin *cy_first_flow_pin(const cy_node *node, cy_direction direction) {
    CY_EACH (cy_pin, pin, node->pins)
        if (cy_pin_is_flow(pin, direction))
            return pin;
    return NULL;
}

static void report_stray(cy_lowerer *lowerer, const cy_pin *pin, const char *owner) {
    cy_lower_error(lowerer, pin, "unknown-pin", "%s has no %s%s \"%s\"", owner,
                   cy_pin_is_exec(pin) ? "execution " : "", pin->direction == CY_INPUT ? "input" : "output",
                   pin->name);
}

static bool fits_row(const cy_pin *pin, const cy_pin_row *row) {
    return pin->direction == row->direction && cy_equal_folded(pin->name, row->name) &&
           cy_pin_is_exec(pin) == cy_equal(row->type, "exec");
}

void cy_check_rows(cy_lowerer *lowerer, const cy_node *node, const cy_pin_row *rows, size_t count) {
    CY_EACH (cy_pin, pin, node->pins) {
        bool is_fine = !cy_pin_is_top_level(pin) || !cy_pin_is_wired(pin);
        for (size_t i = 0; i < count && !is_fine; i++)
            is_fine = fits_row(pin, &rows[i]);
        if (!is_fine)
            report_stray(lowerer, pin, node->cls->name);
    }
}

static int compare_names(const void *a, const void *b) {
    const cy_pin *first = *(cy_pin *const *)a, *second = *(cy_pin *const *)b;
    size_t first_length = strlen(first->name), second_length = strlen(second->name);
    if (first_length != second_length)
        return first_length < second_length ? -1 : 1;
    int order = strcmp(first->name, second->name);
    return order ? order : strcmp(first->id, second->id);
}

cy_pins cy_pins_by_name(cy_lowerer *lowerer, const cy_node *node, bool (*test)(const cy_pin *pin)) {
    cy_pins pins = {.items = CY_NEW_ARRAY(cy_lower_arena(lowerer), cy_pin *, node->pins.count + 1)};
    if (!pins.items)
        return pins;
    CY_EACH (cy_pin, pin, node->pins)
        if (test(pin))
            pins.items[pins.count++] = pin;
    qsort((void *)pins.items, pins.count, sizeof *pins.items, compare_names);
    return pins;
}

// Pins that Unreal adds for its own purposes.
static bool is_plumbing(const cy_pin *pin) {
    static const char *const names[] = {"self",          "WorldContextObject", "__WorldContext",
                                        "LatentInfo",    "ErrorTolerance",     "OutputDelegate",
                                        "SweepHitResult"};
    for (size_t i = 0; i < CY_COUNT(names); i++)
        if (cy_equal_folded(pin->name, names[i]))
            return true;
    return false;
}

// The ways in which a pin can be a field's, best first.
enum { BY_ID, BY_NAME, BY_LABEL, WAYS };

static cy_key key_of(unsigned way, const char *id, const char *name) {
    if (way == BY_ID)
        return cy_key_of(id ? id : name);
    return cy_key_join(way,
                       cy_key_of_folded(name, way == BY_NAME ? strlen(name) : cy_member_label_length(name)));
}

cy_pin **cy_match_pins(cy_lowerer *lowerer, const cy_node *node, cy_direction direction,
                       const cy_field *fields, uint32_t count, const char *owner) {
    cy_arena *arena = cy_lower_arena(lowerer);
    cy_pin **pins = CY_NEW_ARRAY(arena, cy_pin *, count + 1);
    // A pure node comes here once for each consumer, so the index must not stay in the arena.
    cy_table places = {0};
    bool has_memory = pins != NULL;
    for (uint32_t i = count; i-- > 0;)
        for (unsigned way = 0; way < WAYS && has_memory; way++)
            has_memory = cy_table_put(arena->parent, &places, key_of(way, fields[i].id, fields[i].name),
                                      (void *)&pins[i]);
    CY_EACH (cy_pin, pin, node->pins) {
        if (!has_memory || !cy_pin_is_data(pin, direction))
            continue;
        cy_pin **place = NULL;
        for (unsigned way = 0; way < WAYS && (!place || *place); way++)
            place = (cy_pin **)cy_table_get(&places, key_of(way, pin->id, pin->name));
        if (place && !*place)
            *place = pin;
        else if (cy_has_wire(pin) && !is_plumbing(pin))
            report_stray(lowerer, pin, owner);
    }
    cy_table_free(arena->parent, &places);
    arena->heap.failed |= !has_memory;
    return has_memory ? pins : NULL;
}

cy_term *cy_read_input(cy_lowerer *lowerer, const cy_node *node, const char *name, cy_kind kind) {
    return cy_lower_input(lowerer, cy_node_input(node, name), cy_type_of_kind(kind), NULL);
}

cy_term *cy_evaluate_input(cy_lowerer *lowerer, const cy_node *node, const char *name, cy_kind kind) {
    cy_pin *pin = cy_node_input(node, name);
    cy_lower_evaluate(lowerer, &pin, 1);
    return cy_read_input(lowerer, node, name, kind);
}

cy_term *cy_input_to_write(cy_lowerer *lowerer, const cy_pin *pin, const char *name) {
    if (!cy_has_wire(pin)) {
        cy_lower_error(lowerer, pin, "unwired-reference", "%s is passed by reference, so it must be wired",
                       name);
        return NULL;
    }
    cy_term *term = cy_lower_input(lowerer, pin, NULL, NULL);
    const cy_pin *source = pin->links.items[0];
    const cy_node_class *cls = source->node->cls;
    bool is_place = cls->role == CY_ROLE_GET || cls->role == CY_ROLE_BREAK || cls == &cy_array_get_node;
    if (!cy_term_is_writable(term) && is_place) {
        cy_lower_error(lowerer, pin, "read-only", "%s is read-only, and this node changes it", source->name);
        return NULL;
    }
    return cy_term_type(term) ? term : NULL;
}

bool cy_require_array(cy_lowerer *lowerer, const cy_pin *pin, const cy_type *type) {
    if (type && type->kind != CY_KIND_ARRAY)
        cy_lower_error(lowerer, pin, "type-mismatch", "this pin must be an array, not %s", type->name);
    return type && type->kind == CY_KIND_ARRAY;
}

cy_term *cy_input_array(cy_lowerer *lowerer, const cy_pin *pin) {
    cy_term *array = cy_lower_input(lowerer, pin, NULL, NULL);
    return cy_require_array(lowerer, pin, cy_term_type(array)) ? array : NULL;
}

bool cy_enter_if_wired(cy_lowerer *lowerer, const cy_node *node, const char *input) {
    const cy_pin *pin = cy_node_input(node, input);
    if (cy_has_wire(pin))
        cy_lower_enter(lowerer, pin);
    return cy_has_wire(pin);
}

void cy_fire_either(cy_lowerer *lowerer, const cy_node *node, cy_term *condition, const char *if_true,
                    const char *if_false) {
    cy_lower_goto_if_not(lowerer, condition, cy_lower_exit(lowerer, cy_node_output(node, if_false)));
    cy_lower_fire(lowerer, if_true);
}

void cy_give_result(cy_lowerer *lowerer, const cy_node *node, cy_term *result) {
    cy_lower_alias(lowerer, cy_first_data_pin(node, CY_OUTPUT), result);
}

cy_term *cy_test_reference(cy_lowerer *lowerer, cy_term *reference) {
    cy_term *operands[] = {cy_lower_temporary(lowerer, cy_type_of_kind(CY_KIND_BOOL)), reference};
    cy_lower_statement(lowerer, CY_STATEMENT_OBJECT_TO_BOOL, operands, CY_COUNT(operands));
    return operands[0];
}
