// What stands around a node.
#include "review/svg/parts.h"
#include "review/words.h"

enum { PADDING = 6, OUTLINE_GAP = 4, WIDEST_BUBBLE = 304, NARROWEST_BANNER = 180 };

// Lines of text on a ground.
typedef struct card {
    const char *ground;
    cy_font font;
    cy_names lines;
    cy_rect rect;
} card;

static int64_t line_height(cy_font font) {
    return font.size + 3;
}

// As narrow as its text allows, at the origin.
static card card_of(cy_pen *pen, const char *ground, cy_font font, int64_t room, int most, const char *text) {
    card made = {ground, font, cy_pen_wrap(pen, font, room, most, text)};
    CY_EACH (const char, line, made.lines)
        made.rect.width = cy_greatest(made.rect.width, cy_least(cy_pen_measure(pen, font, line), room));
    made.rect.width += PADDING + PADDING;
    made.rect.height = made.lines.count * line_height(font) + PADDING;
    return made;
}

static void draw_card(cy_pen *pen, const card *it) {
    cy_pen_cover(pen, it->rect);
    cy_pen_box(pen, it->rect, 4, "class=\"%s\"", it->ground);
    cy_pen_open_clip(pen, it->rect);
    int64_t step = line_height(it->font);
    CY_EACH (const char, line, it->lines)
        cy_pen_write(pen, it->font, PADDING, (PADDING + step) / 2 + line_index * step,
                     it->rect.width - PADDING - PADDING, line);
    cy_pen_close_clip(pen);
}

static void draw_bubble(cy_pen *pen, cy_rect node, const char *text) {
    card bubble = card_of(pen, "bubble", (cy_font){"dark", 13}, WIDEST_BUBBLE, 12, text);
    bubble.rect.x = node.x + 4;
    bubble.rect.y = node.y - 10 - bubble.rect.height;
    bubble.rect.width = cy_greatest(bubble.rect.width, 32);
    cy_text_format(pen->svg, "<path class=\"bubble\" d=\"M" CY_XY "h14l-7 7z\"/>", node.x + 15, node.y - 11);
    draw_card(pen, &bubble);
}

// Below `node`, which grows to hold it.
static void draw_banner(cy_pen *pen, cy_rect *node, const char *ground, bool is_light, const char *text) {
    cy_font font = {is_light ? "small dark" : "small", 11};
    int64_t room = cy_greatest(node->width, NARROWEST_BANNER) - PADDING - PADDING;
    card banner = card_of(pen, ground, font, room, 3, text);
    banner.rect = (cy_rect){node->x, node->y + node->height + 2, cy_greatest(banner.rect.width, node->width),
                            banner.rect.height};
    draw_card(pen, &banner);
    node->height += banner.rect.height + 2;
}

int64_t cy_draw_tag(cy_pen *pen, const cy_mark *mark, int64_t x, int64_t y) {
    const cy_font font = {"small dark bold", 11, true};
    cy_rect tag = {x, y, cy_pen_measure(pen, font, mark->words) + PADDING, CY_TAG_HEIGHT};
    cy_pen_cover(pen, tag);
    cy_pen_box(pen, tag, 3, "fill=\"#%06x\"", mark->colour);
    cy_pen_write(pen, font, x + PADDING - 1, y + CY_TAG_HEIGHT / 2, tag.width, mark->words);
    return tag.width;
}

// `node` grows to hold it.
static void draw_outline(cy_pen *pen, cy_rect *node, const cy_mark *mark) {
    cy_rect outline = {node->x - OUTLINE_GAP, node->y - OUTLINE_GAP, node->width + OUTLINE_GAP + OUTLINE_GAP,
                       node->height + OUTLINE_GAP + OUTLINE_GAP};
    cy_pen_box(pen, outline, 11, "class=\"mark %s\"", mark->name);
    cy_draw_tag(pen, mark, node->x + PADDING, node->y - CY_TAG_HEIGHT + 2);
    node->y -= CY_TAG_HEIGHT - OUTLINE_GAP;
    node->height += CY_TAG_HEIGHT;
}

void cy_draw_labels(cy_pen *pen, const cy_marks *marks, const cy_figure *figure) {
    const cy_node *node = figure->box.node;
    const cy_diagnostic *problem = cy_problem_of(marks, node);
    const char *note = cy_note_of(marks, node);
    cy_rect rect = figure->box.rect;
    if (figure->mark)
        draw_outline(pen, &rect, figure->mark);
    if (node->comment && *node->comment && figure->look.style != CY_STYLE_COMMENT)
        draw_bubble(pen, rect, node->comment);
    if (note)
        draw_banner(pen, &rect, "note", false, note);
    if (problem) {
        const char *pin = problem->place.pin;
        bool is_error = problem->severity == CY_ERROR;
        draw_banner(pen, &rect, cy_severity_name(problem->severity), !is_error,
                    cy_phrase(pen->arena, "%s %s%s%s", is_error ? "ERROR" : "WARNING", pin ? pin : "",
                              pin ? ": " : "", problem->message));
    } else if (node->is_disabled) {
        draw_banner(pen, &rect, "note", false, "Disabled");
    }
}
