// Keeping the running program safe while the new one is made, and then swapping or restoring.
#include "project/transaction.h"

#include "graph/history.h"
#include "project/files.h"

void cy_class_set_code(cy_class *cls, cy_class_code *code) {
    if (code) {
        cy_class_code_install(code);
        return;
    }
    for (uint32_t i = 0; i < cls->shape.function_count; i++)
        cls->shape.functions[i]->entry = (cy_entry){0};
    cls->code = NULL;
}

// An old asset's log is still in its copy.
void cy_asset_restart_log(cy_asset *asset, cy_phase phase) {
    asset->lookups[phase] = (cy_table){0};
}

// Whatever the build does to a document that was already there is one command, which a failure takes back.
static void open_command(cy_asset *asset) {
    cy_edit_begin(asset->blueprint);
    // Ending an inner one makes the room that the outer one needs, so that it cannot fail at the commit.
    cy_edit_begin(asset->blueprint);
    cy_edit_end(asset->blueprint);
    asset->work.is_in_command = true;
    asset->work.revision = cy_edit_revision(asset->blueprint);
}

// Gives whether the document has gathered garbage.
static bool close_command(const cy_asset *asset, bool is_kept) {
    if (!asset->work.is_in_command)
        return false;
    bool has_moved = asset->work.revision != cy_edit_revision(asset->blueprint);
    if (!is_kept)
        cy_edit_refuse(asset->blueprint, "the reload failed");
    cy_edit_end(asset->blueprint);
    return has_moved && !asset->is_held;
}

static bool begin(cy_transaction *t) {
    cy_project *project = t->project;
    cy_heap *heap = &project->world->heap;
    t->before = CY_NEW_ARRAY(&t->arena, cy_asset, project->assets.count + 1);
    cy_change_options options = {t->options.force, t->options.purge};
    t->change = t->before ? cy_change_begin(project->world->registry, options) : NULL;
    if (!t->change)
        return false;
    t->old = *project;
    project->assets = project->classes = (cy_assets){0};
    project->documents = (cy_blueprints){0};
    cy_directory_drop(&project->directory);
    project->index = (cy_table){0};
    CY_EACH (cy_asset, asset, t->old.assets) {
        bool is_edited = cy_asset_is_edited(asset);
        asset->is_held |= is_edited;
        asset->needs_saving |= is_edited && !asset->is_from_loader &&
                               asset->saved_revision != cy_edit_revision(asset->blueprint);
        t->before[asset_index] = *asset;
        asset->work.is_changed = is_edited;
        if (!heap->failed)
            open_command(asset);
    }
    return true;
}

// Frees those of the first one's logs that the second does not share.
static void free_own_logs(cy_heap *heap, cy_asset *asset, const cy_asset *other) {
    for (int phase = 0; phase < CY_PHASE_COUNT; phase++)
        if (asset->lookups[phase].entries != other->lookups[phase].entries)
            cy_table_free(heap, &asset->lookups[phase]);
}

static void list_documents(cy_project *project) {
    cy_directory_drop(&project->directory);
    project->documents.count = 0;
    CY_EACH (const cy_asset, asset, project->assets)
        if (!asset->is_retired)
            project->documents.items[project->documents.count++] = asset->blueprint;
}

static void commit(cy_transaction *t) {
    cy_project *project = t->project;
    cy_heap *heap = &project->world->heap;
    for (uint32_t i = 0; i < t->replaced.count; i++)
        cy_class_code_destroy((cy_class_code *)t->replaced.items[i].old);
    cy_change_commit(t->change);
    CY_EACH (cy_asset, asset, t->old.assets) {
        free_own_logs(heap, &t->before[asset_index], asset);
        if (close_command(asset, true) && asset->work.is_listed)
            cy_asset_compact(heap, asset);
        if (!asset->work.is_listed)
            cy_asset_destroy(heap, asset);
        heap->failed = false;
    }
    cy_project_free_lists(&t->old);
    CY_EACH (cy_asset, asset, project->assets) {
        asset->is_built = true;
        asset->revision = cy_edit_revision(asset->blueprint);
        asset->work = (cy_asset_work){0};
    }
    list_documents(project);
    cy_files_commit(project);
}

static void restore_code(cy_transaction *t) {
    for (uint32_t i = 0; i < t->replaced.count; i++) {
        cy_class *cls = (cy_class *)t->replaced.items[i].cls;
        cy_class_code_destroy(cls->code);
        cy_class_set_code(cls, NULL);
    }
    cy_change_roll_back(t->change);
    for (uint32_t i = 0; i < t->replaced.count; i++)
        cy_class_set_code((cy_class *)t->replaced.items[i].cls, (cy_class_code *)t->replaced.items[i].old);
}

static void roll_back(cy_transaction *t) {
    cy_project *project = t->project;
    cy_heap *heap = &project->world->heap;
    restore_code(t);
    CY_EACH (cy_asset, asset, t->old.assets) {
        bool has_garbage = close_command(asset, false);
        free_own_logs(heap, asset, &t->before[asset_index]);
        *asset = t->before[asset_index];
        if (has_garbage && !asset->is_held)
            cy_asset_compact(heap, asset);
    }
    // Only the new ones are still marked as listed.
    CY_EACH (cy_asset, asset, project->assets)
        if (asset->work.is_listed)
            cy_asset_destroy(heap, asset);
    cy_project_free_lists(project);
    project->assets = t->old.assets;
    project->documents = t->old.documents;
    project->classes = t->old.classes;
    project->index = t->old.index;
    list_documents(project);
}

// The last step that can fail, and the first of the swap.
static bool move_values(cy_transaction *t) {
    cy_project *project = t->project;
    cy_upgrade *upgrade = cy_upgrade_prepare(project->world, t->change, t->replaced.items, t->replaced.count,
                                             &project->diagnostics);
    if (!upgrade)
        return false;
    cy_upgrade_counts counts = cy_upgrade_commit(upgrade);
    cy_reload_report *report = &t->account->report;
    report->migrated_objects = counts.objects;
    report->migrated_values = counts.held_values;
    report->cancelled_waits = counts.cancelled_waits;
    return true;
}

static bool build_and_swap(cy_transaction *t) {
    cy_project *project = t->project;
    cy_heap *heap = &project->world->heap;
    size_t errors = project->diagnostics.errors;
    cy_transaction_build(t);
    cy_account_add_parked(t->account, project->world->registry);
    bool is_sound = project->diagnostics.errors == errors;
    bool is_swapped = !heap->failed && (is_sound || t->keeps_errors) && move_values(t);
    if (heap->failed && !is_swapped)
        cy_report_out_of_memory(&project->diagnostics, (cy_place){0});
    heap->failed = false;
    if (is_swapped)
        commit(t);
    else
        roll_back(t);
    return is_swapped;
}

bool cy_transaction_run(cy_transaction *t) {
    cy_heap *heap = &t->project->world->heap;
    heap->failed = false;
    cy_arena_init(&t->arena, heap);
    bool has_begun = begin(t);
    if (!has_begun)
        cy_report_out_of_memory(&t->project->diagnostics, (cy_place){0});
    bool is_swapped = has_begun && build_and_swap(t);
    cy_arena_free(&t->arena);
    heap->failed = false;
    return is_swapped;
}
