// A form to .bp.json text. It spells everything out, and leaves tidying to the next save. A form may hold
// anything that a file's conflicts put there, so it is the reader that checks.
#include "formats/json/print.h"
#include "formats/json/spelling.h"
#include "review/merge/form.h"

#include <string.h>

typedef struct filer {
    cy_merger *m;
    json_t *form, *layout, *unreal_graphs;
} filer;

// Under the same key, without its mark.
static void copy(const filer *f, json_t *object, const json_t *item, const char *key) {
    json_t *value = json_object_get(item, key);
    if (value)
        cy_form_put(f->m, object, key + (strchr("~+*", *key) != NULL), value);
}

static void copy_all(const filer *f, json_t *object, const json_t *map) {
    CY_EACH_KEY (key, value, map)
        cy_form_put(f->m, object, key, value);
}

static json_t *append_object(const filer *f, json_t *owner, const char *key) {
    if (!json_object_get(owner, key))
        cy_form_put(f->m, owner, key, cy_form_array(f->m));
    json_t *object = cy_form_object(f->m);
    cy_form_append(f->m, json_object_get(owner, key), object);
    return object;
}

static void put_raw(const filer *f, json_t *unreal, const json_t *item, bool is_of_node) {
    json_t *raw = cy_form_object(f->m), *meant = json_object_get(item, "+raw");
    CY_EACH_KEY (key, value, json_object_get(item, "~raw"))
        if (!cy_form_raw_matters(key, is_of_node) || json_object_get(meant, key))
            cy_form_put(f->m, raw, key, value);
    copy_all(f, raw, meant);
    cy_form_put_filled(f->m, unreal, "raw", raw);
}

static void put_declarations(const filer *f, json_t *object, json_t *unreal, const json_t *owner,
                             const char *section) {
    static const char *const KEYS[] = {"name", "~formerNames", "type", "default", "*flags", "label"};
    CY_EACH_KEY (id, item, json_object_get(owner, section)) {
        json_t *declaration = append_object(f, object, section + 1);
        cy_form_put_string(f->m, declaration, "id", id);
        for (size_t i = 0; i < CY_COUNT(KEYS); i++)
            copy(f, declaration, item, KEYS[i]);
        json_t *leftover = cy_form_within(f->m, cy_form_within(f->m, unreal, section + 1), id);
        copy_all(f, leftover, json_object_get(item, "~paths"));
        put_raw(f, leftover, item, false);
    }
}

static void put_target(const filer *f, json_t *object, const json_t *node, const cy_path *path) {
    const json_t *target = json_object_get(node, "target");
    const cy_path *declared = cy_form_target(f->m, node, path);
    const json_t *declaration = declared ? cy_form_at(f->form, declared) : NULL;
    if (!declaration) {
        const json_t *written = declared ? json_object_get(node, "~target") : target;
        copy(f, object, written, "target");
        copy(f, object, written, "targetId");
    } else if (cy_path_is_in(declared, "/nodes")) {
        copy(f, object, json_object_get(declaration, "target"), "target");
        copy(f, object, json_object_get(declaration, "target"), "targetId");
    } else {
        const char *name = cy_form_declared_name(declaration);
        cy_form_put_string(f->m, object, "target", name);
        cy_form_put_string(f->m, object, "targetId", cy_equal(name, declared->key) ? NULL : declared->key);
    }
    if (cy_path_is_in(declared, "/variables"))
        cy_form_put_string(f->m, object, "owner", "self");
    copy(f, object, target, "owner");
}

static void put_pin(const filer *f, json_t *object, const char *key, const json_t *given,
                    const cy_path *node) {
    cy_merger *m = f->m;
    const json_t *wires = json_object_get(given, "wires");
    json_t *ends = cy_form_array(m), *value = json_object_get(given, "value");
    for (size_t i = 0; i < json_array_size(wires); i++)
        if (cy_form_at(f->form, cy_form_far_node(m, node, json_array_get(wires, i))))
            cy_form_append(m, ends, json_array_get(wires, i));
    if (json_array_size(ends))
        cy_form_put(m, cy_form_within(m, object, *key == '<' ? "from" : "next"), key + 1, ends);
    if (value)
        cy_form_put(m, cy_form_within(m, object, "values"), key + 1, value);
}

