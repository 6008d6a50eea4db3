// A conflict's record: its place and both sides in words, and the edits that settle it.
#include "review/merge/form.h"

#include <string.h>

const char *const cy_merge_side_names[2] = {"ours", "theirs"};

static const json_t *any_version(const cy_merger *m, const cy_path *path) {
    const json_t *value = cy_form_at(m->sides[CY_OURS], path);
    value = value ? value : cy_form_at(m->sides[CY_THEIRS], path);
    return value ? value : cy_form_at(m->base, path);
}

static bool is_item(const cy_path *path) {
    return !path || (path->parent && *path->parent->key == '/' && is_item(path->parent->parent));
}

static const char *name_of(const cy_merger *m, const cy_path *path) {
    const json_t *item = any_version(m, path);
    const char *name = cy_form_string(item, "name");
    name = name ? name : cy_form_string(item, "~name");
    return name ? name : path ? path->key : "";
}

// `pin` has its mark.
static const char *pin_name(const cy_merger *m, const cy_path *node, const char *pin) {
    for (size_t side = 0; side < CY_COUNT(m->sides); side++) {
        const char *name = cy_form_string(json_object_get(cy_form_at(m->sides[side], node), "~names"), pin);
        if (name)
            return name;
    }
    return pin + 1;
}

// NULL unless the path leads to a pin of a node.
static const char *pin_at(const cy_merger *m, const cy_path *path) {
    if (cy_path_is_in(path, "/added"))
        return name_of(m, path);
    if (cy_path_is_in(path, "/split") || cy_path_is_in(path, "/pins") || cy_path_is_in(path, "/orphans"))
        return pin_name(m, cy_path_owner(path), path->key);
    bool is_given = path && cy_form_is_pin(path->key) && cy_path_is_in(path->parent, "/nodes");
    return is_given ? pin_name(m, path->parent, path->key) : NULL;
}

static const char *of(cy_merger *m, const char *part, const cy_path *whole) {
    return cy_form_join(m, cy_form_join(m, part, " of "), cy_conflict_subject(m, whole));
}

static const char *item_subject(cy_merger *m, const cy_path *path) {
    const char *kind = cy_form_string(any_version(m, path), "kind"),
               *section = path ? path->parent->key : "/files";
    if (cy_equal(kind, "events") || cy_equal(section, "/graph"))
        kind = "graph";
    if (!kind)
        kind = cy_arena_chars(&m->arena, section + 1, strlen(section) - 2);
    return cy_form_join(m, cy_form_join(m, cy_form_join(m, "the ", kind), " "), name_of(m, path));
}

const char *cy_conflict_subject(cy_merger *m, const cy_path *path) {
    const char *pin = pin_at(m, path);
    if (pin)
        return of(m,
                  cy_form_join(m, cy_path_is_in(path, "/split") ? "the split of the pin " : "the pin ", pin),
                  is_item(path) ? cy_path_owner(path) : path->parent);
    if (is_item(path))
        return item_subject(m, path);
    const char *key = path->key;
    if (!is_item(path->parent))
        return of(m, cy_form_join(m, "the entry ", key), path->parent);
    if (*key == '/')
        return of(m, cy_form_join(m, "the order of the ", cy_equal(key, "/added") ? "pins" : key + 1),
                  path->parent);
    return of(m, cy_form_join(m, "the ", key + (*key == '+' || *key == '*')), path->parent);
}

// Values

static void show(cy_merger *m, cy_text *text, const json_t *form, const cy_path *path, const json_t *base);

static void show_pin(cy_merger *m, cy_text *text, const json_t *given, const cy_path *path) {
    const json_t *wires = json_object_get(given, "wires");
    for (size_t i = 0; i < json_array_size(wires); i++) {
        const cy_path *far = cy_form_far_node(m, path->parent, json_array_get(wires, i));
        cy_text_format(text, "%s %s.%s", i ? " and" : "wired to", name_of(m, far),
                       pin_name(m, far, cy_form_far_pin(m, path->key, json_array_get(wires, i))));
    }
    if (json_object_get(given, "value"))
        cy_text_format(text, wires ? " over %s" : "%s", cy_form_print(m, json_object_get(given, "value")));
}

