// Copies of nodes, graphs and whole documents.
#include "graph/edit.h"
#include "graph/pasted.h"

typedef struct copier {
    cy_blueprint *to;
    cy_arena scratch;
    cy_table pins; // From each original to its copy
} copier;

static bool copy_nodes(copier *work, cy_graph *to, const cy_graph *from);

static bool copy_declarations(cy_blueprint *blueprint, cy_declarations *to, const cy_declarations *from) {
    CY_EACH (cy_declaration, declaration, *from)
        if (!cy_edit_add_declaration(blueprint, to, declaration))
            return false;
    return true;
}

static cy_graph *copy_graph(copier *work, const cy_graph *from) {
    cy_graph *graph = cy_edit_add_graph(work->to, from->kind, from->id, from->name);
    if (!graph)
        return NULL;
    graph->is_pure = from->is_pure;
    bool ok = copy_declarations(work->to, &graph->inputs, &from->inputs) &&
              copy_declarations(work->to, &graph->outputs, &from->outputs) &&
              copy_declarations(work->to, &graph->locals, &from->locals) &&
              cy_edit_add_properties(work->to, &graph->properties, &from->properties) &&
              copy_nodes(work, graph, from);
    return ok ? graph : NULL;
}

static bool copy_pin(copier *work, cy_node *node, const cy_pin *from) {
    cy_pin *pin = cy_edit_add_pin(node, from->direction, from->id, from->name, from->type);
    if (!pin)
        return false;
    pin->flags = from->flags;
    return CY_RESERVE(&work->to->arena.heap, pin->links, from->links.count) &&
           CY_RESERVE(&work->to->arena.heap, pin->parts, from->parts.count) &&
           cy_edit_set_type(work->to, &pin->pattern, from->pattern) &&
           cy_edit_set_string(work->to, &pin->literal, from->literal) &&
           cy_edit_set_string(work->to, &pin->default_literal, from->default_literal) &&
           cy_edit_add_properties(work->to, &pin->properties, &from->properties) &&
           cy_table_put(&work->scratch.heap, &work->pins, cy_key_of_pointer(from), pin);
}

static bool copy_node(copier *work, cy_graph *graph, const cy_node *from) {
    cy_node *node = cy_edit_add_node(graph, from->cls, from->id, from->name);
    if (!node || !CY_RESERVE(&work->to->arena.heap, node->pins, from->pins.count))
        return false;
    node->x = from->x;
    node->y = from->y;
    node->has_position = from->has_position;
    node->is_disabled = from->is_disabled;
    node->is_stale_in_file = from->is_stale_in_file;
    node->brought_pins = from->brought_pins;
    node->line = from->line;
    CY_EACH (cy_pin, pin, from->pins)
        if (!copy_pin(work, node, pin))
            return false;
    CY_EACH (const cy_pasted_pin, pasted, from->pasted)
        if (!cy_edit_add_pasted_pin(node, pasted))
            return false;
    node->inner = from->inner ? copy_graph(work, from->inner) : NULL;
    return (node->inner || !from->inner) && cy_edit_set_target(node, from->target) &&
           cy_edit_set_string(work->to, &node->unreal_class, from->unreal_class) &&
           cy_edit_set_string(work->to, &node->comment, from->comment) &&
           copy_declarations(work->to, &node->parameters, &from->parameters) &&
           cy_edit_add_properties(work->to, &node->properties, &from->properties);
}

static cy_pin *copy_of(const copier *work, const cy_pin *pin) {
    return cy_table_get(&work->pins, cy_key_of_pointer(pin));
}

// `to` already has the room, so wires get both of their ends or neither.
static void copy_pin_list(const copier *work, cy_pins *to, const cy_pins *from) {
    CY_EACH (cy_pin, pin, *from)
        if (copy_of(work, pin))
            to->items[to->count++] = copy_of(work, pin);
}

static bool copy_nodes(copier *work, cy_graph *to, const cy_graph *from) {
    uint32_t count = from->nodes.count; // The two graphs may be one
    for (uint32_t i = 0; i < count; i++)
        if (!copy_node(work, to, from->nodes.items[i]))
            return false;
    for (uint32_t i = 0; i < count; i++) {
        CY_EACH (cy_pin, pin, from->nodes.items[i]->pins) {
            cy_pin *copy = copy_of(work, pin);
            copy->parent = copy_of(work, pin->parent);
            copy_pin_list(work, &copy->parts, &pin->parts);
            copy_pin_list(work, &copy->links, &pin->links);
        }
    }
    return true;
}

bool cy_edit_copy_nodes(cy_graph *to, const cy_graph *from) {
    copier work = {.to = to->blueprint};
    cy_arena_init(&work.scratch, work.to->arena.parent);
    bool ok = copy_nodes(&work, to, from);
    return cy_edit_free_scratch(work.to, &work.scratch) && ok;
}

cy_blueprint *cy_blueprint_clone(cy_heap *heap, const cy_blueprint *blueprint) {
    cy_blueprint *clone = cy_blueprint_create(heap, blueprint->kind, blueprint->name, blueprint->file);
    if (!clone)
        return NULL;
    copier work = {.to = clone};
    cy_arena_init(&work.scratch, heap);
    clone->is_inferred = blueprint->is_inferred;
    clone->mark = blueprint->mark;
    bool ok = cy_edit_set_string(clone, &clone->parent, blueprint->parent) &&
              cy_edit_add_names(clone, &clone->aliases, &blueprint->aliases) &&
              cy_edit_add_names(clone, &clone->interfaces, &blueprint->interfaces) &&
              cy_edit_add_names(clone, &clone->former_names, &blueprint->former_names) &&
              copy_declarations(clone, &clone->variables, &blueprint->variables) &&
              cy_edit_add_properties(clone, &clone->foreign_keys, &blueprint->foreign_keys) &&
              cy_edit_add_properties(clone, &clone->properties, &blueprint->properties);
    CY_EACH (cy_graph, graph, blueprint->graphs)
        ok = ok && copy_graph(&work, graph);
    if (cy_edit_free_scratch(clone, &work.scratch) && ok)
        return clone;
    cy_blueprint_destroy(clone);
    return NULL;
}
