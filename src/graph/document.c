#include "graph/document.h"

#include "graph/history.h"
#include "graph/index.h"

#include <string.h>

cy_blueprint *cy_blueprint_create(cy_heap *heap, cy_blueprint_kind kind, const char *name, const char *file) {
    cy_blueprint *blueprint = cy_alloc_zeroed(heap, sizeof *blueprint);
    if (!blueprint)
        return NULL;
    cy_arena_init(&blueprint->arena, heap);
    blueprint->kind = kind;
    blueprint->name = cy_blueprint_string(blueprint, name);
    blueprint->file = cy_arena_string(&blueprint->arena, file); // Fresh ids must not depend on it
    blueprint->history = cy_history_create(&blueprint->arena);
    if (!blueprint->arena.heap.failed)
        return blueprint;
    cy_blueprint_destroy(blueprint);
    return NULL;
}

void cy_blueprint_destroy(cy_blueprint *blueprint) {
    if (!blueprint)
        return;
    cy_heap *heap = blueprint->arena.parent;
    cy_index_drop(blueprint);
    cy_arena_free(&blueprint->arena);
    cy_free(heap, blueprint, sizeof *blueprint);
}

// One long default may be given to any number of pins, and comparing it is many times as quick as hashing it.
// So the first long string of each length and start is known by those alone.
static cy_key key_of_string(const cy_blueprint *blueprint, const char *string) {
    enum { LONG = 8192, START = 256 };
    size_t length = strlen(string);
    if (length < LONG)
        return cy_key_of_bytes(string, length);
    cy_key key = cy_key_join(cy_key_of_bytes(string, START), length);
    const char *first = cy_table_get(&blueprint->strings, key);
    return !first || cy_equal(first, string) ? key : cy_key_of_bytes(string, length);
}

const char *cy_blueprint_string(cy_blueprint *blueprint, const char *string) {
    if (!string)
        return NULL;
    cy_key key = key_of_string(blueprint, string);
    blueprint->digest = cy_key_join(blueprint->digest, key);
    const char *copy = cy_table_get(&blueprint->strings, key);
    if (cy_equal(copy, string))
        return copy;
    copy = cy_arena_string(&blueprint->arena, string);
    return copy && cy_table_put(&blueprint->arena.heap, &blueprint->strings, key, copy) ? copy : NULL;
}

// Gives the terminal the document's strings, and adds it to `key`.
static bool share_terminal(cy_blueprint *blueprint, cy_terminal *terminal, cy_key *key) {
    const char **strings[] = {&terminal->name, &terminal->path, &terminal->category};
    *key = cy_key_join(*key, terminal->kind);
    for (size_t i = 0; i < CY_COUNT(strings); i++) {
        if (!*strings[i])
            continue;
        *strings[i] = cy_blueprint_string(blueprint, *strings[i]);
        if (!*strings[i])
            return false;
        *key = cy_key_join(cy_key_join(*key, i), cy_key_of_pointer(*strings[i]));
    }
    return true;
}

const cy_type_ref *cy_blueprint_type(cy_blueprint *blueprint, const cy_type_ref *type) {
    if (!type)
        return NULL;
    cy_type_ref shared = *type;
    cy_key key = shared.container;
    if (shared.container != CY_MAP_OF)
        shared.value = (cy_terminal){0};
    if (!share_terminal(blueprint, &shared.item, &key) || !share_terminal(blueprint, &shared.value, &key))
        return NULL;
    cy_type_ref *copy = cy_table_get(&blueprint->types, key);
    if (copy)
        return copy;
    copy = CY_NEW(&blueprint->arena, cy_type_ref);
    if (!copy || !cy_table_put(&blueprint->arena.heap, &blueprint->types, key, copy))
        return NULL;
    *copy = shared;
    return copy;
}

const char *cy_blueprint_fresh_id(cy_blueprint *blueprint, const char *about) {
    // Letters alone, so that an id never reads as a number; and no vowels, so that it never reads as a word.
    static const char letters[] = "bcdfghjkmnpqrstvwxz";
    char id[8] = {0};
    do {
        cy_key bits = blueprint->digest = cy_key_mix(cy_key_join(blueprint->digest, cy_key_of(about)));
        for (size_t i = 0; i + 1 < sizeof id; i++, bits /= sizeof letters - 1)
            id[i] = letters[bits % (sizeof letters - 1)];
    } while (cy_table_get(&blueprint->strings, cy_key_of(id)));
    return cy_blueprint_string(blueprint, id);
}

