#include "project/editing/selection.h"

#include "graph/history.h"
#include "project/editing/wiring.h"

// Nodes, each once, in the order found.
typedef struct walk {
    cy_heap *heap;
    cy_nodes nodes;
    cy_table seen;
} walk;

static bool has_seen(const walk *found, const cy_node *node) {
    return cy_table_get(&found->seen, cy_key_of_pointer(node)) != NULL;
}

static void visit(walk *found, cy_node *node) {
    if (!has_seen(found, node) && cy_table_put(found->heap, &found->seen, cy_key_of_pointer(node), node))
        (void)CY_PUSH(found->heap, found->nodes, node);
}

// Visits the pure nodes at the far ends of the wires on one side.
static void visit_pure(walk *found, const cy_node *node, cy_direction side) {
    CY_EACH (const cy_pin, pin, node->pins)
        CY_EACH (const cy_pin, far, pin->links)
            if (pin->direction == side && !has_seen(found, far->node) && cy_node_is_pure(far->node))
                visit(found, far->node);
}

static bool refuse(const cy_selection *selection, const cy_node *node, const char *reason) {
    return cy_edit_refuse(selection->graph->blueprint, "%s %s", cy_node_label(node), reason);
}

static bool feeds_outside(const cy_selection *selection, const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        CY_EACH (const cy_pin, far, pin->links)
            if (pin->direction == CY_OUTPUT && !cy_is_selected(selection, far->node))
                return true;
    return false;
}

// A local cannot be reached from another function. A pure node that others use too, and that needs no result
// of the function, may be read before the function has run.
static void leave_out_pure_nodes(cy_selection *selection) {
    walk dependent = {&selection->arena->heap}, left = {dependent.heap};
    CY_EACH (cy_node, node, selection->nodes)
        if (!cy_node_is_pure(node))
            visit(&dependent, node);
    CY_EACH (const cy_node, node, dependent.nodes)
        visit_pure(&dependent, node, CY_OUTPUT);
    CY_EACH (cy_node, node, selection->nodes)
        if ((node->target.is_local && cy_node_is_pure(node)) ||
            (dependent.nodes.count && !has_seen(&dependent, node) && feeds_outside(selection, node)))
            visit(&left, node);
    CY_EACH (const cy_node, node, left.nodes) {
        cy_table_remove(&selection->members, cy_key_of_pointer(node));
        visit_pure(&left, node, CY_INPUT);
    }
    uint32_t count = 0;
    CY_EACH (cy_node, node, selection->nodes)
        if (cy_is_selected(selection, node))
            selection->nodes.items[count++] = node;
    selection->nodes.count = count;
}

// Variables

static cy_key variable_key(const cy_node *node) {
    return cy_key_join(cy_key_of_name(node->target.name ? node->target.name : ""), node->target.is_local);
}

static bool is_written(const cy_selection *selection, const cy_node *node) {
    return node->cls->role == CY_ROLE_GET && cy_table_get(&selection->written, variable_key(node));
}

static bool keeps_state(const cy_node *node) {
    static const char *const kinds[] = {"DoOnce", "DoN", "FlipFlop", "Gate", "MultiGate", "DoOnceMultiInput"};
    for (size_t i = 0; i < CY_COUNT(kinds); i++)
        if (cy_equal(node->cls->name, kinds[i]))
            return true;
    return false;
}

static bool note_writes(cy_selection *selection) {
    cy_heap *heap = &selection->arena->heap;
    cy_nodes all = {0};
    walk references = {heap};
    CY_EACH (cy_node, node, selection->nodes)
        (void)CY_PUSH(heap, all, node);
    cy_add_insides(selection->scope, heap, &all);
    CY_EACH (const cy_node, node, all) {
        if (keeps_state(node))
            return refuse(selection, node, "would forget its state between calls: collapse to a macro");
        if (node->target.is_local)
            return refuse(selection, node, "is a local, which another function cannot reach");
        if (node->cls->role == CY_ROLE_SET)
            cy_table_put(heap, &selection->written, variable_key(node), node);
        CY_EACH (const cy_pin, pin, node->pins)
            if (pin->direction == CY_INPUT && cy_pin_is_written(pin) && pin->links.count)
                visit(&references, pin->links.items[0]->node);
    }
    CY_EACH (const cy_node, node, references.nodes) {
        if (node->cls->role == CY_ROLE_GET)
            cy_table_put(heap, &selection->written, variable_key(node), node);
        else if (node->pins.count && node->cls->role != CY_ROLE_CALL && cy_node_is_pure(node))
            visit_pure(&references, node, CY_INPUT);
    }
    return true;
}

bool cy_selection_aliases(const cy_selection *selection, const cy_pin *source) {
    CY_EACH (const cy_pin, far, source->links)
        if (cy_is_selected(selection, far->node) && cy_pin_is_written(far))
            return true;
    return is_written(selection, source->node);
}

static bool check_data_wire(const cy_selection *selection, const cy_pin *pin, const cy_pin *far,
                            walk *before) {
    if (cy_type_ref_has_wildcard((pin->direction == CY_OUTPUT ? pin : far)->type))
        return refuse(selection, pin->node, "has a wire whose type is not known yet");
    if (pin->direction == CY_OUTPUT && cy_pin_is_written(far))
        return refuse(selection, far->node,
                      "writes to what it is given, and a function would give it a copy");
    if (pin->direction == CY_INPUT && cy_node_is_pure(far->node) && !cy_selection_aliases(selection, far))
        visit(before, far->node);
    return true;
}

