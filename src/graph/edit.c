#include "graph/edit.h"

static cy_blueprint *document_of(const cy_pin *pin) {
    return pin->node->graph->blueprint;
}

// For a field that no step has to restore. False when out of memory.
static bool keep(cy_blueprint *blueprint, const char **field, const char *value) {
    *field = cy_blueprint_string(blueprint, value);
    return *field || !value;
}

// Searches from both ends, since passes work through a list in one order or the other. Gives the count if
// the item is not there.
static uint32_t position(const void *list, const void *item) {
    const CY_LIST(const void *) *pointers = list;
    for (uint32_t low = 0, high = pointers->count; low < high; low++) {
        if (pointers->items[--high] == item)
            return high;
        if (pointers->items[low] == item)
            return low;
    }
    return pointers->count;
}

static bool remove_pin_from(cy_pins *list, const cy_pin *pin) {
    uint32_t index = position(list, pin);
    return index == list->count || cy_edit_remove(document_of(pin), list, index);
}

cy_graph *cy_edit_add_graph(cy_blueprint *blueprint, cy_graph_kind kind, const char *id, const char *name) {
    cy_graph *graph = CY_NEW(&blueprint->arena, cy_graph);
    if (!graph || !keep(blueprint, &graph->id, id ? id : name) || !keep(blueprint, &graph->name, name))
        return NULL;
    graph->blueprint = blueprint;
    graph->kind = kind;
    return kind == CY_COLLAPSED_GRAPH || CY_EDIT_APPEND(blueprint, blueprint->graphs, graph) ? graph : NULL;
}

bool cy_edit_add_names(cy_blueprint *blueprint, cy_names *to, const cy_names *from) {
    CY_EACH (const char, name, *from) {
        const char *copy = cy_blueprint_string(blueprint, name);
        if (!copy || !CY_EDIT_APPEND(blueprint, *to, copy))
            return false;
    }
    return true;
}

cy_declaration *cy_edit_add_declaration(cy_blueprint *blueprint, cy_declarations *list,
                                        const cy_declaration *like) {
    cy_declaration *added = CY_NEW(&blueprint->arena, cy_declaration);
    if (!added)
        return NULL;
    added->flags = like->flags;
    added->type = cy_blueprint_type(blueprint, like->type);
    bool ok = (added->type || !like->type) &&
              keep(blueprint, &added->id, like->id ? like->id : cy_declaration_oldest_name(like)) &&
              cy_edit_add_names(blueprint, &added->former_names, &like->former_names) &&
              keep(blueprint, &added->name, like->name) && keep(blueprint, &added->literal, like->literal) &&
              cy_edit_add_properties(blueprint, &added->properties, &like->properties) &&
              CY_EDIT_APPEND(blueprint, *list, added);
    return ok ? added : NULL;
}

cy_node *cy_edit_add_node(cy_graph *graph, const cy_node_class *cls, const char *id, const char *name) {
    cy_blueprint *blueprint = graph->blueprint;
    cy_node *node = CY_NEW(&blueprint->arena, cy_node);
    if (!node)
        return NULL;
    *node = (cy_node){.graph = graph, .cls = cls, .is_removed = true};
    bool ok = keep(blueprint, &node->id, id ? id : name) && keep(blueprint, &node->name, name ? name : id) &&
              CY_EDIT_APPEND(blueprint, graph->nodes, node) &&
              CY_EDIT_SET(blueprint, bool, node->is_removed, false);
    return ok ? node : NULL;
}

bool cy_edit_remove_node(cy_node *node) {
    cy_graph *graph = node->graph;
    CY_EACH (cy_pin, pin, node->pins)
        if (!cy_edit_unlink_all(pin))
            return false;
    uint32_t index = position(&graph->nodes, node);
    return (index == graph->nodes.count || cy_edit_remove(graph->blueprint, &graph->nodes, index)) &&
           CY_EDIT_SET(graph->blueprint, bool, node->is_removed, true);
}

bool cy_edit_set_target(cy_node *node, cy_reference target) {
    cy_blueprint *blueprint = node->graph->blueprint;
    return cy_edit_set_string(blueprint, &node->target.owner, target.owner) &&
           cy_edit_set_string(blueprint, &node->target.name, target.name) &&
           cy_edit_set_string(blueprint, &node->target.id, target.id) &&
           CY_EDIT_SET(blueprint, bool, node->target.is_local, target.is_local);
}

cy_pin *cy_edit_add_pin(cy_node *node, cy_direction direction, const char *id, const char *name,
                        const cy_type_ref *type) {
    cy_blueprint *blueprint = node->graph->blueprint;
    cy_pin *pin = CY_NEW(&blueprint->arena, cy_pin);
    if (!pin)
        return NULL;
    name = name ? name : "";
    *pin = (cy_pin){.node = node, .direction = direction, .type = cy_blueprint_type(blueprint, type)};
    bool ok = pin->type && keep(blueprint, &pin->id, id ? id : name) && keep(blueprint, &pin->name, name) &&
              CY_EDIT_APPEND(blueprint, node->pins, pin);
    return ok ? pin : NULL;
}

