// Renaming a struct, enum, class, interface or library.
#include "graph/edit.h"
#include "review/refactor.h"
#include "types/span.h"

typedef struct renamer {
    cy_refactor *r;
    const cy_spot *spot;
    cy_subject subject; // Its `name` is the new one
} renamer;

static const cy_type_ref *renamed(const renamer *work, const cy_type_ref *type, cy_type_ref *copy) {
    bool is_changed = false;
    *copy = *type;
    cy_terminal *terminals[] = {&copy->item, &copy->value};
    for (size_t i = 0; i < (type->container == CY_MAP_OF ? 2U : 1U); i++) {
        if (!cy_terminal_names(&work->spot->scope, terminals[i], &work->subject))
            continue;
        terminals[i]->name = work->subject.name;
        terminals[i]->path = NULL;
        is_changed = true;
    }
    return is_changed ? copy : NULL;
}

static void rename_in_type(const renamer *work, const cy_type_ref **field) {
    cy_type_ref copy;
    if (*field && renamed(work, *field, &copy))
        cy_edit_set_type(work->spot->asset->blueprint, field, &copy);
}

static void rename_class_in(const renamer *work, const char **field) {
    if (work->subject.cls && cy_scope_find_class(&work->spot->scope, *field) == work->subject.cls)
        cy_edit_set_string(work->spot->asset->blueprint, field, work->subject.name);
}

static const char *class_word(cy_refactor *r, const cy_spot *spot, const cy_subject *subject,
                              const cy_type *type, const cy_field *member, const char *word) {
    (void)member;
    bool is_named = type->kind == CY_KIND_CLASS && cy_word_names_class(&spot->scope, r->arena, word, subject);
    return is_named ? subject->name : NULL;
}

// The target of a TemporaryVariable is a type's spelling.
static void rename_in_spelling(const renamer *work, const char **field) {
    cy_arena *arena = work->r->arena;
    const cy_type_ref *type = *field ? cy_type_ref_parse(arena, *field, strlen(*field)) : NULL;
    cy_type_ref copy;
    if (!type || !renamed(work, type, &copy))
        return;
    cy_text text = {.heap = &arena->heap};
    cy_type_ref_write(&text, &copy);
    cy_edit_set_string(work->spot->asset->blueprint, field, cy_text_string(&text));
}

// The id of a Cast's result holds its class's name.
static void rename_cast_result(const renamer *work, cy_node *node) {
    const char *id = cy_arena_format(work->r->arena, "As%s", work->subject.name);
    CY_EACH (cy_pin, pin, node->pins)
        if (id && pin->direction == CY_OUTPUT && cy_starts_with(pin->id, "As"))
            cy_edit_set_string(node->graph->blueprint, &pin->id, id);
}

static void rename_in_node(const renamer *work, cy_node *node) {
    cy_subject about = cy_subject_of_node(&work->spot->scope, node);
    if (about.kind == CY_SUBJECT_CLASS && about.cls == work->subject.cls) {
        rename_class_in(work, &node->target.name);
        rename_cast_result(work, node);
    }
    if (cy_equal(node->cls->name, "TemporaryVariable"))
        rename_in_spelling(work, &node->target.name);
    rename_class_in(work, &node->target.owner);
    CY_EACH (cy_pin, pin, node->pins) {
        rename_in_type(work, &pin->type);
        rename_in_type(work, &pin->pattern);
    }
}

static void rename_at(const renamer *work) {
    const cy_spot *spot = work->spot;
    cy_blueprint *blueprint = spot->asset->blueprint;
    if (!spot->declaration && !spot->node) {
        rename_class_in(work, &blueprint->parent);
        for (uint32_t i = 0; i < blueprint->interfaces.count; i++)
            rename_class_in(work, &blueprint->interfaces.items[i]);
        return;
    }
    cy_refactor_literals(work->r, spot, &work->subject, class_word);
    if (spot->declaration)
        rename_in_type(work, &spot->declaration->type);
    else
        rename_in_node(work, spot->node);
}

// It must stand for itself in a type, a literal and a path.
static bool check_name(cy_refactor *r, const char *name) {
    if (!cy_refactor_check_name(r, name))
        return false;
    const cy_type_ref *spelled = cy_type_ref_parse(r->arena, name, strlen(name));
    if (!spelled || spelled->container != CY_SINGLE || spelled->item.kind != CY_KIND_NAMED ||
        strpbrk(name, "(),=|\"'\\/.:") || cy_equal_folded(name, "None") || cy_equal_folded(name, "self"))
        return cy_explain(r->problem, "%s cannot be the name of a type", name);
    const cy_type *type = cy_registry_find_type(r->scope.registry, name);
    const cy_class *cls = cy_registry_find_class(r->scope.registry, name);
    bool is_taken = (type && type->origin != CY_ORIGIN_INFERRED && cy_equal_folded(type->name, name)) ||
                    (cls && cls != r->scope.self && cls->shape.origin != CY_ORIGIN_INFERRED);
    return !is_taken || cy_equal_folded(name, r->blueprint->name) ||
           cy_explain(r->problem, "the name %s is taken", name);
}

// A bare name means a struct or enum before a class, even by a former name.
static bool release_name(cy_refactor *r, const char *name) {
    cy_asset *holder = cy_project_find_type(r->project, name);
    if (!holder || holder->blueprint == r->blueprint)
        return true;
    cy_names *former = &holder->blueprint->former_names;
    for (uint32_t i = former->count; i--;) {
        if (!cy_equal_folded(former->items[i], name))
            continue;
        if (holder->is_from_loader)
            return cy_explain(r->problem, "%s is a former name of %s", name, holder->blueprint->name);
        cy_edit_remove(holder->blueprint, former, i);
    }
    return true;
}

bool cy_refactor_rename_blueprint(cy_refactor *r, const char *name) {
    cy_blueprint *blueprint = r->blueprint;
    renamer work = {r, .subject = cy_subject_of_blueprint(&r->scope)};
    work.subject.name = name;
    if (!check_name(r, name) || !release_name(r, name))
        return false;
    cy_spots uses = cy_find_uses(r->arena, r->project, &work.subject);
    CY_EACH (const cy_spot, spot, uses) {
        work.spot = spot;
        if (!spot->asset->is_from_loader)
            rename_at(&work);
        else if (r->scope.self)
            return cy_explain(r->problem, "%s uses %s, and cannot be edited here",
                              spot->asset->blueprint->file, blueprint->name);
    }
    return (r->scope.self ||
            cy_refactor_note_name(blueprint, &blueprint->former_names, blueprint->name, name)) &&
           cy_edit_set_string(blueprint, &blueprint->name, name);
}
