#include "graph/suggestions.h"

#include "graph/node_class.h"
#include "graph/wording.h"
#include "types/offers.h"

#include <string.h>

cy_suggestion cy_nearest_node(const cy_graph *graph, const char *written, const cy_diagnostics *earlier) {
    cy_suggestion s = cy_suggestion_for(written, earlier);
    CY_EACH (const cy_node, node, graph->nodes)
        if (!cy_suggest(&s, node->id))
            break;
    return s;
}

cy_suggestion cy_nearest_pin(const cy_node *node, cy_direction direction, const char *written,
                             const cy_diagnostics *earlier) {
    cy_suggestion s = cy_suggestion_for(written, earlier);
    CY_EACH (const cy_pin, pin, node->pins) {
        bool is_real = pin->direction == direction && !(pin->flags & (CY_PIN_ORPHANED | CY_PIN_PLACEHOLDER));
        if (!cy_suggest(&s, is_real ? pin->name : NULL))
            break;
    }
    return s;
}

cy_suggestion cy_nearest_type_name(const cy_registry *registry, const cy_type_ref *type,
                                   const cy_diagnostics *earlier) {
    static const struct {
        const char *name, *title;
    } FAMILIAR[] = {{"bool", "Boolean"}, {"int", "Integer"}, {"int", "int32"},     {"int64", "Integer64"},
                    {"byte", "uint8"},   {"string", "str"},  {"double", "number"}, {"double", "real"}};
    const char *name = type->item.name;
    if (!name || cy_registry_find_type(registry, name) || cy_registry_find_class(registry, name))
        name = type->container == CY_MAP_OF ? type->value.name : NULL;
    cy_suggestion s = cy_suggestion_for(name, earlier);
    for (int kind = CY_KIND_BOOL; kind <= CY_KIND_TEXT; kind++)
        cy_suggest(&s, cy_type_of_kind((cy_kind)kind)->name);
    for (size_t i = 0; i < CY_COUNT(FAMILIAR); i++)
        cy_suggest_titled(&s, FAMILIAR[i].name, FAMILIAR[i].title);
    cy_suggest_types(&s, registry, CY_KIND_STRUCT);
    cy_suggest_types(&s, registry, CY_KIND_ENUM);
    cy_suggest_types(&s, registry, CY_KIND_OBJECT);
    return s;
}

static bool is_of_class(const cy_function_table *table, const cy_class *cls) {
    while (cls && !cy_equal_folded(cls->name, table->owner))
        cls = cls->shape.parent;
    return cls != NULL;
}

// With an arena, their titles are tried in place of their names.
static void suggest_natives(cy_suggestion *s, const cy_registry *registry, const char *owner,
                            const cy_class *cls, cy_arena *titles) {
    const cy_function_table *table;
    for (size_t t = 0; s->candidates_left && (table = cy_registry_function_table(registry, t)); t++) {
        if (owner && !cy_equal_folded(table->owner, owner) && !is_of_class(table, cls))
            continue;
        for (size_t i = 0; i < table->count && s->candidates_left && s->distance; i++) {
            const char *name = table->rows[i].name;
            if (!(table->rows[i].flags & CY_FUNCTION_HIDDEN))
                cy_suggest_titled(s, name, titles ? cy_library_wording(titles, name, NULL).title : name);
        }
    }
}

static void suggest_the_hosts(cy_suggestion *s, cy_registry *registry, const char *owner) {
    CY_EACH (const cy_offer, offer, cy_registry_offers(registry)->functions)
        if (!cy_suggest(s, !owner || cy_equal_folded(offer->owner, owner) ? offer->name : NULL))
            return;
}

static void suggest_graphs(cy_suggestion *s, const cy_blueprint *blueprint, cy_graph_kind kind) {
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        if (!cy_suggest(s, graph->kind == kind ? graph->name : NULL))
            return;
}

