// A document to its form. The .bp.json writer decides what is worth saying, and the document supplies what a
// file leaves to be understood: the pin at each wire's end, every added pin and every split.
#include "formats/formats.h"
#include "formats/json/spelling.h"
#include "formats/unreal/syntax.h"
#include "graph/rebuild.h"
#include "review/merge/form.h"

typedef struct former {
    cy_merger *m;
    const cy_scope *scope;
    const json_t *layout, *unreal_graphs;
} former;

bool cy_form_raw_matters(const char *key, bool is_of_node) {
    return is_of_node ? cy_equal(key, CY_UNREAL_OBJECT)
                      : !cy_equal(key, "VarGuid") && !cy_equal(key, "FriendlyName");
}

static void copy(const former *f, json_t *item, const char *mark, const json_t *source, const char *key) {
    json_t *value = json_object_get(source, key);
    if (value)
        cy_form_put(f->m, item, cy_form_join(f->m, mark, key), value);
}

// Whether 3 is written with quotes depends on its type.
static void put_literal(const former *f, json_t *item, const char *key, const json_t *value) {
    if (value)
        cy_form_put_string(f->m, item, key,
                           json_is_string(value) ? json_string_value(value) : cy_form_print(f->m, value));
}

static void put_raw(const former *f, json_t *item, const json_t *unreal, bool is_of_node) {
    CY_EACH_KEY (key, value, json_object_get(unreal, "raw")) {
        cy_form_put(f->m, cy_form_within(f->m, item, "~raw"), key, value);
        if (cy_form_raw_matters(key, is_of_node))
            cy_form_put(f->m, cy_form_within(f->m, item, "+raw"), key, value);
    }
}

static json_t *add_item(const former *f, json_t *owner, const char *section, const char *id) {
    json_t *items = cy_form_within(f->m, owner, section);
    if (json_object_get(items, id))
        cy_report(f->m->diagnostics, CY_ERROR, "duplicate", (cy_place){.file = f->scope->blueprint->file},
                  "two of the %s have the id %s, so they cannot be told apart", section + 1, id);
    return cy_form_within(f->m, items, id);
}

static void put_identity(const former *f, json_t *item, const cy_declaration *declaration,
                         const json_t *source) {
    cy_form_put_string(f->m, item, "name", declaration->name);
    copy(f, item, "~", source, "formerNames");
}

static void put_declarations(const former *f, json_t *owner, const char *key, const cy_declarations *list,
                             const json_t *source, const json_t *unreal) {
    size_t at = 0;
    CY_EACH (const cy_declaration, declaration, *list) {
        if (!declaration->type)
            continue;
        const json_t *written = json_array_get(json_object_get(source, key), at++);
        const json_t *leftover = json_object_get(json_object_get(unreal, key), declaration->id);
        json_t *item = add_item(f, owner, cy_form_join(f->m, "/", key), declaration->id);
        put_identity(f, item, declaration, written);
        cy_form_put(f->m, item, "type", json_object_get(written, "type"));
        CY_EACH_KEY (path_key, path, leftover)
            if (!cy_equal(path_key, "raw"))
                cy_form_put(f->m, cy_form_within(f->m, item, "~paths"), path_key, path);
        put_literal(f, item, "default", json_object_get(written, "default"));
        copy(f, item, "*", written, "flags");
        put_raw(f, item, leftover, false);
        if (declaration->flags & CY_FIELD_INFERRED)
            cy_form_put(f->m, item, "~inferred", json_true());
    }
}

static const char *pin_key(const former *f, cy_direction direction, const char *id) {
    return cy_form_join(f->m, direction == CY_INPUT ? "<" : ">", id);
}

static json_t *wires_of(const former *f, const cy_pin *pin) {
    json_t *wires = cy_form_array(f->m);
    CY_EACH (const cy_pin, far, pin->links)
        if (far->direction != pin->direction && (pin->direction == CY_OUTPUT || !cy_pin_is_exec(far)))
            cy_form_append(f->m, wires, cy_form_keep(f->m, json_sprintf("%s.%s", far->node->id, far->id)));
    return wires;
}

