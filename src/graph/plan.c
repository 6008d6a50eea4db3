#include "graph/plan.h"

#include <string.h>

const cy_scope *cy_plan_scope(const cy_plan *plan) {
    return plan->scope;
}

cy_arena *cy_plan_arena(cy_plan *plan) {
    return &plan->arena;
}

static cy_terminal complete_terminal(cy_plan *plan, cy_terminal terminal) {
    if (terminal.kind == CY_KIND_NAMED) {
        const cy_type *type = cy_scope_resolve(plan->scope, &(cy_type_ref){.item = terminal});
        if (type)
            return type->ref.item;
    }
    terminal.name = cy_arena_string(&plan->arena, terminal.name);
    terminal.path = cy_arena_string(&plan->arena, terminal.path);
    terminal.category = cy_arena_string(&plan->arena, terminal.category);
    return terminal;
}

cy_pin_spec cy_plan_complete(cy_plan *plan, cy_pin_spec spec) {
    cy_type_ref *type = CY_NEW(&plan->arena, cy_type_ref);
    if (type) {
        const cy_type_ref *given = spec.type ? spec.type : cy_type_ref_of_kind(CY_KIND_WILDCARD);
        type->container = given->container;
        type->item = complete_terminal(plan, given->item);
        if (given->container == CY_MAP_OF)
            type->value = complete_terminal(plan, given->value);
    }
    spec.name = cy_arena_string(&plan->arena, spec.name ? spec.name : "");
    spec.id = spec.id ? cy_arena_string(&plan->arena, spec.id) : spec.name;
    spec.literal = cy_arena_string(&plan->arena, spec.literal);
    spec.type = plan->arena.heap.failed ? NULL : type;
    return spec;
}

void cy_plan_add(cy_plan *plan, cy_pin_spec spec) {
    spec = cy_plan_complete(plan, spec);
    if (spec.type)
        (void)CY_PUSH(&plan->arena.heap, plan->specs, spec);
}

static void add_spelled(cy_plan *plan, cy_direction direction, const char *name, const char *type,
                        const char *literal) {
    const cy_type_ref *parsed = cy_type_ref_parse(&plan->arena, type, strlen(type));
    cy_plan_add(plan,
                (cy_pin_spec){.direction = direction, .name = name, .type = parsed, .literal = literal});
}

void cy_plan_input(cy_plan *plan, const char *name, const char *type, const char *literal) {
    add_spelled(plan, CY_INPUT, name, type, literal);
}

void cy_plan_output(cy_plan *plan, const char *name, const char *type) {
    add_spelled(plan, CY_OUTPUT, name, type, NULL);
}

static uint32_t pin_flags(uint32_t field_flags) {
    uint32_t flags = field_flags & CY_FIELD_HIDDEN ? CY_PIN_HIDDEN : 0;
    if (field_flags & CY_FIELD_REFERENCE)
        flags |= CY_PIN_REFERENCE | (field_flags & CY_FIELD_READ_ONLY ? CY_PIN_CONST : 0);
    return flags;
}

static void add_declared(cy_plan *plan, cy_pin_spec spec, uint32_t field_flags) {
    spec.literal = spec.direction == CY_INPUT ? spec.literal : NULL;
    spec.flags = pin_flags(field_flags);
    spec.is_declared = true;
    cy_plan_add(plan, spec);
}

void cy_plan_field(cy_plan *plan, cy_direction direction, const cy_field *field) {
    add_declared(plan,
                 (cy_pin_spec){direction, field->name, field->id, &field->type->ref, field->literal,
                               .former_names = field->former_names},
                 field->flags);
}

void cy_plan_declaration(cy_plan *plan, cy_direction direction, const cy_declaration *declaration) {
    add_declared(
        plan,
        (cy_pin_spec){direction, declaration->name, declaration->id, declaration->type, declaration->literal},
        declaration->flags);
}

void cy_plan_enumerators(cy_plan *plan, cy_direction direction, const cy_type *type, cy_kind kind) {
    for (uint32_t i = 0; i < type->enumerator_count; i++) {
        const cy_enumerator *each = &type->enumerators[i];
        add_declared(plan,
                     (cy_pin_spec){direction, each->name, each->id, cy_type_ref_of_kind(kind),
                                   .former_names = each->former_names},
                     0);
    }
}

void cy_plan_series(cy_plan *plan) {
    plan->has_series = true;
    plan->series_at = plan->specs.count;
}
