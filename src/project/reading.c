// One file's bytes to documents, if they differ from what has been read before.
#include "base/limits.h"
#include "embed/embed.h"
#include "formats/as_saved.h"
#include "project/files.h"
#include "project/host_file.h"
#include "project/passes.h"
#include "project/platform.h"

#include <errno.h>
#include <string.h>

static const char HOST_EXTENSION[] = ".host.json";

struct cy_loading {
    cy_project *project;
    cy_file *file;
    const cy_source *source;
};

static cy_asset *add_document(cy_loading *loading, cy_blueprint *blueprint) {
    cy_project *project = loading->project;
    cy_asset *asset = blueprint ? cy_asset_create(project, blueprint) : NULL;
    if (!asset)
        return NULL;
    asset->file = loading->file;
    if (CY_PUSH(&project->world->heap, loading->file->assets, asset))
        return asset;
    cy_asset_destroy(&project->world->heap, asset);
    cy_files_refuse(project, loading->file->path, ENOMEM);
    return NULL;
}

cy_project *cy_loading_project(const cy_loading *loading) {
    return loading->project;
}

bool cy_loading_add_json(cy_loading *loading, const char *bytes, size_t size, cy_native *native, void *user) {
    cy_project *project = loading->project;
    cy_source source = {loading->source->file, loading->source->name, bytes, size};
    cy_asset *asset =
        add_document(loading, cy_read_json(&project->world->heap, &source, &project->diagnostics));
    if (!asset)
        return false;
    asset->is_from_loader = true;
    asset->native = native;
    asset->user = native ? user : NULL;
    return true;
}

bool cy_loading_depends_on(cy_loading *loading, const char *path) {
    cy_project *project = loading->project;
    cy_file_version *version = &loading->file->latest;
    cy_dependency dependency = {NULL, cy_key_of_file(project, path)};
    if (CY_RESERVE(&project->world->heap, version->dependencies, (size_t)version->dependencies.count + 1))
        dependency.path = cy_files_copy_string(project, path);
    if (!dependency.path)
        return cy_files_refuse(project, path, ENOMEM);
    version->dependencies.items[version->dependencies.count++] = dependency;
    return true;
}

static bool load_json(void *user, cy_loading *loading, const cy_source *source, cy_diagnostics *diagnostics) {
    (void)user;
    loading->file->is_json = true;
    return add_document(loading, cy_read_json(&loading->project->world->heap, source, diagnostics)) != NULL;
}

static bool load_unreal_text(void *user, cy_loading *loading, const cy_source *source,
                             cy_diagnostics *diagnostics) {
    (void)user;
    cy_heap *heap = &loading->project->world->heap;
    loading->file->is_json = false;
    return add_document(loading, cy_read_unreal_text(heap, source, diagnostics)) != NULL;
}

static cy_format format_of(const cy_loading *loading, const cy_source *source) {
    return cy_format_of(&loading->project->world->heap, (cy_span){source->bytes, source->size});
}

static bool load_any_json(void *user, cy_loading *loading, const cy_source *source,
                          cy_diagnostics *diagnostics) {
    return (format_of(loading, source) == CY_FORMAT_HOST ? cy_load_host_file
                                                         : load_json)(user, loading, source, diagnostics);
}

static bool load_by_content(void *user, cy_loading *loading, const cy_source *source,
                            cy_diagnostics *diagnostics) {
    return (format_of(loading, source) == CY_FORMAT_UNREAL ? load_unreal_text : load_any_json)(
        user, loading, source, diagnostics);
}

// The first that matches.
static cy_loader loader_for(const cy_project *project, const char *file) {
    static const cy_loader built_in[] = {
        {".bp.json", true, load_json},        {HOST_EXTENSION, true, cy_load_host_file},
        {".json", false, load_any_json},      {".t3d", true, load_unreal_text},
        {".t3d.txt", false, load_by_content}, {"", false, load_by_content},
    };
    for (uint32_t i = 0; i < project->files->loaders.count; i++)
        if (cy_has_extension(file, project->files->loaders.items[i].extension))
            return project->files->loaders.items[i];
    const cy_loader *loader = built_in;
    while (!cy_has_extension(file, loader->extension))
        loader++;
    return *loader;
}

bool cy_is_host_file(const char *path) {
    return cy_has_extension(path, HOST_EXTENSION);
}

bool cy_files_is_in_folders(const cy_project *project, const char *path) {
    return loader_for(project, path).is_in_folders;
}

