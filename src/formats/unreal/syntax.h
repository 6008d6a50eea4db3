// Unreal's text as a tree of objects. Nothing here knows what a node is.
#ifndef CY_FORMATS_UNREAL_SYNTAX_H
#define CY_FORMATS_UNREAL_SYNTAX_H

#include "base/diagnostics.h"
#include "formats/input.h"
#include "formats/unreal/values.h"

#include <string.h>

// The keys of CustomProperties lines: of any unknown kind, and of the two known ones.
#define CY_UNREAL_CUSTOM "CustomProperties"
#define CY_UNREAL_PIN CY_UNREAL_CUSTOM " Pin"
#define CY_UNREAL_USER_PIN CY_UNREAL_CUSTOM " UserDefinedPin"

// Such a line has a space after its key, where a property has =.
static inline bool cy_unreal_is_custom(cy_span key) {
    return cy_span_is(key, CY_UNREAL_CUSTOM) || cy_span_skip(&key, CY_UNREAL_CUSTOM " ");
}

// Of Unreal's editors, only the Blueprint editor has such nodes.
static inline bool cy_unreal_is_k2_node(const char *class_name) {
    return strstr(class_name, "K2Node") != NULL;
}

// The key under which a sub-object is kept whole.
#define CY_UNREAL_OBJECT "Begin Object"
// What the name of an asset or node cannot hold.
#define CY_UNREAL_PATH_PUNCTUATION ".:/'\"\\"

// Lines such as BPVar(...) become objects of that class, with a statement for each item. The first two are
// what Unreal's My Blueprint panel copies. The others are ours, for what its clipboard has no words for.
#define CY_UNREAL_VARIABLE_LINE "BPVar"
#define CY_UNREAL_GRAPH_LINE "BPGraph"
#define CY_UNREAL_CLASS_LINE "CyanotypeClass"
#define CY_UNREAL_SIGNATURE_LINE "CyanotypeGraph"

// Ids, links and messages repeat a name, so a long one would cost far more than its size. Unreal's are
// shorter.
enum { CY_UNREAL_LONGEST_NAME = 1024 };

// One line of an object. An array's element has its index in its key: "Nodes(0)".
typedef struct cy_unreal_statement {
    cy_span key, value;
    uint32_t line;
    struct cy_unreal_statement *next;
} cy_unreal_statement;

// An object that is declared and later reopened by name is one object here.
typedef struct cy_unreal_object {
    const char *class_path; // As it was written
    const char *class_name; // Without its module
    const char *name;       // Empty if it has none
    cy_span header;         // What follows "Begin Object"
    cy_span export_path;
    uint32_t line;
    cy_unreal_statement *statements, *last_statement;
    struct cy_unreal_object *parent;
    CY_LIST(struct cy_unreal_object *) children;
} cy_unreal_object;

// The text's outermost objects become the children of `root`, which starts zeroed. `line` is 0 for a file,
// and otherwise the line of the string that holds the text.
bool cy_unreal_parse(const cy_file_input *input, cy_span text, uint32_t line, cy_unreal_object *root);

// False after reporting that the name, which may be NULL, is past its limit.
bool cy_unreal_check_name(const cy_file_input *input, const char *name, uint32_t line);

// Adds a file's lines that belong to no object: those before the first, and the rest. False if it has none.
bool cy_unreal_find_notes(const cy_file_input *input, cy_span text, cy_text *before, cy_text *after);

// An object's children by name, and the one that a reference leads to, or NULL.
cy_table cy_unreal_index_children(cy_arena *arena, const cy_unreal_object *object);
cy_unreal_object *cy_unreal_referent(cy_arena *arena, const cy_table *children, cy_span reference);
// The same, but only the first time: a list that repeats a child must not multiply it.
cy_unreal_object *cy_unreal_take_referent(cy_arena *arena, cy_table *children, cy_span reference);

// The value of the first statement with that key, or an empty span.
cy_span cy_unreal_property(const cy_unreal_object *object, const char *key);
// From "Begin Object" to "End Object", without indentation.
void cy_unreal_object_write(cy_text *text, const cy_unreal_object *object);

#endif
