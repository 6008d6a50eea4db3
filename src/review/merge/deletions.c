// What one side deleted, and the other edited or began to use.
//
// The deleter gets it back, with the wires that went with it, so that the merge sees no deletion. The
// conflict holds the edits that delete it after all, and that take back the keeper's new uses.
#include "review/merge/form.h"

typedef struct contest {
    cy_merger *m;
    cy_merge_side deleter;
    json_t *lacking, *keeping; // The deleter's form and the other
    cy_table old_needs;        // The base's
    cy_table records;          // By the path of what goes if the deleter wins
    cy_table deleted;          // The paths that the deleter lacked before anything was restored
    CY_LIST(const cy_path *) restored;
} contest;

static cy_key key_of_need(const cy_need *need) {
    return cy_key_join(cy_key_join(need->node->hash, cy_key_of(need->field)), need->needed->hash);
}

static void note_old_need(void *user, const cy_need *need) {
    contest *c = user;
    cy_table_put(&c->m->arena.heap, &c->old_needs, key_of_need(need), c);
}

static bool is_old(const contest *c, const cy_need *need) {
    return cy_table_get(&c->old_needs, key_of_need(need)) != NULL;
}

// The outermost item on the way to `path` that the deleter deleted, or NULL.
static const cy_path *deletion_of(const contest *c, const cy_path *path) {
    const cy_path *outermost = NULL;
    for (; path; path = cy_path_owner(path))
        if (cy_path_lookup(&c->deleted, path))
            outermost = path;
    return outermost;
}

static void restore(contest *c, const cy_path *path, const char *what, const char *kept) {
    cy_merger *m = c->m;
    json_t *item = cy_form_at(m->base, path), *owner = cy_form_at(c->lacking, cy_path_owner(path));
    if (!owner || cy_form_at(c->lacking, path))
        return;
    cy_form_put(m, cy_form_within(m, owner, path->parent->key), path->key, item);
    cy_table_put(&m->arena.heap, &m->restored, cy_key_join(path->hash, c->deleter), c);
    (void)CY_PUSH(&m->arena.heap, c->restored, path);
    // Nobody deletes a variable that pasted text only implies: it goes with its last use.
    if (json_object_get(item, "~inferred"))
        return;
    bool is_ours = c->deleter == CY_OURS;
    json_t *record = cy_conflict_add(m, path, cy_form_join(m, cy_conflict_subject(m, path), what),
                                     is_ours ? "deleted" : kept, is_ours ? kept : "deleted");
    cy_conflict_add_edit(m, record, c->deleter, path, NULL);
    cy_path_note(m, &c->records, path, record);
}

// A listed pin follows from its node, and is nobody's edit.
static void note_deletion(void *user, json_t *item, const cy_path *path) {
    contest *c = user;
    if (!cy_form_at(c->lacking, path) && !cy_path_is_in(path, "/pins") && !cy_path_is_in(path, "/orphans"))
        cy_path_note(c->m, &c->deleted, path, item);
}

static void contest_edit(void *user, json_t *item, const cy_path *path) {
    contest *c = user;
    const json_t *kept = path && deletion_of(c, path) == path ? cy_form_at(c->keeping, path) : NULL;
    if (kept && cy_form_is_edited(item, kept))
        restore(c, path, " was deleted on one side and edited on the other",
                cy_conflict_show(c->m, !c->deleter, path));
}

static void contest_use(contest *c, const cy_need *need) {
    cy_merger *m = c->m;
    const cy_path *deletion = deletion_of(c, need->needed);
    if (!deletion || cy_form_at(c->lacking, deletion))
        return;
    bool is_target = cy_equal(need->field, "target");
    const cy_path *user = is_target ? need->node : cy_path_to(m, need->node, need->field);
    const char *kept = cy_form_join(m, "used by ", cy_conflict_subject(m, user));
    if (!is_target)
        kept = cy_form_join(m, cy_form_join(m, kept, ", "), cy_conflict_show(m, !c->deleter, user));
    restore(c, deletion, " was deleted on one side and is used on the other", kept);
}

static void contest_new_use(void *user, const cy_need *need) {
    if (!is_old(user, need))
        contest_use(user, need);
}

// What has come back can do without the wires to its old neighbours, but not without what it calls or reads.
static void contest_old_use(void *user, const cy_need *need) {
    if (!cy_path_is_in(need->needed, "/nodes") || cy_equal(need->field, "target"))
        contest_use(user, need);
}

static json_t *record_for(const contest *c, const cy_need *need) {
    const cy_path *deletion = deletion_of(c, need->needed);
    return deletion ? cy_path_lookup(&c->records, deletion) : NULL;
}

