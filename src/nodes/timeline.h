// A Timeline node's tracks. The class gets a variable with the Timeline's name, and for each output of the
// node a hidden variable or an event called `<Timeline>.<output>`.
#ifndef CY_NODES_TIMELINE_H
#define CY_NODES_TIMELINE_H

#include "compiler/lowering.h"

extern const cy_node_class cy_timeline_node;

typedef struct cy_timeline_output {
    const char *name;
    const cy_type_ref *type;   // Exec for an event
    const cy_property *curves; // Of a track. NULL if the node has only its pin, as in clipboard text.
} cy_timeline_output;

enum { CY_TIMELINE_UPDATE, CY_TIMELINE_FINISHED, CY_TIMELINE_DIRECTION, CY_TIMELINE_FIRST_TRACK };

typedef CY_LIST(cy_timeline_output) cy_timeline_outputs;

// In the order above. Out of memory, it is cut short.
cy_timeline_outputs cy_timeline_outputs_of(cy_arena *arena, const cy_node *node);

const char *cy_timeline_name(const cy_node *node);
// NULL when out of memory.
const char *cy_timeline_member_name(cy_arena *arena, const cy_node *node, const char *output);

// Adds the node's settings and curves to the class's code. Every member must have been declared.
void cy_timeline_compile(cy_lowerer *lowerer, const cy_node *node, cy_timeline_outputs outputs);

#endif
