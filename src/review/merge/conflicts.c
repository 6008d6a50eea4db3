// Settling: a conflict's edits are made to the form of the file as it stands now.

#include "review/merge/form.h"

static json_t *reordered(cy_merger *m, const json_t *section, const json_t *ids) {
    json_t *sorted = cy_form_object(m);
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        if (json_object_get(section, id))
            cy_form_put(m, sorted, id, json_object_get(section, id));
    }
    CY_EACH_KEY (id, item, section)
        cy_form_put(m, sorted, id, item);
    return sorted;
}

// Whether the edit gives something to, or wires to, an item that has been deleted since the merge.
static bool has_lost_its_place(cy_merger *m, const json_t *form, const json_t *edit) {
    const json_t *keys = json_object_get(edit, "at"), *value = json_object_get(edit, "value");
    const cy_path *path = value ? cy_path_from_keys(m, keys, json_array_size(keys)) : NULL;
    if (!path)
        return false;
    for (const cy_path *item = path->parent; item && item->parent; item = item->parent)
        if (*item->parent->key == '/' && !cy_form_at(form, item))
            return true;
    if (!cy_form_is_pin(path->key) || !cy_path_is_in(path->parent, "/nodes"))
        return false;
    const json_t *wires = json_object_get(value, "wires");
    for (size_t i = 0; i < json_array_size(wires); i++)
        if (!cy_form_at(form, cy_form_far_node(m, path->parent, json_array_get(wires, i))))
            return true;
    return false;
}

static void make_edit(cy_merger *m, json_t *form, const json_t *edit) {
    const json_t *keys = json_object_get(edit, "at"), *order = json_object_get(edit, "order");
    size_t count = json_array_size(keys);
    json_t *owner = form;
    for (size_t i = 0; i < count && json_is_object(owner); i++) {
        const char *key = json_string_value(json_array_get(keys, i));
        if (!key)
            return;
        if (i + 1 == count)
            cy_form_put(m, owner, key,
                        order ? reordered(m, json_object_get(owner, key), order)
                              : json_object_get(edit, "value"));
        else
            owner = *key == '+' ? cy_form_within(m, owner, key) : json_object_get(owner, key);
    }
}

// As cy_conflicts_list tells them from users' own data.
static bool is_conflict(const json_t *record) {
    return cy_form_string(record, "what") && cy_form_string(record, "ours") &&
           cy_form_string(record, "theirs");
}

static bool is_for(const json_t *edit, cy_merge_side winner) {
    return cy_equal(cy_form_string(edit, "for"), cy_merge_side_names[winner]);
}

// A side that deleted something wants nothing kept, so only other sides can lose an edit.
static bool can_win(cy_merger *m, const json_t *form, const json_t *record, cy_merge_side winner) {
    const json_t *edits = json_object_get(record, "edits");
    if (cy_equal(cy_form_string(record, cy_merge_side_names[winner]), "deleted"))
        return true;
    for (size_t i = 0; i < json_array_size(edits); i++)
        if (is_for(json_array_get(edits, i), winner) && has_lost_its_place(m, form, json_array_get(edits, i)))
            return false;
    return true;
}

// Moves the conflicts that are to stay into the merger, and gives the others. NULL after reporting an error.
static json_t *choose(cy_merger *m, const json_t *form, uint32_t number, cy_merge_side winner,
                      cy_place place) {
    const json_t *records = json_object_get(form, "*conflicts");
    json_t *chosen = cy_form_array(m);
    uint32_t count = 0;
    bool ok = true;
    for (size_t i = 0; i < json_array_size(records); i++) {
        json_t *record = json_array_get(records, i);
        count += is_conflict(record);
        bool is_chosen = is_conflict(record) && (number == CY_ALL_CONFLICTS || number == count);
        cy_form_append(m, is_chosen ? chosen : m->conflicts, record);
        if (!is_chosen || can_win(m, form, record, winner))
            continue;
        ok = false;
        cy_report(
            m->diagnostics, CY_ERROR, "merge-conflict", place,
            "conflict %u: %s, and %s (%s) needs something that has since been deleted; put that back, or "
            "settle this conflict for %s",
            (unsigned)count, cy_form_string(record, "what"), cy_merge_side_names[winner],
            cy_form_string(record, cy_merge_side_names[winner]), cy_merge_side_names[!winner]);
    }
    if (number > count)
        cy_report(m->diagnostics, CY_ERROR, "merge-conflict", place,
                  "there is no conflict %u: the file has %u", (unsigned)number, (unsigned)count);
    return ok && number <= count ? chosen : NULL;
}

static void settle(cy_merger *m, json_t *form, const json_t *records, cy_merge_side winner) {
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *edits = json_object_get(json_array_get(records, i), "edits");
        for (size_t j = 0; j < json_array_size(edits); j++)
            if (is_for(json_array_get(edits, j), winner))
                make_edit(m, form, cy_form_keep(m, json_deep_copy(json_array_get(edits, j))));
    }
    cy_form_put_filled(m, form, "*conflicts", m->conflicts);
}

bool cy_conflicts_settle(const cy_scope *scope, uint32_t number, cy_merge_side winner, cy_text *json,
                         cy_diagnostics *diagnostics) {
    cy_merger m;
    cy_merger_init(&m, scope->blueprint->arena.parent, diagnostics);
    json_t *form = cy_form_of(&m, scope);
    cy_table to_recorded = {0}, to_present = {0};
    cy_conflicts_recall_ids(&m, form, &to_recorded, &to_present);
    form = cy_form_rekey(&m, form, &to_recorded);
    cy_place place = {.file = scope->blueprint->file};
    const json_t *chosen = form ? choose(&m, form, number, winner, place) : NULL;
    if (chosen) {
        settle(&m, form, chosen, winner);
        cy_form_write(&m, cy_form_rekey(&m, form, &to_present), json);
    }
    return cy_merger_finish(&m, place.file) && chosen;
}
