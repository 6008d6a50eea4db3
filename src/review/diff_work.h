// What the parts of a comparison share. For this layer alone. Running out of memory shows in the arena.
#ifndef CY_REVIEW_DIFF_WORK_H
#define CY_REVIEW_DIFF_WORK_H

#include "graph/node_class.h"
#include "review/diff.h"

// Arrays of two go by these.
enum { CY_BEFORE, CY_AFTER };

typedef struct cy_diff_work {
    cy_arena *arena;
    cy_diff *diff;
    const cy_scope *scopes[2]; // An absent version has an empty document, and the other's registry
    cy_table partners;         // From each declaration, graph, node and pin to its other version
    cy_table declared[2];      // What each document declares, by the ids and names that its nodes may use
    cy_table wire_ends;        // From a reroute's pin to where its wire really ends
} cy_diff_work;

// Any list of pointers.
typedef struct cy_diff_items {
    const void *const *items;
    uint32_t count;
} cy_diff_items;

#define CY_DIFF_ITEMS(list) ((cy_diff_items){(const void *const *)(list).items, (list).count})

static inline const void *cy_diff_partner(const cy_diff_work *work, const void *item) {
    return item ? cy_table_get(&work->partners, cy_key_of_pointer(item)) : NULL;
}

// diff_match.c

// Fills in `partners` and `declared`.
void cy_diff_match(cy_diff_work *work);
// The declaration, graph or event node of its own document that the node is about, or NULL.
const void *cy_diff_own_target(const cy_diff_work *work, int side, const cy_node *node);
const void *cy_diff_own_function(const cy_diff_work *work, int side, const char *name);
// Whether the items that both lists have stand in another order.
bool cy_diff_is_reordered(const cy_diff_work *work, cy_diff_items before, cy_diff_items after);

// diff_values.c

// Names of classes, structs or enums, through renames. NULL is the Blueprint's own class.
bool cy_diff_same_name(const cy_diff_work *work, const char *before, const char *after);
bool cy_diff_same_type(const cy_diff_work *work, const cy_type_ref *before, const cy_type_ref *after);
// The type may be NULL, or unknown. NULL is the zero value.
bool cy_diff_same_value(const cy_diff_work *work, int side, const cy_type_ref *type, const char *a,
                        const char *b);
const char *cy_diff_spell_type(const cy_diff_work *work, const cy_type_ref *type);
const char *cy_diff_spell_value(const cy_diff_work *work, const cy_type_ref *type, const char *literal);

// diff.c

// Notes a change. `what` has all but its kind, its aspect and its values.
void cy_diff_note(cy_diff_work *work, cy_difference what, const char *aspect, const char *before,
                  const char *after);
// Notes that the thing is on that side alone. `value` may be NULL.
void cy_diff_note_only(cy_diff_work *work, cy_difference what, int side, const char *value);
void cy_diff_declarations(cy_diff_work *work, cy_difference what, const cy_declarations *before,
                          const cy_declarations *after, bool has_order);
// Either may be NULL. A collapsed graph's name is not compared.
void cy_diff_graph_contents(cy_diff_work *work, const cy_graph *before, const cy_graph *after);

// diff_nodes.c

void cy_diff_nodes(cy_diff_work *work, const cy_graph *before, const cy_graph *after);
const char *cy_diff_title(const cy_diff_work *work, int side, const cy_node *node);

// diff_settings.c

void cy_diff_settings(cy_diff_work *work, cy_difference what);
void cy_diff_list_settings(const cy_node *node, cy_text *list);

// diff_pins.c

// Of the two nodes in `what`.
void cy_diff_pins(cy_diff_work *work, cy_difference what, bool is_retargeted);
// Adds the values that differ from the pins' defaults.
void cy_diff_list_values(cy_diff_work *work, int side, const cy_node *node, cy_text *list);

// diff_wires.c

// Whether it is a reroute that only bends a wire.
bool cy_diff_is_bend(const cy_node *node);
// Of an input: whether anything feeds it, other than a reroute that leads nowhere.
bool cy_diff_is_fed(cy_diff_work *work, const cy_pin *pin);
void cy_diff_wires(cy_diff_work *work, const cy_graph *before, const cy_graph *after);

#endif
