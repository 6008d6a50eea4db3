// Literals that were written for an earlier form of a declared struct or enum.
//
// What is given back is the literal itself, if there is nothing to change, or else lives in `arena`, which
// shows whether memory ran out.
#ifndef CY_GRAPH_LITERALS_H
#define CY_GRAPH_LITERALS_H

#include "types/registry.h"

// With today's names for members and enumerators. A member that has gone keeps its text.
const char *cy_literal_updated(cy_registry *registry, cy_arena *arena, const cy_type *type,
                               const char *literal);
// The same, without the members that have gone or whose values no longer fit. `left_out` is told of them.
const char *cy_literal_usable(cy_registry *registry, cy_arena *arena, const cy_type *type,
                              const char *literal, cy_text *left_out);
// For a member that has become an array, its single value as an array of one.
const char *cy_literal_as_array(cy_registry *registry, cy_arena *arena, const cy_type *type,
                                const char *literal);

// `problem` may be NULL.
bool cy_literal_fits(cy_registry *registry, const cy_type *type, const char *literal, cy_text *problem);
// Whether they spell one value. Here the case of a string matters. NULL is the zero value.
bool cy_literals_agree(cy_registry *registry, cy_arena *arena, const cy_type *type, const char *a,
                       const char *b);

// Whether it is a struct or enum that a file or script declares.
static inline bool cy_type_is_declared(const cy_type *type) {
    return type && (type->kind == CY_KIND_STRUCT || type->kind == CY_KIND_ENUM) &&
           type->origin != CY_ORIGIN_NATIVE && type->origin != CY_ORIGIN_INFERRED;
}

#endif
