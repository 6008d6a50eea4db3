// The merge itself, field by field. Where the sides disagree the result has ours, and a conflict has theirs.
#include "review/merge/form.h"

typedef struct three {
    json_t *base, *ours, *theirs;
} three;

static three under(three t, const char *key) {
    return (three){json_object_get(t.base, key), json_object_get(t.ours, key),
                   json_object_get(t.theirs, key)};
}

static bool order_matters(const char *section) {
    static const char *const SECTIONS[] = {"/added",      "/inputs",  "/outputs",
                                           "/parameters", "/members", "/enumerators"};
    for (size_t i = 0; i < CY_COUNT(SECTIONS); i++)
        if (cy_equal(section, SECTIONS[i]))
            return true;
    return false;
}

static bool is_derived(const char *key) {
    return cy_equal(key, "/pins") || cy_equal(key, "/orphans");
}

// Comparing

typedef bool key_test(const void *user, const char *key);

static void *next_passing(const json_t *object, void *at, key_test *passes, const void *user) {
    while (at && !passes(user, json_object_iter_key(at)))
        at = json_object_iter_next((json_t *)object, at);
    return at;
}

static bool has_same_order(const json_t *a, const json_t *b, key_test *counts, const void *user) {
    void *in_a = json_object_iter((json_t *)a), *in_b = json_object_iter((json_t *)b);
    for (;;) {
        in_a = next_passing(a, in_a, counts, user);
        in_b = next_passing(b, in_b, counts, user);
        if (!in_a || !in_b || !cy_equal(json_object_iter_key(in_a), json_object_iter_key(in_b)))
            return !in_a && !in_b;
        in_a = json_object_iter_next((json_t *)a, in_a);
        in_b = json_object_iter_next((json_t *)b, in_b);
    }
}

static bool is_in(const void *section, const char *key) {
    return json_object_get(section, key) != NULL;
}

static bool differs(const json_t *a, const json_t *b, bool forgives_removal);

static bool field_differs(const char *key, const json_t *a, const json_t *b, bool forgives_removal) {
    if (*key == '~' || is_derived(key))
        return false;
    if (forgives_removal && cy_form_is_pin(key) && json_object_get(a, "wires") &&
        !json_object_get(b, "wires"))
        return json_object_get(a, "value") && json_object_get(b, "value") &&
               !cy_form_equal(json_object_get(a, "value"), json_object_get(b, "value"));
    if (*key != '/')
        return !cy_form_equal(a, b);
    CY_EACH_KEY (id, item, b)
        if (!json_object_get(a, id) || differs(json_object_get(a, id), item, forgives_removal))
            return true;
    return (!forgives_removal && json_object_size(a) != json_object_size(b)) ||
           (order_matters(key) && !has_same_order(a, b, is_in, b));
}

static bool differs(const json_t *a, const json_t *b, bool forgives_removal) {
    CY_EACH_KEY (key, value, a)
        if (field_differs(key, value, json_object_get(b, key),
                          forgives_removal && (*key != '/' || cy_equal(key, "/nodes"))))
            return true;
    CY_EACH_KEY (key, value, b)
        if (!json_object_get(a, key) && field_differs(key, NULL, value, forgives_removal))
            return true;
    return false;
}

bool cy_form_same(const json_t *a, const json_t *b) {
    return !differs(a, b, false);
}

// Deleting it would remove its wires and nodes anyway.
bool cy_form_is_edited(const json_t *base, const json_t *side) {
    return differs(base, side, true);
}

// Values

static json_t *clash(cy_merger *m, three t, const cy_path *path, const char *what) {
    json_t *record =
        cy_conflict_add(m, path, cy_form_join(m, cy_conflict_subject(m, path), what),
                        cy_conflict_show(m, CY_OURS, path), cy_conflict_show(m, CY_THEIRS, path));
    cy_conflict_add_edit(m, record, CY_THEIRS, path, t.theirs);
    return t.ours;
}

