// Reflection for values. Within a registry, equal types are one pointer.
#ifndef CY_TYPES_TYPE_H
#define CY_TYPES_TYPE_H

#include "base/key.h"
#include "base/list.h"
#include "base/table.h"
#include "types/type_ref.h"

typedef struct cy_type cy_type;
typedef struct cy_class cy_class;
typedef struct cy_function cy_function;

enum cy_field_flags {
    CY_FIELD_READ_ONLY = 1 << 0,        // Graphs may not write it; of a by-reference parameter, const
    CY_FIELD_HIDDEN = 1 << 1,           // Has no visible pin, and is not listed
    CY_FIELD_INFERRED = 1 << 2,         // Nobody declared it: it is known from pins alone
    CY_FIELD_REFERENCE = 1 << 3,        // An input that aliases the caller's storage
    CY_FIELD_OUTPUT = 1 << 4,           // An output of a function
    CY_FIELD_DEFAULTS_TO_SELF = 1 << 5, // An object input that means self while it is unwired
    CY_FIELD_DISPATCHER = 1 << 6, // An array of delegates, whose signature is the function of the same name
    CY_FIELD_EDITABLE = 1 << 7,   // Shown among an instance's details
    CY_FIELD_EXPOSED_ON_SPAWN = 1 << 8, // Has a pin on the nodes that make an object
    CY_FIELD_PRIVATE = 1 << 9,          // Only its own class's graphs may use it
    CY_FIELD_PARKED = 1 << 10,          // No longer declared, and kept in case it returns: see change.h
};

// A struct member, class variable, piece of graph state or parameter.
typedef struct cy_field {
    const char *id; // Survives a rename. The name, unless one was given.
    const char *name;
    const cy_type *type;
    const char *literal; // Its default, as cy_value_parse reads it. NULL: the type's.
    cy_key key;          // cy_key_of(id)
    int32_t offset;
    uint32_t flags;
    const char *const *former_names; // Oldest first, and ended by NULL. May be NULL.
} cy_field;

typedef struct cy_enumerator {
    const char *name;  // As pins and literals have it, such as NewEnumerator3
    const char *label; // As people read it. The name, unless one was given.
    int32_t value;
    const char *id;                  // Survives a rename. The name, unless one was given.
    const char *const *former_names; // As a field's
} cy_enumerator;

typedef enum cy_origin {
    CY_ORIGIN_NATIVE,   // Registered from C
    CY_ORIGIN_DOCUMENT, // Declared in a file
    CY_ORIGIN_INFERRED, // Known only from the pins that use it
} cy_origin;

struct cy_type {
    cy_kind kind;
    cy_origin origin;
    const char *name; // For messages: "int", "Vector", "Array<int>", "Actor", "Class<Actor>"
    cy_type_ref ref;
    uint32_t size, alignment;
    bool is_plain;       // Owns no memory: copied by memcpy, and needs no destroying
    bool holds_objects;  // At any depth
    const void *initial; // The type's zero value. NULL: all bytes are zero.

    const cy_type *item;  // Of an array or set, or a map's key
    const cy_type *value; // Of a map
    const cy_class *cls;  // Of an object or class reference

    const cy_field *members;
    uint32_t member_count;
    // Library functions that stand in for Make and Break where a struct's pins are not its members:
    // a Transform shows a Rotator and holds a Quat. Usually NULL.
    const char *maker, *breaker;

    const cy_enumerator *enumerators;
    uint32_t enumerator_count;

    // How many parked members or enumerators follow the counted ones, in the same array.
    uint32_t parked_count;
    const char *const *former_names; // Of a struct or enum, as a field's

    uint32_t nesting; // How many structs and containers deep its values go
    cy_table index;   // Members or enumerators
    cy_arena *arena;  // Of a struct or enum: owns all of this

    // The registry's own records of a struct or enum.
    const struct cy_registry *registry;
    const cy_type *successor; // What has replaced it
    bool is_replaceable;      // A change may free it. Set for containers of such types too.
    bool is_doomed;           // The change that is ending is about to
};

// A parked field's value is followed by a bool: whether it holds anything. It is false, and the value is all
// zeros, in a struct or object that was made while the field was away.
static inline int32_t cy_parked_flag_offset(const cy_field *field) {
    return field->offset + (int32_t)field->type->size;
}

// The members that a value stores: all of these are copied, destroyed and traced.
static inline uint32_t cy_type_stored_count(const cy_type *type) {
    return type->member_count + type->parked_count;
}

// For the kinds that need no name, exec and the wildcard T included. Static.
const cy_type *cy_type_of_kind(cy_kind kind);

// `alignment` is a power of two.
static inline uint32_t cy_align_offset(uint32_t offset, uint32_t alignment) {
    return (offset + alignment - 1) & ~(alignment - 1);
}

// Name, string or text.
static inline bool cy_type_is_string(const cy_type *type) {
    return type->kind >= CY_KIND_NAME && type->kind <= CY_KIND_TEXT;
}

// Byte, int, int64, float or double.
bool cy_type_is_number(const cy_type *type);

// Finds by id, then name, then former name; never a parked one. Either may be NULL. Names ignore case,
// and the `_12_<GUID>` that Unreal puts after a user struct's member.
const cy_field *cy_type_find_member(const cy_type *type, const char *id, const char *name);
// The length of `name` without that ending.
size_t cy_member_label_length(const char *name);

// By name, label or former name, ignoring case and any `EColour::` prefix.
const cy_enumerator *cy_type_find_enumerator(const cy_type *type, const char *name);
// This one finds parked ones too.
const cy_enumerator *cy_type_enumerator_of(const cy_type *type, int32_t value);

// Whether a wire may carry `from` to `to` with no conversion node: the same type, float and double (in
// containers too), byte and an enum, or a reference to a subclass. An inferred class has unknown ancestors,
// so it passes either way; that is safe, since every use of an object checks its class when it runs.
bool cy_type_accepts(const cy_type *to, const cy_type *from);
// Whether a value of one is, bit for bit, a valid value of the other, as for references to any two classes.
bool cy_type_same_layout(const cy_type *a, const cy_type *b);

#endif
