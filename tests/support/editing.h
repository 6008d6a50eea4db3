// A document to edit, with the library and a few types, and ways to see what is in it.
#ifndef CY_TESTS_EDITING_H
#define CY_TESTS_EDITING_H

#include "graph/commands.h"
#include "graph/edit.h"
#include "graph/rebuild.h"
#include "support/testing.h"

// The class has the variables Count, Ratio, Flag, Where, Place, Numbers, Points, Ages, Held, Pets, Rex and
// Tom. Rex is a Dog and Tom a Cat, and both are Animals. Held is an Item. A desk must not move.
typedef struct desk {
    cy_heap heap, types_heap; // The document's, and everything else's
    cy_arena arena;
    cy_scope scope;
    cy_blueprint *blueprint;
    cy_graph *graph;
} desk;

// `nodes` is the inside of a .bp.json list of nodes, with ' for ". The document is settled.
void desk_open(desk *at, const char *nodes);
// Checks that nothing leaked.
void desk_close(desk *at);
// Makes the types anew, with these members in Item.
void desk_define_item(desk *at, const cy_field *members, uint32_t count);

cy_node *desk_add(desk *at, const char *kind, const char *id, const char *target);
cy_node *desk_node(const desk *at, const char *id);
// "node.PinName"
cy_pin *desk_pin(const desk *at, const char *path);
void desk_connect(desk *at, const char *a, const char *b);

// The node's visible pins: `Name=literal>node.Pin, Orphan!`.
const char *desk_pins(desk *at, const char *id);
const char *desk_type(desk *at, const char *path);
// Everything that a command can change. Checks on the way that the structure is sound.
const char *desk_dump(desk *at, const cy_graph *graph);

#endif