static bool needs_no_merging(three t, json_t **result) {
    bool is_ours_unchanged = cy_form_equal(t.base, t.ours);
    *result = is_ours_unchanged ? t.theirs : t.ours;
    return is_ours_unchanged || cy_form_equal(t.base, t.theirs) || cy_form_equal(t.ours, t.theirs);
}

static json_t *as_set(cy_merger *m, const json_t *array) {
    json_t *set = cy_form_object(m);
    for (size_t i = 0; i < json_array_size(array); i++)
        cy_form_put(m, set, cy_form_print(m, json_array_get(array, i)), json_array_get(array, i));
    return set;
}

static json_t *merge_set(cy_merger *m, three t) {
    three sets = {as_set(m, t.base), as_set(m, t.ours), as_set(m, t.theirs)};
    json_t *merged = cy_form_array(m);
    CY_EACH_KEY (key, value, sets.ours)
        if (is_in(sets.theirs, key) || !is_in(sets.base, key))
            cy_form_append(m, merged, value);
    CY_EACH_KEY (key, value, sets.theirs)
        if (!is_in(sets.ours, key) && !is_in(sets.base, key))
            cy_form_append(m, merged, value);
    return json_array_size(merged) ? merged : NULL;
}

typedef json_t *field_merger(cy_merger *m, three t, const cy_path *path);

static json_t *merge_keys(cy_merger *m, three t, const cy_path *path, field_merger *merge) {
    json_t *merged = cy_form_object(m);
    CY_EACH_KEY (key, value, t.ours)
        cy_form_put(m, merged, key, merge(m, under(t, key), cy_path_to(m, path, key)));
    CY_EACH_KEY (key, value, t.theirs)
        if (!is_in(t.ours, key))
            cy_form_put(m, merged, key, merge(m, under(t, key), cy_path_to(m, path, key)));
    return merged;
}

static json_t *merge_meaningless(cy_merger *m, three t, const cy_path *path) {
    json_t *result;
    if (needs_no_merging(t, &result))
        return result;
    if (json_is_object(t.ours) && json_is_object(t.theirs))
        return merge_keys(m, t, path, merge_meaningless);
    if (cy_equal(path->key, "~formerNames"))
        return merge_set(m, t);
    return t.ours ? t.ours : t.theirs;
}

static json_t *merge_map_entry(cy_merger *m, three t, const cy_path *path) {
    json_t *result;
    if (needs_no_merging(t, &result))
        return result;
    if (json_is_object(t.ours) && json_is_object(t.theirs))
        return merge_keys(m, t, path, merge_map_entry);
    return clash(m, t, path, " was changed in two ways");
}

// Sections

typedef struct section {
    cy_merger *m;
    three items;
    const cy_path *path;
} section;

// What has been restored is not in its place on that side.
static bool is_placed(const section *s, cy_merge_side side, const char *id) {
    cy_key key = cy_key_join(cy_key_join(s->path->hash, cy_key_of(id)), side);
    return is_in(side == CY_OURS ? s->items.ours : s->items.theirs, id) &&
           !cy_table_get(&s->m->restored, key);
}

static bool is_on_both(const void *user, const char *id) {
    return is_placed(user, CY_OURS, id) && is_placed(user, CY_THEIRS, id);
}

static bool is_in_all(const void *user, const char *id) {
    return is_on_both(user, id) && is_in(((const section *)user)->items.base, id);
}

static void add_unshared(const section *s, cy_merge_side side, void *at, json_t *order) {
    json_t *items = side == CY_OURS ? s->items.ours : s->items.theirs;
    for (; at && !is_on_both(s, json_object_iter_key(at)); at = json_object_iter_next(items, at))
        if (is_placed(s, side, json_object_iter_key(at)))
            cy_form_put(s->m, order, json_object_iter_key(at), json_true());
}

