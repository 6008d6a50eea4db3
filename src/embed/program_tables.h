// The tables in which `cyano build` describes a program to cy_load_program. Every built file holds a copy of
// this one, so a change here must raise CY_AOT_VERSION.
//
// A type, class, function or site is given as its index in the program's table of those. Kinds, origins and
// flags are the runtime's own numbers. A list of names is ended by NULL.
#ifndef CY_EMBED_PROGRAM_TABLES_H
#define CY_EMBED_PROGRAM_TABLES_H

#include <stdbool.h>
#include <stdint.h>

// A member, variable or parameter, or a piece of graph state.
typedef struct cy_program_field {
    const char *name, *id, *literal;
    const char *const *former_names;
    uint32_t type, flags;
    uint64_t key; // Of state
} cy_program_field;

typedef struct cy_program_enumerator {
    const char *name, *label, *id;
    const char *const *former_names;
    int32_t value;
} cy_program_enumerator;

// Each comes after those that it holds. A struct or enum of the library's or the host's has no definition.
typedef struct cy_program_type {
    const char *name, *path;
    const char *const *former_names;
    uint32_t kind, origin;
    uint32_t item, value, cls;
    uint32_t member_count, enumerator_count;
    const cy_program_field *members;
    const cy_program_enumerator *enumerators;
    uint64_t layout; // A hash of what the code assumes
} cy_program_type;

typedef struct cy_program_class {
    const char *name, *path;
    const char *const *aliases;
    uint32_t origin;
    uint64_t layout; // 0 if only its name is known
} cy_program_class;

typedef enum cy_program_role {
    CY_PROGRAM_GRAPH,      // A class's own, with code or without
    CY_PROGRAM_DISPATCHER, // Likewise
    CY_PROGRAM_SCRIPT,     // A class's own, which the host supplies in place of a script
    CY_PROGRAM_METHOD,     // A use of one of those: `cls` and `slot`
    CY_PROGRAM_LIBRARY,
    CY_PROGRAM_DECLARED, // The host's, as a host file declared it
    CY_PROGRAM_EXTERNAL, // Known only from a node's pins
} cy_program_role;

typedef struct cy_program_function {
    const char *name, *id, *owner, *declaration;
    cy_program_role role;
    uint32_t flags, cls, slot;
    uint32_t input_count, parameter_count;
    const cy_program_field *parameters;
} cy_program_function;

// Laid out as the runtime's own, and used in place.
typedef struct cy_program_site {
    const char *file, *graph, *node, *pin, *node_id;
    uint32_t line;
    uint64_t key;
} cy_program_site;

// A value is a run of cells: a struct's members in order, or a container's count and then its contents.
typedef struct cy_program_cell {
    uint64_t bits; // A number's; a string's length; a class's index plus one; or a delegate's key
    const char *chars;
} cy_program_cell;

typedef struct cy_program_constant {
    uint32_t type;
    const cy_program_cell *cells; // NULL: there is no constant
} cy_program_constant;

typedef struct cy_program_track {
    uint64_t key; // Of its variable or event
    bool is_event;
    cy_program_constant curves[4];
} cy_program_track;

typedef struct cy_program_timeline {
    uint64_t component, direction, update, finished;
    float length, play_rate;
    bool is_looping, plays_at_start;
    uint32_t track_count;
    const cy_program_track *tracks;
} cy_program_timeline;

typedef struct cy_program_resume_point {
    uint64_t key;
    uint32_t site;
} cy_program_resume_point;

typedef enum cy_program_target {
    CY_TO_TYPE,
    CY_TO_CLASS,
    CY_TO_FUNCTION,
    CY_TO_VARIABLE, // Of the class `owner`
    CY_TO_SITE,
    CY_TO_RESUME_POINT,
    CY_TO_CONSTANT, // Of the type `index`
} cy_program_target;

typedef struct cy_program_link {
    cy_program_target target;
    uint32_t index, owner;
    const cy_program_cell *cells;
} cy_program_link;

// Each comes after its parent and its interfaces.
typedef struct cy_program_definition {
    uint32_t cls, kind, parent;
    uint32_t interface_count, variable_count, function_count;
    const uint32_t *interfaces;
    const cy_program_field *variables;
    const cy_program_function *functions;

    const struct cy_aot_class *code; // NULL for a class with no graphs
    uint32_t state_size, state_count, resume_point_count, timeline_count, entry_count, link_count;
    const cy_program_field *state;
    const cy_program_resume_point *resume_points;
    const cy_program_timeline *timelines;
    const cy_program_link *entries; // Each is a resume point, or a function by its slot
    const cy_program_link *links;
} cy_program_definition;

struct cy_program {
    uint32_t version; // First in every version
    uint32_t pointer_size, type_count, class_count, function_count, site_count, definition_count;
    const cy_program_type *types;
    const cy_program_class *classes;
    const cy_program_function *functions;
    const cy_program_site *sites;
    const cy_program_definition *definitions;
};

#endif
