// The surroundings of a handler: its scope, types, site and messages.
#include "compiler/front.h"
#include "graph/suggestions.h"

bool cy_front_is_out_of_memory(const cy_lowerer *lowerer) {
    return lowerer->heap->failed || lowerer->arena.heap.failed || lowerer->module.arena.heap.failed;
}

bool cy_front_must_stop(const cy_lowerer *lowerer) {
    return lowerer->is_over_limit || cy_front_is_out_of_memory(lowerer);
}

bool cy_front_has_failed(const cy_lowerer *lowerer) {
    return lowerer->diagnostics->errors != lowerer->earlier_errors;
}

void cy_front_exceed(cy_lowerer *lowerer, const cy_node *node, int limit, const char *what) {
    if (!lowerer->is_over_limit)
        cy_report(lowerer->diagnostics, CY_ERROR, "limit", cy_node_place(node),
                  "the Blueprint is over the limit of %d %s", limit, what);
    lowerer->is_over_limit = true;
}

const cy_scope *cy_lower_scope(const cy_lowerer *lowerer) {
    return &lowerer->scope;
}

const cy_diagnostics *cy_lower_diagnostics(const cy_lowerer *lowerer) {
    return lowerer->diagnostics;
}

cy_arena *cy_lower_arena(cy_lowerer *lowerer) {
    return lowerer->copy_arena ? lowerer->copy_arena : &lowerer->module.arena;
}

cy_class_code *cy_lower_code(cy_lowerer *lowerer) {
    return lowerer->module.code;
}

bool cy_lower_is_debug(const cy_lowerer *lowerer) {
    return lowerer->options->debug;
}

const cy_graph *cy_lower_graph(const cy_lowerer *lowerer) {
    return lowerer->body->graph;
}

const cy_function *cy_lower_function(const cy_lowerer *lowerer) {
    return lowerer->body->function;
}

static void report(cy_lowerer *lowerer, cy_severity severity, const cy_pin *pin, const char *code,
                   const char *format, va_list arguments) CY_PRINTF(5, 0);

// Once memory has run out, whatever looks wrong may only follow from that.
static void report(cy_lowerer *lowerer, cy_severity severity, const cy_pin *pin, const char *code,
                   const char *format, va_list arguments) {
    if (cy_front_must_stop(lowerer))
        return;
    const cy_node *node = pin ? pin->node : lowerer->node;
    const cy_inlining *within = cy_facts(node)->within;
    cy_place place = pin ? cy_pin_place(pin) : cy_node_place(node);
    cy_text message = {.heap = lowerer->heap};
    cy_text_vformat(&message, format, arguments);
    if (within) {
        place.file = within->document->file;
        cy_text_format(&message, " (in the instance %s, in %s of %s)", within->instance->name,
                       within->instance->graph->name, lowerer->original->name);
    }
    cy_report(lowerer->diagnostics, severity, code, place, "%s", cy_text_string(&message));
    cy_text_free(&message);
}

void cy_lower_error(cy_lowerer *lowerer, const cy_pin *pin, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(lowerer, CY_ERROR, pin, code, format, arguments);
    va_end(arguments);
}

void cy_lower_warning(cy_lowerer *lowerer, const cy_pin *pin, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(lowerer, CY_WARNING, pin, code, format, arguments);
    va_end(arguments);
}

const cy_type *cy_front_resolve(cy_lowerer *lowerer, const cy_type_ref *ref) {
    const cy_type *type = cy_table_get(&lowerer->types, cy_key_of_pointer(ref));
    if (type || cy_type_ref_has_wildcard(ref))
        return type;
    type = cy_scope_resolve(&lowerer->scope, ref);
    if (type)
        cy_table_put(&lowerer->arena.heap, &lowerer->types, cy_key_of_pointer(ref), type);
    return type;
}

const char *cy_front_spell(cy_lowerer *lowerer, const cy_type_ref *ref) {
    cy_text text = {.heap = &lowerer->arena.heap};
    cy_type_ref_write(&text, ref);
    return cy_text_string(&text);
}

const cy_type *cy_lower_type(cy_lowerer *lowerer, const cy_pin *pin) {
    const cy_type *type = pin ? cy_front_resolve(lowerer, pin->type) : NULL;
    if (type || !pin)
        return type;
    cy_node_facts *facts = cy_facts(pin->node);
    if (!cy_type_ref_has_wildcard(pin->type)) {
        cy_lower_error(lowerer, pin, "unknown-type", "unknown type %s%s", cy_front_spell(lowerer, pin->type),
                       cy_nearest_type_name(lowerer->scope.registry, pin->type, lowerer->diagnostics).hint);
    } else if (!facts->has_open_wildcard) {
        facts->has_open_wildcard = true;
        cy_lower_error(lowerer, pin, "unresolved-wildcard",
                       "the type of this wildcard pin is undetermined: wire it to a pin that has a type");
    }
    return NULL;
}

const char *cy_front_keep(cy_lowerer *lowerer, const char *string) {
    if (!string)
        return NULL;
    const char *copy = cy_table_get(&lowerer->strings, cy_key_of(string));
    if (cy_equal(copy, string))
        return copy;
    copy = cy_arena_string(&lowerer->module.code->arena, string);
    if (copy)
        cy_table_put(&lowerer->arena.heap, &lowerer->strings, cy_key_of(string), copy);
    return copy;
}

const cy_site *cy_front_site(cy_lowerer *lowerer) {
    cy_node_facts *facts = cy_facts(lowerer->node);
    if (facts->site)
        return facts->site;
    cy_site *site = CY_NEW(&lowerer->module.code->arena, cy_site);
    if (!site)
        return NULL;
    cy_place place = cy_node_place(lowerer->node);
    cy_text graph = {.heap = lowerer->heap};
    if (facts->within) {
        const cy_node *instance = facts->within->instance;
        cy_text_format(&graph, "%s: %s: %s", instance->graph->name, instance->name, place.graph);
        place.graph = cy_text_string(&graph);
        place.file = facts->within->document->file;
    }
    site->key = facts->key;
    site->place = (cy_place){.file = cy_front_keep(lowerer, place.file),
                             .graph = cy_front_keep(lowerer, place.graph),
                             .node = cy_front_keep(lowerer, place.node),
                             .node_id = cy_front_keep(lowerer, place.node_id),
                             .line = place.line};
    cy_text_free(&graph);
    facts->site = site;
    return site;
}
