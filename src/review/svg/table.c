// Declarations as a table.
#include "review/svg/parts.h"

enum { COLUMNS = 3, GAP = 24, WIDEST_COLUMN = 400, TAG_GAP = 8 };

typedef struct row {
    const char *cells[COLUMNS];
    const cy_declaration *declaration; // NULL in the heading
} row;

typedef CY_LIST(row) rows;

static void add_row(cy_pen *pen, rows *table, const cy_declaration *declaration) {
    const char *literal = declaration->literal ? declaration->literal : "";
    cy_text type = {.heap = &pen->arena->heap};
    if (declaration->type)
        cy_type_ref_write(&type, declaration->type);
    row added = {{declaration->name, declaration->type ? cy_text_string(&type) : literal,
                  declaration->type ? literal : ""},
                 declaration};
    (void)CY_PUSH(&pen->arena->heap, *table, added);
}

static rows rows_of(cy_pen *pen, const cy_marks *marks, const cy_blueprint *blueprint) {
    static const row of_enum = {{"Name", "Label", ""}}, of_others = {{"Name", "Type", "Default"}};
    rows table = {0};
    (void)CY_PUSH(&pen->arena->heap, table, blueprint->kind == CY_BLUEPRINT_ENUM ? of_enum : of_others);
    CY_EACH (const cy_declaration, declaration, blueprint->variables)
        add_row(pen, &table, declaration);
    const cy_blueprint *old = cy_twin_of(marks, blueprint);
    for (uint32_t i = 0; old && i < old->variables.count; i++)
        if (cy_mark_of(marks, old->variables.items[i]) == &cy_mark_removed)
            add_row(pen, &table, old->variables.items[i]);
    return table;
}

static cy_font font_of(const row *it, const cy_mark *mark) {
    return !it->declaration ? (cy_font){"title", 13, true}
                            : (cy_font){mark && mark->dims ? "faint" : NULL, 13};
}

static int64_t width_of_column(cy_pen *pen, const rows *table, int column) {
    int64_t width = 0;
    for (const row *at = table->items; at < table->items + table->count; at++)
        width = cy_greatest(width, cy_pen_measure(pen, font_of(at, NULL), at->cells[column]));
    return cy_least(width, WIDEST_COLUMN) + GAP;
}

static void draw_row(cy_pen *pen, const cy_mark *mark, const row *it, const int64_t *widths, int64_t top) {
    int64_t x = CY_LABEL_INSET;
    if (it->declaration && it->declaration->type)
        cy_pen_box(pen, (cy_rect){7, top + 10, 13, 6}, 3, "fill=\"#%06x\"",
                   cy_type_colour(it->declaration->type));
    for (int column = 0; column < COLUMNS; x += widths[column++]) {
        cy_pen_open_clip(pen, (cy_rect){x, top, widths[column], CY_ROW_HEIGHT});
        cy_pen_write(pen, font_of(it, mark), 0, CY_ROW_HEIGHT / 2, widths[column] - GAP, it->cells[column]);
        cy_pen_close_clip(pen);
    }
    if (mark)
        cy_draw_tag(pen, mark, x + TAG_GAP, top + (CY_ROW_HEIGHT - CY_TAG_HEIGHT) / 2);
    cy_text_add_char(pen->svg, '\n');
}

void cy_draw_table(cy_pen *pen, const cy_marks *marks, const cy_blueprint *blueprint) {
    rows table = rows_of(pen, marks, blueprint);
    if (!table.count)
        return;
    int64_t widths[COLUMNS];
    cy_rect whole = {0, 0, CY_LABEL_INSET, (int64_t)table.count * CY_ROW_HEIGHT};
    for (int column = 0; column < COLUMNS; column++)
        whole.width += widths[column] = width_of_column(pen, &table, column);
    cy_pen_cover(pen, whole);
    cy_pen_box(pen, whole, 4, "class=\"node\"");
    cy_pen_box(pen, (cy_rect){0, 0, whole.width, CY_ROW_HEIGHT}, 4, "fill=\"#205080\"");
    for (uint32_t i = 0; i < table.count; i++)
        draw_row(pen, cy_mark_of(marks, table.items[i].declaration), &table.items[i], widths,
                 (int64_t)i * CY_ROW_HEIGHT);
}
