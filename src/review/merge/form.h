// What the parts of the merge share. They work on a Blueprint's form: its .bp.json, keyed by id throughout,
// and with one spelling for each meaning.
//
// The file, each declaration, each graph and each node is an item: an object whose keys start with a mark.
//
//   /nodes   A section: items by id, in order
//   +raw     A map, which merges key by key
//   *flags   A set
//   <A >then What a node's input or execution output is given: {"wires": ["node.pin"], "value": "1"}
//   ~at      Has no meaning, so it is no edit and never conflicts
//   name     Anything else is one value
//
// Conflicts hold paths into the form and pieces of it, so files depend on these spellings.
#ifndef CY_REVIEW_MERGE_FORM_H
#define CY_REVIEW_MERGE_FORM_H

#include "review/merge/conflicts.h"

#include <jansson.h>

typedef struct cy_merger {
    cy_arena arena; // Shows whether anything failed
    json_t *pool;   // Owns every value, so nothing else counts references
    cy_diagnostics *diagnostics;
    json_t *base, *sides[2];
    json_t *conflicts;
    cy_table restored; // The items that a side deleted, and has been given back
} cy_merger;

// The keys that lead to a value. The root's is NULL.
typedef struct cy_path {
    const struct cy_path *parent;
    const char *key;
    cy_key hash;
} cy_path;

#define CY_EACH_KEY(key, value, object)                                                                     \
    for (const char *key = json_object_iter_key(json_object_iter((json_t *)(object))); key;                 \
         key =                                                                                              \
             json_object_iter_key(json_object_iter_next((json_t *)(object), json_object_key_to_iter(key)))) \
        for (json_t *value = json_object_iter_value(json_object_key_to_iter(key)); value; value = NULL)

// tree.c

void cy_merger_init(cy_merger *m, cy_heap *heap, cy_diagnostics *diagnostics);
// False after reporting that memory ran out.
bool cy_merger_finish(cy_merger *m, const char *file);
// Gives a new value to the pool.
json_t *cy_form_keep(cy_merger *m, json_t *value);
json_t *cy_form_object(cy_merger *m);
json_t *cy_form_array(cy_merger *m);
// A NULL value removes the key.
void cy_form_put(cy_merger *m, json_t *object, const char *key, json_t *value);
void cy_form_put_string(cy_merger *m, json_t *object, const char *key, const char *string);
// Unless it is an empty object or array.
void cy_form_put_filled(cy_merger *m, json_t *object, const char *key, json_t *value);
void cy_form_append(cy_merger *m, json_t *array, json_t *value);
// The object under `key`, which is made if need be.
json_t *cy_form_within(cy_merger *m, json_t *object, const char *key);
// A section's, as an array.
json_t *cy_form_ids(cy_merger *m, const json_t *section);
const char *cy_form_string(const json_t *object, const char *key);
// On one line. Never NULL.
const char *cy_form_print(cy_merger *m, const json_t *value);
const char *cy_form_join(cy_merger *m, const char *first, const char *second);
// NULL equals only NULL.
bool cy_form_equal(const json_t *a, const json_t *b);

const cy_path *cy_path_to(cy_merger *m, const cy_path *parent, const char *key);
const cy_path *cy_path_to_item(cy_merger *m, const cy_path *owner, const char *section, const char *id);
json_t *cy_path_keys(cy_merger *m, const cy_path *path);
const cy_path *cy_path_from_keys(cy_merger *m, const json_t *keys, size_t count);
// Of the item whose section holds this one.
const cy_path *cy_path_owner(const cy_path *item);
bool cy_path_is_in(const cy_path *item, const char *section);
json_t *cy_form_at(const json_t *form, const cy_path *path);
// What has been noted for this path.
void *cy_path_lookup(const cy_table *table, const cy_path *path);
void cy_path_note(cy_merger *m, cy_table *table, const cy_path *path, const void *value);

typedef void cy_item_visitor(void *user, json_t *item, const cy_path *path);
// The item itself, then all that is inside it.
void cy_form_visit(cy_merger *m, json_t *item, const cy_path *path, cy_item_visitor *visit, void *user);

