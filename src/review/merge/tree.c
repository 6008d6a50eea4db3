// Values and paths. When memory runs out they carry on harmlessly, and the arena shows it.
#include "formats/json/print.h"
#include "review/merge/form.h"

void cy_merger_init(cy_merger *m, cy_heap *heap, cy_diagnostics *diagnostics) {
    *m = (cy_merger){.pool = json_array(), .diagnostics = diagnostics};
    cy_arena_init(&m->arena, heap);
    m->conflicts = cy_form_array(m);
}

bool cy_merger_finish(cy_merger *m, const char *file) {
    bool has_failed = m->arena.heap.failed;
    if (has_failed)
        cy_report_out_of_memory(m->diagnostics, (cy_place){.file = file});
    json_decref(m->pool);
    cy_arena_free(&m->arena);
    return !has_failed;
}

json_t *cy_form_keep(cy_merger *m, json_t *value) {
    if (json_array_append_new(m->pool, value) == 0)
        return value;
    m->arena.heap.failed = true;
    return NULL;
}

json_t *cy_form_object(cy_merger *m) {
    return cy_form_keep(m, json_object());
}

json_t *cy_form_array(cy_merger *m) {
    return cy_form_keep(m, json_array());
}

void cy_form_put(cy_merger *m, json_t *object, const char *key, json_t *value) {
    if (!value)
        json_object_del(object, key);
    else if (json_object_set(object, key, value) != 0)
        m->arena.heap.failed = true;
}

void cy_form_put_string(cy_merger *m, json_t *object, const char *key, const char *string) {
    cy_form_put(m, object, key, string ? cy_form_keep(m, json_string(string)) : NULL);
}

void cy_form_put_filled(cy_merger *m, json_t *object, const char *key, json_t *value) {
    cy_form_put(m, object, key, json_object_size(value) || json_array_size(value) ? value : NULL);
}

void cy_form_append(cy_merger *m, json_t *array, json_t *value) {
    if (json_array_append(array, value) != 0)
        m->arena.heap.failed = true;
}

json_t *cy_form_within(cy_merger *m, json_t *object, const char *key) {
    if (!json_is_object(json_object_get(object, key)))
        cy_form_put(m, object, key, cy_form_object(m));
    return json_object_get(object, key);
}

json_t *cy_form_ids(cy_merger *m, const json_t *section) {
    json_t *ids = cy_form_array(m);
    CY_EACH_KEY (id, item, section)
        cy_form_append(m, ids, cy_form_keep(m, json_string(id)));
    return ids;
}

const char *cy_form_string(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

const char *cy_form_print(cy_merger *m, const json_t *value) {
    cy_text text = {.heap = &m->arena.heap};
    if (!value || !cy_json_print(&text, value, NULL))
        m->arena.heap.failed = true;
    return cy_text_string(&text);
}

const char *cy_form_join(cy_merger *m, const char *first, const char *second) {
    const char *joined = cy_arena_format(&m->arena, "%s%s", first ? first : "", second ? second : "");
    return joined ? joined : "?";
}

bool cy_form_equal(const json_t *a, const json_t *b) {
    return a == b || json_equal(a, b);
}

static cy_key hash_of(const cy_path *path) {
    return path ? path->hash : 0;
}

const cy_path *cy_path_to(cy_merger *m, const cy_path *parent, const char *key) {
    static const cy_path nowhere = {NULL, "?", 1};
    cy_path *path = CY_NEW(&m->arena, cy_path);
    const char *copy = cy_arena_string(&m->arena, key);
    if (!path || !copy)
        return &nowhere;
    *path = (cy_path){parent, copy, cy_key_join(hash_of(parent), cy_key_of(key))};
    return path;
}

const cy_path *cy_path_to_item(cy_merger *m, const cy_path *owner, const char *section, const char *id) {
    return cy_path_to(m, cy_path_to(m, owner, section), id);
}

json_t *cy_path_keys(cy_merger *m, const cy_path *path) {
    if (!path)
        return cy_form_array(m);
    json_t *keys = cy_path_keys(m, path->parent);
    cy_form_append(m, keys, cy_form_keep(m, json_string(path->key)));
    return keys;
}

const cy_path *cy_path_from_keys(cy_merger *m, const json_t *keys, size_t count) {
    const cy_path *path = NULL;
    for (size_t i = 0; i < count; i++)
        path = cy_path_to(m, path, json_string_value(json_array_get(keys, i)));
    return path;
}

const cy_path *cy_path_owner(const cy_path *item) {
    return item && item->parent ? item->parent->parent : NULL;
}

bool cy_path_is_in(const cy_path *item, const char *section) {
    return item && item->parent && cy_equal(item->parent->key, section);
}

json_t *cy_form_at(const json_t *form, const cy_path *path) {
    return path ? json_object_get(cy_form_at(form, path->parent), path->key) : (json_t *)form;
}

void *cy_path_lookup(const cy_table *table, const cy_path *path) {
    return cy_table_get(table, hash_of(path));
}

void cy_path_note(cy_merger *m, cy_table *table, const cy_path *path, const void *value) {
    if (value)
        cy_table_put(&m->arena.heap, table, hash_of(path), value);
}

void cy_form_visit(cy_merger *m, json_t *item, const cy_path *path, cy_item_visitor *visit, void *user) {
    visit(user, item, path);
    CY_EACH_KEY (key, section, item) {
        if (*key != '/')
            continue;
        const cy_path *within = cy_path_to(m, path, key);
        CY_EACH_KEY (id, child, section)
            cy_form_visit(m, child, cy_path_to(m, within, id), visit, user);
    }
}
