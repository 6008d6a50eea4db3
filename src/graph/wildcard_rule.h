// The usual rule for one node's wildcards: all of one name take one type. For this layer alone.
#ifndef CY_GRAPH_WILDCARD_RULE_H
#define CY_GRAPH_WILDCARD_RULE_H

#include "graph/node_class.h"

// Start one as `{scope, arena}`, and use it for any number of nodes.
typedef struct cy_wildcard_rule {
    const cy_scope *scope;
    cy_arena *arena;
    cy_table bindings; // By name
    uint32_t turn;
} cy_wildcard_rule;

// Fills in what the node's other pins and the wires into it show; and, if `looks_ahead`, the wires out of it.
void cy_wildcard_rule_apply(cy_wildcard_rule *rule, cy_node *node, bool looks_ahead);

// NULL if the pin has no wildcard, resolved or not. Placeholders and orphans have none.
const cy_type_ref *cy_pin_pattern(const cy_pin *pin);

// A type has one terminal, or two if it is a map.
static inline unsigned cy_terminal_count(const cy_type_ref *type) {
    return type->container == CY_MAP_OF ? 2 : 1;
}

static inline const cy_terminal *cy_terminal_at(const cy_type_ref *type, unsigned index) {
    return index ? &type->value : &type->item;
}

static inline cy_key cy_wildcard_key(const cy_terminal *wildcard) {
    return cy_key_of(wildcard->name ? wildcard->name : "T");
}

#endif
