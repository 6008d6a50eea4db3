#include "project/editing/collapse.h"

#include "base/limits.h"
#include "graph/commands.h"
#include "graph/edit.h"
#include "graph/rebuild.h"
#include "nodes/catalog.h"
#include "project/editing/selection.h"

#include <string.h>

// Wires that share a source of data, or a destination of execution, share a parameter.
typedef struct port {
    cy_pin *inside, *outside; // On the entry or return, and on the instance
} port;

// These go on after an edit fails, and the document's heap tells of it at the end.
typedef struct collapser {
    cy_selection selection;
    cy_blueprint *blueprint;
    cy_arena arena;
    cy_collapsed *result;
    cy_table ports, names;
    bool is_function;
} collapser;

static cy_node *add_bare_node(collapser *work, cy_graph *graph, const char *kind) {
    const char *id = cy_blueprint_fresh_id(work->blueprint, kind);
    return id ? cy_edit_add_node(graph, cy_node_class_named(kind), id, id) : NULL;
}

// As a file would mention it. The node's next rebuild makes a real pin of it.
static cy_pin *mention(cy_node *node, cy_direction direction, const char *id, bool is_exec) {
    cy_pin *pin = node ? cy_edit_add_pin(node, direction, id, id,
                                         cy_type_ref_of_kind(is_exec ? CY_KIND_EXEC : CY_KIND_WILDCARD))
                       : NULL;
    if (pin)
        pin->flags = CY_PIN_PLACEHOLDER;
    return pin;
}

static void link_if_there(cy_pin *a, cy_pin *b) {
    if (a && b)
        cy_edit_link(a, b);
}

static bool is_telling(const char *name) {
    return cy_is_letter(*name) && !strchr(name, '.') && !cy_equal_folded(name, "self") &&
           !cy_equal(name, "ReturnValue") && !cy_equal(name, "Output_Get") && !cy_equal(name, "OutputPin") &&
           !cy_equal(name, "InputPin");
}

static const char *parameter_name(collapser *work, const cy_pin *own, const cy_pin *far) {
    const cy_pin *source = own->direction == CY_OUTPUT ? own : far, *other = source == own ? far : own;
    const char *stem = cy_pin_is_exec(own)        ? own->name
                       : is_telling(source->name) ? source->name
                       : is_telling(other->name)  ? other->name
                                                  : "Value";
    const char *name = stem = *stem ? stem : "Exec";
    unsigned *uses = cy_table_get(&work->names, cy_key_of_name(stem));
    while (uses && name && cy_table_get(&work->names, cy_key_of_name(name)))
        name = cy_arena_format(&work->arena, "%s%u", stem, ++*uses + 1);
    uses = CY_NEW(&work->arena, unsigned);
    return name && uses && cy_table_put(&work->arena.heap, &work->names, cy_key_of_name(name), uses) ? name
                                                                                                     : NULL;
}

static cy_node *exit_of(collapser *work) {
    if (!work->result->exit)
        work->result->exit = add_bare_node(work, work->result->graph, "Return");
    return work->result->exit;
}

static port open_port(collapser *work, const cy_pin *own, const cy_pin *far) {
    cy_graph *graph = work->result->graph;
    bool is_in = own->direction == CY_INPUT, is_exec = cy_pin_is_exec(own);
    cy_node *tunnel = is_in ? work->result->entry : exit_of(work);
    cy_direction inward = is_in ? CY_OUTPUT : CY_INPUT;
    if (is_exec && work->is_function)
        return (port){mention(tunnel, inward, is_in ? "then" : "execute", true),
                      mention(work->result->instance, own->direction, is_in ? "execute" : "then", true)};
    cy_declaration like = {.name = parameter_name(work, own, far),
                           .type = (is_in && !is_exec ? far : own)->type};
    if (is_in && work->is_function && cy_selection_aliases(&work->selection, far))
        like.flags = CY_FIELD_REFERENCE;
    if (!like.name ||
        !cy_edit_add_declaration(work->blueprint, is_in ? &graph->inputs : &graph->outputs, &like))
        return (port){0};
    return (port){mention(tunnel, inward, like.name, is_exec),
                  mention(work->result->instance, own->direction, like.name, is_exec)};
}

static void cross(collapser *work, cy_pin *own, cy_pin *far) {
    cy_key key = cy_key_of_pointer((own->direction == CY_INPUT) == cy_pin_is_exec(own) ? own : far);
    port *way = cy_table_get(&work->ports, key);
    if (!way && (way = CY_NEW(&work->arena, port)) && cy_table_put(&work->arena.heap, &work->ports, key, way))
        *way = open_port(work, own, far);
    if (way && cy_edit_unlink(own, far)) {
        link_if_there(own, way->inside);
        link_if_there(far, way->outside);
    }
}

static void cross_wires(collapser *work, bool is_exec) {
    cy_pins outside = {0};
    CY_EACH (const cy_node, node, work->selection.nodes) {
        CY_EACH (cy_pin, pin, node->pins) {
            outside.count = 0;
            CY_EACH (cy_pin, far, pin->links)
                if (cy_pin_is_exec(pin) == is_exec && far->node->graph != node->graph)
                    (void)CY_PUSH(&work->arena.heap, outside, far);
            CY_EACH (cy_pin, far, outside)
                cross(work, pin, far);
        }
    }
}

