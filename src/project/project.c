#include "project/passes.h"

#include "base/limits.h"
#include "embed/program.h"
#include "project/debug/attach.h"
#include "project/files.h"
#include "project/native/builder.h"
#include "project/transaction.h"

cy_project *cy_project_create(cy_world *world) {
    cy_project *project = cy_alloc_zeroed(&world->heap, sizeof *project);
    if (!project)
        return NULL;
    project->world = world;
    project->options.optimise = true;
    cy_diagnostics_init(&project->diagnostics, &world->heap);
    cy_arena_init(&project->directory.arena, &world->heap);
    project->files = cy_alloc_zeroed(&world->heap, sizeof *project->files);
    project->reloader = cy_reloader_create(&world->heap);
    if (project->files && project->reloader)
        return project;
    cy_project_destroy(project);
    return NULL;
}

void cy_project_destroy(cy_project *project) {
    if (!project)
        return;
    cy_heap *heap = &project->world->heap;
    cy_debugger_destroy(project->debugger);
    cy_reloader_destroy(project);
    cy_builder_destroy(project);
    cy_files_destroy(project);
    CY_EACH (cy_asset, asset, project->assets)
        cy_asset_destroy(heap, asset);
    cy_project_free_lists(project);
    cy_directory_drop(&project->directory);
    cy_diagnostics_free(&project->diagnostics);
    cy_free(heap, project, sizeof *project);
}

cy_project *cy_project_open(const cy_world_config *config, bool (*register_natives)(cy_registry *registry)) {
    cy_world *world = cy_world_create(config);
    cy_project *project = world && register_natives(world->registry) ? cy_project_create(world) : NULL;
    if (world && !project)
        cy_world_destroy(world);
    return project;
}

void cy_project_close(cy_project *project) {
    if (!project)
        return;
    cy_world *world = project->world;
    cy_project_destroy(project);
    cy_world_destroy(world);
}

void cy_project_free_lists(cy_project *project) {
    cy_heap *heap = &project->world->heap;
    CY_LIST_FREE(heap, project->assets);
    CY_LIST_FREE(heap, project->documents);
    CY_LIST_FREE(heap, project->classes);
    cy_table_free(heap, &project->index);
}

bool cy_project_list(cy_project *project, cy_asset *asset) {
    cy_heap *heap = &project->world->heap;
    if (!CY_RESERVE(heap, project->assets, (size_t)project->assets.count + 1) ||
        (!asset->is_retired && !CY_PUSH(heap, project->documents, asset->blueprint)))
        return false;
    cy_directory_drop(&project->directory);
    project->assets.items[project->assets.count++] = asset;
    return true;
}

cy_asset *cy_project_add(cy_project *project, cy_blueprint *blueprint) {
    cy_asset *asset = cy_asset_create(project, blueprint);
    if (!asset)
        return NULL;
    asset->is_held = true;
    if (cy_project_list(project, asset))
        return asset;
    cy_report_out_of_memory(&project->diagnostics, (cy_place){.file = blueprint->file});
    cy_asset_destroy(&project->world->heap, asset);
    return NULL;
}

cy_key cy_project_name_key(const char *name) {
    return cy_lookup_of_type(name);
}

cy_asset *cy_project_find_type(const cy_project *project, const char *name) {
    return cy_table_get(&project->index, cy_project_name_key(name));
}

cy_asset *cy_project_asset_of(const cy_project *project, const cy_class *cls) {
    return cy_table_get(&project->index, cy_key_of_pointer(cls));
}

cy_scope cy_project_scope(const cy_project *project, const cy_asset *asset) {
    cy_directory *directory = project->borrows_documents ? NULL : (cy_directory *)&project->directory;
    return (cy_scope){project->world->registry, asset->blueprint, asset->cls, &project->documents, directory};
}

const cy_class *cy_project_parent_of(const cy_project *project, const cy_asset *asset) {
    const cy_blueprint *blueprint = asset->blueprint;
    const char *name = blueprint->parent;
    if (!name && blueprint->kind == CY_BLUEPRINT_CLASS && !blueprint->is_inferred)
        name = "Actor";
    return name ? cy_registry_find_class(project->world->registry, name) : NULL;
}

