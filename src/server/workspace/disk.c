// Keeping the texts and the folder in step.
#include "server/workspace/state.h"

#include "formats/as_saved.h"
#include "project/platform.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool cy_workspace_contains(cy_workspace *workspace, const char *path) {
    const char *folder = workspace->real_folder;
    cy_text real = {.heap = &workspace->heap};
    workspace->heap.failed = false;
    cy_platform_add_real_path(path, &real);
    const char *rest = real.length && cy_starts_with(real.chars, folder) ? real.chars + strlen(folder) : NULL;
    bool is_inside = rest ? !*cy_platform_file_name(folder) || *rest == '/' || *rest == '\\'
                          : !real.length && !workspace->heap.failed;
    cy_text_free(&real);
    return is_inside;
}

// Drafts hold these. It is 0 for no file.
static cy_key key_of_disk(const cy_folder_file *file) {
    const cy_text *bytes = &file->disk.bytes;
    if (file->obstacle)
        return cy_key_of(file->obstacle);
    return file->disk.form == CY_FILE_ABSENT ? 0 : cy_key_of_bytes(cy_text_string(bytes), bytes->length) | 1;
}

static const char *obstacle_of(int error) {
    return error == EACCES  ? "permission is denied"
           : error == EFBIG ? "it is too large"
                            : "the system reports an error";
}

// False when out of memory, which says nothing about the file.
static bool look_at(cy_workspace *workspace, cy_folder_file *file, bool is_thorough) {
    cy_file_facts facts = {0};
    bool exists = cy_platform_file_facts(file->path, &facts);
    bool is_alike = facts.size == file->facts.size && facts.modified == file->facts.modified;
    if (is_alike && file->is_quiet && !is_thorough && !file->obstacle)
        return true;
    cy_text bytes = {.heap = &workspace->heap};
    bool is_inside = cy_workspace_contains(workspace, file->path);
    int error = exists && is_inside ? cy_platform_read_file(file->path, &bytes) : ENOENT;
    if (workspace->heap.failed) {
        cy_text_free(&bytes);
        return false;
    }
    // A second write within one tick of the clock leaves the same time, so each change is read twice.
    file->is_quiet = is_alike;
    file->facts = facts;
    cy_text_free(&file->disk.bytes);
    file->disk.bytes = bytes;
    file->obstacle = !is_inside                 ? "it is a link that leads out of the folder"
                     : error && error != ENOENT ? obstacle_of(error)
                                                : NULL;
    file->disk.form = error ? CY_FILE_ABSENT : CY_FILE_AS_NAMED;
    if (error)
        cy_text_free(&file->disk.bytes);
    cy_key key = key_of_disk(file);
    workspace->news += key != file->disk_key;
    file->disk_key = key;
    return true;
}

static bool agree_with_disk(cy_workspace *workspace, cy_folder_file *file, const cy_content *content) {
    if (!cy_content_copy(&file->saved, content))
        return false;
    file->saved_key = file->disk_key;
    workspace->news++;
    return true;
}

// Earlier steps fit only the text that they were made in, so after any, a reload is a step too.
static bool take_from_disk(cy_workspace *workspace, cy_folder_file *file) {
    workspace->needs_build = true;
    cy_step_describe(workspace, "Reload from disk", file, NULL);
    bool is_taken = cy_steps_touch(workspace, file)
                        ? cy_step_put(workspace, file, &file->disk) && cy_step_keep(workspace)
                        : cy_content_copy(&file->now, &file->disk);
    cy_workspace_note_change(workspace, NULL);
    return is_taken && agree_with_disk(workspace, file, &file->disk);
}

// A file that was to be removed comes back if someone changes it.
static bool reconcile(cy_workspace *workspace, cy_folder_file *file) {
    if (file->disk_key == file->saved_key)
        return true;
    if (!cy_folder_file_is_unsaved(file) || file->now.form == CY_FILE_ABSENT)
        return take_from_disk(workspace, file);
    return !cy_content_equal(&file->now, &file->disk) || agree_with_disk(workspace, file, &file->disk);
}

static cy_key key_of_imports(const cy_workspace *workspace) {
    cy_key key = 0;
    CY_EACH (const char, path, workspace->imports) {
        cy_file_facts facts = {0};
        if (cy_platform_file_facts(path, &facts))
            key = cy_key_join(key, cy_key_join(facts.size, (cy_key)facts.modified));
    }
    return key;
}

static void note_import(cy_workspace *workspace, const char *path) {
    CY_EACH (const char, known, workspace->imports)
        if (cy_equal(known, path))
            return;
    const char *copy = cy_arena_string(&workspace->arena, path);
    if (copy)
        (void)CY_PUSH(&workspace->arena.heap, workspace->imports, copy);
}

void cy_workspace_note_imports(cy_workspace *workspace) {
    bool was_current = workspace->imports_key == key_of_imports(workspace);
    CY_EACH (const cy_file, file, cy_workspace_project(workspace)->files->list)
        for (uint32_t i = 0; i < file->built.dependencies.count; i++)
            note_import(workspace, file->built.dependencies.items[i].path);
    if (was_current)
        workspace->imports_key = key_of_imports(workspace);
}

