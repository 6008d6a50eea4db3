// Finds each instance's macro, and works out how large expansion would be before anything is copied.
#include "base/limits.h"
#include "compiler/front.h"
#include "graph/macros.h"

#include <string.h>

// Instances and tunnels leave no node behind, but copying them is work all the same.
enum { MOST_TUNNELS = 4 * CY_MAX_NODES };

typedef struct size {
    size_t nodes, tunnels;
    uint64_t statements;
    uint64_t bytes;  // That copying it goes through, with its instances opened
    uint32_t height; // Of the graphs inside it
    bool is_open;    // Being measured
} size;

// The graphs being measured, innermost first.
typedef struct trail {
    const cy_graph *graph;
    const struct trail *outer;
    uint32_t depth;
} trail;

const cy_graph *cy_front_find_macro(cy_lowerer *lowerer, const cy_blueprint *user, const cy_node *node) {
    const cy_reference *target = &node->target;
    if (node->cls->role != CY_ROLE_INSTANCE || node->inner || !target->name)
        return NULL;
    cy_key key = cy_key_join(cy_key_join(cy_key_of(target->name), cy_key_of_pointer(user)),
                             target->owner ? cy_key_of(target->owner) : 0);
    const cy_graph *macro = cy_table_get(&lowerer->macros, key);
    if (!macro && (macro = cy_scope_find_macro(&lowerer->scope, user, target)))
        cy_table_put(&lowerer->arena.heap, &lowerer->macros, key, macro);
    return macro;
}

static void write_trail(cy_text *text, const trail *at, const cy_graph *from) {
    if (at->graph != from && at->outer)
        write_trail(text, at->outer, from);
    cy_text_format(text, "%s -> ", at->graph->name);
}

static void report_cycle(cy_lowerer *lowerer, const trail *at, const cy_node *node, const cy_graph *macro) {
    cy_text path = {.heap = &lowerer->arena.heap};
    write_trail(&path, at, macro);
    cy_report(lowerer->diagnostics, CY_ERROR, "macro-cycle", cy_node_place(node),
              "the macro %s contains itself: %s%s", macro->name, cy_text_string(&path), macro->name);
    lowerer->is_over_limit = true;
}

static void check_size(cy_lowerer *lowerer, const cy_node *node, const size *total) {
    if (total->nodes > CY_MAX_NODES || total->tunnels > MOST_TUNNELS)
        cy_front_exceed(lowerer, node, CY_MAX_NODES, "nodes, once macros are expanded");
    else if (total->statements > CY_MAX_STATEMENTS)
        cy_front_exceed(lowerer, node, CY_MAX_STATEMENTS, "statements, once macros are expanded");
}

static size_t bytes_of_string(const char *string) {
    return string ? strlen(string) : 0;
}

static size_t bytes_of_properties(const cy_properties *properties) {
    size_t bytes = 0;
    CY_EACH (const cy_property, property, *properties)
        bytes += bytes_of_string(property->value);
    return bytes;
}

static size_t bytes_of_node(const cy_node *node) {
    size_t bytes = sizeof *node + bytes_of_string(node->comment) + bytes_of_properties(&node->properties);
    CY_EACH (const cy_pin, pin, node->pins)
        bytes += sizeof *pin + bytes_of_string(pin->literal) + bytes_of_properties(&pin->properties);
    return bytes;
}

static void measure(cy_lowerer *lowerer, const trail *at, size *total);

static void add_instance(cy_lowerer *lowerer, const trail *at, const cy_node *node, const cy_graph *inner,
                         size *total) {
    size *known = cy_table_get(&lowerer->macro_sizes, cy_key_of_pointer(inner));
    if (known && known->is_open) {
        report_cycle(lowerer, at, node, inner);
        return;
    }
    if (at->depth + (known ? known->height : 0) >= CY_MAX_NESTING) {
        cy_front_exceed(lowerer, node, CY_MAX_NESTING, "nested macros and collapsed graphs");
        return;
    }
    if (!known) {
        known = CY_NEW(&lowerer->arena, size);
        if (!known ||
            !cy_table_put(&lowerer->arena.heap, &lowerer->macro_sizes, cy_key_of_pointer(inner), known))
            return;
        measure(lowerer, &(trail){inner, at, at->depth + 1}, known);
    }
    total->nodes += known->nodes;
    total->statements += known->statements;
    total->bytes += known->bytes;
    total->tunnels += known->tunnels + 1;
    if (total->height <= known->height)
        total->height = known->height + 1;
}

static void measure(cy_lowerer *lowerer, const trail *at, size *total) {
    total->is_open = true;
    CY_EACH (const cy_node, node, at->graph->nodes) {
        if (cy_front_must_stop(lowerer))
            break;
        const cy_graph *inner =
            node->inner ? node->inner : cy_front_find_macro(lowerer, at->graph->blueprint, node);
        if (cy_node_is_left_out(node) || cy_node_is_tunnel(node))
            total->tunnels++;
        else if (inner && node->cls->role == CY_ROLE_INSTANCE)
            add_instance(lowerer, at, node, inner, total);
        else
            total->nodes++;
        total->statements += at->depth ? cy_expected_statements(node) : 0;
        total->bytes += bytes_of_node(node);
        check_size(lowerer, node, total);
    }
    total->is_open = false;
}

void cy_check_macro_sizes(cy_lowerer *lowerer) {
    size used = {0};
    // A macro that nothing uses may not contain itself either.
    CY_EACH (const cy_graph, graph, lowerer->original->graphs)
        measure(lowerer, &(trail){graph}, graph->kind == CY_MACRO_GRAPH ? &(size){0} : &used);
    // Few enough nodes may still have too many pins, or values too long, to copy.
    if (lowerer->heap->limit && used.bytes > lowerer->heap->limit && !lowerer->is_over_limit)
        lowerer->arena.heap.failed = true;
}
