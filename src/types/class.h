// Reflection for classes.
//
// A cy_class is an identity, which lasts as long as its registry. Its shape is what other Blueprints are
// compiled against, and its code is its own. Either can be replaced without disturbing references to it.
#ifndef CY_TYPES_CLASS_H
#define CY_TYPES_CLASS_H

#include "base/table.h"
#include "types/function.h"

typedef enum cy_class_kind { CY_CLASS_OBJECT, CY_CLASS_INTERFACE, CY_CLASS_LIBRARY } cy_class_kind;

typedef struct cy_shape {
    cy_arena *arena; // Owns all of this. NULL until the class is defined.
    cy_class_kind kind;
    cy_origin origin;
    const cy_class *parent;
    const cy_class *const *ancestors; // ancestors[0] is Object, and ancestors[depth] the class itself
    uint32_t depth;
    const cy_class *const *interfaces; // Inherited ones too
    uint32_t interface_count;

    // Inherited ones first, at the same offsets as in the parent. Offsets count from the first variable.
    const cy_field *variables;
    uint32_t variable_count, variables_size;
    // How many parked variables, inherited ones too, follow the counted ones in `variables`. In memory a
    // parent's lie before its child's own variables, so offsets need not rise. `variables_size` covers them.
    uint32_t parked_count;
    void *defaults; // What a new object's variables are copied from

    cy_function **functions; // Its own
    uint32_t function_count;
    cy_function **methods; // By slot: inherited ones too, with overrides in their place
    uint32_t method_count;

    cy_table index;       // Variables and functions, by name and by key
    const cy_arena *base; // That of the parent's shape which this one was built on, and points into
} cy_shape;

struct cy_class {
    cy_shape shape;
    struct cy_class_code *code; // runtime/code.h. NULL for a class with no graphs.
    const char *name;
    bool has_children;
    cy_type object_type, class_type;
};

// The variables that an object stores: all of these are copied, destroyed, traced and migrated.
static inline uint32_t cy_shape_stored_count(const cy_shape *shape) {
    return shape->variable_count + shape->parked_count;
}

// Inheritance alone.
static inline bool cy_class_extends(const cy_class *cls, const cy_class *ancestor) {
    return ancestor->shape.depth <= cls->shape.depth &&
           cls->shape.ancestors[ancestor->shape.depth] == ancestor;
}

// Inheritance or an interface.
bool cy_class_is_a(const cy_class *cls, const cy_class *wanted);

// These find by id, then by name, ignoring the name's case. Either may be NULL. Inherited ones count, and so
// do a variable's former names.
const cy_field *cy_class_find_variable(const cy_class *cls, const char *id, const char *name);
const cy_function *cy_class_find_function(const cy_class *cls, const char *id, const char *name);
const cy_field *cy_class_variable_of(const cy_class *cls, cy_key key);
// The override that this class has for the function with that key.
const cy_function *cy_class_function_of(const cy_class *cls, cy_key key);
// The topmost class that has the variable.
const cy_class *cy_class_variable_owner(const cy_class *cls, const cy_field *variable);

#endif
