// From the workspace's texts to the program that runs, at the start and after each edit.
#include "embed/embed.h"
#include "project/files.h"
#include "project/platform_cache.h"
#include "project/playable.h"
#include "project/reload.h"
#include "runtime/upgrade_steps.h"
#include "server/play/parts.h"

const char *cy_run_path_of(const cy_run *run, const cy_open_file *open) {
    CY_EACH (const cy_file, file, run->project->files->list)
        if (open && cy_workspace_file_at_place(run->player->workspace, file->path) == open)
            return file->path;
    return NULL;
}

static bool is_left_out(const cy_run *run, const char *path) {
    return path && cy_table_get(&run->left_out, cy_key_of(path));
}

// Of the files that are in the program. NULL if there is none.
static const cy_diagnostic *first_error(const cy_run *run) {
    CY_EACH (const cy_diagnostic, diagnostic, run->project->diagnostics.list)
        if (diagnostic->severity == CY_ERROR && !is_left_out(run, diagnostic->place.file))
            return diagnostic;
    return NULL;
}

// With the file's name as the protocol has it. NULL stands for a lack of memory.
static void write_error(cy_text *text, const cy_player *player, const cy_diagnostic *error) {
    cy_diagnostic shown = error ? *error : (cy_diagnostic){CY_ERROR, "out-of-memory", "out of memory"};
    const cy_open_file *file =
        shown.place.file ? cy_workspace_file_at_place(player->workspace, shown.place.file) : NULL;
    if (file)
        shown.place.file = file->name;
    cy_diagnostic_write(text, &shown);
}

// False if a file that is in the program cannot be read.
static bool offer_sound_files(cy_run *run) {
    cy_project *project = run->project;
    cy_diagnostics_free(&project->diagnostics);
    bool is_read = cy_workspace_offer(run->player->workspace, project);
    CY_EACH (cy_file, file, project->files->list) {
        if (is_left_out(run, file->path)) {
            cy_file_withdraw_offer(file);
            cy_file_drop_latest(project, file);
            file->is_named = false;
        }
    }
    cy_files_sweep(project);
    return is_read || (run->left_out.count && !first_error(run));
}

// Starting

static cy_run *create_prepared(cy_player *player) {
    const cy_session_config *config = player->config;
    cy_run *run = cy_run_create(player, NULL);
    if (!run ||
        ((!config->prepare || config->prepare(config->user, run->project)) && cy_run_attach_debugger(run)))
        return run;
    cy_run_destroy(run);
    return NULL;
}

static cy_run *refuse(cy_request *request, cy_run *run, const cy_diagnostic *error) {
    cy_text text = {.heap = &request->arena->heap};
    write_error(&text, request->player, error);
    cy_run_destroy(run);
    return cy_decline(request, "%s", cy_text_string(&text));
}

static void tell_of_left_out(cy_run *run, const cy_project *trial) {
    CY_EACH (const cy_file, file, trial->files->list) {
        const cy_open_file *open = cy_workspace_file_at_place(run->player->workspace, file->path);
        const char *message =
            open && is_left_out(run, file->path)
                ? cy_arena_format(&run->arena, "%s is left out, since it does not compile", open->name)
                : NULL;
        if (message)
            cy_player_log(run->player,
                          &(cy_diagnostic){CY_WARNING, "left-out", message, {.file = file->path}});
    }
}

// The trial has been built with errors. If the request's file has no part in them, it plays without the files
// that have, in a world of its own: a program that holds an error can never be reloaded.
static cy_run *build_without_faulty(cy_request *request, cy_run *trial) {
    cy_table faulty = cy_find_faulty_files(trial->project, request->arena);
    const char *path = cy_run_path_of(trial, request->file);
    const cy_diagnostic *error = path ? cy_table_get(&faulty, cy_key_of(path)) : NULL;
    cy_run *run = error ? NULL : create_prepared(request->player);
    if (!run)
        return refuse(request, trial, error);
    for (uint32_t i = 0; i < faulty.capacity; i++)
        if (faulty.entries[i].value)
            cy_table_put(&run->arena.heap, &run->left_out, faulty.entries[i].key, run);
    cy_compile_options options = run->project->options;
    bool is_built = offer_sound_files(run) && cy_project_build(run->project, &options);
    if (is_built)
        tell_of_left_out(run, trial->project);
    cy_run_destroy(trial);
    return is_built ? run : refuse(request, run, first_error(run));
}

