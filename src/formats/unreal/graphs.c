// Clipboard text does not say where one graph ends and the next begins, so nodes are sorted by their wires.
#include "formats/unreal/reader.h"

typedef struct sorter {
    cy_unreal_reader *reader;
    cy_table functions; // By name
    cy_table graph_ids;
    cy_graph *events, *last_function;
    size_t function_count;
} sorter;

// The node that stands for all that are wired to this one.
static cy_unreal_node *group_of(const cy_node *node) {
    cy_unreal_node *read = node->scratch;
    while (read->group != read) {
        read->group = read->group->group;
        read = read->group;
    }
    return read;
}

static void group_by_wires(const cy_graph *pasted) {
    CY_EACH (const cy_node, node, pasted->nodes)
        CY_EACH (const cy_pin, pin, node->pins)
            CY_EACH (const cy_pin, other, pin->links) {
                cy_unreal_node *group = group_of(node);
                group_of(other->node)->group = group;
            }
}

static cy_graph *add_graph(sorter *s, cy_graph_kind kind, const char *name) {
    return cy_edit_add_graph(s->reader->blueprint, kind, cy_unreal_unique_id(s->reader, &s->graph_ids, name),
                             name);
}

static cy_graph *event_graph(sorter *s) {
    if (!s->events)
        s->events = add_graph(s, CY_EVENT_GRAPH, "EventGraph");
    return s->events;
}

static cy_graph *find_function(const sorter *s, const char *name) {
    return name ? cy_table_get(&s->functions, cy_key_of_folded(name, strlen(name))) : NULL;
}

static cy_graph *add_function(sorter *s, const char *name) {
    cy_graph *function = add_graph(s, CY_FUNCTION_GRAPH, name);
    s->last_function = function;
    s->function_count++;
    return function && cy_table_put(&s->reader->arena->heap, &s->functions,
                                    cy_key_of_folded(name, strlen(name)), function)
               ? function
               : NULL;
}

// Newer text says where a node was copied from: "/Folder/Asset.Asset:Graph.Node".
static const char *exported_from(const sorter *s, const cy_node *node) {
    cy_arena *arena = s->reader->arena;
    const cy_unreal_object *object = ((const cy_unreal_node *)node->scratch)->object;
    const char *path = cy_unreal_path(arena, cy_unreal_reference(arena, object->export_path));
    const char *colon = path ? strchr(path, ':') : NULL;
    return colon ? cy_span_copy(arena, (cy_span){colon + 1, strcspn(colon + 1, ".")}) : NULL;
}

// The function that an entry, a result or the use of a local says that it is in.
static const char *function_named_by(const sorter *s, const cy_node *node) {
    if (node->target.is_local) {
        cy_span reference = cy_span_of(cy_properties_get(&node->properties, "VariableReference"));
        return cy_unreal_string(s->reader->arena, cy_unreal_field(reference, "MemberScope"));
    }
    const char *name = node->target.name ? node->target.name : exported_from(s, node);
    if (name)
        return name;
    return s->function_count == 1 && !cy_unreal_is_entry(node) ? s->last_function->name : "Function";
}

static bool claim_for_entry(sorter *s, const cy_node *node) {
    enum { PURE_FUNCTION = 0x10000000 };
    if (!cy_unreal_is_entry(node))
        return true;
    const cy_unreal_object *object = ((const cy_unreal_node *)node->scratch)->object;
    if (group_of(node)->home)
        return cy_unreal_fail(&s->reader->input, "syntax", node->line,
                              "%s is wired to the nodes of another function, %s", node->name,
                              group_of(node)->home->name);
    cy_graph *function = group_of(node)->home = add_function(s, function_named_by(s, node));
    if (!function)
        return false;
    function->is_pure = (cy_unreal_integer(cy_unreal_property(object, "ExtraFlags")) & PURE_FUNCTION) != 0;
    return cy_unreal_read_parameters(s->reader, node, CY_OUTPUT, &function->inputs) &&
           cy_unreal_read_locals(s->reader, object, function);
}

// Input events and their like are known only by their shape: execution leaves them and never enters.
static bool is_event(const cy_node *node) {
    bool has_exec[2] = {false, false};
    CY_EACH (const cy_pin, pin, node->pins)
        has_exec[pin->direction] |= cy_pin_is_exec(pin);
    if (node->cls->role == CY_ROLE_EVENT)
        return true;
    return has_exec[CY_OUTPUT] && !has_exec[CY_INPUT] && !cy_unreal_is_entry(node);
}

static bool claim_for_event(sorter *s, const cy_node *node) {
    cy_unreal_node *group = group_of(node);
    if (group->home || !is_event(node))
        return true;
    group->home = event_graph(s);
    return group->home != NULL;
}

static bool is_function_part(const cy_node *node) {
    return node->target.is_local || cy_unreal_is_result(node);
}

static bool claim_by_name(sorter *s, const cy_node *node) {
    cy_unreal_node *group = group_of(node);
    if (!group->home)
        group->home =
            find_function(s, is_function_part(node) ? function_named_by(s, node) : exported_from(s, node));
    return true;
}

// Part of a function, copied without its entry.
static bool claim_for_fragment(sorter *s, const cy_node *node) {
    cy_unreal_node *group = group_of(node);
    if (group->home || !is_function_part(node))
        return true;
    const char *name = function_named_by(s, node);
    group->home = find_function(s, name);
    if (!group->home)
        group->home = add_function(s, name);
    return group->home != NULL;
}

static bool move_home(sorter *s, const cy_node *node) {
    cy_graph *home = group_of(node)->home;
    if (!home)
        home = !s->events && s->function_count == 1 ? s->last_function : event_graph(s);
    if (!home || !CY_EDIT_APPEND(s->reader->blueprint, home->nodes, node))
        return false;
    ((cy_unreal_node *)node->scratch)->node->graph = home;
    return true;
}

// Every result node has all of the outputs.
static bool finish_function(cy_unreal_reader *reader, cy_graph *function) {
    CY_EACH (const cy_node, node, function->nodes)
        if (cy_unreal_is_result(node) && function->outputs.count == 0 &&
            !cy_unreal_read_parameters(reader, node, CY_INPUT, &function->outputs))
            return false;
    return cy_unreal_bind_locals(reader, function);
}

bool cy_unreal_sort_nodes(cy_unreal_reader *reader, const cy_graph *pasted) {
    // The surest evidence comes first.
    static bool (*const STEPS[])(sorter *, const cy_node *) = {
        claim_for_entry, claim_for_event, claim_by_name, claim_for_fragment, claim_by_name, move_home};
    sorter s = {.reader = reader};
    group_by_wires(pasted);
    for (size_t step = 0; step < CY_COUNT(STEPS); step++)
        CY_EACH (const cy_node, node, pasted->nodes)
            if (!STEPS[step](&s, node))
                return false;
    CY_EACH (cy_graph, graph, reader->blueprint->graphs)
        if (!cy_unreal_identify_nodes(reader, graph) ||
            (graph != s.events && !finish_function(reader, graph)))
            return false;
    return true;
}
