#include "project/draft.h"

#include "project/files.h"
#include "project/passes.h"
#include "project/platform.h"
#include "project/save.h"

#include <string.h>

void cy_draft_forget(cy_draft *draft) {
    cy_project *project = draft->project;
    if (!project)
        return;
    CY_EACH (cy_asset, asset, project->assets)
        asset->blueprint = NULL;
    cy_project_close(project);
    draft->project = NULL;
}

// A document that is new has no mark, even if it lies where an old one did.
static bool is_current(const cy_draft *draft, const cy_project *project) {
    if (!draft->project || draft->project->documents.count != project->documents.count)
        return false;
    CY_EACH (const cy_blueprint, blueprint, project->documents)
        if (!blueprint->mark || blueprint != draft->project->documents.items[blueprint_index])
            return false;
    return true;
}

static bool borrow(cy_draft *draft, const cy_asset *original) {
    cy_heap *heap = &draft->project->world->heap;
    cy_asset *asset = cy_alloc(heap, sizeof *asset);
    if (!asset)
        return false;
    *asset = (cy_asset){.blueprint = original->blueprint, .path = original->path};
    if (!cy_project_list(draft->project, asset)) {
        cy_free(heap, asset, sizeof *asset);
        return false;
    }
    if (!asset->blueprint->mark)
        asset->blueprint->mark = ++draft->last_mark;
    cy_project_name_asset(draft->project, asset);
    return true;
}

static bool declare(cy_draft *draft, const cy_project *project) {
    cy_world_config config = {.max_memory = project->world->config.max_memory};
    draft->project = cy_project_open(&config, draft->register_natives);
    if (!draft->project)
        return false;
    draft->project->borrows_documents = true;
    CY_EACH (const cy_asset, asset, project->assets)
        if (!asset->is_retired && !borrow(draft, asset))
            return false;
    // What is wrong with the declarations is for a reload to report.
    cy_project_share_aliases(draft->project);
    cy_project_declare_types(draft->project);
    cy_project_declare_classes(draft->project);
    return !draft->project->world->heap.failed;
}

cy_asset *cy_project_asset_with(const cy_project *project, const cy_blueprint *blueprint) {
    CY_EACH (cy_asset, asset, project->assets)
        if (asset->blueprint == blueprint)
            return asset;
    return NULL;
}

const cy_asset *cy_draft_asset(cy_draft *draft, const cy_project *project, const cy_blueprint *blueprint) {
    if (!is_current(draft, project)) {
        cy_draft_forget(draft);
        if (!declare(draft, project)) {
            cy_draft_forget(draft);
            return NULL;
        }
    }
    return cy_project_asset_with(draft->project, blueprint);
}

static bool is_in_loaded_folder(const cy_project *project, const char *path) {
    const char *name = cy_platform_file_name(path);
    size_t length = (size_t)(name - path);
    for (uint32_t i = 0; length && *name != '.' && i < project->files->folders.count; i++) {
        const char *folder = project->files->folders.items[i].path;
        size_t size = strlen(folder);
        if ((size == length || size + 1 == length) && strncmp(folder, path, size) == 0)
            return cy_files_is_in_folders(project, path);
    }
    return false;
}

// Otherwise the next reload would find the new file, and take it for a second document of the same name.
static void adopt_file(cy_project *project, cy_asset *asset, const char *path) {
    cy_file *file =
        !asset->file && is_in_loaded_folder(project, path) ? cy_files_find_or_add(project, path) : NULL;
    if (file && !file->is_built && !file->is_pending) {
        file->is_built = true;
        asset->file = file;
    }
}

bool cy_draft_save(cy_draft *draft, cy_project *project, cy_asset *asset, const char *path,
                   cy_diagnostics *diagnostics) {
    const cy_asset *counterpart = cy_draft_asset(draft, project, asset->blueprint);
    if (!counterpart) {
        cy_report_out_of_memory(diagnostics, (cy_place){.file = path});
        return false;
    }
    if (!cy_project_save(draft->project, counterpart, path, diagnostics))
        return false;
    cy_text bytes = {.heap = &project->world->heap};
    if (cy_platform_read_file(path, &bytes) == 0) {
        adopt_file(project, asset, path);
        cy_files_note_saved(project, asset, path, &bytes);
    }
    cy_text_free(&bytes);
    return true;
}