// Only what differs from the base's version, if it has one.
static void show_item(cy_merger *m, cy_text *text, const json_t *form, const cy_path *path,
                      const json_t *base) {
    const json_t *item = cy_form_at(form, path), *was = cy_form_at(base, path);
    size_t start = text->length;
    CY_EACH_KEY (key, value, item) {
        if (*key == '~' || cy_equal(key, "/pins") || cy_equal(key, "+raw") ||
            cy_form_equal(value, json_object_get(was, key)))
            continue;
        const cy_path *field = cy_path_to(m, path, key);
        cy_text_format(text, "%s%s ", text->length > start ? ", " : "",
                       cy_form_is_pin(key) ? pin_name(m, path, key) : key + (strchr("/+*", *key) != NULL));
        if (*key != '/') {
            show(m, text, form, field, base);
            continue;
        }
        cy_text_add_char(text, '[');
        size_t first = text->length;
        CY_EACH_KEY (id, child, value) {
            const cy_path *at = cy_path_to(m, field, id);
            if (cy_form_at(base, at) && cy_form_same(cy_form_at(base, at), child))
                continue;
            cy_text_format(text, "%s%s (", text->length > first ? ", " : "", name_of(m, at));
            show_item(m, text, form, at, base);
            cy_text_add_char(text, ')');
        }
        cy_text_add_char(text, ']');
    }
    if (text->length == start)
        cy_text_add(text, was ? "edited" : "added");
}

static void show(cy_merger *m, cy_text *text, const json_t *form, const cy_path *path, const json_t *base) {
    const json_t *value = cy_form_at(form, path);
    bool is_field = path && is_item(path->parent);
    if (!value) {
        cy_text_add(text, is_field && *path->key == '>' ? "unwired" : "not set");
    } else if (is_item(path)) {
        show_item(m, text, form, path, base);
    } else if (is_field && cy_form_is_pin(path->key)) {
        show_pin(m, text, value, path);
    } else if (is_field && *path->key == '/') {
        size_t start = text->length;
        CY_EACH_KEY (id, item, value)
            cy_text_format(text, "%s%s", text->length > start ? ", " : "",
                           name_of(m, cy_path_to(m, path, id)));
    } else if (is_field && cy_equal(path->key, "target")) {
        const json_t *written = json_object_get(cy_form_at(form, path->parent), "~target");
        const char *name = cy_form_string(written ? written : value, "target");
        cy_text_add(text, name ? name : "not set");
    } else {
        cy_text_add(text, cy_form_print(m, value));
    }
}

const char *cy_conflict_show(cy_merger *m, cy_merge_side side, const cy_path *path) {
    enum { LONGEST = 2000 };
    cy_text text = {.heap = &m->arena.heap};
    show(m, &text, m->sides[side], path, m->base);
    if (text.length > LONGEST) {
        cy_text_truncate(&text, cy_utf8_valid_length(text.chars, LONGEST));
        cy_text_add(&text, "...");
    }
    return cy_text_string(&text);
}

// Records

// As `layout` has it.
static const char *graph_id(cy_merger *m, const cy_path *graph) {
    const cy_path *node = cy_path_owner(graph);
    return node && cy_path_owner(node)
               ? cy_form_join(m, cy_form_join(m, graph_id(m, cy_path_owner(node)), "."), node->key)
               : graph->key;
}

json_t *cy_conflict_add(cy_merger *m, const cy_path *path, const char *what, const char *ours,
                        const char *theirs) {
    const cy_path *graph = path, *node = NULL;
    const char *pin = NULL;
    for (; graph && !cy_path_is_in(graph, "/graphs") && !cy_path_is_in(graph, "/graph");
         graph = graph->parent) {
        pin = pin ? pin : pin_at(m, graph);
        node = cy_path_is_in(graph, "/nodes") ? graph : node;
    }
    json_t *record = cy_form_object(m);
    cy_form_put_string(m, record, "graph", graph ? name_of(m, graph) : NULL);
    cy_form_put_string(m, record, "node", node ? name_of(m, node) : NULL);
    cy_form_put_string(m, record, "pin", pin);
    cy_form_put_string(m, record, "what", what);
    cy_form_put_string(m, record, "ours", ours);
    cy_form_put_string(m, record, "theirs", theirs);
    cy_form_put_string(m, record, "graphId", graph ? graph_id(m, graph) : NULL);
    cy_form_put_string(m, record, "nodeId", node ? node->key : NULL);
    cy_form_put(m, record, "edits", cy_form_array(m));
    cy_form_append(m, m->conflicts, record);
    return record;
}

static json_t *add_edit(cy_merger *m, json_t *record, cy_merge_side winner, const cy_path *path) {
    json_t *edit = cy_form_object(m), *keys = cy_path_keys(m, path);
    cy_form_put_string(m, edit, "for", cy_merge_side_names[winner]);
    cy_form_put(m, edit, "at", keys);
    cy_form_append(m, json_object_get(record, "edits"), edit);
    return edit;
}

void cy_conflict_add_edit(cy_merger *m, json_t *record, cy_merge_side winner, const cy_path *path,
                          json_t *value) {
    cy_form_put(m, add_edit(m, record, winner, path), "value", value);
}

void cy_conflict_add_order(cy_merger *m, json_t *record, cy_merge_side winner, const cy_path *path,
                           const json_t *section) {
    cy_form_put(m, add_edit(m, record, winner, path), "order", cy_form_ids(m, section));
}
