#include "review/svg/picture.h"

#include "review/svg/parts.h"
#include "review/words.h"

enum { MARGIN = 24, TITLE_HEIGHT = 32, TITLE_INSET = 12, WIDEST_TITLE = 1200, SAMPLE_LENGTH = 36 };

// Sections

typedef struct chooser {
    cy_picture_sections *sections;
    const cy_marks *marks;
    cy_scope scope;
} chooser;

static void add_graph(const chooser *self, const cy_graph *graph, const char *outer_title, const char *wanted,
                      bool only_removed) {
    cy_arena *arena = self->marks->arena;
    const char *title = cy_phrase(arena, "%s › %s", outer_title, graph->name);
    bool is_wanted = !wanted || cy_equal_folded(wanted, graph->name) || cy_equal(wanted, graph->id);
    bool is_due = !only_removed || cy_mark_of(self->marks, graph) == &cy_mark_removed;
    if (is_wanted && is_due && graph->kind != CY_DISPATCHER_GRAPH)
        (void)CY_PUSH(&arena->heap, *self->sections, (cy_picture_section){self->scope, graph, title});
    CY_EACH (const cy_node, node, graph->nodes)
        if (node->inner)
            add_graph(self, node->inner, title, is_wanted ? NULL : wanted, only_removed);
}

static bool marks_a_variable(const cy_marks *marks, const cy_blueprint *blueprint) {
    for (uint32_t i = 0; blueprint && i < blueprint->variables.count; i++)
        if (cy_mark_of(marks, blueprint->variables.items[i]))
            return true;
    return false;
}

void cy_add_sections(cy_picture_sections *sections, const cy_marks *marks, const cy_project *project,
                     const cy_asset *asset, const char *graph) {
    const cy_blueprint *blueprint = asset->blueprint, *old = cy_twin_of(marks, blueprint);
    chooser self = {sections, marks, cy_project_scope(project, asset)};
    uint32_t first = sections->count;
    CY_EACH (const cy_graph, own, blueprint->graphs)
        if (own_index < asset->own_graphs)
            add_graph(&self, own, blueprint->name, graph, false);
    if (old) {
        chooser before = {sections, marks, *marks->before};
        CY_EACH (const cy_graph, lost, old->graphs)
            add_graph(&before, lost, blueprint->name, graph, true);
    }
    if (!graph && (sections->count == first || cy_mark_of(marks, blueprint) ||
                   marks_a_variable(marks, blueprint) || marks_a_variable(marks, old)))
        (void)CY_PUSH(&marks->arena->heap, *sections,
                      (cy_picture_section){self.scope, NULL, blueprint->name});
}

// The sheet

static const char STYLE[] =
    "text{font:13px Arial,'Liberation Sans',Helvetica,sans-serif;fill:#e8e8e8;white-space:pre}"
    ".end{text-anchor:end}.value{font-size:12px}.small{font-size:11px;fill:#fff}.bold{font-weight:bold}\n"
    ".dark{fill:#181818}.faint{fill:#aaa}.orphan{fill:#ff5048}.title{font-weight:bold;fill:#fff}"
    ".subtitle{font-size:11px;font-style:italic;fill:#fff;fill-opacity:.7}\n"
    ".heading{font-size:17px;font-weight:bold;fill:#fff}"
    ".symbol{font-weight:bold;text-anchor:middle;fill:#b8b8b8}.large{font-size:22px}\n"
    ".node{fill:#101210;fill-opacity:.92;stroke:#000}.comment{fill-opacity:.09;stroke:#111}"
    ".fade{fill:url(#fade)}.gloss{fill:url(#gloss)}.pill{fill:url(#pill)}\n"
    ".field{fill:#0b0c0b;stroke:#5b5c5b}.edited{stroke:#ffc233;stroke-width:2.5}"
    ".tick{fill:none;stroke:#4db5ff;stroke-width:2}\n"
    ".bubble{fill:#d8d8d8}.note{fill:#555}.error{fill:#b01c16}.warning{fill:#d9a520}\n"
    ".wire{fill:none;stroke-width:1.8}.exec{stroke-width:3}.mark{fill:none}\n";

