// Pairs what two versions have in common: by id first, and what is left over by weaker signs.
#include "review/diff_work.h"

enum { NO_KEY };

// Two items with the same key are one. `attempt` counts from 0, with the surest key first.
typedef cy_key key_function(const void *item, int side, int attempt);

static void pair_once(cy_diff_work *work, cy_diff_items before, cy_diff_items after, key_function *key_of,
                      int attempt) {
    cy_heap *heap = &work->arena->heap;
    cy_table waiting = {0};
    for (uint32_t i = before.count; i--;)
        if (!cy_diff_partner(work, before.items[i]))
            cy_table_put(heap, &waiting, key_of(before.items[i], CY_BEFORE, attempt), before.items[i]);
    for (uint32_t i = 0; waiting.count && i < after.count; i++) {
        const void *item = after.items[i];
        cy_key key = cy_diff_partner(work, item) ? NO_KEY : key_of(item, CY_AFTER, attempt);
        const void *found = key == NO_KEY ? NULL : cy_table_get(&waiting, key);
        if (!found || cy_diff_partner(work, found))
            continue;
        cy_table_put(heap, &work->partners, cy_key_of_pointer(item), found);
        cy_table_put(heap, &work->partners, cy_key_of_pointer(found), item);
    }
}

static void pair(cy_diff_work *work, cy_diff_items before, cy_diff_items after, key_function *key_of,
                 int attempts) {
    for (int attempt = 0; attempt < attempts; attempt++)
        pair_once(work, before, after, key_of, attempt);
}

static cy_key declaration_key(const void *item, int side, int attempt) {
    const cy_declaration *declaration = item;
    const cy_names *former = &declaration->former_names;
    const char *name = declaration->name;
    if (attempt == 2 && side == CY_AFTER && former->count)
        name = former->items[former->count - 1];
    return cy_key_join(!declaration->type, attempt ? cy_key_of_name(name) : cy_key_of(declaration->id));
}

// A pasted function that has been renamed still has its entry node's GUID.
static cy_key graph_key(const void *item, int side, int attempt) {
    (void)side;
    const cy_graph *graph = item;
    if (attempt < 2)
        return cy_key_join(graph->kind, attempt ? cy_key_of_name(graph->name) : cy_key_of(graph->id));
    CY_EACH (const cy_node, node, graph->nodes)
        if (node->cls->role == CY_ROLE_ENTRY && cy_properties_get(&node->properties, "NodeGuid"))
            return cy_key_join(graph->kind, cy_key_of(node->id));
    return NO_KEY;
}

static cy_key node_key(const void *item, int side, int attempt) {
    (void)side, (void)attempt;
    const cy_node *node = item;
    return cy_key_join(cy_key_join(node->cls->role == CY_ROLE_COMMENT, cy_diff_is_bend(node)),
                       cy_key_of(node->id));
}

static cy_key pin_key(const void *item, int side, int attempt) {
    (void)side;
    const cy_pin *pin = item;
    return cy_key_join(pin->direction, attempt ? cy_key_of_name(pin->name) : cy_key_of(pin->id));
}

static void pair_declarations(cy_diff_work *work, const cy_declarations *before,
                              const cy_declarations *after) {
    pair(work, CY_DIFF_ITEMS(*before), CY_DIFF_ITEMS(*after), declaration_key, 3);
}

static void pair_graph_contents(cy_diff_work *work, const cy_graph *before, const cy_graph *after);

static void pair_node_contents(cy_diff_work *work, const cy_node *before, const cy_node *after) {
    pair(work, CY_DIFF_ITEMS(before->pins), CY_DIFF_ITEMS(after->pins), pin_key, 2);
    pair_declarations(work, &before->parameters, &after->parameters);
    if (before->inner && after->inner)
        pair_graph_contents(work, before->inner, after->inner);
}

static void pair_nodes(cy_diff_work *work, cy_diff_items before, cy_diff_items after) {
    pair(work, before, after, node_key, 1);
    for (uint32_t i = 0; i < before.count; i++)
        if (cy_diff_partner(work, before.items[i]))
            pair_node_contents(work, before.items[i], cy_diff_partner(work, before.items[i]));
}

static void pair_graph_contents(cy_diff_work *work, const cy_graph *before, const cy_graph *after) {
    pair_declarations(work, &before->inputs, &after->inputs);
    pair_declarations(work, &before->outputs, &after->outputs);
    pair_declarations(work, &before->locals, &after->locals);
    pair_nodes(work, CY_DIFF_ITEMS(before->nodes), CY_DIFF_ITEMS(after->nodes));
}