// What both have is in the leader's order. Anything else follows what it followed on its side, ours first.
static json_t *order_by(const section *s, const json_t *leader) {
    json_t *order = cy_form_object(s->m), *sides[] = {s->items.ours, s->items.theirs};
    for (cy_merge_side side = CY_OURS; side <= CY_THEIRS; side++)
        add_unshared(s, side, json_object_iter(sides[side]), order);
    CY_EACH_KEY (id, item, leader) {
        if (!is_on_both(s, id))
            continue;
        cy_form_put(s->m, order, id, json_true());
        for (cy_merge_side side = CY_OURS; side <= CY_THEIRS; side++)
            add_unshared(s, side, json_object_iter_next(sides[side], json_object_iter_at(sides[side], id)),
                         order);
    }
    return order;
}

static json_t *merge_order(const section *s) {
    cy_merger *m = s->m;
    three t = s->items;
    bool has_ours_moved = !has_same_order(t.base, t.ours, is_in_all, s);
    bool has_theirs_moved = !has_same_order(t.base, t.theirs, is_in_all, s);
    if (has_ours_moved == has_theirs_moved && order_matters(s->path->key) &&
        !has_same_order(t.ours, t.theirs, is_on_both, s)) {
        json_t *record = cy_conflict_add(
            m, s->path, cy_form_join(m, cy_conflict_subject(m, s->path), " was changed in two ways"),
            cy_conflict_show(m, CY_OURS, s->path), cy_conflict_show(m, CY_THEIRS, s->path));
        cy_conflict_add_order(m, record, CY_THEIRS, s->path, order_by(s, t.theirs));
    }
    return order_by(s, has_theirs_moved && !has_ours_moved ? t.theirs : t.ours);
}

static json_t *merge_field(cy_merger *m, three t, const cy_path *path);

// Two new event graphs, or two nodes for one event, have parts that merge. Other declarations are all or
// nothing.
static bool merges_without_base(three t, const cy_path *path) {
    if (cy_path_is_in(path, "/nodes"))
        return !field_differs("/parameters", json_object_get(t.ours, "/parameters"),
                              json_object_get(t.theirs, "/parameters"), false);
    return cy_equal(cy_form_string(t.ours, "kind"), "events") &&
           cy_equal(cy_form_string(t.theirs, "kind"), "events");
}

static json_t *merge_item(cy_merger *m, three t, const cy_path *path) {
    if (!t.ours || !t.theirs)
        return t.base ? NULL : t.ours ? t.ours : t.theirs;
    if (t.base || merges_without_base(t, path))
        return merge_keys(m, t, path, merge_field);
    return cy_form_same(t.ours, t.theirs) ? t.ours : clash(m, t, path, " was declared in two ways");
}

static json_t *merge_section(cy_merger *m, three t, const cy_path *path) {
    // A node lists all of its pins or none.
    if (cy_equal(path->key, "/pins") && (!t.ours || !t.theirs))
        return merge_item(m, t, path);
    json_t *order = merge_order(&(section){m, t, path}), *merged = cy_form_object(m);
    CY_EACH_KEY (id, place, order)
        cy_form_put(m, merged, id, merge_item(m, under(t, id), cy_path_to(m, path, id)));
    return merged;
}

static json_t *merge_field(cy_merger *m, three t, const cy_path *path) {
    json_t *result;
    if (*path->key == '/')
        return merge_section(m, t, path);
    if (needs_no_merging(t, &result))
        return result;
    switch (*path->key) {
    case '~': return merge_meaningless(m, t, path);
    case '*': return merge_set(m, t);
    case '+': return merge_keys(m, t, path, merge_map_entry);
    default: break;
    }
    bool is_wired = json_object_get(t.ours, "wires") || json_object_get(t.theirs, "wires");
    return clash(m, t, path, is_wired ? " was wired in two ways" : " was changed in two ways");
}

json_t *cy_merge_items(cy_merger *m) {
    return merge_keys(m, (three){m->base, m->sides[CY_OURS], m->sides[CY_THEIRS]}, NULL, merge_field);
}
