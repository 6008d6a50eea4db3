// The language of a Math Expression, such as `clamp(Health - Damage * 2, 0, 100) > 50 && !Dead`.
#ifndef CY_NODES_FORMULA_H
#define CY_NODES_FORMULA_H

#include "graph/scope.h"

// One of the three pointers is set.
typedef struct cy_formula_step {
    const char *literal;
    const char *name;            // Of an input or a variable
    const cy_function *function; // Takes the newest `argument_count` values, and gives one
    uint32_t argument_count;
    const cy_type *type; // Of the value that it gives
} cy_formula_step;

typedef struct cy_formula {
    cy_arena *arena;
    cy_registry *registry;
    const cy_type *(*type_of)(void *user, const char *name); // NULL for a name that means nothing
    void *user;
    CY_LIST(cy_formula_step) steps; // In postfix order
    const char *problem;
} cy_formula;

// Fills in `steps`. Otherwise gives false and sets `problem`, unless memory ran out.
bool cy_formula_parse(cy_formula *formula, const char *text);

#endif
