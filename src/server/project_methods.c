// The project as a whole: its files, saving, undo and redo.
#include "server/calls.h"

#include "formats/json/spelling.h"
#include "formats/json/strings.h"

static json_t *with_flag(json_t *object, const char *key, bool is_set) {
    return is_set ? cy_with(object, key, json_true()) : object;
}

static json_t *describe_file(const cy_workspace *workspace, const cy_open_file *open) {
    const cy_folder_file *file = cy_workspace_home_of(workspace, open);
    const cy_blueprint *blueprint = open->asset ? open->asset->blueprint : NULL;
    json_t *json = json_pack("{so so ss sI}", "file", cy_json_string(open->name), "name",
                             cy_json_string(blueprint ? blueprint->name : open->name), "kind",
                             blueprint ? cy_json_file_kinds[blueprint->kind].word : "unreadable", "revision",
                             (json_int_t)open->revision);
    json = with_flag(json, "unsaved", cy_folder_file_is_unsaved(file));
    json = with_flag(json, "readOnly", open->is_read_only || !blueprint);
    json = with_flag(json, "conflict", cy_folder_file_has_conflict(file));
    return json;
}

static json_t *title_of_step(const cy_workspace *workspace, uint32_t index) {
    return index < workspace->steps.count
               ? cy_json_string(cy_text_string(&workspace->steps.items[index].title))
               : NULL;
}

json_t *cy_describe_project(cy_workspace *workspace) {
    json_t *files = json_array(), *removed = NULL;
    CY_EACH (const cy_open_file, open, workspace->build->files)
        files = cy_appended(files, describe_file(workspace, open));
    CY_EACH (const cy_folder_file, file, workspace->files) {
        if (file->now.form == CY_FILE_ABSENT && cy_folder_file_is_unsaved(file)) {
            removed = removed ? removed : json_array();
            json_array_append_new(removed, cy_json_string(file->name));
        }
    }
    return json_pack("{so sI so* so* so so* so}", "folder", cy_json_string(workspace->real_folder),
                     "revision", (json_int_t)workspace->news, "undo",
                     title_of_step(workspace, workspace->done - 1), "redo",
                     title_of_step(workspace, workspace->done), "files", files, "removed", removed,
                     "diagnostics", cy_workspace_diagnostics(workspace));
}

// A script that writes a file and then asks should not have to wait for a poll.
static json_t *get_project(cy_request *request) {
    cy_workspace *workspace = request->workspace;
    if (!workspace->open_step.splices.count)
        cy_workspace_scan(workspace, false, &(cy_text){.heap = &request->arena->heap});
    return cy_describe_project(workspace);
}

cy_folder_file *cy_param_folder_file(cy_request *request) {
    const char *name = cy_param_string(request, "file");
    const cy_open_file *open = cy_workspace_find(request->workspace, name);
    cy_folder_file *file =
        open ? cy_workspace_home_of(request->workspace, open) : cy_folder_find(request->workspace, name);
    if (!file || (!open && file->now.form == CY_FILE_ABSENT && !cy_folder_file_is_unsaved(file)))
        return cy_decline(request, "the folder has no file %s", name);
    return file;
}

static json_t *resolve(cy_request *request) {
    const char *keep = cy_param_string(request, "keep");
    if (!cy_equal(keep, "mine") && !cy_equal(keep, "disk"))
        return cy_decline_params(request, "the parameter \"keep\" must be \"mine\" or \"disk\"");
    cy_folder_file *file = cy_param_folder_file(request);
    if (file && !cy_folder_file_has_conflict(file))
        return cy_decline(request, "%s has no conflict", file->name);
    return file && cy_workspace_resolve(request->workspace, file, cy_equal(keep, "mine"), &request->problem)
               ? json_null()
               : NULL;
}

static json_t *save(cy_request *request) {
    bool is_one = cy_param_string(request, "file") != NULL;
    const cy_folder_file *file = is_one ? cy_param_folder_file(request) : NULL;
    return (file || !is_one) && cy_workspace_save(request->workspace, file, &request->problem) ? json_null()
                                                                                               : NULL;
}

static json_t *describe_step(const cy_undo_step *step) {
    if (!step)
        return json_null();
    json_t *json = cy_file_result(step->file);
    if (step->graph.length)
        json = cy_with(json, "graph", cy_json_string(step->graph.chars));
    return json;
}

static json_t *undo(cy_request *request) {
    json_t *result = describe_step(cy_step_undo(request->workspace));
    if (!result) // A call that is refused changes nothing
        cy_step_redo(request->workspace);
    return result;
}

static json_t *redo(cy_request *request) {
    json_t *result = describe_step(cy_step_redo(request->workspace));
    if (!result) // A call that is refused changes nothing
        cy_step_undo(request->workspace);
    return result;
}

const cy_method cy_project_methods[] = {
    {"project.get", "", get_project, CY_READS_ONLY},
    {"project.examples", "", cy_list_examples, CY_READS_ONLY},
    {"project.addExample", "name:s", cy_add_example, CY_EDITS_DECLARATIONS, "Add example"},
    {"file.create", "name:s kind:s parent?:s", cy_create_file, CY_EDITS_DECLARATIONS, "Create file"},
    {"file.import", "name:s text?:s base64?:s", cy_import_file, CY_EDITS_DECLARATIONS, "Import file"},
    {"file.convert", "file:s", cy_convert_file, CY_EDITS_DECLARATIONS, "Convert file"},
    {"file.remove", "file:s", cy_remove_file, CY_EDITS_DECLARATIONS, "Remove file"},
    {"file.resolve", "file:s keep:s", resolve, CY_MANAGES},
    {"save", "file?:s", save, CY_MANAGES},
    {"undo", "", undo, CY_MANAGES},
    {"redo", "", redo, CY_MANAGES},
    {"batch", "calls:a title?:s", cy_run_batch, CY_MANAGES},
    {0},
};
