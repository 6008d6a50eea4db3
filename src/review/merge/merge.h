// Merging three versions of a Blueprint, by id. docs/review.md gives the rules.
#ifndef CY_REVIEW_MERGE_MERGE_H
#define CY_REVIEW_MERGE_MERGE_H

#include "graph/scope.h"

// Adds the result to `json`, conflicts and all, in the form that cy_conflicts_settle gives. The Blueprints
// must have their pins. `base` is NULL if both sides made the file. False after reporting an error.
bool cy_merge(const cy_scope *base, const cy_scope *ours, const cy_scope *theirs, cy_text *json,
              cy_diagnostics *diagnostics);

#endif
