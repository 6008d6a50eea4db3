// Edits that reach every document of a built project. Afterwards it must be declared again, and then pins and
// literals follow by their ids. Each gives false after adding the reason to `problem`, or when out of memory,
// and the caller then puts the documents back.
#ifndef CY_REVIEW_REFACTOR_H
#define CY_REVIEW_REFACTOR_H

#include "review/uses.h"
#include "review/words.h"

typedef struct cy_refactor {
    const cy_project *project;
    cy_scope scope; // Of the document that is being edited
    cy_blueprint *blueprint;
    cy_arena *arena;
    cy_text *problem;
} cy_refactor;

// The section's list belongs to `event`, unless that is NULL.
typedef struct cy_signature_part {
    cy_section section;
    const cy_node *event;
} cy_signature_part;

// As the commands on declarations. Overrides and implementers keep in step with a function's inputs and
// outputs, and children's defaults with a variable. A NULL name gives a fresh one.
const cy_declaration *cy_refactor_add(cy_refactor *r, cy_signature_part part, cy_declaration like);
// Unless `like` has another literal, the present one stays as far as it converts.
bool cy_refactor_change(cy_refactor *r, cy_signature_part part, cy_declaration *declaration,
                        cy_declaration like);
bool cy_refactor_move(cy_refactor *r, cy_signature_part part, const cy_declaration *declaration,
                      uint32_t index);
bool cy_refactor_remove(cy_refactor *r, cy_signature_part part, const cy_declaration *declaration);

// The word under which a file gives a default to an inherited variable. It is read as an id before a name.
const char *cy_default_key(const cy_class *cls, const char *id, const char *name);

// With the nodes that it starts with. An inherited function's name overrides it, and NULL gives a fresh one.
cy_graph *cy_refactor_add_graph(cy_refactor *r, cy_graph_kind kind, const char *name, bool is_pure);
bool cy_refactor_set_pure(cy_refactor *r, cy_graph *graph, bool is_pure);
// If the function has no Return, adds one where its first thread of execution ends.
bool cy_refactor_ensure_return(cy_refactor *r, const cy_scope *scope, cy_graph *graph);

bool cy_refactor_rename_graph(cy_refactor *r, cy_graph *graph, const char *name);
bool cy_refactor_rename_event(cy_refactor *r, const cy_node *event, const char *name);
bool cy_refactor_rename_blueprint(cy_refactor *r, const char *name);

// What these share

// Passes on why a command was refused, if it was.
bool cy_refactor_check(cy_refactor *r, const cy_blueprint *blueprint, bool is_done);
bool cy_refactor_check_name(cy_refactor *r, const char *name);
// `stem`, `stem_1`, and so on. NULL when out of memory.
const char *cy_refactor_numbered(cy_refactor *r, const char *stem, uint32_t number);
// Makes the old name a former one, and the new one no longer so.
bool cy_refactor_note_name(cy_blueprint *blueprint, cy_names *former, const char *old, const char *name);
// The graphs and event nodes that declare the function, in its whole family. Refuses if one cannot be edited.
bool cy_refactor_find_definitions(cy_refactor *r, const cy_subject *function, cy_spots *spots);
// Before the Blueprint gets a function of this name, makes the calls that it would capture say whose they
// mean.
void cy_refactor_protect_calls(cy_refactor *r, const cy_class *cls, const char *name);

// Where `replace` gives a text for a part of a literal, puts that in its place.
typedef const char *cy_part_replacer(cy_refactor *r, const cy_spot *spot, const cy_subject *subject,
                                     const cy_type *type, const cy_field *member, const char *word);
void cy_refactor_literals(cy_refactor *r, const cy_spot *spot, const cy_subject *subject,
                          cy_part_replacer *replace);

#endif
