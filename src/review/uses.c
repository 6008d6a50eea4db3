#include "review/uses.h"

#include "base/limits.h"
#include "graph/parts.h"
#include "review/literal_parts.h"
#include "types/literal.h"

// Spots

typedef struct tour {
    cy_spot_visitor *visit;
    void *user;
} tour;

static void visit_declarations(const tour *t, cy_spot spot, const cy_declarations *list) {
    CY_EACH (cy_declaration, declaration, *list) {
        spot.declaration = declaration;
        t->visit(t->user, &spot);
    }
}

static void visit_graph(const tour *t, cy_spot spot, cy_graph *graph, uint32_t depth) {
    spot.graph = graph;
    spot.node = NULL;
    t->visit(t->user, &spot);
    visit_declarations(t, spot, &graph->inputs);
    visit_declarations(t, spot, &graph->outputs);
    visit_declarations(t, spot, &graph->locals);
    CY_EACH (cy_node, node, graph->nodes) {
        spot.node = node;
        t->visit(t->user, &spot);
        visit_declarations(t, spot, &node->parameters);
        if (node->inner && depth < CY_MAX_NESTING)
            visit_graph(t, spot, node->inner, depth + 1);
    }
}

void cy_visit_spots(const cy_project *project, cy_asset *asset, cy_spot_visitor *visit, void *user) {
    if (asset->blueprint->is_inferred || asset->is_retired)
        return;
    tour t = {visit, user};
    cy_spot spot = {asset, cy_project_scope(project, asset)};
    visit(user, &spot);
    visit_declarations(&t, spot, &asset->blueprint->variables);
    CY_EACH (cy_graph, graph, asset->blueprint->graphs)
        visit_graph(&t, spot, graph, 0);
}

const cy_type *cy_spot_declared_type(const cy_spot *spot) {
    const cy_declaration *declaration = spot->declaration;
    if (declaration->type || !spot->scope.self)
        return cy_scope_resolve(&spot->scope, declaration->type);
    const cy_field *inherited = cy_class_find_variable(spot->scope.self, declaration->id, declaration->name);
    return inherited ? inherited->type : NULL;
}

// Types and literals

typedef struct search {
    cy_arena *arena;
    const cy_subject *subject;
    cy_table family;
    const cy_scope *scope;
    bool is_in_literal;
    cy_spots found;
} search;

bool cy_terminal_names(const cy_scope *scope, const cy_terminal *terminal, const cy_subject *subject) {
    const cy_type *type = terminal->name ? cy_scope_resolve(scope, &(cy_type_ref){.item = *terminal}) : NULL;
    return type && (subject->type ? type == subject->type : type->cls && type->cls == subject->cls);
}

bool cy_word_names_class(const cy_scope *scope, cy_arena *arena, const char *word,
                         const cy_subject *subject) {
    const cy_class *object = cy_registry_find_class(scope->registry, "Object"), *cls = NULL;
    cy_text problem = {.heap = &arena->heap};
    return cy_value_parse(scope->registry, &object->class_type, word, (void *)&cls, &problem) && cls &&
           cls == subject->cls;
}

static bool is_in_type(const search *s, const cy_type_ref *type) {
    return type && (cy_terminal_names(s->scope, &type->item, s->subject) ||
                    (type->container == CY_MAP_OF && cy_terminal_names(s->scope, &type->value, s->subject)));
}

static void look_at_part(void *user, const cy_type *type, const cy_field *member, cy_span span) {
    search *s = user;
    const cy_subject *subject = s->subject;
    if (type->kind == CY_KIND_CLASS && subject->kind == CY_SUBJECT_CLASS)
        s->is_in_literal |=
            cy_word_names_class(s->scope, s->arena, cy_literal_part_word(s->arena, span), subject);
    if (type != subject->type || subject->kind != CY_SUBJECT_MEMBER)
        return;
    const cy_enumerator *enumerator =
        member ? NULL : cy_type_find_enumerator(type, cy_literal_part_word(s->arena, span));
    s->is_in_literal |= cy_equal(member ? member->id : enumerator ? enumerator->id : NULL, subject->id);
}

static bool is_in_literal(search *s, const cy_type *type, const char *literal) {
    s->is_in_literal = false;
    cy_literal_visit(s->arena, type, literal, look_at_part, s);
    return s->is_in_literal;
}

// Nodes

static bool is_subject(const search *s, cy_subject other) {
    const cy_subject *subject = s->subject;
    if (other.kind != subject->kind)
        return false;
    if (other.kind == CY_SUBJECT_FUNCTION)
        return cy_equal_folded(other.name, subject->name) &&
               (subject->cls ? cy_table_get(&s->family, cy_key_of_pointer(other.cls)) != NULL
                             : cy_equal(other.owner, subject->owner));
    return other.type == subject->type && other.cls == subject->cls && other.graph == subject->graph &&
           cy_equal(other.id, subject->id);
}

static bool has_type(const search *s, const cy_pin *pin) {
    return cy_scope_resolve(s->scope, pin->type) == s->subject->type;
}

