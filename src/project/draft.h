// What a project's documents declare as they stand. The running world learns of an edit only at a reload, but
// an editor must be able to add a variable and then, at once, a node that reads it.
#ifndef CY_PROJECT_DRAFT_H
#define CY_PROJECT_DRAFT_H

#include "project/project.h"

// Zeroed but for `register_natives`, which gives a registry all that the project's world has from C. It may
// outlive the project.
typedef struct cy_draft {
    bool (*register_natives)(cy_registry *registry);
    cy_project *project; // Declared and never compiled, in a world of its own. The documents are borrowed.
    uint64_t last_mark;
} cy_draft;

// Gives the document's counterpart in `draft->project`, for cy_project_scope. It lasts
// until the next call, and every document then has a mark. NULL when out of memory.
const cy_asset *cy_draft_asset(cy_draft *draft, const cy_project *project, const cy_blueprint *blueprint);
// As cy_project_save, for one of the project's assets that has been edited since the last reload.
bool cy_draft_save(cy_draft *draft, cy_project *project, cy_asset *asset, const char *path,
                   cy_diagnostics *diagnostics);
// After an edit that may have changed what is declared, and at the end, when it frees the draft's memory.
void cy_draft_forget(cy_draft *draft);

// NULL if the project does not have the document.
cy_asset *cy_project_asset_with(const cy_project *project, const cy_blueprint *blueprint);

#endif
