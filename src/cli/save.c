// Saving documents.
#include "project/save.h"
#include "cli/cli.h"

int cy_cli_save(const cy_project *project, const cy_asset *asset, const char *path) {
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, &project->world->heap);
    bool is_saved = cy_project_save(project, asset, path, &diagnostics);
    cy_cli_log_all(&diagnostics);
    int exit_code = is_saved ? CY_EXIT_OK : CY_EXIT_FAILED;
    CY_EACH (const cy_diagnostic, diagnostic, diagnostics.list)
        if (cy_equal(diagnostic->code, "unwritable"))
            exit_code = CY_EXIT_USAGE;
    cy_diagnostics_free(&diagnostics);
    return exit_code;
}