// Those of `cls`, its ancestors and the libraries.
static void suggest_reachable_graphs(cy_suggestion *s, const cy_scope *scope, const cy_class *cls,
                                     cy_graph_kind kind) {
    for (uint32_t i = 0; scope->documents && i < scope->documents->count && cy_suggest(s, NULL); i++) {
        const cy_blueprint *document = scope->documents->items[i];
        const cy_class *above = cls;
        while (above && !cy_equal_folded(above->name, document->name))
            above = above->shape.parent;
        if (above || document->kind == CY_BLUEPRINT_LIBRARY)
            suggest_graphs(s, document, kind);
    }
}

static cy_suggestion nearest_function(const cy_scope *scope, const cy_reference *target,
                                      const cy_diagnostics *earlier) {
    cy_suggestion s = cy_suggestion_for(target->name, earlier);
    const cy_class *cls = cy_scope_find_owner(scope, target);
    cy_suggest_methods(&s, cls);
    if (!target->owner)
        suggest_reachable_graphs(&s, scope, NULL, CY_FUNCTION_GRAPH);
    suggest_the_hosts(&s, scope->registry, target->owner);
    cy_arena titles;
    cy_arena_init(&titles, cy_registry_heap(scope->registry));
    suggest_natives(&s, scope->registry, target->owner, cls, NULL);
    suggest_natives(&s, scope->registry, target->owner, cls, &titles);
    cy_arena_free(&titles);
    if (s.hint[0] || !target->owner || cls)
        return s;
    // The slip may be in the owner.
    s = cy_suggestion_for(target->owner, earlier);
    const cy_function_table *table;
    for (size_t t = 0; s.candidates_left && (table = cy_registry_function_table(scope->registry, t)); t++) {
        if (cy_equal_folded(table->owner, target->owner))
            return cy_suggestion_for(NULL, NULL);
        cy_suggest(&s, table->owner);
    }
    cy_suggest_types(&s, scope->registry, CY_KIND_OBJECT);
    return s;
}

static void suggest_locals(cy_suggestion *s, const cy_graph *graph) {
    graph = cy_graph_outermost(graph);
    const cy_declarations *lists[] = {&graph->locals, &graph->inputs, &graph->outputs};
    for (size_t i = 0; i < CY_COUNT(lists); i++)
        CY_EACH (const cy_declaration, local, *lists[i])
            if (!cy_suggest(s, local->name))
                return;
}

cy_suggestion cy_nearest_target(const cy_scope *scope, const cy_graph *graph, const cy_node *node,
                                const cy_diagnostics *earlier) {
    const cy_reference *target = &node->target;
    if (node->cls->role == CY_ROLE_CALL)
        return nearest_function(scope, target, earlier);
    cy_suggestion s = cy_suggestion_for(target->name, earlier);
    const cy_class *cls = cy_scope_find_owner(scope, target);
    if (node->cls->role == CY_ROLE_INSTANCE) {
        suggest_reachable_graphs(&s, scope, cls, CY_MACRO_GRAPH);
    } else if (cy_role_is_variable(node->cls->role)) {
        if (graph && !target->owner)
            suggest_locals(&s, graph);
        if (cls)
            cy_suggest_fields(&s, cls->shape.variables, cls->shape.variable_count);
    } else {
        cy_suggest_methods(&s, cls);
    }
    return s;
}

cy_suggestion cy_nearest_native(cy_registry *registry, const char *external, const cy_diagnostics *earlier) {
    const char *stop = external ? strrchr(external, '.') : NULL;
    char owner[CY_LONGEST_SUGGESTION + 1] = "";
    if (stop && stop - external < CY_LONGEST_SUGGESTION)
        memcpy(owner, external, (size_t)(stop - external));
    cy_suggestion s = cy_suggestion_for(stop ? stop + 1 : external, earlier);
    // Unreal has many real functions that are two edits from one of ours.
    s.distance = s.distance > 2 ? 2 : s.distance;
    suggest_the_hosts(&s, registry, stop ? owner : NULL);
    suggest_natives(&s, registry, stop ? owner : NULL, NULL, NULL);
    return s;
}
