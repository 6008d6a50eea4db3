// From the folder's texts to documents.
#include "server/workspace/state.h"

#include "library/library.h"
#include "project/host_file.h"
#include "project/platform.h"
#include "project/save.h"

#include <errno.h>
#include <string.h>

// Offering texts to a project

// A game may have named the folder in another way.
static bool is_in_folder(const cy_workspace *workspace, const char *path, cy_arena *arena) {
    int length = (int)(cy_platform_file_name(path) - path);
    const char *folder = cy_arena_format(arena, "%.*s.", length, path);
    cy_text real = {.heap = &arena->heap};
    if (folder)
        cy_platform_add_real_path(folder, &real);
    return cy_equal(cy_text_string(&real), workspace->real_folder);
}

// By their files here.
static cy_table find_known_files(const cy_workspace *workspace, const cy_project *project, cy_arena *arena) {
    cy_table known = {0};
    CY_EACH (const cy_file, theirs, project->files->list) {
        const cy_folder_file *file = cy_folder_find(workspace, cy_platform_file_name(theirs->path));
        if (file && (cy_equal(file->path, theirs->path) || is_in_folder(workspace, theirs->path, arena)))
            cy_table_put(&arena->heap, &known, cy_key_of_pointer(file), theirs);
    }
    return known;
}

// A game goes on reloading such a file for itself, after the editor has gone.
static bool offer_from_disk(cy_project *project, const char *path, cy_file *known) {
    if (known) {
        cy_file_withdraw_offer(known);
        known->is_in_memory = false;
        known->form = CY_FILE_AS_NAMED;
    }
    return cy_project_load(project, path);
}

static bool offer_file(cy_project *project, const cy_folder_file *file, cy_file *known) {
    const char *path = known ? known->path : file->path, *obstacle = file->obstacle;
    const cy_content *now = &file->now;
    if (now->form != CY_FILE_ABSENT)
        obstacle = cy_files_is_in_folders(project, path)
                       ? NULL
                       : "a script needs Python, which starts with the command: save, and start it again";
    if (obstacle) {
        cy_report(&project->diagnostics, CY_ERROR, "unreadable", (cy_place){.file = path},
                  "cannot be read: %s", obstacle);
        return false;
    }
    if (project->world->embedding && !cy_files_are_the_hosts(project) && now->form != CY_FILE_ABSENT &&
        cy_content_equal(now, &file->disk))
        return offer_from_disk(project, path, known);
    return (now->form == CY_FILE_ABSENT && !known) ||
           cy_project_load_form(project, path, now->form, &now->bytes);
}

bool cy_workspace_offer(cy_workspace *workspace, cy_project *project) {
    cy_arena arena;
    cy_arena_init(&arena, &workspace->heap);
    cy_table known = find_known_files(workspace, project, &arena);
    bool is_offered = !arena.heap.failed || cy_files_refuse(project, workspace->config->folder, ENOMEM);
    // A game knows better than its host file.
    CY_EACH (const cy_folder_file, file, workspace->files)
        if (!arena.heap.failed && !(workspace->config->host && cy_is_host_file(file->name)))
            is_offered &= offer_file(project, file, cy_table_get(&known, cy_key_of_pointer(file)));
    cy_arena_free(&arena);
    return is_offered;
}

// Building

static void destroy_build(cy_workspace *workspace, cy_workspace_build *build) {
    if (!build)
        return;
    CY_EACH (cy_recompiled, recompiled, build->recompiled)
        cy_diagnostics_free(&recompiled->diagnostics);
    cy_project_close(build->project);
    cy_arena_free(&build->arena);
    cy_free(&workspace->heap, build, sizeof *build);
}

static cy_workspace_build *create_build(cy_workspace *workspace) {
    const cy_session_config *config = workspace->config;
    cy_project *project =
        cy_project_open(&(cy_world_config){.max_memory = config->max_memory}, cy_library_register);
    bool is_ready = project && (!config->prepare || config->prepare(config->user, project));
    cy_workspace_build *build = is_ready ? cy_alloc_zeroed(&workspace->heap, sizeof *build) : NULL;
    if (build) {
        build->project = project;
        cy_arena_init(&build->arena, &workspace->heap);
    } else {
        cy_project_close(project);
    }
    return build;
}