static bool shows_member(search *s, const cy_node *node) {
    bool lists_members = cy_subject_of_node(s->scope, node).type == s->subject->type, has_pin = false;
    CY_EACH (const cy_pin, pin, node->pins) {
        if (pin->parent && has_type(s, pin->parent) && cy_equal(cy_part_member_id(pin), s->subject->id))
            return true;
        if (pin->literal && !pin->links.count &&
            is_in_literal(s, cy_scope_resolve(s->scope, pin->type), pin->literal))
            return true;
        has_pin |= cy_equal(pin->id, s->subject->id);
        lists_members |= node->cls->targets_type && !node->target.name && has_type(s, pin);
    }
    return lists_members && has_pin;
}

static bool shows_type(search *s, const cy_node *node) {
    if (s->subject->cls && cy_scope_find_class(s->scope, node->target.owner) == s->subject->cls)
        return true;
    CY_EACH (const cy_pin, pin, node->pins) {
        // Every node about its own Blueprint has such a pin.
        bool is_self = pin->direction == CY_INPUT && !pin->links.count && cy_equal(pin->name, "self");
        if (!(is_self && !node->unreal_class) && is_in_type(s, pin->type))
            return true;
        if (pin->literal && is_in_literal(s, cy_scope_resolve(s->scope, pin->type), pin->literal))
            return true;
    }
    return false;
}

static bool exposes_variable(const search *s, const cy_node *node) {
    const cy_pin *picker = cy_node_input(node, "Class"), *made = cy_node_output(node, "ReturnValue");
    const cy_type *type =
        picker && made && picker->flags & CY_PIN_PICKS_CLASS ? cy_scope_resolve(s->scope, made->type) : NULL;
    return type && type->cls && cy_class_extends(type->cls, s->subject->cls) &&
           cy_node_find_pin(node, CY_INPUT, s->subject->id);
}

static bool node_uses(search *s, const cy_node *node) {
    if (is_subject(s, cy_subject_of_node(s->scope, node)))
        return true;
    switch (s->subject->kind) {
    case CY_SUBJECT_TYPE:
    case CY_SUBJECT_CLASS: return shows_type(s, node);
    case CY_SUBJECT_MEMBER: return shows_member(s, node);
    case CY_SUBJECT_VARIABLE: return exposes_variable(s, node);
    case CY_SUBJECT_FUNCTION: return is_subject(s, cy_subject_of_timer(s->scope, node));
    default: return false;
    }
}

// Declarations

static bool declaration_uses(search *s, const cy_spot *spot) {
    const cy_declaration *declaration = spot->declaration;
    switch (s->subject->kind) {
    case CY_SUBJECT_VARIABLE:
        return !declaration->type && is_subject(s, cy_subject_of_declaration(s->scope, NULL, declaration));
    case CY_SUBJECT_TYPE:
    case CY_SUBJECT_CLASS:
        return is_in_type(s, declaration->type) ||
               is_in_literal(s, cy_spot_declared_type(spot), declaration->literal);
    case CY_SUBJECT_MEMBER: return is_in_literal(s, cy_spot_declared_type(spot), declaration->literal);
    default: return false;
    }
}

static bool builds_on(const search *s, const cy_blueprint *blueprint) {
    if (s->subject->kind != CY_SUBJECT_CLASS)
        return false;
    CY_EACH (const char, name, blueprint->interfaces)
        if (cy_registry_find_class(s->scope->registry, name) == s->subject->cls)
            return true;
    return blueprint->parent &&
           cy_registry_find_class(s->scope->registry, blueprint->parent) == s->subject->cls;
}

static void look_at_spot(void *user, const cy_spot *spot) {
    search *s = user;
    s->scope = &spot->scope;
    bool is_use = spot->declaration ? declaration_uses(s, spot)
                  : spot->node      ? node_uses(s, spot->node)
                                    : !spot->graph && builds_on(s, spot->asset->blueprint);
    cy_spot *copy = is_use ? CY_NEW(s->arena, cy_spot) : NULL;
    if (copy && CY_PUSH(&s->arena->heap, s->found, copy))
        *copy = *spot;
}

static void search_project(search *s, const cy_project *project, const cy_subject *subject) {
    s->subject = subject;
    s->family = cy_function_family(s->arena, project, subject);
    CY_EACH (cy_asset, asset, project->assets)
        if (subject->kind != CY_SUBJECT_NONE)
            cy_visit_spots(project, asset, look_at_spot, s);
}

static void search_signature(search *s, const cy_project *project, const cy_graph *graph) {
    CY_EACH (const cy_asset, asset, project->assets) {
        if (asset->blueprint != graph->blueprint)
            continue;
        cy_scope scope = cy_project_scope(project, asset);
        cy_subject whole = cy_subject_of_graph(&scope, graph);
        search_project(s, project, &whole);
    }
}

cy_spots cy_find_uses(cy_arena *arena, const cy_project *project, const cy_subject *subject) {
    search s = {arena};
    search_project(&s, project, subject);
    if (subject->kind == CY_SUBJECT_LOCAL &&
        !cy_declarations_find(&subject->graph->locals, subject->id, NULL))
        search_signature(&s, project, subject->graph);
    return s.found;
}
