// Each phase logs the names that it looks up for an asset, and is done again only if one of them has changed.
#include "graph/edit.h"
#include "project/files.h"
#include "project/transaction.h"
#include "types/offers.h"
#include "types/overrides.h"

bool cy_asset_has_changed(const cy_asset *asset) {
    return cy_asset_is_edited(asset) || (asset->file && asset->file->is_pending);
}

static void add_key(cy_heap *heap, cy_table *keys, cy_key key) {
    cy_table_put(heap, keys, key, keys);
}

static void add_names(cy_heap *heap, cy_table *keys, const cy_blueprint *blueprint) {
    add_key(heap, keys, cy_lookup_of_type(blueprint->name));
    CY_EACH (const char, name, blueprint->former_names)
        add_key(heap, keys, cy_lookup_of_type(name));
    CY_EACH (const char, name, blueprint->aliases)
        add_key(heap, keys, cy_lookup_of_type(name));
}

static bool overlap(const cy_table *a, const cy_table *b) {
    if (!a->count || !b->count)
        return false;
    const cy_table *small = a->capacity < b->capacity ? a : b, *large = small == a ? b : a;
    for (uint32_t i = 0; i < small->capacity; i++)
        if (small->entries[i].value && cy_table_get(large, small->entries[i].key))
            return true;
    return false;
}

// Inference

static void add_all(cy_heap *heap, cy_table *keys, const cy_table *more) {
    for (uint32_t i = 0; i < more->capacity; i++)
        if (more->entries[i].value)
            add_key(heap, keys, more->entries[i].key);
}

static void note_evidence(void *has_evidence, cy_graph *graph, cy_node *node) {
    (void)graph;
    *(bool *)has_evidence |= node->brought_pins;
}

// The names of all that the changed documents may have added declarations to.
static cy_table doubted_names(cy_transaction *t) {
    cy_table names = {0};
    CY_EACH (const cy_asset, asset, t->old.assets) {
        bool has_evidence = false;
        if (asset->work.is_changed || !asset->work.is_listed)
            cy_project_visit_nodes(asset, note_evidence, &has_evidence);
        if (has_evidence)
            add_all(&t->arena.heap, &names, &asset->lookups[CY_PHASE_INFER]);
    }
    return names;
}

// A held document's lists are its editor's, so what was inferred there stays.
static bool has_inferred_parts(const cy_asset *asset) {
    const cy_blueprint *blueprint = asset->blueprint;
    return asset->work.is_in_command && !asset->is_held && !asset->is_retired &&
           (blueprint->variables.count > asset->own_variables || blueprint->graphs.count > asset->own_graphs);
}

static void remove_inferred_parts(const cy_asset *asset) {
    cy_blueprint *blueprint = asset->blueprint;
    cy_edit_replace_all(blueprint, &blueprint->variables, blueprint->variables.items, asset->own_variables);
    cy_edit_replace_all(blueprint, &blueprint->graphs, blueprint->graphs.items, asset->own_graphs);
}

// An ancestor that has changed may now declare what was inferred.
static bool is_doubted(cy_transaction *t, const cy_asset *asset, const cy_table *doubted) {
    if (!has_inferred_parts(asset))
        return false;
    for (const cy_class *cls = asset->cls ? asset->cls->shape.parent : NULL; cls; cls = cls->shape.parent) {
        const cy_asset *ancestor = cy_project_asset_of(t->project, cls);
        if (ancestor && ancestor->work.is_changed)
            return true;
    }
    cy_table names = {0};
    if (doubted->count)
        add_names(&t->arena.heap, &names, asset->blueprint);
    return overlap(&names, doubted);
}

// What a changed document used to show is inferred afresh, from all the documents that use it.
void cy_plan_inference(cy_transaction *t) {
    cy_heap *heap = &t->arena.heap;
    cy_table doubted = doubted_names(t), touched = {0};
    CY_EACH (cy_asset, asset, t->project->assets) {
        bool starts_afresh = is_doubted(t, asset, &doubted);
        if (starts_afresh)
            remove_inferred_parts(asset);
        asset->work.is_inferring = starts_afresh || asset->work.is_changed;
        if (asset->work.is_inferring)
            add_names(heap, &touched, asset->blueprint);
    }
    CY_EACH (cy_asset, asset, t->project->assets) {
        asset->work.is_inferring =
            !asset->blueprint->is_inferred && !asset->is_retired && asset->state != CY_ASSET_BROKEN &&
            (asset->work.is_inferring || overlap(&asset->lookups[CY_PHASE_INFER], &touched));
        if (asset->work.is_inferring)
            cy_asset_restart_log(asset, CY_PHASE_INFER);
    }
}

// Declarations

// By its author, or by inference.
static bool may_declare_otherwise(const cy_transaction *t, const cy_asset *asset) {
    return asset->work.is_changed || asset->work.revision != cy_edit_revision(asset->blueprint) ||
           t->options.purge;
}

static void redeclare(cy_asset *asset) {
    asset->work.is_redeclared = true;
    asset->depth = 0;
    if (asset->state != CY_ASSET_BROKEN)
        asset->state = CY_ASSET_LOADED;
    cy_asset_restart_log(asset, CY_PHASE_DECLARE);
}

