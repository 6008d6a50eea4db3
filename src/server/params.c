// Reading a request's parameters, and spelling addresses.
#include "graph/suggestions.h"
#include "server/request.h"

#include <string.h>

void *cy_decline(cy_request *request, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!request->problem.length)
        cy_text_vformat(&request->problem, format, arguments);
    va_end(arguments);
    return NULL;
}

const char *cy_param_string(const cy_request *request, const char *name) {
    return json_string_value(json_object_get(request->params, name));
}

int32_t cy_param_int(const cy_request *request, const char *name, int32_t otherwise) {
    const json_t *value = json_object_get(request->params, name);
    return json_is_integer(value) ? (int32_t)json_integer_value(value) : otherwise;
}

bool cy_param_bool(const cy_request *request, const char *name, bool otherwise) {
    const json_t *value = json_object_get(request->params, name);
    return json_is_boolean(value) ? json_is_true(value) : otherwise;
}

static cy_pin *find_pin(const cy_node *node, cy_direction direction, const char *name) {
    cy_pin *by_id = name ? cy_node_find_pin(node, direction, name) : NULL, *hidden = NULL;
    if (by_id)
        return by_id;
    CY_EACH (cy_pin, pin, node->pins) {
        if (pin->direction != direction || (name && !cy_equal_folded(pin->name, name)))
            continue;
        if (!(pin->flags & CY_PIN_HIDDEN) && !pin->parts.count)
            return pin;
        hidden = name && !hidden ? pin : hidden;
    }
    return hidden;
}

static cy_node *find_node(cy_request *request, const char *id) {
    cy_node *node = id ? cy_graph_find_node(request->graph, id) : NULL;
    return node || !id ? node
                       : cy_decline(request, "%s has no node %s%s", request->graph->name, id,
                                    cy_nearest_node(request->graph, id, NULL).hint);
}

cy_pin *cy_param_pin(cy_request *request, const char *name, cy_direction direction) {
    const char *address = cy_param_string(request, name);
    if (!address || !request->graph)
        return cy_decline(request, "this needs the parameter \"%s\"", address ? "graph" : name);
    const char *stop = strchr(address, '.'), *side = direction == CY_INPUT ? "input" : "output";
    const cy_node *node = find_node(
        request, stop ? cy_arena_chars(request->arena, address, (size_t)(stop - address)) : address);
    cy_pin *pin = node ? find_pin(node, direction, stop ? stop + 1 : NULL) : NULL;
    if (node && !pin)
        cy_decline(request, "%s has no %s%s%s%s", node->id, side, stop ? " " : "", stop ? stop + 1 : "",
                   cy_nearest_pin(node, direction, stop ? stop + 1 : NULL, NULL).hint);
    return pin;
}

cy_pin *cy_param_own_pin(cy_request *request) {
    return cy_param_pin(request, "pin", cy_param_bool(request, "output", false) ? CY_OUTPUT : CY_INPUT);
}

bool cy_param_nodes(cy_request *request, cy_nodes *nodes) {
    const json_t *ids = json_object_get(request->params, "nodes");
    cy_heap *heap = &request->arena->heap;
    cy_table by_id = {0}; // One that has been listed gives the table itself
    *nodes = (cy_nodes){0};
    if (!request->graph)
        return cy_decline(request, "this needs the parameter \"graph\"");
    CY_EACH (cy_node, node, request->graph->nodes)
        if (!cy_table_put(heap, &by_id, cy_key_of(node->id), node))
            return false;
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        void *found = cy_table_get(&by_id, cy_key_of(id));
        if (!found)
            return find_node(request, id);
        if (found != &by_id && !CY_PUSH(heap, *nodes, found))
            return false;
        cy_table_put(heap, &by_id, cy_key_of(id), &by_id);
    }
    return true;
}

// Adds the ids of the collapsed nodes that lead from one to the other.
static bool add_way_in(cy_text *address, const cy_graph *from, const cy_graph *to) {
    if (from == to)
        return true;
    size_t length = address->length;
    CY_EACH (const cy_node, node, from->nodes) {
        if (!node->inner)
            continue;
        cy_text_format(address, ".%s", node->id);
        if (add_way_in(address, node->inner, to))
            return true;
        cy_text_truncate(address, length);
    }
    return false;
}

const char *cy_graph_address(cy_arena *arena, const cy_graph *graph) {
    cy_text address = {.heap = &arena->heap};
    CY_EACH (const cy_graph, listed, graph->blueprint->graphs) {
        if (graph->kind != CY_COLLAPSED_GRAPH)
            break;
        cy_text_truncate(&address, 0);
        cy_text_add(&address, listed->id);
        if (add_way_in(&address, listed, graph))
            return arena->heap.failed ? NULL : cy_text_string(&address);
    }
    return cy_arena_string(arena, graph->id);
}

const char *cy_pin_address(cy_arena *arena, const cy_pin *pin) {
    return cy_arena_format(arena, "%s.%s", pin->node->id, pin->id);
}

// `way` is empty, or each id in it follows a full stop.
static cy_graph *follow_way_in(cy_graph *graph, const char *way) {
    while (graph && *way == '.') {
        size_t length = strcspn(++way, ".");
        cy_graph *inner = NULL;
        CY_EACH (const cy_node, node, graph->nodes)
            if (node->inner && strncmp(node->id, way, length) == 0 && !node->id[length])
                inner = node->inner;
        graph = inner;
        way += length;
    }
    return *way ? NULL : graph;
}

cy_graph *cy_graph_at_address(const cy_blueprint *blueprint, const char *address) {
    size_t size = strlen(address);
    for (int by_name = 0; by_name < 2; by_name++) {
        CY_EACH (cy_graph, graph, blueprint->graphs) {
            size_t length = strlen(by_name ? graph->name : graph->id);
            bool starts = by_name ? length <= size && cy_chars_equal_folded(address, graph->name, length)
                                  : cy_starts_with(address, graph->id);
            cy_graph *found = starts ? follow_way_in(graph, address + length) : NULL;
            if (found)
                return found;
        }
    }
    return NULL;
}
