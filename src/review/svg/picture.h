// Blueprints as one SVG picture, in the editor's look.
#ifndef CY_REVIEW_SVG_PICTURE_H
#define CY_REVIEW_SVG_PICTURE_H

#include "project/project.h"
#include "review/svg/marks.h"

// A graph, or with none the Blueprint's variables, members or enumerators.
typedef struct cy_picture_section {
    cy_scope scope;
    const cy_graph *graph;
    const char *title;
} cy_picture_section;

typedef CY_LIST(cy_picture_section) cy_picture_sections;

// Adds what there is to draw of a Blueprint, in the marks' arena. With `graph`, only the graphs of that name
// or id, and the collapsed graphs in them.
void cy_add_sections(cy_picture_sections *sections, const cy_marks *marks, const cy_project *project,
                     const cy_asset *asset, const char *graph);
// One below the other. With `lays_out`, nodes that have positions are laid out too. False when out of memory.
bool cy_draw_picture(cy_text *svg, const cy_picture_sections *sections, const cy_marks *marks, bool lays_out);

#endif
