// Which nodes must have their pins written out.
//
// No rule could know that for every kind of node, so the writer tries: it writes a draft, reads it back, and
// compares each node with its twin there. Those that came back different list their pins in the next draft.
#include "formats/formats.h"
#include "formats/json/writer.h"
#include "graph/rebuild.h"
#include "nodes/picked_class.h"

#include <errno.h>

// Wildcards depend on their neighbours, so faults could show one draft at a time. These end that.
enum { DRAFTS_BEFORE_ALL_WILDCARDS = 3, DRAFTS_BEFORE_ALL_NODES = 6 };

typedef CY_LIST(const cy_node *) node_list;

typedef struct comparison {
    cy_json_writer *writer;
    cy_table pins;         // Of the draft
    node_list fixed, wild; // The nodes that differ, by whether they have wildcards
} comparison;

static bool is_inferred(const cy_scope *scope, const cy_terminal *terminal, cy_kind kind) {
    if (terminal->kind != kind || !terminal->name)
        return false;
    if (kind == CY_KIND_OBJECT || kind == CY_KIND_CLASS) {
        const cy_class *cls = cy_scope_find_class(scope, terminal->name);
        return !cls || cls->shape.origin == CY_ORIGIN_INFERRED;
    }
    const cy_type *type = cy_registry_find_type(scope->registry, terminal->name);
    return !type || type->origin == CY_ORIGIN_INFERRED;
}

static bool mentions_inferred(const cy_scope *scope, const cy_type_ref *type, cy_kind kind) {
    return is_inferred(scope, &type->item, kind) || is_inferred(scope, &type->value, kind);
}

// A draft is read among today's inferred types. A saved file must still give the evidence for them.
static bool is_evidence(const cy_scope *scope, const cy_pin *twin) {
    const cy_type_ref *type = twin->type;
    bool has_struct = mentions_inferred(scope, type, CY_KIND_STRUCT);
    if (mentions_inferred(scope, type, CY_KIND_ENUM) || (has_struct && twin->parts.count))
        return true;
    cy_role role = twin->node->cls->role;
    bool is_typed_elsewhere = twin->pattern || cy_role_is_variable(role) || role == CY_ROLE_EVENT ||
                              role == CY_ROLE_ENTRY || role == CY_ROLE_RESULT || role == CY_ROLE_CALL;
    return !is_typed_elsewhere && (has_struct || mentions_inferred(scope, type, CY_KIND_OBJECT) ||
                                   mentions_inferred(scope, type, CY_KIND_CLASS));
}

// Only a pin says that a class which nobody declares is an interface.
static bool shows_inferred_class(const cy_scope *scope, const cy_pin *pin) {
    const cy_terminal *type = &pin->type->item;
    if (cy_equal(type->category, "interface"))
        return is_inferred(scope, type, CY_KIND_OBJECT);
    bool may_pick = type->kind == CY_KIND_CLASS && pin->direction == CY_INPUT && !pin->links.count;
    const cy_class *picked = may_pick ? cy_picked_class(scope, pin) : NULL;
    return picked && picked->shape.origin == CY_ORIGIN_INFERRED;
}

static bool has_inferred_target(const cy_scope *scope, const cy_node *node) {
    const cy_reference *target = &node->target;
    cy_role role = node->cls->role;
    if (!target->name)
        return cy_json_needs_target(node->cls);
    if (role == CY_ROLE_CALL) {
        const cy_function *function = cy_scope_find_function(scope, target);
        return function && (function->flags & CY_FUNCTION_EXTERNAL || cy_function_stands_in(function, node) ||
                            (function->cls && function->cls->shape.origin == CY_ORIGIN_INFERRED));
    }
    if (!cy_role_is_variable(role) || target->is_local)
        return false;
    const cy_field *variable = cy_scope_find_variable(scope, target);
    const cy_class *cls = cy_scope_find_owner(scope, target);
    return variable && variable->flags & CY_FIELD_INFERRED &&
           cy_class_variable_owner(cls, variable) != scope->self;
}

static bool is_like(const cy_pin *pin, const cy_pin *twin) {
    uint32_t differing = pin->flags ^ twin->flags;
    if (pin->parts.count != twin->parts.count || !pin->parent != !twin->parent ||
        pin->links.count != twin->links.count)
        return false;
    if (!pin->node->unreal_class)
        return !differing && cy_equal(pin->name, twin->name) && cy_type_ref_equal(pin->type, twin->type);
    return !(differing & (CY_PIN_ORPHANED | CY_PIN_PLACEHOLDER)) && cy_pin_can_take_name(twin, pin->name) &&
           cy_pin_can_take_type(twin, pin->type);
}