// Wires a function's entry and return where no wire from outside has done so.
static void close_function(collapser *work) {
    cy_collapsed *result = work->result;
    cy_pin *start = work->selection.start, *then = cy_node_find_pin(result->entry, CY_OUTPUT, "then");
    if (!then) {
        then = mention(result->entry, CY_OUTPUT, "then", true);
        link_if_there(then, start);
    }
    result->graph->is_pure = !start;
    if (!then || !result->exit || cy_node_find_pin(result->exit, CY_INPUT, "execute"))
        return;
    cy_pin *end = mention(result->exit, CY_INPUT, "execute", true);
    if (start) { // Wherever the nodes stop, the outputs are written afterwards
        cy_node *sequence = add_bare_node(work, result->graph, "Sequence");
        cy_edit_unlink_all(then);
        link_if_there(then, mention(sequence, CY_INPUT, "execute", true));
        link_if_there(mention(sequence, CY_OUTPUT, "then_0", true), start);
        then = mention(sequence, CY_OUTPUT, "then_1", true);
        link_if_there(then, end);
        if (sequence)
            cy_node_rebuild(work->selection.scope, sequence);
    } else {
        link_if_there(then, end);
    }
}

static void move_nodes(collapser *work) {
    cy_graph *from = work->selection.graph, *to = work->result->graph;
    cy_nodes kept = {0};
    CY_EACH (cy_node, node, from->nodes) {
        if (!cy_is_selected(&work->selection, node)) {
            (void)CY_PUSH(&work->arena.heap, kept, node);
            continue;
        }
        CY_EDIT_APPEND(work->blueprint, to->nodes, node);
        CY_EDIT_SET(work->blueprint, cy_graph *, node->graph, to);
        if (node->inner)
            CY_EDIT_SET(work->blueprint, const cy_graph *, node->inner->outer, to);
    }
    cy_edit_replace_all(work->blueprint, &from->nodes, kept.items, kept.count);
}

static bool add_graph(collapser *work, cy_graph_kind kind, const char *name) {
    cy_collapsed *result = work->result;
    const cy_scope *scope = work->selection.scope;
    bool is_inner = kind == CY_COLLAPSED_GRAPH;
    if (!name)
        name = is_inner ? "Collapsed Graph"
                        : cy_free_name(&work->arena, scope, work->is_function ? "NewFunction" : "NewMacro");
    if (!name || (!is_inner && !cy_require_free_name(scope, work->blueprint, name)))
        return false;
    result->graph = is_inner ? cy_edit_add_graph(work->blueprint, kind, NULL, name)
                             : cy_command_add_graph(work->blueprint, kind, name, false);
    result->instance = result->graph ? add_bare_node(work, work->selection.graph,
                                                     is_inner            ? "Collapsed"
                                                     : work->is_function ? "Call"
                                                                         : "Macro")
                                     : NULL;
    result->entry = result->instance ? add_bare_node(work, result->graph, "Entry") : NULL;
    if (!result->entry)
        return false;
    if (!is_inner)
        return cy_edit_set_target(result->instance, (cy_reference){.name = name});
    result->graph->outer = work->selection.graph;
    result->instance->inner = result->graph;
    return true;
}

static uint32_t depth_inside(const cy_node *node) {
    uint32_t deepest = 0;
    for (uint32_t i = 0; node->inner && i < node->inner->nodes.count; i++) {
        uint32_t depth = 1 + depth_inside(node->inner->nodes.items[i]);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

static bool select_nodes(collapser *work, const cy_nodes *nodes, cy_graph_kind kind) {
    cy_selection *selection = &work->selection;
    uint32_t depth = 1;
    for (const cy_graph *graph = selection->graph; graph->outer; graph = graph->outer)
        depth++;
    CY_EACH (cy_node, node, *nodes) {
        if (cy_node_is_fixture(node))
            continue;
        if (node->cls->role == CY_ROLE_RESULT)
            return cy_edit_refuse(work->blueprint, "a Return node must stay in its function");
        if (kind == CY_COLLAPSED_GRAPH && depth + depth_inside(node) >= CY_MAX_NESTING)
            return cy_edit_refuse(work->blueprint, "graphs are nested as deep as the limit of %d",
                                  CY_MAX_NESTING);
        if ((kind != CY_COLLAPSED_GRAPH && !cy_require_place(selection->scope, node, kind)) ||
            !CY_PUSH(&work->arena.heap, selection->nodes, node) ||
            !cy_table_put(&work->arena.heap, &selection->members, cy_key_of_pointer(node), node))
            return false;
    }
    if (!selection->nodes.count)
        return cy_edit_refuse(work->blueprint, "an entry must stay in its graph");
    return !work->is_function || cy_selection_suit_function(selection);
}

bool cy_command_collapse(const cy_scope *scope, const cy_nodes *nodes, cy_graph_kind kind, const char *name,
                         cy_collapsed *result) {
    cy_graph *graph = nodes->items[0]->graph;
    collapser work = {{scope, graph, &work.arena},
                      graph->blueprint,
                      .result = result,
                      .is_function = kind == CY_FUNCTION_GRAPH};
    *result = (cy_collapsed){0};
    cy_arena_init(&work.arena, work.blueprint->arena.parent);
    cy_edit_begin(work.blueprint);
    if (select_nodes(&work, nodes, kind) && add_graph(&work, kind, name)) {
        move_nodes(&work);
        cross_wires(&work, true);
        cross_wires(&work, false);
        if (work.is_function)
            close_function(&work);
        else if (exit_of(&work))
            cy_node_rebuild(scope, result->instance);
        cy_node_rebuild(scope, result->entry);
        if (result->exit)
            cy_node_rebuild(scope, result->exit);
    }
    cy_edit_free_scratch(work.blueprint, &work.arena);
    return cy_edit_end(work.blueprint);
}
