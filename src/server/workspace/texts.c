// The folder's names, and what each holds.
#include "server/workspace/state.h"

#include "project/platform.h"

#include <string.h>

bool cy_is_plain_name(const char *name) {
    enum { LONGEST = 255 };
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ' || strchr("/\\:", *at))
            return false;
    return *name && *name != '.' && !strstr(name, "..") && strlen(name) <= LONGEST;
}

bool cy_is_editable_name(const char *name) {
    return cy_has_extension(name, CY_JSON_EXTENSION) || cy_has_extension(name, CY_UNREAL_EXTENSION);
}

cy_folder_file *cy_folder_find(const cy_workspace *workspace, const char *name) {
    return cy_table_get(&workspace->by_name, cy_key_of(name));
}

cy_folder_file *cy_folder_find_or_add(cy_workspace *workspace, const char *name) {
    cy_folder_file *file = cy_folder_find(workspace, name);
    if (file)
        return file;
    cy_arena *arena = &workspace->arena;
    const char *folder = workspace->config->folder;
    const char *path =
        cy_arena_format(arena, "%s%s%s", folder, *cy_platform_file_name(folder) ? "/" : "", name);
    file = path ? CY_NEW(arena, cy_folder_file) : NULL;
    if (!file || !CY_RESERVE(&arena->heap, workspace->files, (size_t)workspace->files.count + 1) ||
        !cy_table_put(&arena->heap, &workspace->by_name, cy_key_of(name), file))
        return NULL;
    cy_content none = {CY_FILE_ABSENT, {.heap = &workspace->heap}};
    *file = (cy_folder_file){path + strlen(path) - strlen(name), path, none, none, .disk = none};

    cy_folder_file **files = workspace->files.items;
    uint32_t at = workspace->files.count++;
    for (; at && strcmp(files[at - 1]->name, name) > 0; at--)
        files[at] = files[at - 1];
    return files[at] = file;
}

bool cy_content_equal(const cy_content *a, const cy_content *b) {
    return a->form == b->form && a->bytes.length == b->bytes.length &&
           memcmp(cy_text_string(&a->bytes), cy_text_string(&b->bytes), a->bytes.length) == 0;
}

bool cy_content_copy(cy_content *to, const cy_content *from) {
    cy_text copy = {.heap = to->bytes.heap};
    cy_text_add_chars(&copy, cy_text_string(&from->bytes), from->bytes.length);
    if (copy.length != from->bytes.length)
        return false;
    cy_text_free(&to->bytes);
    *to = (cy_content){from->form, copy};
    return true;
}

bool cy_folder_file_is_unsaved(const cy_folder_file *file) {
    return !cy_content_equal(&file->now, &file->saved);
}

bool cy_folder_file_has_conflict(const cy_folder_file *file) {
    return file->disk_key != file->saved_key && cy_folder_file_is_unsaved(file);
}

bool cy_folder_file_check_conflict(const cy_folder_file *file, cy_text *problem) {
    return !cy_folder_file_has_conflict(file) ||
           cy_explain(problem, "%s has changed on disk: choose which to keep, with file.resolve", file->name);
}
