// The document: a Blueprint as its author sees it.
//
// Everything in a document lives in its arena until the document is destroyed, removed nodes too, so that
// undo only has to put pointers back. Read the fields freely, and change them only through edit.h. Strings
// are immutable. Identity is the id: a name is a label, and may change.
#ifndef CY_GRAPH_DOCUMENT_H
#define CY_GRAPH_DOCUMENT_H

#include "base/diagnostics.h"
#include "types/type.h"

typedef struct cy_blueprint cy_blueprint;
typedef struct cy_graph cy_graph;
typedef struct cy_node cy_node;
typedef struct cy_pin cy_pin;
typedef struct cy_node_class cy_node_class;

// Unreal's key and raw value, for a node's settings and for whatever we keep without understanding it.
typedef struct cy_property {
    const char *key, *value;
} cy_property;

typedef CY_LIST(cy_property *) cy_properties;
typedef CY_LIST(const char *) cy_names;

// A variable, struct member, parameter or local; or, with no type, an enumerator whose literal is its label.
typedef struct cy_declaration {
    const char *id, *name;
    const cy_type_ref *type;
    const char *literal; // NULL: the type's zero value
    uint32_t flags;      // cy_field_flags
    cy_properties properties;
    cy_names former_names; // Oldest first
} cy_declaration;

typedef CY_LIST(cy_declaration *) cy_declarations;

typedef enum cy_direction { CY_INPUT, CY_OUTPUT } cy_direction;

enum cy_pin_flags {
    CY_PIN_HIDDEN = 1 << 0,
    CY_PIN_REFERENCE = 1 << 1,
    CY_PIN_CONST = 1 << 2,
    CY_PIN_ORPHANED = 1 << 3, // Its node no longer has it, but it is wired or holds a value
    // A file mentioned it by its id or name alone, and it has yet to meet the pin that its node's class
    // describes. Its type is exec or a wildcard. An empty id stands for the first visible pin of its
    // direction and sort, other than `self`, and an id such as "Where.X" for part of a split pin.
    CY_PIN_PLACEHOLDER = 1 << 4,
    CY_PIN_LISTED = 1 << 5,      // A placeholder whose place in its node's series the file gave outright
    CY_PIN_TO_SPLIT = 1 << 15,   // A placeholder for a pin that is split
    CY_PIN_PICKS_CLASS = 1 << 8, // Its node's other pins follow the class that it gives
};

typedef CY_LIST(cy_pin *) cy_pins;

struct cy_pin {
    cy_node *node;
    // Unique among its node's pins of that direction. A fixed pin's is its name, a member's or parameter's is
    // that of the declaration, and part of a split pin has "<parent's id>.<member's id>".
    const char *id;
    const char *name; // Unreal's. Never NULL, but may be empty or repeated.
    cy_direction direction;
    uint32_t flags;
    const cy_type_ref *type;     // Never NULL
    const cy_type_ref *pattern;  // Its type before wildcards were resolved. NULL if it has none.
    const char *literal;         // NULL: the declared default
    const char *default_literal; // The declared default, if known. NULL: the zero value.
    cy_pins links;               // Each wire is listed at both of its ends
    cy_pin *parent;              // Of part of a split pin
    cy_pins parts;               // Of a split pin. Parts are in their node's list too.
    cy_properties properties;
    void *scratch; // For whichever pass is running on a working copy. Never copied or undone.
};

// What a node is about: its function, variable, event, macro, struct or class. What is not known is NULL.
typedef struct cy_reference {
    const char *owner; // The short name of its class or library. NULL for one of the Blueprint's own.
    const char *name;
    const char *id;
    bool is_local; // A local or parameter of the function that the node is in
} cy_reference;

// A declaration that has been renamed keeps its first name as its id.
static inline const char *cy_reference_id(const cy_reference *target) {
    return target->id ? target->id : target->name;
}

// A file leaves out an id that is the name.
static inline cy_reference cy_reference_renamed(cy_reference target, const char *id, const char *name) {
    return (cy_reference){target.owner, name, cy_equal(id, name) ? NULL : id, target.is_local};
}

struct cy_node {
    cy_graph *graph;
    const cy_node_class *cls;
    const char *id;           // Unique in its graph, and without a full stop
    const char *name;         // For messages: Unreal's Name, or else the id
    const char *unreal_class; // As it was read, with its module. NULL for a node made here.
    cy_reference target;
    cy_pins pins;
    CY_LIST(struct cy_pasted_pin *) pasted; // Until it has its pins: see pasted.h
    cy_declarations parameters;             // Of an event that the node declares
    cy_properties properties;
    cy_graph *inner;     // Of a collapsed graph
    const char *comment; // NULL for none
    int32_t x, y;
    bool has_position;
    bool is_disabled;
    bool brought_pins;     // They came with its file, so they show types that nobody may have declared
    bool is_removed;       // No longer in its graph, though undo or redo may bring it back
    bool is_stale_in_file; // Reading it changed what its file says, and that has yet to be counted
    uint32_t line;         // Where its file had it, or 0
    void *scratch;         // As for a pin
};

typedef enum cy_graph_kind {
    CY_EVENT_GRAPH,
    CY_FUNCTION_GRAPH,
    CY_MACRO_GRAPH,
    CY_COLLAPSED_GRAPH,
    CY_DISPATCHER_GRAPH, // Declares an event dispatcher: only its name and inputs count
} cy_graph_kind;

