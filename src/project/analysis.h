// What a host may want to know of a built project before it runs anything.
//
// Answers live in `arena`, whose heap says if memory ran out.
#ifndef CY_PROJECT_ANALYSIS_H
#define CY_PROJECT_ANALYSIS_H

#include "project/project.h"

// All that some entries can call, directly or not. Zeroed but for the first two fields, it is empty.
typedef struct cy_reach {
    const cy_project *project;
    cy_arena *arena;
    CY_LIST(const cy_callee *) externals; // The unbound ones
    bool can_wait;
    cy_table functions;
    cy_table played; // The classes whose Timelines have been added
} cy_reach;

// Exactly this function is entered, but a call in a graph may go to any override.
void cy_reach_add(cy_reach *reach, const cy_function *entry);
// `KismetSystemLibrary.LineTraceSingle`
const char *cy_external_name(cy_arena *arena, const cy_function *external);
// The name of each external call and event once, in the order met, whether or not anything runs it.
cy_names cy_project_externals(cy_project *project, cy_arena *arena);

typedef struct cy_unset_variable {
    const cy_class *owner;
    const cy_field *variable;
    const cy_node *reader; // The first
} cy_unset_variable;

typedef CY_LIST(cy_unset_variable *) cy_unset_variables;

// The inferred variables that some graph reads and none sets.
cy_unset_variables cy_project_unset_variables(const cy_project *project, cy_arena *arena);

#endif
