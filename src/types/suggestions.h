// The names that a registry has, offered in place of a misspelt one.
#ifndef CY_TYPES_SUGGESTIONS_H
#define CY_TYPES_SUGGESTIONS_H

#include "base/suggestion.h"
#include "types/registry.h"

// Hidden ones are left out.
void cy_suggest_fields(cy_suggestion *suggestion, const cy_field *fields, uint32_t count);
// Its functions and events, inherited ones too. `cls` may be NULL.
void cy_suggest_methods(cy_suggestion *suggestion, const cy_class *cls);
// The declared types of one kind: CY_KIND_STRUCT, CY_KIND_ENUM, or CY_KIND_OBJECT for classes.
void cy_suggest_types(cy_suggestion *suggestion, const cy_registry *registry, cy_kind kind);

// Among a struct's members or an enum's enumerators. `earlier` is as for cy_suggestion_for.
cy_suggestion cy_nearest_part(const cy_type *type, const char *written, const cy_diagnostics *earlier);
cy_suggestion cy_nearest_type(const cy_registry *registry, cy_kind kind, const char *written,
                              const cy_diagnostics *earlier);

#endif
