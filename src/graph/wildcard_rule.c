#include "graph/wildcard_rule.h"

#include "graph/edit.h"

// Where a type came from, weakest first. A container outranks a single value, which may be of a subclass.
typedef enum evidence {
    NOTHING,
    FEEDS_SINGLE,
    FEEDS_CONTAINER,
    FED_BY_SINGLE,
    FED_BY_CONTAINER,
    OWN_SINGLE,
    OWN_CONTAINER
} evidence;

typedef struct binding {
    uint32_t turn;     // What follows is stale unless this is the rule's
    bool is_contained; // Some pin has it inside a container, so it cannot be one itself
    evidence source;
    cy_type_ref type;
} binding;

const cy_type_ref *cy_pin_pattern(const cy_pin *pin) {
    if (pin->flags & (CY_PIN_PLACEHOLDER | CY_PIN_ORPHANED))
        return NULL;
    return pin->pattern ? pin->pattern : cy_type_ref_has_wildcard(pin->type) ? pin->type : NULL;
}

// NULL if that terminal is no wildcard.
static binding *binding_of(cy_wildcard_rule *rule, const cy_type_ref *pattern, unsigned index) {
    const cy_terminal *terminal = cy_terminal_at(pattern, index);
    if (terminal->kind != CY_KIND_WILDCARD)
        return NULL;
    binding *bound = cy_table_get(&rule->bindings, cy_wildcard_key(terminal));
    if (!bound) {
        bound = CY_NEW(rule->arena, binding);
        if (!bound || !cy_table_put(&rule->arena->heap, &rule->bindings, cy_wildcard_key(terminal), bound))
            return NULL;
    }
    if (bound->turn != rule->turn)
        *bound = (binding){.turn = rule->turn};
    return bound;
}

// So that the order of the pins does not matter, several values give the type that holds them all.
static void widen(const cy_scope *scope, cy_type_ref *type, const cy_type_ref *other) {
    if (type->container != other->container || cy_type_ref_equal(type, other))
        return;
    if (type->item.kind == CY_KIND_FLOAT && other->item.kind == CY_KIND_DOUBLE)
        type->item = other->item;
    if (type->item.kind != other->item.kind ||
        (type->item.kind != CY_KIND_OBJECT && type->item.kind != CY_KIND_CLASS))
        return;
    const cy_class *own = cy_scope_find_class(scope, type->item.name), *common = own;
    const cy_class *added = cy_scope_find_class(scope, other->item.name);
    if (!own || !added || own->shape.origin == CY_ORIGIN_INFERRED ||
        added->shape.origin == CY_ORIGIN_INFERRED)
        return;
    while (common->shape.parent && !cy_class_is_a(added, common))
        common = common->shape.parent;
    if (common != own)
        type->item = (type->item.kind == CY_KIND_OBJECT ? common->object_type : common->class_type).ref.item;
}

// `source` is the kind of evidence for a single pin.
static void offer(cy_wildcard_rule *rule, const cy_pin *pin, const cy_type_ref *type, evidence source) {
    const cy_type_ref *pattern = cy_pin_pattern(pin);
    bool is_single = pattern->container == CY_SINGLE;
    if (type->item.kind == CY_KIND_EXEC && pin->node->cls->role != CY_ROLE_REROUTE)
        return;
    for (unsigned i = 0; i < cy_terminal_count(pattern); i++) {
        binding *bound = binding_of(rule, pattern, i);
        if (!bound || (bound->is_contained && type->container != pattern->container))
            continue;
        cy_type_ref offered = is_single ? *type : (cy_type_ref){.item = *cy_terminal_at(type, i)};
        if (cy_type_ref_has_wildcard(&offered))
            continue;
        if (source + !is_single > bound->source) {
            bound->source = source + !is_single;
            bound->type = offered;
        } else if (source == FED_BY_SINGLE && bound->source == FED_BY_SINGLE) {
            widen(rule->scope, &bound->type, &offered);
        }
    }
}

static void substitute(cy_wildcard_rule *rule, cy_pin *pin) {
    const cy_type_ref *pattern = cy_pin_pattern(pin);
    cy_type_ref type = pin->type->container == pattern->container ? *pin->type : *pattern;
    bool is_changed = false;
    for (unsigned i = 0; i < cy_terminal_count(pattern); i++) {
        const binding *bound = binding_of(rule, pattern, i);
        if (!bound || bound->source == NOTHING || cy_terminal_at(&type, i)->kind != CY_KIND_WILDCARD)
            continue;
        is_changed = true;
        if (pattern->container == CY_SINGLE)
            type = bound->type;
        else
            *(i ? &type.value : &type.item) = bound->type.item;
    }
    if (is_changed && cy_edit_set_type(pin->node->graph->blueprint, &pin->pattern, pattern))
        cy_edit_set_pin_type(pin, &type);
}

void cy_wildcard_rule_apply(cy_wildcard_rule *rule, cy_node *node, bool looks_ahead) {
    rule->turn++;
    CY_EACH (cy_pin, pin, node->pins) {
        const cy_type_ref *pattern = cy_pin_pattern(pin);
        for (unsigned i = 0; pattern && pattern->container != CY_SINGLE && i < cy_terminal_count(pattern);
             i++) {
            binding *bound = binding_of(rule, pattern, i);
            if (bound)
                bound->is_contained = true;
        }
    }
    CY_EACH (cy_pin, pin, node->pins) {
        if (!cy_pin_pattern(pin))
            continue;
        offer(rule, pin, pin->type, OWN_SINGLE);
        if (pin->direction == CY_INPUT || looks_ahead)
            CY_EACH (cy_pin, far, pin->links)
                offer(rule, pin, far->type, pin->direction == CY_INPUT ? FED_BY_SINGLE : FEEDS_SINGLE);
    }
    CY_EACH (cy_pin, pin, node->pins)
        if (cy_pin_pattern(pin) && cy_type_ref_has_wildcard(pin->type))
            substitute(rule, pin);
}
