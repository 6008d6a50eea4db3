// How Unreal's copy of a node differed from the pins that its class describes.
//
// A file that stores no pins keeps these differences, so that the node goes back to Unreal as it came. They
// wait on the node until it has its pins. One that no longer fits, because a declaration has changed, is
// dropped.
#ifndef CY_GRAPH_PASTED_H
#define CY_GRAPH_PASTED_H

#include "graph/document.h"

typedef enum cy_presence {
    CY_IN_BOTH,
    CY_ONLY_PASTED,    // Such as the hidden target of a library's function
    CY_ONLY_DESCRIBED, // Such as a parameter that a later Unreal added
} cy_presence;

// The flags that Unreal's text gives a pin, besides its being an orphan.
enum { CY_PASTED_FLAGS = CY_PIN_HIDDEN | CY_PIN_REFERENCE | CY_PIN_CONST };

// What does not differ is NULL.
typedef struct cy_pasted_pin {
    const char *id;
    cy_direction direction;
    cy_presence presence;
    const char *name;
    const cy_type_ref *type;
    const char *literal, *default_literal;
    bool has_flags;
    uint32_t flags;
    cy_properties properties;
} cy_pasted_pin;

// Whether a described pin may take this name, or this type, and mean the same.
bool cy_pin_can_take_name(const cy_pin *pin, const char *name);
bool cy_pin_can_take_type(const cy_pin *pin, const cy_type_ref *type);

// In Unreal's order. NULL when out of memory.
cy_pasted_pin *cy_edit_add_pasted_pin(cy_node *node, const cy_pasted_pin *like);
// Makes the pins as they were pasted, and forgets the differences. False when out of memory.
bool cy_node_restore_pasted(cy_node *node);

// For a table of the pins of any number of nodes.
static inline cy_key cy_pin_key(const cy_node *node, cy_direction direction, const char *id) {
    return cy_key_join(cy_key_join(cy_key_of_pointer(node), direction), cy_key_of(id));
}

// Whether the node's series could have it.
bool cy_pin_suits_series(const cy_pin *pin);

#endif
