// The passes that make the new program.
#include "formats/conflicts.h"
#include "graph/edit.h"
#include "graph/rebuild.h"
#include "project/files.h"
#include "project/transaction.h"

// The new list of assets

static bool list(cy_transaction *t, cy_asset *asset, bool is_changed) {
    if (!cy_project_list(t->project, asset))
        return false;
    asset->work.is_listed = true;
    asset->work.is_changed = is_changed || t->options.force;
    if (asset->state == CY_ASSET_BROKEN)
        asset->state = CY_ASSET_LOADED;
    cy_project_name_asset(t->project, asset);
    return true;
}

// They are the transaction's from here on.
static void list_pending(cy_transaction *t, cy_file *file) {
    cy_heap *heap = &t->project->world->heap;
    CY_EACH (cy_asset, asset, file->assets)
        if (!list(t, asset, true))
            cy_asset_destroy(heap, asset);
    CY_LIST_FREE(heap, file->assets);
}

static bool is_replaced(const cy_asset *asset) {
    return asset->file && asset->file->is_pending;
}

static bool gives_way(const cy_asset *asset) {
    return is_replaced(asset) || asset->is_retired || (asset->is_built && asset->blueprint->is_inferred);
}

static void list_declared(cy_transaction *t) {
    cy_project *project = t->project;
    CY_EACH (cy_asset, asset, t->old.assets) {
        if (is_replaced(asset))
            list_pending(t, asset->file);
        else if (!gives_way(asset))
            list(t, asset, asset->work.is_changed);
    }
    CY_EACH (cy_file, file, project->files->list)
        if (file->is_pending)
            list_pending(t, file);
    CY_EACH (const cy_asset, asset, project->assets)
        CY_EACH (const char, name, asset->blueprint->former_names)
            if (cy_asset_is_type(asset) && !cy_project_find_type(project, name))
                cy_table_put(&project->world->heap, &project->index, cy_project_name_key(name), asset);
}

static void retire(cy_asset *asset) {
    asset->is_retired = asset->work.is_changed = true;
    asset->is_held = asset->needs_saving = false;
    asset->file = NULL;
    cy_edit_replace_all(asset->blueprint, &asset->blueprint->graphs, NULL, 0);
}

// What was inferred, or is declared no longer, stays until a document takes its name.
static void list_undeclared(cy_transaction *t) {
    cy_project *project = t->project;
    CY_EACH (cy_asset, asset, t->old.assets) {
        if (is_replaced(asset) && asset->is_held && asset->needs_saving)
            cy_report(&project->diagnostics, CY_WARNING, "edits-replaced",
                      (cy_place){.file = asset->file->path},
                      "the file has changed, and takes the place of the unsaved edits to %s",
                      asset->blueprint->name);
        bool is_taken = cy_asset_is_type(asset)
                            ? cy_project_find_type(project, asset->blueprint->name) != NULL
                            : !asset->cls || cy_project_asset_of(project, asset->cls);
        if (!gives_way(asset) || is_taken || asset->state == CY_ASSET_BROKEN)
            continue;
        if (is_replaced(asset))
            retire(asset);
        list(t, asset, asset->work.is_changed);
    }
}

// Code

static bool is_compiled(const cy_asset *asset) {
    return asset->state == CY_ASSET_DECLARED && asset->blueprint->graphs.count && !asset->native &&
           asset->blueprint->kind != CY_BLUEPRINT_INTERFACE;
}

static void settle(cy_transaction *t, cy_asset *asset) {
    cy_scope scope = cy_project_scope(t->project, asset);
    cy_reload_report *report = &t->account->report;
    size_t rebuilt = 0;
    // Nodes that have met their descriptions keep their pins' ids, which are what a renamed member is found
    // by.
    bool needs_settling = asset->work.is_changed;
    if ((needs_settling && !cy_blueprint_settle(&scope, asset->blueprint)) ||
        !cy_blueprint_follow_types(&scope, asset->blueprint, &rebuilt))
        t->project->world->heap.failed = true;
    if (asset->is_built)
        cy_project_refuse_lost_targets(t->project, asset);
    report->rebuilt_nodes += rebuilt;
    if (rebuilt && !asset->is_from_loader) {
        asset->needs_saving = true;
        if (asset->file)
            cy_account_add(t->account, &report->needs_saving, asset->file->path);
    }
}