static size_t count_nodes(const cy_graph *graph) {
    size_t count = graph->nodes.count;
    CY_EACH (cy_node, node, graph->nodes)
        count += node->inner ? count_nodes(node->inner) : 0;
    return count;
}

size_t cy_blueprint_count_nodes(const cy_blueprint *blueprint) {
    size_t count = 0;
    CY_EACH (cy_graph, graph, blueprint->graphs)
        count += count_nodes(graph);
    return count;
}

cy_graph *cy_blueprint_find_graph(const cy_blueprint *blueprint, const char *id, const char *name) {
    cy_graph *named = NULL;
    CY_EACH (cy_graph, graph, blueprint->graphs) {
        if (id && cy_equal(graph->id, id))
            return graph;
        if (!named && name && cy_equal_folded(graph->name, name))
            named = graph;
    }
    return named;
}

cy_node *cy_graph_find_node(const cy_graph *graph, const char *id) {
    CY_EACH (cy_node, node, graph->nodes)
        if (cy_equal(node->id, id))
            return node;
    return NULL;
}

cy_declaration *cy_declarations_find(const cy_declarations *list, const char *id, const char *name) {
    cy_declaration *named = NULL;
    CY_EACH (cy_declaration, declaration, *list) {
        if (id && cy_equal(declaration->id, id))
            return declaration;
        if (!named && name && cy_equal_folded(declaration->name, name))
            named = declaration;
    }
    return named;
}

const char *cy_properties_get(const cy_properties *properties, const char *key) {
    CY_EACH (cy_property, property, *properties)
        if (cy_equal_folded(property->key, key))
            return property->value;
    return NULL;
}

static bool is_named(const cy_pin *pin, cy_direction direction, const char *name) {
    return pin->direction == direction && cy_pin_is_top_level(pin) && cy_equal_folded(pin->name, name);
}

static cy_pin *pin_named(const cy_node *node, cy_direction direction, const char *name) {
    CY_EACH (cy_pin, pin, node->pins)
        if (is_named(pin, direction, name))
            return pin;
    return NULL;
}

cy_pin *cy_node_input(const cy_node *node, const char *name) {
    return pin_named(node, CY_INPUT, name);
}

cy_pin *cy_node_output(const cy_node *node, const char *name) {
    return pin_named(node, CY_OUTPUT, name);
}

cy_pin *cy_node_outer_input(const cy_node *node, const char *name) {
    for (uint32_t low = 0, high = node->pins.count; low < high; low++) {
        if (is_named(node->pins.items[low], CY_INPUT, name))
            return node->pins.items[low];
        if (is_named(node->pins.items[--high], CY_INPUT, name))
            return node->pins.items[high];
    }
    return NULL;
}

cy_pin *cy_node_find_pin(const cy_node *node, cy_direction direction, const char *id) {
    CY_EACH (cy_pin, pin, node->pins)
        if (pin->direction == direction && cy_equal(pin->id, id))
            return pin;
    return NULL;
}

bool cy_node_flag(const cy_node *node, const char *key, bool otherwise) {
    const char *value = cy_properties_get(&node->properties, key);
    return value ? cy_equal_folded(value, "True") : otherwise;
}

bool cy_node_is_pure(const cy_node *node) {
    CY_EACH (cy_pin, pin, node->pins)
        if (cy_pin_is_exec(pin))
            return false;
    return true;
}

bool cy_node_has_placeholders(const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->flags & CY_PIN_PLACEHOLDER)
            return true;
    return false;
}

bool cy_pin_is_wired(const cy_pin *pin) {
    CY_EACH (cy_pin, part, pin->parts)
        if (cy_pin_is_wired(part))
            return true;
    return pin->links.count > 0;
}

cy_place cy_node_place(const cy_node *node) {
    return (cy_place){.file = node->graph->blueprint->file,
                      .graph = node->graph->name,
                      .node = node->name,
                      .node_id = node->id,
                      .line = node->line};
}

cy_place cy_pin_place(const cy_pin *pin) {
    cy_place place = cy_node_place(pin->node);
    place.pin = *pin->name ? pin->name : NULL;
    return place;
}