// The file's name without its extension, made fit to name a class.
static void add_blueprint_name(cy_text *name, const cy_project *project, const char *file) {
    const char *chars = cy_platform_file_name(file);
    const char *stop = strrchr(chars, '.');
    size_t ending = strlen(loader_for(project, chars).extension);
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

bool cy_files_refuse(cy_project *project, const char *file, int error) {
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

static cy_key absorb(cy_key lane, const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    lane = (lane ^ word) * 0x9e3779b97f4a7c15U;
    return lane ^ (lane >> 32);
}

// Four lanes, so that the multiplications overlap.
cy_key cy_key_of_content(const cy_text *bytes) {
    const char *at = cy_text_string(bytes);
    size_t left = bytes->length;
    cy_key a = left, b = 1, c = 2, d = 3;
    for (; left >= 32; at += 32, left -= 32) {
        a = absorb(a, at);
        b = absorb(b, at + 8);
        c = absorb(c, at + 16);
        d = absorb(d, at + 24);
    }
    return cy_key_join(cy_key_join(cy_key_join(a, b), cy_key_join(c, d)), cy_key_of_bytes(at, left));
}

typedef struct gathering {
    cy_text *bytes;
    int error;
} gathering;

static bool gather(void *user, const void *piece, size_t size) {
    gathering *g = user;
    size_t before = g->bytes->length;
    if (!g->error && size > CY_MAX_FILE_SIZE - before)
        g->error = EFBIG;
    if (!g->error && size) {
        cy_text_add_chars(g->bytes, piece, size);
        g->error = g->bytes->length == before + size ? 0 : ENOMEM;
    }
    return !g->error;
}

bool cy_files_are_the_hosts(const cy_project *project) {
    return project->world->embedding && project->world->embedding->config.read_file;
}

static int read_file(const cy_project *project, const char *path, cy_text *bytes) {
    if (!cy_files_are_the_hosts(project))
        return cy_platform_read_file(path, bytes);
    const cy_config *config = &project->world->embedding->config;
    gathering g = {bytes};
    bool is_read = config->read_file(config->user, path, gather, &g);
    return g.error || is_read ? g.error : ENOENT;
}

cy_key cy_key_of_file(cy_project *project, const char *path) {
    cy_text bytes = {.heap = &project->world->heap};
    int error = read_file(project, path, &bytes);
    cy_key key = error ? (cy_key)error : cy_key_of_content(&bytes);
    cy_text_free(&bytes);
    return key;
}

static bool is_current(cy_project *project, const cy_file_version *version, cy_key content) {
    bool is_same = version->content == content;
    for (uint32_t i = 0; is_same && i < version->dependencies.count; i++) {
        const cy_dependency *dependency = &version->dependencies.items[i];
        is_same = dependency->content == cy_key_of_file(project, dependency->path);
    }
    return is_same;
}

static bool run_loader(cy_project *project, cy_file *file, const cy_text *bytes) {
    if (file->form == CY_FILE_ABSENT)
        return true;
    cy_text name = {.heap = &project->world->heap};
    add_blueprint_name(&name, project, file->path);
    cy_source source = {file->path, cy_text_string(&name), cy_text_string(bytes), bytes->length};
    cy_loading loading = {project, file, &source};
    cy_loader loader =
        file->form == CY_FILE_AS_JSON ? (cy_loader){.load = load_json} : loader_for(project, file->path);
    const cy_heap *heap = &project->world->heap;
    bool is_read = !heap->failed && loader.load(loader.user, &loading, &source, &project->diagnostics);
    cy_text_free(&name);
    return heap->failed ? cy_files_refuse(project, file->path, ENOMEM) : is_read;
}

static bool take_bytes(cy_project *project, cy_file *file, const cy_text *bytes, cy_key content) {
    if (file->is_pending && is_current(project, &file->latest, content))
        return true;
    cy_file_drop_latest(project, file);
    if (file->is_built && is_current(project, &file->built, content))
        return true;
    file->latest.content = content;
    file->is_pending = run_loader(project, file, bytes);
    return file->is_pending;
}

static bool take_from_disk(cy_project *project, cy_file *file) {
    cy_text bytes = {.heap = &project->world->heap};
    int error = read_file(project, file->path, &bytes);
    bool is_read = error ? cy_files_refuse(project, file->path, error)
                         : take_bytes(project, file, &bytes, cy_key_of_content(&bytes));
    cy_text_free(&bytes);
    return is_read;
}

bool cy_file_refresh(cy_project *project, cy_file *file) {
    project->world->heap.failed = false;
    if (file->is_offered)
        file->has_failed = !take_bytes(project, file, &file->offered, cy_key_of_content(&file->offered));
    else if (file->is_in_memory)
        file->has_failed = !take_bytes(project, file, &file->kept, file->built.content);
    else
        file->has_failed = !take_from_disk(project, file);
    return !file->has_failed;
}
