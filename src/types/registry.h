// All the types, classes and native functions of one world, by short name. Names ignore case.
// A class may share its name with a struct or enum, which is then what the bare name means.
//
// A function that makes something copies what it is given. On failure it returns NULL or false, and adds the
// cause to `problem` if it takes one.
#ifndef CY_TYPES_REGISTRY_H
#define CY_TYPES_REGISTRY_H

#include "types/class.h"

typedef struct cy_registry cy_registry;

// It starts with the core structs and the class Object.
cy_registry *cy_registry_create(cy_heap *heap);
// Classes' code must be gone first.
void cy_registry_destroy(cy_registry *registry);
cy_heap *cy_registry_heap(const cy_registry *registry);

// A struct or enum, by its name or else a former one.
const cy_type *cy_registry_find_type(const cy_registry *registry, const char *name);
cy_class *cy_registry_find_class(const cy_registry *registry, const char *name);
// The classes in the order named; NULL past the last.
cy_class *cy_registry_class(const cy_registry *registry, size_t index);
// NULL if it names something unknown. A wildcard gives a type that no value has.
const cy_type *cy_registry_resolve(cy_registry *registry, const cy_type_ref *ref);
// `value` is for a map alone. Containers do not nest.
const cy_type *cy_registry_container(cy_registry *registry, cy_container container, const cy_type *item,
                                     const cy_type *value);

// In the definitions below, a field needs only its name and type. Keys are always derived.
typedef struct cy_struct_def {
    const char *name;
    const char *path; // Unreal's, or NULL
    cy_origin origin;
    const cy_field *members;
    uint32_t member_count;
    uint32_t size, alignment; // Of a C struct, whose members give their offsets. 0: lay it out as C would.
    const char *maker, *breaker;
    const char *const *former_names; // As a field's
} cy_struct_def;

const cy_type *cy_registry_add_struct(cy_registry *registry, const cy_struct_def *def, cy_text *problem);

typedef struct cy_enum_def {
    const char *name;
    const char *path;
    cy_origin origin;
    const cy_enumerator *enumerators; // The first is the zero value
    uint32_t enumerator_count;
    const char *const *former_names; // As a field's
} cy_enum_def;

const cy_type *cy_registry_add_enum(cy_registry *registry, const cy_enum_def *def, cy_text *problem);

// Finds the class, or adds it as an inferred, empty child of Object. Types can refer to it from then on.
cy_class *cy_registry_name_class(cy_registry *registry, const char *name, const char *path);
// Makes cy_registry_find_class give `cls` for another name too.
bool cy_registry_alias_class(cy_registry *registry, const char *name, cy_class *cls);

typedef struct cy_class_def {
    cy_class_kind kind;
    cy_origin origin;
    const cy_class *parent; // Already defined. NULL: Object.
    const cy_class *const *interfaces;
    uint32_t interface_count;
    // One with the name and type of an inherited variable only gives that variable another default.
    const cy_field *variables;
    uint32_t variable_count;
    // Each needs its name, flags and parameters. One with an inherited method's name overrides it.
    const cy_function *functions;
    uint32_t function_count;
} cy_class_def;

// Gives the class its shape: once, and before any of its children. change.h tells how to do it again.
bool cy_registry_define_class(cy_registry *registry, cy_class *cls, const cy_class_def *def,
                              cy_text *problem);

// Rows are parsed when first asked for, so a large library costs next to nothing at start-up.
bool cy_registry_add_functions(cy_registry *registry, const cy_function_table *table);
// By name or former name. With a NULL owner, the first of that name in any table.
const cy_function *cy_registry_find_function(cy_registry *registry, const char *owner, const char *name);
// The tables in the order added; NULL past the last.
const cy_function_table *cy_registry_function_table(const cy_registry *registry, size_t index);

// The generic function with its wildcards filled in. `types` has one entry for each parameter, NULL where it
// is not known; the first that shows a wildcard's type decides it. NULL if one is left open.
const cy_function *cy_registry_instantiate(cy_registry *registry, const cy_function *generic,
                                           const cy_type *const *types);

#endif
