#include "project/save.h"

#include "formats/as_saved.h"
#include "formats/formats.h"
#include "formats/unreal/write.h"
#include "graph/rebuild.h"
#include "project/files.h"
#include "project/platform.h"

#include <errno.h>
#include <string.h>

typedef struct saver {
    const char *extension;
    bool (*write)(const cy_scope *scope, cy_text *text, cy_diagnostics *diagnostics);
} saver;

static const saver *saver_for(const char *path) {
    static const saver savers[] = {{".json", cy_write_json}, {".t3d", cy_write_unreal_text}};
    for (size_t i = 0; i < CY_COUNT(savers); i++)
        if (cy_has_extension(path, savers[i].extension))
            return &savers[i];
    return NULL;
}

bool cy_project_can_save_as(const char *path) {
    return saver_for(path) != NULL;
}

int cy_rewrite_file(const char *path, cy_text *text) {
    cy_text old = {.heap = text->heap};
    int error = cy_platform_read_file(path, &old);
    bool is_ready = error ? error != ENOMEM : cy_keep_surroundings(text, cy_span_of_text(&old));
    cy_text_free(&old);
    return is_ready ? cy_platform_replace_file(path, text) : ENOMEM;
}

static bool replace_file(const char *path, bool is_own, cy_text *text, cy_diagnostics *diagnostics) {
    int error = is_own ? cy_rewrite_file(path, text) : cy_platform_write_output(path, text);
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
    bool is_own = asset->file && cy_equal(asset->file->path, path);
    const saver *format = saver_for(is_own && !saver_for(path) && asset->file->is_json ? ".json" : path);
    bool ok = (format ? format->write : cy_write_unreal_text)(&scope, &text, diagnostics) &&
              replace_file(path, is_own, &text, diagnostics);
    if (ok)
        cy_files_note_saved(project, asset, path, &text);
    cy_text_free(&text);
    return ok;
}
