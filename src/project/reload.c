// When a transaction runs, who is told, and what they are told.
#include "project/files.h"
#include "project/native/builder.h"
#include "project/transaction.h"
#include "types/offers.h"

#include <stdlib.h>
#include <string.h>

typedef struct subscription {
    cy_reload_listener *listener;
    void *user;
} subscription;

typedef struct cy_reloader {
    CY_LIST(subscription) subscriptions;
    cy_account account;
    bool is_busy;
    bool has_run;    // A transaction has been committed
    bool has_errors; // And was kept in spite of them, so the next one starts afresh
    cy_reload_options deferred;
    uint32_t offers_revision; // As of the last transaction that was committed
} cy_reloader;

cy_reloader *cy_reloader_create(cy_heap *heap) {
    cy_reloader *reloader = cy_alloc_zeroed(heap, sizeof *reloader);
    if (reloader)
        cy_arena_init(&reloader->account.arena, heap);
    return reloader;
}

static void stop_waiting(cy_project *project) {
    if (project->world->idle_user == project)
        project->world->when_idle = NULL;
    project->reloader->deferred = (cy_reload_options){0};
}

void cy_reloader_destroy(cy_project *project) {
    cy_reloader *reloader = project->reloader;
    if (!reloader)
        return;
    stop_waiting(project);
    CY_LIST_FREE(&project->world->heap, reloader->subscriptions);
    cy_arena_free(&reloader->account.arena);
    cy_free(&project->world->heap, reloader, sizeof *reloader);
}

void cy_reloader_set_busy(cy_project *project, bool is_busy) {
    project->reloader->is_busy = is_busy;
}

bool cy_reloader_may_start(cy_project *project, const char *file) {
    if (project->reloader->is_busy)
        cy_report(&project->diagnostics, CY_ERROR, "busy", (cy_place){.file = file},
                  "nothing can be loaded from inside a load or a reload");
    return !project->reloader->is_busy;
}

// Listeners

bool cy_project_add_listener(cy_project *project, cy_reload_listener *listener, void *user) {
    return CY_PUSH(&project->world->heap, project->reloader->subscriptions, (subscription){listener, user});
}

// Reports

void cy_account_add(cy_account *account, cy_names *list, const char *name) {
    const char *copy = cy_arena_string(&account->arena, name);
    if (copy)
        (void)CY_PUSH(&account->arena.heap, *list, copy);
}

void cy_account_add_parked(cy_account *account, const cy_registry *registry) {
    for (cy_parked at = {0}; cy_registry_next_parked(registry, &at);) {
        const char *name = cy_arena_format(&account->arena, "%s.%s", at.owner, at.name);
        if (name)
            (void)CY_PUSH(&account->arena.heap, account->report.parked, name);
    }
}