static void put_pin(const former *f, json_t *item, const cy_pin *pin, const json_t *source) {
    cy_merger *m = f->m;
    const char *key = pin_key(f, pin->direction, pin->id);
    bool is_input = pin->direction == CY_INPUT;
    if (json_object_get(json_object_get(source, is_input ? "from" : "next"), pin->id))
        cy_form_put(m, cy_form_within(m, item, key), "wires", wires_of(f, pin));
    if (is_input && pin->literal && json_object_get(json_object_get(source, "values"), pin->id))
        cy_form_put_string(m, cy_form_within(m, item, key), "value", pin->literal);
    if (pin->parts.count || pin->flags & CY_PIN_TO_SPLIT)
        cy_form_within(m, cy_form_within(m, item, "/split"), key);
    if (!cy_equal(pin->id, pin->name))
        cy_form_put_string(m, cy_form_within(m, item, "~names"), key, pin->name);
}

static void put_listed_pins(const former *f, json_t *item, const json_t *source, const char *key) {
    const json_t *pins = json_object_get(source, key);
    if (pins)
        cy_form_within(f->m, item, cy_form_join(f->m, "/", key));
    for (size_t i = 0; i < json_array_size(pins); i++) {
        const json_t *pin = json_array_get(pins, i);
        cy_direction direction = json_object_get(pin, "in") ? CY_INPUT : CY_OUTPUT;
        const char *id = cy_form_string(pin, cy_json_direction_keys[direction]);
        json_t *listed = add_item(f, item, cy_form_join(f->m, "/", key), pin_key(f, direction, id));
        cy_form_put_string(f->m, listed, "~name",
                           json_object_get(pin, "name") ? cy_form_string(pin, "name") : id);
        copy(f, listed, "", pin, "type");
        copy(f, listed, "~", pin, "partOf");
        put_literal(f, listed, "default", json_object_get(pin, "default"));
        copy(f, listed, "*", pin, "flags");
    }
}

static void put_series(const former *f, json_t *item, const cy_node *node) {
    cy_pins pins = {0};
    if (node->cls->series && !cy_node_list_series(f->scope, node, &f->m->arena.heap, &pins))
        f->m->arena.heap.failed = true;
    CY_EACH (const cy_pin, pin, pins) {
        json_t *added = cy_form_within(f->m, cy_form_within(f->m, item, "/added"), pin->id);
        cy_form_put_string(f->m, added, node->cls->series->keeps_names ? "name" : "~name", pin->name);
    }
    if (pins.count && !node->cls->series->keeps_names)
        cy_form_put(f->m, item, "~numbered", cy_form_ids(f->m, json_object_get(item, "/added")));
}

// Unreal's counts of added pins follow from the pins.
static void put_settings(const former *f, json_t *item, const cy_node *node, const json_t *source) {
    CY_EACH_KEY (key, value, json_object_get(source, "settings")) {
        bool is_count = node->cls->series && cy_starts_with(key, "Num");
        cy_form_put(f->m, cy_form_within(f->m, item, is_count ? "~settings" : "+settings"), key, value);
    }
}

static void put_target(const former *f, json_t *item, const cy_node *node, const json_t *source) {
    json_t *target = cy_form_object(f->m);
    copy(f, target, "", source, "target");
    copy(f, target, "", source, "targetId");
    copy(f, target, "", source, "owner");
    if (node->target.is_local)
        cy_form_put(f->m, target, "local", json_true());
    cy_form_put_filled(f->m, item, "target", target);
}

static void put_graph_body(const former *f, json_t *item, const cy_graph *graph, const json_t *source,
                           const char *path);

static void put_node(const former *f, json_t *item, const cy_node *node, const json_t *source,
                     const json_t *unreal) {
    static const char *const PLAIN[] = {"node", "class", "disabled", "comment"};
    for (size_t i = 0; i < CY_COUNT(PLAIN); i++)
        copy(f, item, "", source, PLAIN[i]);
    put_target(f, item, node, source);
    put_declarations(f, item, "parameters", &node->parameters, source, unreal);
    put_settings(f, item, node, source);
    put_series(f, item, node);
    CY_EACH (const cy_pin, pin, node->pins)
        put_pin(f, item, pin, source);
    put_listed_pins(f, item, source, "pins");
    put_listed_pins(f, item, source, "orphans");
    copy(f, item, "~", unreal, "name");
    copy(f, item, "~", unreal, "class");
    copy(f, item, "~", unreal, "pins");
    put_raw(f, item, unreal, true);
}