static const char DEFINITIONS[] =
    "<pattern id=\"grid\" width=\"128\" height=\"128\" patternUnits=\"userSpaceOnUse\">"
    "<path stroke=\"#2e2e2e\" d=\"M16.5 0v128m16 0V0m16 0v128m16 0V0m16 0v128m16 0V0m16 0v128"
    "M0 16.5h128m0 16H0m0 16h128m0 16H0m0 16h128m0 16H0m0 16h128\"/>"
    "<path stroke=\"#1a1a1a\" d=\"M.5 0v128M0 .5h128\"/></pattern>\n"
    "<linearGradient id=\"fade\"><stop offset=\".25\" stop-color=\"#101210\" stop-opacity=\"0\"/>"
    "<stop offset=\"1\" stop-color=\"#101210\" stop-opacity=\".7\"/></linearGradient>\n"
    "<linearGradient id=\"gloss\" x2=\"0\" y2=\".55\"><stop stop-color=\"#fff\" stop-opacity=\".13\"/>"
    "<stop offset=\"1\" stop-color=\"#fff\" stop-opacity=\"0\"/></linearGradient>\n"
    "<radialGradient id=\"pill\" cx=\".4\" cy=\"0\" r=\".8\"><stop stop-color=\"#141614\" stop-opacity=\"0\"/>"
    "<stop offset=\"1\" stop-color=\"#141614\"/></radialGradient>\n"
    "<g id=\"add\"><text x=\"-12\" y=\"5\" class=\"end faint\">Add pin</text><circle r=\"7\" fill=\"#bbb\"/>"
    "<path d=\"M-4 0h8M0-4v8\" stroke=\"#111\" stroke-width=\"2\"/></g>\n";

static void define_marks(cy_text *svg, const cy_marks *marks) {
    if (marks->has_coverage)
        cy_text_format(svg, "<style>.unrun{stroke:#%06x;stroke-width:2;stroke-dasharray:2 4}</style>\n",
                       cy_mark_unrun.colour);
    if (!marks->has_changes)
        return;
    cy_text_format(svg,
                   "<style>.added{stroke:#%06x;stroke-width:4}"
                   ".changed{stroke:#%06x;stroke-width:2.5;stroke-dasharray:14 3 3 3}"
                   ".removed{stroke:#%06x;stroke-width:2;stroke-dasharray:6 5}</style>\n",
                   cy_mark_added.colour, cy_mark_changed.colour, cy_mark_removed.colour);
    const cy_mark *const signed_marks[] = {&cy_mark_added, &cy_mark_removed};
    for (size_t i = 0; i < CY_COUNT(signed_marks); i++)
        cy_text_format(svg,
                       "<g id=\"%s\"><circle r=\"7\" fill=\"#%06x\"/>"
                       "<path d=\"M-4 0h8%s\" stroke=\"#111\" stroke-width=\"2\"/></g>\n",
                       signed_marks[i]->name, signed_marks[i]->colour, i ? "" : "M0-4v8");
}

// What has been drawn so far, from the top down.
typedef struct sheet {
    cy_pen pen;
    const cy_marks *marks;
    int64_t width, height;
} sheet;

// A bar across the sheet. Gives its middle.
static int64_t add_bar(sheet *self) {
    cy_text_format(self->pen.svg, "<rect y=\"%" PRId64 "\" width=\"100%%\" height=\"%d\" fill=\"#17181a\"/>",
                   self->height, TITLE_HEIGHT);
    self->height += TITLE_HEIGHT;
    return self->height - TITLE_HEIGHT / 2;
}

// These give where the next thing in the bar goes.
static int64_t add_words(sheet *self, cy_font font, int64_t x, int64_t y, const char *words) {
    int64_t width = cy_least(cy_pen_measure(&self->pen, font, words), WIDEST_TITLE);
    cy_pen_write(&self->pen, font, x, y, width, words);
    return x + width + TITLE_INSET;
}

