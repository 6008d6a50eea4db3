// Writing SVG: boxes, and text that stays text and stays in its box.
#ifndef CY_REVIEW_SVG_PEN_H
#define CY_REVIEW_SVG_PEN_H

#include "review/boxes.h"

#include <inttypes.h>

#define CY_XY "%" PRId64 " %" PRId64

typedef struct cy_pen {
    cy_arena *arena; // For what is needed only while one section is drawn
    cy_text *svg;
    cy_rect covered; // Around all that has been drawn in this section
    bool has_covered;
} cy_pen;

typedef struct cy_font {
    const char *style; // Its classes in the style sheet
    int32_t size;      // In pixels
    bool is_bold;
} cy_font;

void cy_pen_cover(cy_pen *pen, cy_rect rect);
void cy_pen_box(cy_pen *pen, cy_rect rect, int radius, const char *attributes, ...) CY_PRINTF(4, 5);
// Until it is closed, the origin is the rectangle's corner and nothing shows outside it.
void cy_pen_open_clip(cy_pen *pen, cy_rect rect);
void cy_pen_close_clip(cy_pen *pen);

// Of the text as one line.
int64_t cy_pen_measure(cy_pen *pen, cy_font font, const char *text);
// One line of any bytes, centred on `y`. It ends in an ellipsis if it is wider than `room`.
void cy_pen_write(cy_pen *pen, cy_font font, int64_t x, int64_t y, int64_t room, const char *text);
// Breaks text into lines that fit `room`. The last of `most` lines holds all the rest.
cy_names cy_pen_wrap(cy_pen *pen, cy_font font, int64_t room, int64_t most, const char *text);

#endif