// Event graphs are only pages of one graph, so a node may have moved from one to another.
static cy_diff_items stray_event_nodes(cy_diff_work *work, int side) {
    CY_LIST(const cy_node *) nodes = {0};
    CY_EACH (const cy_graph, graph, work->scopes[side]->blueprint->graphs)
        CY_EACH (const cy_node, node, graph->nodes)
            if (graph->kind == CY_EVENT_GRAPH && !cy_diff_partner(work, node))
                (void)CY_PUSH(&work->arena->heap, nodes, node);
    return CY_DIFF_ITEMS(nodes);
}

// What nodes refer to

typedef enum space { VARIABLES, FUNCTIONS, MACROS } space;

// `graph` is that of a local, and otherwise NULL.
static cy_key own_key(space in, const cy_graph *graph, bool is_id, const char *word) {
    return cy_key_join(cy_key_join(cy_key_join(in, cy_key_of_pointer(graph)), is_id), cy_key_of_name(word));
}

static void declare(cy_diff_work *work, int side, space in, const cy_graph *graph, cy_reference names,
                    const void *item) {
    if (names.id)
        cy_table_put(&work->arena->heap, &work->declared[side], own_key(in, graph, true, names.id), item);
    if (names.name)
        cy_table_put(&work->arena->heap, &work->declared[side], own_key(in, graph, false, names.name), item);
}

static void declare_all(cy_diff_work *work, int side, const cy_graph *graph, const cy_declarations *list) {
    CY_EACH (const cy_declaration, item, *list)
        if (item->type)
            declare(work, side, VARIABLES, graph, (cy_reference){.name = item->name, .id = item->id}, item);
}

static void index_document(cy_diff_work *work, int side) {
    const cy_blueprint *blueprint = work->scopes[side]->blueprint;
    declare_all(work, side, NULL, &blueprint->variables);
    CY_EACH (const cy_graph, graph, blueprint->graphs) {
        declare_all(work, side, graph, &graph->outputs);
        declare_all(work, side, graph, &graph->inputs);
        declare_all(work, side, graph, &graph->locals);
        if (graph->kind != CY_EVENT_GRAPH)
            declare(work, side, graph->kind == CY_MACRO_GRAPH ? MACROS : FUNCTIONS, NULL,
                    (cy_reference){.name = graph->name, .id = graph->id}, graph);
        CY_EACH (const cy_node, node, graph->nodes)
            if (node->cls->role == CY_ROLE_EVENT)
                declare(work, side, FUNCTIONS, NULL, node->target, node);
    }
}

static const void *find_own(const cy_diff_work *work, int side, space in, const cy_graph *graph,
                            const cy_reference *target) {
    const cy_table *declared = &work->declared[side];
    const void *found = cy_table_get(declared, own_key(in, graph, true, cy_reference_id(target)));
    return found ? found : cy_table_get(declared, own_key(in, graph, false, target->name));
}

const void *cy_diff_own_function(const cy_diff_work *work, int side, const char *name) {
    return name ? cy_table_get(&work->declared[side], own_key(FUNCTIONS, NULL, false, name)) : NULL;
}

const void *cy_diff_own_target(const cy_diff_work *work, int side, const cy_node *node) {
    const cy_scope *scope = work->scopes[side];
    const cy_reference *target = &node->target;
    cy_role role = node->cls->role;
    if (!target->name || role == CY_ROLE_EVENT || node->cls->targets_type ||
        (target->owner && cy_scope_find_class(scope, target->owner) != scope->self))
        return NULL;
    if (!cy_role_is_variable(role))
        return find_own(work, side, role == CY_ROLE_INSTANCE ? MACROS : FUNCTIONS, NULL, target);
    const cy_graph *graph = cy_graph_outermost(node->graph);
    return find_own(work, side, VARIABLES, target->is_local ? graph : NULL, target);
}

void cy_diff_match(cy_diff_work *work) {
    const cy_blueprint *before = work->scopes[CY_BEFORE]->blueprint,
                       *after = work->scopes[CY_AFTER]->blueprint;
    pair_declarations(work, &before->variables, &after->variables);
    pair(work, CY_DIFF_ITEMS(before->graphs), CY_DIFF_ITEMS(after->graphs), graph_key, 3);
    CY_EACH (const cy_graph, graph, before->graphs)
        if (cy_diff_partner(work, graph))
            pair_graph_contents(work, graph, cy_diff_partner(work, graph));
    pair_nodes(work, stray_event_nodes(work, CY_BEFORE), stray_event_nodes(work, CY_AFTER));
    index_document(work, CY_BEFORE);
    index_document(work, CY_AFTER);
}

bool cy_diff_is_reordered(const cy_diff_work *work, cy_diff_items before, cy_diff_items after) {
    for (uint32_t i = 0, j = 0;; i++, j++) {
        while (i < before.count && !cy_diff_partner(work, before.items[i]))
            i++;
        while (j < after.count && !cy_diff_partner(work, after.items[j]))
            j++;
        if (i == before.count || j == after.count)
            return false;
        if (cy_diff_partner(work, before.items[i]) != after.items[j])
            return true;
    }
}
