// The source is first made to fit, by edits that nobody records, and then copied.
#include "project/editing/paste.h"

#include "formats/json/spelling.h"
#include "formats/unreal/values.h"
#include "graph/commands.h"
#include "graph/edit.h"
#include "graph/rebuild.h"
#include "nodes/catalog.h"
#include "nodes/timeline.h"

// These go on after an edit fails, and the heaps tell of it at the end.
typedef struct paster {
    const cy_scope *scope;
    cy_graph *graph;
    cy_blueprint *blueprint, *source;
    cy_arena *arena;
    cy_pasted *pasted;
    cy_table names;   // The source's own, and those given out
    cy_table renamed; // From a member's old name to its new one
    cy_table selves;  // The source's names for its class
} paster;

static void visit_graph(paster *work, const cy_graph *graph, void (*visit)(paster *work, cy_node *node)) {
    CY_EACH (cy_node, node, graph->nodes) {
        visit(work, node);
        if (node->inner)
            visit_graph(work, node->inner, visit);
    }
}

static void visit_source(paster *work, void (*visit)(paster *work, cy_node *node)) {
    CY_EACH (const cy_graph, graph, work->source->graphs)
        visit_graph(work, graph, visit);
}

// The source's class

// A class that the project declares keeps its meaning.
static void note_self(paster *work, const char *name) {
    const cy_class *cls = cy_scope_find_class(work->scope, name);
    if (!cls || cls->shape.origin == CY_ORIGIN_INFERRED)
        cy_table_put(&work->arena->heap, &work->selves, cy_key_of_name(name), name);
}

static bool means_self(const paster *work, const char *name) {
    return name && cy_table_get(&work->selves, cy_key_of_name(name));
}

static void bind_type(paster *work, const cy_type_ref **field, bool is_self) {
    if (!*field)
        return;
    cy_type_ref type = **field;
    cy_terminal *terminals[] = {&type.item, &type.value};
    for (size_t i = 0; i < CY_COUNT(terminals); i++) {
        cy_kind kind = terminals[i]->kind;
        if ((kind == CY_KIND_OBJECT || kind == CY_KIND_CLASS || kind == CY_KIND_NAMED) &&
            (is_self || means_self(work, terminals[i]->name)))
            *terminals[i] = (cy_terminal){kind, work->blueprint->name, NULL, terminals[i]->category};
    }
    cy_edit_set_type(work->source, field, &type);
}

static void bind_declarations(paster *work, const cy_declarations *list) {
    CY_EACH (cy_declaration, declaration, *list)
        bind_type(work, &declaration->type, false);
}

static void bind_signature(paster *work, const cy_graph *graph) {
    bind_declarations(work, &graph->inputs);
    bind_declarations(work, &graph->outputs);
    bind_declarations(work, &graph->locals);
}

// Whether it stands for this object, under the name of the class that it was copied from.
static bool is_own_self(const paster *work, const cy_pin *pin) {
    const cy_class *cls = cy_scope_find_class(work->scope, pin->type->item.name);
    if (!cy_equal(pin->name, "self") || pin->node->target.owner || !cls)
        return false;
    return pin->direction == CY_OUTPUT || (!pin->links.count && cls->shape.origin == CY_ORIGIN_DOCUMENT &&
                                           !cy_class_is_a(work->scope->self, cls));
}

static void bind_node(paster *work, cy_node *node) {
    const char *own = work->blueprint->name;
    if (means_self(work, node->target.owner))
        node->target.owner = own;
    if (means_self(work, node->target.name) && node->cls->role == CY_ROLE_PLAIN)
        node->target.name = own;
    CY_EACH (cy_pin, pin, node->pins) {
        bind_type(work, &pin->type, is_own_self(work, pin));
        if (pin->literal && pin->type->item.kind == CY_KIND_CLASS &&
            means_self(work, cy_unreal_class_name(work->arena, pin->literal)))
            pin->literal = own;
    }
    bind_declarations(work, &node->parameters);
    if (!node->cls->unreal_class && node->cls->describe && node->unreal_class) { // It never came from Unreal
        node->unreal_class = NULL;
        node->properties.count = 0;
    }
    if (node->inner)
        bind_signature(work, node->inner);
}

static void bind_to_self(paster *work) {
    note_self(work, work->source->name);
    CY_EACH (const char, alias, work->source->aliases)
        note_self(work, alias);
    bind_declarations(work, &work->source->variables);
    CY_EACH (const cy_graph, graph, work->source->graphs)
        bind_signature(work, graph);
    visit_source(work, bind_node);
}

// Names that clash

static void note_name(paster *work, const char *name) {
    if (name)
        cy_table_put(&work->arena->heap, &work->names, cy_key_of_name(name), name);
}

static void note_node_name(paster *work, cy_node *node) {
    note_name(work, node->target.name);
}

static const char *another_name(paster *work, const char *stem) {
    const char *name;
    unsigned number = 0;
    do
        name = cy_arena_format(work->arena, "%s_%u", stem, ++number);
    while (name && (cy_name_is_taken(work->scope, name) || cy_table_get(&work->names, cy_key_of_name(name))));
    note_name(work, name);
    return name ? name : stem;
}

