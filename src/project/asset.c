#include "graph/edit.h"
#include "project/passes.h"

static void note_pins(void *user, cy_graph *graph, cy_node *node) {
    (void)user, (void)graph;
    CY_EACH (const cy_pin, pin, node->pins)
        node->brought_pins |= !(pin->flags & (CY_PIN_PLACEHOLDER | CY_PIN_ORPHANED));
}

cy_asset *cy_asset_create(cy_project *project, cy_blueprint *blueprint) {
    cy_asset *asset = cy_alloc_zeroed(&project->world->heap, sizeof *asset);
    if (!asset) {
        cy_report_out_of_memory(&project->diagnostics, (cy_place){.file = blueprint->file});
        cy_blueprint_destroy(blueprint);
        return NULL;
    }
    asset->blueprint = blueprint;
    asset->own_variables = blueprint->variables.count;
    asset->own_graphs = blueprint->graphs.count;
    cy_project_visit_nodes(asset, note_pins, NULL);
    return asset;
}

void cy_asset_destroy(cy_heap *heap, cy_asset *asset) {
    for (int phase = 0; phase < CY_PHASE_COUNT; phase++)
        cy_table_free(heap, &asset->lookups[phase]);
    cy_blueprint_destroy(asset->blueprint);
    cy_free(heap, asset, sizeof *asset);
}

bool cy_asset_is_type(const cy_asset *asset) {
    return asset->blueprint->kind == CY_BLUEPRINT_STRUCT || asset->blueprint->kind == CY_BLUEPRINT_ENUM;
}

bool cy_asset_is_edited(const cy_asset *asset) {
    return !asset->is_built || asset->revision != cy_edit_revision(asset->blueprint);
}

// As settling does.
static void point_outwards(const cy_graph *graph) {
    CY_EACH (const cy_node, node, graph->nodes) {
        if (node->inner) {
            node->inner->outer = graph;
            point_outwards(node->inner);
        }
    }
}

void cy_asset_compact(cy_heap *heap, cy_asset *asset) {
    cy_blueprint *copy = cy_blueprint_clone(heap, asset->blueprint);
    if (!copy)
        return;
    const char *path = cy_blueprint_string(copy, asset->path);
    if (asset->path && !path) {
        cy_blueprint_destroy(copy);
        return;
    }
    CY_EACH (const cy_graph, graph, copy->graphs)
        point_outwards(graph);
    cy_blueprint_destroy(asset->blueprint);
    asset->blueprint = copy;
    asset->path = path;
    asset->revision = asset->saved_revision = cy_edit_revision(copy);
}