static void put_graph_body(const former *f, json_t *item, const cy_graph *graph, const json_t *source,
                           const char *path) {
    const json_t *unreal = json_object_get(f->unreal_graphs, path);
    cy_form_put_string(f->m, item, "name", graph->name);
    copy(f, item, "", source, "pure");
    put_raw(f, item, unreal, false);
    bool is_dispatcher = graph->kind == CY_DISPATCHER_GRAPH;
    put_declarations(f, item, is_dispatcher ? "parameters" : "inputs", &graph->inputs, source, unreal);
    if (is_dispatcher)
        return;
    put_declarations(f, item, "outputs", &graph->outputs, source, unreal);
    put_declarations(f, item, "locals", &graph->locals, source, unreal);
    CY_EACH (const cy_node, node, graph->nodes) {
        const json_t *written = json_array_get(json_object_get(source, "nodes"), node_index);
        json_t *child = add_item(f, item, "/nodes", node->id);
        put_node(f, child, node, written, json_object_get(json_object_get(unreal, "nodes"), node->id));
        cy_form_put(f->m, child, "~at", json_object_get(json_object_get(f->layout, path), node->id));
        if (node->inner)
            put_graph_body(f, add_item(f, child, "/graph", ""), node->inner,
                           json_object_get(written, "graph"),
                           cy_form_join(f->m, cy_form_join(f->m, path, "."), node->id));
    }
}

static void put_graphs(const former *f, json_t *form, const json_t *file) {
    size_t at = 0, dispatchers = 0;
    CY_EACH (const cy_graph, graph, f->scope->blueprint->graphs) {
        bool is_dispatcher = graph->kind == CY_DISPATCHER_GRAPH;
        const char *section = is_dispatcher ? "/dispatchers" : "/graphs";
        const json_t *source =
            json_array_get(json_object_get(file, section + 1), is_dispatcher ? dispatchers++ : at++);
        json_t *item = add_item(f, form, section, graph->id);
        if (!is_dispatcher)
            cy_form_put_string(f->m, item, "kind",
                               graph->kind == CY_FUNCTION_GRAPH ? "function"
                               : graph->kind == CY_MACRO_GRAPH  ? "macro"
                                                                : "events");
        put_graph_body(f, item, graph, source, graph->id);
    }
}

static void put_enumerators(const former *f, json_t *form, const json_t *file) {
    CY_EACH (const cy_declaration, enumerator, f->scope->blueprint->variables) {
        const json_t *source = json_array_get(json_object_get(file, "enumerators"), enumerator_index);
        json_t *item = add_item(f, form, "/enumerators", enumerator->id);
        put_identity(f, item, enumerator, source);
        copy(f, item, "", source, "label");
    }
}

static void put_foreign_keys(const former *f, json_t *form, const json_t *file) {
    CY_EACH (const cy_property, foreign, f->scope->blueprint->foreign_keys) {
        json_t *value = json_object_get(file, foreign->key);
        if (cy_equal(foreign->key, CY_CONFLICTS_KEY) && json_is_array(value))
            cy_form_put(f->m, form, "*conflicts", value);
        else
            cy_form_put(f->m, cy_form_within(f->m, form, "+keys"), foreign->key, value);
    }
}

static json_t *form_of_file(const former *f, const json_t *file) {
    const cy_blueprint *blueprint = f->scope->blueprint;
    const json_t *unreal = json_object_get(file, "unreal");
    json_t *form = cy_form_object(f->m);
    cy_form_put_string(f->m, form, "kind", cy_json_file_kinds[blueprint->kind].word);
    cy_form_put_string(f->m, form, "name", blueprint->name);
    copy(f, form, "~", file, "formerNames");
    copy(f, form, "", file, "parent");
    copy(f, form, "*", file, "aliases");
    copy(f, form, "*", file, "interfaces");
    copy(f, form, "+", file, "defaults");
    if (blueprint->kind == CY_BLUEPRINT_ENUM)
        put_enumerators(f, form, file);
    else
        put_declarations(f, form, blueprint->kind == CY_BLUEPRINT_STRUCT ? "members" : "variables",
                         &blueprint->variables, file, unreal);
    put_graphs(f, form, file);
    put_foreign_keys(f, form, file);
    put_raw(f, form, unreal, false);
    return form;
}

json_t *cy_form_of(cy_merger *m, const cy_scope *scope) {
    size_t errors = m->diagnostics->errors;
    cy_text text = {.heap = m->arena.parent};
    json_t *file = cy_write_json(scope, &text, m->diagnostics)
                       ? cy_form_keep(m, json_loadb(text.chars, text.length, 0, NULL))
                       : NULL;
    cy_text_free(&text);
    if (!file)
        return NULL;
    former f = {m, scope, json_object_get(file, "layout"),
                json_object_get(json_object_get(file, "unreal"), "graphs")};
    json_t *form = form_of_file(&f, file);
    cy_form_bind_targets(m, form);
    return m->diagnostics->errors == errors && !m->arena.heap.failed ? form : NULL;
}
