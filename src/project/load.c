// Naming files and folders, and looking at them all again.
#include "base/limits.h"
#include "graph/history.h"
#include "project/files.h"
#include "project/platform.h"
#include "project/transaction.h"

#include <errno.h>

static cy_file *find_or_add(cy_project *project, const char *path) {
    if (!cy_reloader_may_start(project, path))
        return NULL;
    cy_file *file = cy_files_find_or_add(project, path);
    if (!file)
        cy_files_refuse(project, path, ENOMEM);
    return file;
}

// A file that fails to load is left as it was built, or forgotten.
static bool load(cy_project *project, cy_file *file, bool is_named) {
    cy_reloader_set_busy(project, true);
    bool is_loaded = cy_file_refresh(project, file);
    cy_reloader_set_busy(project, false);
    file->is_named = is_loaded && (is_named || file->is_named);
    if (!is_loaded) {
        cy_file_withdraw_offer(file);
        cy_file_drop_latest(project, file);
        cy_files_sweep(project);
    }
    return is_loaded;
}

static bool load_bytes(cy_project *project, const char *file, cy_file_form form, const char *bytes,
                       size_t size) {
    if (size > CY_MAX_FILE_SIZE)
        return cy_files_refuse(project, file, EFBIG);
    cy_text copy = {.heap = &project->world->heap};
    cy_text_add_chars(&copy, bytes, size);
    cy_file *known = copy.length == size ? find_or_add(project, file) : NULL;
    if (!known) {
        if (copy.length != size)
            cy_files_refuse(project, file, ENOMEM);
        cy_text_free(&copy);
        return false;
    }
    cy_file_withdraw_offer(known);
    known->offered = copy;
    known->is_offered = true;
    known->form = form;
    return load(project, known, true);
}

bool cy_project_load_memory(cy_project *project, const char *file, const char *bytes, size_t size) {
    return load_bytes(project, file, CY_FILE_AS_NAMED, bytes, size);
}

bool cy_project_load_form(cy_project *project, const char *file, cy_file_form form, const cy_text *bytes) {
    return load_bytes(project, file, form, cy_text_string(bytes), bytes->length);
}

static bool load_input(cy_project *project) {
    static const char name[] = "stdin";
    if (cy_table_get(&project->files->by_path, cy_key_of(name)))
        return true;
    cy_text bytes = {.heap = &project->world->heap};
    int error = cy_platform_read_file(NULL, &bytes);
    bool is_loaded = error ? cy_files_refuse(project, name, error)
                           : cy_project_load_memory(project, name, cy_text_string(&bytes), bytes.length);
    cy_text_free(&bytes);
    return is_loaded;
}

// Naming a file twice, or along with its folder, is no conflict. A pipe can be read only once.
static bool load_file(cy_project *project, const char *path, bool is_named) {
    cy_file *file = find_or_add(project, path);
    return file && (file->is_pending || load(project, file, is_named));
}

// Adds the paths that naming the folder loads.
static int list_folder(const cy_project *project, const char *folder, cy_arena *arena, cy_names *paths) {
    cy_names all = {0};
    int error = cy_platform_list_folder(folder, arena, &all);
    CY_EACH (const char, path, all) {
        bool is_known = cy_table_get(&project->files->by_path, cy_key_of(path)) != NULL;
        if (cy_files_is_in_folders(project, path) && (is_known || !cy_platform_is_folder(path)) &&
            !CY_PUSH(&arena->heap, *paths, path))
            return ENOMEM;
    }
    return error;
}

static bool remember_folder(cy_project *project, const char *path) {
    cy_files *files = project->files;
    for (uint32_t i = 0; i < files->folders.count; i++)
        if (cy_equal(files->folders.items[i].path, path))
            return true;
    char *copy = CY_RESERVE(&project->world->heap, files->folders, (size_t)files->folders.count + 1)
                     ? cy_files_copy_string(project, path)
                     : NULL;
    if (!copy)
        return cy_files_refuse(project, path, ENOMEM);
    files->folders.items[files->folders.count++] = (cy_folder){copy};
    return true;
}