bool cy_edit_adopt_part(cy_pin *parent, cy_pin *part) {
    cy_blueprint *blueprint = document_of(parent);
    return (!part->parent || remove_pin_from(&part->parent->parts, part)) &&
           CY_EDIT_APPEND(blueprint, parent->parts, part) &&
           CY_EDIT_SET(blueprint, cy_pin *, part->parent, parent);
}

bool cy_edit_remove_pin(cy_pin *pin) {
    while (pin->parts.count)
        if (!cy_edit_remove_pin(pin->parts.items[pin->parts.count - 1]))
            return false;
    return cy_edit_unlink_all(pin) && (!pin->parent || remove_pin_from(&pin->parent->parts, pin)) &&
           remove_pin_from(&pin->node->pins, pin);
}

bool cy_edit_set_pin_type(cy_pin *pin, const cy_type_ref *type) {
    return type && cy_edit_set_type(document_of(pin), &pin->type, type);
}

bool cy_pins_are_linked(const cy_pin *a, const cy_pin *b) {
    return a->links.count < b->links.count ? position(&a->links, b) < a->links.count
                                           : position(&b->links, a) < b->links.count;
}

bool cy_edit_link(cy_pin *a, cy_pin *b) {
    if (a == b || cy_pins_are_linked(a, b))
        return true;
    // Room comes first, so that a failure outside a command cannot leave a wire with one end.
    cy_blueprint *blueprint = document_of(a);
    return CY_RESERVE(&blueprint->arena.heap, b->links, (size_t)b->links.count + 1) &&
           CY_EDIT_APPEND(blueprint, a->links, b) && CY_EDIT_APPEND(blueprint, b->links, a);
}

bool cy_edit_unlink(cy_pin *a, cy_pin *b) {
    return remove_pin_from(&a->links, b) && remove_pin_from(&b->links, a);
}

bool cy_edit_unlink_all(cy_pin *pin) {
    while (pin->links.count)
        if (!cy_edit_unlink(pin, pin->links.items[pin->links.count - 1]))
            return false;
    return true;
}

static bool pass_literal(const cy_pin *from, cy_pin *to) {
    bool needs_default = !from->literal && !cy_equal(from->default_literal, to->default_literal);
    return cy_edit_set_string(document_of(to), &to->literal,
                              needs_default ? from->default_literal : from->literal);
}

bool cy_edit_copy_wires(const cy_pin *from, cy_pin *to) {
    CY_EACH (cy_pin, far, from->links)
        if (!cy_edit_link(to, far))
            return false;
    return pass_literal(from, to);
}

bool cy_edit_move_wires(cy_pin *from, cy_pin *to) {
    if (from == to)
        return true;
    cy_blueprint *blueprint = document_of(to);
    if (!CY_RESERVE(&blueprint->arena.heap, to->links, (size_t)to->links.count + from->links.count))
        return false;
    // Each wire keeps its place at the far end.
    CY_EACH (cy_pin, far, from->links) {
        uint32_t index = position(&far->links, from);
        if (index == far->links.count)
            continue;
        bool ok = far == to || cy_pins_are_linked(to, far)
                      ? cy_edit_remove(blueprint, &far->links, index)
                      : cy_edit_replace(blueprint, &far->links, index, to) &&
                            CY_EDIT_APPEND(blueprint, to->links, far);
        if (!ok)
            return false;
    }
    return cy_edit_replace_all(blueprint, &from->links, NULL, 0) && pass_literal(from, to);
}

bool cy_edit_set_string(cy_blueprint *blueprint, const char **field, const char *value) {
    const char *copy;
    return cy_equal(*field, value) ||
           (keep(blueprint, &copy, value) && CY_EDIT_SET(blueprint, const char *, *field, copy));
}

bool cy_edit_set_type(cy_blueprint *blueprint, const cy_type_ref **field, const cy_type_ref *type) {
    const cy_type_ref *copy = cy_blueprint_type(blueprint, type);
    return (copy || !type) && CY_EDIT_SET(blueprint, const cy_type_ref *, *field, copy);
}

bool cy_edit_set_property(cy_blueprint *blueprint, cy_properties *properties, const char *key,
                          const char *value) {
    CY_EACH (cy_property, property, *properties)
        if (cy_equal_folded(property->key, key))
            return value ? cy_edit_set_string(blueprint, &property->value, value)
                         : cy_edit_remove(blueprint, properties, property_index);
    return !value || cy_edit_add_property(blueprint, properties, key, value);
}

bool cy_edit_add_property(cy_blueprint *blueprint, cy_properties *properties, const char *key,
                          const char *value) {
    cy_property *property = CY_NEW(&blueprint->arena, cy_property);
    return property && keep(blueprint, &property->key, key) && keep(blueprint, &property->value, value) &&
           CY_EDIT_APPEND(blueprint, *properties, property);
}

bool cy_edit_add_properties(cy_blueprint *blueprint, cy_properties *to, const cy_properties *from) {
    CY_EACH (cy_property, property, *from)
        if (!cy_edit_add_property(blueprint, to, property->key, property->value))
            return false;
    return true;
}

bool cy_edit_free_scratch(cy_blueprint *blueprint, cy_arena *scratch) {
    blueprint->arena.heap.failed |= scratch->heap.failed;
    cy_arena_free(scratch);
    return !blueprint->arena.heap.failed;
}
