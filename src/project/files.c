#include "project/files.h"

#include "project/passes.h"

#include <string.h>

char *cy_files_copy_string(cy_project *project, const char *string) {
    size_t size = strlen(string) + 1;
    char *copy = cy_alloc(&project->world->heap, size);
    return copy ? memcpy(copy, string, size) : NULL;
}

static void free_string(cy_project *project, const char *string) {
    if (string)
        cy_free(&project->world->heap, (char *)string, strlen(string) + 1);
}

static void free_version(cy_project *project, cy_file_version *version) {
    for (uint32_t i = 0; i < version->dependencies.count; i++)
        free_string(project, version->dependencies.items[i].path);
    CY_LIST_FREE(&project->world->heap, version->dependencies);
}

static void drop_assets(cy_project *project, cy_file *file) {
    CY_EACH (cy_asset, asset, file->assets)
        cy_asset_destroy(&project->world->heap, asset);
    CY_LIST_FREE(&project->world->heap, file->assets);
    file->is_pending = false;
}

void cy_file_drop_latest(cy_project *project, cy_file *file) {
    drop_assets(project, file);
    free_version(project, &file->latest);
}

void cy_file_withdraw_offer(cy_file *file) {
    cy_heap *heap = file->offered.heap;
    cy_text_free(&file->offered);
    file->offered = (cy_text){.heap = heap};
    file->is_offered = false;
}

static void destroy_file(cy_project *project, cy_file *file) {
    cy_file_drop_latest(project, file);
    free_version(project, &file->built);
    cy_text_free(&file->offered);
    cy_text_free(&file->kept);
    free_string(project, file->path);
    cy_free(&project->world->heap, file, sizeof *file);
}

cy_file *cy_files_find_or_add(cy_project *project, const char *path) {
    cy_files *files = project->files;
    cy_heap *heap = &project->world->heap;
    cy_file *file = cy_table_get(&files->by_path, cy_key_of(path));
    if (file)
        return file;
    file = cy_alloc(heap, sizeof *file);
    if (!file)
        return NULL;
    *file = (cy_file){cy_files_copy_string(project, path), .offered.heap = heap, .kept.heap = heap};
    if (!file->path || !CY_RESERVE(heap, files->list, (size_t)files->list.count + 1) ||
        !cy_table_put(heap, &files->by_path, cy_key_of(path), file)) {
        destroy_file(project, file);
        return NULL;
    }
    files->list.items[files->list.count++] = file;
    return file;
}

void cy_files_sweep(cy_project *project) {
    cy_files *files = project->files;
    uint32_t count = 0;
    CY_EACH (cy_file, file, files->list) {
        if (file->is_built || file->is_named || file->is_pending) {
            files->list.items[count++] = file;
        } else {
            cy_table_remove(&files->by_path, cy_key_of(file->path));
            destroy_file(project, file);
        }
    }
    files->list.count = count;
}

static void commit_file(cy_project *project, cy_file *file) {
    free_version(project, &file->built);
    file->built = file->latest;
    file->latest = (cy_file_version){0};
    file->is_built = true;
    file->is_pending = false;
    file->is_in_memory |= file->is_offered;
    if (file->is_offered && file->built.dependencies.count) {
        cy_text former = file->kept;
        file->kept = file->offered;
        file->offered = former;
    }
}

void cy_files_commit(cy_project *project) {
    cy_files *files = project->files;
    CY_EACH (cy_file, file, files->list) {
        if (file->is_pending)
            commit_file(project, file);
        cy_file_withdraw_offer(file);
    }
    for (uint32_t i = 0; i < files->folders.count; i++)
        files->folders.items[i].is_built = true;
}

// `latest` stays, so that a watcher knows what the failed reading depended on.
void cy_files_roll_back(cy_project *project) {
    CY_EACH (cy_file, file, project->files->list)
        drop_assets(project, file);
    cy_files_sweep(project);
}

void cy_project_forget_unbuilt(cy_project *project) {
    cy_files *files = project->files;
    CY_EACH (cy_file, file, files->list) {
        cy_file_withdraw_offer(file);
        file->is_named = file->is_built;
    }
    cy_files_roll_back(project);
    while (files->folders.count && !files->folders.items[files->folders.count - 1].is_built)
        free_string(project, files->folders.items[--files->folders.count].path);
}

bool cy_project_add_loader(cy_project *project, const cy_loader *loader) {
    cy_loader copy = *loader;
    copy.extension = cy_files_copy_string(project, loader->extension);
    if (copy.extension && CY_PUSH(&project->world->heap, project->files->loaders, copy))
        return true;
    free_string(project, copy.extension);
    return false;
}

void cy_files_destroy(cy_project *project) {
    cy_files *files = project->files;
    cy_heap *heap = &project->world->heap;
    if (!files)
        return;
    CY_EACH (cy_file, file, files->list)
        destroy_file(project, file);
    for (uint32_t i = 0; i < files->folders.count; i++)
        free_string(project, files->folders.items[i].path);
    for (uint32_t i = 0; i < files->loaders.count; i++) {
        const cy_loader *loader = &files->loaders.items[i];
        if (loader->close)
            loader->close(loader->user, project);
        free_string(project, loader->extension);
    }
    CY_LIST_FREE(heap, files->list);
    CY_LIST_FREE(heap, files->folders);
    CY_LIST_FREE(heap, files->loaders);
    cy_table_free(heap, &files->by_path);
    cy_free(heap, files, sizeof *files);
}
