#include "graph/index.h"

#include "graph/directory.h"

typedef CY_LIST(void *) pointer_list;

// Where an item has the text that it is found by. NULL leaves it out.
typedef const char *const *label_of(const void *item);

typedef struct ordering {
    label_of *label;
    bool is_name;
} ordering;

static const char *const *declaration_id(const void *item) {
    return &((const cy_declaration *)item)->id;
}

static const char *const *declaration_name(const void *item) {
    return &((const cy_declaration *)item)->name;
}

static const char *const *macro_name(const void *item) {
    const cy_graph *graph = item;
    return graph->kind == CY_MACRO_GRAPH ? &graph->name : NULL;
}

static const ordering BY_ID = {declaration_id, false}, BY_NAME = {declaration_name, true},
                      BY_MACRO_NAME = {macro_name, true};

static bool matches(const ordering *by, const void *item, const char *text) {
    const char *const *label = by->label(item);
    return label && (by->is_name ? cy_equal_folded(*label, text) : cy_equal(*label, text));
}

// With no text, the key that says that the list has been indexed.
static cy_key key_of(const pointer_list *list, const ordering *by, const char *text) {
    cy_key key = cy_key_join(cy_key_of_pointer(list), cy_key_of_pointer(by));
    return text ? cy_key_join(key, by->is_name ? cy_key_of_name(text) : cy_key_of(text)) : key;
}

static bool put(cy_blueprint *blueprint, cy_key key, const void *value) {
    return cy_table_put(blueprint->arena.parent, &blueprint->index, key, value);
}

bool cy_index_watch(cy_blueprint *blueprint, const void *place) {
    return put(blueprint, cy_key_of_pointer(place), place);
}

static bool index_list(cy_blueprint *blueprint, const pointer_list *list, const ordering *by) {
    if (cy_table_get(&blueprint->index, key_of(list, by, NULL)))
        return true;
    bool ok = cy_index_watch(blueprint, list);
    // Backwards, so that the first with a label is the one that stays.
    for (uint32_t i = list->count; ok && i--;) {
        const char *const *label = by->label(list->items[i]);
        ok = !label || (cy_index_watch(blueprint, label) &&
                        (!*label || put(blueprint, key_of(list, by, *label), list->items[i])));
    }
    return ok && put(blueprint, key_of(list, by, NULL), list);
}

static void *find(const cy_blueprint *blueprint, const void *items, const ordering *by, const char *text) {
    const pointer_list *list = items;
    if (!text)
        return NULL;
    if (list->count > CY_SHORT_LIST && index_list((cy_blueprint *)blueprint, list, by))
        return cy_table_get(&blueprint->index, key_of(list, by, text));
    CY_EACH (void, item, *list)
        if (matches(by, item, text))
            return item;
    return NULL;
}

cy_graph *cy_index_find_macro(const cy_blueprint *blueprint, const char *name) {
    return find(blueprint, &blueprint->graphs, &BY_MACRO_NAME, name);
}

cy_declaration *cy_index_find_declaration(const cy_blueprint *blueprint, const cy_declarations *list,
                                          const char *id, const char *name) {
    cy_declaration *found = find(blueprint, list, &BY_ID, id);
    return found ? found : find(blueprint, list, &BY_NAME, name);
}

void cy_index_note_edit(cy_blueprint *blueprint, const void *place) {
    if (place == &blueprint->name || cy_table_get(&blueprint->index, cy_key_of_pointer(place)))
        cy_index_drop(blueprint);
}

void cy_index_drop(cy_blueprint *blueprint) {
    cy_table_free(blueprint->arena.parent, &blueprint->index);
    if (blueprint->directory)
        cy_directory_drop(blueprint->directory);
    blueprint->directory = NULL;
}
