// Which of a node's pins show, where they stand, and how large that makes the node.
#include "base/number.h"
#include "formats/unreal/values.h"
#include "graph/preview.h"
#include "nodes/promotion.h"
#include "review/heading.h"
#include "review/words.h"

#include <math.h>

enum {
    EDGE = 4,        // Above the first row and below the last
    EDITOR_GAP = 6,  // After a label
    COLUMN_GAP = 12, // Between inputs and outputs
    TITLE_MARGIN = 40,
    ADD_PIN_WIDTH = 84,
    REROUTE_WIDTH = 42,
    REROUTE_HEIGHT = 16,
    COMMENT_WIDTH = 400,
    COMMENT_HEIGHT = 100,
    SMALLEST_COMMENT = 32,
    LARGEST_COMMENT = 1 << 28,
};

uint32_t cy_type_colour(const cy_type_ref *type) {
    static const uint32_t by_kind[] = {
        [CY_KIND_BOOL] = 0x920000,     [CY_KIND_BYTE] = 0x006E64,     [CY_KIND_INT] = 0x1EE0AC,
        [CY_KIND_INT64] = 0xAAE0AC,    [CY_KIND_FLOAT] = 0xA0FC46,    [CY_KIND_DOUBLE] = 0x36D000,
        [CY_KIND_NAME] = 0xC880FC,     [CY_KIND_STRING] = 0xFB00D0,   [CY_KIND_TEXT] = 0xE279A7,
        [CY_KIND_ENUM] = 0x006D63,     [CY_KIND_STRUCT] = 0x0058C8,   [CY_KIND_OBJECT] = 0x00A8F2,
        [CY_KIND_CLASS] = 0x5800BA,    [CY_KIND_DELEGATE] = 0xFF3838, [CY_KIND_EXEC] = 0xF0F0F0,
        [CY_KIND_WILDCARD] = 0x807878, [CY_KIND_NAMED] = 0x0058C8};
    static const struct {
        const char *name;
        uint32_t colour;
    } structs[] = {{"Vector", 0xFBC622}, {"Rotator", 0x9DB1FB}, {"Transform", 0xE36700}};
    if (cy_equal(type->item.category, "interface"))
        return 0xEEFCA8;
    bool is_struct = type->item.kind == CY_KIND_STRUCT || type->item.kind == CY_KIND_NAMED;
    for (size_t i = 0; is_struct && i < CY_COUNT(structs); i++)
        if (cy_equal_folded(type->item.name, structs[i].name))
            return structs[i].colour;
    return by_kind[type->item.kind];
}

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

// Comments

static double number_in(cy_span text, double otherwise) {
    double number = 0;
    return text.length && cy_read_real(text.chars, text.length, &number) && isfinite(number) ? number
                                                                                             : otherwise;
}

static int32_t comment_side(const cy_node *node, const char *key, int32_t otherwise) {
    const char *value = cy_properties_get(&node->properties, key);
    double side = value ? number_in(cy_span_of(value), otherwise) : otherwise;
    return (int32_t)fmin(fmax(side, SMALLEST_COMMENT), LARGEST_COMMENT);
}

// Unreal's colours are linear, and a screen's are not.
static uint32_t screen_colour(const char *literal) {
    static const char *const channels[] = {"R", "G", "B"};
    uint32_t colour = 0;
    for (size_t i = 0; i < CY_COUNT(channels); i++) {
        double linear = fmin(fmax(number_in(cy_unreal_field(cy_span_of(literal), channels[i]), 0), 0), 1);
        colour = colour << 8 | (uint32_t)lround(255 * pow(linear, 1 / 2.2));
    }
    return colour;
}

static void shape_comment(const cy_node *node, cy_node_look *look) {
    const char *colour = cy_properties_get(&node->properties, "CommentColor");
    look->width = comment_side(node, "NodeWidth", COMMENT_WIDTH);
    look->height = comment_side(node, "NodeHeight", COMMENT_HEIGHT);
    if (colour)
        look->colour = screen_colour(colour);
}

// Which pins show

