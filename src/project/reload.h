// Hot reload: one transaction, applied between calls. If any step fails, the old program runs on untouched.
#ifndef CY_PROJECT_RELOAD_H
#define CY_PROJECT_RELOAD_H

#include "project/project.h"

typedef struct cy_reload_options {
    bool force; // Takes every struct and Blueprint, changed or not
    bool purge; // Drops parked values
} cy_reload_options;

// It belongs to the project, and lasts until the next reload. Each list is in a stable order.
typedef struct cy_reload_report {
    cy_names changed_files;
    cy_names changed_types; // Structs and enums, those that only contain a changed one included
    cy_names recompiled;    // Blueprints
    cy_names parked;        // All that now are, as "Item.Weight"
    cy_names needs_saving;  // Files whose nodes were rebuilt
    size_t rebuilt_nodes, migrated_objects, migrated_values, cancelled_waits;
} cy_reload_report;

typedef enum cy_reload_status {
    CY_RELOAD_DONE,
    CY_RELOAD_UNCHANGED,
    CY_RELOAD_DEFERRED, // A call is running. It is applied when the outermost call or tick has returned.
    CY_RELOAD_FAILED,
} cy_reload_status;

typedef void cy_reload_listener(void *user, cy_reload_stage stage, const cy_reload_report *report);

bool cy_project_add_listener(cy_project *project, cy_reload_listener *listener, void *user);

// Takes in whatever differs from the running program: files, by their content; files that have appeared in a
// loaded folder, or been loaded since the last build; and documents that have been edited. The project's
// diagnostics are replaced by this reload's.
cy_reload_status cy_project_reload(cy_project *project, cy_reload_options options);
const cy_reload_report *cy_project_last_report(const cy_project *project);

// A key of the content of everything that a reload would read. A watcher reloads when it moves.
cy_key cy_project_content_key(cy_project *project);

#endif
