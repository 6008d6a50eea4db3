// Pasted text holds no initial values, so a variable that nothing sets is probably missing one.
#include "base/limits.h"
#include "graph/callee.h"
#include "graph/node_class.h"
#include "project/analysis.h"
#include "project/passes.h"

typedef struct usage {
    cy_unset_variable found;
    bool is_set;
} usage;

typedef struct search {
    cy_arena *arena;
    cy_scope scope;
    cy_table index;
    CY_LIST(usage *) usages;
} search;

// Of the variable that a Get or Set names. NULL unless it is an inferred member.
static usage *usage_of(search *s, const cy_node *node) {
    const cy_reference *target = &node->target;
    const cy_field *variable = target->is_local ? NULL : cy_scope_find_variable(&s->scope, target);
    const cy_class *cls = cy_scope_find_owner(&s->scope, target);
    if (!variable || !cls || !(variable->flags & CY_FIELD_INFERRED))
        return NULL;
    const cy_class *owner = cy_class_variable_owner(cls, variable);
    cy_key key = cy_key_join(cy_key_of_pointer(owner), variable->key);
    usage *use = cy_table_get(&s->index, key);
    if (use)
        return use;
    use = CY_NEW(s->arena, usage);
    if (!use || !CY_PUSH(&s->arena->heap, s->usages, use) ||
        !cy_table_put(&s->arena->heap, &s->index, key, use))
        return NULL;
    use->found = (cy_unset_variable){owner, variable};
    return use;
}

// Unreal marks the array of Array_Add as const, so the function is asked where there is one.
static bool is_written_through(const cy_function *function, const cy_pin *pin) {
    if (!function)
        return cy_pin_is_written(pin);
    const cy_field *parameter = cy_function_find_parameter(function, pin->name, false);
    return parameter && (parameter->flags & (CY_FIELD_REFERENCE | CY_FIELD_READ_ONLY)) == CY_FIELD_REFERENCE;
}

// The node that feeds the pin, past any reroute nodes.
static const cy_node *source_of(const cy_pin *pin) {
    for (int step = 0; step < CY_MAX_NESTING && pin && pin->links.count; step++) {
        const cy_node *node = pin->links.items[0]->node;
        if (node->cls->role != CY_ROLE_REROUTE)
            return node;
        pin = cy_node_input(node, "InputPin");
    }
    return NULL;
}

static void note_references(search *s, const cy_node *node) {
    bool is_call = node->cls->role == CY_ROLE_CALL && node->target.name;
    const cy_function *function = is_call ? cy_scope_find_callee(&s->scope, node) : NULL;
    CY_EACH (const cy_pin, pin, node->pins) {
        const cy_node *source = pin->direction == CY_INPUT ? source_of(pin) : NULL;
        if (!source || source->cls->role != CY_ROLE_GET || !is_written_through(function, pin))
            continue;
        usage *use = usage_of(s, source);
        if (use)
            use->is_set = true;
    }
}

static bool has_wired_output(const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->direction == CY_OUTPUT && pin->links.count)
            return true;
    return false;
}

static void note_node(void *user, cy_graph *graph, cy_node *node) {
    (void)graph;
    search *s = user;
    cy_role role = node->cls->role;
    if (node->is_disabled)
        return;
    if (!cy_role_is_variable(role)) {
        note_references(s, node);
        return;
    }
    usage *use = usage_of(s, node);
    if (use && role == CY_ROLE_SET)
        use->is_set = true;
    else if (use && !use->found.reader && has_wired_output(node))
        use->found.reader = node;
}

cy_unset_variables cy_project_unset_variables(const cy_project *project, cy_arena *arena) {
    search s = {arena};
    CY_EACH (const cy_asset, asset, project->classes) {
        s.scope = cy_project_scope(project, asset);
        cy_project_visit_nodes(asset, note_node, &s);
    }
    cy_unset_variables unset = {0};
    CY_EACH (usage, use, s.usages)
        if (use->found.reader && !use->is_set)
            (void)CY_PUSH(&arena->heap, unset, &use->found);
    return unset;
}
