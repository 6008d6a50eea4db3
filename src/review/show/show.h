// Blueprints as pseudo-code. docs/review.md describes the language.
#ifndef CY_REVIEW_SHOW_SHOW_H
#define CY_REVIEW_SHOW_SHOW_H

#include "project/project.h"

typedef enum cy_show_result {
    CY_SHOWN,
    CY_SHOW_NO_SUCH_GRAPH,
    CY_SHOW_TOO_LONG, // Past CY_MAX_STATEMENTS, once pure nodes are copied to their consumers
    CY_SHOW_OUT_OF_MEMORY,
} cy_show_result;

// Appends the listing of the asset, with no line break after the last line, or with `graph_name` that of one
// graph. The project has been built, with or without errors. Working memory comes from the text's heap.
cy_show_result cy_show(cy_text *text, const cy_project *project, const cy_asset *asset,
                       const char *graph_name);

#endif
