// "Did you mean": the nearest name to a misspelt one. It allocates nothing.
//
// Case, spaces, hyphens and underscores do not count, and two letters swapped are one edit.
#ifndef CY_BASE_SUGGESTION_H
#define CY_BASE_SUGGESTION_H

#include "base/diagnostics.h"

enum {
    CY_LONGEST_SUGGESTION = 80, // In bytes
    CY_MOST_CANDIDATES = 10000, // For one name
    CY_MOST_SUGGESTIONS = 200,  // Among the complaints of one load, so that its work stays linear
};

typedef struct cy_suggestion {
    const char *written;
    char letters[CY_LONGEST_SUGGESTION];
    unsigned length, distance, candidates_left;
    // To end a message with: `; did you mean "Name"?`, or empty while nothing is near.
    char hint[CY_LONGEST_SUGGESTION + 20];
} cy_suggestion;

// `written` may be NULL. `earlier` has the complaints so far, or is NULL where there can be only one.
cy_suggestion cy_suggestion_for(const char *written, const cy_diagnostics *earlier);
// Each offers a candidate, and gives false once no more will be looked at. The first of equals wins.
bool cy_suggest(cy_suggestion *suggestion, const char *name);
bool cy_suggest_chars(cy_suggestion *suggestion, const char *name, size_t length);
// Suggests `name` if what was written is near its `title`.
bool cy_suggest_titled(cy_suggestion *suggestion, const char *name, const char *title);

#endif
