// Searches along execution and back along data wires.
#include "base/limits.h"
#include "graph/parts.h"
#include "nodes/pins.h"
#include "review/lint/flow.h"

// Only a graph that is both very large and very tangled uses this up.
enum { BASE_FUEL = 4000000, FUEL_PER_PART = 64 };

static void report_unfinished(const cy_lint *lint) {
    cy_place place = {.file = lint->graph->blueprint->file, .graph = lint->graph->name};
    cy_report(lint->run->findings, CY_NOTE, "lint-unfinished", place,
              "this graph is too large and tangled to check all of it for %s; split it into functions",
              lint->rule->code);
}

bool cy_flow_spend(cy_flow *flow, size_t work) {
    if (flow->rule != flow->lint->rule) {
        flow->rule = flow->lint->rule;
        flow->fuel = BASE_FUEL + FUEL_PER_PART * ((size_t)flow->point_count + flow->lint->nodes.count);
    }
    if (flow->fuel && work >= flow->fuel)
        report_unfinished(flow->lint);
    flow->fuel -= work < flow->fuel ? work : flow->fuel;
    return flow->fuel && !flow->lint->arena->heap.failed;
}

static void find(cy_flow *flow, cy_point *point, cy_points *found) {
    point->search = flow->search;
    (void)CY_PUSH(&flow->lint->arena->heap, *found, point);
}

bool cy_flow_search(cy_flow *flow, cy_point *start, cy_way way, cy_flow_filter *filter, const void *context,
                    cy_points *found) {
    flow->search++;
    found->count = 0;
    find(flow, start, found);
    CY_EACH (const cy_point, from, *found)
        for (const cy_flow_edge *edge = from->edges[way]; edge; edge = edge->next) {
            if (!cy_flow_spend(flow, 1))
                return false;
            if (edge->to->size && !cy_flow_found(flow, edge->to) &&
                (!filter || filter(from, edge->to, context)))
                find(flow, edge->to, found);
        }
    return cy_flow_spend(flow, 1);
}

// Data

static void add_sources(cy_flow *flow, const cy_pin *input, cy_pins *outputs) {
    cy_pins sources = cy_lint_links(flow->lint, input);
    CY_EACH (cy_pin, source, sources)
        if (cy_flow_spend(flow, 1))
            (void)CY_PUSH(&flow->lint->arena->heap, *outputs, source);
}

static void add_all_sources(cy_flow *flow, const cy_node *node, cy_pins *outputs) {
    if (cy_flow_spend(flow, node->pins.count))
        CY_EACH (const cy_pin, pin, node->pins)
            if (cy_lint_is_data_input(pin) && !(pin->flags & CY_PIN_ORPHANED))
                add_sources(flow, pin, outputs);
}

bool cy_flow_reads(cy_flow *flow, const cy_node *node, const cy_pin *input, bool surely, cy_pins *outputs) {
    flow->reading++;
    outputs->count = 0;
    if (input)
        add_sources(flow, input, outputs);
    else
        add_all_sources(flow, node, outputs);
    CY_EACH (const cy_pin, output, *outputs) {
        const cy_node *source = output->node;
        uint32_t *read_by = &flow->read_by[cy_lint_index(flow->lint, source)];
        if (*read_by == flow->reading || !cy_lint_is_pure(flow->lint, source))
            continue;
        *read_by = flow->reading;
        if (surely && cy_node_is(source, "Select"))
            add_sources(flow, cy_node_input(source, "Index"), outputs);
        else if (!surely || source->cls->role != CY_ROLE_INSTANCE)
            add_all_sources(flow, source, outputs);
    }
    return cy_flow_spend(flow, 1);
}

static cy_key within(cy_key path, const char *name, bool is_local) {
    return cy_key_join(path, cy_key_of_name(name ? name : "") + is_local);
}

// Whether each use of its outputs gets a value of its own.
static bool gives_copies(const cy_flow *flow, const cy_node *node) {
    if (cy_node_is(node, "ArrayGet"))
        return !cy_node_flag(node, "bReturnByRefDesired", true);
    const cy_point *point = cy_flow_point(flow, node);
    return point ? point->step == CY_STEP_LOOP : !cy_node_is(node, "TemporaryVariable");
}

cy_key cy_flow_storage(const cy_flow *flow, const cy_pin *output) {
    cy_key path = 0;
    bool is_in_object = false;
    for (unsigned depth = 0; output && depth < CY_MAX_NESTING; depth++) {
        const cy_node *node = output->node;
        if (output->parent) {
            path = within(path, cy_part_member_name(output), false);
            output = output->parent;
        } else if (node->cls->role == CY_ROLE_BREAK) {
            path = within(path, output->name, false);
            output = cy_lint_far_end(flow->lint, cy_first_data_pin(node, CY_INPUT));
        } else if (cy_flow_is_variable(node)) {
            path = within(path, node->target.name, node->target.is_local);
            output = cy_lint_far_end(flow->lint, cy_node_input(node, "self"));
            if (!output || cy_node_is(output->node, "Self"))
                return path;
            is_in_object = true;
        } else if (node->cls->role == CY_ROLE_ENTRY) {
            return within(path, output->name, true);
        } else {
            return is_in_object || !gives_copies(flow, node) ? cy_key_join(path, cy_key_of_pointer(output))
                                                             : 0;
        }
    }
    return 0;
}
