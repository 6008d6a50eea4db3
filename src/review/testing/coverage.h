// How often each node has run, and each execution wire has fired.
#ifndef CY_REVIEW_TESTING_COVERAGE_H
#define CY_REVIEW_TESTING_COVERAGE_H

#include "project/project.h"

typedef struct cy_covered {
    const cy_node *node;
    const cy_pin *output; // Of a wire
    uint64_t count;
} cy_covered;

typedef CY_LIST(cy_covered *) cy_covered_list;

typedef struct cy_covered_graph {
    const cy_asset *asset;
    const char *address; // Its id. That of a collapsed graph is "Graph.node".
    const char *title;   // The same, by names
    cy_covered_list nodes, wires;
} cy_covered_graph;

// It must not move. Zero it, and set the arena, whose heap says if memory ran out.
typedef struct cy_coverage {
    cy_arena *arena;
    cy_project *project;
    CY_LIST(cy_covered_graph *) graphs; // Those of one file are together
    cy_table by_place, by_site, by_node;
} cy_coverage;

// The project has been built with debug sites, and does not change from now on.
void cy_coverage_start(cy_coverage *coverage, cy_project *project);
// Once, after the last run: works out the pure nodes' counts.
void cy_coverage_finish(cy_coverage *coverage);

// coverage_reports.c
void cy_coverage_write_table(cy_text *text, const cy_coverage *coverage);
// False when out of memory.
bool cy_coverage_write_json(cy_text *text, const cy_coverage *coverage);

#endif
