// Files to documents, and back.
#ifndef CY_FORMATS_FORMATS_H
#define CY_FORMATS_FORMATS_H

#include "graph/scope.h"

typedef struct cy_source {
    const char *file; // For messages
    const char *name; // For a Blueprint whose text gives it none
    const char *bytes;
    size_t size;
} cy_source;

// Each gives a document that has yet to be settled, or NULL after reporting an error with its line.
cy_blueprint *cy_read_unreal_text(cy_heap *heap, const cy_source *source, cy_diagnostics *diagnostics);
cy_blueprint *cy_read_json(cy_heap *heap, const cy_source *source, cy_diagnostics *diagnostics);

// Adds the scope's Blueprint, which has been settled, as a .bp.json file. False after reporting an error.
bool cy_write_json(const cy_scope *scope, cy_text *text, cy_diagnostics *diagnostics);

#endif
