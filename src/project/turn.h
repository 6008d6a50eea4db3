// What declaring a struct, an enum and a class have in common.
#ifndef CY_PROJECT_TURN_H
#define CY_PROJECT_TURN_H

#include "project/passes.h"

typedef CY_LIST(cy_field) cy_turn_fields;

// One asset's turn. It starts the turns of the assets that it needs first.
typedef struct cy_turn {
    cy_project *project;
    cy_asset *asset;
    const struct cy_turn *outer;
    uint32_t depth;
    cy_scope scope;
    cy_arena arena;
    cy_text problem;
    bool is_broken;

    const cy_class *parent;
    CY_LIST(const cy_class *) interfaces;
    CY_LIST(cy_function) functions;
    cy_table function_names;
} cy_turn;

static inline cy_place cy_turn_place(const cy_turn *t) {
    return (cy_place){.file = t->asset->blueprint->file};
}

static inline cy_origin cy_turn_origin(const cy_turn *t) {
    return t->asset->blueprint->is_inferred ? CY_ORIGIN_INFERRED : CY_ORIGIN_DOCUMENT;
}

// Both report an error, and break the turn. The second gives the registry's `problem`.
void cy_turn_refuse(cy_turn *t, const char *code, cy_place place, const char *format, ...) CY_PRINTF(4, 5);
void cy_turn_refuse_definition(cy_turn *t);
// Declares an asset that this one is built from. NULL is something native, which needs nothing.
bool cy_turn_require(cy_turn *t, cy_asset *needed);
// Leaves out those whose type is unusable.
void cy_turn_add_fields(cy_turn *t, cy_turn_fields *list, const cy_declarations *declarations,
                        cy_place place);

// declare_class.c
void cy_turn_declare_class(cy_turn *t);

#endif
