// Bringing a whole document into line with today's declarations: names first, then pins, then literals.
#include "graph/edit.h"
#include "graph/literals.h"
#include "graph/matching.h"
#include "graph/rebuild.h"

// A wildcard that takes another struct may change its parts' types, and so more wildcards'.
enum { MOST_ROUNDS = 16 };

typedef struct follower {
    const cy_scope *scope;
    cy_blueprint *blueprint;
    cy_arena scratch;
    CY_LIST(const cy_type_ref *) old_types; // Of the pins of the node whose turn it is
    cy_pins old_pins;
    cy_pins retyped;
    size_t changes;
} follower;

// Names of types

static bool rename_terminal(const follower *work, cy_terminal *terminal) {
    cy_kind kind = terminal->kind;
    bool may_be_type = kind == CY_KIND_STRUCT || kind == CY_KIND_ENUM || kind == CY_KIND_NAMED;
    const cy_type *type =
        may_be_type && terminal->name ? cy_registry_find_type(work->scope->registry, terminal->name) : NULL;
    if (!cy_type_is_declared(type) || cy_equal_folded(type->name, terminal->name))
        return false;
    *terminal = (cy_terminal){kind, type->name, type->ref.item.path};
    return true;
}

static void rename_type(follower *work, const cy_type_ref **field) {
    cy_type_ref type = **field;
    bool is_renamed = rename_terminal(work, &type.item);
    is_renamed |= type.container == CY_MAP_OF && rename_terminal(work, &type.value);
    if (is_renamed)
        cy_edit_set_type(work->blueprint, field, &type);
}

static void update_literal(follower *work, const cy_type *type, const char **literal) {
    if (type)
        cy_edit_set_string(work->blueprint, literal,
                           cy_literal_updated(work->scope->registry, &work->scratch, type, *literal));
}

// Signatures

static const cy_type *type_of_declaration(const follower *work, const cy_declaration *declaration) {
    const cy_class *self = work->scope->self;
    if (declaration->type || !self)
        return cy_scope_resolve(work->scope, declaration->type);
    const cy_field *inherited = cy_class_find_variable(self, declaration->id, declaration->name);
    return inherited ? inherited->type : NULL;
}

// Gives the number that changed.
static size_t follow_declarations(follower *work, const cy_declarations *list) {
    size_t changes = 0;
    CY_EACH (cy_declaration, declaration, *list) {
        cy_declaration before = *declaration;
        if (declaration->type)
            rename_type(work, &declaration->type);
        if (declaration->literal)
            update_literal(work, type_of_declaration(work, declaration), &declaration->literal);
        bool is_changed = declaration->type != before.type || declaration->literal != before.literal;
        changes += is_changed && !(declaration->flags & CY_FIELD_INFERRED);
    }
    return changes;
}

static void follow_signature(follower *work, const cy_graph *graph) {
    work->changes += follow_declarations(work, &graph->inputs) + follow_declarations(work, &graph->outputs) +
                     follow_declarations(work, &graph->locals);
    CY_EACH (cy_node, node, graph->nodes) {
        if (follow_declarations(work, &node->parameters))
            CY_EDIT_SET(work->blueprint, bool, node->is_stale_in_file, true);
        if (node->inner)
            follow_signature(work, node->inner);
    }
}

// Nodes

static void rename_target(follower *work, cy_node *node) {
    cy_reference target = cy_node_declared_target(work->scope, node);
    if (!target.name || cy_equal_folded(target.name, node->target.name))
        return;
    cy_edit_set_target(node, target);
    // Unreal's spellings of a type's old name. Its writer makes them afresh.
    static const char *const keys[] = {"StructType", "Enum", "IndexPinType"};
    for (size_t i = 0; node->cls->targets_type && i < CY_COUNT(keys); i++)
        cy_edit_set_property(work->blueprint, &node->properties, keys[i], NULL);
}

