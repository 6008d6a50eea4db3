// Settling what a merge could not decide. cy_conflicts_list gives a document's conflicts.
#ifndef CY_REVIEW_MERGE_CONFLICTS_H
#define CY_REVIEW_MERGE_CONFLICTS_H

#include "formats/conflicts.h"
#include "graph/scope.h"

typedef enum cy_merge_side { CY_OURS, CY_THEIRS } cy_merge_side;

enum { CY_ALL_CONFLICTS = 0 };

// Adds to `json` the scope's Blueprint, which has its pins, with the conflict of that number (from 1) decided
// for `winner`. The text is .bp.json whatever the document came from, and is not in its saved form: load it
// with CY_FILE_AS_JSON, then save that. False after reporting an error.
bool cy_conflicts_settle(const cy_scope *scope, uint32_t number, cy_merge_side winner, cy_text *json,
                         cy_diagnostics *diagnostics);

#endif