// A pasted node's pins keep the order that is recorded, so those of a signature or series must follow it.
static json_t *in_declared_order(const filer *f, const cy_path *node, json_t *pins) {
    cy_merger *m = f->m;
    json_t *groups = cy_form_object(m), *sections = cy_form_object(m), *is_declared = cy_form_array(m);
    CY_EACH_KEY (key, pin, pins) {
        const cy_path *source = cy_form_is_pin(key) ? cy_form_pin_source(m, f->form, node, key) : NULL;
        const char *side = *key == '<' ? "<" : ">";
        cy_form_append(m, is_declared, json_boolean(source));
        if (!source)
            continue;
        cy_form_put(m, sections, side, cy_form_at(f->form, source->parent));
        cy_form_put(m, cy_form_within(m, cy_form_within(m, groups, side), source->key), key, pin);
    }
    json_t *queues[] = {cy_form_object(m), cy_form_object(m)}, *sorted = cy_form_object(m);
    CY_EACH_KEY (side, section, sections)
        CY_EACH_KEY (id, source, section)
            copy_all(f, queues[*side == '>'], json_object_get(json_object_get(groups, side), id));
    size_t at = 0;
    CY_EACH_KEY (key, pin, pins) {
        void *next =
            json_array_get(is_declared, at++) == json_true() ? json_object_iter(queues[*key != '<']) : NULL;
        const char *chosen = next ? json_object_iter_key(next) : key;
        cy_form_put(m, sorted, chosen, json_object_get(pins, chosen));
        if (next)
            cy_form_put(m, queues[*key != '<'], chosen, NULL);
    }
    return pins ? sorted : NULL;
}

static void put_listed_pins(const filer *f, json_t *object, const json_t *node, const char *section,
                            const json_t *pins) {
    static const char *const KEYS[] = {"~name", "type", "~partOf", "default", "*flags"};
    if (pins)
        cy_form_put(f->m, object, section + 1, cy_form_array(f->m));
    CY_EACH_KEY (key, item, pins) {
        if (!cy_form_is_pin(key))
            continue;
        json_t *pin = append_object(f, object, section + 1);
        cy_form_put_string(f->m, pin, cy_json_direction_keys[*key == '>'], key + 1);
        for (size_t i = 0; i < CY_COUNT(KEYS); i++)
            copy(f, pin, item, KEYS[i]);
        const char *name = cy_form_string(json_object_get(json_object_get(node, "/added"), key + 1), "name");
        if (name)
            cy_form_put_string(f->m, pin, "name", name);
    }
}

// Listed pins are read as they stand, with the names of their old places. If the series has changed, its last
// pin is only mentioned, which has the node rebuilt.
static json_t *pins_to_list(const filer *f, const json_t *node, const cy_path *path) {
    json_t *pins = in_declared_order(f, path, json_object_get(node, "/pins"));
    const json_t *numbered = json_object_get(node, "~numbered");
    const json_t *ids = pins && numbered ? cy_form_ids(f->m, json_object_get(node, "/added")) : NULL;
    if (!json_array_size(ids) || cy_form_equal(ids, numbered))
        return pins;
    const char *last = json_string_value(json_array_get(ids, json_array_size(ids) - 1));
    json_t *listed = cy_form_object(f->m);
    CY_EACH_KEY (key, pin, pins) {
        const cy_path *source = cy_form_is_pin(key) ? cy_form_pin_source(f->m, f->form, path, key) : NULL;
        if (!source || !cy_equal(source->key, last))
            cy_form_put(f->m, listed, key, pin);
    }
    return listed;
}

static void put_series(const filer *f, json_t *object, const json_t *node) {
    CY_EACH_KEY (id, item, json_object_get(node, "/added")) {
        json_t *added = append_object(f, object, "added");
        const char *name = cy_form_string(item, "name");
        cy_form_put_string(f->m, added, "id", id);
        cy_form_put_string(f->m, added, "name", name ? name : id);
    }
}

static void put_splits(const filer *f, json_t *object, const json_t *node) {
    json_t *sides[] = {cy_form_array(f->m), cy_form_array(f->m)}, *splits = cy_form_object(f->m);
    CY_EACH_KEY (key, item, json_object_get(node, "/split"))
        if (cy_form_is_pin(key))
            cy_form_append(f->m, sides[*key == '>'], cy_form_keep(f->m, json_string(key + 1)));
    for (size_t i = 0; i < CY_COUNT(sides); i++)
        cy_form_put_filled(f->m, splits, cy_json_side_keys[i], sides[i]);
    cy_form_put_filled(f->m, object, "split", splits);
}

