// What the stages that turn objects into a document share. Each stops at its first error, and gives false.
//
// Whatever has no field in the document is kept in `properties`, with Unreal's key and raw value. A node also
// keeps its ExportPath and the reference that its target came from, and a sub-object is kept whole under the
// key "Begin Object".
#ifndef CY_FORMATS_UNREAL_READER_H
#define CY_FORMATS_UNREAL_READER_H

#include "formats/unreal/syntax.h"
#include "formats/unreal/vocabulary.h"
#include "graph/edit.h"
#include "graph/node_class.h"

typedef struct cy_unreal_reader {
    cy_file_input input;
    cy_arena *arena; // Freed when reading ends
    cy_blueprint *blueprint;
    cy_table aliases;
    cy_table graphs, graph_ids, variable_ids; // The first is by name
    cy_table awaited;                         // Graphs that a line declares, whose nodes come loose
    size_t node_count;
    bool is_in_asset;
    bool is_named; // By an export or a line, so that self pins give it no other names
} cy_unreal_reader;

// These two are the `scratch` of each node and pin until reading ends.
typedef struct cy_unreal_node {
    cy_node *node;
    const cy_unreal_object *object;
    uint32_t index, paste;        // Its place in the text, and which of several joined pastes it is in
    struct cy_unreal_node *group; // Leads to the node that stands for all that are wired together
    cy_graph *home;               // Of the group that it stands for
} cy_unreal_node;

typedef struct cy_unreal_pin {
    cy_pin *pin;
    cy_span guid, links, parent, parts;
    uint32_t line;
    cy_key address;             // What links call it
    struct cy_unreal_pin *next; // With the same address, in a later paste
} cy_unreal_pin;

static inline bool cy_unreal_is_class(const cy_node *node, const char *class_name) {
    return cy_equal(((const cy_unreal_node *)node->scratch)->object->class_name, class_name);
}

static inline bool cy_unreal_is_entry(const cy_node *node) {
    return cy_unreal_is_class(node, "K2Node_FunctionEntry");
}

static inline bool cy_unreal_is_result(const cy_node *node) {
    return cy_unreal_is_class(node, "K2Node_FunctionResult");
}

static inline bool cy_unreal_is_tunnel(const cy_node *node) {
    return cy_unreal_is_class(node, "K2Node_Tunnel");
}

// read.c. Refuses the objects of Unreal's other editors among the children.
bool cy_unreal_check_editor(const cy_file_input *input, const cy_unreal_object *owner);

// early.c
bool cy_unreal_modernise(cy_unreal_reader *reader, cy_unreal_object *node);

// assets.c and user_types.c
bool cy_unreal_read_class(cy_unreal_reader *reader, const cy_unreal_object *asset);
bool cy_unreal_read_struct(cy_unreal_reader *reader, const cy_unreal_object *asset);
bool cy_unreal_read_enum(cy_unreal_reader *reader, const cy_unreal_object *asset);
bool cy_unreal_read_graph_line(cy_unreal_reader *reader, const cy_unreal_object *line);

// ids.c. A short hash of a GUID or name; NULL for a blank one.
const char *cy_unreal_id(cy_unreal_reader *reader, cy_span guid);
// `id`, with a number added if `taken` has it already.
const char *cy_unreal_unique_id(cy_unreal_reader *reader, cy_table *taken, const char *id);
// Once the graph has all of its nodes, and the node all of its pins and parts.
bool cy_unreal_identify_nodes(cy_unreal_reader *reader, cy_graph *graph);
bool cy_unreal_identify_pins(cy_unreal_reader *reader, cy_node *node);

// pin_types.c. The fields of a PinType that make a type.
typedef struct cy_unreal_pin_type {
    cy_span category, sub_category, object, container, value;
    uint32_t flags; // cy_pin_flags
} cy_unreal_pin_type;

// False if it is not one of those fields.
bool cy_unreal_take_type_field(cy_unreal_pin_type *type, cy_unreal_item item);
// In the document. NULL when out of memory.
const cy_type_ref *cy_unreal_type(cy_unreal_reader *reader, const cy_unreal_pin_type *type);
// A string that holds a value of that type, as a literal. NULL for an empty span.
const char *cy_unreal_literal(cy_unreal_reader *reader, const cy_type_ref *type, cy_span value);

// pins.c
bool cy_unreal_read_pins(cy_unreal_reader *reader, cy_node *node, const cy_unreal_object *object);

// targets.c. NULL unless the object is an instance of one of Unreal's standard macros.
const char *cy_unreal_standard_macro(cy_unreal_reader *reader, const cy_unreal_object *object);
bool cy_unreal_add_alias(cy_unreal_reader *reader, const char *name);
// Once the node has its pins.
bool cy_unreal_read_target(cy_unreal_reader *reader, cy_node *node, const cy_unreal_object *object);

// declarations.c. From the data pins on one side of an event, entry or result node.
bool cy_unreal_read_parameters(cy_unreal_reader *reader, const cy_node *node, cy_direction direction,
                               cy_declarations *list);
// From the elements of one of the object's arrays.
bool cy_unreal_read_variables(cy_unreal_reader *reader, const cy_unreal_object *object, const char *array,
                              cy_declarations *list);
bool cy_unreal_read_member(cy_unreal_reader *reader, cy_span tuple, uint32_t line);
// Once the graph has all of its nodes: their ids, and what its entry, results or tunnels declare.
bool cy_unreal_finish_graph(cy_unreal_reader *reader, cy_graph *graph);

// nodes.c
bool cy_unreal_keep(cy_unreal_reader *reader, cy_properties *properties, cy_span key, cy_span value);
bool cy_unreal_keep_object(cy_unreal_reader *reader, cy_properties *properties,
                           const cy_unreal_object *object);
// An EdGraph object's properties, and the nodes that it lists.
bool cy_unreal_read_graph(cy_unreal_reader *reader, const cy_unreal_object *object, cy_graph *graph);
// The children of `owner` that are nodes, with their wires. The rest are kept in `others`.
bool cy_unreal_read_nodes(cy_unreal_reader *reader, const cy_unreal_object *owner, cy_graph *graph,
                          cy_properties *others);
// Ends the use of `scratch`.
void cy_unreal_release_nodes(const cy_graph *graph);

// wires.c
bool cy_unreal_read_wires(cy_unreal_reader *reader, const cy_graph *graph);

// graphs.c
cy_graph *cy_unreal_add_graph(cy_unreal_reader *reader, cy_graph_kind kind, const char *name);
cy_graph *cy_unreal_find_graph(const cy_unreal_reader *reader, const char *name);
// Moves the nodes of `pasted` into the Blueprint's event graph, functions and macros.
bool cy_unreal_sort_nodes(cy_unreal_reader *reader, const cy_graph *pasted);

#endif
