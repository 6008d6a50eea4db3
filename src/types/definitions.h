// What the parts of the registry share. Not for other layers.
#ifndef CY_TYPES_DEFINITIONS_H
#define CY_TYPES_DEFINITIONS_H

#include "types/index.h"
#include "types/registry.h"

struct cy_registry {
    cy_heap *heap;
    cy_arena arena; // What is never replaced: classes' identities, containers and native functions
    CY_LIST(cy_type *) types;
    CY_LIST(cy_class *) classes; // Object first
    cy_table types_by_name, classes_by_name;
    cy_table containers, wildcards;

    CY_LIST(const cy_function_table *) tables;
    uint32_t indexed_tables;
    cy_table rows, instances;
};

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

// NULL if it is malformed or unknown.
const cy_type *cy_registry_read_type(cy_registry *registry, cy_span spelling);
bool cy_registry_add_core_structs(cy_registry *registry, cy_text *problem);

// Where a field belongs, for messages: the "member" of "Item".
typedef struct cy_field_owner {
    const char *role, *name;
} cy_field_owner;

// Copies the strings, and derives the id and key. The field must have a name and a type.
bool cy_field_copy(cy_arena *arena, cy_field *to, const cy_field *from, cy_field_owner owner,
                   cy_text *problem);
// Refuses a type that no value has.
bool cy_field_check_storable(const cy_field *field, cy_field_owner owner, cy_text *problem);
// By name and key. Refuses either if it is taken.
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