// The pure nodes that feed the function will run once, before it.
static bool check_data(const cy_selection *selection) {
    walk before = {&selection->arena->heap};
    CY_EACH (const cy_node, node, selection->nodes)
        CY_EACH (const cy_pin, pin, node->pins)
            CY_EACH (const cy_pin, far, pin->links)
                if (!cy_pin_is_exec(pin) && !cy_is_selected(selection, far->node) &&
                    !check_data_wire(selection, pin, far, &before))
                    return false;
    CY_EACH (const cy_node, node, before.nodes) {
        if (is_written(selection, node))
            return refuse(selection, node,
                          "is written by these nodes, and read for them by others: select those too");
        CY_EACH (const cy_pin, pin, node->pins)
            CY_EACH (const cy_pin, far, pin->links)
                if (pin->direction == CY_INPUT && cy_is_selected(selection, far->node))
                    return refuse(selection, node, "stands between two of these nodes: select it too");
        visit_pure(&before, node, CY_INPUT);
    }
    return true;
}

// Execution

static bool is_entered(const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->direction == CY_INPUT && cy_pin_is_exec(pin) && pin->links.count)
            return true;
    return false;
}

// Keeps the one pin that `*only` may be. False at a second.
static bool take_only(cy_pin **only, cy_pin *pin) {
    bool is_alone = !*only || *only == pin;
    *only = pin;
    return is_alone;
}

static bool find_ends(cy_selection *selection, cy_pin **after) {
    cy_blueprint *blueprint = selection->graph->blueprint;
    bool has_one_start = true, has_one_end = true, is_pure = true;
    CY_EACH (const cy_node, node, selection->nodes) {
        cy_pin *first = cy_first_visible_pin(node, CY_INPUT, true);
        is_pure &= cy_node_is_pure(node);
        if (first && !is_entered(node))
            has_one_start &= take_only(&selection->start, first);
        CY_EACH (cy_pin, pin, node->pins)
            CY_EACH (cy_pin, far, pin->links) {
                if (!cy_pin_is_exec(pin) || cy_is_selected(selection, far->node))
                    continue;
                if (pin->direction == CY_INPUT)
                    has_one_start &= take_only(&selection->start, pin);
                else
                    has_one_end &= take_only(after, far);
            }
    }
    if (!has_one_start || (!is_pure && !selection->start))
        return cy_edit_refuse(blueprint,
                              "a function has one way in, and these nodes have %s: collapse to a macro",
                              selection->start ? "several" : "none");
    return has_one_end ||
           cy_edit_refuse(blueprint,
                          "a function has one way out, and these nodes have several: collapse to a macro");
}

// A loop's Break only sets a flag.
static bool leads_to(const walk *leaving, const cy_pin *output, const cy_pin *after) {
    const cy_pin *next = output->links.count ? output->links.items[0] : NULL;
    return next && (next == after || (has_seen(leaving, next->node) && !cy_equal(next->name, "Break")));
}

// The output that fires once after all the others, for a node that fires several. Otherwise NULL.
static const cy_pin *final_output(const cy_node *node) {
    const cy_pin *last = cy_node_output(node, "Completed");
    CY_EACH (const cy_pin, pin, node->pins)
        if (cy_equal(node->cls->name, "Sequence") && pin->direction == CY_OUTPUT && pin->links.count)
            last = pin;
    return last;
}

// What follows the call always runs, once and last.
static bool check_exit(const cy_selection *selection, const cy_pin *after) {
    walk leaving = {&selection->arena->heap};
    CY_EACH (const cy_pin, far, after->links)
        if (cy_is_selected(selection, far->node))
            visit(&leaving, far->node);
    CY_EACH (const cy_node, node, leaving.nodes)
        CY_EACH (const cy_pin, pin, node->pins)
            CY_EACH (const cy_pin, far, pin->links)
                if (pin->direction == CY_INPUT && cy_pin_is_exec(pin) && !cy_equal(pin->name, "Break") &&
                    cy_is_selected(selection, far->node))
                    visit(&leaving, far->node);
    CY_EACH (const cy_node, node, leaving.nodes) {
        const cy_pin *last = final_output(node);
        CY_EACH (const cy_pin, pin, node->pins)
            if (pin->direction == CY_OUTPUT && cy_pin_is_exec(pin) &&
                leads_to(&leaving, pin, after) != (!last || pin == last))
                return refuse(
                    selection, node,
                    "decides when the nodes after these run, and a function cannot: collapse to a macro");
    }
    return true;
}

bool cy_selection_suit_function(cy_selection *selection) {
    cy_pin *after = NULL;
    const cy_node *first = selection->nodes.items[0];
    leave_out_pure_nodes(selection);
    if (!selection->nodes.count)
        return refuse(selection, first, "is a local, which another function cannot reach");
    return find_ends(selection, &after) && note_writes(selection) && check_data(selection) &&
           (!after || check_exit(selection, after));
}
