// One node, as editor/src/canvas/node.css has it.
#include "review/svg/parts.h"
#include "review/words.h"

enum { RADIUS = 8, PILL_RADIUS = 18, PADDING = 10, COMMENT_LINE = 22, ADD_PIN_HEIGHT = 24 };

static const cy_font LABEL = {NULL, 13}, OUTPUT_LABEL = {"end", 13}, VALUE = {"value", 12};

// Each has a part that is always solid, and an outline that is filled once the pin is wired.
static const struct {
    const char *name, *solid, *outline;
} GLYPHS[] = {
    [CY_SHAPE_EXEC] = {"exec", NULL, "M-5-6h4.5L5.5 0-.5 6H-5z"},
    [CY_SHAPE_SINGLE] = {"one", "M6-3l3.5 3L6 3z", "M-4.5 0a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0"},
    [CY_SHAPE_ARRAY] = {"array", "M-5.5-5.5h3v3h-3zm4 0h3v3h-3zm4 0h3v3h-3zm0 4h3v3h-3zm0 4h3v3h-3z"
                                 "m-4 0h3v3h-3zm-4 0h3v3h-3zm0-4h3v3h-3z"},
    [CY_SHAPE_SET] = {"set", "M-2-6v1.5h-1.5v3L-5 0l1.5 1.5v3H-2V6h-3V2l-2-2 2-2v-4z"
                             "M2-6v1.5h1.5v3L5 0 3.5 1.5v3H2V6h3V2l2-2-2-2v-4z"},
    [CY_SHAPE_MAP] = {"map", "M-6-5.5h3v3h-3zm4 0h8v3h-8zm-4 4h3v3h-3zm4 0h8v3h-8zm-4 4h3v3h-3zm4 0h8v3h-8z"},
    [CY_SHAPE_DELEGATE] = {"event", NULL, "M-4.5-4.5h9v9h-9z"},
};

void cy_define_pins(cy_pen *pen) {
    for (size_t shape = 0; shape < CY_COUNT(GLYPHS); shape++)
        for (int is_wired = 0; is_wired < 2; is_wired++) {
            const char *solid = GLYPHS[shape].solid, *outline = GLYPHS[shape].outline;
            cy_text_format(pen->svg, "<g id=\"%s%d\" fill=\"currentColor\">", GLYPHS[shape].name, is_wired);
            if (solid)
                cy_text_format(pen->svg, "<path d=\"%s%s\"/>", solid,
                               is_wired && !outline ? "M-1.5-1.5h3v3h-3z" : "");
            if (outline)
                cy_text_format(pen->svg, "<path d=\"%s\" stroke=\"currentColor\" stroke-width=\"1.7\"%s/>",
                               outline, is_wired ? "" : " fill=\"#0c0c0c\"");
            cy_text_add(pen->svg, "</g>\n");
        }
}

static void draw_glyph(cy_pen *pen, const cy_pin_look *pin, int32_t x, bool is_wired) {
    cy_text_format(pen->svg, "<use href=\"#%s%d\" x=\"%d\" y=\"%d\" color=\"#%06x\"/>",
                   GLYPHS[pin->shape].name, is_wired, x, pin->y,
                   pin->pin->flags & CY_PIN_ORPHANED ? CY_ORPHAN_COLOUR : pin->colour);
}

static void draw_value(cy_pen *pen, const cy_pin_look *pin, const cy_mark *mark) {
    enum { HEIGHT = 20, INSET = 5, ARROW = 14 };
    int32_t height = pin->editor == CY_EDIT_BOOL ? pin->editor_width : HEIGHT;
    cy_rect box = {pin->editor_x, pin->y - height / 2, pin->editor_width, height};
    cy_pen_box(pen, box, 3, "class=\"field%s\"", mark ? " edited" : "");
    if (pin->editor == CY_EDIT_BOOL) {
        if (cy_equal(pin->value, "true"))
            cy_text_format(pen->svg, "<path class=\"tick\" d=\"M%d %dl3 3 5-7\"/>", pin->editor_x + 4,
                           pin->y);
        return;
    }
    if (pin->editor == CY_EDIT_CHOICE) {
        box.width -= ARROW;
        cy_text_format(pen->svg, "<path fill=\"#bbb\" d=\"M" CY_XY "h8l-4 5z\"/>", box.x + box.width + 1,
                       box.y + 8);
    }
    cy_pen_open_clip(pen, box);
    cy_pen_write(pen, VALUE, INSET, HEIGHT / 2, box.width - INSET, cy_abridged(pen->arena, pin->value));
    cy_pen_close_clip(pen);
}

static void draw_pin(cy_pen *pen, const cy_marks *marks, const cy_node_look *look, const cy_pin_look *pin) {
    bool is_output = pin->pin->direction == CY_OUTPUT;
    cy_font font = is_output ? OUTPUT_LABEL : LABEL;
    if (pin->pin->flags & CY_PIN_ORPHANED)
        font.style = is_output ? "end orphan" : "orphan";
    draw_glyph(pen, pin, is_output ? look->width - CY_PIN_INSET : CY_PIN_INSET, pin->pin->links.count > 0);
    cy_pen_write(pen, font, is_output ? look->width - CY_LABEL_INSET : CY_LABEL_INSET, pin->y,
                 look->width - CY_LABEL_INSET, pin->label);
    if (pin->editor)
        draw_value(pen, pin, cy_mark_of(marks, pin->pin));
}

