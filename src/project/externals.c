// What the documents use and nobody supplies, whether or not anything runs it or the project compiles.
#include "graph/callee.h"
#include "graph/macros.h"
#include "graph/plan.h"
#include "nodes/external.h"
#include "nodes/families.h"
#include "nodes/offered.h"
#include "nodes/pins.h"
#include "project/analysis.h"
#include "project/passes.h"

typedef struct lister {
    cy_arena *arena;
    cy_scope scope;
    cy_names names;
    cy_table seen;
} lister;

static void add_name(lister *list, const char *name) {
    cy_heap *heap = &list->arena->heap;
    if (name && !cy_table_get(&list->seen, cy_key_of(name)) && CY_PUSH(heap, list->names, name))
        cy_table_put(heap, &list->seen, cy_key_of(name), name);
}

// A parent's function or a message may be found in a way that an ordinary call's is not.
static bool is_described(const cy_scope *scope, const cy_node *node) {
    cy_plan plan = {.scope = scope};
    cy_arena_init(&plan.arena, node->graph->blueprint->arena.parent);
    bool is_known = node->cls->describe && node->cls->describe(&plan, node);
    cy_arena_free(&plan.arena);
    return is_known;
}

static bool is_external(const cy_scope *scope, const cy_node *node) {
    const cy_reference *target = &node->target;
    if (node->cls == &cy_external_node)
        return true;
    // One that was only mentioned is a mistake, and has been reported.
    if (!target->name || !node->pins.count || (node->pins.items[0]->flags & CY_PIN_PLACEHOLDER))
        return false;
    switch (node->cls->role) {
    case CY_ROLE_CALL:
        return !cy_scope_find_callee(scope, node) &&
               (cy_node_offer(scope, node) || !is_described(scope, node));
    case CY_ROLE_INSTANCE: return !node->inner && !cy_scope_find_macro(scope, scope->blueprint, target);
    case CY_ROLE_EVENT: return target->owner && !cy_scope_find_function(scope, target);
    default: return false;
    }
}

static void add_node(void *user, cy_graph *graph, cy_node *node) {
    (void)graph;
    lister *list = user;
    if (node->is_disabled || !is_external(&list->scope, node))
        return;
    if (cy_node_is_external_event(node)) {
        CY_EACH (const cy_pin, pin, node->pins)
            if (cy_pin_is_flow(pin, CY_OUTPUT))
                add_name(list, cy_external_event_name(list->arena, pin));
        return;
    }
    const cy_offer *offer = cy_node_offer(&list->scope, node);
    if (offer && offer->callback)
        return;
    cy_reference name = offer ? (cy_reference){offer->owner, offer->name}
                              : cy_external_reference(list->arena, &list->scope, node);
    add_name(list, cy_external_name(list->arena, &(cy_function){.owner = name.owner, .name = name.name}));
}

typedef struct inspection {
    cy_scope scope;
    cy_diagnostics *diagnostics;
} inspection;

static void refuse_lost_target(void *user, cy_graph *graph, cy_node *node) {
    (void)graph;
    inspection *work = user;
    bool is_call = node->cls->role == CY_ROLE_CALL;
    if (node->brought_pins || node->is_disabled || node->cls == &cy_external_node ||
        (!is_call && node->cls->role != CY_ROLE_INSTANCE) || !is_external(&work->scope, node) ||
        cy_node_offer(&work->scope, node))
        return;
    cy_report(work->diagnostics, CY_ERROR, is_call ? "unknown-function" : "unknown-macro",
              cy_node_place(node), "there is no longer a %s named %s", is_call ? "function" : "macro",
              node->target.name);
}

void cy_project_refuse_lost_targets(cy_project *project, const cy_asset *asset) {
    inspection work = {cy_project_scope(project, asset), &project->diagnostics};
    cy_project_visit_nodes(asset, refuse_lost_target, &work);
}

cy_names cy_project_externals(cy_project *project, cy_arena *arena) {
    lister list = {arena};
    CY_EACH (const cy_asset, asset, project->classes) {
        list.scope = cy_project_scope(project, asset);
        cy_project_visit_nodes(asset, add_node, &list);
        // An operator's function is known only once it is compiled.
        if (asset->cls->code)
            CY_EACH (const cy_function, external, asset->cls->code->externals)
                add_name(&list, cy_external_name(arena, external));
    }
    return list.names;
}
