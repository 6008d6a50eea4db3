// The variables and methods that a Blueprint's dispatchers and Timelines give its class.
#ifndef CY_PROJECT_IMPLIED_H
#define CY_PROJECT_IMPLIED_H

#include "project/project.h"

typedef struct cy_implied_method {
    cy_function function; // Without its parameters
    cy_declarations inputs;
    cy_place place;
} cy_implied_method;

typedef struct cy_implied {
    cy_arena *arena; // Holds the lists, and says if memory ran out
    cy_declarations variables;
    CY_LIST(cy_implied_method *) methods;
} cy_implied;

cy_implied cy_implied_members(cy_arena *arena, const cy_asset *asset);
// The variable that holds a dispatcher's bindings.
cy_declaration cy_dispatcher_variable(const char *id, const char *name);

#endif
