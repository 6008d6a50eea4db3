// A folder's files as they are being edited.
//
// Each file's text is the truth, and an undo step is a change of texts. The documents are read from those
// texts and built, errors or not, in a world that never runs. They are replaced after an edit of
// declarations, an undo, or a change on disk, so keep no pointer into them from one request to the next.
#ifndef CY_SERVER_WORKSPACE_H
#define CY_SERVER_WORKSPACE_H

#include "server/session.h"

typedef struct cy_workspace cy_workspace;

typedef struct cy_open_file {
    const char *name; // As the protocol has it
    cy_asset *asset;  // NULL if it cannot be read
    uint64_t revision;
    bool is_read_only; // A script or a host file declares it
} cy_open_file;

cy_open_file *cy_workspace_find(const cy_workspace *workspace, const char *name);
// NULL for a document that is inferred.
cy_open_file *cy_workspace_file_of(const cy_workspace *workspace, const cy_blueprint *blueprint);
// The file that a cy_place names, whether it comes from this project or from one that is playing.
cy_open_file *cy_workspace_file_at_place(const cy_workspace *workspace, const char *place_file);
cy_project *cy_workspace_project(const cy_workspace *workspace);

// Moves on whenever a text does, on disk too.
uint64_t cy_workspace_revision(const cy_workspace *workspace);
// Makes today's texts, unsaved ones too, what that project's next build or reload takes in. It may already
// have loaded the folder, as an attached game has. False after reporting to its diagnostics.
bool cy_workspace_offer(cy_workspace *workspace, cy_project *project);

#endif
