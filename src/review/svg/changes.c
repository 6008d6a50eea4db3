// The differences between two versions, as marks.
#include "graph/node_class.h"
#include "review/svg/marks.h"
#include "review/words.h"

#include <string.h>

enum { LONGEST_NOTE = 400 }; // No more than this would show

static void put(cy_marks *marks, cy_table *table, const void *thing, const void *value) {
    cy_table_put(&marks->arena->heap, table, cy_key_of_pointer(thing), value);
}

static const cy_mark *mark_for(const cy_difference *difference) {
    return difference->kind == CY_DIFFERENCE_ADDED     ? &cy_mark_added
           : difference->kind == CY_DIFFERENCE_REMOVED ? &cy_mark_removed
                                                       : &cy_mark_changed;
}

// Marks a node or graph of the new version as changed, and notes how.
static void note_change(cy_marks *marks, const void *thing, const cy_difference *difference, bool is_itself) {
    if (!cy_mark_of(marks, thing))
        put(marks, &marks->marked, thing, &cy_mark_changed);
    const char *earlier = cy_note_of(marks, thing), *was = difference->before.value;
    if (cy_mark_of(marks, thing) != &cy_mark_changed || (earlier && strlen(earlier) > LONGEST_NOTE))
        return;
    const char *aspect =
        difference->aspect && !cy_equal(difference->aspect, "value") ? difference->aspect : "";
    const char *pin = difference->after.pin ? difference->after.pin->name : difference->name;
    const char *name = is_itself || !pin ? "" : cy_friendly_name(marks->arena, pin);
    const char *how = difference->kind == CY_DIFFERENCE_ADDED     ? "added"
                      : difference->kind == CY_DIFFERENCE_REMOVED ? "removed"
                      : was                                       ? cy_phrase(marks->arena, "was %s", was)
                                                                  : "changed";
    put(marks, &marks->notes, thing,
        cy_phrase(marks->arena, "%s%s%s%s%s%s%s", earlier ? earlier : "", earlier ? "; " : "", name,
                  *name ? " " : "", aspect, *aspect ? " " : "", how));
}

// Wires

static const cy_pin *other_side(const cy_pin *pin) {
    CY_EACH (const cy_pin, other, pin->node->pins)
        if (other->direction != pin->direction)
            return other;
    return NULL;
}

// Through any reroutes, from the end at which a wire cannot fork.
static void mark_new_wire(cy_marks *marks, const cy_pin *output, const cy_pin *input) {
    bool runs_forward = cy_pin_is_exec(output);
    const cy_pin *at = runs_forward ? output : input;
    cy_table_put(&marks->arena->heap, &marks->marked, cy_wire_key(output, input), &cy_mark_added);
    for (uint32_t left = output->node->graph->nodes.count; left && at && at->links.count == 1; left--) {
        const cy_pin *far = at->links.items[0];
        cy_key key = runs_forward ? cy_wire_key(at, far) : cy_wire_key(far, at);
        cy_table_put(&marks->arena->heap, &marks->marked, key, &cy_mark_added);
        at = far->node->cls->role == CY_ROLE_REROUTE ? other_side(far) : NULL;
    }
}

static void keep_lost_wire(cy_marks *marks, const cy_difference_site *site) {
    cy_key key = cy_key_of_pointer(site->pin->node->graph);
    cy_lost_wire *lost = CY_NEW(marks->arena, cy_lost_wire);
    if (!lost)
        return;
    *lost = (cy_lost_wire){site->pin, site->far_pin, cy_table_get(&marks->lost_wires, key)};
    cy_table_put(&marks->arena->heap, &marks->lost_wires, key, lost);
}

// What the versions share

// The comparison pairs collapsed graphs only through their nodes.
static void pair_insides(cy_marks *marks, const cy_graph *graph) {
    CY_EACH (const cy_node, node, graph->nodes) {
        const cy_node *twin = cy_twin_of(marks, node);
        if (node->inner && twin && twin->inner) {
            put(marks, &marks->twins, node->inner, twin->inner);
            pair_insides(marks, node->inner);
        }
    }
}