// JSON holds only UTF-8, so a client knows any other byte as \xE9.
static const char *name_for_clients(cy_arena *arena, const char *name) {
    cy_text text = {.heap = &arena->heap};
    for (size_t at = 0, length = strlen(name); at < length; at++) {
        size_t valid = cy_utf8_valid_length(name + at, length - at);
        cy_text_add_chars(&text, name + at, valid);
        at += valid;
        if (at < length)
            cy_text_format(&text, "\\x%02X", (unsigned char)name[at]);
    }
    return arena->heap.failed ? NULL : cy_text_string(&text);
}

static void list_file(cy_workspace_build *build, const cy_folder_file *file, cy_asset *asset) {
    cy_arena *arena = &build->arena;
    cy_open_file *open = CY_NEW(arena, cy_open_file);
    const char *name = name_for_clients(arena, file->name);
    if (name && asset && asset->is_from_loader)
        name = cy_arena_format(arena, "%s#%s", name, asset->blueprint->name);
    if (!open || !name || !CY_PUSH(&arena->heap, build->files, open))
        return;
    *open = (cy_open_file){name, asset, file->revision, !cy_is_editable_name(file->name)};
    cy_table_put(&arena->heap, &build->index, cy_key_of(name), open);
    cy_table_put(&arena->heap, &build->index, cy_key_mix(cy_key_of_pointer(open)), file);
    if (asset)
        cy_table_put(&arena->heap, &build->index, cy_key_of_pointer(asset->blueprint), open);
    if (!cy_table_get(&build->index, cy_key_of_pointer(file)))
        cy_table_put(&arena->heap, &build->index, cy_key_of_pointer(file), open);
}

// The project has its files' assets in the order that they were offered.
static void list_files(const cy_workspace *workspace, cy_workspace_build *build) {
    const cy_project *project = build->project;
    uint32_t next = 0;
    CY_EACH (const cy_folder_file, file, workspace->files) {
        const cy_file *read = cy_table_get(&project->files->by_path, cy_key_of(file->path));
        if (!read && (file->now.form != CY_FILE_ABSENT || file->obstacle))
            list_file(build, file, NULL);
        while (read && next < project->assets.count && project->assets.items[next]->file == read)
            list_file(build, file, project->assets.items[next++]);
    }
}

static bool gather(void *user, const void *bytes, size_t size) {
    cy_text *text = user;
    cy_text_add_chars(text, bytes, size);
    return !text->heap->failed;
}

static void declare_game(cy_world *game, cy_workspace_build *build) {
    cy_text text = {.heap = &build->arena.heap};
    if (cy_export(game, gather, &text) == CY_OK)
        cy_project_load_form(build->project, "game.host.json", CY_FILE_AS_NAMED, &text);
}

static bool fill_build(cy_workspace *workspace, cy_workspace_build *build) {
    cy_project *project = build->project;
    if (workspace->config->host)
        declare_game(workspace->config->host, build);
    cy_workspace_offer(workspace, project);
    cy_project_build_anyway(project, &(cy_compile_options){0});
    if (!cy_project_is_complete(project))
        return false;
    CY_EACH (cy_asset, asset, project->assets)
        if (!cy_project_settle(project, asset))
            return false;
    list_files(workspace, build);
    return !build->arena.heap.failed;
}

bool cy_workspace_build_if_needed(cy_workspace *workspace, cy_text *problem) {
    if (!workspace->needs_build)
        return true;
    cy_workspace_build *build = create_build(workspace);
    if (!build || !fill_build(workspace, build)) {
        destroy_build(workspace, build);
        return cy_explain(problem, "out of memory");
    }
    destroy_build(workspace, workspace->build);
    workspace->build = build;
    workspace->builds++;
    workspace->was_rebuilt = true;
    CY_EACH (cy_folder_file, file, workspace->files)
        file->open = cy_table_get(&build->index, cy_key_of_pointer(file));
    workspace->needs_build = !cy_workspace_note_following(workspace);
    cy_workspace_note_imports(workspace);
    return !workspace->needs_build || cy_explain(problem, "out of memory");
}