static int add_new_names(cy_workspace *workspace) {
    const cy_project *project = cy_workspace_project(workspace);
    bool has_scripts = cy_files_is_in_folders(project, CY_SCRIPT_EXTENSION);
    cy_arena arena;
    cy_arena_init(&arena, &workspace->heap);
    cy_names paths = {0};
    int error = cy_platform_list_folder(workspace->config->folder, &arena, &paths);
    CY_EACH (const char, path, paths) {
        if (cy_files_is_in_folders(project, path) || cy_has_extension(path, CY_SCRIPT_EXTENSION))
            error = cy_folder_find_or_add(workspace, cy_platform_file_name(path)) ? error : ENOMEM;
        else if (has_scripts && cy_has_extension(path, ".py"))
            note_import(workspace, path); // A script that fails does not say what it needed
    }
    cy_arena_free(&arena);
    return error;
}

bool cy_workspace_scan(cy_workspace *workspace, bool is_thorough, cy_text *problem) {
    int error = add_new_names(workspace);
    if (error == ENOMEM)
        return cy_explain(problem, "out of memory");
    if (error)
        return cy_explain(problem, "%s cannot be read: %s", workspace->config->folder, strerror(error));
    CY_EACH (cy_folder_file, file, workspace->files) {
        if (!look_at(workspace, file, is_thorough) || !reconcile(workspace, file))
            return cy_explain(problem, "out of memory");
    }
    cy_key imports_key = key_of_imports(workspace);
    if (imports_key != workspace->imports_key) {
        workspace->imports_key = imports_key;
        workspace->needs_build = true;
        cy_workspace_note_change(workspace, NULL);
    }
    return cy_workspace_build_if_needed(workspace, problem);
}

bool cy_workspace_resolve(cy_workspace *workspace, cy_folder_file *file, bool keeps_mine, cy_text *problem) {
    return (keeps_mine ? agree_with_disk(workspace, file, &file->disk) : take_from_disk(workspace, file)) ||
           cy_explain(problem, "out of memory");
}

// Saving

typedef struct saving {
    cy_folder_file *file;
    cy_text bytes;
} saving;

static bool prepare_saving(cy_workspace *workspace, saving *work, cy_text *problem) {
    const cy_folder_file *file = work->file;
    if (file->obstacle)
        return cy_explain(problem, "%s cannot be written: %s", file->name, file->obstacle);
    if (!cy_folder_file_check_conflict(file, problem))
        return false;
    if (file->now.form != CY_FILE_AS_JSON) {
        cy_text_add_chars(&work->bytes, cy_text_string(&file->now.bytes), file->now.bytes.length);
        return work->bytes.length == file->now.bytes.length || cy_explain(problem, "out of memory");
    }
    cy_text why = {.heap = work->bytes.heap};
    const cy_asset *asset = file->open ? file->open->asset : NULL;
    return (asset && cy_workspace_write(workspace, asset, true, &work->bytes, &why)) ||
           cy_explain(problem,
                      "%s cannot be saved as Unreal text (%s): make it a .bp.json file, with file.convert",
                      file->name, asset ? cy_text_string(&why) : cy_workspace_reading_error(workspace, file));
}

static bool finish_saving(cy_workspace *workspace, const saving *work, cy_text *problem) {
    cy_folder_file *file = work->file;
    bool is_removed = file->now.form == CY_FILE_ABSENT;
    int error = !is_removed          ? cy_platform_replace_file(file->path, &work->bytes)
                : remove(file->path) ? errno
                                     : 0;
    if (error)
        return cy_explain(problem, "%s cannot be written: %s", file->name, strerror(error));
    cy_content written = {is_removed ? CY_FILE_ABSENT : CY_FILE_AS_NAMED, work->bytes};
    if (!cy_content_copy(&file->disk, &written))
        return cy_explain(problem, "out of memory");
    file->disk_key = key_of_disk(file);
    file->is_quiet = false;
    workspace->revision++;
    return agree_with_disk(workspace, file, &file->now) || cy_explain(problem, "out of memory");
}

// Nothing is written until all is ready, and nothing is removed until all is written.
static bool save_all(cy_workspace *workspace, const cy_folder_file *only, cy_arena *arena, cy_text *problem) {
    CY_LIST(saving) list = {0};
    CY_EACH (cy_folder_file, file, workspace->files) {
        saving work = {file, {.heap = &arena->heap}};
        if ((only && file != only) || !cy_folder_file_is_unsaved(file))
            continue;
        if (!prepare_saving(workspace, &work, problem) ||
            !cy_keep_surroundings(&work.bytes, cy_span_of_text(&file->disk.bytes)) ||
            !CY_PUSH(&arena->heap, list, work))
            return cy_explain(problem, "out of memory");
    }
    for (int removes = 0; removes < 2; removes++)
        for (uint32_t i = 0; i < list.count; i++)
            if ((list.items[i].file->now.form == CY_FILE_ABSENT) == removes &&
                !finish_saving(workspace, &list.items[i], problem))
                return false;
    return true;
}

bool cy_workspace_save(cy_workspace *workspace, const cy_folder_file *only, cy_text *problem) {
    cy_arena arena;
    cy_arena_init(&arena, &workspace->heap);
    bool is_saved = cy_workspace_scan(workspace, true, problem) && save_all(workspace, only, &arena, problem);
    cy_arena_free(&arena);
    return is_saved;
}
