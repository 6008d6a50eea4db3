// Names as people read them.
#ifndef CY_GRAPH_WORDING_H
#define CY_GRAPH_WORDING_H

#include "graph/scope.h"

// What these make is in the arena, and is never NULL. The arena's heap says if memory ran out.

// "Max Health" for MaxHealth, max_health or MaxHealth_2_<GUID>.
const char *cy_friendly_name(cy_arena *arena, const char *name);
// The same, without the `b` that starts a boolean's name.
const char *cy_friendly_variable(cy_arena *arena, const char *name, const cy_type_ref *type);
const char *cy_phrase(cy_arena *arena, const char *format, ...) CY_PRINTF(2, 3);

typedef struct cy_wording {
    const char *title;  // "Add Unique", "int + int"
    const char *symbol; // What a compact node shows in its place: "ADDUNIQUE", "+". Otherwise NULL.
} cy_wording;

// Of a function of Unreal's libraries. `function` may be NULL.
cy_wording cy_library_wording(cy_arena *arena, const char *name, const cy_function *function);
// Of an operation such as Add or LessEqual. Both are NULL if there is none of that name.
cy_wording cy_operator_wording(const char *name);

#endif