void cy_workspace_note_change(cy_workspace *workspace, cy_folder_file *file) {
    workspace->revision++;
    workspace->news++;
    if (file && file->open && !workspace->was_rebuilt && !workspace->needs_build) {
        file->revision = file->open->revision = workspace->revision;
        return;
    }
    workspace->was_rebuilt = false;
    CY_EACH (cy_folder_file, other, workspace->files)
        other->revision = workspace->revision;
    CY_EACH (cy_open_file, open, workspace->build->files)
        open->revision = workspace->revision;
}

// Opening and closing

static bool read_folder(cy_workspace *workspace, cy_text *problem) {
    const char *folder = workspace->config->folder;
    cy_text real = {.heap = &workspace->arena.heap};
    cy_platform_add_real_path(folder, &real);
    workspace->real_folder = cy_text_string(&real);
    if (real.heap->failed)
        return cy_explain(problem, "out of memory");
    if (!real.length || !cy_platform_is_folder(folder))
        return cy_explain(problem, "%s is not a folder", folder);
    // An empty project comes first, to say which files it has loaders for.
    if (!cy_workspace_build_if_needed(workspace, problem) || !cy_workspace_scan(workspace, true, problem))
        return false;
    if (workspace->config->keeps_drafts)
        cy_workspace_recover_drafts(workspace);
    return cy_workspace_build_if_needed(workspace, problem);
}

cy_workspace *cy_workspace_open(const cy_session_config *config, cy_text *problem) {
    cy_workspace *workspace = cy_alloc_zeroed(&(cy_heap){0}, sizeof *workspace);
    if (!workspace) {
        cy_explain(problem, "out of memory");
        return NULL;
    }
    cy_text empty = {.heap = &workspace->heap};
    *workspace =
        (cy_workspace){config, .needs_build = true, .draft_problem = empty, .open_step = {empty, empty}};
    cy_arena_init(&workspace->arena, &workspace->heap);
    if (read_folder(workspace, problem))
        return workspace;
    cy_workspace_close(workspace);
    return NULL;
}

void cy_workspace_close(cy_workspace *workspace) {
    destroy_build(workspace, workspace->build);
    cy_steps_free(workspace);
    CY_EACH (cy_folder_file, file, workspace->files) {
        cy_text_free(&file->now.bytes);
        cy_text_free(&file->saved.bytes);
        cy_text_free(&file->disk.bytes);
    }
    cy_text_free(&workspace->draft_problem);
    cy_platform_unlock_folder(&workspace->drafts_lock);
    cy_arena_free(&workspace->arena);
    cy_free(&(cy_heap){.used = sizeof *workspace}, workspace, sizeof *workspace);
}

// Looking things up

cy_open_file *cy_workspace_find(const cy_workspace *workspace, const char *name) {
    return cy_table_get(&workspace->build->index, cy_key_of(name));
}

cy_open_file *cy_workspace_file_of(const cy_workspace *workspace, const cy_blueprint *blueprint) {
    return cy_table_get(&workspace->build->index, cy_key_of_pointer(blueprint));
}

cy_open_file *cy_workspace_file_at_place(const cy_workspace *workspace, const char *place_file) {
    const cy_folder_file *file =
        place_file ? cy_folder_find(workspace, cy_platform_file_name(place_file)) : NULL;
    return file ? file->open : NULL;
}

cy_folder_file *cy_workspace_home_of(const cy_workspace *workspace, const cy_open_file *open) {
    return cy_table_get(&workspace->build->index, cy_key_mix(cy_key_of_pointer(open)));
}

cy_project *cy_workspace_project(const cy_workspace *workspace) {
    return workspace->build->project;
}

uint64_t cy_workspace_revision(const cy_workspace *workspace) {
    return workspace->revision;
}
