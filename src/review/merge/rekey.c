// Giving items other ids.
#include "review/merge/form.h"

#include <string.h>

typedef struct rekeying {
    cy_merger *m;
    const json_t *form;
    const cy_table *new_ids;
} rekeying;

static const char *id_of(const rekeying *r, const cy_path *path) {
    const char *id = cy_path_lookup(r->new_ids, path);
    return id ? id : path->key;
}

// With its mark.
static const char *pin_of(const rekeying *r, const cy_path *node, const char *pin) {
    const cy_path *source = cy_form_pin_source(r->m, r->form, node, pin);
    const char *id = source ? cy_path_lookup(r->new_ids, source) : NULL;
    if (!id)
        return pin;
    return cy_form_join(r->m, *pin == '<' ? "<" : ">", cy_form_join(r->m, id, pin + 1 + strlen(source->key)));
}

static json_t *rewired(const rekeying *r, const cy_path *node, const char *field, json_t *given) {
    const json_t *wires = json_object_get(given, "wires");
    json_t *copy = cy_form_keep(r->m, json_copy(given)), *ends = cy_form_array(r->m);
    for (size_t i = 0; i < json_array_size(wires); i++) {
        const cy_path *far = cy_form_far_node(r->m, node, json_array_get(wires, i));
        const char *pin = pin_of(r, far, cy_form_far_pin(r->m, field, json_array_get(wires, i)));
        cy_form_append(r->m, ends, cy_form_keep(r->m, json_sprintf("%s.%s", id_of(r, far), pin + 1)));
    }
    cy_form_put_filled(r->m, copy, "wires", ends);
    return copy;
}

static json_t *retargeted(const rekeying *r, const json_t *node, const cy_path *path, json_t *target) {
    const cy_path *declared = cy_form_target(r->m, node, path);
    if (!declared)
        return target;
    json_t *copy = cy_form_keep(r->m, json_copy(target));
    cy_form_put_string(r->m, copy, "id", id_of(r, declared));
    if (json_object_get(target, "graph") && cy_path_owner(declared))
        cy_form_put_string(r->m, copy, "graph", id_of(r, cy_path_owner(declared)));
    return copy;
}

static json_t *with_whole_rekeyed(const rekeying *r, const cy_path *node, const char *pin, json_t *value) {
    const char *whole = cy_form_string(value, "~partOf");
    if (!whole)
        return value;
    json_t *copy = cy_form_keep(r->m, json_copy(value));
    cy_form_put_string(r->m, copy, "~partOf",
                       pin_of(r, node, cy_form_join(r->m, *pin == '<' ? "<" : ">", whole)) + 1);
    return copy;
}

static bool is_by_pin(const char *key) {
    return cy_equal(key, "/pins") || cy_equal(key, "/split") || cy_equal(key, "~pins") ||
           cy_equal(key, "~names");
}

static json_t *rekey_item(const rekeying *r, const json_t *item, const cy_path *path);

static json_t *rekey_field(const rekeying *r, const json_t *item, const cy_path *path, const char *key,
                           json_t *value) {
    if (cy_form_is_pin(key))
        return rewired(r, path, key, value);
    if (cy_equal(key, "target"))
        return retargeted(r, item, path, value);
    if (*key != '/' && !is_by_pin(key))
        return value;
    json_t *copy = cy_form_object(r->m);
    CY_EACH_KEY (id, child, value) {
        const cy_path *at = cy_path_to_item(r->m, path, key, id);
        if (is_by_pin(key))
            cy_form_put(r->m, copy, pin_of(r, path, id), with_whole_rekeyed(r, path, id, child));
        else
            cy_form_put(r->m, copy, id_of(r, at), rekey_item(r, child, at));
    }
    return copy;
}

static json_t *rekey_item(const rekeying *r, const json_t *item, const cy_path *path) {
    json_t *copy = cy_form_object(r->m);
    CY_EACH_KEY (key, value, item)
        cy_form_put(r->m, copy, cy_form_is_pin(key) ? pin_of(r, path, key) : key,
                    rekey_field(r, item, path, key, value));
    return copy;
}

json_t *cy_form_rekey(cy_merger *m, json_t *form, const cy_table *new_ids) {
    return new_ids->count ? rekey_item(&(rekeying){m, form, new_ids}, form, NULL) : form;
}