// No lighter than white text can be read on.
static uint32_t shade_of(uint32_t colour) {
    enum { LIGHTEST = 118 };
    uint32_t red = colour >> 16, green = colour >> 8 & 0xFF, blue = colour & 0xFF;
    uint32_t light = (uint32_t)cy_greatest((3 * red + 6 * green + blue) / 10, LIGHTEST);
    return red * LIGHTEST / light << 16 | green * LIGHTEST / light << 8 | blue * LIGHTEST / light;
}

static void draw_header(cy_pen *pen, const cy_node_look *look) {
    int32_t height = CY_HEADER_HEIGHT + (look->subtitle ? CY_SUBTITLE_HEIGHT : 0);
    cy_rect rounded = {0, 0, look->width, height + RADIUS};
    cy_pen_open_clip(pen, (cy_rect){0, 0, look->width, height});
    cy_pen_box(pen, rounded, RADIUS, "fill=\"#%06x\"", shade_of(look->colour));
    cy_pen_box(pen, rounded, RADIUS, "class=\"fade\"");
    cy_pen_write(pen, (cy_font){"title", 13, true}, PADDING, CY_HEADER_HEIGHT / 2 - 1,
                 look->width - 2 * PADDING, look->title);
    if (look->subtitle)
        cy_pen_write(pen, (cy_font){"subtitle", 11}, PADDING, CY_HEADER_HEIGHT + 3, look->width - 2 * PADDING,
                     look->subtitle);
    cy_pen_close_clip(pen);
}

static void draw_symbol(cy_pen *pen, const cy_node_look *look) {
    int32_t left = CY_PIN_INSET, right = look->width - CY_PIN_INSET;
    for (const cy_pin_look *pin = look->pins; pin < look->pins + look->pin_count; pin++)
        if (pin->editor && pin->editor_x + pin->editor_width > left)
            left = pin->editor_x + pin->editor_width;
    cy_font font = cy_is_short_symbol(look->title) ? (cy_font){"symbol large", 22} : (cy_font){"symbol", 13};
    cy_pen_write(pen, font, (left + right) / 2, (look->height - (look->can_add_pin ? ADD_PIN_HEIGHT : 0)) / 2,
                 look->width, look->title);
}

static void draw_buttons(cy_pen *pen, const cy_node_look *look) {
    if (look->can_add_pin)
        cy_text_format(pen->svg, "<use href=\"#add\" x=\"%d\" y=\"%d\"/>", look->width - CY_PIN_INSET,
                       look->height - 16);
    if (look->advanced)
        cy_text_format(pen->svg, "<path fill=\"#999\" d=\"M%d %d%s\"/>", look->width / 2 - 5,
                       look->height - 8, look->advanced == CY_ADVANCED_SHOWN ? "m0 5h10l-5-5z" : "h10l-5 5z");
}

static void draw_face(cy_pen *pen, const cy_marks *marks, const cy_node_look *look) {
    cy_rect whole = {0, 0, look->width, look->height};
    if (look->style == CY_STYLE_HEADER) {
        draw_header(pen, look);
    } else if (look->style == CY_STYLE_COMPACT) {
        cy_pen_box(pen, whole, RADIUS, "class=\"gloss\"");
        draw_symbol(pen, look);
    } else {
        cy_pen_box(pen, whole, PILL_RADIUS, "fill=\"#%06x\" opacity=\".5\"", look->colour);
        cy_pen_box(pen, whole, PILL_RADIUS, "class=\"pill\"");
    }
    for (uint32_t i = 0; i < look->pin_count; i++)
        draw_pin(pen, marks, look, &look->pins[i]);
    draw_buttons(pen, look);
}

void cy_draw_node(cy_pen *pen, const cy_marks *marks, const cy_figure *figure) {
    const cy_node_look *look = &figure->look;
    bool is_dim = figure->box.node->is_disabled || (figure->mark && figure->mark->dims);
    if (look->style != CY_STYLE_REROUTE)
        cy_pen_box(pen, figure->box.rect, look->style == CY_STYLE_VARIABLE ? PILL_RADIUS : RADIUS,
                   "class=\"node\"");
    cy_text_add(pen->svg, is_dim ? "<g opacity=\".5\">" : "");
    cy_pen_open_clip(pen, figure->box.rect);
    if (look->style != CY_STYLE_REROUTE)
        draw_face(pen, marks, look);
    else if (look->pin_count)
        draw_glyph(pen, &look->pins[look->pin_count - 1], look->width / 2, true);
    cy_pen_close_clip(pen);
    cy_text_add(pen->svg, is_dim ? "</g>\n" : "\n");
}

void cy_draw_comment(cy_pen *pen, const cy_figure *figure) {
    const cy_font font = {"heading", 17, true};
    cy_rect frame = figure->box.rect;
    int64_t room = frame.width - PADDING - PADDING;
    cy_names lines =
        cy_pen_wrap(pen, font, room, (frame.height - PADDING) / COMMENT_LINE, figure->look.title);
    cy_rect title = {frame.x, frame.y, frame.width, PADDING + cy_greatest(lines.count, 1) * COMMENT_LINE};
    cy_pen_box(pen, frame, 4, "class=\"comment\" fill=\"#%06x\"", figure->look.colour);
    cy_pen_box(pen, title, 4, "fill=\"#%06x\" opacity=\".3\"", figure->look.colour);
    cy_pen_open_clip(pen, title);
    CY_EACH (const char, line, lines)
        cy_pen_write(pen, font, PADDING, (PADDING + COMMENT_LINE) / 2 + (int64_t)line_index * COMMENT_LINE,
                     room, line);
    cy_pen_close_clip(pen);
    cy_text_add_char(pen->svg, '\n');
}