// A node that the keeper added goes with its target. One that it only retargeted goes back.
static void take_back_target(void *user, const cy_need *need) {
    contest *c = user;
    json_t *record = cy_equal(need->field, "target") && !is_old(c, need) ? record_for(c, need) : NULL;
    if (!record)
        return;
    const json_t *node = cy_form_at(c->lacking, need->node);
    cy_conflict_add_edit(c->m, record, c->deleter, node ? cy_path_to(c->m, need->node, "target") : need->node,
                         json_object_get(node, "target"));
    if (!node)
        cy_path_note(c->m, &c->records, need->node, record);
}

static void take_back_pin(void *user, const cy_need *need) {
    contest *c = user;
    if (!cy_form_is_pin(need->field) || is_old(c, need))
        return;
    json_t *record = record_for(c, need);
    record = record ? record : cy_path_lookup(&c->records, need->needed);
    const cy_path *field = cy_path_to(c->m, need->node, need->field);
    if (record)
        cy_conflict_add_edit(c->m, record, c->deleter, field, cy_form_at(c->lacking, field));
}

// A pin that the deleter only emptied, by deleting what it needed, was not edited.
static void restore_pin(void *user, const cy_need *need) {
    contest *c = user;
    cy_merger *m = c->m;
    if (!cy_form_is_pin(need->field) || !deletion_of(c, need->needed))
        return;
    const cy_path *field = cy_path_to(m, need->node, need->field);
    json_t *node = cy_form_at(c->lacking, need->node), *record = record_for(c, need);
    json_t *was = cy_form_at(m->base, field), *left = json_object_get(node, need->field);
    json_t *kept = cy_form_at(c->keeping, field);
    bool is_changed = json_object_get(kept, "wires") &&
                      !cy_form_equal(json_object_get(kept, "wires"), json_object_get(was, "wires"));
    bool has_own_value = json_object_get(left, "value") && json_object_get(was, "value") &&
                         !cy_form_equal(json_object_get(left, "value"), json_object_get(was, "value"));
    has_own_value |=
        json_object_get(left, "value") && !json_object_get(was, "value") && !json_object_get(node, "~name");
    if (!node || json_object_get(left, "wires") || has_own_value || (!record && !is_changed))
        return;
    if (record && !is_changed)
        cy_conflict_add_edit(m, record, c->deleter, field, left);
    cy_form_put(m, node, need->field, was);
}

// What a node records of a pin comes back with the pin: its GUID, and its place among listed pins.
static void restore_pin_records(void *user, json_t *was, const cy_path *path) {
    static const char *const KEYS[] = {"~pins", "/pins"};
    contest *c = user;
    cy_merger *m = c->m;
    for (size_t i = 0; i < CY_COUNT(KEYS); i++) {
        json_t *left = json_object_get(cy_form_at(c->lacking, path), KEYS[i]);
        CY_EACH_KEY (pin, record, left ? json_object_get(was, KEYS[i]) : NULL) {
            const cy_path *source =
                json_object_get(left, pin) ? NULL : cy_form_pin_source(m, m->base, path, pin);
            json_t *conflict = source ? cy_path_lookup(&c->records, source) : NULL;
            if (!conflict)
                continue;
            cy_form_put(m, left, pin, record);
            cy_conflict_add_edit(m, conflict, c->deleter, cy_path_to_item(m, path, KEYS[i], pin), NULL);
        }
    }
}

static void find_contests(contest *c) {
    cy_merger *m = c->m;
    cy_form_visit(m, m->base, NULL, contest_edit, c);
    cy_form_visit_needs(m, c->keeping, NULL, contest_new_use, c);
    CY_EACH (const cy_path, path, c->restored)
        cy_form_visit_needs(m, c->keeping, path, contest_old_use, c);
    cy_form_visit_needs(m, c->keeping, NULL, take_back_target, c);
    cy_form_visit_needs(m, c->keeping, NULL, take_back_pin, c);
    cy_form_visit(m, m->base, NULL, restore_pin_records, c);
}

void cy_merge_contest_deletions(cy_merger *m) {
    contest contests[] = {{m, CY_OURS, m->sides[CY_OURS], m->sides[CY_THEIRS]},
                          {m, CY_THEIRS, m->sides[CY_THEIRS], m->sides[CY_OURS]}};
    cy_form_visit_needs(m, m->base, NULL, note_old_need, &contests[0]);
    contests[1].old_needs = contests[0].old_needs;
    for (size_t i = 0; i < CY_COUNT(contests); i++)
        cy_form_visit(m, m->base, NULL, note_deletion, &contests[i]);
    for (size_t i = 0; i < CY_COUNT(contests); i++)
        if (contests[i].deleted.count)
            find_contests(&contests[i]);
    for (size_t i = 0; i < CY_COUNT(contests); i++)
        if (contests[i].deleted.count)
            cy_form_visit_needs(m, m->base, NULL, restore_pin, &contests[i]);
}