// Whether the unreal section can record that only one of a node and its twin has this pin.
static bool can_stand_alone(const cy_pin *pin) {
    return pin->node->unreal_class && !pin->parent && !pin->parts.count && !pin->links.count &&
           !(pin->flags & (CY_PIN_ORPHANED | CY_PIN_PLACEHOLDER)) &&
           (pin->flags & CY_PIN_HIDDEN || cy_equal(pin->name, "self") ||
            (!cy_pin_suits_series(pin) &&
             (!pin->literal || cy_json_same_literal(pin->literal, pin->default_literal))));
}

static bool has_same_series(const comparison *work, const cy_node *node, const cy_node *twin) {
    uint32_t at = 0;
    CY_EACH (const cy_pin, pin, node->pins) {
        const cy_pin *other = cy_json_twin_of(work->writer, pin);
        if (!other || !cy_pin_suits_series(other))
            continue;
        while (at < twin->pins.count && twin->pins.items[at] != other)
            at++;
        if (at == twin->pins.count)
            return false;
    }
    return true;
}

static bool has_only_mentions(const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (!(pin->flags & (CY_PIN_PLACEHOLDER | CY_PIN_ORPHANED)))
            return false;
    return true;
}

// A data wire may mention the id of an execution pin, or the reverse, and then two pins have it.
static cy_key key_of_pin(const cy_node *node, const cy_pin *pin, bool is_mention) {
    return cy_key_join(cy_pin_key(node, pin->direction, pin->id), is_mention);
}

static const cy_pin *find_twin(const comparison *work, const cy_pin *pin) {
    bool is_mention = cy_json_is_mention(pin);
    const cy_pin *twin = cy_table_get(&work->pins, key_of_pin(pin->node, pin, is_mention));
    return twin ? twin : cy_table_get(&work->pins, key_of_pin(pin->node, pin, !is_mention));
}

static bool came_back_whole(comparison *work, const cy_node *node, const cy_node *twin) {
    cy_json_writer *writer = work->writer;
    cy_heap *heap = &writer->arena.heap;
    cy_table_put(heap, &writer->twins, cy_key_of_pointer(node), twin);
    CY_EACH (const cy_pin, pin, twin->pins) {
        cy_table_put(heap, &work->pins, key_of_pin(node, pin, cy_json_is_mention(pin)), pin);
        if (!(pin->flags & CY_PIN_PLACEHOLDER))
            cy_table_put(heap, &writer->extras, cy_key_of_pointer(pin), pin);
    }
    // An empty list of pins would not keep a node from getting its usual ones.
    bool is_whole = has_only_mentions(node) || !has_only_mentions(twin);
    CY_EACH (const cy_pin, pin, node->pins) {
        const cy_pin *other = find_twin(work, pin);
        if (other) {
            cy_table_put(heap, &writer->twins, cy_key_of_pointer(pin), other);
            cy_table_remove(&writer->extras, cy_key_of_pointer(other));
        }
        if (!(pin->flags & CY_PIN_PLACEHOLDER))
            is_whole &= other ? is_like(pin, other) && !is_evidence(writer->scope, other) &&
                                    !shows_inferred_class(writer->scope, pin)
                              : can_stand_alone(pin);
    }
    CY_EACH (const cy_pin, pin, twin->pins)
        is_whole &= !cy_table_get(&writer->extras, cy_key_of_pointer(pin)) || can_stand_alone(pin);
    return is_whole && has_same_series(work, node, twin) && !has_inferred_target(writer->scope, node);
}

static bool has_wildcards(const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->pattern)
            return true;
    return false;
}

static void compare_graphs(comparison *work, const cy_graph *graph, const cy_graph *draft, int drafts) {
    CY_EACH (const cy_node, node, graph->nodes) {
        const cy_node *twin = draft->nodes.items[node_index];
        if (node->inner)
            compare_graphs(work, node->inner, twin->inner, drafts);
        if (cy_json_lists_pins(work->writer, node))
            continue;
        bool is_wild = has_wildcards(node);
        bool is_given_up = drafts > (is_wild ? DRAFTS_BEFORE_ALL_WILDCARDS : DRAFTS_BEFORE_ALL_NODES);
        node_list *faults = is_wild ? &work->wild : &work->fixed;
        if (is_given_up || !came_back_whole(work, node, twin))
            (void)CY_PUSH(&work->writer->arena.heap, *faults, node);
    }
}

