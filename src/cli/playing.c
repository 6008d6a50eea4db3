#include "cli/playing.h"

#include "cli/progress.h"
#include "project/native/builder.h"

bool cy_cli_take_playing_flag(cy_arguments *arguments, int flag, const char *value) {
    cy_world_config *world = &arguments->world;
    uint64_t count = 0;
    bool is_valid = true;
    if (flag == CY_FLAG_STUB) {
        world->stub_externals = true;
    } else if (flag == CY_FLAG_NATIVE) {
        arguments->compile.generate_c = true;
    } else if (flag == CY_FLAG_SEED) {
        is_valid = cy_cli_parse_count("--seed", value, 0, UINT64_MAX, &world->seed);
    } else if (flag == CY_FLAG_MAX_LOOPS) {
        is_valid = cy_cli_parse_count("--max-loops", value, 1, INT64_MAX, &count);
        world->max_loops = (int64_t)count;
    } else {
        is_valid = cy_cli_parse_count("--max-depth", value, 1, INT32_MAX, &count);
        world->max_depth = (uint32_t)count;
    }
    return is_valid;
}

int cy_cli_build_native_code(cy_project *project) {
    cy_diagnostics_free(&project->diagnostics);
    cy_progress_set("building native code with the C compiler", 0, 0, NULL);
    int exit_code = !cy_builder_start(project)          ? CY_EXIT_USAGE
                    : !cy_builder_update(project, true) ? CY_EXIT_FAILED
                                                        : CY_EXIT_OK;
    cy_cli_log_all(&project->diagnostics);
    return exit_code;
}
