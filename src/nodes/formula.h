// The language of a Math Expression, such as `clamp(Health - Damage * 2, 0, 100) > 50 && !Dead`.
#ifndef CY_NODES_FORMULA_H
#define CY_NODES_FORMULA_H

#include "graph/scope.h"

// One of the three pointers is set.
typedef struct cy_math_step {
    const char *literal;
    const char *name;            // Of an input or a variable
    const cy_function *function; // Takes the newest `argument_count` values, and gives one
    uint32_t argument_count;
    const cy_type *type; // Of the value that it gives
} cy_math_step;

typedef struct cy_math_expression {
    cy_arena *arena;
    cy_registry *registry;
    const cy_type *(*type_of)(void *user, const char *name); // NULL for a name that means nothing
    void *user;
    CY_LIST(cy_math_step) steps; // In postfix order
    const char *problem;
} cy_math_expression;

// Fills in `steps`. Otherwise gives false and sets `problem`, unless memory ran out.
bool cy_math_expression_parse(cy_math_expression *formula, const char *text);

#endif