// A file has its dispatchers before its other graphs.
static void compare_documents(comparison *work, const cy_blueprint *draft, int drafts) {
    uint32_t at = 0;
    while (at < draft->graphs.count && draft->graphs.items[at]->kind == CY_DISPATCHER_GRAPH)
        at++;
    CY_EACH (const cy_graph, graph, work->writer->scope->blueprint->graphs)
        if (graph->kind != CY_DISPATCHER_GRAPH)
            compare_graphs(work, graph, draft->graphs.items[at++], drafts);
}

// Whether any node had to be added. A wildcard may only have suffered from its neighbour, so those wait.
static bool list_faults(cy_json_writer *writer, const cy_blueprint *draft, int drafts) {
    comparison work = {writer};
    writer->twins = writer->extras = (cy_table){0};
    compare_documents(&work, draft, drafts);
    const node_list *faults = work.fixed.count ? &work.fixed : &work.wild;
    CY_EACH (const cy_node, node, *faults)
        cy_table_put(&writer->arena.heap, &writer->listed, cy_key_of_pointer(node), node);
    return faults->count > 0;
}

static void list_nodes_without_targets(cy_json_writer *writer, const cy_graph *graph) {
    CY_EACH (const cy_node, node, graph->nodes) {
        if (cy_json_needs_target(node->cls) && !node->target.name)
            cy_table_put(&writer->arena.heap, &writer->listed, cy_key_of_pointer(node), node);
        if (node->inner)
            list_nodes_without_targets(writer, node->inner);
    }
}

static void report_unreadable(cy_json_writer *writer, const cy_diagnostics *problems) {
    CY_EACH (const cy_diagnostic, problem, problems->list) {
        cy_place place = problem->place;
        place.line = 0;
        if (cy_equal(problem->code, "out-of-memory"))
            cy_report_out_of_memory(writer->diagnostics, place);
        else if (problem->severity == CY_ERROR)
            cy_report(writer->diagnostics, CY_ERROR, "unwritable", place, ".bp.json cannot hold this: %s",
                      problem->message);
    }
}

// NULL if it cannot be written or read.
static cy_blueprint *make_draft(cy_json_writer *writer) {
    const cy_blueprint *blueprint = writer->scope->blueprint;
    cy_heap *heap = blueprint->arena.parent;
    cy_text text = {.heap = heap};
    cy_json_write_file(writer, &text);
    cy_diagnostics problems;
    cy_diagnostics_init(&problems, heap);
    cy_source source = {blueprint->file, blueprint->name, cy_text_string(&text), text.length};
    cy_blueprint *draft = writer->arena.heap.failed ? NULL : cy_read_json(heap, &source, &problems);
    report_unreadable(writer, &problems);
    cy_diagnostics_free(&problems);
    cy_text_free(&text);
    if (draft && !cy_blueprint_settle(writer->scope, draft))
        writer->arena.heap.failed = true;
    return draft;
}

bool cy_write_json(const cy_scope *scope, cy_text *text, cy_diagnostics *diagnostics) {
    const cy_blueprint *blueprint = scope->blueprint;
    cy_json_writer writer = {.scope = scope, .diagnostics = diagnostics, .is_draft = true};
    cy_arena_init(&writer.arena, blueprint->arena.parent);
    size_t errors = diagnostics->errors;
    errno = 0; // Only this tells why Jansson has failed
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        list_nodes_without_targets(&writer, graph);
    cy_blueprint *draft = make_draft(&writer);
    for (int drafts = 1; draft && !writer.arena.heap.failed && list_faults(&writer, draft, drafts);
         drafts++) {
        writer.twins = (cy_table){0};
        cy_blueprint_destroy(draft);
        draft = make_draft(&writer);
    }
    writer.is_draft = false;
    if (draft && !writer.arena.heap.failed)
        cy_json_write_file(&writer, text);
    bool ok = draft && !writer.arena.heap.failed && !text->heap->failed;
    if (!ok && (blueprint->arena.parent->failed || text->heap->failed || errno == ENOMEM))
        cy_report_out_of_memory(diagnostics, (cy_place){.file = blueprint->file});
    else if (!ok && diagnostics->errors == errors)
        cy_report(diagnostics, CY_ERROR, "unwritable", (cy_place){.file = blueprint->file},
                  "cannot be written: out of memory, or a name or value is not UTF-8 text");
    if (draft)
        cy_blueprint_destroy(draft);
    cy_arena_free(&writer.arena);
    return ok;
}
