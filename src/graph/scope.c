#include "graph/scope.h"

#include "graph/directory.h"
#include "graph/index.h"
#include "library/assertions.h"
#include "types/lookups.h"

static bool names_self(const cy_scope *scope, const char *name) {
    if (!scope->self || !scope->blueprint)
        return false;
    CY_EACH (const char, alias, scope->blueprint->aliases)
        if (cy_equal_folded(alias, name))
            return true;
    return false;
}

const cy_class *cy_scope_find_class(const cy_scope *scope, const char *name) {
    if (!name)
        return NULL;
    return names_self(scope, name) ? scope->self : cy_registry_find_class(scope->registry, name);
}

static void replace_alias(const cy_scope *scope, cy_terminal *terminal) {
    bool may_be_class = terminal->kind == CY_KIND_OBJECT || terminal->kind == CY_KIND_CLASS ||
                        terminal->kind == CY_KIND_NAMED;
    if (may_be_class && names_self(scope, terminal->name))
        terminal->name = scope->self->name;
}

const cy_type *cy_scope_resolve(const cy_scope *scope, const cy_type_ref *type) {
    if (!type)
        return NULL;
    cy_type_ref unaliased = *type;
    replace_alias(scope, &unaliased.item);
    replace_alias(scope, &unaliased.value);
    return cy_registry_resolve(scope->registry, &unaliased);
}

const cy_class *cy_scope_find_owner(const cy_scope *scope, const cy_reference *target) {
    return target->owner ? cy_scope_find_class(scope, target->owner) : scope->self;
}

static const cy_function *function_of_class(const cy_scope *scope, const cy_class *cls,
                                            const cy_reference *target) {
    const cy_function *function =
        cls ? cy_class_find_function(cls, cy_reference_id(target), target->name) : NULL;
    if (!function && cls && target->id && target->name)
        function = cy_class_find_function(cls, target->name, NULL);
    for (; !function && cls && target->name; cls = cls->shape.parent)
        function = cy_registry_find_function(scope->registry, cls->name, target->name);
    return function;
}

// The host supplies it, for a document that only declares it.
static bool is_scripted(const cy_function *function) {
    return function->native && function->cls && function->cls->shape.origin == CY_ORIGIN_DOCUMENT;
}

bool cy_function_stands_in(const cy_function *function, const cy_node *node) {
    if (!function || !is_scripted(function))
        return false;
    return node->target.owner ? !cy_equal_folded(node->target.owner, function->owner)
                              : node->unreal_class != NULL;
}

static const void *search_library(const cy_scope *scope, const cy_blueprint *document,
                                  const cy_reference *target) {
    const cy_function *function =
        function_of_class(scope, cy_scope_find_class(scope, document->name), target);
    return function && (!target->owner || is_scripted(function)) ? function : NULL;
}

// The caller depends on the name and on the library that has it, and not on those that were only searched.
static const cy_function *function_of_library_document(const cy_scope *scope, const cy_reference *target) {
    cy_table *log = cy_registry_log_lookups(scope->registry, NULL);
    const cy_function *function = cy_scope_search_kind(scope, CY_BLUEPRINT_LIBRARY, search_library, target);
    cy_registry_log_lookups(scope->registry, log);
    cy_registry_note_graph(scope->registry, target->name);
    cy_registry_note_type(scope->registry, function ? function->owner : NULL);
    return function;
}

// An Actor's methods need no owner, but a bare Stop or Play must not be taken for some other class's.
static const cy_function *native_function(const cy_scope *scope, const cy_reference *target) {
    const cy_function *function = cy_registry_find_function(scope->registry, target->owner, target->name);
    if (!target->owner && function && cy_equal(function->owner, CY_ASSERTION_OWNER))
        return NULL; // See callee.h
    return target->owner || !function || !function->cls || cy_equal(function->owner, "Actor") ? function
                                                                                              : NULL;
}

const cy_function *cy_scope_find_function(const cy_scope *scope, const cy_reference *target) {
    const cy_function *function = function_of_class(scope, cy_scope_find_owner(scope, target), target);
    if (!function && target->name)
        function = native_function(scope, target);
    if (!function && scope->documents && (target->name || !target->owner))
        function = function_of_library_document(scope, target);
    return function;
}

const cy_field *cy_scope_find_variable(const cy_scope *scope, const cy_reference *target) {
    const cy_class *owner = cy_scope_find_owner(scope, target);
    const cy_field *variable =
        owner ? cy_class_find_variable(owner, cy_reference_id(target), target->name) : NULL;
    return variable || !owner || !target->id ? variable : cy_class_find_variable(owner, target->name, NULL);
}

const cy_declaration *cy_graph_find_local(const cy_graph *graph, const cy_reference *target) {
    graph = cy_graph_outermost(graph);
    const cy_declarations *lists[] = {&graph->locals, &graph->inputs, &graph->outputs};
    const cy_declaration *found = NULL;
    for (size_t i = 0; !found && cy_reference_id(target) && i < CY_COUNT(lists); i++)
        found = cy_index_find_declaration(graph->blueprint, lists[i], cy_reference_id(target), NULL);
    for (size_t i = 0; !found && i < CY_COUNT(lists); i++)
        found = cy_index_find_declaration(graph->blueprint, lists[i], NULL, target->name);
    return found;
}
