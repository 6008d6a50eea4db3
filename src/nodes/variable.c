// Reading and writing variables, and the reference to self.
#include "graph/edit.h"
#include "nodes/external.h"
#include "nodes/families.h"
#include "nodes/suggestions.h"
#include "nodes/targets.h"

// A local or parameter, or else a member of `owner`.
typedef struct variable {
    const cy_declaration *local;
    const cy_field *member;
    const cy_class *owner;
} variable;

static bool find_variable(const cy_scope *scope, const cy_graph *graph, const cy_node *node,
                          variable *found) {
    const cy_reference *target = &node->target;
    *found = (variable){0};
    if (!target->name)
        return false;
    if (target->is_local && graph && (found->local = cy_graph_find_local(graph, target)))
        return true;
    const cy_class *cls = cy_scope_find_owner(scope, target);
    found->member = cls ? cy_scope_find_variable(scope, target) : NULL;
    if (found->member)
        found->owner = cy_class_variable_owner(cls, found->member);
    return found->member != NULL;
}

static bool require_variable(cy_lowerer *lowerer, const cy_node *node, variable *found) {
    const cy_scope *scope = cy_lower_scope(lowerer);
    if (find_variable(scope, cy_lower_graph(lowerer), node, found)) {
        bool is_allowed =
            found->local || !(found->member->flags & CY_FIELD_PRIVATE) || found->owner == scope->self;
        if (!is_allowed)
            cy_lower_error(lowerer, NULL, "private", "%s is private to %s", found->member->name,
                           found->owner->name);
        return is_allowed;
    }
    if (node->target.name)
        cy_lower_error(lowerer, NULL, "unknown-variable", "%s has no variable called %s%s",
                       node->target.owner ? node->target.owner : scope->self->name, node->target.name,
                       cy_lower_nearest_target(lowerer, node).hint);
    else
        cy_lower_error(lowerer, NULL, "unknown-variable", "the node does not say which variable it means");
    return false;
}

// A variable that Unreal's class has and ours lacks, such as an Actor's RootComponent, is reached through an
// external: GetRootComponent or SetRootComponent. False for any other.
static bool expand_engine_variable(cy_expander *expander, cy_node *node, const char *verb) {
    const cy_scope *scope = cy_expand_scope(expander);
    const cy_class *owner = cy_scope_find_class(scope, node->target.owner);
    if (!owner || owner->shape.origin != CY_ORIGIN_NATIVE || !node->target.name || cy_lacks_pins(node) ||
        cy_scope_find_variable(scope, &node->target))
        return false;
    node->target.name = cy_arena_format(&node->graph->blueprint->arena, "%s%s", verb, node->target.name);
    cy_expand_targets(expander, node);
    cy_expand_to_external(expander, node);
    return true;
}

static void check_variable(cy_lowerer *lowerer, cy_node *node) {
    variable found;
    if (cy_lacks_pins(node))
        require_variable(lowerer, node, &found);
}

static cy_pin_spec value_spec(const variable *found, cy_direction direction) {
    return (cy_pin_spec){.direction = direction,
                         .id = "value",
                         .name = found->local ? found->local->name : found->member->name,
                         .type = found->local ? found->local->type : &found->member->type->ref,
                         .former_names = found->local ? NULL : found->member->former_names};
}

static cy_pin *value_pin(const cy_node *node, cy_direction direction) {
    cy_pin *pin = cy_node_find_pin(node, direction, "value");
    if (pin || !node->target.name)
        return pin;
    return (direction == CY_INPUT ? cy_node_input : cy_node_output)(node, node->target.name);
}

static cy_term *place_of(cy_lowerer *lowerer, const variable *found, const cy_pin *target) {
    if (found->local)
        return cy_lower_local(lowerer, found->local);
    return cy_lower_variable(lowerer, cy_target_object(lowerer, target, found->owner), found->owner,
                             found->member);
}

// Get

static bool describe_get(cy_plan *plan, const cy_node *node) {
    variable found;
    if (!find_variable(cy_plan_scope(plan), node->graph, node, &found))
        return false;
    if (!cy_node_flag(node, "bIsPureGet", true)) {
        cy_plan_execution(plan);
        cy_plan_output(plan, "else", "exec");
    }
    cy_plan_add(plan, value_spec(&found, CY_OUTPUT));
    if (found.owner)
        cy_plan_target(plan, found.owner);
    return true;
}

static void lower_validated_get(cy_lowerer *lowerer, const cy_node *node, cy_term *place) {
    const cy_pin *pin = value_pin(node, CY_OUTPUT);
    const cy_type *type = cy_term_type(place);
    if (!type || (type->kind != CY_KIND_OBJECT && type->kind != CY_KIND_CLASS)) {
        if (type)
            cy_lower_error(lowerer, pin, "type-mismatch", "only a reference can be validated, and %s is %s",
                           node->target.name, type->name);
        cy_lower_end_thread(lowerer);
        return;
    }
    cy_term *value = cy_lower_output(lowerer, pin, type);
    cy_lower_assign(lowerer, value, place);
    cy_fire_either(lowerer, node, cy_test_reference(lowerer, value), "then", "else");
}

