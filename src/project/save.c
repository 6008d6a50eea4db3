#include "project/save.h"

#include "formats/formats.h"
#include "formats/unreal/write.h"
#include "graph/rebuild.h"
#include "project/files.h"
#include "project/platform.h"

#include <string.h>

typedef struct saver {
    const char *extension;
    bool (*write)(const cy_scope *scope, cy_text *text, cy_diagnostics *diagnostics);
} saver;

static const saver *saver_for(const char *path) {
    static const saver savers[] = {{".json", cy_write_json}, {".t3d", cy_write_unreal_text}};
    for (size_t i = 0; i < CY_COUNT(savers); i++)
        if (cy_equal_folded(strrchr(path, '.'), savers[i].extension))
            return &savers[i];
    return NULL;
}

bool cy_project_can_save_as(const char *path) {
    return saver_for(path) != NULL;
}

static bool replace_file(const char *path, const cy_text *text, cy_diagnostics *diagnostics) {
    int error = cy_platform_write_output(path, text);
    if (error)
        cy_report(diagnostics, CY_ERROR, "unwritable", (cy_place){.file = path}, "cannot be written: %s",
                  strerror(error));
    return !error;
}

bool cy_project_is_complete(const cy_project *project) {
    return !project->diagnostics.arena.heap.failed;
}

bool cy_project_settle(const cy_project *project, const cy_asset *asset) {
    cy_scope scope = cy_project_scope(project, asset);
    bool is_settled = asset->state == CY_ASSET_DECLARED && asset->blueprint->kind != CY_BLUEPRINT_INTERFACE;
    return is_settled || cy_blueprint_settle(&scope, asset->blueprint);
}

bool cy_project_save(const cy_project *project, const cy_asset *asset, const char *path,
                     cy_diagnostics *diagnostics) {
    cy_scope scope = cy_project_scope(project, asset);
    if (!cy_project_settle(project, asset)) {
        cy_report_out_of_memory(diagnostics, (cy_place){.file = path});
        return false;
    }
    cy_text text = {.heap = &project->world->heap};
    const saver *format = saver_for(path);
    bool ok = (format ? format->write : cy_write_unreal_text)(&scope, &text, diagnostics) &&
              replace_file(path, &text, diagnostics);
    if (ok)
        cy_files_note_saved(project, asset, path, &text);
    cy_text_free(&text);
    return ok;
}