static void mark_graphs(cy_marks *marks, const cy_scope *scope, const cy_mark *if_alone) {
    for (uint32_t i = 0; scope && i < scope->blueprint->graphs.count; i++) {
        const cy_graph *graph = scope->blueprint->graphs.items[i];
        if (!cy_twin_of(marks, graph))
            put(marks, &marks->marked, graph, if_alone);
        pair_insides(marks, graph);
    }
}

// Differences

static bool is_about(const cy_difference *difference, const char *subject) {
    return cy_equal(difference->subject, subject);
}

static bool is_about_node(const cy_difference *difference) {
    return is_about(difference, "node") || is_about(difference, "comment");
}

// Marks a node or wire that has come or gone. False if the difference is of another kind.
static bool mark_whole(cy_marks *marks, const cy_difference *difference) {
    const cy_difference_site *site = cy_site_of_difference(difference);
    if (difference->kind == CY_DIFFERENCE_CHANGED)
        return false;
    if (is_about_node(difference)) {
        put(marks, &marks->marked, site->node, mark_for(difference));
        if (site->node->inner)
            put(marks, &marks->marked, site->node->inner, mark_for(difference));
        return true;
    }
    if (!is_about(difference, "wire"))
        return is_about(difference, "function") || is_about(difference, "macro") ||
               is_about(difference, "graph");
    if (difference->kind == CY_DIFFERENCE_ADDED)
        mark_new_wire(marks, site->pin, site->far_pin);
    else
        keep_lost_wire(marks, site);
    return true;
}

static cy_table variables_of(cy_marks *marks, const cy_scope *scope) {
    cy_table by_name = {0};
    for (uint32_t i = 0; scope && i < scope->blueprint->variables.count; i++) {
        const cy_declaration *variable = scope->blueprint->variables.items[i];
        cy_table_put(&marks->arena->heap, &by_name, cy_key_of(variable->name), variable);
    }
    return by_name;
}

static void mark_detail(cy_marks *marks, const cy_difference *difference, const cy_blueprint *shown,
                        const cy_table *variables) {
    const cy_difference_site *before = &difference->before, *after = &difference->after;
    const cy_node *node = after->node ? after->node : before->node ? cy_twin_of(marks, before->node) : NULL;
    bool is_variable = is_about(difference, "variable") || is_about(difference, "member") ||
                       is_about(difference, "enumerator");
    // A change of order has no name.
    const void *variable =
        is_variable && difference->name ? cy_table_get(variables, cy_key_of(difference->name)) : NULL;
    if (after->pin)
        put(marks, &marks->marked, after->pin, &cy_mark_changed);
    if (variable)
        put(marks, &marks->marked, variable, mark_for(difference));
    else if (node)
        note_change(marks, node, difference, is_about_node(difference));
    else if (before->graph && !after->graph) // It went with its graph
        return;
    else if (after->graph && after->graph->kind != CY_DISPATCHER_GRAPH)
        note_change(marks, after->graph, difference, false);
    else
        note_change(marks, shown, difference, is_about(difference, "blueprint"));
}

void cy_mark_changes(cy_marks *marks, const cy_scope *before, const cy_scope *after) {
    cy_diff diff = {0};
    marks->has_changes = true;
    marks->before = before;
    if (!cy_diff_blueprints(marks->arena, before, after, &diff))
        return;
    marks->twins = diff.partners;
    mark_graphs(marks, before, &cy_mark_removed);
    mark_graphs(marks, after, &cy_mark_added);
    const cy_blueprint *shown = after ? after->blueprint : before->blueprint;
    if (before && after)
        put(marks, &marks->twins, shown, before->blueprint);
    else
        put(marks, &marks->marked, shown, after ? &cy_mark_added : &cy_mark_removed);
    cy_table old = variables_of(marks, before), now = variables_of(marks, after);
    CY_EACH (const cy_difference, difference, diff.list)
        if (!mark_whole(marks, difference))
            mark_detail(marks, difference, shown, difference->kind == CY_DIFFERENCE_REMOVED ? &old : &now);
}