const cy_reload_report *cy_project_last_report(const cy_project *project) {
    return &project->reloader->account.report;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void tell(cy_reloader *reloader, cy_reload_stage stage) {
    cy_reload_report *report = &reloader->account.report;
    cy_names *lists[] = {&report->changed_files, &report->changed_types, &report->recompiled, &report->parked,
                         &report->needs_saving};
    for (size_t i = 0; i < CY_COUNT(lists); i++)
        if (lists[i]->count)
            qsort(lists[i]->items, lists[i]->count, sizeof *lists[i]->items, compare_names);
    for (uint32_t i = 0; i < reloader->subscriptions.count; i++) {
        subscription told = reloader->subscriptions.items[i];
        told.listener(told.user, stage, report);
    }
}

// Reports the files that have changed, and the types that may. Gives whether anything has.
static bool survey(cy_project *project, cy_reload_options options) {
    cy_account *account = &project->reloader->account;
    bool has_changes =
        options.force || options.purge ||
        cy_registry_offers(project->world->registry)->revision != project->reloader->offers_revision;
    CY_EACH (const cy_file, file, project->files->list) {
        if (file->is_pending || file->has_failed) {
            has_changes = true;
            cy_account_add(account, &account->report.changed_files, file->path);
        }
    }
    CY_EACH (cy_asset, asset, project->assets) {
        bool has_failed = asset->file && asset->file->has_failed;
        asset->work.is_redeclared = options.force || has_failed || cy_asset_has_changed(asset);
        has_changes |= asset->work.is_redeclared;
    }
    cy_mark_outer_structs(project);
    CY_EACH (cy_asset, asset, project->assets) {
        if (asset->work.is_redeclared && cy_asset_is_type(asset))
            cy_account_add(account, &account->report.changed_types, asset->blueprint->name);
        asset->work.is_redeclared = false;
    }
    return has_changes;
}

static cy_reload_status apply(cy_transaction *t, bool is_read) {
    cy_project *project = t->project;
    cy_reloader *reloader = project->reloader;
    cy_reload_report *report = &reloader->account.report;
    tell(reloader, CY_RELOAD_BEFORE);
    // From here on the list is of the types that did change.
    cy_reload_report foreseen = *report;
    report->changed_types = (cy_names){0};
    size_t errors = project->diagnostics.errors;
    if (!is_read || !cy_transaction_run(t)) {
        *report = foreseen;
        cy_files_roll_back(project);
        tell(reloader, CY_RELOAD_ABANDONED);
        return CY_RELOAD_FAILED;
    }
    bool has_errors = project->diagnostics.errors != errors;
    reloader->has_run = true;
    reloader->offers_revision = cy_registry_offers(project->world->registry)->revision;
    reloader->has_errors = has_errors;
    tell(reloader, CY_RELOAD_AFTER);
    return has_errors ? CY_RELOAD_FAILED : CY_RELOAD_DONE;
}

static cy_reload_status run(cy_transaction *t, bool reads_disk) {
    cy_project *project = t->project;
    cy_reloader *reloader = project->reloader;
    t->account = &reloader->account;
    t->offers_revision = reloader->offers_revision;
    t->options.force |= reloader->has_errors;
    cy_arena_free(&t->account->arena);
    cy_arena_init(&t->account->arena, &project->world->heap);
    t->account->report = (cy_reload_report){0};
    reloader->is_busy = true;
    bool is_read = cy_files_refresh(project, reads_disk);
    project->world->heap.failed = false;
    bool has_changes = survey(project, t->options);
    if (!has_changes)
        cy_account_add_parked(t->account, project->world->registry);
    if (project->world->heap.failed) { // A listener must not take part of a report for the whole
        cy_report_out_of_memory(&project->diagnostics, (cy_place){0});
        is_read = false;
    }
    cy_reload_status status = CY_RELOAD_UNCHANGED;
    if (has_changes || !is_read)
        status = apply(t, is_read);
    else
        cy_files_commit(project);
    reloader->is_busy = false;
    project->world->heap.failed = false;
    return cy_builder_update(project, status == CY_RELOAD_DONE) ? status : CY_RELOAD_FAILED;
}

static void reload_when_idle(void *project) {
    cy_project_reload(project, (cy_reload_options){0});
}

cy_reload_status cy_project_reload(cy_project *project, cy_reload_options options) {
    cy_reloader *reloader = project->reloader;
    cy_world *world = project->world;
    options.force |= reloader->deferred.force;
    options.purge |= reloader->deferred.purge;
    if (world->is_running || reloader->is_busy) {
        reloader->deferred = options;
        world->when_idle = reload_when_idle;
        world->idle_user = project;
        return CY_RELOAD_DEFERRED;
    }
    stop_waiting(project);
    cy_diagnostics_free(&project->diagnostics);
    return run(&(cy_transaction){project, options, &project->options}, true);
}

static bool build(cy_project *project, const cy_compile_options *options, bool keeps_errors) {
    if (!cy_reloader_may_start(project, NULL))
        return false;
    bool is_built = !project->world->is_running;
    if (is_built) {
        project->options = (cy_compile_options){options->optimise, options->debug, options->generate_c};
        cy_transaction t = {project, .compile = options, .keeps_errors = keeps_errors};
        is_built = run(&t, false) != CY_RELOAD_FAILED;
    } else {
        cy_report(&project->diagnostics, CY_ERROR, "busy", (cy_place){0},
                  "nothing can be built while a call is running");
    }
    if (!is_built)
        cy_project_forget_unbuilt(project);
    return is_built;
}

bool cy_project_build(cy_project *project, const cy_compile_options *options) {
    return build(project, options, false);
}

bool cy_project_build_anyway(cy_project *project, const cy_compile_options *options) {
    return build(project, options, !project->reloader->has_run);
}
