#include "cli/neighbours.h"

#include "project/files.h"
#include "project/host_file.h"
#include "project/platform.h"

#include <string.h>

typedef CY_LIST(cy_key) key_list;

typedef struct neighbour {
    const char *path;
    cy_key name;
    key_list mentions;
} neighbour;

typedef struct folder_index {
    cy_table by_name;
    cy_names host_files;
} folder_index;

struct cy_neighbours {
    cy_heap heap;
    cy_arena arena;
    cy_table folders;
};

// A name may stand alone, or in a path, a type or a literal.
static void list_mentions(cy_arena *arena, const cy_blueprint *document, key_list *mentions) {
    cy_text word = {.heap = &arena->heap};
    for (uint32_t i = 0; i < document->strings.capacity; i++) {
        const char *string = document->strings.entries[i].value;
        for (const char *at = string; at && *at;) {
            size_t length = strcspn(at, "/.:'\"()<>,=");
            cy_text_truncate(&word, 0);
            cy_text_add_chars(&word, at, length);
            if (length)
                (void)CY_PUSH(&arena->heap, *mentions, cy_key_of_name(cy_text_string(&word)));
            at += length + (at[length] != '\0');
        }
    }
}

static void offer(cy_arena *arena, folder_index *index, const char *name, const neighbour *file) {
    cy_key key = cy_key_of_name(name);
    if (!cy_table_get(&index->by_name, key))
        cy_table_put(&arena->heap, &index->by_name, key, file);
}

static void index_document(cy_arena *arena, folder_index *index, const cy_blueprint *document,
                           const char *path) {
    neighbour *file = CY_NEW(arena, neighbour);
    if (!file)
        return;
    *file = (neighbour){path, cy_key_of_name(document->name)};
    list_mentions(arena, document, &file->mentions);
    cy_table_put(&arena->heap, &index->by_name, file->name, file);
    CY_EACH (const char, name, document->former_names)
        offer(arena, index, name, file);
    CY_EACH (const char, alias, document->aliases)
        offer(arena, index, alias, file);
    // A node need not say whose function or macro it means.
    CY_EACH (const cy_graph, graph, document->graphs)
        if (document->kind == CY_BLUEPRINT_LIBRARY)
            offer(arena, index, graph->name, file);
}

static void index_file(cy_neighbours *all, cy_project *project, folder_index *index, const char *path) {
    cy_file *file = cy_project_load(project, path) ? cy_files_find_or_add(project, path) : NULL;
    if (file && file->assets.count)
        index_document(&all->arena, index, file->assets.items[0]->blueprint, path);
    cy_project_forget_unbuilt(project);
}

// In a project that has no loaders, and so runs no script.
static folder_index *index_folder(cy_neighbours *all, cy_world *world, const char *folder) {
    folder_index *index = CY_NEW(&all->arena, folder_index);
    cy_project *project = index ? cy_project_create(world) : NULL;
    if (!project)
        return NULL;
    cy_names paths = {0};
    cy_platform_list_folder(folder, &all->arena, &paths);
    CY_EACH (const char, path, paths) {
        if (!cy_files_is_in_folders(project, path) || cy_platform_is_folder(path))
            continue;
        if (cy_is_host_file(path))
            (void)CY_PUSH(&all->arena.heap, index->host_files, path);
        else
            index_file(all, project, index, path);
    }
    cy_project_destroy(project);
    return cy_table_put(&all->arena.heap, &all->folders, cy_key_of(folder), index) ? index : NULL;
}

static void load_needed(cy_arena *arena, const folder_index *index, cy_project *project,
                        const cy_blueprint *document) {
    // The document's own names lead nowhere, since other versions of it may lie in the same folder.
    cy_table done = {0};
    cy_table_put(&arena->heap, &done, cy_key_of_name(document->name), document);
    CY_EACH (const char, name, document->former_names)
        cy_table_put(&arena->heap, &done, cy_key_of_name(name), document);
    CY_EACH (const char, alias, document->aliases)
        cy_table_put(&arena->heap, &done, cy_key_of_name(alias), document);
    key_list wanted = {0};
    list_mentions(arena, document, &wanted);
    for (uint32_t i = 0; i < wanted.count; i++) {
        const neighbour *file = cy_table_get(&index->by_name, wanted.items[i]);
        if (!file || cy_table_get(&done, wanted.items[i]) || cy_table_get(&done, file->name) ||
            !cy_table_put(&arena->heap, &done, file->name, file))
            continue;
        cy_project_load(project, file->path);
        for (uint32_t m = 0; m < file->mentions.count; m++)
            (void)CY_PUSH(&arena->heap, wanted, file->mentions.items[m]);
    }
}

static cy_neighbours *create(void) {
    cy_heap heap = {0};
    cy_neighbours *all = cy_alloc_zeroed(&heap, sizeof *all);
    if (all) {
        all->heap = heap;
        cy_arena_init(&all->arena, &all->heap);
    }
    return all;
}

bool cy_neighbours_load(cy_neighbours **neighbours, cy_project *project, const cy_blueprint *document,
                        const char *folder) {
    cy_neighbours *all = *neighbours = *neighbours ? *neighbours : create();
    const folder_index *index = all ? cy_table_get(&all->folders, cy_key_of(folder)) : NULL;
    if (all && !index)
        index = index_folder(all, project->world, folder);
    if (!index)
        return false;
    CY_EACH (const char, path, index->host_files)
        cy_project_load(project, path);
    cy_arena arena;
    cy_arena_init(&arena, &all->heap);
    load_needed(&arena, index, project, document);
    bool is_whole = !arena.heap.failed && !all->arena.heap.failed;
    cy_arena_free(&arena);
    return is_whole;
}

void cy_neighbours_destroy(cy_neighbours *neighbours) {
    if (!neighbours)
        return;
    cy_arena_free(&neighbours->arena);
    cy_heap heap = neighbours->heap;
    cy_free(&heap, neighbours, sizeof *neighbours);
}
