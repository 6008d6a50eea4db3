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

// An edit to something that has since been deleted has nothing left to do.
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

// Gives how many there were.
static uint32_t settle(cy_merger *m, json_t *form, uint32_t number, cy_merge_side winner) {
    const json_t *records = json_object_get(form, "*conflicts");
    uint32_t count = 0;
    for (size_t i = 0; i < json_array_size(records); i++) {
        json_t *record = json_array_get(records, i);
        count += is_conflict(record);
        if (!is_conflict(record) || (number != CY_ALL_CONFLICTS && number != count)) {
            cy_form_append(m, m->conflicts, record);
            continue;
        }
        const json_t *edits = json_object_get(record, "edits");
        for (size_t j = 0; j < json_array_size(edits); j++)
            if (cy_equal(cy_form_string(json_array_get(edits, j), "for"), cy_merge_side_names[winner]))
                make_edit(m, form, cy_form_keep(m, json_deep_copy(json_array_get(edits, j))));
    }
    cy_form_put_filled(m, form, "*conflicts", m->conflicts);
    return count;
}

bool cy_conflicts_settle(const cy_scope *scope, uint32_t number, cy_merge_side winner, cy_text *json,
                         cy_diagnostics *diagnostics) {
    cy_merger m;
    cy_merger_init(&m, scope->blueprint->arena.parent, diagnostics);
    json_t *form = cy_form_of(&m, scope);
    cy_table to_recorded = {0}, to_present = {0};
    cy_conflicts_recall_ids(&m, form, &to_recorded, &to_present);
    form = cy_form_rekey(&m, form, &to_recorded);
    uint32_t count = form ? settle(&m, form, number, winner) : 0;
    if (form && number > count)
        cy_report(diagnostics, CY_ERROR, "merge-conflict", (cy_place){.file = scope->blueprint->file},
                  "there is no conflict %u: the file has %u", (unsigned)number, (unsigned)count);
    else if (form)
        cy_form_write(&m, cy_form_rekey(&m, form, &to_present), json);
    return cy_merger_finish(&m, scope->blueprint->file) && form && number <= count;
}
