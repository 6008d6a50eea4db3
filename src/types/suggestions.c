#include "types/suggestions.h"

#include "types/definitions.h"

void cy_suggest_fields(cy_suggestion *suggestion, const cy_field *fields, uint32_t count) {
    for (uint32_t i = 0; i < count && suggestion->candidates_left; i++)
        cy_suggest_chars(suggestion, fields[i].name,
                         fields[i].flags & CY_FIELD_HIDDEN ? 0 : cy_member_label_length(fields[i].name));
}

void cy_suggest_methods(cy_suggestion *suggestion, const cy_class *cls) {
    for (; cls; cls = cls->shape.parent) {
        for (uint32_t i = 0; i < cls->shape.function_count && suggestion->candidates_left; i++) {
            const char *name = cls->shape.functions[i]->name;
            cy_suggest(suggestion, name);
            if (cy_starts_with(name, "Receive")) // As Unreal's editor shows it
                cy_suggest_titled(suggestion, name, name + strlen("Receive"));
        }
    }
}

void cy_suggest_types(cy_suggestion *suggestion, const cy_registry *registry, cy_kind kind) {
    for (uint32_t i = 0; i < registry->types.count && suggestion->candidates_left; i++) {
        const cy_type *type = registry->types.items[i];
        bool is_offered = type->kind == kind && type->origin != CY_ORIGIN_INFERRED && !type->successor;
        cy_suggest(suggestion, is_offered ? type->name : NULL);
    }
    for (uint32_t i = 0; kind == CY_KIND_OBJECT && i < registry->classes.count && suggestion->candidates_left;
         i++) {
        const cy_class *cls = registry->classes.items[i];
        cy_suggest(suggestion, cls->shape.origin != CY_ORIGIN_INFERRED ? cls->name : NULL);
    }
}

cy_suggestion cy_nearest_part(const cy_type *type, const char *written, const cy_diagnostics *earlier) {
    cy_suggestion suggestion = cy_suggestion_for(written, earlier);
    cy_suggest_fields(&suggestion, type->members, type->member_count);
    for (uint32_t i = 0; i < type->enumerator_count && suggestion.candidates_left; i++)
        cy_suggest(&suggestion, type->enumerators[i].label);
    return suggestion;
}

cy_suggestion cy_nearest_type(const cy_registry *registry, cy_kind kind, const char *written,
                              const cy_diagnostics *earlier) {
    cy_suggestion suggestion = cy_suggestion_for(written, earlier);
    cy_suggest_types(&suggestion, registry, kind);
    return suggestion;
}