// An inherited function's name is free, since taking it overrides the function.
static bool clashes(const paster *work, const char *name) {
    const cy_class *self = work->scope->self;
    const cy_function *function = cy_class_find_function(self, name, name);
    return function ? function->cls == self : cy_name_is_taken(work->scope, name);
}

static const char *rename_member(paster *work, const char *old) {
    const char *name = another_name(work, old);
    cy_table_put(&work->arena->heap, &work->renamed, cy_key_of_name(old), name);
    return name;
}

static void make_custom(paster *work, cy_node *event) {
    const cy_function *function = cy_class_find_function(work->scope->self, NULL, event->target.name);
    if (function && !event->parameters.count)
        cy_add_parameters_of(function, event);
    event->cls = cy_node_class_named("CustomEvent");
    event->unreal_class = NULL;
    event->properties.count = 0;
    event->target = (cy_reference){.name = another_name(work, cy_json_short_event_name(event->target.name))};
}

static void meet_event(paster *work, cy_node *event) {
    cy_node *old = cy_find_event(work->blueprint, event->target.name);
    bool is_wired = false;
    for (uint32_t i = 0; old && i < old->pins.count; i++)
        is_wired |= old->pins.items[i]->links.count > 0;
    if (is_wired)
        make_custom(work, event);
    else if (old)
        cy_command_remove_node(work->scope, old);
}

static void settle_clash(paster *work, cy_node *node) {
    if (node->cls == &cy_timeline_node)
        node->target.name = cy_timeline_name(node);
    if (!node->target.name)
        return;
    if (cy_equal(node->cls->name, "Event"))
        meet_event(work, node);
    else if ((node->cls == &cy_timeline_node || cy_equal(node->cls->name, "CustomEvent")) &&
             clashes(work, node->target.name))
        node->target = (cy_reference){.name = rename_member(work, node->target.name)};
}

// Where a member of this name is already there, the node means that one, whatever id it came with.
static void follow_names(paster *work, cy_node *node) {
    cy_reference *target = &node->target;
    cy_role role = node->cls->role;
    if (!target->name || target->is_local || role == CY_ROLE_EVENT || node->cls->targets_type ||
        (target->owner && !cy_equal_folded(target->owner, work->blueprint->name)))
        return;
    const char *name = cy_table_get(&work->renamed, cy_key_of_name(target->name));
    cy_pin *value = role == CY_ROLE_GET ? cy_node_output(node, target->name) : NULL;
    if (name && value)
        value->name = name;
    if (name)
        *target = (cy_reference){target->owner, name};
    else if (role != CY_ROLE_PLAIN && cy_name_is_taken(work->scope, target->name))
        *target = cy_command_target(work->scope, work->graph, node->cls,
                                    target->owner ? target->owner : "self", target->name);
}

// Part of a function, copied without its entry, goes into the graph as any loose nodes do.
static bool is_loose(const cy_graph *graph) {
    CY_EACH (const cy_node, node, graph->nodes)
        if (node->cls->role == CY_ROLE_ENTRY)
            return false;
    return graph->kind == CY_EVENT_GRAPH || graph->nodes.count;
}

static void settle_clashes(paster *work) {
    visit_source(work, note_node_name);
    CY_EACH (const cy_graph, graph, work->source->graphs)
        note_name(work, graph->name);
    CY_EACH (cy_graph, graph, work->source->graphs)
        if (!is_loose(graph) && graph->nodes.count && clashes(work, graph->name)) {
            cy_edit_set_string(work->source, &graph->name, rename_member(work, graph->name));
            cy_edit_set_string(work->source, &graph->id, graph->name);
        }
    visit_source(work, settle_clash);
    visit_source(work, follow_names);
}

// Copying

static void add_declarations(paster *work, cy_declarations *to, const cy_declarations *from) {
    CY_EACH (const cy_declaration, declaration, *from)
        cy_edit_add_declaration(work->blueprint, to, declaration);
}

static void add_variables(paster *work) {
    const cy_class *self = work->scope->self;
    CY_EACH (cy_declaration, variable, work->source->variables) {
        if (!variable->type || cy_class_find_variable(self, NULL, variable->name))
            continue;
        if (work->blueprint->kind != CY_BLUEPRINT_CLASS)
            cy_edit_refuse(work->blueprint, "a library cannot have the variable %s", variable->name);
        if (cy_class_find_variable(self, variable->id, NULL))
            variable->id = cy_blueprint_fresh_id(work->blueprint, variable->name);
        cy_edit_add_declaration(work->blueprint, &work->blueprint->variables, variable);
    }
    CY_EACH (const char, name, work->source->interfaces) {
        const cy_class *cls = cy_scope_find_class(work->scope, name);
        if (!cls || !cy_class_is_a(self, cls))
            cy_edit_add_names(work->blueprint, &work->blueprint->interfaces, &(cy_names){&name, 1});
    }
}