static void lower_get(cy_lowerer *lowerer, cy_node *node) {
    variable found;
    if (!require_variable(lowerer, node, &found)) {
        if (!cy_node_is_pure(node))
            cy_lower_end_thread(lowerer);
        return;
    }
    cy_term *place = place_of(lowerer, &found, cy_node_input(node, "self"));
    if (cy_node_is_pure(node))
        cy_lower_alias(lowerer, value_pin(node, CY_OUTPUT), place);
    else
        lower_validated_get(lowerer, node, place);
}

static void expand_get(cy_expander *expander, cy_node *node) {
    expand_engine_variable(expander, node, "Get");
}

static const cy_node_class get_node = {
    .name = "Get",
    .unreal_class = "K2Node_VariableGet",
    .description = "A variable, local or parameter, read at the moment that its consumer runs.",
    .role = CY_ROLE_GET,
    .describe = describe_get,
    .lowering = &(const cy_lowering){.check = check_variable, .expand = expand_get, .lower = lower_get},
};

// Set

static bool describe_set(cy_plan *plan, const cy_node *node) {
    variable found;
    if (!find_variable(cy_plan_scope(plan), node->graph, node, &found))
        return false;
    cy_plan_execution(plan);
    cy_pin_spec value = value_spec(&found, CY_INPUT);
    cy_plan_add(plan, value);
    cy_plan_add(plan, (cy_pin_spec){.direction = CY_OUTPUT, .name = "Output_Get", .type = value.type});
    if (found.owner)
        cy_plan_target(plan, found.owner);
    return true;
}

static void check_set(cy_lowerer *lowerer, cy_node *node) {
    check_variable(lowerer, node);
    cy_check_written_parts(lowerer, value_pin(node, CY_INPUT));
}

// The output is a Get of its own, so it shows later writes.
static void expand_set(cy_expander *expander, cy_node *node) {
    if (expand_engine_variable(expander, node, "Set"))
        return;
    cy_pin *output = cy_node_output(node, "Output_Get");
    cy_node *get = cy_has_wire(output) ? cy_expand_add_node(expander, &get_node, node->target, "get") : NULL;
    cy_pin *value = get ? value_pin(get, CY_OUTPUT) : NULL;
    if (value) {
        cy_pin *target = cy_node_input(node, "self"), *source = cy_node_input(get, "self");
        if (cy_has_wire(target) && source)
            cy_edit_link(target->links.items[0], source);
        cy_edit_move_wires(output, value);
    }
    cy_expand_targets(expander, node);
}

static void write_variable(cy_lowerer *lowerer, const cy_node *node, const variable *found) {
    const cy_pin *pin = value_pin(node, CY_INPUT);
    if ((found->local ? found->local->flags : found->member->flags) & CY_FIELD_READ_ONLY) {
        cy_lower_error(lowerer, pin, "read-only", "%s is read-only", node->target.name);
        return;
    }
    for (cy_target_cursor at = {0}; cy_next_target(node, &at);) {
        cy_term *place = place_of(lowerer, found, at.pin);
        if (cy_term_type(place))
            cy_lower_assign(lowerer, place, cy_lower_input(lowerer, pin, cy_term_type(place), NULL));
    }
}

static void lower_set(cy_lowerer *lowerer, cy_node *node) {
    variable found;
    if (require_variable(lowerer, node, &found))
        write_variable(lowerer, node, &found);
    cy_lower_fire(lowerer, "then");
}

static const cy_node_class set_node = {
    .name = "Set",
    .unreal_class = "K2Node_VariableSet",
    .description = "Copies a value into a variable. `Output_Get` reads the variable again.",
    .role = CY_ROLE_SET,
    .describe = describe_set,
    .lowering = &(const cy_lowering){.check = check_set, .expand = expand_set, .lower = lower_set},
};

// Self

static bool describe_self(cy_plan *plan, const cy_node *node) {
    (void)node;
    const cy_class *self = cy_plan_scope(plan)->self;
    if (self)
        cy_plan_add(plan,
                    (cy_pin_spec){.direction = CY_OUTPUT, .name = "self", .type = &self->object_type.ref});
    return self != NULL;
}

static void lower_self(cy_lowerer *lowerer, cy_node *node) {
    if (cy_require_self(lowerer, NULL))
        cy_give_result(lowerer, node, cy_lower_self(lowerer));
}

static const cy_node_class self_node = {
    .name = "Self",
    .unreal_class = "K2Node_Self",
    .description = "The object that the graph is running on.",
    .describe = describe_self,
    .lowering = &(const cy_lowering){.lower = lower_self},
};

const cy_node_class *const cy_variable_nodes[] = {&get_node, &set_node, &self_node, NULL};
