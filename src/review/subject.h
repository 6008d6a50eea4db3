// Something that is declared, as the same thing wherever it is mentioned.
#ifndef CY_REVIEW_SUBJECT_H
#define CY_REVIEW_SUBJECT_H

#include "graph/commands.h"
#include "project/project.h"

typedef enum cy_subject_kind {
    CY_SUBJECT_NONE,
    CY_SUBJECT_TYPE,     // The struct or enum `type`
    CY_SUBJECT_MEMBER,   // The member or enumerator `id` of `type`
    CY_SUBJECT_CLASS,    // `cls`, which may be an interface or a library
    CY_SUBJECT_VARIABLE, // `id`, which `cls` declares
    CY_SUBJECT_FUNCTION, // The function, event or dispatcher `name` of `cls`, or else of the C library
                         // `owner`
    CY_SUBJECT_MACRO,    // `graph`, which may be a collapsed one
    CY_SUBJECT_LOCAL,    // `id`, among the locals or parameters of `graph`
} cy_subject_kind;

// It points into a built project.
typedef struct cy_subject {
    cy_subject_kind kind;
    const cy_type *type;
    const cy_class *cls;
    const cy_graph *graph;
    const char *id, *name, *owner;
} cy_subject;

cy_subject cy_subject_of_blueprint(const cy_scope *scope);
cy_subject cy_subject_of_graph(const cy_scope *scope, const cy_graph *graph);
// One of the Blueprint's variables, members or enumerators, or with `graph` a local or parameter.
cy_subject cy_subject_of_declaration(const cy_scope *scope, const cy_graph *graph,
                                     const cy_declaration *declaration);
// What the node is about.
cy_subject cy_subject_of_node(const cy_scope *scope, const cy_node *node);
// The function that a timer's node names by the literal of its pin FunctionName.
cy_subject cy_subject_of_timer(const cy_scope *scope, const cy_node *node);

// The classes whose function of that name is this one: those that inherit, override, declare or implement it.
// The keys are their addresses.
cy_table cy_function_family(cy_arena *arena, const cy_project *project, const cy_subject *function);

#endif