static int64_t add_key(sheet *self, const cy_mark *mark, int64_t x, int64_t y) {
    cy_text_format(self->pen.svg, "<path class=\"wire %s\" d=\"M" CY_XY "h%d\"/>", mark->name, x, y,
                   SAMPLE_LENGTH);
    x += SAMPLE_LENGTH + 4;
    return x + cy_draw_tag(&self->pen, mark, x, y - CY_TAG_HEIGHT / 2) + MARGIN;
}

static void add_legend(sheet *self) {
    const cy_mark *const changes[] = {&cy_mark_added, &cy_mark_changed, &cy_mark_removed};
    int64_t x = TITLE_INSET, y = add_bar(self);
    for (size_t i = 0; self->marks->has_changes && i < CY_COUNT(changes); i++)
        x = add_key(self, changes[i], x, y);
    if (self->marks->has_coverage)
        x = add_key(self, &cy_mark_unrun, x, y);
    self->width = cy_greatest(self->width, x);
}

static void add_title(sheet *self, const cy_picture_section *section) {
    const void *subject = section->graph ? (const void *)section->graph : section->scope.blueprint;
    const cy_mark *mark = cy_mark_of(self->marks, subject);
    const char *note = cy_note_of(self->marks, subject);
    int64_t y = add_bar(self),
            x = add_words(self, (cy_font){"title", 13, true}, TITLE_INSET, y, section->title);
    if (mark)
        x += cy_draw_tag(&self->pen, mark, x, y - CY_TAG_HEIGHT / 2) + TITLE_INSET;
    if (note)
        x = add_words(self, (cy_font){"faint", 13}, x, y, note);
    self->width = cy_greatest(self->width, x);
}

static void add_section(sheet *self, const cy_picture_section *section, bool lays_out) {
    add_title(self, section);
    cy_text drawing = {.heap = self->pen.svg->heap};
    cy_pen pen = {self->pen.arena, &drawing};
    if (section->graph)
        cy_draw_graph(&pen, self->marks, &section->scope, section->graph, lays_out);
    else
        cy_draw_table(&pen, self->marks, section->scope.blueprint);
    cy_text_format(self->pen.svg, "\n<g transform=\"translate(" CY_XY ")\">\n", MARGIN - pen.covered.x,
                   self->height + MARGIN - pen.covered.y);
    cy_text_add(self->pen.svg, cy_text_string(&drawing));
    cy_text_add(self->pen.svg, "</g>\n");
    cy_text_free(&drawing);
    self->width = cy_greatest(self->width, pen.covered.width + MARGIN + MARGIN);
    self->height += pen.covered.height + MARGIN + MARGIN;
}

static void add_prologue(cy_text *svg, const sheet *self) {
    cy_text_format(svg,
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRId64 "\" height=\"%" PRId64
                   "\" viewBox=\"0 0 " CY_XY "\" xml:space=\"preserve\" stroke-linejoin=\"round\">\n"
                   "<defs><style>%s</style>\n%s",
                   self->width, self->height, self->width, self->height, STYLE, DEFINITIONS);
    cy_define_pins(&(cy_pen){.svg = svg});
    define_marks(svg, self->marks);
    cy_text_add(svg, "</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"#262626\"/>"
                     "<rect width=\"100%\" height=\"100%\" fill=\"url(#grid)\"/>\n");
}

bool cy_draw_picture(cy_text *svg, const cy_picture_sections *sections, const cy_marks *marks,
                     bool lays_out) {
    cy_arena arena;
    cy_arena_init(&arena, svg->heap);
    cy_text body = {.heap = svg->heap};
    sheet self = {{&arena, &body}, marks};
    if (marks->has_changes || marks->has_coverage)
        add_legend(&self);
    for (uint32_t i = 0; i < sections->count && !svg->heap->failed; i++) {
        add_section(&self, &sections->items[i], lays_out);
        cy_arena_free(&arena);
    }
    add_prologue(svg, &self);
    cy_text_add(svg, cy_text_string(&body));
    cy_text_add(svg, "</svg>\n");
    cy_text_free(&body);
    cy_arena_free(&arena);
    return !svg->heap->failed;
}
