#include "graph/rebuild.h"
#include "project/passes.h"

static void name_assets(cy_project *project) {
    CY_EACH (cy_asset, asset, project->assets)
        cy_project_name_asset(project, asset);
}

static bool is_compiled(const cy_asset *asset) {
    return asset->state == CY_ASSET_DECLARED && asset->blueprint->graphs.count &&
           asset->blueprint->kind != CY_BLUEPRINT_INTERFACE;
}

// All before any is compiled, since one Blueprint may use another's macros.
static void settle_classes(cy_project *project) {
    CY_EACH (cy_asset, asset, project->classes) {
        cy_scope scope = cy_project_scope(project, asset);
        if (is_compiled(asset) && !cy_blueprint_settle(&scope, asset->blueprint))
            project->world->heap.failed = true;
    }
}

static void compile_class(cy_project *project, const cy_asset *asset, const cy_compile_options *options) {
    cy_scope scope = cy_project_scope(project, asset);
    cy_class_code *code = cy_compile(&scope, options, &project->diagnostics);
    if (code)
        cy_class_code_install(code);
}

bool cy_project_build(cy_project *project, const cy_compile_options *options) {
    static void (*const passes[])(cy_project *) = {
        name_assets,      cy_project_infer_parents, cy_project_share_aliases,
        cy_project_infer, cy_project_declare,       settle_classes};
    cy_heap *heap = &project->world->heap;
    size_t errors = project->diagnostics.errors;
    for (size_t i = 0; i < CY_COUNT(passes) && !heap->failed; i++)
        passes[i](project);
    CY_EACH (cy_asset, asset, project->classes)
        if (is_compiled(asset) && !heap->failed)
            compile_class(project, asset, options);
    if (heap->failed)
        cy_report_out_of_memory(&project->diagnostics, (cy_place){0});
    heap->failed = false;
    return project->diagnostics.errors == errors;
}
