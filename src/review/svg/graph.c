// One graph: where its nodes stand, the ghosts of those that it has lost, and the wires between them.
#include "review/layout.h"
#include "review/svg/parts.h"

#include <stdlib.h>

enum { WIRE_SWING = 200, CURVE_SAMPLES = 16, LOST_WIRE_SAG = 128, LABEL_ROOM = 56 };

typedef struct wire_end {
    cy_figure *figure;
    int64_t x, y;
} wire_end;

typedef struct wire {
    const cy_pin *output, *input;
    const wire_end *from, *to;
    const cy_mark *mark;
} wire;

typedef CY_LIST(cy_figure *) figures;

typedef struct scene {
    cy_pen *pen;
    cy_arena *arena;
    const cy_marks *marks;
    figures shown;
    cy_table by_node; // Figures, of both versions
    cy_table ends;    // By pin
    CY_LIST(wire) wires;
} scene;

static figures figures_of(scene *self, const cy_scope *scope, const cy_graph *graph, bool lays_out) {
    figures made = {0};
    bool *moves = CY_NEW_ARRAY(self->arena, bool, graph->nodes.count + 1);
    for (uint32_t i = 0; moves && i < graph->nodes.count; i++)
        moves[i] = lays_out;
    const cy_position *positions = cy_lay_out(self->arena, scope, graph, moves);
    CY_EACH (const cy_node, node, graph->nodes) {
        cy_figure *figure = positions ? CY_NEW(self->arena, cy_figure) : NULL;
        if (!figure || !cy_node_look_of(self->arena, scope, node, &figure->look) ||
            !CY_PUSH(&self->arena->heap, made, figure))
            break;
        cy_position at = positions[node_index];
        figure->box = (cy_box_of_node){node,
                                       {at.x, at.y, at.width ? at.width : figure->look.width,
                                        at.height ? at.height : figure->look.height}};
        figure->mark = cy_mark_of(self->marks, node);
        cy_table_put(&self->arena->heap, &self->by_node, cy_key_of_pointer(node), figure);
    }
    return made;
}

// Ghosts

static cy_figure *figure_of(const scene *self, const void *node) {
    return node ? cy_table_get(&self->by_node, cy_key_of_pointer(node)) : NULL;
}

// A ghost goes as far as a neighbour has gone since the old version. Failing that, `shift` stays as it is.
static void follow_neighbour(const scene *self, const cy_node *ghost, cy_rect *shift) {
    CY_EACH (const cy_pin, pin, ghost->pins)
        CY_EACH (const cy_pin, far, pin->links) {
            const cy_figure *then = figure_of(self, far->node);
            const cy_figure *now = figure_of(self, cy_twin_of(self->marks, far->node));
            if (then && now) {
                *shift = (cy_rect){now->box.rect.x - then->box.rect.x, now->box.rect.y - then->box.rect.y};
                return;
            }
        }
}

static void add_ghosts(scene *self, const figures *old) {
    cy_rect shift = {0};
    CY_EACH (cy_figure, ghost, *old) {
        if (ghost->mark != &cy_mark_removed)
            continue;
        follow_neighbour(self, ghost->box.node, &shift);
        ghost->box.rect.x += shift.x;
        ghost->box.rect.y += shift.y;
        ghost->box.moves = true;
        (void)CY_PUSH(&self->arena->heap, self->shown, ghost);
    }
    cy_boxes boxes = {0};
    CY_EACH (cy_figure, figure, self->shown)
        if (CY_PUSH(&self->arena->heap, boxes, &figure->box))
            figure->box.rect.height += LABEL_ROOM;
    cy_drop_into_room(self->arena, &boxes);
    CY_EACH (cy_box_of_node, box, boxes)
        box->rect.height -= LABEL_ROOM;
}

// Wires

static void note_end(scene *self, cy_key key, cy_figure *figure, cy_direction side, int64_t y) {
    cy_rect rect = figure->box.rect;
    int64_t x = figure->look.style == CY_STYLE_REROUTE ? rect.width / 2
                : side == CY_OUTPUT                    ? rect.width - CY_PIN_INSET
                                                       : CY_PIN_INSET;
    wire_end *end = CY_NEW(self->arena, wire_end);
    if (end && cy_table_put(&self->arena->heap, &self->ends, key, end))
        *end = (wire_end){figure, rect.x + x, rect.y + y};
}

static const wire_end *end_of(scene *self, const cy_pin *pin, bool is_old) {
    const cy_node *twin = is_old ? cy_twin_of(self->marks, pin->node) : NULL;
    const cy_pin *kept = is_old ? cy_twin_of(self->marks, pin) : NULL;
    cy_figure *figure = figure_of(self, twin ? twin : pin->node);
    if (!figure)
        return NULL;
    cy_key key = cy_key_of_pointer(kept ? kept : pin);
    // The wire of a pin that has gone ends at the foot of its node.
    if (!cy_table_get(&self->ends, key))
        note_end(self, key, figure, pin->direction, figure->box.rect.height - 4);
    return cy_table_get(&self->ends, key);
}

static void add_wire(scene *self, const cy_pin *output, const cy_pin *input, const cy_mark *mark) {
    bool is_old = mark == &cy_mark_removed;
    wire added = {output, input, end_of(self, output, is_old), end_of(self, input, is_old), mark};
    if (!added.from || !added.to || !CY_PUSH(&self->arena->heap, self->wires, added))
        return;
    added.from->figure->run += added.to->x - added.from->x;
    added.to->figure->run += added.to->x - added.from->x;
}