// from_document.c. NULL after reporting an error.
json_t *cy_form_of(cy_merger *m, const cy_scope *scope);
// Whether one of Unreal's raw properties says something that nothing else in the form does.
bool cy_form_raw_matters(const char *key, bool is_of_node);

// to_file.c. Wires to nodes that have gone are left out.
void cy_form_write(cy_merger *m, json_t *form, cy_text *json);

// references.c

// One thing that a node needs: another node, a declaration, an added pin or a split.
typedef struct cy_need {
    const cy_path *node, *needed;
    const char *field; // Of the node: a pin, or "target"
} cy_need;

typedef void cy_need_visitor(void *user, const cy_need *need);
// Those of all the nodes in the item at `path`.
void cy_form_visit_needs(cy_merger *m, json_t *form, const cy_path *path, cy_need_visitor *visit, void *user);
// Turns each target that the Blueprint declares from a name into a place, so that a rename leaves it alone.
void cy_form_bind_targets(cy_merger *m, json_t *form);
// NULL if the Blueprint does not declare it.
const cy_path *cy_form_target(cy_merger *m, const json_t *node, const cy_path *path);
// The parameter or added pin that gives a node this pin, if any. `pin` has its mark.
const cy_path *cy_form_pin_source(cy_merger *m, const json_t *form, const cy_path *node, const char *pin);
// The far end of one of the wires under `field`.
const cy_path *cy_form_far_node(cy_merger *m, const cy_path *node, const json_t *wire);
const char *cy_form_far_pin(cy_merger *m, const char *field, const json_t *wire);
// Of a declaration, a graph or an event. Otherwise NULL.
const char *cy_form_declared_name(const json_t *item);

static inline bool cy_form_is_pin(const char *key) {
    return *key == '<' || *key == '>';
}

// rekey.c. A copy in which the items at some paths have new ids, and all that refers to them follows.
json_t *cy_form_rekey(cy_merger *m, json_t *form, const cy_table *new_ids);

// identity.c. Afterwards, one id means one thing in all three versions.
void cy_merge_identify(cy_merger *m);

// deletions.c. Gives each side back what it deleted and the other still wants, with a conflict.
void cy_merge_contest_deletions(cy_merger *m);

// splits.c
void cy_merge_contest_splits(cy_merger *m);

// namesakes.c

// So that a conflict's words can tell their new nodes from ours.
void cy_merge_name_nodes_apart(cy_merger *m);
// Where two declarations have come to have one name, theirs gets another, with a conflict.
void cy_merge_contest_names(cy_merger *m, json_t *merged);

// labels.c

// Gives each new conflict its labels.
void cy_conflicts_label(cy_merger *m, json_t *merged);
// Fills the tables with which cy_form_rekey gives a form the ids that its conflicts use, and then its own
// again.
void cy_conflicts_recall_ids(cy_merger *m, const json_t *form, cy_table *to_recorded, cy_table *to_present);

// fields.c

json_t *cy_merge_items(cy_merger *m);
// Whether two versions of an item mean the same.
bool cy_form_same(const json_t *a, const json_t *b);
// Whether a side's version has an edit that deleting the item would lose.
bool cy_form_is_edited(const json_t *base, const json_t *side);

// records.c

// Gives the record, to which edits can be added. `path` is of an item or a field in one of the sides.
json_t *cy_conflict_add(cy_merger *m, const cy_path *path, const char *what, const char *ours,
                        const char *theirs);
// If `winner` wins, the form is to have `value` at `path`, or nothing if it is NULL.
void cy_conflict_add_edit(cy_merger *m, json_t *record, cy_merge_side winner, const cy_path *path,
                          json_t *value);
// Likewise, the section is to be in the order of `section`.
void cy_conflict_add_order(cy_merger *m, json_t *record, cy_merge_side winner, const cy_path *path,
                           const json_t *section);
// Such as "the variable Count" or "the pin then of Branch_1".
const char *cy_conflict_subject(cy_merger *m, const cy_path *path);
// What a side has at `path`, in words.
const char *cy_conflict_show(cy_merger *m, cy_merge_side side, const cy_path *path);

extern const char *const cy_merge_side_names[2];

#endif
