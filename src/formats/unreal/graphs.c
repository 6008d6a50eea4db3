// Clipboard text does not say where one graph ends and the next begins, so nodes are sorted by their wires.
#include "formats/unreal/reader.h"

typedef struct sorter {
    cy_unreal_reader *reader;
    cy_graph *events, *last_function, *last_macro;
    size_t function_count; // Macros included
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

cy_graph *cy_unreal_add_graph(cy_unreal_reader *reader, cy_graph_kind kind, const char *name) {
    cy_graph *graph = cy_edit_add_graph(reader->blueprint, kind,
                                        cy_unreal_unique_id(reader, &reader->graph_ids, name), name);
    cy_key key = cy_key_of_name(name);
    return graph && cy_table_put(&reader->arena->heap, &reader->graphs, key, graph) ? graph : NULL;
}

cy_graph *cy_unreal_find_graph(const cy_unreal_reader *reader, const char *name) {
    return name ? cy_table_get(&reader->graphs, cy_key_of_name(name)) : NULL;
}

static cy_graph *event_graph(sorter *s) {
    if (!s->events)
        s->events = cy_unreal_add_graph(s->reader, CY_EVENT_GRAPH, "EventGraph");
    return s->events;
}

static cy_graph *find_function(const sorter *s, const char *name) {
    cy_graph *graph = cy_unreal_find_graph(s->reader, name);
    return graph && (graph->kind == CY_FUNCTION_GRAPH || graph->kind == CY_MACRO_GRAPH) ? graph : NULL;
}

static cy_graph *add_function(sorter *s, const cy_node *asker, cy_graph_kind kind, const char *name) {
    if (!cy_unreal_check_name(&s->reader->input, name, asker->line))
        return NULL;
    s->function_count++;
    s->last_function = cy_unreal_add_graph(s->reader, kind, name);
    return s->last_function;
}

// Newer text says where a node was copied from: "/Folder/Asset.Asset:Graph.Node". Inside a collapsed graph
// there are more parts between the last two.
static const char *exported_from(const sorter *s, const cy_node *node) {
    cy_arena *arena = s->reader->arena;
    const cy_unreal_object *object = ((const cy_unreal_node *)node->scratch)->object;
    const char *path = cy_unreal_path(arena, cy_unreal_reference(arena, object->export_path));
    const char *colon = path ? strchr(path, ':') : NULL, *stop = colon ? strrchr(colon, '.') : NULL;
    if (!stop)
        return NULL;
    const char *whole = cy_span_copy(arena, (cy_span){colon + 1, (size_t)(stop - colon - 1)});
    if (cy_unreal_find_graph(s->reader, whole))
        return whole;
    if (cy_unreal_is_tunnel(node))
        return cy_unreal_short_name(arena, whole);
    return cy_span_copy(arena, (cy_span){whole, strcspn(whole, ".")});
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

static bool is_awaited(const sorter *s, const cy_graph *graph) {
    return graph && cy_table_get(&s->reader->awaited, cy_key_of_pointer(graph));
}

static bool claim_for_entry(sorter *s, const cy_node *node) {
    bool is_macro = cy_unreal_is_tunnel(node);
    if (node->cls->role != CY_ROLE_ENTRY)
        return true;
    if (group_of(node)->home)
        return cy_file_fail(&s->reader->input, "syntax", node->line,
                            "%s is wired to the nodes of another function, %s", node->name,
                            group_of(node)->home->name);
    const char *name = is_macro ? exported_from(s, node) : function_named_by(s, node);
    cy_graph *graph = find_function(s, name);
    if (!is_awaited(s, graph))
        graph = add_function(s, node, is_macro ? CY_MACRO_GRAPH : CY_FUNCTION_GRAPH, name ? name : "Macro");
    if (is_macro)
        s->last_macro = graph;
    group_of(node)->home = graph;
    return graph != NULL;
}

static bool claim_for_awaited(sorter *s, const cy_node *node) {
    cy_unreal_node *group = group_of(node);
    cy_graph *graph = group->home ? NULL : cy_unreal_find_graph(s->reader, exported_from(s, node));
    if (is_awaited(s, graph) && graph->kind != CY_DISPATCHER_GRAPH)
        group->home = graph;
    return true;
}

// An exit tunnel that no wire joins to its entry.
static bool claim_for_exit(sorter *s, const cy_node *node) {
    cy_unreal_node *group = group_of(node);
    if (group->home || !cy_unreal_is_tunnel(node))
        return true;
    const char *name = exported_from(s, node);
    group->home = name ? find_function(s, name) : s->last_macro;
    if (!group->home)
        group->home = add_function(s, node, CY_MACRO_GRAPH, name ? name : "Macro");
    return group->home != NULL;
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
        group->home = add_function(s, node, CY_FUNCTION_GRAPH, name);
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

bool cy_unreal_sort_nodes(cy_unreal_reader *reader, const cy_graph *pasted) {
    // The surest evidence comes first.
    static bool (*const STEPS[])(sorter *, const cy_node *) = {
        claim_for_entry, claim_for_awaited,  claim_for_exit, claim_for_event,
        claim_by_name,   claim_for_fragment, claim_by_name,  move_home};
    sorter s = {.reader = reader};
    CY_EACH (cy_graph, graph, reader->blueprint->graphs)
        if (graph->kind == CY_EVENT_GRAPH && !s.events)
            s.events = graph;
    group_by_wires(pasted);
    for (size_t step = 0; step < CY_COUNT(STEPS); step++)
        CY_EACH (const cy_node, node, pasted->nodes)
            if (!STEPS[step](&s, node))
                return false;
    return true;
}