// All before any is compiled, since one Blueprint may use another's macros.
static void settle_classes(cy_transaction *t) {
    cy_registry *registry = t->project->world->registry;
    CY_EACH (cy_asset, asset, t->project->classes) {
        if (asset->work.is_stale && is_compiled(asset) && !t->project->world->heap.failed) {
            cy_registry_log_lookups(registry, &asset->lookups[CY_PHASE_COMPILE]);
            settle(t, asset);
        }
    }
    cy_registry_log_lookups(registry, NULL);
    // What has no code may still have old names in its declarations.
    CY_EACH (cy_asset, asset, t->project->assets)
        if (asset->work.is_redeclared && asset->state == CY_ASSET_DECLARED && !is_compiled(asset) &&
            !asset->is_from_loader)
            settle(t, asset);
}

static cy_class_code *compile(cy_transaction *t, cy_asset *asset) {
    cy_scope scope = cy_project_scope(t->project, asset);
    cy_registry_log_lookups(scope.registry, &asset->lookups[CY_PHASE_COMPILE]);
    cy_compile_options options = *t->compile;
    options.overrides = &t->overrides;
    if (t->project->debugger)
        options = (cy_compile_options){.debug = true};
    cy_class_code *code = cy_compile(&scope, &options, &t->project->diagnostics);
    cy_registry_log_lookups(scope.registry, NULL);
    cy_account_add(t->account, &t->account->report.recompiled, asset->blueprint->name);
    return code;
}

static void replace_code(cy_transaction *t, cy_asset *asset) {
    cy_class *cls = asset->cls;
    if ((!is_compiled(asset) && !cls->code) ||
        !CY_PUSH(&t->arena.heap, t->replaced, (cy_replaced_code){cls, cls->code}))
        return;
    asset->inherited_state_size = cy_class_state_size(cls->shape.parent);
    cy_class_set_code(cls, is_compiled(asset) ? compile(t, asset) : NULL);
}

// A child's graph state goes on from where its parent's ends.
static void compile_classes(cy_transaction *t) {
    CY_EACH (cy_asset, asset, t->project->classes) {
        const cy_class *cls = asset->cls;
        if (t->project->on_progress)
            t->project->on_progress("compiling", asset_index + 1, t->project->classes.count, cls->name);
        if (cls->code && !asset->work.is_stale &&
            asset->inherited_state_size != cy_class_state_size(cls->shape.parent)) {
            asset->work.is_stale = true;
            cy_asset_restart_log(asset, CY_PHASE_COMPILE);
        }
        if (asset->work.is_stale && !t->project->world->heap.failed)
            replace_code(t, asset);
    }
}

// A library's users report the functions that they miss.
static void refuse_users(cy_project *project, const cy_asset *retired) {
    const cy_blueprint *gone = retired->blueprint;
    const cy_asset *namesake = cy_project_find_type(project, gone->name);
    cy_key key = cy_lookup_of_type(gone->name);
    if (gone->kind == CY_BLUEPRINT_LIBRARY || (namesake && namesake != retired))
        return;
    CY_EACH (const cy_asset, asset, project->assets)
        if (!asset->is_retired && !asset->blueprint->is_inferred &&
            (cy_table_get(&asset->lookups[CY_PHASE_DECLARE], key) ||
             cy_table_get(&asset->lookups[CY_PHASE_COMPILE], key)))
            cy_report(&project->diagnostics, CY_ERROR, "unknown-type",
                      (cy_place){.file = asset->blueprint->file}, "%s uses %s, which %s no longer declares",
                      asset->blueprint->name, gone->name, gone->file);
}

static void refuse_retired_uses(cy_transaction *t) {
    CY_EACH (const cy_asset, asset, t->project->assets)
        if (asset->is_retired)
            refuse_users(t->project, asset);
}

static void refuse_conflicts(cy_transaction *t) {
    CY_EACH (const cy_asset, asset, t->project->assets)
        if (!asset->is_retired && asset->blueprint->foreign_keys.count)
            cy_conflicts_report(asset->blueprint, &t->project->diagnostics);
}

void cy_transaction_build(cy_transaction *t) {
    // Each is a step of the transaction, or a pass over the project.
    static const struct {
        void (*step)(cy_transaction *);
        void (*pass)(cy_project *);
    } steps[] = {
        {cy_note_old_overrides},
        {list_declared},
        {list_undeclared},
        {cy_plan_inference},
        {.pass = cy_project_infer_parents},
        {.pass = cy_project_share_aliases},
        {.pass = cy_project_infer},
        {cy_plan_types},
        {.pass = cy_project_declare_types},
        {cy_plan_classes},
        {.pass = cy_project_declare_classes},
        {cy_plan_compiles},
        {settle_classes},
        {compile_classes},
        {refuse_retired_uses},
        {refuse_conflicts},
    };
    for (size_t i = 0; i < CY_COUNT(steps) && !t->project->world->heap.failed; i++) {
        if (steps[i].step)
            steps[i].step(t);
        else
            steps[i].pass(t->project);
    }
}