static bool load_listed(cy_project *project, const char *folder, const cy_names *paths) {
    bool is_loaded = paths->count > 0;
    CY_EACH (const char, path, *paths) {
        if (project->on_progress)
            project->on_progress("loading", path_index + 1, paths->count, path);
        is_loaded &= load_file(project, path, false);
    }
    if (!paths->count)
        cy_report(&project->diagnostics, CY_ERROR, "empty-folder", (cy_place){.file = folder},
                  "the folder has no .bp.json or .t3d file");
    return is_loaded && remember_folder(project, folder);
}

bool cy_project_load(cy_project *project, const char *path) {
    if (cy_equal(path, "-") && !project->world->embedding) // A game's input is its own
        return load_input(project);
    if (cy_files_are_the_hosts(project) || !cy_platform_is_folder(path))
        return load_file(project, path, true);
    cy_arena arena;
    cy_arena_init(&arena, &project->world->heap);
    cy_names paths = {0};
    int error = list_folder(project, path, &arena, &paths);
    bool is_loaded = error ? cy_files_refuse(project, path, error) : load_listed(project, path, &paths);
    cy_arena_free(&arena);
    return is_loaded;
}

static bool add_new_files(cy_project *project, const char *folder) {
    cy_arena arena;
    cy_arena_init(&arena, &project->world->heap);
    cy_names paths = {0};
    int error = list_folder(project, folder, &arena, &paths);
    CY_EACH (const char, path, paths)
        if (!cy_files_find_or_add(project, path))
            error = ENOMEM;
    cy_arena_free(&arena);
    return !error || cy_files_refuse(project, folder, error);
}

bool cy_files_refresh(cy_project *project, bool reads_disk) {
    cy_files *files = project->files;
    bool is_read = true;
    for (uint32_t i = 0; reads_disk && i < files->folders.count; i++)
        is_read &= add_new_files(project, files->folders.items[i].path);
    CY_EACH (cy_file, file, files->list) {
        file->has_failed = false;
        if (reads_disk || (file->is_offered && !file->is_pending))
            is_read &= cy_file_refresh(project, file);
    }
    return is_read;
}

void cy_files_note_saved(const cy_project *project, const cy_asset *asset, const char *path,
                         const cy_text *bytes) {
    cy_file *file = cy_table_get(&project->files->by_path, cy_key_of(path));
    if (!file || file != asset->file || file->is_in_memory || asset->is_from_loader)
        return;
    file->built.content = cy_key_of_content(bytes);
    cy_asset *saved = (cy_asset *)asset; // The project's own
    saved->needs_saving = false;
    saved->saved_revision = cy_edit_revision(asset->blueprint);
}

// Content keys are sums, so that neither the order of files nor a reload itself moves them.

typedef struct survey {
    cy_project *project;
    cy_arena arena;
    cy_table seen;
    cy_key sum;
} survey;

static void survey_file(survey *s, const char *path) {
    cy_key key = cy_key_of(path);
    if (!cy_table_get(&s->seen, key) && cy_table_put(&s->arena.heap, &s->seen, key, path))
        s->sum += cy_key_join(key, cy_key_of_file(s->project, path));
}

static void survey_dependencies(survey *s, const cy_file_version *version) {
    for (uint32_t i = 0; i < version->dependencies.count; i++)
        survey_file(s, version->dependencies.items[i].path);
}

cy_key cy_project_content_key(cy_project *project) {
    const cy_files *files = project->files;
    survey s = {project};
    cy_arena_init(&s.arena, &project->world->heap);
    CY_EACH (const cy_file, file, files->list) {
        if (file->is_offered || file->is_in_memory)
            s.sum += file->is_offered ? cy_key_of_content(&file->offered) : file->built.content;
        else
            survey_file(&s, file->path);
        survey_dependencies(&s, &file->built);
        survey_dependencies(&s, &file->latest);
    }
    cy_names paths = {0};
    for (uint32_t i = 0; i < files->folders.count; i++)
        s.sum += (cy_key)list_folder(project, files->folders.items[i].path, &s.arena, &paths);
    CY_EACH (const char, path, paths)
        survey_file(&s, path);
    CY_EACH (const cy_asset, asset, project->assets)
        if (cy_asset_is_edited(asset))
            s.sum += cy_key_join(cy_key_of_pointer(asset), cy_edit_revision(asset->blueprint));
    cy_arena_free(&s.arena);
    return s.sum;
}
