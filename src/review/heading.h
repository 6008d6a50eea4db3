// The words on a node. For this layer alone. Text is in the arena, whose heap says if memory ran out.
#ifndef CY_REVIEW_HEADING_H
#define CY_REVIEW_HEADING_H

#include "review/appearance.h"

typedef struct cy_heading {
    const char *title;    // In full
    const char *face;     // What the node shows in its place, or NULL
    const char *subtitle; // Or NULL
    cy_node_style style;
    uint32_t colour;
} cy_heading;

cy_heading cy_heading_of(cy_arena *arena, const cy_scope *scope, const cy_node *node);
// The `self` pin of a static call, or of a node for one of the Blueprint's own variables.
bool cy_is_idle_target(const cy_scope *scope, const cy_pin *pin);
const char *cy_pin_label(cy_arena *arena, const cy_scope *scope, const cy_pin *pin, cy_node_style style);
// Fills in `editor`, `value` and `editor_width`, for an input that has no wire.
void cy_choose_editor(cy_arena *arena, const cy_scope *scope, cy_pin_look *look);

#endif