static bool is_advanced(const cy_pin *pin) {
    const cy_node *node = pin->node;
    if (cy_equal_folded(cy_properties_get(&pin->properties, "bAdvancedView"), "True"))
        return true;
    bool prints = node->cls->role == CY_ROLE_CALL &&
                  (cy_equal(node->target.name, "PrintString") || cy_equal(node->target.name, "PrintText"));
    return prints && !pin->parent && !cy_pin_is_exec(pin) && pin->direction == CY_INPUT &&
           !cy_starts_with(pin->name, "In") && !cy_equal(pin->name, "self");
}

static bool shows(cy_arena *arena, const cy_scope *scope, const cy_pin *pin, cy_node_look *look) {
    if (pin->links.count)
        return true;
    if (pin->parts.count || pin->flags & CY_PIN_HIDDEN || cy_is_idle_target(scope, pin))
        return false;
    if (pin->flags & CY_PIN_ORPHANED || !is_advanced(pin) || !cy_pin_has_default(arena, scope, pin))
        return true;
    bool is_open = cy_equal(cy_properties_get(&pin->node->properties, "AdvancedPinDisplay"), "Shown");
    look->advanced = is_open ? CY_ADVANCED_SHOWN : CY_ADVANCED_HIDDEN;
    return is_open;
}

static cy_pin_shape shape_of(const cy_pin *pin) {
    static const cy_pin_shape by_container[] = {CY_SHAPE_SINGLE, CY_SHAPE_ARRAY, CY_SHAPE_SET, CY_SHAPE_MAP};
    if (cy_pin_is_exec(pin))
        return CY_SHAPE_EXEC;
    return pin->type->item.kind == CY_KIND_DELEGATE ? CY_SHAPE_DELEGATE : by_container[pin->type->container];
}

static void list_pins(cy_arena *arena, const cy_scope *scope, const cy_node *node, cy_node_look *look) {
    CY_EACH (cy_pin, pin, node->pins) {
        if (!shows(arena, scope, pin, look))
            continue;
        cy_pin_look *added = &look->pins[look->pin_count++];
        *added = (cy_pin_look){pin, cy_pin_label(arena, scope, pin, look->style), cy_type_colour(pin->type),
                               shape_of(pin)};
        if (pin->direction == CY_INPUT && !pin->links.count && look->style != CY_STYLE_REROUTE)
            cy_choose_editor(arena, scope, added);
        if (added->editor)
            added->editor_x = CY_LABEL_INSET + (*added->label ? cy_text_width(added->label) + EDITOR_GAP : 0);
    }
}

// A Switch lists its default first, and shows it last.
static void put_default_last(cy_node_look *look) {
    for (uint32_t i = 0; i + 1 < look->pin_count; i++) {
        cy_pin_look pin = look->pins[i];
        if (pin.pin->direction == CY_OUTPUT && cy_equal(pin.pin->id, "Default")) {
            look->pins[i] = look->pins[i + 1];
            look->pins[i + 1] = pin;
        }
    }
}

static bool offers_pin(cy_arena *arena, const cy_scope *scope, const cy_node *node) {
    cy_operator operation = cy_equal(node->cls->name, "Operator") ? cy_operator_of(node) : (cy_operator){{0}};
    return !cy_operator_compares(&operation) && cy_node_series_room(arena, scope, node).can_add;
}

// Geometry

// An event's delegate stands in its header.
static bool is_in_header(const cy_pin_look *pin) {
    return pin->shape == CY_SHAPE_DELEGATE && pin->pin->direction == CY_OUTPUT && !*pin->label;
}

static int32_t reach_of(const cy_pin_look *pin) {
    return pin->editor ? pin->editor_x + pin->editor_width : CY_LABEL_INSET + cy_text_width(pin->label);
}

bool cy_is_short_symbol(const char *symbol) {
    return cy_count_code_points(symbol, strlen(symbol)) <= 3;
}

static int32_t symbol_width(const char *symbol) {
    return cy_text_width(symbol) * (cy_is_short_symbol(symbol) ? 18 : 11) / 10 + EDITOR_GAP;
}

// The next pin on that side that has a row, or NULL.
static const cy_pin_look *next_in_column(const cy_node_look *look, cy_direction side, uint32_t *index) {
    while (*index < look->pin_count) {
        const cy_pin_look *pin = &look->pins[(*index)++];
        if (pin->pin->direction == side && !is_in_header(pin))
            return pin;
    }
    return NULL;
}

