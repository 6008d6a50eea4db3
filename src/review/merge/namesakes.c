// Different things to which the two sides have given one name.
#include "review/merge/form.h"

typedef struct naming {
    cy_merger *m;
    json_t *merged;
    cy_table holders; // The first path that has each name, by name_key
    unsigned number;  // The last that was added to a name
} naming;

static cy_key name_key(const cy_path *space, const char *name) {
    return cy_key_join(space ? space->hash : 0, cy_key_of_name(name));
}

static bool take_name(naming *n, const cy_path *space, const char *name, const cy_path *path) {
    if (cy_table_get(&n->holders, name_key(space, name)))
        return false;
    cy_table_put(&n->m->arena.heap, &n->holders, name_key(space, name), path);
    return true;
}

static const char *numbered_name(naming *n, const cy_path *space, const char *stem, const cy_path *path) {
    for (;;) {
        const char *name = cy_arena_format(&n->m->arena, "%s_%u", stem, ++n->number);
        if (!name || take_name(n, space, name, path))
            return name ? name : stem;
    }
}

// Nodes. Unreal numbers them as they are made, so both sides' new ones often have the same names.

static void note_node(void *user, json_t *item, const cy_path *path) {
    const char *name = cy_path_is_in(path, "/nodes") ? cy_form_string(item, "~name") : NULL;
    if (name)
        take_name(user, path->parent, name, path);
}

static void rename_new_node(void *user, json_t *item, const cy_path *path) {
    naming *n = user;
    cy_merger *m = n->m;
    const char *name = cy_path_is_in(path, "/nodes") ? cy_form_string(item, "~name") : NULL;
    if (!name || cy_form_at(m->base, path) || cy_form_at(m->sides[CY_OURS], path))
        return;
    const cy_path *holder = cy_table_get(&n->holders, name_key(path->parent, name));
    if (holder && !cy_equal(holder->key, path->key))
        cy_form_put_string(m, item, "~name", numbered_name(n, path->parent, name, path));
}

void cy_merge_name_nodes_apart(cy_merger *m) {
    naming n = {m, .number = 1};
    for (cy_merge_side side = CY_OURS; side <= CY_THEIRS; side++)
        cy_form_visit(m, m->sides[side], NULL, note_node, &n);
    cy_form_visit(m, m->sides[CY_THEIRS], NULL, rename_new_node, &n);
}

// Declarations

// Where its name must be the only one. NULL if it declares nothing.
static const cy_path *space_of(cy_merger *m, const json_t *item, const cy_path *path) {
    if (!path || !cy_form_declared_name(item) || cy_path_is_in(path, "/added") ||
        cy_equal(cy_form_string(item, "kind"), "events"))
        return NULL;
    if (!cy_path_is_in(path, "/nodes"))
        return path->parent;
    return cy_equal(cy_form_string(item, "node"), "CustomEvent") ? cy_path_to(m, NULL, "/graphs") : NULL;
}

static const cy_path *name_field(cy_merger *m, const cy_path *path) {
    return cy_path_is_in(path, "/nodes") ? cy_path_to(m, cy_path_to(m, path, "target"), "target")
                                         : cy_path_to(m, path, "name");
}

static void note_declaration(void *user, json_t *item, const cy_path *path) {
    naming *n = user;
    const cy_path *space = space_of(n->m, item, path);
    if (space)
        take_name(n, space, cy_form_declared_name(item), path);
}

static const char *name_in(const json_t *form, const cy_path *path) {
    return cy_form_declared_name(cy_form_at(form, path));
}

static bool is_named_only_by(const cy_merger *m, cy_merge_side side, const cy_path *path, const char *name) {
    return cy_equal_folded(name_in(m->sides[side], path), name) &&
           !cy_equal_folded(name_in(m->sides[!side], path), name);
}

// What it is called if it loses: what it was, or else the name with a number.
static const char *spare_name(naming *n, const cy_path *space, const cy_path *path) {
    const char *was = name_in(n->m->base, path);
    return was && take_name(n, space, was, path) ? was
                                                 : numbered_name(n, space, name_in(n->merged, path), path);
}

static const char *claim_in_words(naming *n, const cy_path *path, const char *rivals_spare) {
    const char *was = name_in(n->m->base, path);
    const char *words = cy_arena_format(&n->m->arena, "%s%s has it, and the other is %s",
                                        was ? "what was " : "a new one", was ? was : "", rivals_spare);
    return words ? words : "";
}

static void contest_name(naming *n, const cy_path *space, const cy_path *ours, const cy_path *theirs) {
    cy_merger *m = n->m;
    const char *name = name_in(n->merged, theirs);
    const char *our_spare = spare_name(n, space, ours), *their_spare = spare_name(n, space, theirs);
    json_t *record = cy_conflict_add(
        m, theirs, cy_form_join(m, cy_form_join(m, "the name ", name), " was given to two things"),
        claim_in_words(n, ours, their_spare), claim_in_words(n, theirs, our_spare));
    const cy_path *field = name_field(m, theirs);
    cy_conflict_add_edit(m, record, CY_THEIRS, name_field(m, ours), cy_form_keep(m, json_string(our_spare)));
    cy_conflict_add_edit(m, record, CY_THEIRS, field, cy_form_at(n->merged, field));
    cy_form_put_string(m, cy_form_at(n->merged, field->parent), field->key, their_spare);
}

static void contest_declaration(void *user, json_t *item, const cy_path *path) {
    naming *n = user;
    const cy_path *space = space_of(n->m, item, path);
    const char *name = cy_form_declared_name(item);
    const cy_path *first = space ? cy_table_get(&n->holders, name_key(space, name)) : NULL;
    if (!first || !cy_equal_folded(name_in(n->merged, first), name))
        return;
    if (is_named_only_by(n->m, CY_OURS, first, name) && is_named_only_by(n->m, CY_THEIRS, path, name))
        contest_name(n, space, first, path);
    else if (is_named_only_by(n->m, CY_OURS, path, name) && is_named_only_by(n->m, CY_THEIRS, first, name))
        contest_name(n, space, path, first);
}

void cy_merge_contest_names(cy_merger *m, json_t *merged) {
    naming n = {m, merged, .number = 1};
    cy_form_visit(m, merged, NULL, note_declaration, &n);
    cy_form_visit(m, merged, NULL, contest_declaration, &n);
}
