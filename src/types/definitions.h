// What the parts of the registry share. Not for other layers.
#ifndef CY_TYPES_DEFINITIONS_H
#define CY_TYPES_DEFINITIONS_H

#include "types/change.h"
#include "types/index.h"
#include "types/offers.h"

// A container or function that was made on demand from a replaceable type, and goes when that does.
typedef struct cy_derived {
    cy_arena *arena;
    cy_key key;
    const cy_type *container;    // In `containers`
    const cy_function *function; // Or in `instances`
} cy_derived;

// A shape that its class no longer has. It stays for as long as a child's is built on it.
typedef struct cy_retired_shape {
    cy_class *cls;
    cy_shape shape;
    bool is_needed;
} cy_retired_shape;

// What a name stood for before it was last set.
typedef struct cy_name_edit {
    cy_table *table;
    cy_key key;
    const void *value;
} cy_name_edit;

struct cy_change {
    cy_registry *registry; // NULL unless it is open
    cy_change_options options;
    uint32_t first_type, first_retired_shape; // In the registry's lists: the rest are this change's
    cy_table defined;                         // The structs and enums that it has defined, kept ones too
    cy_table old_shapes;                      // By class
};

struct cy_registry {
    cy_heap *heap;
    cy_arena arena; // What is never replaced: classes' identities, and most containers and native functions
    // Each after those that it holds. Replaced ones stay while something holds them.
    CY_LIST(cy_type *) types;
    CY_LIST(cy_class *) classes; // Object first
    cy_table types_by_name, classes_by_name;
    cy_table containers, wildcards;
    cy_table *lookups; // See lookups.h

    CY_LIST(const cy_function_table *) tables;
    uint32_t indexed_tables;
    cy_table rows, instances;
    cy_offers offers;

    cy_change change;
    CY_LIST(cy_derived) derived;
    CY_LIST(cy_retired_shape *) retired_shapes;
    CY_LIST(cy_name_edit) name_edits; // Those that may yet be undone
};

static inline cy_change *cy_open_change(cy_registry *registry) {
    return registry->change.registry ? &registry->change : NULL;
}

// Sets an entry of `types_by_name` or `classes_by_name`, or removes it if `value` is NULL.
bool cy_registry_set_name(cy_registry *registry, cy_table *table, cy_key key, const void *value);
// Undoes all but the first `kept` of `name_edits`.
void cy_registry_undo_names(cy_registry *registry, uint32_t kept);
// Enters it in its table. On failure, or if nothing was made, frees its arena unless that is the registry's.
bool cy_registry_keep_derived(cy_registry *registry, cy_derived derived);
// The registry's own arena, or a new one for what is replaceable. NULL when out of memory.
cy_arena *cy_registry_derived_arena(cy_registry *registry, bool is_replaceable);

// The last of the type's successors, or itself.
static inline const cy_type *cy_type_latest(const cy_type *type) {
    while (type && type->successor)
        type = type->successor;
    return type;
}

// Whether one definition can stand for the other, so that nothing needs building again.
bool cy_types_equal(const cy_type *a, const cy_type *b);
bool cy_shapes_equal(const cy_shape *a, const cy_shape *b);

// Of a struct, a class's variables or a function's parameters, in bytes.
enum { CY_MAX_LAYOUT_SIZE = 16 * 1024 * 1024 };

// Both add to `problem`, which may be NULL, and give false.
bool cy_refuse(cy_text *problem, const char *format, ...) CY_PRINTF(2, 3);
bool cy_refuse_for_memory(cy_text *problem);

// Each struct, enum and class shape has an arena of its own, so that it can be freed alone.
cy_arena *cy_definition_arena(cy_heap *heap);
void cy_definition_arena_free(cy_arena *arena);
void cy_type_free(cy_type *type);
void cy_shape_free(cy_shape *shape);

// Its name is NULL when out of memory.
cy_type cy_container_type(cy_arena *arena, cy_container container, const cy_type *item, const cy_type *value);
// Makes a struct's alignment, nesting and flags cover a member. Refuses one that nests too deep.
bool cy_type_hold_member(cy_type *type, const cy_field *member, cy_text *problem);

// NULL if it is malformed or unknown.
const cy_type *cy_registry_read_type(cy_registry *registry, cy_span spelling);
bool cy_registry_add_core_structs(cy_registry *registry, cy_text *problem);

// Where a field belongs, for messages: the "member" of "Item".
typedef struct cy_field_owner {
    const char *role, *name;
} cy_field_owner;

// Replaces a list of former names by a copy, or by NULL if it is empty.
bool cy_former_names_copy(cy_arena *arena, const char *const **names);
// Copies the strings, and derives the id and key. The field must have a name and a type.
bool cy_field_copy(cy_arena *arena, cy_field *to, const cy_field *from, cy_field_owner owner,
                   cy_text *problem);
// Refuses a type that no value has.
bool cy_field_check_storable(const cy_field *field, cy_field_owner owner, cy_text *problem);
// By name, key and former names. Refuses a name or key that is taken.
bool cy_field_index(cy_arena *arena, cy_table *index, const cy_field *field, cy_field_owner owner,
                    cy_text *problem);
// After the `*size` bytes that are in use, as C would.
bool cy_field_place(cy_field *field, uint32_t *size, cy_field_owner owner, cy_text *problem);
// Replaces the field's valid value within `values` by its default.
bool cy_field_set_default(cy_registry *registry, const cy_field *field, void *values, cy_field_owner owner,
                          cy_text *problem);
void cy_fields_destroy(cy_heap *heap, const cy_field *fields, uint32_t count, void *values);

// A deep copy, laid out, with no entry.
cy_function *cy_function_copy(cy_arena *arena, const cy_function *from, cy_text *problem);
// Gives the function the parameters of a row's signature. False if it is malformed or names an unknown type.
bool cy_signature_parse(cy_registry *registry, cy_arena *arena, const char *signature, cy_function *function);

#endif