static void note_retyped(follower *work, const cy_node *node) {
    CY_EACH (cy_pin, pin, work->old_pins) {
        const cy_type_ref *old = work->old_types.items[pin_index];
        if (old == pin->type || !pin->links.count || pin->flags & CY_PIN_ORPHANED)
            continue;
        const cy_type *was = cy_scope_resolve(work->scope, old),
                      *is = cy_scope_resolve(work->scope, pin->type);
        // Unreal chose the types of a pasted node's neighbours, and they stay while they still fit.
        bool still_fits = was && is && cy_type_accepts(was, is) && cy_type_accepts(is, was);
        if (!(node->unreal_class && still_fits))
            (void)CY_PUSH(&work->scratch.heap, work->retyped, pin);
    }
}

static void follow_pins(follower *work, cy_node *node) {
    work->old_pins.count = work->old_types.count = 0;
    CY_EACH (cy_pin, pin, node->pins) {
        rename_type(work, &pin->type);
        if (CY_PUSH(&work->scratch.heap, work->old_types, pin->type))
            (void)CY_PUSH(&work->scratch.heap, work->old_pins, pin);
    }
    if (!work->scratch.heap.failed && cy_node_follow(work->scope, node))
        note_retyped(work, node);
}

static void follow_literals(follower *work, cy_node *node) {
    CY_EACH (cy_pin, pin, node->pins) {
        if (!pin->literal || !*pin->literal || pin->flags & CY_PIN_ORPHANED)
            continue;
        const cy_type *type = cy_scope_resolve(work->scope, pin->type);
        update_literal(work, type, &pin->literal);
        update_literal(work, type, &pin->default_literal);
    }
}

// A document shares its strings and types, so their addresses stand for them.
static cy_key fingerprint(const cy_node *node) {
    cy_key key = cy_key_of_pointer(node->target.name);
    CY_EACH (const cy_pin, pin, node->pins) {
        const void *fields[] = {pin, pin->name, pin->type, pin->literal, pin->parent};
        key = cy_key_join(key, cy_key_of_bytes((const void *)fields, sizeof fields));
        key = cy_key_join(key, pin->flags & CY_PIN_ORPHANED);
    }
    return key;
}

static void follow_nodes(follower *work, cy_graph *graph) {
    CY_EACH (cy_node, node, graph->nodes)
        rename_target(work, node);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        work->retyped.count = 0;
        CY_EACH (cy_node, node, graph->nodes)
            follow_pins(work, node);
        if (!work->retyped.count || !cy_graph_renew_wildcards(work->scope, graph, &work->retyped))
            break;
    }
    CY_EACH (cy_node, node, graph->nodes)
        follow_literals(work, node);
}

static void follow_graph(follower *work, cy_graph *graph) {
    cy_key *before = CY_NEW_ARRAY(&work->scratch, cy_key, graph->nodes.count + 1);
    if (!before)
        return;
    CY_EACH (cy_node, node, graph->nodes) {
        before[node_index] = fingerprint(node);
        if (node->inner) {
            node->inner->outer = graph;
            follow_graph(work, node->inner);
        }
    }
    follow_nodes(work, graph);
    CY_EACH (cy_node, node, graph->nodes) {
        work->changes += node->is_stale_in_file || fingerprint(node) != before[node_index];
        CY_EDIT_SET(work->blueprint, bool, node->is_stale_in_file, false);
    }
}

bool cy_blueprint_follow_types(const cy_scope *scope, cy_blueprint *blueprint, size_t *rebuilt_nodes) {
    if (blueprint->is_inferred)
        return true;
    follower work = {scope, blueprint};
    cy_arena_init(&work.scratch, blueprint->arena.parent);
    work.changes = follow_declarations(&work, &blueprint->variables);
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        follow_signature(&work, graph);
    CY_EACH (cy_graph, graph, blueprint->graphs)
        follow_graph(&work, graph);
    *rebuilt_nodes += work.changes;
    return cy_edit_free_scratch(blueprint, &work.scratch);
}
