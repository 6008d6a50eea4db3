#include "nodes/suggestions.h"

#include "nodes/catalog.h"

#include <string.h>

cy_suggestion cy_nearest_node_kind(const char *written, const cy_diagnostics *earlier) {
    cy_suggestion s = cy_suggestion_for(written, earlier);
    const cy_node_class *cls;
    for (size_t i = 0; s.candidates_left && (cls = cy_node_class_at(i)); i++) {
        cy_suggest(&s, cls->name);
        if (cls->unreal_class && !cls->unreal_macro && cy_starts_with(cls->unreal_class, "K2Node_")) {
            cy_suggest_titled(&s, cls->name, cls->unreal_class);
            cy_suggest_titled(&s, cls->name, cls->unreal_class + strlen("K2Node_"));
        }
    }
    return s;
}

cy_suggestion cy_lower_nearest_target(cy_lowerer *lowerer, const cy_node *node) {
    return cy_nearest_target(cy_lower_scope(lowerer), cy_lower_graph(lowerer), node,
                             cy_lower_diagnostics(lowerer));
}

void cy_report_unknown_type(cy_lowerer *lowerer, const cy_node *node, cy_kind kind) {
    const char *name = node->target.name;
    const char *sort = kind == CY_KIND_STRUCT ? "struct" : kind == CY_KIND_ENUM ? "enum" : "class";
    if (name)
        cy_lower_error(
            lowerer, NULL, "unknown-type", "there is no %s called %s%s", sort, name,
            cy_nearest_type(cy_lower_scope(lowerer)->registry, kind, name, cy_lower_diagnostics(lowerer))
                .hint);
    else
        cy_lower_error(lowerer, NULL, "unknown-type", "the node does not say which %s %s", sort,
                       kind == CY_KIND_OBJECT ? "it casts to" : "it means");
}
