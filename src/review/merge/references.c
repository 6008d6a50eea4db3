// What nodes refer to: each other, declarations, added pins and splits.
#include "nodes/catalog.h"
#include "review/merge/form.h"

#include <string.h>

static const cy_node_class *class_of(const json_t *node) {
    const char *kind = cy_form_string(node, "node");
    return kind ? cy_node_class_named(kind) : NULL;
}

static cy_role role_of(const json_t *node) {
    const cy_node_class *cls = class_of(node);
    return cls ? cls->role : CY_ROLE_PLAIN;
}

static bool is_event(const json_t *node) {
    return role_of(node) == CY_ROLE_EVENT;
}

const char *cy_form_declared_name(const json_t *item) {
    return is_event(item) ? cy_form_string(json_object_get(item, "target"), "target")
                          : cy_form_string(item, "name");
}

// NULL unless it is a collapsed graph.
static const cy_path *outer_graph(const cy_path *graph) {
    return cy_path_is_in(graph, "/graph") ? cy_path_owner(cy_path_owner(graph)) : NULL;
}

static bool is_local(const char *section) {
    return cy_equal(section, "/locals") || cy_equal(section, "/inputs") || cy_equal(section, "/outputs");
}

// A bound target is {"in": section, "id": id}. An event's has its "graph" too, and a local's says how many
// collapsed graphs "up" it is.
const cy_path *cy_form_target(cy_merger *m, const json_t *node, const cy_path *path) {
    const json_t *target = json_object_get(node, "target");
    const char *section = cy_form_string(target, "in"), *graph = cy_form_string(target, "graph");
    if (!section)
        return NULL;
    const cy_path *owner = graph ? cy_path_to_item(m, NULL, "/graphs", graph) : NULL;
    if (is_local(section))
        owner = cy_path_owner(path);
    for (json_int_t up = json_integer_value(json_object_get(target, "up")); owner && up > 0; up--)
        owner = outer_graph(owner);
    return cy_path_to_item(m, owner, section, cy_form_string(target, "id"));
}

// Binding

typedef struct binder {
    cy_merger *m;
    json_t *form;
    cy_table declared; // Paths, by section and then by id or name
} binder;

static cy_key label_key(const cy_path *section, const char *label, bool is_id) {
    return cy_key_join(cy_key_join(section ? section->hash : 0, is_id), cy_key_of_name(label));
}

static void index_declaration(void *user, json_t *item, const cy_path *path) {
    binder *b = user;
    const char *name = cy_form_declared_name(item), *id = path ? path->key : NULL;
    if (!name || !id || cy_equal(cy_form_string(item, "kind"), "events"))
        return;
    const cy_path *section = path->parent;
    if (cy_path_is_in(path, "/nodes")) {
        if (cy_equal(cy_form_string(item, "node"), "Event") || !cy_path_is_in(cy_path_owner(path), "/graphs"))
            return;
        section = cy_path_to(b->m, NULL, "/graphs"); // It is called as a function is
        id = cy_form_string(json_object_get(item, "target"), "targetId");
    }
    cy_table_put(&b->m->arena.heap, &b->declared, label_key(section, id ? id : name, true), path);
    cy_table_put(&b->m->arena.heap, &b->declared, label_key(section, name, false), path);
}

static const cy_path *find_in(binder *b, const cy_path *owner, const char *section, const json_t *target) {
    const cy_path *within = cy_path_to(b->m, owner, section);
    const char *name = cy_form_string(target, "target"), *id = cy_form_string(target, "targetId");
    const cy_path *found = cy_table_get(&b->declared, label_key(within, id ? id : name, true));
    return found ? found : cy_table_get(&b->declared, label_key(within, name, false));
}

static const cy_path *find_local(binder *b, const cy_path *graph, const json_t *target, int *up) {
    for (; graph; graph = outer_graph(graph), ++*up) {
        const cy_path *found = find_in(b, graph, "/locals", target);
        if (!found && !outer_graph(graph))
            found = find_in(b, graph, "/inputs", target);
        if (!found && !outer_graph(graph))
            found = find_in(b, graph, "/outputs", target);
        if (found)
            return found;
    }
    return NULL;
}

static const cy_path *find_target(binder *b, const json_t *node, const cy_path *path, int *up) {
    const cy_node_class *cls = class_of(node);
    const json_t *target = json_object_get(node, "target");
    const char *owner = cy_form_string(target, "owner");
    bool is_own =
        !owner || cy_equal(owner, "self") || cy_equal_folded(owner, cy_form_string(b->form, "name"));
    if (!cls || !is_own || !cy_form_string(target, "target") || cls->targets_type ||
        cls->role == CY_ROLE_EVENT)
        return NULL;
    if (json_object_get(target, "local"))
        return find_local(b, cy_path_owner(path), target, up);
    if (cy_role_is_variable(cls->role))
        return find_in(b, NULL, "/variables", target);
    const cy_path *found = find_in(b, NULL, "/graphs", target);
    return found ? found : find_in(b, NULL, "/dispatchers", target);
}