static cy_run *build(cy_request *request) {
    cy_run *run = create_prepared(request->player);
    if (!run)
        return NULL;
    cy_compile_options options = run->project->options;
    bool is_sound = offer_sound_files(run);
    is_sound &= cy_project_build_anyway(run->project, &options);
    return is_sound ? run : build_without_faulty(request, run);
}

cy_run *cy_run_build(cy_request *request, const char *call) {
    cy_run *run = build(request);
    if (!run)
        return NULL;
    const char *name = request->blueprint->name;
    const cy_class *cls = cy_registry_find_class(run->world->registry, name);
    run->class_name = cy_arena_string(&run->arena, name);
    run->call = cy_arena_string(&run->arena, call);
    if (cls && !run->arena.heap.failed && (!call || cy_find_playable(cls, call))) {
        cy_run_place_breakpoints(run);
        return run;
    }
    bool lacks_call = call && !run->arena.heap.failed;
    cy_run_destroy(run);
    return lacks_call ? cy_decline(request, "%s has no function or event named '%s'", name, call) : NULL;
}

// Reloading

static bool reload(cy_run *run) {
    bool is_reloaded =
        offer_sound_files(run) && cy_project_reload(run->project, (cy_reload_options){0}) != CY_RELOAD_FAILED;
    // Texts that stayed on offer would fail a game's own reloads too.
    if (!is_reloaded)
        cy_project_forget_unbuilt(run->project);
    return is_reloaded;
}

// The files that were left out join the program once they all compile.
static bool reload_all_that_compiles(cy_run *run) {
    cy_table left_out = run->left_out;
    run->left_out = (cy_table){0};
    if (reload(run))
        return true;
    run->left_out = left_out;
    return left_out.count && reload(run);
}

static void tell_of_failure(cy_run *run) {
    const cy_diagnostic *error = first_error(run);
    write_error(&run->problem, run->player, error);
    cy_text message = {.heap = &run->player->heap};
    cy_text_format(&message, "the old program runs on: %s", error ? error->message : "out of memory");
    cy_player_log(run->player, &(cy_diagnostic){CY_ERROR, "not-reloaded", cy_text_string(&message),
                                                error ? error->place : (cy_place){0}});
    cy_text_free(&message);
}

void cy_run_take_edits(cy_run *run) {
    uint64_t revision = cy_workspace_revision(run->player->workspace);
    bool is_first_look = run->player->is_wanted && !run->debugger && !run->has_tried_debug;
    if (revision == run->revision && !is_first_look)
        return;
    run->revision = revision;
    run->has_tried_debug = false;
    run->player->has_news |= run->player->is_wanted;
    cy_text_truncate(&run->problem, 0);
    cy_embed_drop_outputs(run->world);
    if (reload_all_that_compiles(run)) {
        run->bad_ticks = 0;
        cy_run_place_breakpoints(run);
        // The editor shows the other warnings on their nodes.
        CY_EACH (const cy_diagnostic, diagnostic, run->project->diagnostics.list)
            if (cy_equal(diagnostic->code, CY_CANCELLED_CODE))
                cy_player_log(run->player, diagnostic);
    } else {
        tell_of_failure(run);
    }
    cy_diagnostics_free(&run->project->diagnostics);
}

// A host's sources

bool cy_run_note_sources(cy_run *run) {
    CY_EACH (const cy_file, file, run->project->files->list)
        if (file->is_in_memory || file->is_offered)
            cy_table_put(&run->arena.heap, &run->hosts_own, cy_key_of(file->path), run);
    return !run->arena.heap.failed;
}

// One that was never saved has nothing to go back to.
void cy_run_restore_sources(cy_run *run) {
    cy_file_facts facts;
    CY_EACH (cy_file, file, run->project->files->list) {
        if (!cy_table_get(&run->hosts_own, cy_key_of(file->path)) &&
            cy_platform_file_facts(file->path, &facts)) {
            file->is_in_memory = false;
            file->form = CY_FILE_AS_NAMED;
        }
    }
}
