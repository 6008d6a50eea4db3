// Pairing the pins that a node has with those that it should have. For this layer alone.
//
// Matching changes nothing in the node, and all of its memory is the plan's.
#ifndef CY_GRAPH_MATCHING_H
#define CY_GRAPH_MATCHING_H

#include "graph/parts.h"
#include "graph/plan.h"

typedef struct cy_pin_slot cy_pin_slot;
typedef CY_LIST(cy_pin_slot *) cy_slots;

// A pin that the node should have.
struct cy_pin_slot {
    cy_pin_spec spec;           // With the type that `pin` had resolved, if any
    const char *own_name;       // Without that of the pin which it is part of
    const cy_type_ref *pattern; // The described type, if it has a wildcard
    cy_pin *pin;                // The pin that fills it, or NULL
    cy_pins merged;             // Others that turned out to be the same pin
    bool is_wired;              // Through any of those
    bool is_split;
    bool follows;     // Where the node keeps its pins, this one must still agree with a declaration
    bool is_expanded; // Whether its parts have been worked out, as they are for any slot that might split
    cy_parts members;
    cy_slots parts;
    cy_pin_slot *parent;
};

// A pin of the node's series: one that the node has, one that a placeholder names, or a blank to be filled.
typedef struct cy_series_entry {
    cy_pin *pin;
    const char *id, *name;
} cy_series_entry;

typedef struct cy_matching {
    cy_plan plan;
    cy_node *node;
    cy_slots slots; // Without the parts
    CY_LIST(cy_series_entry) series;
    cy_table index;   // Slots, by id and by name
    cy_table claimed; // Slots, by pin
    bool keeps_pins;  // They are the authority, but for the slots that follow
    bool keeps_order;
} cy_matching;

// Matches the fixed pins and lists the series, which the caller may then change. False if the node's class
// cannot describe it. cy_matching_end must follow in either case, and gives false when out of memory.
bool cy_matching_begin(cy_matching *matching, const cy_scope *scope, cy_node *node);
// The same with no slots.
void cy_matching_begin_empty(cy_matching *matching, const cy_scope *scope, cy_node *node);
// Matches the series, and the parts of split pins.
void cy_matching_continue(cy_matching *matching);
// Then matches placeholders and orphans, and makes the node's pins those of the slots.
void cy_matching_apply(cy_matching *matching);
bool cy_matching_end(cy_matching *matching);

// follow_node.c

// Rebuilds what is declared of the node, and leaves the rest. False when out of memory.
bool cy_node_follow(const cy_scope *scope, cy_node *node);

// What the steps share

void cy_matching_place_loose_pins(cy_matching *matching);
void cy_matching_list_series(cy_matching *matching);
// Adds slots for the series to the end of `slots`.
void cy_matching_add_series(cy_matching *matching);

// Adds to `slots`. NULL when out of memory.
cy_pin_slot *cy_matching_add_slot(cy_matching *matching, cy_pin_spec spec);
// The slot in `slots` that the first `length` characters name, for a pin of this direction and sort.
cy_pin_slot *cy_matching_find(const cy_matching *matching, const cy_pin *like, const char *chars,
                              size_t length);
// Does nothing if the pin has another direction or sort.
void cy_matching_claim(cy_matching *matching, cy_pin_slot *slot, cy_pin *pin);
bool cy_matching_is_claimed(const cy_matching *matching, const cy_pin *pin);

#endif
