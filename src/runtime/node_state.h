// Finding what one node keeps in an object.
#ifndef CY_RUNTIME_NODE_STATE_H
#define CY_RUNTIME_NODE_STATE_H

#include "runtime/code.h"

// The sort of what cy_lower_state gives.
#define CY_OWN_STATE "state"

// `node` is the key of its site.
static inline cy_key cy_node_storage_key(cy_key node, const char *sort, const char *id) {
    return cy_key_join(node, cy_key_join(cy_key_of(sort), cy_key_of(id)));
}

// In the class's own installed code. NULL if the node has no state of that name.
static inline const cy_field *cy_node_find_state(const cy_class *cls, cy_key node, const char *name) {
    cy_key key = cy_node_storage_key(node, CY_OWN_STATE, name);
    CY_EACH (const cy_field, state, cls->code->state)
        if (state->key == key)
            return state;
    return NULL;
}

#endif
