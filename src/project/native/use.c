// In a file of its own, so that a program that never calls it links none of this folder.
#include "embed/embed.h"
#include "project/loading.h"
#include "project/native/builder.h"

cy_status cy_use_native_code(cy_world *world) {
    if (!cy_embed_is_idle(world, "cy_use_native_code"))
        return CY_INVALID;
    cy_project *project = cy_project_of(world);
    if (!project)
        return CY_OUT_OF_MEMORY;
    if (!cy_builder_start(project))
        return cy_project_conclude(project, CY_REFUSED);
    // C is generated as a class is compiled.
    CY_EACH (const cy_asset, asset, project->classes)
        if (asset->cls->code && !asset->cls->code->c_source)
            return cy_reload(world, CY_RELOAD_FORCE);
    return CY_OK;
}
