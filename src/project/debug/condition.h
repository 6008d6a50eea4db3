// The language of a breakpoint's condition, such as `Health < 10 && Target.Team != "Red"`.
//
// A Math Expression's formula needs its types when it is parsed, and runs by calling functions. A condition
// is checked before its node need exist, and must run nothing.
#ifndef CY_PROJECT_DEBUG_CONDITION_H
#define CY_PROJECT_DEBUG_CONDITION_H

#include "runtime/object.h"

enum { CY_CONDITION_PROBLEM_SIZE = 256 };

// A value in place. `value` is NULL if there is none.
typedef struct cy_found {
    const cy_type *type;
    const void *value;
} cy_found;

typedef struct cy_condition_scope {
    const cy_objects *objects;
    cy_found (*look_up)(const void *user, const char *name);
    const void *user;
} cy_condition_scope;

// Each leaves `problem` empty, or else gives false and says why in it. Neither allocates.
bool cy_condition_check(const char *text, char *problem);
bool cy_condition_holds(const char *text, const cy_condition_scope *scope, char *problem);

#endif
