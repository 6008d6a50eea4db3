// What the edits across documents share.
#include "review/refactor.h"

#include "graph/callee.h"
#include "graph/edit.h"
#include "review/literal_parts.h"

bool cy_refactor_check(cy_refactor *r, const cy_blueprint *blueprint, bool is_done) {
    if (is_done)
        return true;
    return blueprint == r->blueprint
               ? cy_explain(r->problem, "%s", cy_edit_problem(blueprint))
               : cy_explain(r->problem, "in %s, %s", blueprint->name, cy_edit_problem(blueprint));
}

bool cy_refactor_check_name(cy_refactor *r, const char *name) {
    cy_span whole = cy_span_of(name), trimmed = cy_span_trim(whole);
    if (!trimmed.length)
        return cy_explain(r->problem, "a name cannot be empty");
    return trimmed.length == whole.length ||
           cy_explain(r->problem, "a name cannot start or end with a space");
}

const char *cy_refactor_numbered(cy_refactor *r, const char *stem, uint32_t number) {
    return number ? cy_arena_format(r->arena, "%s_%u", stem, (unsigned)number) : stem;
}

bool cy_refactor_note_name(cy_blueprint *blueprint, cy_names *former, const char *old, const char *name) {
    if (cy_equal_folded(old, name))
        return true;
    for (uint32_t i = former->count; i--;)
        if (cy_equal_folded(former->items[i], name) && !cy_edit_remove(blueprint, former, i))
            return false;
    return CY_EDIT_APPEND(blueprint, *former, old);
}

// Functions

typedef struct definitions {
    cy_refactor *r;
    const char *name;
    cy_spots *spots;
} definitions;

static void note_definition(void *user, const cy_spot *spot) {
    const definitions *d = user;
    if (spot->declaration || !spot->graph)
        return;
    cy_graph_kind kind = spot->graph->kind;
    bool defines = spot->node ? spot->node->cls->role == CY_ROLE_EVENT
                              : kind == CY_FUNCTION_GRAPH || kind == CY_DISPATCHER_GRAPH;
    if (!defines || !cy_equal_folded(spot->node ? spot->node->target.name : spot->graph->name, d->name))
        return;
    cy_spot *copy = CY_NEW(d->r->arena, cy_spot);
    if (copy && CY_PUSH(&d->r->arena->heap, *d->spots, copy))
        *copy = *spot;
}

bool cy_refactor_find_definitions(cy_refactor *r, const cy_subject *function, cy_spots *spots) {
    cy_table family = cy_function_family(r->arena, r->project, function);
    for (uint32_t i = 0; i < family.capacity; i++) {
        const cy_class *cls = family.entries[i].value;
        const cy_function *own = cls ? cy_class_find_function(cls, NULL, function->name) : NULL;
        const cy_asset *asset = own ? cy_project_asset_of(r->project, own->cls) : NULL;
        if (own && (!asset || asset->is_from_loader || asset->blueprint->is_inferred))
            return cy_explain(r->problem, "%s is declared by %s, which cannot be edited", own->name,
                              own->owner);
    }
    CY_EACH (cy_asset, asset, r->project->assets)
        if (cy_table_get(&family, cy_key_of_pointer(asset->cls)))
            cy_visit_spots(r->project, asset, note_definition, &(definitions){r, function->name, spots});
    return !r->arena->heap.failed;
}

static void protect_call(void *user, const cy_spot *spot) {
    cy_node *node = spot->declaration ? NULL : spot->node;
    if (!node || node->cls->role != CY_ROLE_CALL || node->target.owner ||
        !cy_equal_folded(node->target.name, user))
        return;
    const cy_function *function = cy_scope_find_callee(&spot->scope, node);
    if (function && !(function->flags & CY_FUNCTION_METHOD) && function->cls != spot->scope.self)
        cy_edit_set_string(spot->asset->blueprint, &node->target.owner, function->owner);
}

void cy_refactor_protect_calls(cy_refactor *r, const cy_class *cls, const char *name) {
    CY_EACH (cy_asset, asset, r->project->classes)
        if (cls->shape.kind == CY_CLASS_LIBRARY || cy_class_is_a(asset->cls, cls))
            cy_visit_spots(r->project, asset, protect_call, (void *)name);
}

// Literals

typedef struct splicer {
    cy_refactor *r;
    const cy_spot *spot;
    const cy_subject *subject;
    cy_part_replacer *replace;
    const char *rest; // Of the literal, after what `text` stands for
    cy_text text;
} splicer;

static void splice(void *user, const cy_type *type, const cy_field *member, cy_span span) {
    splicer *s = user;
    const char *replacement =
        s->replace(s->r, s->spot, s->subject, type, member, cy_literal_part_word(s->r->arena, span));
    if (!replacement)
        return;
    cy_text_add_chars(&s->text, s->rest, (size_t)(span.chars - s->rest));
    cy_text_add(&s->text, replacement);
    s->rest = span.chars + span.length;
}

static void rewrite(splicer s, const cy_type *type, const char **literal) {
    s.rest = *literal;
    cy_literal_visit(s.r->arena, type, *literal, splice, &s);
    if (!s.text.length)
        return;
    cy_text_add(&s.text, s.rest);
    cy_edit_set_string(s.spot->asset->blueprint, literal, cy_text_string(&s.text));
}

void cy_refactor_literals(cy_refactor *r, const cy_spot *spot, const cy_subject *subject,
                          cy_part_replacer *replace) {
    splicer s = {r, spot, subject, replace, .text = {.heap = &r->arena->heap}};
    if (spot->declaration) {
        rewrite(s, cy_spot_declared_type(spot), &spot->declaration->literal);
        return;
    }
    CY_EACH (cy_pin, pin, spot->node->pins) {
        const cy_type *type = cy_scope_resolve(&spot->scope, pin->type);
        rewrite(s, type, &pin->literal);
        rewrite(s, type, &pin->default_literal);
    }
}