static void put_node(const filer *f, json_t *object, json_t *unreal, const json_t *node,
                     const cy_path *path) {
    static const char *const KEYS[] = {"node", "class", "disabled", "comment"};
    cy_form_put_string(f->m, object, "id", path->key);
    for (size_t i = 0; i < CY_COUNT(KEYS); i++)
        copy(f, object, node, KEYS[i]);
    put_target(f, object, node, path);
    put_declarations(f, object, unreal, node, "/parameters");
    json_t *settings = cy_form_within(f->m, object, "settings");
    copy_all(f, settings, json_object_get(node, "~settings"));
    copy_all(f, settings, json_object_get(node, "+settings"));
    put_series(f, object, node);
    put_splits(f, object, node);
    CY_EACH_KEY (key, given, node)
        if (cy_form_is_pin(key))
            put_pin(f, object, key, given, path);
    put_listed_pins(f, object, node, "/pins", pins_to_list(f, node, path));
    put_listed_pins(f, object, node, "/orphans", json_object_get(node, "/orphans"));
    copy(f, unreal, node, "~name");
    copy(f, unreal, node, "~class");
    cy_form_put(f->m, unreal, "pins", in_declared_order(f, path, json_object_get(node, "~pins")));
    put_raw(f, unreal, node, true);
}

// `label` names the graph in the layout and unreal sections.
static void put_graph_body(const filer *f, json_t *object, const json_t *graph, const cy_path *path,
                           const char *label) {
    static const char *const SECTIONS[] = {"/parameters", "/inputs", "/outputs", "/locals"};
    cy_merger *m = f->m;
    json_t *unreal = cy_form_within(m, f->unreal_graphs, label);
    copy(f, object, graph, "pure");
    put_raw(f, unreal, graph, false);
    for (size_t i = 0; i < CY_COUNT(SECTIONS); i++)
        put_declarations(f, object, unreal, graph, SECTIONS[i]);
    CY_EACH_KEY (id, node, json_object_get(graph, "/nodes")) {
        const cy_path *at = cy_path_to_item(m, path, "/nodes", id);
        json_t *written = append_object(f, object, "nodes"), *leftover = cy_form_object(m);
        put_node(f, written, leftover, node, at);
        cy_form_put_filled(m, cy_form_within(m, unreal, "nodes"), id, leftover);
        cy_form_put(m, cy_form_within(m, f->layout, label), id, json_object_get(node, "~at"));
        const json_t *inner = json_object_get(json_object_get(node, "/graph"), "");
        if (!inner)
            continue;
        copy(f, cy_form_within(m, written, "graph"), inner, "name");
        put_graph_body(f, json_object_get(written, "graph"), inner, cy_path_to_item(m, at, "/graph", ""),
                       cy_form_join(m, cy_form_join(m, label, "."), id));
    }
}

// Its kind is the key of its name.
static void put_name(const filer *f, json_t *object, const json_t *item) {
    const char *kind = cy_form_string(item, "kind");
    cy_form_put(f->m, object, kind ? kind : "name", json_object_get(item, "name"));
}

static void put_graphs(const filer *f, json_t *file, const char *section) {
    CY_EACH_KEY (id, graph, json_object_get(f->form, section)) {
        json_t *object = append_object(f, file, section + 1);
        put_name(f, object, graph);
        cy_form_put_string(f->m, object, "id", id);
        put_graph_body(f, object, graph, cy_path_to_item(f->m, NULL, section, id), id);
    }
}

void cy_form_write(cy_merger *m, json_t *form, cy_text *json) {
    static const char *const KEYS[] = {"~formerNames", "parent", "*aliases", "*interfaces", "+defaults"};
    static const char *const SECTIONS[] = {"/variables", "/members", "/enumerators"};
    json_t *file = cy_form_object(m), *unreal = cy_form_within(m, file, "unreal");
    filer f = {m, form, cy_form_within(m, file, "layout"), cy_form_within(m, unreal, "graphs")};
    cy_form_put(m, file, "cyanotype", cy_form_keep(m, json_integer(CY_JSON_VERSION)));
    put_name(&f, file, form);
    for (size_t i = 0; i < CY_COUNT(KEYS); i++)
        copy(&f, file, form, KEYS[i]);
    for (size_t i = 0; i < CY_COUNT(SECTIONS); i++)
        put_declarations(&f, file, unreal, form, SECTIONS[i]);
    put_graphs(&f, file, "/dispatchers");
    put_graphs(&f, file, "/graphs");
    copy_all(&f, file, json_object_get(form, "+keys"));
    copy(&f, file, form, "*conflicts");
    put_raw(&f, unreal, form, false);
    if (!m->arena.heap.failed && !cy_json_print(json, file, NULL))
        m->arena.heap.failed = true;
}