static void add_graph(paster *work, const cy_graph *from) {
    if (!from->nodes.count && clashes(work, from->name))
        return;
    cy_graph *graph = cy_command_add_graph(work->blueprint, from->kind, from->name, from->is_pure);
    if (!graph)
        return;
    if (!cy_name_is_taken(work->scope, from->id))
        cy_edit_set_string(work->blueprint, &graph->id, from->id);
    add_declarations(work, &graph->inputs, &from->inputs);
    add_declarations(work, &graph->outputs, &from->outputs);
    add_declarations(work, &graph->locals, &from->locals);
    cy_edit_add_properties(work->blueprint, &graph->properties, &from->properties);
    cy_edit_copy_nodes(graph, from);
    if (from->kind != CY_DISPATCHER_GRAPH)
        (void)CY_PUSH(&work->arena->heap, work->pasted->graphs, cy_arena_string(work->arena, graph->id));
}

// A local that the function lacks is declared. Outside a function it becomes a member.
static void place_local(paster *work, cy_node *node) {
    cy_graph *function = (cy_graph *)cy_graph_outermost(work->graph);
    if (!node->target.is_local)
        return;
    node->target = (cy_reference){.name = node->target.name, .is_local = function->kind == CY_FUNCTION_GRAPH};
    const cy_declaration *known =
        cy_graph_find_local(function, &(cy_reference){.name = node->target.name, .id = ""});
    const cy_pin *pin =
        (node->cls->role == CY_ROLE_GET ? cy_node_output : cy_node_input)(node, node->target.name);
    cy_declaration like = {.name = node->target.name, .type = pin ? pin->type : NULL};
    if (node->target.is_local && known)
        node->target.id = known->id;
    else if (node->target.is_local && pin)
        cy_command_add_declaration(work->scope, (cy_section){work->blueprint, &function->locals, function},
                                   &like);
}

static void renew_id(paster *work, cy_node *node) {
    const char *id = cy_blueprint_fresh_id(work->blueprint, node->id);
    if (!id)
        return;
    node->name = cy_equal(node->name, node->id) ? id : node->name;
    node->id = id;
    cy_edit_set_property(work->source, &node->properties, "NodeGuid", NULL);
}

static void add_nodes(paster *work, cy_graph *from, cy_table *ids) {
    cy_graph *graph = work->graph;
    for (uint32_t i = from->nodes.count; i-- > 0;)
        if (from->nodes.items[i]->cls->role == CY_ROLE_RESULT && graph->kind != CY_FUNCTION_GRAPH)
            cy_edit_remove_node(from->nodes.items[i]);
    visit_graph(work, from, place_local);
    CY_EACH (cy_node, node, from->nodes) {
        if (cy_table_get(ids, cy_key_of(node->id)))
            renew_id(work, node);
        cy_table_put(&work->arena->heap, ids, cy_key_of(node->id), node);
        (void)CY_PUSH(&work->arena->heap, work->pasted->nodes, cy_arena_string(work->arena, node->id));
    }
    uint32_t first = graph->nodes.count;
    if (!from->nodes.count || !cy_require_body(graph) || !cy_edit_copy_nodes(graph, from))
        return;
    for (uint32_t i = first; i < graph->nodes.count; i++) {
        cy_node *node = graph->nodes.items[i];
        cy_require_place(work->scope, node, cy_graph_outermost(graph)->kind);
        if (node->cls->role == CY_ROLE_RESULT)
            cy_node_rebuild(work->scope, node);
    }
}

static void paste(paster *work) {
    bind_to_self(work);
    settle_clashes(work);
    add_variables(work);
    cy_table ids = {0};
    CY_EACH (const cy_node, node, work->graph->nodes)
        cy_table_put(&work->arena->heap, &ids, cy_key_of(node->id), node);
    CY_EACH (cy_graph, graph, work->source->graphs) {
        if (is_loose(graph))
            add_nodes(work, graph, &ids);
        else
            add_graph(work, graph);
    }
    cy_blueprint_settle(work->scope, work->blueprint);
}

bool cy_command_paste(const cy_scope *scope, cy_graph *graph, cy_blueprint *source, cy_arena *arena,
                      cy_pasted *pasted) {
    cy_blueprint *blueprint = graph->blueprint;
    *pasted = (cy_pasted){0};
    cy_edit_begin(blueprint);
    if (source->kind == CY_BLUEPRINT_STRUCT || source->kind == CY_BLUEPRINT_ENUM)
        cy_edit_refuse(blueprint, "this is the %s %s, which needs a file of its own",
                       cy_json_file_kinds[source->kind].word, source->name);
    else if (!scope->self || !scope->self->shape.arena)
        cy_edit_refuse(blueprint, "the declarations of %s have errors, which must be put right first",
                       blueprint->name);
    else
        paste(&(paster){scope, graph, blueprint, source, arena, pasted});
    blueprint->arena.heap.failed |= arena->heap.failed || source->arena.heap.failed;
    return cy_edit_end(blueprint);
}

bool cy_command_adopt_inferred(cy_blueprint *blueprint) {
    cy_edit_begin(blueprint);
    CY_EACH (cy_declaration, variable, blueprint->variables)
        CY_EDIT_SET(blueprint, uint32_t, variable->flags, variable->flags & ~(uint32_t)CY_FIELD_INFERRED);
    return cy_edit_end(blueprint);
}
