// Writing Unreal text can change ids, since they follow from GUIDs there. So a conflict also has a label for
// each item that it mentions: its name, or an added pin's place.
#include "review/merge/form.h"

static const char *label_of(cy_merger *m, const json_t *item, const cy_path *path, size_t place) {
    if (cy_path_is_in(path, "/added"))
        return cy_arena_format(&m->arena, "#%zu", place);
    const char *name = cy_form_string(item, "name");
    name = name ? name : cy_form_string(item, "~name");
    return name ? name : path->key;
}

typedef struct labelling {
    cy_merger *m;
    const json_t *form;
    cy_table labels, listed;
    json_t *list;
} labelling;

static void note_labels(void *user, json_t *item, const cy_path *path) {
    labelling *l = user;
    CY_EACH_KEY (key, section, item) {
        size_t place = 0;
        CY_EACH_KEY (id, child, *key == '/' ? section : NULL) {
            const cy_path *at = cy_path_to_item(l->m, path, key, id);
            cy_path_note(l->m, &l->labels, at, label_of(l->m, child, at, place++));
        }
    }
}

static void mention(labelling *l, const cy_path *path) {
    for (; path && !cy_path_lookup(&l->listed, path); path = path->parent) {
        cy_path_note(l->m, &l->listed, path, l);
        const char *label = cy_path_lookup(&l->labels, path);
        if (!label)
            continue;
        json_t *keys = cy_path_keys(l->m, path);
        cy_form_append(l->m, keys, cy_form_keep(l->m, json_string(label)));
        cy_form_append(l->m, l->list, keys);
    }
}

static void mention_edit(labelling *l, const json_t *edit) {
    cy_merger *m = l->m;
    const json_t *keys = json_object_get(edit, "at"), *order = json_object_get(edit, "order");
    const json_t *wires = json_object_get(json_object_get(edit, "value"), "wires");
    const cy_path *path = cy_path_from_keys(m, keys, json_array_size(keys));
    mention(l, path);
    for (size_t i = 0; i < json_array_size(order); i++)
        mention(l, cy_path_to(m, path, json_string_value(json_array_get(order, i))));
    if (!path || !cy_form_is_pin(path->key) || !cy_path_is_in(path->parent, "/nodes"))
        return;
    mention(l, cy_form_pin_source(m, l->form, path->parent, path->key));
    for (size_t i = 0; i < json_array_size(wires); i++) {
        const cy_path *far = cy_form_far_node(m, path->parent, json_array_get(wires, i));
        mention(l, far);
        mention(l,
                cy_form_pin_source(m, l->form, far, cy_form_far_pin(m, path->key, json_array_get(wires, i))));
    }
}

void cy_conflicts_label(cy_merger *m, json_t *merged) {
    labelling l = {m, merged};
    if (json_array_size(m->conflicts))
        cy_form_visit(m, merged, NULL, note_labels, &l);
    for (size_t i = 0; i < json_array_size(m->conflicts); i++) {
        json_t *record = json_array_get(m->conflicts, i), *edits = json_object_get(record, "edits");
        l.listed = (cy_table){0};
        l.list = cy_form_array(m);
        for (size_t j = 0; j < json_array_size(edits); j++)
            mention_edit(&l, json_array_get(edits, j));
        cy_form_put_filled(m, record, "labels", l.list);
    }
}

typedef struct recalling {
    cy_merger *m;
    cy_table ids; // As the conflicts have them, by section and label
    cy_table *to_recorded, *to_present;
} recalling;

// In Unreal text a declaration's id is its name, so one that was renamed may be sitting on another's old id.
static bool is_id_free(const recalling *r, const json_t *section, const cy_path *recorded, const char *id) {
    const json_t *holder = json_object_get(section, id);
    const char *holders_own = cy_path_lookup(&r->ids, cy_path_to(r->m, recorded, id));
    return !holder || (cy_equal(cy_form_string(holder, "name"), id) && holders_own &&
                       !json_object_get(section, holders_own));
}

// A place says which pin is meant only if the node too has changed its id.
static void recall(recalling *r, const json_t *item, const cy_path *present, const cy_path *recorded) {
    cy_merger *m = r->m;
    CY_EACH_KEY (key, section, item) {
        bool may_have_changed = !cy_equal(key, "/added") || cy_path_lookup(r->to_recorded, present);
        size_t place = 0;
        CY_EACH_KEY (id, child, *key == '/' ? section : NULL) {
            const cy_path *at = cy_path_to_item(m, present, key, id);
            const char *old =
                cy_path_lookup(&r->ids, cy_path_to_item(m, recorded, key, label_of(m, child, at, place++)));
            bool has_changed =
                old && may_have_changed && is_id_free(r, section, cy_path_to(m, recorded, key), old);
            const cy_path *was = cy_path_to_item(m, recorded, key, has_changed ? old : id);
            if (has_changed && cy_path_lookup(r->to_present, was))
                was = cy_path_to_item(m, recorded, key, id);
            else if (has_changed) {
                cy_path_note(m, r->to_recorded, at, old);
                // A function must not keep as its id a name that settling may give to an event.
                cy_path_note(m, r->to_present, was, cy_equal(key, "/graphs") ? old : id);
            }
            recall(r, child, at, was);
        }
    }
}

void cy_conflicts_recall_ids(cy_merger *m, const json_t *form, cy_table *to_recorded, cy_table *to_present) {
    recalling r = {m, .to_recorded = to_recorded, .to_present = to_present};
    const json_t *records = json_object_get(form, "*conflicts");
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *labels = json_object_get(json_array_get(records, i), "labels");
        for (size_t j = 0; j < json_array_size(labels); j++) {
            const json_t *keys = json_array_get(labels, j);
            size_t count = json_array_size(keys);
            const cy_path *path = count > 2 ? cy_path_from_keys(m, keys, count - 1) : NULL;
            if (path)
                cy_path_note(m, &r.ids,
                             cy_path_to(m, path->parent, json_string_value(json_array_get(keys, count - 1))),
                             path->key);
        }
    }
    recall(&r, form, NULL, NULL);
}