static bool refuse_name(cy_project *project, cy_asset *asset, const cy_asset *holder) {
    const cy_blueprint *blueprint = asset->blueprint;
    cy_place place = {.file = blueprint->file};
    if (holder)
        cy_report(&project->diagnostics, CY_ERROR, "duplicate-name", place, "%s is also declared in %s",
                  blueprint->name, holder->blueprint->file);
    else
        cy_report(&project->diagnostics, CY_ERROR, "duplicate-name", place,
                  "%s is built in, and cannot be declared again", blueprint->name);
    return false;
}

static bool refuse_built(cy_project *project, const cy_asset *asset) {
    cy_report(&project->diagnostics, CY_ERROR, "duplicate-name", (cy_place){.file = asset->blueprint->file},
              "%s came from cy_load_program, and cannot be declared again", asset->blueprint->name);
    return false;
}

static bool name_type(cy_project *project, cy_asset *asset) {
    const char *name = asset->blueprint->name;
    const cy_asset *holder = cy_project_find_type(project, name);
    const cy_type *type = cy_registry_find_type(project->world->registry, name);
    if (cy_is_built(project->world, type))
        return refuse_built(project, asset);
    if (holder || (type && type->origin == CY_ORIGIN_NATIVE))
        return refuse_name(project, asset, holder);
    return cy_table_put(&project->world->heap, &project->index, cy_project_name_key(name), asset);
}

static bool name_class(cy_project *project, cy_asset *asset) {
    cy_class *cls = cy_registry_name_class(project->world->registry, asset->blueprint->name, asset->path);
    if (!cls)
        return false;
    const cy_asset *holder = cy_project_asset_of(project, cls);
    if (cy_is_built(project->world, cls))
        return refuse_built(project, asset);
    if (holder || cls->shape.origin == CY_ORIGIN_NATIVE)
        return refuse_name(project, asset, holder);
    asset->cls = cls;
    return cy_table_put(&project->world->heap, &project->index, cy_key_of_pointer(cls), asset);
}

bool cy_project_name_asset(cy_project *project, cy_asset *asset) {
    bool is_named = cy_asset_is_type(asset) ? name_type(project, asset) : name_class(project, asset);
    if (!is_named)
        asset->state = CY_ASSET_BROKEN;
    return is_named;
}

void cy_project_share_aliases(cy_project *project) {
    cy_registry *registry = project->world->registry;
    cy_heap *heap = &project->world->heap;
    cy_table claims = {0}; // The one asset that has the alias, or the project if several do
    CY_EACH (cy_asset, asset, project->assets) {
        CY_EACH (const char, alias, asset->blueprint->aliases) {
            cy_key key = cy_project_name_key(alias);
            const void *claim = cy_table_get(&claims, key);
            cy_table_put(heap, &claims, key, claim && claim != asset ? (void *)project : (void *)asset);
        }
    }
    CY_EACH (cy_asset, asset, project->assets)
        CY_EACH (const char, alias, asset->blueprint->aliases)
            if (asset->cls && cy_table_get(&claims, cy_project_name_key(alias)) == asset &&
                !cy_registry_find_class(registry, alias))
                cy_registry_alias_class(registry, alias, asset->cls);
    cy_table_free(heap, &claims);
}

static void visit_graph(cy_graph *outermost, const cy_graph *graph, cy_node_visitor *visit, void *user,
                        uint32_t depth) {
    CY_EACH (cy_node, node, graph->nodes) {
        visit(user, outermost, node);
        if (node->inner && !node->is_disabled && depth < CY_MAX_NESTING)
            visit_graph(outermost, node->inner, visit, user, depth + 1);
    }
}

void cy_project_visit_nodes(const cy_asset *asset, cy_node_visitor *visit, void *user) {
    CY_EACH (cy_graph, graph, asset->blueprint->graphs)
        visit_graph(graph, graph, visit, user, 0);
}
