// The parts of a picture. For this folder alone.
#ifndef CY_REVIEW_SVG_PARTS_H
#define CY_REVIEW_SVG_PARTS_H

#include "review/svg/marks.h"
#include "review/svg/pen.h"

enum { CY_ORPHAN_COLOUR = 0xFF3030, CY_TAG_HEIGHT = 16 };

// A node in its place.
typedef struct cy_figure {
    cy_box_of_node box;
    cy_node_look look;
    const cy_mark *mark;
    int64_t run; // Of a reroute, how far right its wires go in all
} cy_figure;

// node.c

// The glyphs of pins, for the picture's definitions.
void cy_define_pins(cy_pen *pen);
void cy_draw_comment(cy_pen *pen, const cy_figure *figure);
void cy_draw_node(cy_pen *pen, const cy_marks *marks, const cy_figure *figure);

// labels.c

// A mark's words on its colour. Gives its width.
int64_t cy_draw_tag(cy_pen *pen, const cy_mark *mark, int64_t x, int64_t y);
// What stands around a node: its mark, its bubble and its banners.
void cy_draw_labels(cy_pen *pen, const cy_marks *marks, const cy_figure *figure);

// graph.c

void cy_draw_graph(cy_pen *pen, const cy_marks *marks, const cy_scope *scope, const cy_graph *graph,
                   bool lays_out);

// table.c

// A struct's members or an enum's enumerators.
void cy_draw_table(cy_pen *pen, const cy_marks *marks, const cy_blueprint *blueprint);

#endif
