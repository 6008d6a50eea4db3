#include "cli/merged.h"

#include "formats/conflicts.h"
#include "formats/unreal/write.h"
#include "project/platform.h"
#include "project/save.h"

#include <string.h>

static bool write_file(const cy_opened_version *result, cy_merged_output output,
                       cy_diagnostics *diagnostics) {
    cy_text text = {.heap = &result->project->world->heap};
    bool ok = (output.is_json ? cy_write_json : cy_write_unreal_text)(&result->scope, &text, diagnostics);
    int error = !ok                  ? 0
                : output.is_in_place ? cy_rewrite_file(output.path, &text)
                                     : cy_platform_write_output(output.path, &text);
    cy_text_free(&text);
    return ok && cy_cli_check_written(output.path, error);
}

static int judge(const cy_opened_version *result, const char *name, uint32_t conflicts, bool must_compile) {
    if (conflicts) {
        cy_cli_complain("%s has %u conflict%s; settle with `cyano resolve`, or in the editor", name,
                        (unsigned)conflicts, conflicts == 1 ? "" : "s");
        return CY_EXIT_FAILED;
    }
    if (!must_compile || !result->project->diagnostics.errors)
        return CY_EXIT_OK;
    CY_EACH (const cy_diagnostic, diagnostic, result->project->diagnostics.list)
        if (diagnostic->severity == CY_ERROR)
            cy_cli_log(NULL, diagnostic);
    cy_cli_complain("%s has both sides' edits and no conflict, but does not compile", name);
    return CY_EXIT_FAILED;
}

int cy_cli_write_merged(cy_versions *versions, const cy_arguments *arguments, const cy_opened_version *origin,
                        const cy_text *json, cy_merged_output output) {
    cy_opened_version result;
    if (!cy_version_open_json(versions, arguments, origin->asset->blueprint->file, json, &result))
        return CY_EXIT_USAGE;
    const char *name = versions->path ? versions->path : output.path, *file = result.asset->blueprint->file;
    CY_EACH (cy_diagnostic, diagnostic, result.project->diagnostics.list)
        if (cy_equal(diagnostic->place.file, file))
            diagnostic->place.file = name;
    result.asset->blueprint->file = name;

    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, &result.project->world->heap);
    bool is_written = write_file(&result, output, &diagnostics);
    uint32_t conflicts = is_written ? cy_conflicts_report(result.asset->blueprint, &diagnostics) : 0;
    cy_cli_log_all(&diagnostics);
    int exit_code = is_written ? judge(&result, name, conflicts, output.must_compile) : CY_EXIT_USAGE;
    cy_diagnostics_free(&diagnostics);
    cy_version_close(&result);
    return exit_code;
}
