// Paths and bytes to documents.
#include "base/limits.h"
#include "formats/formats.h"
#include "project/platform.h"
#include "project/project.h"

#include <errno.h>
#include <string.h>

typedef struct loader {
    const char *extension;
    cy_blueprint *(*read)(cy_heap *heap, const cy_source *source, cy_diagnostics *diagnostics);
    bool is_in_folders; // Naming a folder loads such files
} loader;

// The first that matches is used.
static const loader loaders[] = {
    {".bp.json", cy_read_json, true},
    {".json", cy_read_json, false},
    {".t3d", cy_read_unreal_text, true},
    {"", cy_read_unreal_text, false},
};

static const loader *loader_for(const char *file) {
    size_t length = strlen(file);
    for (const loader *candidate = loaders;; candidate++) {
        size_t ending = strlen(candidate->extension);
        if (ending <= length && cy_equal_folded(file + length - ending, candidate->extension))
            return candidate;
    }
}

// The file's name without its extension, made fit to name a class.
static void add_blueprint_name(cy_text *name, const cy_project *project, const char *file) {
    const char *chars = cy_platform_file_name(file);
    const char *stop = strrchr(chars, '.');
    size_t ending = strlen(loader_for(chars)->extension);
    size_t length = ending ? strlen(chars) - ending : stop ? (size_t)(stop - chars) : strlen(chars);
    cy_text_add_chars(name, chars, length);
    for (size_t at = 0; at < name->length; at++) {
        at += cy_utf8_valid_length(name->chars + at, name->length - at);
        if (at < name->length)
            name->chars[at] = '_';
    }
    // Nodes that were saved as actor.t3d do not mean to declare Actor.
    const cy_class *cls = cy_registry_find_class(project->world->registry, cy_text_string(name));
    if (!length || (cls && cls->shape.origin == CY_ORIGIN_NATIVE))
        cy_text_add(name, "_Blueprint");
}

static bool refuse(cy_project *project, const char *file, int error) {
    cy_place place = {.file = file};
    if (error == ENOMEM)
        cy_report_out_of_memory(&project->diagnostics, place);
    else if (error == EFBIG)
        cy_report(&project->diagnostics, CY_ERROR, "file-too-large", place,
                  "the file is larger than the limit of %d MiB", CY_MAX_FILE_SIZE >> 20);
    else
        cy_report(&project->diagnostics, CY_ERROR, "unreadable", place, "cannot be read: %s",
                  strerror(error));
    return false;
}

bool cy_project_load_memory(cy_project *project, const char *file, const char *bytes, size_t size) {
    if (size > CY_MAX_FILE_SIZE)
        return refuse(project, file, EFBIG);
    cy_heap *heap = &project->world->heap;
    cy_text name = {.heap = heap};
    add_blueprint_name(&name, project, file);
    cy_source source = {file, cy_text_string(&name), bytes, size};
    cy_blueprint *blueprint = loader_for(file)->read(heap, &source, &project->diagnostics);
    cy_text_free(&name);
    return blueprint && cy_project_add(project, blueprint);
}

static bool load_file(cy_project *project, const char *path) {
    // Naming a file twice, or along with its folder, is no conflict.
    if (cy_table_get(&project->files, cy_key_of(path)))
        return true;
    bool is_input = cy_equal(path, "-");
    const char *file = is_input ? "stdin" : path;
    cy_text bytes = {.heap = &project->world->heap};
    int error = cy_platform_read_file(is_input ? NULL : path, &bytes);
    bool is_loaded = error ? refuse(project, file, error)
                           : cy_project_load_memory(project, file, cy_text_string(&bytes), bytes.length);
    cy_text_free(&bytes);
    if (is_loaded && !cy_table_put(&project->arena.heap, &project->files, cy_key_of(path), project))
        return refuse(project, file, ENOMEM);
    return is_loaded;
}

static bool load_listed(cy_project *project, const char *folder, const cy_names *paths) {
    bool is_loaded = true, has_files = false;
    CY_EACH (const char, path, *paths) {
        if (loader_for(path)->is_in_folders && !cy_platform_is_folder(path)) {
            has_files = true;
            is_loaded &= load_file(project, path);
        }
    }
    if (!has_files)
        cy_report(&project->diagnostics, CY_ERROR, "empty-folder", (cy_place){.file = folder},
                  "the folder has no .bp.json or .t3d file");
    return is_loaded && has_files;
}

bool cy_project_load(cy_project *project, const char *path) {
    if (cy_equal(path, "-") || !cy_platform_is_folder(path))
        return load_file(project, path);
    cy_arena arena;
    cy_arena_init(&arena, &project->world->heap);
    cy_names paths = {0};
    int error = cy_platform_list_folder(path, &arena, &paths);
    bool is_loaded = error ? refuse(project, path, error) : load_listed(project, path, &paths);
    cy_arena_free(&arena);
    return is_loaded;
}