struct cy_graph {
    cy_blueprint *blueprint;
    const char *id, *name;
    const cy_graph *outer; // Of a collapsed graph, once its document is settled
    cy_graph_kind kind;
    bool is_pure;
    cy_declarations inputs, outputs, locals; // The authority: entry and result nodes follow these
    CY_LIST(cy_node *) nodes;
    cy_properties properties;
};

// The graph itself, or the one that a collapsed graph is in, however deeply.
static inline const cy_graph *cy_graph_outermost(const cy_graph *graph) {
    while (graph->outer)
        graph = graph->outer;
    return graph;
}

typedef enum cy_blueprint_kind {
    CY_BLUEPRINT_CLASS,
    CY_BLUEPRINT_STRUCT,
    CY_BLUEPRINT_ENUM,
    CY_BLUEPRINT_INTERFACE,
    CY_BLUEPRINT_LIBRARY,
} cy_blueprint_kind;

struct cy_blueprint {
    cy_arena arena;
    cy_blueprint_kind kind;
    const char *name;
    const char *file;   // For messages
    const char *parent; // Of a class
    cy_names aliases;   // Other names that its own nodes give this class
    cy_names interfaces;
    cy_names former_names;     // Of a struct or enum, oldest first
    bool is_inferred;          // Nobody wrote it: it stands for a type that pins mention
    cy_declarations variables; // Or members, or enumerators
    CY_LIST(cy_graph *) graphs;
    cy_properties properties;
    cy_properties foreign_keys; // Those of its .bp.json file that mean nothing to us, as JSON text
    struct cy_history *history;
    uint64_t mark; // Set by an editor, and kept by clones: it tells the document from one read in its place
    cy_table strings, types;        // The shared copies
    cy_key digest;                  // Of the strings that it has been given
    cy_table index;                 // See index.h
    struct cy_directory *directory; // That has indexed it, or NULL
};

typedef CY_LIST(cy_blueprint *) cy_blueprints;

// NULL when out of memory.
cy_blueprint *cy_blueprint_create(cy_heap *heap, cy_blueprint_kind kind, const char *name, const char *file);
void cy_blueprint_destroy(cy_blueprint *blueprint);

// The id of a declaration that gives none.
static inline const char *cy_declaration_oldest_name(const cy_declaration *declaration) {
    return declaration->former_names.count ? declaration->former_names.items[0] : declaration->name;
}

// Copies that live in the document. Equal ones are shared. NULL gives NULL, and so does running out of
// memory.
const char *cy_blueprint_string(cy_blueprint *blueprint, const char *string);
const cy_type_ref *cy_blueprint_type(cy_blueprint *blueprint, const cy_type_ref *type);
// A short id that is no string of the document. It follows from every string that the document has been
// given, `about` included, so different edits to one file lead to different ids. NULL when out of memory.
const char *cy_blueprint_fresh_id(cy_blueprint *blueprint, const char *about);

// Comments and the insides of collapsed graphs included.
size_t cy_blueprint_count_nodes(const cy_blueprint *blueprint);

// These scan a list, and give NULL for no match. Names ignore case.
cy_graph *cy_blueprint_find_graph(const cy_blueprint *blueprint, const char *id, const char *name);
cy_node *cy_graph_find_node(const cy_graph *graph, const char *id);
cy_declaration *cy_declarations_find(const cy_declarations *list, const char *id, const char *name);
const char *cy_properties_get(const cy_properties *properties, const char *key);
// By name, leaving out orphans and the parts of split pins.
cy_pin *cy_node_input(const cy_node *node, const char *name);
cy_pin *cy_node_output(const cy_node *node, const char *name);
// Looks from both ends, for an input with a name of its own that may come after very many pins.
cy_pin *cy_node_outer_input(const cy_node *node, const char *name);
cy_pin *cy_node_find_pin(const cy_node *node, cy_direction direction, const char *id);

// A property that holds True or False.
bool cy_node_flag(const cy_node *node, const char *key, bool otherwise);
// Whether it has no execution pin.
bool cy_node_is_pure(const cy_node *node);
bool cy_node_has_placeholders(const cy_node *node);

// The pin itself, or the split pin that it is part of, however deeply.
static inline const cy_pin *cy_pin_whole(const cy_pin *pin) {
    while (pin->parent)
        pin = pin->parent;
    return pin;
}

// Whether its node writes to what is wired to it.
static inline bool cy_pin_is_written(const cy_pin *input) {
    return (input->flags & (CY_PIN_REFERENCE | CY_PIN_CONST)) == CY_PIN_REFERENCE;
}

static inline bool cy_pin_is_exec(const cy_pin *pin) {
    return pin->type->item.kind == CY_KIND_EXEC;
}

// Whether it is neither an orphan nor part of a split pin.
static inline bool cy_pin_is_top_level(const cy_pin *pin) {
    return !pin->parent && !(pin->flags & CY_PIN_ORPHANED);
}
// Whether it is an orphan that a file named, but that has never had a type.
static inline bool cy_pin_is_only_mentioned(const cy_pin *pin) {
    return pin->flags & CY_PIN_ORPHANED && !pin->pattern && cy_type_ref_has_wildcard(pin->type);
}

// Through any of its parts too.
bool cy_pin_is_wired(const cy_pin *pin);

cy_place cy_node_place(const cy_node *node);
cy_place cy_pin_place(const cy_pin *pin);

#endif
