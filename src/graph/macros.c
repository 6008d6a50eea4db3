#include "graph/macros.h"

#include "types/lookups.h"

static const cy_graph *own_macro(const cy_blueprint *blueprint, const char *name) {
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        if (graph->kind == CY_MACRO_GRAPH && cy_equal_folded(graph->name, name))
            return graph;
    return NULL;
}

static const cy_graph *inherited_macro(const cy_scope *scope, const cy_class *cls, const char *name) {
    const cy_graph *macro = NULL;
    for (; cls && scope->documents && !macro; cls = cls->shape.parent)
        CY_EACH (const cy_blueprint, document, *scope->documents)
            if (!macro && cy_equal_folded(document->name, cls->name))
                macro = own_macro(document, name);
    return macro;
}

static const cy_graph *library_macro(const cy_scope *scope, const char *name) {
    const cy_graph *macro = NULL;
    CY_EACH (const cy_blueprint, document, *scope->documents)
        if (!macro && document->kind == CY_BLUEPRINT_LIBRARY)
            macro = own_macro(document, name);
    return macro;
}

static const cy_graph *find_macro(const cy_scope *scope, const cy_blueprint *user,
                                  const cy_reference *target) {
    if (!target->name)
        return NULL;
    const cy_class *owner = cy_scope_find_class(scope, target->owner);
    if (owner && owner->shape.origin != CY_ORIGIN_INFERRED)
        return inherited_macro(scope, owner, target->name);
    const cy_graph *macro = own_macro(user, target->name);
    if (!macro)
        macro = inherited_macro(scope, cy_scope_find_class(scope, user->name), target->name);
    return macro || target->owner || !scope->documents ? macro : library_macro(scope, target->name);
}

const cy_graph *cy_scope_find_macro(const cy_scope *scope, const cy_blueprint *user,
                                    const cy_reference *target) {
    const cy_graph *macro = find_macro(scope, user, target);
    if (!macro || macro->blueprint != user) {
        cy_registry_note_graph(scope->registry, target->name);
        cy_registry_note_graph(scope->registry, macro ? macro->blueprint->name : NULL);
    }
    return macro;
}