static void add_wires(scene *self, const cy_graph *graph) {
    CY_EACH (const cy_node, node, graph->nodes)
        CY_EACH (const cy_pin, pin, node->pins)
            for (uint32_t i = 0; pin->direction == CY_OUTPUT && i < pin->links.count; i++)
                add_wire(self, pin, pin->links.items[i],
                         cy_table_get(&self->marks->marked, cy_wire_key(pin, pin->links.items[i])));
}

// A wire runs right (1) through its pins, but left (-1) through a reroute that leads back.
static int64_t heading_at(const wire_end *end) {
    return end->figure->look.style == CY_STYLE_REROUTE && end->figure->run < 0 ? -1 : 1;
}

// One coordinate of a cubic curve, `t` samples along it.
static int64_t along(const int64_t at[4], int64_t t) {
    int64_t n = CURVE_SAMPLES, u = n - t;
    return (u * u * u * at[0] + 3 * u * u * t * at[1] + 3 * u * t * t * at[2] + t * t * t * at[3]) /
           (n * n * n);
}

// The curve is that of wirePath in editor/src/canvas/geometry.ts.
static void draw_wire(cy_pen *pen, const wire *it) {
    const wire_end *from = it->from, *to = it->to;
    int64_t leaves = heading_at(from), arrives = heading_at(to);
    int64_t width = llabs(to->x - from->x), height = llabs(to->y - from->y);
    bool turns_back = leaves == arrives && (to->x - from->x) * leaves < 0;
    int64_t pull =
        turns_back ? 60 + (width + height) / 4 : (width + cy_least(height, width * 2 + 60)) * 5 / 13;
    int64_t reach = cy_least(pull, WIRE_SWING);
    const int64_t x[] = {from->x, from->x + reach * leaves, to->x - reach * arrives, to->x};
    // What took a lost wire's place often stands in its path.
    bool sags =
        it->mark == &cy_mark_removed && from->figure->mark != it->mark && to->figure->mark != it->mark;
    int64_t sag = sags ? cy_least(width / 2, LOST_WIRE_SAG) : 0;
    const int64_t y[] = {from->y, from->y + sag, to->y + sag, to->y};
    for (int t = 1; t < CURVE_SAMPLES; t++)
        cy_pen_cover(pen, (cy_rect){along(x, t), along(y, t)});
    cy_text_format(pen->svg, "<path d=\"M" CY_XY "C" CY_XY " " CY_XY " " CY_XY "\" ", x[0], y[0], x[1], y[1],
                   x[2], y[2], x[3], y[3]);
    bool is_orphaned = (it->output->flags | it->input->flags) & CY_PIN_ORPHANED;
    if (it->mark)
        cy_text_format(pen->svg, "class=\"wire %s\"/>\n", it->mark->name);
    else
        cy_text_format(pen->svg, "class=\"wire%s\" stroke=\"#%06x\"/>\n",
                       cy_pin_is_exec(it->output) ? " exec" : "",
                       is_orphaned ? CY_ORPHAN_COLOUR : cy_type_colour(it->output->type));
    // The middle of the curve bears the first character of a change's words.
    if (it->mark == &cy_mark_added || it->mark == &cy_mark_removed)
        cy_text_format(pen->svg, "<use href=\"#%s\" x=\"%" PRId64 "\" y=\"%" PRId64 "\"/>\n", it->mark->name,
                       along(x, CURVE_SAMPLES / 2), along(y, CURVE_SAMPLES / 2));
}

static void draw_scene(const scene *self) {
    CY_EACH (const cy_figure, figure, self->shown) {
        cy_pen_cover(self->pen, figure->box.rect);
        if (figure->look.style == CY_STYLE_COMMENT)
            cy_draw_comment(self->pen, figure);
    }
    for (uint32_t i = 0; i < self->wires.count; i++)
        draw_wire(self->pen, &self->wires.items[i]);
    CY_EACH (const cy_figure, figure, self->shown)
        if (figure->look.style != CY_STYLE_COMMENT)
            cy_draw_node(self->pen, self->marks, figure);
    CY_EACH (const cy_figure, figure, self->shown)
        cy_draw_labels(self->pen, self->marks, figure);
}

void cy_draw_graph(cy_pen *pen, const cy_marks *marks, const cy_scope *scope, const cy_graph *graph,
                   bool lays_out) {
    scene self = {pen, pen->arena, marks};
    self.shown = figures_of(&self, scope, graph, lays_out);
    const cy_graph *old = cy_twin_of(marks, graph);
    if (old) {
        figures before = figures_of(&self, marks->before, old, lays_out);
        add_ghosts(&self, &before);
    }
    CY_EACH (cy_figure, figure, self.shown)
        for (uint32_t i = 0; i < figure->look.pin_count; i++) {
            const cy_pin_look *pin = &figure->look.pins[i];
            note_end(&self, cy_key_of_pointer(pin->pin), figure, pin->pin->direction, pin->y);
        }
    for (const cy_lost_wire *lost = cy_table_get(&marks->lost_wires, cy_key_of_pointer(old ? old : graph));
         lost; lost = lost->next)
        add_wire(&self, lost->output, lost->input, &cy_mark_removed);
    if (cy_mark_of(marks, graph) != &cy_mark_removed)
        add_wires(&self, graph);
    draw_scene(&self);
}
