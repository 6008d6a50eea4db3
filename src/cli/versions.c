#include "cli/versions.h"

#include "base/limits.h"
#include "cli/neighbours.h"
#include "cli/progress.h"
#include "formats/as_saved.h"
#include "project/files.h"
#include "project/platform.h"
#include "project/save.h"

#include <errno.h>
#include <string.h>

// A file that has been read, and has yet to be parsed.
typedef struct reading {
    const char *path; // Where it belongs
    cy_text bytes;
    bool is_absent, is_json;
} reading;

bool cy_versions_take_flag(void *versions, int flag, const char *value) {
    cy_versions *v = versions;
    if (flag == CY_FLAG_PATH)
        v->path = value;
    else if (v->with_count < CY_MAX_WITH)
        v->with[v->with_count++] = (char *)value;
    else
        return cy_cli_complain("--with can be given %d times at most; name a folder instead", CY_MAX_WITH);
    return true;
}

bool cy_versions_parse(const cy_cli_command *command, int argc, char **argv, const cy_loader *scripts,
                       cy_arguments *arguments, void *options, const cy_versions *versions, int *exit_code) {
    static const cy_loader keeps_python_out = {0};
    if (!cy_cli_parse(command, argc, argv, &keeps_python_out, arguments, options, exit_code))
        return false;
    arguments->scripts = scripts;
    cy_arguments with = {(char **)versions->with, versions->with_count};
    return scripts || cy_cli_hand_over_scripts(&with, argc, argv);
}

// Nothing but white space and a byte-order mark, in UTF-8 or UTF-16.
static bool is_blank(const cy_text *bytes) {
    for (size_t i = 0; i < bytes->length; i++)
        if (!strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", bytes->chars[i]))
            return false;
    return true;
}

static bool read_version(const cy_versions *versions, const char *file, reading *r) {
    r->path = versions->path ? versions->path : file;
    int error = cy_equal(file, "/dev/null") // Git says so on every system
                    ? 0
                    : cy_platform_read_file(cy_equal(file, "-") ? NULL : file, &r->bytes);
    if (error == EFBIG)
        return cy_cli_complain("%s is larger than the limit of %d MiB", file, CY_MAX_FILE_SIZE >> 20);
    if (error)
        return cy_cli_complain("%s cannot be read: %s", file, strerror(error));
    r->is_absent = is_blank(&r->bytes);
    r->is_json = cy_project_can_save_as(r->path)
                     ? cy_has_extension(r->path, ".json")
                     : cy_format_of(r->bytes.heap, cy_span_of_text(&r->bytes)) != CY_FORMAT_UNREAL;
    return true;
}

// The project names pasted text after its file, so it is loaded under a file name that gives `name`.
static cy_asset *load_document(cy_project *project, cy_arena *arena, const reading *r, const char *name) {
    int folder_length = (int)(cy_platform_file_name(r->path) - r->path);
    const char *label =
        name && !r->is_json ? cy_arena_format(arena, "%.*s%s.t3d", folder_length, r->path, name) : r->path;
    if (!label)
        return NULL;
    if (!cy_project_load_form(project, label, r->is_json ? CY_FILE_AS_JSON : CY_FILE_AS_NAMED, &r->bytes)) {
        CY_EACH (cy_diagnostic, diagnostic, project->diagnostics.list)
            diagnostic->place.file = r->path;
        return NULL;
    }
    const cy_file *file = cy_files_find_or_add(project, label);
    cy_asset *asset = file && file->assets.count ? file->assets.items[0] : NULL;
    if (!asset) {
        cy_cli_complain("%s holds no Blueprint", r->path);
        return NULL;
    }
    const char *path = cy_arena_string(&asset->blueprint->arena, r->path);
    asset->blueprint->file = path ? path : asset->blueprint->file;
    return asset;
}

static bool load_context(cy_versions *versions, cy_arena *arena, const reading *r,
                         const cy_opened_version *version) {
    if (!cy_cli_load(version->project, versions->with, versions->with_count))
        return false;
    size_t length = (size_t)(cy_platform_file_name(r->path) - r->path);
    const char *folder = length ? cy_arena_chars(arena, r->path, length) : ".";
    return (folder &&
            cy_neighbours_load(&versions->neighbours, version->project, version->asset->blueprint, folder)) ||
           cy_cli_complain("out of memory");
}

static bool open_version(cy_versions *versions, const cy_arguments *arguments, cy_arena *arena,
                         const reading *r, const char *name, cy_opened_version *version) {
    cy_project *project = version->project = cy_cli_create_project(arguments);
    if (!project)
        return cy_cli_complain("out of memory: --max-memory leaves no room for a world");
    cy_progress_start();
    cy_progress_set("loading", 0, 0, r->path);
    version->asset = load_document(project, arena, r, name);
    if (version->asset && load_context(versions, arena, r, version)) {
        cy_project_build_anyway(project, &arguments->compile);
        if (cy_project_is_complete(project) && cy_project_settle(project, version->asset)) {
            version->scope = cy_project_scope(project, version->asset);
            return true;
        }
    }
    cy_cli_log_all(&project->diagnostics);
    return false;
}

// Those that are sure to name themselves go first.
static bool open_all(cy_versions *versions, const cy_arguments *arguments, cy_arena *arena,
                     const reading *readings, int count, cy_opened_version *opened) {
    const char *name = NULL;
    for (int turn = 0; turn < 2 * count; turn++) {
        const reading *r = &readings[turn % count];
        cy_opened_version *version = &opened[turn % count];
        version->is_json = r->is_json;
        if (r->is_absent || r->is_json != (turn < count))
            continue;
        if (!open_version(versions, arguments, arena, r, name, version))
            return false;
        name = name ? name : version->asset->blueprint->name;
    }
    return true;
}

bool cy_versions_open(cy_versions *versions, const cy_arguments *arguments, const char *const *files,
                      int count, cy_opened_version *opened) {
    memset(opened, 0, (size_t)count * sizeof *opened);
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    reading *readings = CY_NEW_ARRAY(&arena, reading, (size_t)count);
    if (!readings)
        return cy_cli_complain("out of memory");
    bool ok = true;
    for (int i = 0; i < count; i++) {
        readings[i].bytes.heap = &heap;
        ok = ok && read_version(versions, files[i], &readings[i]);
    }
    ok = ok && open_all(versions, arguments, &arena, readings, count, opened);
    for (int i = 0; i < count; i++) {
        cy_text_free(&readings[i].bytes);
        if (!ok)
            cy_version_close(&opened[i]);
    }
    cy_arena_free(&arena);
    return ok;
}

bool cy_version_open_json(cy_versions *versions, const cy_arguments *arguments, const char *path,
                          const cy_text *json, cy_opened_version *version) {
    *version = (cy_opened_version){0};
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    bool ok = open_all(versions, arguments, &arena, &(reading){.path = path, .bytes = *json, .is_json = true},
                       1, version);
    if (!ok)
        cy_version_close(version);
    cy_arena_free(&arena);
    return ok;
}

const cy_scope *cy_version_scope(const cy_opened_version *version) {
    return version->project ? &version->scope : NULL;
}

void cy_version_close(cy_opened_version *version) {
    cy_project_close(version->project);
    *version = (cy_opened_version){0};
}

void cy_versions_free(cy_versions *versions) {
    cy_neighbours_destroy(versions->neighbours);
    versions->neighbours = NULL;
}
