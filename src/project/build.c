#include "graph/rebuild.h"
#include "project/passes.h"

static void name_units(cy_project *project) {
    CY_EACH (cy_unit, unit, project->units)
        cy_project_name_unit(project, unit);
}

static bool is_compiled(const cy_unit *unit) {
    return unit->state == CY_UNIT_DECLARED && unit->blueprint->graphs.count;
}

// All before any is compiled, since one Blueprint may use another's macros.
static void settle_classes(cy_project *project) {
    CY_EACH (cy_unit, unit, project->classes) {
        cy_scope scope = cy_project_scope(project, unit);
        if (is_compiled(unit) && !cy_blueprint_settle(&scope, unit->blueprint))
            project->world->heap.failed = true;
    }
}

static void compile_class(cy_project *project, const cy_unit *unit, const cy_compile_options *options) {
    cy_scope scope = cy_project_scope(project, unit);
    cy_class_code *code = cy_compile(&scope, options, &project->diagnostics);
    if (code)
        cy_class_code_install(code);
}

bool cy_project_build(cy_project *project, const cy_compile_options *options) {
    static void (*const passes[])(cy_project *) = {name_units, cy_project_share_aliases, cy_project_infer,
                                                   cy_project_declare, settle_classes};
    cy_heap *heap = &project->world->heap;
    size_t errors = project->diagnostics.errors;
    for (size_t i = 0; i < CY_COUNT(passes) && !heap->failed; i++)
        passes[i](project);
    CY_EACH (cy_unit, unit, project->classes)
        if (is_compiled(unit) && !heap->failed)
            compile_class(project, unit, options);
    if (heap->failed)
        cy_report_out_of_memory(&project->diagnostics, (cy_place){0});
    heap->failed = false;
    return project->diagnostics.errors == errors;
}
