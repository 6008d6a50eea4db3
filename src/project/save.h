// Documents to files.
#ifndef CY_PROJECT_SAVE_H
#define CY_PROJECT_SAVE_H

#include "project/project.h"

// After running out of memory, a document may be only partly built.
bool cy_project_is_complete(const cy_project *project);
// The build gives nodes their pins only in what it compiles, and this in the rest. False when out of memory.
bool cy_project_settle(const cy_project *project, const cy_asset *asset);
// Whether the path's extension names a format that can be written.
bool cy_project_can_save_as(const char *path);
// After the project has been built, with errors or without. The file is replaced whole or not at all, and is
// not touched if it would not change. Any other extension means Unreal text, or the format of the
// asset's own file. False after reporting an error to `diagnostics`.
bool cy_project_save(const cy_project *project, const cy_asset *asset, const char *path,
                     cy_diagnostics *diagnostics);

// Replaces a document's file, keeping any title or notes that are around it. Gives an errno value.
int cy_rewrite_file(const char *path, cy_text *text);

#endif
