#include "graph/directory.h"

#include "graph/index.h"

// The documents under one key, in order.
typedef struct entry {
    uint32_t position;
    const struct entry *next;
} entry;

void cy_directory_drop(cy_directory *directory) {
    cy_arena_free(&directory->arena);
    directory->entries = (cy_table){0};
}

static cy_key document_key(const char *name) {
    return cy_key_of_name(name ? name : "");
}

// With no name, the key of those that are always asked.
static cy_key graph_key(cy_blueprint_kind kind, const char *name) {
    return cy_key_join(kind, name ? cy_key_of_name(name) : 0);
}

static bool prepend(cy_directory *directory, cy_key key, uint32_t position) {
    const entry *first = cy_table_get(&directory->entries, key);
    if (first && first->position == position)
        return true;
    entry *added = CY_NEW(&directory->arena, entry);
    if (!added)
        return false;
    *added = (entry){position, first};
    return cy_table_put(&directory->arena.heap, &directory->entries, key, added);
}

// One with a parent or with events has functions that no graph of its own is named after. And ReceiveHit
// answers to Hit too.
static bool add_graphs(cy_directory *directory, cy_blueprint *document, uint32_t position) {
    bool ok = cy_index_watch(document, &document->graphs) && cy_index_watch(document, &document->parent);
    bool has_others = document->parent != NULL;
    CY_EACH (const cy_graph, graph, document->graphs) {
        has_others |= graph->kind == CY_EVENT_GRAPH || cy_starts_with(graph->name, "Receive");
        ok = ok && cy_index_watch(document, &graph->id) && cy_index_watch(document, &graph->name) &&
             prepend(directory, graph_key(document->kind, graph->id), position) &&
             prepend(directory, graph_key(document->kind, graph->name), position);
    }
    return ok && (!has_others || prepend(directory, graph_key(document->kind, NULL), position));
}

// False if the documents are to be scanned.
static bool is_indexed(const cy_scope *scope) {
    cy_directory *directory = scope->directory;
    if (!directory || scope->documents->count <= CY_SHORT_LIST)
        return false;
    if (directory->entries.count)
        return true;
    bool ok = true;
    for (uint32_t i = scope->documents->count; ok && i--;) {
        cy_blueprint *document = scope->documents->items[i];
        bool is_shared = document->kind == CY_BLUEPRINT_LIBRARY || document->kind == CY_BLUEPRINT_INTERFACE;
        document->directory = directory;
        ok = prepend(directory, document_key(document->name), i) &&
             (!is_shared || add_graphs(directory, document, i));
    }
    if (!ok)
        cy_directory_drop(directory);
    return ok;
}

const void *cy_scope_search_named(const cy_scope *scope, const char *name, cy_document_search *search,
                                  const cy_reference *target) {
    const void *found = NULL;
    if (!scope->documents)
        return NULL;
    if (is_indexed(scope)) {
        const entry *at = cy_table_get(&scope->directory->entries, document_key(name));
        for (; at && !found; at = at->next)
            found = search(scope, scope->documents->items[at->position], target);
        return found;
    }
    CY_EACH (const cy_blueprint, document, *scope->documents)
        if (!found && cy_equal_folded(document->name, name))
            found = search(scope, document, target);
    return found;
}

static const void *search_entries(const cy_scope *scope, cy_blueprint_kind kind, cy_document_search *search,
                                  const cy_reference *target) {
    const char *names[] = {NULL, target->name, target->id};
    const void *found = NULL;
    uint32_t end = scope->documents->count;
    for (size_t i = 0; i < CY_COUNT(names); i++) {
        const entry *at =
            i && !names[i] ? NULL : cy_table_get(&scope->directory->entries, graph_key(kind, names[i]));
        for (; at && at->position < end; at = at->next) {
            const void *answer = search(scope, scope->documents->items[at->position], target);
            if (answer) {
                found = answer;
                end = at->position;
            }
        }
    }
    return found;
}

const void *cy_scope_search_kind(const cy_scope *scope, cy_blueprint_kind kind, cy_document_search *search,
                                 const cy_reference *target) {
    const void *found = NULL;
    if (!scope->documents)
        return NULL;
    if (is_indexed(scope))
        return search_entries(scope, kind, search, target);
    CY_EACH (const cy_blueprint, document, *scope->documents)
        if (!found && document->kind == kind)
            found = search(scope, document, target);
    return found;
}
