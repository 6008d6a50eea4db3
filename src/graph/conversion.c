#include "graph/conversion.h"

#include <string.h>

// Soft references and interfaces are plain references here, so their functions would match any object.
static bool converts(const char *name) {
    return (cy_starts_with(name, "Conv_") && !strstr(name, "Soft") && !strstr(name, "Interface")) ||
           cy_equal(name, "FTrunc");
}

// 0 if it does not fit.
static int closeness(const cy_type *to, const cy_type *from) {
    return to == from ? 2 : cy_type_accepts(to, from);
}

static int score_of(const cy_function *function, const cy_type *from, const cy_type *to) {
    if (!function || !function->input_count || function->parameter_count != function->input_count + 1)
        return 0;
    return closeness(function->parameters[0].type, from) *
           closeness(to, function->parameters[function->input_count].type);
}

static cy_conversion find_function(cy_registry *registry, const cy_type *from, const cy_type *to) {
    cy_conversion best = {0};
    int best_score = 0;
    const cy_function_table *table;
    for (size_t i = 0; (table = cy_registry_function_table(registry, i)); i++) {
        for (const cy_function_def *row = table->rows; row < table->rows + table->count; row++) {
            if (!converts(row->name))
                continue;
            int score = score_of(cy_registry_find_function(registry, table->owner, row->name), from, to);
            if (score > best_score) {
                best = (cy_conversion){"Call", row->name};
                best_score = score;
            }
        }
    }
    return best;
}

cy_conversion cy_find_conversion(const cy_scope *scope, const cy_type_ref *from, const cy_type_ref *to) {
    if (cy_type_ref_has_wildcard(from) || cy_type_ref_has_wildcard(to) || from->container != CY_SINGLE)
        return (cy_conversion){0};
    const cy_type *given = cy_scope_resolve(scope, from), *wanted = cy_scope_resolve(scope, to);
    if (!given || !wanted)
        return (cy_conversion){0};
    if (wanted->kind == CY_KIND_ARRAY && cy_type_accepts(wanted->item, given))
        return (cy_conversion){.kind = "MakeArray"};
    if (given->kind == CY_KIND_ENUM && (wanted->kind == CY_KIND_STRING || wanted->kind == CY_KIND_NAME))
        return (cy_conversion){wanted->kind == CY_KIND_NAME ? "EnumToName" : "EnumToString", given->name};
    if (given->kind == CY_KIND_ENUM && !cy_type_is_number(wanted))
        return (cy_conversion){0};
    return find_function(scope->registry, given, wanted);
}