void cy_mark_outer_structs(const cy_project *project) {
    cy_heap *heap = &project->world->heap;
    cy_table names = {0};
    CY_EACH (const cy_asset, asset, project->assets)
        if (cy_asset_is_type(asset) && asset->work.is_redeclared)
            add_names(heap, &names, asset->blueprint);
    // Each round goes at least one level outwards.
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        CY_EACH (cy_asset, asset, project->assets) {
            if (cy_asset_is_type(asset) && !asset->work.is_redeclared &&
                overlap(&asset->lookups[CY_PHASE_DECLARE], &names)) {
                asset->work.is_redeclared = has_grown = true;
                add_names(heap, &names, asset->blueprint);
            }
        }
    }
    cy_table_free(heap, &names);
}

void cy_plan_types(cy_transaction *t) {
    cy_project *project = t->project;
    CY_EACH (cy_asset, asset, project->assets)
        asset->work.is_redeclared = cy_asset_is_type(asset) && may_declare_otherwise(t, asset);
    cy_mark_outer_structs(project);
    CY_EACH (cy_asset, asset, project->assets) {
        if (asset->work.is_redeclared) {
            asset->work.type = cy_registry_find_type(project->world->registry, asset->blueprint->name);
            redeclare(asset);
        }
    }
}

static void note_changed_type(cy_transaction *t, const cy_asset *asset) {
    const cy_type *old = asset->work.type;
    if (old == cy_registry_find_type(t->project->world->registry, asset->blueprint->name))
        return;
    add_names(&t->arena.heap, &t->changed, asset->blueprint);
    for (const char *const *name = old ? old->former_names : NULL; name && *name; name++)
        add_key(&t->arena.heap, &t->changed, cy_lookup_of_type(*name));
    cy_account_add(t->account, &t->account->report.changed_types, asset->blueprint->name);
}

static bool is_redeclared(const cy_project *project, const cy_class *cls) {
    const cy_asset *asset = cy_project_asset_of(project, cls);
    return asset && asset->work.is_redeclared;
}

static bool has_redeclared_base(const cy_project *project, const cy_shape *shape) {
    bool has = is_redeclared(project, shape->parent);
    for (uint32_t i = 0; i < shape->interface_count; i++)
        has |= is_redeclared(project, shape->interfaces[i]);
    return has;
}

void cy_plan_classes(cy_transaction *t) {
    cy_project *project = t->project;
    CY_EACH (const cy_asset, asset, project->assets)
        if (asset->work.is_redeclared)
            note_changed_type(t, asset);
    CY_EACH (cy_asset, asset, project->assets)
        if (asset->cls &&
            (may_declare_otherwise(t, asset) || overlap(&asset->lookups[CY_PHASE_DECLARE], &t->changed)))
            redeclare(asset);
    CY_EACH (cy_asset, asset, t->old.classes) {
        if (!asset->work.is_listed || asset->work.is_redeclared)
            continue;
        if (has_redeclared_base(project, &asset->cls->shape))
            redeclare(asset);
        else
            (void)CY_PUSH(&project->world->heap, project->classes, asset);
    }
}

// Compiles

static void note_changed_shape(cy_transaction *t, const cy_asset *asset) {
    cy_heap *heap = &t->arena.heap;
    const cy_shape *shape = &asset->cls->shape;
    add_names(heap, &t->changed, asset->blueprint);
    for (uint32_t i = 0; shape->kind == CY_CLASS_LIBRARY && i < shape->function_count; i++) {
        add_key(heap, &t->changed, cy_lookup_of_graph(shape->functions[i]->name));
        add_key(heap, &t->changed, cy_lookup_of_graph(shape->functions[i]->id));
    }
}

// A macro is copied into its users, so any edit to its Blueprint may change them.
static void note_changed_macros(cy_transaction *t, const cy_blueprint *blueprint) {
    add_key(&t->arena.heap, &t->changed, cy_lookup_of_graph(blueprint->name));
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        if (graph->kind == CY_MACRO_GRAPH)
            add_key(&t->arena.heap, &t->changed, cy_lookup_of_graph(graph->name));
}

void cy_note_old_overrides(cy_transaction *t) {
    t->overrides = cy_find_overrides(t->project->world->registry, &t->arena.heap);
}

static void note_missing(cy_transaction *t, const cy_table *keys, const cy_table *from) {
    for (uint32_t i = 0; i < keys->capacity; i++)
        if (keys->entries[i].value && !cy_table_get(from, keys->entries[i].key))
            add_key(&t->arena.heap, &t->changed, keys->entries[i].key);
}

// A class calls its methods directly for as long as no descendant overrides them.
static void note_changed_overrides(cy_transaction *t) {
    cy_table old = t->overrides;
    t->overrides = cy_find_overrides(t->project->world->registry, &t->arena.heap);
    note_missing(t, &old, &t->overrides);
    note_missing(t, &t->overrides, &old);
}

void cy_plan_compiles(cy_transaction *t) {
    note_changed_overrides(t);
    CY_EACH (const cy_offer, offer, cy_registry_offers(t->project->world->registry)->functions)
        if (offer->revision > t->offers_revision)
            add_key(&t->arena.heap, &t->changed, cy_lookup_of_graph(offer->name));
    CY_EACH (cy_asset, asset, t->project->classes) {
        bool is_reshaped = asset->work.is_redeclared && cy_change_old_shape(t->change, asset->cls);
        if (is_reshaped)
            note_changed_shape(t, asset);
        if (asset->work.is_changed)
            note_changed_macros(t, asset->blueprint);
        asset->work.is_stale = is_reshaped || asset->work.is_changed;
    }
    CY_EACH (cy_asset, asset, t->project->classes) {
        asset->work.is_stale |= overlap(&asset->lookups[CY_PHASE_COMPILE], &t->changed);
        if (asset->work.is_stale)
            cy_asset_restart_log(asset, CY_PHASE_COMPILE);
    }
}
