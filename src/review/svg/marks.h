// What a picture says about a graph beyond its wiring: problems, coverage and changes.
#ifndef CY_REVIEW_SVG_MARKS_H
#define CY_REVIEW_SVG_MARKS_H

#include "review/diff.h"

#include <jansson.h>

// Each differs from the others by its words and its line, as well as by its colour.
typedef struct cy_mark {
    const char *name; // Its class in the style sheet
    const char *words;
    uint32_t colour;
    bool dims;
} cy_mark;

extern const cy_mark cy_mark_added, cy_mark_changed, cy_mark_removed, cy_mark_unrun;

typedef struct cy_lost_wire {
    const cy_pin *output, *input;
    const struct cy_lost_wire *next;
} cy_lost_wire;

// Start with only `arena`, whose heap says if memory ran out.
typedef struct cy_marks {
    cy_arena *arena;
    cy_table marked;   // By the address of a Blueprint, graph, node, pin or declaration, or by cy_wire_key
    cy_table notes;    // By the address of a node, graph or Blueprint, a few words to go with it
    cy_table problems; // The worst diagnostic, by its node's place
    bool has_coverage, has_changes;
    const cy_scope *before; // The old version of a diff, if it has one
    cy_table twins;         // From a Blueprint, graph, node or pin to its other version
    cy_table lost_wires;    // By the address of their graph in the old version
} cy_marks;

static inline cy_key cy_wire_key(const cy_pin *output, const cy_pin *input) {
    return cy_key_join(cy_key_mix(cy_key_of_pointer(output)), cy_key_of_pointer(input));
}

// These give NULL for none.
static inline const cy_mark *cy_mark_of(const cy_marks *marks, const void *thing) {
    return cy_table_get(&marks->marked, cy_key_of_pointer(thing));
}

static inline const char *cy_note_of(const cy_marks *marks, const void *thing) {
    return cy_table_get(&marks->notes, cy_key_of_pointer(thing));
}

static inline const void *cy_twin_of(const cy_marks *marks, const void *thing) {
    return cy_table_get(&marks->twins, cy_key_of_pointer(thing));
}

const cy_diagnostic *cy_problem_of(const cy_marks *marks, const cy_node *node);

void cy_mark_problems(cy_marks *marks, const cy_diagnostics *diagnostics);
// `coverage` is what `cyano test` wrote. False if it says nothing of that Blueprint.
bool cy_mark_coverage(cy_marks *marks, const json_t *coverage, const cy_blueprint *blueprint);
// One of the versions may be NULL, for absent.
void cy_mark_changes(cy_marks *marks, const cy_scope *before, const cy_scope *after);

#endif
