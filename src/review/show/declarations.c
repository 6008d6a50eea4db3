// A Blueprint's heading, its variables, and the signatures of its graphs.
#include "review/show/listing.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    uint32_t flag;
    const char *word;
} FLAGS[] = {{CY_FIELD_READ_ONLY, " readOnly"},  {CY_FIELD_PRIVATE, " private"},
             {CY_FIELD_EDITABLE, " editable"},   {CY_FIELD_EXPOSED_ON_SPAWN, " exposeOnSpawn"},
             {CY_FIELD_REFERENCE, " reference"}, {CY_FIELD_HIDDEN, " hidden"},
             {CY_FIELD_INFERRED, " inferred"}};

void cy_show_declaration(cy_listing *listing, const cy_declaration *declaration) {
    const cy_type_ref *type = declaration->type;
    cy_show_name(listing, declaration->name);
    if (type) {
        cy_show_add(listing, ": ");
        cy_show_type(listing, type);
    }
    if (declaration->literal && *declaration->literal) {
        cy_show_add(listing, " = ");
        cy_show_literal(listing, type ? type : cy_type_ref_of_kind(CY_KIND_STRING), declaration->literal);
    }
    for (size_t i = 0; i < CY_COUNT(FLAGS); i++)
        cy_show_add(listing, declaration->flags & FLAGS[i].flag ? FLAGS[i].word : "");
}

static void add_parameters(cy_listing *listing, const cy_declarations *list) {
    cy_show_add(listing, "(");
    CY_EACH (const cy_declaration, parameter, *list) {
        cy_show_add(listing, parameter_index ? ", " : "");
        cy_show_declaration(listing, parameter);
    }
    cy_show_add(listing, ")");
}

void cy_show_signature(cy_listing *listing, const cy_graph *graph) {
    static const char *const KINDS[] = {"graph ", "function ", "macro ", "collapsed ", "dispatcher "};
    cy_show_line(listing, graph->is_pure ? "pure " : "");
    cy_show_add(listing, KINDS[graph->kind]);
    cy_show_name(listing, graph->name);
    if (graph->kind != CY_EVENT_GRAPH)
        add_parameters(listing, &graph->inputs);
    if (graph->outputs.count) {
        cy_show_add(listing, " -> ");
        add_parameters(listing, &graph->outputs);
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(cy_declaration *const *)a)->name, (*(cy_declaration *const *)b)->name);
}

void cy_show_declarations(cy_listing *listing, const cy_blueprint *blueprint, uint32_t own_variables) {
    static const char *const KINDS[] = {"class ", "struct ", "enum ", "interface ", "library "};
    cy_show_gap(listing);
    cy_show_line(listing, KINDS[blueprint->kind]);
    cy_show_name(listing, blueprint->name);
    if (blueprint->kind == CY_BLUEPRINT_CLASS) {
        cy_show_add(listing, " extends ");
        cy_show_name(listing, blueprint->parent ? blueprint->parent : "Actor");
    }
    for (uint32_t i = 0; i < blueprint->interfaces.count; i++) {
        cy_show_add(listing, i ? ", " : " implements ");
        cy_show_name(listing, blueprint->interfaces.items[i]);
    }
    // Inferred variables are in the order of the nodes that mention them, which must not show.
    cy_declarations sorted = {0};
    CY_EACH (cy_declaration, variable, blueprint->variables)
        (void)CY_PUSH(&listing->arena->heap, sorted, variable);
    if (own_variables < sorted.count)
        qsort((void *)(sorted.items + own_variables), sorted.count - own_variables, sizeof *sorted.items,
              compare_names);
    listing->indent++;
    CY_EACH (const cy_declaration, variable, sorted) {
        cy_show_line(listing, blueprint->kind != CY_BLUEPRINT_CLASS ? ""
                              : variable->type                      ? "var "
                                                                    : "inherited ");
        cy_show_declaration(listing, variable);
    }
    listing->indent--;
}
