// A type by name. Documents hold these, so they outlive any one registry and keep types that nobody declares.
#ifndef CY_TYPES_TYPE_REF_H
#define CY_TYPES_TYPE_REF_H

#include "base/arena.h"
#include "base/text.h"

typedef enum cy_kind {
    CY_KIND_BOOL,     // bool
    CY_KIND_BYTE,     // uint8_t
    CY_KIND_INT,      // int32_t
    CY_KIND_INT64,    // int64_t
    CY_KIND_FLOAT,    // float
    CY_KIND_DOUBLE,   // double
    CY_KIND_NAME,     // cy_string *. None is the empty one, always.
    CY_KIND_STRING,   // cy_string *
    CY_KIND_TEXT,     // cy_string *
    CY_KIND_ENUM,     // int32_t
    CY_KIND_STRUCT,   // Its members, in C layout
    CY_KIND_OBJECT,   // cy_object
    CY_KIND_CLASS,    // const cy_class *
    CY_KIND_DELEGATE, // cy_delegate. An event dispatcher is an array of them.
    CY_KIND_ARRAY,    // cy_array
    CY_KIND_SET,      // cy_map *
    CY_KIND_MAP,      // cy_map *
    // No value has the rest.
    CY_KIND_EXEC,
    CY_KIND_WILDCARD, // Wildcards of one name, on one node or function, stand for one type
    CY_KIND_NAMED,    // Whichever struct, enum or class has the name
} cy_kind;

typedef enum cy_container { CY_SINGLE, CY_ARRAY_OF, CY_SET_OF, CY_MAP_OF } cy_container;

// Anything but a container.
typedef struct cy_terminal {
    cy_kind kind;
    const char *name;     // The short name of a struct, enum, class or wildcard; else NULL
    const char *path;     // Unreal's full reference to it, if known. Kept for export, never compared.
    const char *category; // Unreal's pin category where `kind` does not imply it ("softobject"). Likewise.
} cy_terminal;

// Immutable once made.
typedef struct cy_type_ref {
    cy_container container;
    cy_terminal item;  // The type itself, the element, or a map's key
    cy_terminal value; // A map's value
} cy_type_ref;

// For the kinds that need no name, exec and the wildcard T included. Static.
const cy_type_ref *cy_type_ref_of_kind(cy_kind kind);

// Spellings: bool byte int int64 float double name string text delegate exec, Array<int>, Set<name>,
// Map<string, Item>, Object<Actor>, Class<Actor>, Struct<Item>, Enum<EColour>, the wildcards ? and ?K
// (? is ?T), or a bare name, which gives CY_KIND_NAMED. An odd name goes in double quotes. NULL if malformed
// or out of memory.
const cy_type_ref *cy_type_ref_parse(cy_arena *arena, const char *chars, size_t length);
// The spelling that parses back to the same reference.
void cy_type_ref_write(cy_text *text, const cy_type_ref *ref);

// Names ignore case, and a bare name equals the struct, enum or object type of that name.
bool cy_type_ref_equal(const cy_type_ref *a, const cy_type_ref *b);
bool cy_type_ref_has_wildcard(const cy_type_ref *ref);

#endif
