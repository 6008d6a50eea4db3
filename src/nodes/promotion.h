// What an Operator's types make of it: the types of its wildcard pins, and the function that it calls.
#ifndef CY_NODES_PROMOTION_H
#define CY_NODES_PROMOTION_H

#include "nodes/pins.h"

// Such as "Add" or "Less". Empty if the node does not say.
typedef struct cy_operator {
    char name[32];
} cy_operator;

cy_operator cy_operator_of(const cy_node *node);
bool cy_operator_compares(const cy_operator *operation);
// A, B, or an added pin.
bool cy_pin_is_operand(const cy_pin *pin);

// The type that an operation on the two is done in. Either may be NULL.
const cy_type *cy_promote(const cy_type *a, const cy_type *b);
// The library function for operands of those types, which may need converting. NULL if there is none.
const cy_function *cy_operator_function(cy_registry *registry, const cy_operator *operation, const cy_type *a,
                                        const cy_type *b);

void cy_resolve_operator(const cy_scope *scope, cy_node *node);

#endif