// An input may reach under the outputs of other rows. Pasted nodes stand too close for two whole columns.
static int32_t widest_row(const cy_node_look *look) {
    int32_t widest = 0;
    for (uint32_t inputs = 0, outputs = 0;;) {
        const cy_pin_look *input = next_in_column(look, CY_INPUT, &inputs);
        const cy_pin_look *output = next_in_column(look, CY_OUTPUT, &outputs);
        if (!input && !output)
            return widest;
        widest = larger(widest, (input ? reach_of(input) : 0) + (output ? reach_of(output) : 0));
    }
}

static int32_t width_of(const cy_node_look *look, const int32_t reach[2]) {
    int32_t columns = reach[CY_INPUT] + reach[CY_OUTPUT], title = cy_text_width(look->title);
    if (look->style == CY_STYLE_VARIABLE)
        return columns + COLUMN_GAP;
    if (look->style == CY_STYLE_COMPACT)
        return larger(columns + symbol_width(look->title), look->can_add_pin ? ADD_PIN_WIDTH : 0);
    title = larger(title * 11 / 10, cy_text_width(look->subtitle)); // A title is bold
    return larger(larger(widest_row(look) + COLUMN_GAP, title + TITLE_MARGIN),
                  look->can_add_pin ? ADD_PIN_WIDTH : 0);
}

static void arrange(cy_node_look *look) {
    bool has_header = look->style == CY_STYLE_HEADER;
    int32_t top = EDGE + (has_header ? CY_HEADER_HEIGHT + (look->subtitle ? CY_SUBTITLE_HEIGHT : 0) : 0);
    int32_t rows[2] = {0}, reach[2] = {0};
    for (cy_pin_look *pin = look->pins; pin < look->pins + look->pin_count; pin++) {
        cy_direction side = pin->pin->direction;
        bool is_up = has_header && is_in_header(pin);
        pin->y = is_up ? CY_HEADER_HEIGHT / 2 : top + rows[side]++ * CY_ROW_HEIGHT + CY_ROW_HEIGHT / 2;
        reach[side] = larger(reach[side], reach_of(pin));
    }
    // "Add pin" stands below the outputs, but only a compact node keeps that room clear beside its inputs.
    bool shares_row = look->style == CY_STYLE_COMPACT && rows[CY_INPUT] > rows[CY_OUTPUT];
    int32_t count = larger(larger(rows[CY_INPUT], rows[CY_OUTPUT]), 1) + (look->can_add_pin && !shares_row);
    look->height = top + count * CY_ROW_HEIGHT + (look->advanced ? 2 * EDGE : EDGE);
    look->width = width_of(look, reach);
    if (look->can_add_pin && shares_row)
        look->width = larger(look->width, reach[CY_INPUT] + ADD_PIN_WIDTH);
}

static void shape_reroute(cy_node_look *look) {
    look->width = REROUTE_WIDTH;
    look->height = REROUTE_HEIGHT;
    for (uint32_t i = 0; i < look->pin_count; i++)
        look->pins[i].y = REROUTE_HEIGHT / 2;
}

bool cy_node_look_of(cy_arena *arena, const cy_scope *scope, const cy_node *node, cy_node_look *look) {
    cy_heading heading = cy_heading_of(arena, scope, node);
    *look = (cy_node_look){.title = heading.face ? heading.face : heading.title,
                           .subtitle = heading.subtitle,
                           .style = heading.style,
                           .colour = heading.colour,
                           .can_add_pin = offers_pin(arena, scope, node),
                           .pins = CY_NEW_ARRAY(arena, cy_pin_look, node->pins.count + 1)};
    if (!look->pins)
        return false;
    list_pins(arena, scope, node, look);
    if (cy_starts_with(node->cls->name, "Switch"))
        put_default_last(look);
    if (look->style == CY_STYLE_COMMENT)
        shape_comment(node, look);
    else if (look->style == CY_STYLE_REROUTE)
        shape_reroute(look);
    else
        arrange(look);
    return !arena->heap.failed;
}
