// A pin that one side has split and the other uses whole. No file can hold both, so the result has the split,
// and the conflict has the whole pin's wires and value.
#include "review/merge/form.h"

typedef struct rivalry {
    cy_merger *m;
    cy_merge_side whole_side;
    json_t *whole, *split; // The two sides' forms
    cy_table in_use;       // The splits whose parts have been given something new
    cy_table records;      // By split
} rivalry;

static void note_new_use(void *user, const cy_need *need) {
    rivalry *r = user;
    const cy_path *field =
        cy_path_is_in(need->needed, "/split") ? cy_path_to(r->m, need->node, need->field) : NULL;
    if (field && !cy_form_equal(cy_form_at(r->split, field), cy_form_at(r->m->base, field)))
        cy_path_note(r->m, &r->in_use, need->needed, r);
}

// The record, if `field` uses this pin whole and should not.
static json_t *contest_split(rivalry *r, const cy_path *field, const cy_path *node, const char *pin) {
    cy_merger *m = r->m;
    const cy_path *split = cy_path_to_item(m, node, "/split", pin);
    json_t *record = cy_path_lookup(&r->records, split);
    if (record || !cy_form_at(r->split, split) || cy_form_at(r->whole, split) ||
        (cy_form_at(m->base, split) && !cy_path_lookup(&r->in_use, split)))
        return record;
    const char *words[2] = {"split", "split"};
    words[r->whole_side] =
        cy_form_join(m, "whole, with ",
                     cy_form_join(m, cy_conflict_subject(m, field),
                                  cy_form_join(m, " ", cy_conflict_show(m, r->whole_side, field))));
    const char *subject = cy_conflict_subject(m, cy_path_to(m, node, pin));
    record = cy_conflict_add(m, split,
                             cy_form_join(m, subject, " is split on one side and used whole on the other"),
                             words[CY_OURS], words[CY_THEIRS]);
    cy_conflict_add_edit(m, record, r->whole_side, split, NULL);
    cy_path_note(m, &r->records, split, record);
    cy_form_within(m, cy_form_within(m, cy_form_at(r->whole, node), "/split"), pin);
    return record;
}

static void contest_node(void *user, json_t *node, const cy_path *path) {
    rivalry *r = user;
    cy_merger *m = r->m;
    if (!cy_path_is_in(path, "/nodes"))
        return;
    const json_t *was = cy_form_at(m->base, path), *fields = cy_form_keep(m, json_copy(node));
    CY_EACH_KEY (key, given, fields) {
        if (!cy_form_is_pin(key) || cy_form_equal(given, json_object_get(was, key)))
            continue;
        const cy_path *field = cy_path_to(m, path, key);
        const json_t *wires = json_object_get(given, "wires");
        json_t *record = contest_split(r, field, path, key);
        for (size_t i = 0; !record && i < json_array_size(wires); i++)
            record = contest_split(r, field, cy_form_far_node(m, path, json_array_get(wires, i)),
                                   cy_form_far_pin(m, key, json_array_get(wires, i)));
        if (!record)
            continue;
        cy_conflict_add_edit(m, record, r->whole_side, field, given);
        cy_form_put(m, node, key, json_object_get(was, key));
    }
}

static void take_back_part(void *user, const cy_need *need) {
    rivalry *r = user;
    json_t *record = cy_path_lookup(&r->records, need->needed);
    if (!record)
        return;
    const cy_path *field = cy_path_to(r->m, need->node, need->field);
    cy_conflict_add_edit(r->m, record, r->whole_side, field, cy_form_at(r->whole, field));
}

void cy_merge_contest_splits(cy_merger *m) {
    for (cy_merge_side side = CY_OURS; side <= CY_THEIRS; side++) {
        rivalry r = {m, side, m->sides[side], m->sides[!side]};
        cy_form_visit_needs(m, r.split, NULL, note_new_use, &r);
        cy_form_visit(m, r.whole, NULL, contest_node, &r);
        if (r.records.count)
            cy_form_visit_needs(m, r.split, NULL, take_back_part, &r);
    }
}
