// A document to Unreal 5's clipboard text.
#ifndef CY_FORMATS_UNREAL_WRITE_H
#define CY_FORMATS_UNREAL_WRITE_H

#include "graph/scope.h"

// Adds the scope's Blueprint, which must be settled, to `text`. If the text cannot carry all of it, reports
// each thing that stands in the way, adds nothing and gives false.
bool cy_write_unreal_text(const cy_scope *scope, cy_text *text, cy_diagnostics *diagnostics);

#endif
