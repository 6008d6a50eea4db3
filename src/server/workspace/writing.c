// From documents back to texts.
#include "server/workspace/state.h"

#include "formats/unreal/write.h"
#include "project/platform.h"

bool cy_workspace_write(const cy_workspace *workspace, const cy_asset *asset, bool as_unreal, cy_text *text,
                        cy_text *problem) {
    cy_project *project = cy_workspace_project(workspace);
    cy_scope scope = cy_project_scope(project, asset);
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, text->heap);
    text->heap->failed = project->world->heap.failed = false;
    bool is_written = (as_unreal ? cy_write_unreal_text : cy_write_json)(&scope, text, &diagnostics);
    if (!is_written)
        cy_explain(problem, "%s",
                   diagnostics.list.count ? diagnostics.list.items[0]->message : "out of memory");
    text->heap->failed |= diagnostics.arena.heap.failed;
    cy_diagnostics_free(&diagnostics);
    return is_written;
}

bool cy_workspace_store(cy_workspace *workspace, cy_folder_file *file, cy_text *problem) {
    bool is_unreal = cy_has_extension(file->name, CY_UNREAL_EXTENSION);
    cy_content content = {is_unreal ? CY_FILE_AS_JSON : CY_FILE_AS_NAMED, {.heap = &workspace->heap}};
    bool is_stored = cy_workspace_write(workspace, file->open->asset, false, &content.bytes, problem) &&
                     (cy_step_put(workspace, file, &content) || cy_explain(problem, "out of memory"));
    cy_text_free(&content.bytes);
    file->followed_key = 0;
    return is_stored;
}

static bool is_writable(const cy_folder_file *file) {
    return file->open && file->open->asset && !file->open->is_read_only;
}

bool cy_workspace_note_following(cy_workspace *workspace) {
    bool has_run_out = workspace->heap.failed = false;
    cy_text text = {.heap = &workspace->heap}, ignored = {.heap = &workspace->heap};
    CY_EACH (cy_folder_file, file, workspace->files) {
        cy_text_truncate(&text, 0);
        bool has_followed = is_writable(file) && file->open->asset->needs_saving &&
                            cy_workspace_write(workspace, file->open->asset, false, &text, &ignored);
        file->followed_key = has_followed ? cy_key_of_content(&text) : 0;
        has_run_out |= workspace->heap.failed;
    }
    cy_text_free(&text);
    cy_text_free(&ignored);
    return !has_run_out;
}

bool cy_workspace_redeclare(cy_workspace *workspace, cy_text *problem) {
    size_t size = (workspace->files.count + 1) * sizeof(cy_key);
    cy_key *before = cy_alloc(&workspace->heap, size);
    if (!before)
        return cy_explain(problem, "out of memory");
    CY_EACH (const cy_folder_file, file, workspace->files)
        before[file_index] = file->followed_key;
    workspace->needs_build = true;
    bool is_done = cy_workspace_build_if_needed(workspace, problem);
    // A file that was already out of date is left alone, unless this edit has reached it.
    CY_EACH (cy_folder_file, file, workspace->files)
        if (is_done && is_writable(file) &&
            (file->is_edited || (file->followed_key && file->followed_key != before[file_index])))
            is_done = cy_workspace_store(workspace, file, problem);
    cy_free(&workspace->heap, before, size);
    return is_done;
}
