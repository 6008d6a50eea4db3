#include "graph/macros.h"

#include "graph/directory.h"
#include "graph/index.h"
#include "types/lookups.h"

static const void *macro_of(const cy_scope *scope, const cy_blueprint *document, const cy_reference *target) {
    (void)scope;
    return cy_index_find_macro(document, target->name);
}

static const cy_graph *inherited_macro(const cy_scope *scope, const cy_class *cls,
                                       const cy_reference *target) {
    const cy_graph *macro = NULL;
    for (; cls && !macro; cls = cls->shape.parent)
        macro = cy_scope_search_named(scope, cls->name, macro_of, target);
    return macro;
}

static const cy_graph *find_macro(const cy_scope *scope, const cy_blueprint *user,
                                  const cy_reference *target) {
    if (!target->name)
        return NULL;
    const cy_class *owner = cy_scope_find_class(scope, target->owner);
    if (owner && owner->shape.origin != CY_ORIGIN_INFERRED)
        return inherited_macro(scope, owner, target);
    const cy_graph *macro = cy_index_find_macro(user, target->name);
    if (!macro)
        macro = inherited_macro(scope, cy_scope_find_class(scope, user->name), target);
    return macro || target->owner ? macro
                                  : cy_scope_search_kind(scope, CY_BLUEPRINT_LIBRARY, macro_of, target);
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