static void bind_target(void *user, json_t *node, const cy_path *path) {
    binder *b = user;
    cy_merger *m = b->m;
    int up = 0;
    const cy_path *found = cy_path_is_in(path, "/nodes") ? find_target(b, node, path, &up) : NULL;
    if (!found || !found->parent)
        return;
    json_t *written = json_object_get(node, "target"), *bound = cy_form_object(m);
    const cy_path *graph = cy_path_is_in(found, "/nodes") ? cy_path_owner(found) : NULL;
    cy_form_put_string(m, bound, "in", found->parent->key);
    cy_form_put_string(m, bound, "id", found->key);
    cy_form_put_string(m, bound, "graph", graph ? graph->key : NULL);
    cy_form_put(m, bound, "up", up ? cy_form_keep(m, json_integer(up)) : NULL);
    if (!cy_equal(cy_form_string(written, "owner"), "self"))
        cy_form_put(m, bound, "owner", json_object_get(written, "owner"));
    cy_form_put(m, node, "~target", written);
    cy_form_put(m, node, "target", bound);
}

void cy_form_bind_targets(cy_merger *m, json_t *form) {
    binder b = {m, form};
    cy_form_visit(m, form, NULL, index_declaration, &b);
    cy_form_visit(m, form, NULL, bind_target, &b);
}

// Pins

static const char *prefix(cy_merger *m, const char *string, size_t length) {
    const char *chars = cy_arena_chars(&m->arena, string, length);
    return chars ? chars : "";
}

// The section that declares the node's inputs or its outputs.
static const cy_path *signature_of(cy_merger *m, const json_t *node, const cy_path *path, bool is_input) {
    cy_role role = role_of(node);
    if (role == CY_ROLE_ENTRY || role == CY_ROLE_RESULT)
        return cy_path_to(m, cy_path_owner(path), role == CY_ROLE_ENTRY ? "/inputs" : "/outputs");
    if (role == CY_ROLE_EVENT)
        return cy_path_to(m, path, "/parameters");
    const cy_path *callee = json_object_get(node, "/graph") ? cy_path_to_item(m, path, "/graph", "")
                                                            : cy_form_target(m, node, path);
    if (cy_path_is_in(callee, "/graphs") || cy_path_is_in(callee, "/graph"))
        return cy_path_to(m, callee, is_input ? "/inputs" : "/outputs");
    return callee && is_input ? cy_path_to(m, callee, "/parameters") : NULL;
}

const cy_path *cy_form_pin_source(cy_merger *m, const json_t *form, const cy_path *node, const char *pin) {
    const json_t *item = cy_form_at(form, node);
    const cy_path *section = json_object_get(item, "/added") ? cy_path_to(m, node, "/added")
                                                             : signature_of(m, item, node, *pin == '<');
    const json_t *sources = section ? cy_form_at(form, section) : NULL;
    if (!sources)
        return NULL;
    const char *id = json_object_get(sources, pin + 1) ? pin + 1 : prefix(m, pin + 1, strcspn(pin + 1, "."));
    return json_object_get(sources, id) ? cy_path_to(m, section, id) : NULL;
}

const cy_path *cy_form_far_node(cy_merger *m, const cy_path *node, const json_t *wire) {
    const char *end = json_is_string(wire) ? json_string_value(wire) : "";
    return cy_path_to(m, node->parent, prefix(m, end, strcspn(end, ".")));
}

const char *cy_form_far_pin(cy_merger *m, const char *field, const json_t *wire) {
    const char *stop = json_is_string(wire) ? strchr(json_string_value(wire), '.') : NULL;
    return cy_form_join(m, *field == '<' ? ">" : "<", stop ? stop + 1 : "");
}

// Needs

typedef struct survey {
    cy_merger *m;
    json_t *form;
    cy_need_visitor *visit;
    void *user;
} survey;

static void offer(const survey *s, cy_need need, const cy_path *needed) {
    need.needed = needed;
    if (needed && cy_form_at(s->form, needed))
        s->visit(s->user, &need);
}

static void offer_pin(const survey *s, cy_need need, const cy_path *node, const char *pin) {
    offer(s, need, cy_form_pin_source(s->m, s->form, node, pin));
    for (const char *stop = strchr(pin, '.'); stop; stop = strchr(stop + 1, '.'))
        offer(s, need, cy_path_to_item(s->m, node, "/split", prefix(s->m, pin, (size_t)(stop - pin))));
}

static void survey_node(void *user, json_t *node, const cy_path *path) {
    const survey *s = user;
    if (!cy_path_is_in(path, "/nodes"))
        return;
    offer(s, (cy_need){path, .field = "target"}, cy_form_target(s->m, node, path));
    CY_EACH_KEY (field, given, node) {
        if (!cy_form_is_pin(field))
            continue;
        cy_need need = {path, .field = field};
        offer_pin(s, need, path, field);
        const json_t *wires = json_object_get(given, "wires");
        for (size_t i = 0; i < json_array_size(wires); i++) {
            const cy_path *far = cy_form_far_node(s->m, path, json_array_get(wires, i));
            offer(s, need, far);
            offer_pin(s, need, far, cy_form_far_pin(s->m, field, json_array_get(wires, i)));
        }
    }
}

void cy_form_visit_needs(cy_merger *m, json_t *form, const cy_path *path, cy_need_visitor *visit,
                         void *user) {
    survey s = {m, form, visit, user};
    cy_form_visit(m, cy_form_at(form, path), path, survey_node, &s);
}
