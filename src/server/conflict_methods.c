// The conflicts that a merge has left in a file.
#include "formats/json/strings.h"
#include "review/merge/conflicts.h"
#include "server/calls.h"

static json_t *list(cy_request *request) {
    json_t *found = json_array();
    cy_conflicts conflicts = cy_conflicts_list(request->blueprint, request->arena);
    CY_EACH (const cy_conflict, conflict, conflicts) {
        const char *graph = conflict->graph_id, *node = conflict->place.node_id;
        found = cy_appended(
            found, json_pack("{si so so so so* so*}", "number", (int)conflict_index + 1, "what",
                             cy_json_string(conflict->what), "ours", cy_json_string(conflict->ours), "theirs",
                             cy_json_string(conflict->theirs), "graph", graph ? cy_json_string(graph) : NULL,
                             "node", node ? cy_json_string(node) : NULL));
    }
    return found;
}

static bool write_settled(cy_request *request, uint32_t number, cy_merge_side winner, cy_text *json) {
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, &request->arena->heap);
    bool is_written = cy_conflicts_settle(&request->scope, number, winner, json, &diagnostics);
    if (!is_written && diagnostics.list.count)
        cy_decline(request, "%s", diagnostics.list.items[0]->message);
    cy_diagnostics_free(&diagnostics);
    return is_written;
}

static json_t *settle(cy_request *request) {
    const char *keep = cy_param_string(request, "keep");
    int32_t number = cy_param_int(request, "number", 0);
    uint32_t count = cy_conflicts_list(request->blueprint, request->arena).count;
    if (!cy_equal(keep, "ours") && !cy_equal(keep, "theirs"))
        return cy_decline(request, "`keep` is ours or theirs, not '%s'", keep);
    if (number < 1 || (uint32_t)number > count)
        return cy_decline(request, "%s has no conflict %d", request->file->name, (int)number);

    cy_workspace *workspace = request->workspace;
    cy_folder_file *file = cy_workspace_home_of(workspace, request->file);
    cy_content settled = {CY_FILE_AS_JSON, {.heap = &request->arena->heap}};
    if (!write_settled(request, (uint32_t)number, cy_equal(keep, "ours") ? CY_OURS : CY_THEIRS,
                       &settled.bytes) ||
        !cy_step_put(workspace, file, &settled))
        return NULL;
    workspace->needs_build = true;
    // Reading it back and writing it again gives the form in which files are saved.
    return cy_request_redeclare(request) && cy_workspace_store(workspace, file, &request->problem)
               ? json_null()
               : NULL;
}

const cy_method cy_conflict_methods[] = {
    {"conflict.list", "file:s", list, CY_READS_ONLY},
    {"conflict.settle", "file:s number:i keep:s", settle, CY_EDITS_DECLARATIONS, "Settle conflict"},
    {0},
};
