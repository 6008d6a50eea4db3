// How a node looks: its words, colours and geometry. Layout, the editor and pictures all take them from here.
#ifndef CY_REVIEW_APPEARANCE_H
#define CY_REVIEW_APPEARANCE_H

#include "graph/scope.h"

// In pixels. Text is 13 px, in a sans-serif face with Arial's widths.
enum {
    CY_GRID = 16,
    CY_HEADER_HEIGHT = 28,
    CY_SUBTITLE_HEIGHT = 14,
    CY_ROW_HEIGHT = 26,
    CY_PIN_INSET = 14, // From a node's side to a pin's centre
    CY_LABEL_INSET = 26,
};

typedef enum cy_node_style {
    CY_STYLE_HEADER,
    CY_STYLE_COMPACT,  // An operator or conversion, with its title in the middle
    CY_STYLE_VARIABLE, // A pill with no title
    CY_STYLE_REROUTE,
    CY_STYLE_COMMENT,
} cy_node_style;

typedef enum cy_pin_shape {
    CY_SHAPE_EXEC,
    CY_SHAPE_SINGLE,
    CY_SHAPE_ARRAY,
    CY_SHAPE_SET,
    CY_SHAPE_MAP,
    CY_SHAPE_DELEGATE,
} cy_pin_shape;

typedef enum cy_pin_editor {
    CY_NO_EDITOR,
    CY_EDIT_BOOL,
    CY_EDIT_NUMBER,
    CY_EDIT_TEXT,
    CY_EDIT_CHOICE
} cy_pin_editor;

typedef struct cy_pin_look {
    cy_pin *pin;
    const char *label; // May be empty
    uint32_t colour;   // 0xRRGGBB
    cy_pin_shape shape;
    int32_t y; // Of its centre, from the node's top
    // Of an unwired input. The box follows the label.
    cy_pin_editor editor;
    const char *value;
    int32_t editor_x, editor_width;
} cy_pin_look;

// Whether it has pins that are seldom wanted, and are not in use. The setting AdvancedPinDisplay shows them.
typedef enum cy_advanced_pins { CY_NO_ADVANCED, CY_ADVANCED_HIDDEN, CY_ADVANCED_SHOWN } cy_advanced_pins;

typedef struct cy_node_look {
    const char *title, *subtitle; // The second may be NULL
    cy_node_style style;
    uint32_t colour;
    int32_t width, height;
    bool can_add_pin; // It has a last row for "Add pin"
    cy_advanced_pins advanced;
    cy_pin_look *pins; // Those that show
    uint32_t pin_count;
} cy_node_look;

// In the arena. False when out of memory.
bool cy_node_look_of(cy_arena *arena, const cy_scope *scope, const cy_node *node, cy_node_look *look);
// The title in full, for lists: "Set Count" for a node that shows "SET". NULL when out of memory.
const char *cy_node_title(cy_arena *arena, const cy_scope *scope, const cy_node *node);
// Whether an input's literal, if it has one, spells its default.
bool cy_pin_has_default(cy_arena *arena, const cy_scope *scope, const cy_pin *pin);
// Whether a compact node's title is drawn large.
bool cy_is_short_symbol(const char *symbol);
uint32_t cy_type_colour(const cy_type_ref *type);

#endif
